"""What an author's rules do with cards. A card is a number, which stands for all of its copies."""

import numpy as np

from deckwright.compiler.faults import RulesError
from deckwright.compiler.intrinsics import array_at
from deckwright.engine import cards, events, knowledge, places
from deckwright.engine.chance import CHANCE, choose, pick
from deckwright.engine.contract import MOST_ACTIONS, NOBODY
from deckwright.engine.jit import rare_rule, rule, shared_rule
from deckwright.engine.knowledge import AS_USUAL, AT_BOTTOM, ON_TOP
from deckwright.engine.places import (
    CARD_STREAM,
    DIE_STREAM,
    PIECE,
    ROW,
    SHUFFLED,
    card_at,
    copies_in,
    kind_of,
    kinds_of,
    next_kind,
    one_word_of,
    tabletop_of,
)
from deckwright.engine.records import Record

NO_CARD = -1
EVERYONE = -1  # In place of a seat.
ANY_CARD = -1000


@rule
def count(place: Record, card: int = ANY_CARD) -> int:
    """Its cards, or its copies of one card."""
    return int(place.size) if card == ANY_CARD else copies_in(place, kind_of(card))


@rule
def holds(place: Record, card: int) -> bool:
    if card >= PIECE:
        return places.position_of(place, card) != SHUFFLED
    return copies_in(place, card) > 0


@rule
def count_of(place: Record, stat: np.ndarray, value: int | str) -> int:
    """Its cards whose stat has this value, as in `count_of(hand, r.suit, suit)`."""
    found, kind = 0, next_kind(place, 0)
    while kind >= 0:
        found += copies_in(place, kind) if stat[kind] == value else 0
        kind = next_kind(place, kind + 1)
    return found


@rule
def total(place: Record, stat: np.ndarray) -> int:
    """The sum of a stat over its cards, as in `total(hand, r.points)`."""
    found, kind = 0, next_kind(place, 0)
    while kind >= 0:
        found += copies_in(place, kind) * int(stat[kind])
        kind = next_kind(place, kind + 1)
    return found


@rare_rule
def cards_in(place: Record) -> np.ndarray:
    """A list of its cards: in their order in a row or an ordered pile, or else lowest first."""
    listed = np.empty(int(place.size), np.int64)
    if place.form >= places.ORDERED_PILE:
        for position in range(len(listed)):
            listed[position] = card_at(place, position)
        return listed
    # These are looked up once, because the text and `check` call this as plain Python.
    kinds, bag, has_copies = kinds_of(place), places.bag_of(place), tabletop_of(place).bag_words > 0
    filled, kind = 0, cards.next_card(kinds, 0)
    while kind >= 0:
        for _ in range(int(bag[kind]) if has_copies else 1):
            listed[filled] = kind
            filled += 1
        kind = cards.next_card(kinds, kind + 1)
    return listed


@rule
def card_in(place: Record) -> int:
    """The only card of a place, or its first, or NO_CARD."""
    if place.form >= places.ORDERED_PILE and place.size:
        return card_at(place, 0)
    return next_kind(place, 0)


@rule
def _top_position(place: Record) -> int:
    is_shuffled = place.lined == place.below and place.size > place.lined
    return SHUFFLED if is_shuffled else int(place.lined) - 1


@rule
def top_card(place: Record) -> int:
    """The top card of an ordered pile, or the last of a row, or NO_CARD."""
    if place.form < places.ORDERED_PILE:
        raise RulesError("Only a Pile(ordered=True) or a Row has a top card. For a deck, use peek.")
    return card_at(place, int(place.lined) - 1) if place.size else NO_CARD


@rule
def _is_plain_set(place: Record) -> bool:
    """Whether the game is small, with no copies and no order, and no knowledge is being kept."""
    tabletop = tabletop_of(place)
    is_small = tabletop.bag_words == 0 and tabletop.set_words == 1
    return bool(is_small) and not (tabletop.tracks or events.is_heard())


@rule
def _recount(source: Record, target: Record) -> None:
    source.size, target.size = cards.count(one_word_of(source)), cards.count(one_word_of(target))


@rule
def _check_card(card: int, place: Record) -> None:
    if not 0 <= card < tabletop_of(place).kinds:
        raise RulesError("That is not one of the game's cards, which go from 0 to r.cards - 1.")


@rule
def put(card: int, place: Record, copies: int = 1) -> int:
    """Bring a card into the game, in sight of everyone. It gives the card as it lies there."""
    _check_card(kind_of(card), place)
    return knowledge.bring_in(kind_of(card), copies, place) if copies > 0 else NO_CARD


@shared_rule
def fill(place: Record, size: int) -> None:
    """Make it the game's first cards, with all of their copies. `r.cards` is all of them."""
    tabletop = tabletop_of(place)
    if size > tabletop.kinds:
        raise RulesError("The game has fewer cards than that. Use r.cards for all of them.")
    if place.size:
        knowledge.clear(place)
    if _is_plain_set(place):
        cards.fill(one_word_of(place), size)
        place.size = max(size, 0)
        return
    copies = array_at(tabletop.copies, int(tabletop.kinds), np.int64)
    is_watched = tabletop.tracks or events.is_heard()
    for kind in range(size):
        if is_watched or place.room:
            put(kind, place, int(copies[kind]))
        else:
            places.change_copies(place, kind, int(copies[kind]))


@rule
def _who_can_tell(card: int, source: Record) -> int:
    """Those who know the source's cards, and that it is this one which the rules now move."""
    tabletop = tabletop_of(source)
    if tabletop.untouched_chance:
        chance = array_at(tabletop.untouched_chance, 1, CHANCE)[0]
        if chance.used[DIE_STREAM] == tabletop.dice_before:
            return int(source.known_by)
    return int(source.known_by) & int(tabletop.chooser) if card == tabletop.chosen else 0


@shared_rule
def _move(card: int, source: Record, target: Record, face_up: bool, end: int) -> int:
    if card < 0:
        raise RulesError("There is no card to move. Test the choice or the deal for NO_CARD first.")
    if not holds(source, card):
        raise RulesError("A card was moved from a place that does not hold it.")
    shown_to = places.EVERYONE if face_up else _who_can_tell(card, source)
    if end == AS_USUAL and knowledge.is_unwatched(source, target):
        knowledge.transfer_unwatched(card, source, target, shown_to)
        return card
    position = places.position_of(source, card)
    return knowledge.transfer(kind_of(card), source, position, target, shown_to, end)


@rule
def move(card: int, source: Record, target: Record, face_up: bool = False) -> int:
    """It gives the card as it lies in the target, which in a row tells it from its twins."""
    if _is_plain_set(source) and cards.holds(one_word_of(source), card):
        cards.move(card, one_word_of(source), one_word_of(target))
        _recount(source, target)
        return int(card)
    return _move(card, source, target, bool(face_up), AS_USUAL)


@rule
def put_on_top(card: int, source: Record, target: Record, face_up: bool = False) -> int:
    return _move(card, source, target, bool(face_up), ON_TOP)


@rule
def put_at_bottom(card: int, source: Record, target: Record, face_up: bool = False) -> int:
    return _move(card, source, target, bool(face_up), AT_BOTTOM)


@rule
def move_all(source: Record, target: Record) -> None:
    if _is_plain_set(source) and source.index != target.index:
        cards.pour(one_word_of(source), one_word_of(target))
        _recount(source, target)
    elif knowledge.is_unwatched(source, target) and source.index != target.index:
        knowledge.pour_unwatched(source, target)
    else:
        knowledge.pour(source, target)


@shared_rule
def _move_copies(card: int, source: Record, target: Record) -> None:
    for _ in range(copies_in(source, card)):
        if knowledge.is_unwatched(source, target):
            knowledge.transfer_unwatched(card, source, target, 0)
        else:
            knowledge.transfer(card, source, places.position_of(source, card), target, 0, AS_USUAL)


@rule
def move_matching(source: Record, target: Record, stat: np.ndarray, value: int | str) -> None:
    """Move each card whose stat has this value."""
    kind = next_kind(source, 0)
    while kind >= 0:
        if stat[kind] == value:
            _move_copies(kind, source, target)
        kind = next_kind(source, kind + 1)


@rule
def swap(first: Record, second: Record) -> None:
    knowledge.swap(first, second)


@rule
def shuffle(deck: Record) -> None:
    """An ordered deck's top and bottom cards are mixed in with the rest."""
    if deck.form > places.ORDERED_DECK:
        raise RulesError("Only a Deck can be shuffled. Move the cards into one with move_all.")
    knowledge.shuffle(deck)
    events.report(events.SHUFFLED_UP, deck.index, deck.index, NO_CARD, deck.size, 0)


@shared_rule
def _deal(chance: Record, source: Record, target: Record, wanted: int, face_up: bool) -> int:
    card, shown_to = NO_CARD, places.EVERYONE if face_up else 0
    tabletop_of(source).untouched_chance = 0
    if _is_plain_set(source):
        drawn, held = one_word_of(source), one_word_of(target)
        for _ in range(min(wanted, int(source.size))):
            card = cards.draw(chance, CARD_STREAM, drawn)
            cards.add(held, card)
        _recount(source, target)
        return card
    is_plain = chance.script == 0 and source.index != target.index
    if is_plain and knowledge.is_unwatched(source, target) and min(wanted, source.size) > 0:
        return knowledge.deal_unwatched(
            chance, source, target, min(wanted, int(source.size)), shown_to
        )
    for _ in range(min(wanted, int(source.size))):
        position = _top_position(source)
        if source.form >= ROW:
            position = pick(chance, places.stream_of(source), int(source.size))
        if position == SHUFFLED:
            kind = places.random_kind(chance, source)
        else:
            kind = kind_of(card_at(source, position))
        card = knowledge.transfer(kind, source, position, target, shown_to, AS_USUAL)
    return card


@rule
def deal(
    chance: Record, source: Record, target: Record, wanted: int = 1, face_up: bool = False
) -> int:
    """Move this many cards, or all that there are: from the top, or else at random.

    It gives the last, or NO_CARD.
    """
    return _deal(chance, source, target, int(wanted), bool(face_up))


@rule
def _observers(place: Record, seat: int) -> int:
    if seat == EVERYONE:
        return places.EVERYONE
    if not 0 <= seat < max(int(tabletop_of(place).observers) - 1, 1):
        raise RulesError("Cards were shown to a seat that the game does not have.")
    return 1 << seat


@rule
def show(place: Record, to: int = EVERYONE) -> None:
    """All of its cards. They stay where they are."""
    knowledge.show_all(place, _observers(place, to))


@rule
def show_card(card: int, place: Record, to: int = EVERYONE) -> None:
    if not holds(place, card):
        raise RulesError("A card was shown from a place that does not hold it.")
    knowledge.show_card(card, place, _observers(place, to))


@rare_rule
def show_holder(hands: np.ndarray, card: int) -> int:
    """The first seat whose place holds the card, which it shows to everyone; or NOBODY."""
    for seat in range(len(hands)):
        if holds(hands[seat], card):
            show_card(card, hands[seat])
            return seat
    return NOBODY


@rare_rule
def show_count(place: Record, stat: np.ndarray, value: int | str) -> int:
    """`count_of`, told to everyone: "I have no hearts". In a row they learn which cards, too."""
    tabletop = tabletop_of(place)
    if place.form < ROW and not (tabletop.tracks or events.is_heard()):
        return count_of(place, stat, value)
    matching = np.zeros(int(tabletop.set_words), np.int64)
    for kind in range(tabletop.kinds):
        if stat[kind] == value:
            cards.add(matching, kind)
    found, example = knowledge.show_count(place, matching), cards.next_card(matching, 0)
    events.report_count(place.index, stat, example, found)
    return found


@rare_rule
def peek(chance: Record, deck: Record, to: int = EVERYONE, cards: int = 1) -> int:
    """Show the top cards of an ordered deck, which stay there. It gives the top one."""
    if deck.form != places.ORDERED_DECK:
        raise RulesError("Only a Deck(ordered=True) can be peeked at. For other places, use show.")
    tabletop_of(deck).untouched_chance, shown_to = 0, _observers(deck, to)
    for depth in range(knowledge.fix_top(chance, deck, cards)):
        position = int(deck.lined) - 1 - depth
        knowledge.show_position(deck, position, shown_to)
        events.report(events.SHOWN, deck.index, shown_to, card_at(deck, position), 1, shown_to)
    return card_at(deck, int(deck.lined) - 1) if deck.size and cards > 0 else NO_CARD


@rule
def _check_is_a_number(s: Record, place: Record) -> None:
    if not s.tracks_knowledge_ or tabletop_of(place).copies:
        raise RulesError("chance_in and odds_of are for named numbers. No rule can depend on them.")


@rule
def chance_in(s: Record, place: Record, card: int) -> int:
    """For a named number: the mover's odds, out of 100, that one card of the place is this one."""
    _check_is_a_number(s, place)
    if place.size == 0:
        return 0
    copies = knowledge.expected_copies(place, max(int(s.mover), 0), kind_of(card))
    return int(100 * copies / int(place.size) + 0.5)


@rule
def odds_of(s: Record, row: Record, card: int) -> np.ndarray:
    """For a named number: the mover's odds, from 0 to 1, that a card of a row is of each kind."""
    _check_is_a_number(s, row)
    for position in range(row.lined if row.form >= ROW else 0):
        if card_at(row, position) // PIECE == card // PIECE:
            return knowledge.odds_by_kind(row, position, max(int(s.mover), 0))
    raise RulesError("odds_of takes a Row, and a card that lies in it.")


@rule
def roll_die(chance: Record, sides: int) -> int:
    """A number from 1 to `sides`."""
    if sides < 1:
        raise RulesError("A die needs at least one side.")
    rolls = int(chance.used[DIE_STREAM])
    number = pick(chance, DIE_STREAM, sides) + 1
    chance.used[DIE_STREAM] = rolls + 1  # A scripted roll counts too, for `_who_can_tell`.
    events.report(events.ROLLED, events.NOWHERE, events.NOWHERE, number, sides, places.EVERYONE)
    return number


@rule
def draw_seat(s: Record, chance: Record) -> int:
    """A seat by lot, such as a dealer or the first player."""
    return roll_die(chance, s.seats_) - 1


@rule
def happens(chance: Record, times: int, out_of: int) -> bool:
    """True so many times out of so many."""
    if not 0 < times < out_of:
        return times > 0
    odds, rolls = np.empty(2, np.int64), int(chance.used[DIE_STREAM])
    odds[0], odds[1] = times, out_of - times
    outcome = choose(chance, DIE_STREAM, odds)
    chance.used[DIE_STREAM] = rolls + 1
    return outcome == 0


@rule
def offer(options: Record, action: int, legal: bool = True) -> None:
    """Put a card or a move among the mover's options."""
    if legal:
        options.actions[options.count] = action
        options.count += 1


@rule
def offer_cards(options: Record, place: Record) -> None:
    if options.count + min(place.size, tabletop_of(place).kinds) > MOST_ACTIONS:
        raise RulesError("More than 1,024 options were offered at once.")
    if _is_plain_set(place):
        cards.offer_each(options, 0, one_word_of(place))
    else:
        cards.offer_each(options, 0, kinds_of(place))
