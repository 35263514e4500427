"""What one observer can tell about the cards that it does not see.

A *pool* is a bag of cards that went out of sight together. A *group* is some number of the cards in
one place, with the pools that they may have come from and the kinds that they cannot be. A belief
is changed only by what the observer sees, so nothing that is drawn from it can leak.

It never rules out the truth. Where the truth is too intricate for it, it allows a little more.
"""

import numpy as np

from deckwright.compiler.decorators import inline, noinline
from deckwright.compiler.intrinsics import count_bits, lowest_bit
from deckwright.engine.tabletop import cards

# The columns of `groups`. Those in use come first, and BARRED begins a set of kinds.
SIZE, WHERE, POOLS, BARRED = range(4)
# `pools` has a column for each kind, and a last one for the pool's size.
TOTAL = -1
NO_GROUP = SEVERAL_PLACES = -1
_COSTLY = 1_000


@inline
def groups_in_use(groups: np.ndarray) -> int:
    used = 0
    while used < len(groups) and groups[np.uint64(used), SIZE] > 0:
        used += 1
    return used


@inline
def is_barred(groups: np.ndarray, group: int, kind: int) -> bool:
    return bool(groups[group, BARRED + kind // cards.WORD] >> (kind % cards.WORD) & 1)


@inline
def _is_exact(groups: np.ndarray, group: int) -> bool:
    """Whether it has its pools to itself, so that its cards are known."""
    for other in range(groups_in_use(groups)):
        if other != group and groups[other, POOLS] & groups[group, POOLS]:
            return False
    return True


@inline
def _copy(groups: np.ndarray, source: int, target: int) -> None:
    for column in range(groups.shape[1]):
        groups[target, column] = groups[source, column]


@inline
def _drop(groups: np.ndarray, group: int) -> None:
    last = groups_in_use(groups) - 1
    _copy(groups, last, group)
    for column in range(groups.shape[1]):
        groups[last, column] = 0


@inline
def _widen(groups: np.ndarray, group: int, other: int) -> None:
    """Let the group hold whatever the other may hold."""
    groups[group, POOLS] |= groups[other, POOLS]
    for column in range(BARRED, groups.shape[1]):
        groups[group, column] &= groups[other, column]


@noinline
def _merge(groups: np.ndarray, group: int, later: int) -> None:
    _widen(groups, group, later)
    groups[group, SIZE] += groups[later, SIZE]
    _drop(groups, later)


@inline
def _are_alike(groups: np.ndarray, group: int, other: int) -> bool:
    for column in range(WHERE, groups.shape[1]):
        if groups[group, column] != groups[other, column]:
            return False
    return True


@noinline
def _merge_alike(groups: np.ndarray) -> None:
    for later in range(groups_in_use(groups) - 1, 0, -1):
        for group in range(later):
            if _are_alike(groups, group, later):
                _merge(groups, group, later)
                break


@noinline
def _merge_place(groups: np.ndarray, place: int, spares_exact: bool) -> int:
    """Make one group of the place's groups, and give it."""
    merged, group = NO_GROUP, 0
    while group < groups_in_use(groups):
        if groups[group, WHERE] != place or (spares_exact and _is_exact(groups, group)):
            group += 1
        elif merged == NO_GROUP:
            merged, group = group, group + 1
        else:
            _merge(groups, merged, group)
    return merged


@noinline
def _free_group(groups: np.ndarray) -> int:
    """With no room left, two groups of one place are no longer told apart."""
    used = groups_in_use(groups)
    if used < len(groups):
        return used
    for later in range(used - 1, 0, -1):
        for group in range(later):
            is_beside = groups[group, WHERE] == groups[later, WHERE]
            if is_beside and _is_exact(groups, group) == _is_exact(groups, later):
                _merge(groups, group, later)
                return used - 1
    raise AssertionError("A belief has room for more than two groups in each place.")


@inline
def _home(groups: np.ndarray, pool: int) -> int:
    """The one place that can hold the pool's cards, or SEVERAL_PLACES."""
    home = SEVERAL_PLACES
    for group in range(groups_in_use(groups)):
        if groups[group, POOLS] >> pool & 1:
            if home != SEVERAL_PLACES and home != groups[group, WHERE]:
                return SEVERAL_PLACES
            home = int(groups[group, WHERE])
    return home


@noinline
def _cost_of_mixing(groups: np.ndarray, pool: int, other: int) -> int:
    """About how much would be forgotten. Where a card certainly lies is kept the longest."""
    if _home(groups, pool) != _home(groups, other):
        return _COSTLY
    differences = 0
    for group in range(groups_in_use(groups)):
        differences += int((groups[group, POOLS] >> pool ^ groups[group, POOLS] >> other) & 1)
    return differences


@noinline
def _free_pool(groups: np.ndarray, pools: np.ndarray) -> int:
    """With no room left, the two pools that are most alike become one."""
    for pool in range(len(pools)):
        if pools[pool, TOTAL] == 0:
            return pool
    kept, freed, least = 0, 1, _COSTLY
    for later in range(len(pools)):
        for pool in range(later):
            cost = _cost_of_mixing(groups, pool, later)
            if cost < least:
                kept, freed, least = pool, later, cost
    for column in range(pools.shape[1]):
        pools[kept, column] += pools[freed, column]
        pools[freed, column] = 0
    for group in range(groups_in_use(groups)):
        if groups[group, POOLS] >> freed & 1:
            groups[group, POOLS] = groups[group, POOLS] & ~(1 << freed) | 1 << kept
    _merge_alike(groups)
    return freed


@noinline
def enter(groups: np.ndarray, pools: np.ndarray, place: int, kind: int, copies: int) -> None:
    """Cards that the observer has seen go into the place."""
    group, used = 0, groups_in_use(groups)
    while group < used and not (groups[group, WHERE] == place and _is_exact(groups, group)):
        group += 1
    if group == used:
        pool = _free_pool(groups, pools)
        group = _free_group(groups)
        groups[group, WHERE], groups[group, POOLS] = place, 1 << pool
    pool = lowest_bit(groups[group, POOLS])
    pools[pool, kind] += copies
    pools[pool, TOTAL] += copies
    groups[group, SIZE] += copies
    for column in range(BARRED, groups.shape[1]):
        groups[group, column] = 0


@inline
def _pools_holding(pools: np.ndarray, kind: int) -> int:
    holding = 0
    for pool in range(len(pools)):
        holding |= int(pools[np.uint64(pool), np.uint64(kind)] > 0) << pool
    return holding


@inline
def _could_give(groups: np.ndarray, group: int, place: int, kind: int, holding: int) -> bool:
    is_there = groups[group, WHERE] == place and groups[group, POOLS] & holding != 0
    return bool(is_there) and not is_barred(groups, group, kind)


@inline
def _breadth(groups: np.ndarray, group: int) -> int:
    if _is_exact(groups, group):
        return -_COSTLY
    breadth = _COSTLY * count_bits(groups[group, POOLS])
    for column in range(BARRED, groups.shape[1]):
        breadth -= count_bits(groups[group, column])
    return breadth


@inline
def _users(groups: np.ndarray, pool: int) -> int:
    users = 0
    for group in range(groups_in_use(groups)):
        users += int(groups[group, POOLS] >> pool & 1)
    return users


@noinline
def _narrowest_giver(groups: np.ndarray, place: int, kind: int, holding: int) -> int:
    best = NO_GROUP
    for group in range(groups_in_use(groups)):
        if _could_give(groups, group, place, kind, holding) and (
            best == NO_GROUP or _breadth(groups, group) < _breadth(groups, best)
        ):
            best = group
    return best


@noinline
def _forget_where(groups: np.ndarray) -> None:
    for group in range(groups_in_use(groups)):
        for other in range(groups_in_use(groups)):
            _widen(groups, group, other)
        for column in range(BARRED, groups.shape[1]):
            groups[group, column] = 0


@noinline
def _allow_for_other_origins(
    groups: np.ndarray, giver: int, pool: int, kind: int, holding: int
) -> None:
    """The card may really have come from another group or pool, which must then stand in for it."""
    place, origins = int(groups[giver, WHERE]), 0
    for group in range(groups_in_use(groups)):
        if _could_give(groups, group, place, kind, holding):
            origins |= int(groups[group, POOLS]) & holding
            _widen(groups, group, giver)
    for group in range(groups_in_use(groups)):
        if groups[group, POOLS] >> pool & 1:
            groups[group, POOLS] |= origins


@noinline
def _likeliest_origin(
    groups: np.ndarray, pools: np.ndarray, place: int, kind: int
) -> tuple[int, int]:
    """The group and the pool to take a card from, once the others have been allowed for."""
    holding = _pools_holding(pools, kind)
    giver = _narrowest_giver(groups, place, kind, holding)
    if giver == NO_GROUP:  # Only in an imagined game, where this observer's belief is a guess.
        _forget_where(groups)
        giver = _narrowest_giver(groups, place, kind, holding)
        if giver == NO_GROUP:
            return NO_GROUP, 0
    origins = int(groups[giver, POOLS]) & holding
    pool = lowest_bit(origins)
    for other in range(pool + 1, len(pools)):
        if origins >> other & 1 and _users(groups, other) < _users(groups, pool):
            pool = other
    if not _is_exact(groups, giver):
        _allow_for_other_origins(groups, giver, pool, kind, holding)
    return giver, pool


@inline
def _only_origin(groups: np.ndarray, pools: np.ndarray, place: int, kind: int) -> tuple[int, int]:
    """The group and the pool that the card must have come from, or NO_GROUP if that is not sure."""
    holding, giver, pool_bits, ways = _pools_holding(pools, kind), 0, 0, 0
    word, bit = np.uint64(BARRED + kind // cards.WORD), kind % cards.WORD
    for group in range(len(groups)):
        row = np.uint64(group)
        if groups[row, SIZE] == 0:
            break
        could_give = (groups[row, WHERE] == place) & (groups[row, word] >> bit & 1 == 0)
        origins = int(groups[row, POOLS]) & holding if could_give else 0
        giver = group if origins else giver
        pool_bits, ways = pool_bits | origins, ways + count_bits(origins)
    return (giver, lowest_bit(pool_bits)) if ways == 1 else (NO_GROUP, 0)


@inline
def leave(groups: np.ndarray, pools: np.ndarray, place: int, kind: int) -> None:
    """A card of the place comes into sight."""
    giver, pool = _only_origin(groups, pools, place, kind)
    if giver == NO_GROUP:
        giver, pool = _likeliest_origin(groups, pools, place, kind)
        if giver == NO_GROUP:
            return
    pools[pool, kind] -= 1
    pools[pool, TOTAL] -= 1
    _shrink(groups, giver)
    if pools[pool, TOTAL] == 0:
        for group in range(groups_in_use(groups)):
            groups[group, POOLS] &= ~(1 << pool)
        _merge_alike(groups)


@inline
def _shrink(groups: np.ndarray, group: int) -> None:
    if groups[group, SIZE] == 1:
        _drop(groups, group)
    else:
        groups[group, SIZE] -= 1


@noinline
def pass_unseen(groups: np.ndarray, source: int, target: int) -> None:
    """One card, which may be any of the source's, goes to the target."""
    _free_group(groups)
    giver = _merge_place(groups, source, False)
    if giver == NO_GROUP:
        return
    taker = groups_in_use(groups)
    _copy(groups, giver, taker)
    groups[taker, SIZE], groups[taker, WHERE] = 1, target
    _shrink(groups, giver)
    _merge_alike(groups)


@noinline
def relabel(groups: np.ndarray, source: int, target: int, is_swap: bool) -> None:
    """All of the source's cards go to the target unseen, and in a swap the target's come back."""
    for group in range(groups_in_use(groups)):
        if groups[group, WHERE] == source:
            groups[group, WHERE] = target
        elif groups[group, WHERE] == target and is_swap:
            groups[group, WHERE] = source
    _merge_alike(groups)


@noinline
def learn_count(
    groups: np.ndarray, pools: np.ndarray, place: int, matching: np.ndarray, count: int
) -> None:
    """Exactly so many of the place's cards are of the matching kinds."""
    unknown = 0
    for group in range(groups_in_use(groups)):
        if groups[group, WHERE] == place and _is_exact(groups, group):
            count -= _matching_in(pools, int(groups[group, POOLS]), matching)
        elif groups[group, WHERE] == place:
            unknown += int(groups[group, SIZE])
    if 0 < count < unknown:
        _free_group(groups)
        others = _merge_place(groups, place, True)
        if others != NO_GROUP and groups[others, SIZE] == unknown:
            matches = groups_in_use(groups)
            _copy(groups, others, matches)
            groups[matches, SIZE], groups[others, SIZE] = count, unknown - count
            _bar(groups, matches, matching, False)
            _bar(groups, others, matching, True)
        return
    for group in range(groups_in_use(groups)):
        if groups[group, WHERE] == place and not _is_exact(groups, group):
            _bar(groups, group, matching, count == 0)
    _merge_alike(groups)


@inline
def _bar(groups: np.ndarray, group: int, matching: np.ndarray, bars_matching: bool) -> None:
    for word in range(len(matching)):
        others = ~matching[word] & ((1 << cards.WORD) - 1)
        groups[group, BARRED + word] |= matching[word] if bars_matching else others


@inline
def _matching_in(pools: np.ndarray, chosen: int, matching: np.ndarray) -> int:
    count = 0
    while chosen:
        pool, chosen = lowest_bit(chosen), chosen & (chosen - 1)
        for word in range(len(matching)):
            bits = int(matching[word])
            while bits:
                count += int(pools[pool, np.uint64(word * cards.WORD + lowest_bit(bits))])
                bits &= bits - 1
    return count


@noinline
def replace(groups: np.ndarray, pools: np.ndarray, place: int, kind: int, other: int) -> None:
    """Believe that a card which may lie in the place is of another kind."""
    holding = _pools_holding(pools, kind)
    giver = _narrowest_giver(groups, place, kind, holding)
    if giver != NO_GROUP:
        pool = lowest_bit(int(groups[giver, POOLS]) & holding)
        pools[pool, kind] -= 1
        pools[pool, other] += 1


@inline
def share_in(groups: np.ndarray, place: int, pool: int, kind: int) -> float:
    """About the chance that one of the pool's cards of this kind lies in the place."""
    here = anywhere = 0
    for group in range(groups_in_use(groups)):
        if groups[group, POOLS] >> pool & 1 and not is_barred(groups, group, kind):
            anywhere += int(groups[group, SIZE])
            here += int(groups[group, SIZE]) if groups[group, WHERE] == place else 0
    return here / anywhere if here else 0.0


@inline
def pools_in(groups: np.ndarray, place: int) -> int:
    """The set of the pools that the place's cards may have come from."""
    pools = 0
    for group in range(groups_in_use(groups)):
        pools |= int(groups[group, POOLS]) if groups[group, WHERE] == place else 0
    return pools


@inline
def barred_alike(groups: np.ndarray, pool: int, kind: int) -> int:
    """In this kind's word of a set, the kinds of the pool that may lie just where it may."""
    alike = -1
    for group in range(groups_in_use(groups)):
        if groups[group, POOLS] >> pool & 1:
            barred = int(groups[group, BARRED + kind // cards.WORD])
            alike &= barred if is_barred(groups, group, kind) else ~barred
    return alike
