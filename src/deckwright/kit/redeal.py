"""Dealing afresh every card that a seat has not seen, from that seat's belief alone."""

import numpy as np

from deckwright.compiler.decorators import inline, noinline, precompiled
from deckwright.compiler.faults import RulesError
from deckwright.compiler.intrinsics import address_of, array_at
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
from deckwright.kit.layout import Layout

# A *demand* is a row of a belief's groups, with a last column for the one position that it fills.
POSITION = -1
KIND, POOL, DEMAND, CHOICES = range(4)  # The columns of the cards that are dealt.
UNDEALT = -1
PATIENCE = 200  # Tries for each card. Then it goes wherever there is room.
EXCHANGES = 4  # Tried for each card, to even out the odds.


def redeal_cards(s: Record, r: Record, chance: Record, seat: int) -> None:
    if s.tracks_knowledge_ != places.EVERYONE:
        raise RulesError("This state has no record of what was seen, so it cannot be redealt.")
    addresses = np.empty(r.place_count_, np.int64)
    for index in range(len(addresses)):
        addresses[index] = address_of(s) + 8 * r.place_offsets_[index]
    _redeal(s.tabletop_, addresses, chance, seat)


@inline
def _place(address: int) -> Record:
    return array_at(address, 1, places.PLACE)[0]


@precompiled
def _redeal(tabletop: Record, addresses: np.ndarray, chance: Record, seat: int) -> None:
    demands = _demands(tabletop, addresses, seat)
    dealt = _hidden_cards(knowledge.pools_of(tabletop, seat))
    _deal_out(chance, dealt, demands, tabletop.merges_twins)
    for address in addresses:
        if not sees(_place(address).seen_by, seat):
            _refill(chance, _place(address), seat, dealt, demands)
    _imagine_the_others(tabletop, addresses, seat)


@noinline
def _demands(tabletop: Record, addresses: np.ndarray, seat: int) -> np.ndarray:
    groups = knowledge.groups_of(tabletop, seat)
    used = beliefs.groups_in_use(groups)
    demands = np.zeros((used + int(tabletop.piece_room), groups.shape[1] + 1), np.int64)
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
    return demands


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
def _hidden_cards(pools: np.ndarray) -> np.ndarray:
    size = 0
    for pool in range(len(pools)):
        size += int(pools[pool, beliefs.TOTAL])
    dealt, filled = np.empty((size, 4), np.int64), 0
    for pool in range(len(pools)):
        for kind in range(pools.shape[1] - 1 if pools[pool, beliefs.TOTAL] else 0):
            for _ in range(pools[pool, kind]):
                dealt[filled, KIND], dealt[filled, POOL] = kind, pool
                dealt[filled, DEMAND], dealt[filled, CHOICES] = UNDEALT, 0
                filled += 1
    return dealt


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
def _twins_may_meet(dealt: np.ndarray, demands: np.ndarray) -> bool:
    for demand in range(len(demands)):
        kinds = np.zeros(cards.MOST_WORDS, np.int64)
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
def _deal_out(chance: Record, dealt: np.ndarray, demands: np.ndarray, is_single: bool) -> None:
    """The cards with the fewest choices go first, which is exact if the choices are nested."""
    room, is_single, most = (
        demands[:, SIZE].copy(),
        is_single and _twins_may_meet(dealt, demands),
        0,
    )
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
    chance: Record, place: Record, seat: int, dealt: np.ndarray, demands: np.ndarray
) -> None:
    data, place.size = places.data_of(place), 0
    for word in range(len(data)):
        data[word] = 0
    shuffled, loose = np.empty(len(dealt), np.int64), 0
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


def contradicted_place(layout: Layout, s: Record, redealt: Record, seat: int) -> str:
    """For `check`. It reads who saw each card from the places, and not from the seat's belief."""
    for spot in layout.spots:
        before, after = layout.place(s, spot), layout.place(redealt, spot)
        is_same = before.size == after.size and before.lined == after.lined
        if sees(before.known_by, seat):
            is_same &= np.array_equal(places.data_of(before), places.data_of(after))
        for position in range(before.lined if is_same else 0):
            card = card_at(after, position)
            if sees(knowers_at(before, position), seat):
                is_same &= card == card_at(before, position)
            elif before.form >= places.ROW:
                is_same &= not cards.holds(places.hints_of(before, card), kind_of(card))
        if not is_same:
            return spot.name
    return ""
