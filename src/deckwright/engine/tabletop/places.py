"""A place on the table, such as a hand or a deck, and the cards that truly lie in it.

A place's record is only its header. Its cards lie further on in the state, after the `TABLETOP`,
where their room depends on the settings and so needs no compiling. They are a set of the kinds that
it holds, the copies of each, and a *line* of those that have a position, from the bottom up. Any
others are shuffled, and their order is decided only as they are drawn.

`knowledge.py` moves cards, so that what each seat has seen is kept as well.
"""

import numpy as np

from deckwright.compiler.decorators import inline
from deckwright.compiler.intrinsics import address_of, array_at, count_bits, lowest_bit, nth_bit
from deckwright.engine.chance import GAME_STREAMS, choose, roll
from deckwright.engine.records import Record, record, without_gaps
from deckwright.engine.tabletop import cards

# A set of observers has a bit for each seat, and one more for a spectator.
EVERYONE = 0b1111111

# A card in a row is its kind plus PIECE times a number that tells it from its twins.
PIECE = 1024
MOST_PIECES = 62

# The forms of a place. A market is a row that is face up and belongs to no seat.
UNORDERED, ORDERED_DECK, ORDERED_PILE, ROW, MARKET = range(5)
# How much work it is to move a card. The last two do not even note who saw it go.
WATCHED, UNWATCHED, BARE, BARE_IN_ONE_WORD = range(4)
SHUFFLED = -1  # In place of a position in the line.
SEEN_SHIFT = 32  # An entry of a line is a card, and above it the observers who know that card.
CARD_STREAM, DIE_STREAM, LOT_STREAM = 0, 1, 3
FIRST_DECK_STREAM = 4
USUAL_STREAM = -1  # In place of a stream: the place's own.

_EACH_QUARTER = 0x0001_0001_0001_0001
_TOP_BITS = (_EACH_QUARTER << 15) - (1 << 64)  # As a signed word.

# The fields are narrow, because a solver keeps millions of states. Distances are in words.
PLACE = record(
    to_tabletop=np.int16,
    to_cards=np.int16,
    size=np.int16,
    lined=np.int16,  # The length of the line.
    below=np.int16,  # How much of the line lies under the shuffled cards.
    room=np.int16,  # For the line.
    index=np.int8,
    seen_by=np.int8,
    known_by=np.int8,  # The observers who have seen every card that came or went.
    form=np.int8,
)

_TABLETOP = record(
    kinds=np.int16,
    set_words=np.int16,
    bag_words=np.int16,  # 0 if no place can hold two cards of a kind.
    observers=np.int16,
    groups=np.int16,  # With `pools`, the room in each observer's belief.
    pools=np.int16,
    belief_words=np.int32,
    to_knowledge=np.int32,
    to_hints=np.int32,
    to_counters=np.int32,  # Backwards.
    counter_count=np.int16,
    piece_room=np.int16,
    has_deck_streams=bool,
    merges_twins=bool,  # Whether two cards of a kind could meet in a place that has no bag.
    usual_route=np.int8,  # The route of a card in a step that keeps no beliefs.
    pieces=int,  # A bit for each number that a card in a row has now.
    # The rest is set only while a step is played.
    copies=int,  # The address of the copies of each kind.
    untouched_chance=int,  # In the setup, until a card is drawn: the address of its chance.
    rolls_before=np.int32,
    chosen=np.int16,
    chooser=np.int8,  # As a set of observers.
    tracks=np.int8,  # The observers whose beliefs are kept.
    route=np.int8,
)
TABLETOP = without_gaps(_TABLETOP)


@inline
def tabletop_of(place: Record) -> Record:
    return array_at(address_of(place) + 8 * int(place.to_tabletop), 1, TABLETOP)[0]


@inline
def _cards_address(place: Record) -> int:
    return address_of(place) + 8 * int(place.to_cards)


@inline
def kinds_of(place: Record) -> np.ndarray:
    """The set of the kinds that it holds."""
    kinds: np.ndarray = array_at(_cards_address(place), int(tabletop_of(place).set_words), np.int64)
    return kinds


@inline
def first_word_of(place: Record) -> np.ndarray:
    """`kinds_of` in a game of up to 63 kinds. Its length is fixed, so loops over it vanish."""
    kinds: np.ndarray = array_at(_cards_address(place), 1, np.int64)
    return kinds


@inline
def bag_of(place: Record) -> np.ndarray:
    tabletop = tabletop_of(place)
    start = _cards_address(place) + 8 * int(tabletop.set_words)
    bag: np.ndarray = array_at(start, int(tabletop.kinds), np.int16)
    return bag


@inline
def data_of(place: Record) -> np.ndarray:
    """Its set and its bag, as plain memory."""
    tabletop = tabletop_of(place)
    words = int(tabletop.set_words) + int(tabletop.bag_words)
    data: np.ndarray = array_at(_cards_address(place), words, np.int64)
    return data


@inline
def line_of(place: Record) -> np.ndarray:
    start = _cards_address(place) + 8 * len(data_of(place))
    line: np.ndarray = array_at(start, int(place.room), np.int64)
    return line


@inline
def hints_of(place: Record, card: int) -> np.ndarray:
    """The set of the kinds that everyone knows a card in a row not to be."""
    tabletop = tabletop_of(place)
    words = int(tabletop.set_words)
    start = address_of(tabletop) + 8 * (int(tabletop.to_hints) + words * (card // PIECE))
    hints: np.ndarray = array_at(start, words, np.int64)
    return hints


@inline
def kind_of(card: int) -> int:
    return card % PIECE if card >= PIECE else card


@inline
def card_at(place: Record, position: int) -> int:
    return int(line_of(place)[position]) & ((1 << SEEN_SHIFT) - 1)


@inline
def knowers_at(place: Record, position: int) -> int:
    return int(line_of(place)[position]) >> SEEN_SHIFT


@inline
def next_kind(place: Record, start: int) -> int:
    """The lowest kind that it holds from `start` on, or -1."""
    bits = int(first_word_of(place)[0]) >> start << start if start < cards.WORD else 0
    if bits:
        return lowest_bit(bits)
    return _next_later_kind(place, start) if tabletop_of(place).set_words > 1 else -1


@inline
def _next_later_kind(place: Record, start: int) -> int:
    return cards.next_card(kinds_of(place), start)


@inline
def _word_of(kind: int) -> int:
    return 0 if kind < cards.WORD else int(np.int64(np.uint32(kind) // np.uint32(cards.WORD)))


@inline
def copies_in(place: Record, kind: int) -> int:
    tabletop = tabletop_of(place)
    if not 0 <= kind < tabletop.kinds:
        return 0
    if tabletop.bag_words:
        return int(bag_of(place)[np.uint64(kind)])
    word = _word_of(kind)
    return int(kinds_of(place)[np.uint64(word)]) >> (kind - word * cards.WORD) & 1


@inline
def shuffled_copies(place: Record, kind: int) -> int:
    copies = copies_in(place, kind)
    for position in range(place.lined):
        copies -= int(kind_of(card_at(place, position)) == kind)
    return copies


@inline
def position_of(place: Record, card: int) -> int:
    """That of its highest copy, or SHUFFLED. A card of a row is told from its twins."""
    for position in range(int(place.lined) - 1, -1, -1):
        held = card_at(place, position)
        if held == card or kind_of(held) == card:
            is_buried = position < place.below and shuffled_copies(place, card) > 0
            return SHUFFLED if is_buried else position
    return SHUFFLED


@inline
def change_copies(place: Record, kind: int, change: int) -> None:
    """It leaves the line as it is."""
    before = copies_in(place, kind)
    after = before + change
    if tabletop_of(place).bag_words:
        bag_of(place)[np.uint64(kind)] = after
    else:
        after = min(after, 1)
    kinds, word = kinds_of(place), np.uint64(_word_of(kind))
    bit = 1 << (kind - _word_of(kind) * cards.WORD)
    kinds[word] = kinds[word] | bit if after else kinds[word] & ~bit
    place.size = int(place.size) + after - before


@inline
def pour_cards(source: Record, target: Record) -> None:
    """Move every card from one place to another. Neither may have a line."""
    poured, held, set_words = data_of(source), data_of(target), tabletop_of(source).set_words
    size = int(target.size) + int(source.size)
    for word in range(len(poured)):
        at = np.uint64(word)
        # No count passes 30,000, so four of them can be added as one word.
        held[at] = held[at] | poured[at] if word < set_words else held[at] + poured[at]
        poured[at] = 0
    source.size, target.size = 0, size if len(held) > set_words else cards.count(held)


@inline
def pour_pile(pile: Record, target: Record) -> None:
    """The same from an ordered pile, whose order another ordered pile keeps."""
    line = line_of(pile)
    for position in range(pile.lined):
        shift_card(card_at(pile, position), pile, target)
        line[np.uint64(position)] = 0
    pile.lined = 0


@inline
def take_from_line(place: Record, position: int) -> None:
    line, last = line_of(place), int(place.lined) - 1
    for at in range(position, last):
        line[at] = line[at + 1]
    line[last], place.lined = 0, last
    if position < place.below:
        place.below = int(place.below) - 1


@inline
def add_to_line(place: Record, position: int, card: int, knowers: int) -> None:
    line = line_of(place)
    for at in range(int(place.lined), position, -1):
        line[at] = line[at - 1]
    line[position] = card | knowers << SEEN_SHIFT
    place.lined = int(place.lined) + 1


@inline
def stream_of(place: Record, asked: int) -> int:
    """Decks side by side draw from different streams, so one's use does not change the other's."""
    if asked != USUAL_STREAM:
        return asked
    if tabletop_of(place).has_deck_streams and place.index > 0:
        return FIRST_DECK_STREAM + int(place.index) % (GAME_STREAMS - FIRST_DECK_STREAM)
    return CARD_STREAM


@inline
def random_kind(chance: Record, stream: int, place: Record) -> int:
    """One of the shuffled cards, which stays where it is. There must be one."""
    for position in range(place.lined):
        change_copies(place, kind_of(card_at(place, position)), -1)
    kinds = kinds_of(place)
    if place.size == cards.count(kinds):
        kind = cards.draw(chance, stream, kinds)
        cards.add(kinds, kind)
    else:
        kind = choose(chance, stream, bag_of(place))
    for position in range(place.lined):
        change_copies(place, kind_of(card_at(place, position)), 1)
    return kind


@inline
def _nth_in_bag(data: np.ndarray, set_words: int, ticket: int) -> int:
    """The kind of the card that has `ticket` lower ones in the bag."""
    # One product makes four running totals, and each that passes the ticket sets its top bit.
    before, passing = 32_767 - ticket, 0
    empty_words = (lowest_bit(data[0]) if data[0] else cards.WORD) >> 2
    for word in range(set_words + empty_words, len(data)):
        totals = (int(data[np.uint64(word)]) + before) * _EACH_QUARTER
        before, passing = totals >> 48 & 0xFFFF, passing + count_bits(totals & _TOP_BITS)
    return 4 * (len(data) - set_words) - passing


@inline
def shift_card(kind: int, source: Record, target: Record) -> None:
    """Move one card. It leaves the source's line as it is, and goes on top of an ordered pile."""
    taken, given, set_words = data_of(source), data_of(target), int(tabletop_of(source).set_words)
    word = np.uint64(_word_of(kind))
    bit, gained = 1 << (kind - _word_of(kind) * cards.WORD), 1
    if len(taken) > set_words:
        at, shift = np.uint64(set_words + (kind >> 2)), 16 * (kind & 3)
        left = int(taken[at]) - (1 << shift)
        taken[at] = left
        given[at] += 1 << shift
        taken[word] &= ~(int(left >> shift & 0xFFFF == 0) * bit)  # A branch would be slower.
    else:
        taken[word] &= ~bit
        gained = int(given[word] & bit == 0)
    given[word] |= bit
    source.size = int(source.size) - 1
    target.size = int(target.size) + gained
    if target.form == ORDERED_PILE:
        line_of(target)[np.uint64(target.lined)] = kind | EVERYONE << SEEN_SHIFT
        target.lined = int(target.lined) + 1


@inline
def shift_bits(bits: int, count: int, source: Record, target: Record) -> None:
    """Move some cards between unordered places, where one word holds all of a place's cards."""
    first_word_of(source)[0] &= ~bits
    held = int(first_word_of(target)[0]) | bits
    first_word_of(target)[0] = held
    source.size = int(source.size) - count
    target.size = count_bits(held)


@inline
def shift_bits_at_random(
    chance: Record, stream: int, source: Record, target: Record, wanted: int
) -> int:
    """The same for the cards that `random_kind` would give with no script. It gives the last."""
    held, size, bit = int(first_word_of(source)[0]), int(source.size), 0
    left = held
    for drawn in range(wanted):
        bit = nth_bit(left, roll(chance, stream, size - drawn))
        left ^= bit
    shift_bits(held ^ left, wanted, source, target)
    return lowest_bit(bit)


@inline
def shift_at_random(
    chance: Record, stream: int, source: Record, target: Record, wanted: int
) -> int:
    """`shift_card` for the same cards."""
    taken, set_words, kind = data_of(source), int(tabletop_of(source).set_words), -1
    # With no twins the set alone gives the same card as the bag, and far sooner.
    is_one_word = count_bits(int(taken[0])) == source.size
    for _ in range(wanted):
        ticket = roll(chance, stream, int(source.size))
        if is_one_word:
            kind = lowest_bit(nth_bit(int(taken[0]), ticket))
        elif len(taken) == set_words:
            kind = cards.nth_card(taken, ticket)
        else:
            kind = _nth_in_bag(taken, set_words, ticket)
        shift_card(kind, source, target)
    return kind


@inline
def fill_with_copies(place: Record, copies: np.ndarray) -> None:
    """Give an empty place that has no line these copies of the first kinds."""
    if tabletop_of(place).bag_words == 0:
        cards.fill(kinds_of(place), len(copies))
        place.size = len(copies)
        return
    for kind in range(len(copies)):
        change_copies(place, kind, int(copies[kind]))


@inline
def new_piece(place: Record, kind: int) -> int:
    """The card as it enters a row: with a number of its own, no counters and no hints."""
    tabletop, number = tabletop_of(place), 1
    while int(tabletop.pieces) >> number & 1:
        number += 1
    tabletop.pieces |= 1 << number
    _clear_piece(place, PIECE * number)
    return kind + PIECE * number


@inline
def free_piece(place: Record, card: int) -> None:
    tabletop_of(place).pieces &= ~(1 << card // PIECE)
    _clear_piece(place, card)


@inline
def _clear_piece(place: Record, card: int) -> None:
    tabletop, hints = tabletop_of(place), hints_of(place, card)
    for word in range(len(hints)):
        hints[word] = 0
    shape = int(tabletop.counter_count), int(tabletop.piece_room)
    counters = array_at(address_of(tabletop) - 8 * int(tabletop.to_counters), shape, np.int64)
    for counter in range(len(counters)):
        counters[counter, card // PIECE] = 0
