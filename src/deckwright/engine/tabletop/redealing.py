"""Dealing afresh every card that a seat has not seen, from that seat's belief alone.

A search does this in every simulation, so all of its working arrays lie in one piece of memory
that the caller lends. Making each of them would take longer than the deal.
"""

import numpy as np

from deckwright.compiler.decorators import inline, noinline, precompiled
from deckwright.compiler.intrinsics import array_at
from deckwright.engine.chance import roll
from deckwright.engine.records import Record
from deckwright.engine.tabletop import beliefs, cards, knowledge, places
from deckwright.engine.tabletop.beliefs import BARRED, POOLS, SIZE, WHERE
from deckwright.engine.tabletop.knowledge import sees
from deckwright.engine.tabletop.places import (
    CARD_STREAM,
    SEEN_SHIFT,
    SHUFFLED,
    card_at,
    kind_of,
    knowers_at,
)

# A *demand* is a row of a belief's groups, with a last column for the one position that it fills.
POSITION = -1
DEALT_COLUMNS = 4
KIND, POOL, DEMAND, CHOICES = range(DEALT_COLUMNS)  # Of the cards that are dealt.
UNDEALT = -1
PATIENCE = 200  # Tries for each card. Then it goes wherever there is room.
EXCHANGES = 4  # Tried for each card, to even out the odds.


@inline
def _place(address: int) -> Record:
    return array_at(address, 1, places.PLACE)[0]


@inline
def _demands_shape(tabletop: Record, seat: int) -> tuple[int, int]:
    groups = knowledge.groups_of(tabletop, seat)
    return beliefs.groups_in_use(groups) + int(tabletop.piece_room), groups.shape[1] + 1


@inline
def _hidden_count(tabletop: Record, seat: int) -> int:
    pools, count = knowledge.pools_of(tabletop, seat), 0
    for pool in range(len(pools)):
        count += int(pools[pool, beliefs.TOTAL])
    return count


@inline
def scratch_words(tabletop: Record, seat: int) -> int:
    """The room that `redeal` needs for its working arrays."""
    rows, columns = _demands_shape(tabletop, seat)
    hidden = _hidden_count(tabletop, seat)
    return rows * columns + hidden * DEALT_COLUMNS + max(rows, hidden, cards.MOST_WORDS)


@precompiled
def redeal(
    tabletop: Record, chance: Record, seat: int, memory: np.ndarray, place_count: int
) -> None:
    """`memory` holds the address of each place, and then `scratch_words` of zeros."""
    addresses, scratch = memory[:place_count], memory[place_count:]
    demands = array_at(scratch.ctypes.data, _demands_shape(tabletop, seat), np.int64)
    dealt_shape = _hidden_count(tabletop, seat), DEALT_COLUMNS
    dealt = array_at(scratch.ctypes.data + 8 * demands.size, dealt_shape, np.int64)
    spare = scratch[demands.size + dealt.size :]
    _list_demands(tabletop, addresses, seat, demands)
    _list_hidden_cards(knowledge.pools_of(tabletop, seat), dealt)
    is_single = tabletop.merges_twins and _twins_may_meet(dealt, demands, spare)
    _deal_out(chance, dealt, demands, spare, is_single)
    for address in addresses:
        if not sees(_place(address).seen_by, seat):
            _refill(chance, _place(address), seat, dealt, demands, spare)
    _imagine_the_others(tabletop, addresses, seat)


@noinline
def _list_demands(tabletop: Record, addresses: np.ndarray, seat: int, demands: np.ndarray) -> None:
    groups = knowledge.groups_of(tabletop, seat)
    used = beliefs.groups_in_use(groups)
    for group in range(used):
        for column in range(groups.shape[1]):
            demands[group, column] = groups[group, column]
        demands[group, POSITION] = SHUFFLED
    for address in addresses:
        place = _place(address)
        for position in range(place.lined if place.form >= places.ROW else 0):
            if not sees(knowers_at(place, position), seat):
                _demand_position(demands, used, place, position)
                used += 1


@noinline
def _demand_position(demands: np.ndarray, new: int, place: Record, position: int) -> None:
    """A card of a row has hints of its own, and may be from any of the row's groups."""
    hints = places.hints_of(place, card_at(place, position))
    demands[new, SIZE], demands[new, WHERE], demands[new, POSITION] = 1, place.index, position
    for group in range(new):
        if demands[group, WHERE] == place.index and demands[group, POSITION] == SHUFFLED:
            demands[new, POOLS] |= demands[group, POOLS]
            demands[group, SIZE] = 0
    for word in range(len(hints)):
        demands[new, BARRED + word] = hints[word]


@noinline
def _list_hidden_cards(pools: np.ndarray, dealt: np.ndarray) -> None:
    filled = 0
    for pool in range(len(pools)):
        for kind in range(pools.shape[1] - 1 if pools[pool, beliefs.TOTAL] else 0):
            for _ in range(pools[pool, kind]):
                dealt[filled, KIND], dealt[filled, POOL] = kind, pool
                dealt[filled, DEMAND], dealt[filled, CHOICES] = UNDEALT, 0
                filled += 1


@inline
def _may_fill(dealt: np.ndarray, card: int, demands: np.ndarray, demand: int) -> bool:
    is_from_its_pools = (
        demands[demand, SIZE] > 0 and demands[demand, POOLS] >> dealt[card, POOL] & 1
    )
    return bool(is_from_its_pools) and not beliefs.is_barred(demands, demand, dealt[card, KIND])


@noinline
def _has_twin_there(dealt: np.ndarray, card: int, demands: np.ndarray, demand: int) -> bool:
    for other in range(len(dealt)):
        is_twin = other != card and dealt[other, KIND] == dealt[card, KIND]
        if is_twin and dealt[other, DEMAND] != UNDEALT:  # noqa: SIM102
            if demands[dealt[other, DEMAND], WHERE] == demands[demand, WHERE]:
                return True
    return False


@noinline
def _fits(dealt: np.ndarray, card: int, demands: np.ndarray, demand: int, is_single: bool) -> bool:
    """With `is_single`, a place cannot hold two cards of a kind."""
    if not _may_fill(dealt, card, demands, demand):
        return False
    return not (is_single and _has_twin_there(dealt, card, demands, demand))


@noinline
def _twins_may_meet(dealt: np.ndarray, demands: np.ndarray, kinds: np.ndarray) -> bool:
    for demand in range(len(demands)):
        for word in range(cards.MOST_WORDS):
            kinds[word] = 0
        for card in range(len(dealt) if demands[demand, SIZE] else 0):
            may_come = False
            for other in range(len(demands)):
                is_beside = demands[other, WHERE] == demands[demand, WHERE]
                may_come |= is_beside and _may_fill(dealt, card, demands, other)
            if may_come and cards.holds(kinds, dealt[card, KIND]):
                return True
            if may_come:
                cards.add(kinds, dealt[card, KIND])
    return False


@noinline
def _deal_out(
    chance: Record, dealt: np.ndarray, demands: np.ndarray, room: np.ndarray, is_single: bool
) -> None:
    """The cards with the fewest choices go first, which is exact if the choices are nested."""
    for demand in range(len(demands)):
        room[demand] = demands[demand, SIZE]
    most = 0
    for card in range(len(dealt)):
        for demand in range(len(demands)):
            dealt[card, CHOICES] += int(_may_fill(dealt, card, demands, demand))
        most = max(most, dealt[card, CHOICES])
    is_uneven = False
    for choices in range(most + 1):
        for card in range(len(dealt)):
            if dealt[card, CHOICES] == choices:
                _deal_one(chance, dealt, card, demands, room, is_single)
                is_uneven |= 1 < choices < most
    for _ in range(EXCHANGES * len(dealt) if is_uneven else 0):
        first, second = roll(chance, CARD_STREAM, len(dealt)), roll(chance, CARD_STREAM, len(dealt))
        here, there = dealt[first, DEMAND], dealt[second, DEMAND]
        if (
            here == UNDEALT
            or there == UNDEALT
            or not _fits(dealt, first, demands, there, is_single)
        ):
            continue
        if _fits(dealt, second, demands, here, is_single):
            dealt[first, DEMAND], dealt[second, DEMAND] = there, here


@noinline
def _deal_one(
    chance: Record,
    dealt: np.ndarray,
    card: int,
    demands: np.ndarray,
    room: np.ndarray,
    is_single: bool,
) -> None:
    """If every demand that it fits is full, it displaces a card, which is then dealt in turn."""
    for tries in range(PATIENCE + 1):
        chosen, weight = UNDEALT, 0
        for demand in range(len(demands)):
            if room[demand] and (
                tries == PATIENCE or _fits(dealt, card, demands, demand, is_single)
            ):
                weight += room[demand]
                if weight == room[demand] or roll(chance, CARD_STREAM, weight) < room[demand]:
                    chosen = demand
        if chosen != UNDEALT:
            dealt[card, DEMAND] = chosen
            room[chosen] -= 1
            return
        displaced, candidates = card, 0
        for other in range(len(dealt)):
            demand = dealt[other, DEMAND]
            if demand != UNDEALT and _fits(dealt, card, demands, demand, is_single):
                candidates += 1
                if roll(chance, CARD_STREAM, candidates) == 0:
                    displaced = other
        dealt[card, DEMAND], dealt[displaced, DEMAND] = dealt[displaced, DEMAND], UNDEALT
        card = displaced


@noinline
def _refill(
    chance: Record,
    place: Record,
    seat: int,
    dealt: np.ndarray,
    demands: np.ndarray,
    shuffled: np.ndarray,
) -> None:
    data, place.size = places.data_of(place), 0
    for word in range(len(data)):
        data[word] = 0
    loose = 0
    for card in range(len(dealt)):
        demand, kind = dealt[card, DEMAND], dealt[card, KIND]
        if demand == UNDEALT or demands[demand, WHERE] != place.index:
            continue
        places.change_copies(place, kind, 1)
        if demands[demand, POSITION] == SHUFFLED:
            shuffled[loose] = kind
            loose += 1
        else:
            _change_kind(place, demands[demand, POSITION], kind)
    for position in range(place.lined):
        if sees(knowers_at(place, position), seat):
            places.change_copies(place, kind_of(card_at(place, position)), 1)
        elif place.form < places.ROW:
            taken, loose = roll(chance, CARD_STREAM, loose), loose - 1
            _change_kind(place, position, shuffled[taken])
            shuffled[taken] = shuffled[loose]


@inline
def _change_kind(place: Record, position: int, kind: int) -> None:
    card = card_at(place, position)
    entry = card - kind_of(card) + kind | knowers_at(place, position) << SEEN_SHIFT
    places.line_of(place)[position] = entry


@noinline
def _imagine_the_others(tabletop: Record, addresses: np.ndarray, seat: int) -> None:
    """Their beliefs were of the true cards. Each gets a spectator's, with what it can see now."""
    spectator = int(tabletop.observers) - 1
    for observer in range(tabletop.observers):
        if observer == seat:
            continue
        knowledge.witnessed(tabletop)[observer] = 0
        if observer == spectator:
            continue
        belief, public = (
            knowledge.belief_of(tabletop, observer),
            knowledge.belief_of(tabletop, spectator),
        )
        for word in range(len(belief)):
            belief[word] = public[word]
        for address in addresses:
            knowledge.learn_from_spectator(_place(address), observer)
