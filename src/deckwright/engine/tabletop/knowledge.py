"""Moving and showing cards, while keeping what each observer has seen.

An observer sees a card move if it sees either place, or knew which card lay there. Beliefs are kept
only for the observers that the tabletop `tracks`. No rule depends on them, so the game is the same.
"""

import numpy as np

from deckwright.compiler.decorators import inline, noinline, precompiled
from deckwright.compiler.faults import RulesError
from deckwright.compiler.intrinsics import address_of, array_at, count_bits, lowest_bit
from deckwright.engine.chance import mix, pick
from deckwright.engine.records import Record
from deckwright.engine.tabletop import beliefs, cards, events, places
from deckwright.engine.tabletop.places import (
    EVERYONE,
    PIECE,
    ROW,
    SEEN_SHIFT,
    SHUFFLED,
    card_at,
    kind_of,
    knowers_at,
    next_kind,
    tabletop_of,
)

AS_USUAL, ON_TOP, AT_BOTTOM = range(3)  # Where a card goes in its new place.
UNSEEN = -1
LARGEST_PLACE = 30_000


@inline
def witnessed(tabletop: Record) -> np.ndarray:
    """For each observer, a hash of what it saw in the latest step, in any order."""
    start = address_of(tabletop) + 8 * int(tabletop.to_knowledge)
    hashes: np.ndarray = array_at(start, int(tabletop.observers), np.int64)
    return hashes


@inline
def belief_of(tabletop: Record, observer: int) -> np.ndarray:
    """Its groups and pools, as plain memory."""
    words, before = int(tabletop.belief_words), int(tabletop.observers)
    start = address_of(tabletop) + 8 * (int(tabletop.to_knowledge) + before + words * observer)
    belief: np.ndarray = array_at(start, words, np.int64)
    return belief


@inline
def groups_of(tabletop: Record, observer: int) -> np.ndarray:
    shape = int(tabletop.groups), beliefs.BARRED + int(tabletop.set_words)
    groups: np.ndarray = array_at(belief_of(tabletop, observer).ctypes.data, shape, np.int64)
    return groups


@inline
def pools_of(tabletop: Record, observer: int) -> np.ndarray:
    groups, shape = groups_of(tabletop, observer), (int(tabletop.pools), int(tabletop.kinds) + 1)
    pools: np.ndarray = array_at(groups.ctypes.data + 8 * groups.size, shape, np.int16)
    return pools


@inline
def sees(observers: int, observer: int) -> bool:
    return bool(int(observers) >> observer & 1)


@inline
def tracked(tabletop: Record) -> range:
    """The observers whose beliefs are kept, who always sit side by side."""
    observers = int(tabletop.tracks) & ((1 << int(tabletop.observers)) - 1)
    first = lowest_bit(observers) if observers else 0
    return range(first, first + count_bits(observers))


@inline
def _is_noted(tabletop: Record) -> bool:
    """Whether anything needs to hear of each card: a seat's recall, or the game's story."""
    return bool(tabletop.tracks == EVERYONE or events.is_heard())


@inline
def witness(tabletop: Record, seen_by: int, event: int, detail: int, times: int) -> None:
    """Those who see it note the detail, and the others only that it happened."""
    if tabletop.tracks == EVERYONE:
        hashes = witnessed(tabletop)
        for observer in range(len(hashes)):
            sight = mix(event, detail if sees(seen_by, observer) else UNSEEN) >> 24
            hashes[observer] += times * sight


@inline
def _sighting(event: int, source: Record, target: Record) -> int:
    return event << 16 | int(source.index) << 8 | int(target.index)


@precompiled
def _leave(place: Record, observer: int, kind: int, copies: int) -> None:
    tabletop = tabletop_of(place)
    groups, pools = groups_of(tabletop, observer), pools_of(tabletop, observer)
    for _ in range(copies):
        beliefs.leave(groups, pools, int(place.index), kind)


@precompiled
def _enter(place: Record, observer: int, kind: int, copies: int) -> None:
    tabletop = tabletop_of(place)
    groups, pools = groups_of(tabletop, observer), pools_of(tabletop, observer)
    if copies > 0:
        beliefs.enter(groups, pools, int(place.index), kind, copies)


@noinline
def _all_leave(place: Record, observer: int) -> None:
    """Its shuffled cards come into the observer's sight."""
    kind = next_kind(place, 0)
    while kind >= 0:
        _leave(place, observer, kind, places.shuffled_copies(place, kind))
        kind = next_kind(place, kind + 1)


@noinline
def _all_enter(source: Record, target: Record, observer: int) -> None:
    """The observer sees the source's shuffled cards go out of sight, into the target."""
    kind = next_kind(source, 0)
    while kind >= 0:
        _enter(target, observer, kind, places.shuffled_copies(source, kind))
        kind = next_kind(source, kind + 1)


@inline
def _has_line_for(target: Record, end: int) -> bool:
    if end != AS_USUAL and target.room == 0:
        raise RulesError("This place keeps no order. Declare it with ordered=True.")
    return end != AS_USUAL or bool(target.form >= places.ORDERED_PILE)


@noinline
def _line_up(card: int, target: Record, seen_by: int, end: int) -> int:
    if target.lined == target.room:
        raise RulesError(
            "A card went into a place that is full, or that its only_if leaves out. "
            "Test for that first."
        )
    if target.form >= ROW and card < PIECE:
        card = places.new_piece(target, card)
    places.add_to_line(target, 0 if end == AT_BOTTOM else int(target.lined), card, seen_by)
    if end == AT_BOTTOM and target.form == places.ORDERED_DECK:
        target.below = int(target.below) + 1
    return card


@inline
def _note_who_saw(source: Record, target: Record, seen_by: int) -> None:
    source.known_by = int(source.known_by) & seen_by if source.size else EVERYONE
    target.known_by = int(target.known_by) & seen_by


@noinline
def transfer(
    kind: int, source: Record, position: int, target: Record, shown_to: int, end: int
) -> int:
    """Move the card at this position, or a shuffled one. It gives the card as it now lies."""
    card, knew = kind, int(source.seen_by)
    if position != SHUFFLED:
        card, knew = card_at(source, position), knowers_at(source, position)
        places.take_from_line(source, position)
    seen_by = shown_to | knew | int(target.seen_by)
    if source.size == 1:
        seen_by |= int(source.known_by)
    events.report(events.MOVED, source.index, target.index, kind, 1, seen_by)
    places.change_copies(source, kind, -1)
    places.change_copies(target, kind, 1)
    _note_who_saw(source, target, seen_by)
    if card >= PIECE and target.form < ROW:
        places.free_piece(source, card)
        card = kind
    is_lined = _has_line_for(target, end)
    if is_lined:
        card = _line_up(card, target, seen_by, end)
    if tabletop_of(source).tracks:
        will_know = seen_by if is_lined else int(target.seen_by)
        _track_transfer(kind, source, target, knew, seen_by, will_know)
    return card


@inline
def _route(source: Record, target: Record, count: int) -> int:
    """The quickest way for so many cards with no position to go between these places."""
    route = places.WATCHED if events.is_heard() else int(tabletop_of(source).route)
    if target.form == places.UNORDERED or route == places.WATCHED:
        return route
    is_simple = target.form == places.ORDERED_DECK or (
        target.form == places.ORDERED_PILE and target.lined + count <= target.room
    )
    return min(route, places.BARE) if is_simple else places.WATCHED


@inline
def moves_barely(card: int, source: Record, target: Record) -> bool:
    """Move a card if the source holds it and no record of any kind is needed, and say whether."""
    route = _route(source, target, 1) if source.lined == 0 else places.WATCHED
    if route == places.BARE_IN_ONE_WORD:
        bit = int(places.first_word_of(source)[0]) & 1 << card if 0 <= card < cards.WORD else 0
        if bit:
            places.shift_bits(bit, 1, source, target)
        return bit != 0
    if route == places.BARE and places.copies_in(source, card) > 0:
        places.shift_card(card, source, target)
        return True
    return False


@inline
def move_card(card: int, source: Record, target: Record, shown_to: int, end: int) -> int:
    """Move a card that the source holds, and give it as it now lies."""
    if source.lined == 0 and end == AS_USUAL and _route(source, target, 1) != places.WATCHED:
        seen_by = _who_sees_a_move(source, target, shown_to)
        places.shift_card(card, source, target)
        _note_who_saw(source, target, seen_by)
        return card
    return transfer(kind_of(card), source, places.position_of(source, card), target, shown_to, end)


@inline
def _who_sees_a_move(source: Record, target: Record, shown_to: int) -> int:
    """Those who know a place's cards can tell which is the last to leave it."""
    can_tell = int(source.known_by) if source.size == 1 else 0
    return shown_to | int(source.seen_by) | int(target.seen_by) | can_tell


@inline
def deal_cards(
    chance: Record, stream: int, source: Record, target: Record, wanted: int, shown_to: int
) -> int:
    """Move 1 or more cards that the source has, from the top or at random, and give the last."""
    route = _route(source, target, wanted) if source.lined | chance.script == 0 else places.WATCHED
    if route == places.BARE_IN_ONE_WORD:
        return places.shift_bits_at_random(chance, stream, source, target, wanted)
    if route == places.WATCHED:
        return _deal_watched(chance, stream, source, target, wanted, shown_to)
    return _deal_unwatched(chance, stream, source, target, wanted, shown_to)


@precompiled
def _deal_unwatched(
    chance: Record, stream: int, source: Record, target: Record, wanted: int, shown_to: int
) -> int:
    if tabletop_of(source).route != places.UNWATCHED:
        return places.shift_at_random(chance, stream, source, target, wanted)
    seen_by = _who_sees_a_move(source, target, shown_to)
    card = places.shift_at_random(chance, stream, source, target, wanted)
    _note_who_saw(source, target, seen_by)
    return card


@precompiled
def _deal_watched(
    chance: Record, stream: int, source: Record, target: Record, wanted: int, shown_to: int
) -> int:
    card = UNSEEN
    for _ in range(wanted):
        is_shuffled = source.lined == source.below and source.size > source.lined
        position = SHUFFLED if is_shuffled else int(source.lined) - 1
        if source.form >= ROW:
            position = pick(chance, stream, int(source.size))
        if position == SHUFFLED:
            kind = places.random_kind(chance, stream, source)
        else:
            kind = kind_of(card_at(source, position))
        card = transfer(kind, source, position, target, shown_to, AS_USUAL)
    return card


@inline
def move_every_card(source: Record, target: Record) -> None:
    if source.size == 0 or address_of(source) == address_of(target):
        return
    if source.lined == 0 and _route(source, target, 0) == places.BARE_IN_ONE_WORD:
        places.shift_bits(places.first_word_of(source)[0], source.size, source, target)
    else:
        _move_every_card(source, target)


@precompiled
def _move_every_card(source: Record, target: Record) -> None:
    is_pile = source.form == places.ORDERED_PILE
    has_no_order = source.lined == 0 and target.form < places.ORDERED_PILE
    if not (is_pile or has_no_order) or _route(source, target, source.size) == places.WATCHED:
        _pour_watched(source, target)
    elif is_pile:
        places.pour_pile(source, target)
    else:
        _pour(source, target)


@inline
def _pour(source: Record, target: Record) -> None:
    seen_by = int(source.known_by) | int(target.seen_by)
    places.pour_cards(source, target)
    source.known_by, target.known_by = EVERYONE, int(target.known_by) & seen_by


@precompiled
def _track_transfer(
    kind: int, source: Record, target: Record, knew: int, seen_by: int, will_know: int
) -> None:
    tabletop = tabletop_of(source)
    witness(tabletop, seen_by, _sighting(events.MOVED, source, target), kind, 1)
    for observer in tracked(tabletop):
        if not sees(seen_by, observer):
            beliefs.pass_unseen(groups_of(tabletop, observer), int(source.index), int(target.index))
            continue
        if not sees(knew, observer):
            _leave(source, observer, kind, 1)
        if not sees(will_know, observer):
            _enter(target, observer, kind, 1)


@inline
def _is_a_plain_bag(place: Record) -> bool:
    """Whether cards can come into it, or be shown there, with no belief, story or order to keep."""
    return bool(place.form < places.ORDERED_PILE and _route(place, place, 0) != places.WATCHED)


@inline
def bring_in(kind: int, copies: int, target: Record) -> int:
    """New cards, which everyone sees. It gives the last as it now lies."""
    if int(target.size) + copies > LARGEST_PLACE:
        raise RulesError("A place may hold at most 30,000 cards.")
    if _is_a_plain_bag(target):
        places.change_copies(target, kind, copies)
        return kind
    return _bring_in_watched(kind, copies, target)


@inline
def fill(place: Record, copies: np.ndarray) -> None:
    """Make it these copies of the first kinds."""
    if place.size == 0 and _is_a_plain_bag(place):
        places.fill_with_copies(place, copies)
    else:
        _fill_watched(place, copies)


@precompiled
def _fill_watched(place: Record, copies: np.ndarray) -> None:
    if place.size:
        clear(place)
    for kind in range(len(copies)):
        if copies[kind] > 0:
            bring_in(kind, int(copies[kind]), place)


@precompiled
def _bring_in_watched(kind: int, copies: int, target: Record) -> int:
    tabletop, card, before = tabletop_of(target), kind, int(target.size)
    places.change_copies(target, kind, copies)
    copies, is_lined = int(target.size) - before, _has_line_for(target, AS_USUAL)
    for _ in range(copies if is_lined else 0):
        card = _line_up(kind, target, EVERYONE, AS_USUAL)
    for observer in tracked(tabletop):
        if not is_lined and not sees(target.seen_by, observer):
            _enter(target, observer, kind, copies)
    witness(tabletop, EVERYONE, _sighting(events.BROUGHT_IN, target, target), kind, copies)
    events.report(events.BROUGHT_IN, events.NOWHERE, target.index, kind, copies, EVERYONE)
    return card


@noinline
def clear(place: Record) -> None:
    """Take its cards out of the game. Everyone sees them go."""
    tabletop = tabletop_of(place)
    shuffle(place)
    for observer in tracked(tabletop):
        if not sees(place.seen_by, observer):
            _all_leave(place, observer)
    data = places.data_of(place)
    for word in range(len(data)):
        data[word] = 0
    place.size, place.known_by = 0, EVERYONE


@precompiled
def shuffle(place: Record) -> None:
    """Its cards lose their positions, and in a row their counters."""
    tabletop = tabletop_of(place)
    for position in range(int(place.lined) - 1, -1, -1):
        card, knowers = card_at(place, position), knowers_at(place, position)
        for observer in tracked(tabletop):
            if sees(knowers & ~int(place.seen_by), observer):
                _enter(place, observer, kind_of(card), 1)
        if card >= PIECE:
            places.free_piece(place, card)
        places.take_from_line(place, position)


@noinline
def _note_all(event: int, source: Record, target: Record, seen_by: int) -> None:
    """The same thing happens to each of the source's cards."""
    tabletop, kind = tabletop_of(source), next_kind(source, 0)
    while kind >= 0 and _is_noted(tabletop):
        copies = places.copies_in(source, kind)
        witness(tabletop, seen_by, _sighting(event, source, target), kind, copies)
        events.report(event, source.index, target.index, kind, copies, seen_by)
        kind = next_kind(source, kind + 1)


@precompiled
def _pour_watched(source: Record, target: Record) -> None:
    if _has_line_for(target, AS_USUAL):
        while source.size:
            position = 0 if source.lined else SHUFFLED
            kind = kind_of(card_at(source, 0)) if source.lined else next_kind(source, 0)
            transfer(kind, source, position, target, 0, AS_USUAL)
        return
    if source.lined:
        shuffle(source)
    tabletop, seen_by = tabletop_of(source), int(source.known_by) | int(target.seen_by)
    if _is_noted(tabletop):
        _note_all(events.MOVED, source, target, seen_by)
    for observer in tracked(tabletop):
        sees_source, sees_target = sees(source.seen_by, observer), sees(target.seen_by, observer)
        if not sees_source and not sees_target:
            groups = groups_of(tabletop, observer)
            beliefs.relabel(groups, int(source.index), int(target.index), False)
        elif not sees_source:
            _all_leave(source, observer)
        elif not sees_target:
            _all_enter(source, target, observer)
    _pour(source, target)


@precompiled
def swap(first: Record, second: Record) -> None:
    if first.room or second.room:
        raise RulesError("Only places that keep no order can be swapped. Use move_all instead.")
    if address_of(first) == address_of(second):
        return
    tabletop, seen_by = tabletop_of(first), int(first.seen_by) | int(second.seen_by)
    known_first, known_second = int(first.known_by) | seen_by, int(second.known_by) | seen_by
    _note_all(events.MOVED, first, second, known_first)
    _note_all(events.MOVED, second, first, known_second)
    for observer in tracked(tabletop):
        if not sees(seen_by, observer):
            groups = groups_of(tabletop, observer)
            beliefs.relabel(groups, int(first.index), int(second.index), True)
        elif not sees(first.seen_by, observer):
            _all_leave(first, observer)
            _all_enter(second, first, observer)
        elif not sees(second.seen_by, observer):
            _all_leave(second, observer)
            _all_enter(first, second, observer)
    ones, others = places.data_of(first), places.data_of(second)
    for word in range(len(ones)):
        ones[word], others[word] = others[word], ones[word]
    first.size, second.size = second.size, first.size
    first.known_by, second.known_by = known_second, known_first


@precompiled
def show_position(place: Record, position: int, shown_to: int) -> None:
    tabletop, kind = tabletop_of(place), kind_of(card_at(place, position))
    for observer in tracked(tabletop):
        if sees(shown_to & ~knowers_at(place, position), observer):
            _leave(place, observer, kind, 1)
    places.line_of(place)[position] |= shown_to << SEEN_SHIFT
    witness(tabletop, shown_to, _sighting(events.SHOWN, place, place), kind + PIECE * position, 1)


@precompiled
def show_card(card: int, place: Record, shown_to: int) -> None:
    tabletop, kind, position = tabletop_of(place), kind_of(card), places.position_of(place, card)
    if position != SHUFFLED:
        show_position(place, position, shown_to)
    else:
        for observer in tracked(tabletop):
            if sees(shown_to & ~int(place.seen_by), observer):
                _leave(place, observer, kind, 1)
                _enter(place, observer, kind, 1)
        witness(tabletop, shown_to, _sighting(events.SHOWN, place, place), kind, 1)
    if place.size == 1:
        place.known_by = int(place.known_by) | shown_to
    events.report(events.SHOWN, place.index, shown_to, kind, 1, shown_to | int(place.seen_by))


@inline
def show_all(place: Record, shown_to: int) -> None:
    if place.lined == 0 and _is_a_plain_bag(place):
        place.known_by = int(place.known_by) | shown_to
    else:
        _show_all_watched(place, shown_to)


@precompiled
def _show_all_watched(place: Record, shown_to: int) -> None:
    tabletop = tabletop_of(place)
    for position in range(place.lined):
        show_position(place, position, shown_to)
    for observer in tracked(tabletop):
        if sees(shown_to & ~int(place.known_by), observer):
            _all_leave(place, observer)
            _all_enter(place, place, observer)
    place.known_by = int(place.known_by) | shown_to
    kind, seen_by = next_kind(place, 0), shown_to | int(place.seen_by)
    while kind >= 0 and _is_noted(tabletop):
        copies = places.copies_in(place, kind)
        witness(tabletop, seen_by, _sighting(events.SHOWN, place, place), kind, copies)
        events.report(events.SHOWN, place.index, shown_to, kind, copies, seen_by)
        kind = next_kind(place, kind + 1)


@noinline
def fix_top(chance: Record, deck: Record, wanted: int) -> int:
    """Decide which cards lie on top. It gives how many of those wanted the deck has."""
    _has_line_for(deck, ON_TOP)
    while deck.lined - deck.below < wanted and deck.size > deck.lined:
        kind = places.random_kind(chance, places.stream_of(deck, places.USUAL_STREAM), deck)
        places.add_to_line(deck, int(deck.below), kind, int(deck.seen_by))
    return min(wanted, int(deck.size))


@precompiled
def show_count(place: Record, matching: np.ndarray) -> int:
    """Everyone learns how many of its cards are of these kinds, and in a row which they are."""
    tabletop, count, held = tabletop_of(place), 0, places.kinds_of(place)
    for word in range(len(held)):
        bits = int(held[word] & matching[word])
        while bits:
            count += places.copies_in(place, word * cards.WORD + lowest_bit(bits))
            bits &= bits - 1
    pattern = count
    for position in range(place.lined if place.form >= ROW else 0):
        card = card_at(place, position)
        hints, is_match = places.hints_of(place, card), cards.holds(matching, kind_of(card))
        for word in range(len(hints)):
            hints[word] |= ~matching[word] & ((1 << cards.WORD) - 1) if is_match else matching[word]
        pattern = mix(pattern, int(is_match))
    for observer in tracked(tabletop):
        if place.form < ROW and not sees(place.known_by, observer):
            groups, pools = groups_of(tabletop, observer), pools_of(tabletop, observer)
            unplaced = count - _matches_in_known_positions(place, observer, matching)
            beliefs.learn_count(groups, pools, int(place.index), matching, unplaced)
    example = cards.next_card(matching, 0)
    witness(tabletop, EVERYONE, _sighting(events.COUNTED, place, place), mix(pattern, example), 1)
    return count


@inline
def _matches_in_known_positions(place: Record, observer: int, matching: np.ndarray) -> int:
    count = 0
    for position in range(place.lined):
        is_match = cards.holds(matching, kind_of(card_at(place, position)))
        count += int(is_match and sees(knowers_at(place, position), observer))
    return count


@noinline
def learn_from_spectator(place: Record, observer: int) -> None:
    """The observer has a spectator's belief, and adds what it knows of this place besides."""
    spectator = int(tabletop_of(place).observers) - 1
    for position in range(place.lined):
        knowers = knowers_at(place, position)
        if sees(knowers, observer) and not sees(knowers, spectator):
            _leave(place, observer, kind_of(card_at(place, position)), 1)
    if sees(place.seen_by, observer) and not sees(place.seen_by, spectator):
        _all_leave(place, observer)
    elif sees(place.known_by, observer) and not sees(place.known_by, spectator):
        _all_leave(place, observer)
        _all_enter(place, place, observer)


@noinline
def exchange_as_if_dealt(out: int, hand: Record, into: int, deck: Record) -> None:
    """Change an opening hand, and what its owner has seen, as if the deal had gone that way."""
    tabletop = tabletop_of(hand)
    for kind, change in ((out, -1), (into, 1)):
        places.change_copies(hand, kind, change)
        places.change_copies(deck, kind, -change)
        witness(tabletop, hand.seen_by, _sighting(events.MOVED, deck, hand), kind, change)
    for observer in tracked(tabletop):
        if sees(hand.seen_by, observer):
            groups, pools = groups_of(tabletop, observer), pools_of(tabletop, observer)
            beliefs.replace(groups, pools, int(deck.index), into, out)


@noinline
def expected_copies(place: Record, observer: int, kind: int) -> float:
    """The copies that the observer expects the place to hold."""
    if sees(place.known_by, observer):
        return float(places.copies_in(place, kind))
    tabletop, copies = tabletop_of(place), 0.0
    if not 0 <= kind < tabletop.kinds:
        return 0.0
    groups, pools = groups_of(tabletop, observer), pools_of(tabletop, observer)
    for pool in range(len(pools)):
        if pools[pool, kind]:
            copies += int(pools[pool, kind]) * beliefs.share_in(
                groups, int(place.index), pool, kind
            )
    for position in range(place.lined):
        is_known = sees(knowers_at(place, position), observer)
        copies += int(is_known and kind_of(card_at(place, position)) == kind)
    return copies


@noinline
def odds_by_kind(row: Record, position: int, observer: int) -> np.ndarray:
    """What the observer takes a card of a row to be, from its hints and the cards not yet seen."""
    tabletop, card = tabletop_of(row), card_at(row, position)
    odds = np.zeros(int(tabletop.kinds))
    if sees(knowers_at(row, position), observer):
        odds[kind_of(card)] = 1
        return odds
    groups, pools = groups_of(tabletop, observer), pools_of(tabletop, observer)
    origins, hints, copies = 0, places.hints_of(row, card), 0
    for group in range(beliefs.groups_in_use(groups)):
        if groups[group, beliefs.WHERE] == row.index:
            origins |= int(groups[group, beliefs.POOLS])
    for pool in range(len(pools)):
        for kind in range(len(odds) if origins >> pool & 1 else 0):
            if not cards.holds(hints, kind):
                odds[kind] += int(pools[pool, kind])
                copies += int(pools[pool, kind])
    for kind in range(len(odds)):
        odds[kind] /= max(copies, 1)
    return odds


def sure_cards(place: Record, observer: int) -> list[int]:
    """Those that the observer is sure that the place holds. It is not compiled."""
    tabletop = tabletop_of(place)
    if sees(place.known_by, observer):
        kinds = range(tabletop.kinds)
        return [kind for kind in kinds for _ in range(places.copies_in(place, kind))]
    groups, pools = groups_of(tabletop, observer), pools_of(tabletop, observer)
    positions = [at for at in range(place.lined) if sees(knowers_at(place, at), observer)]
    sure, index = [kind_of(card_at(place, at)) for at in positions], int(place.index)
    for pool, kind in np.argwhere(pools[:, : beliefs.TOTAL]).tolist():
        if beliefs.share_in(groups, index, pool, kind) == 1:
            sure += [kind] * int(pools[pool, kind])
    return sure
