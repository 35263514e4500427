"""The heroes' powers. Each is used just before its owner plays a card."""

from deckwright.engine import cards
from deckwright.engine.jit import rare_rule, rule
from deckwright.engine.records import Record
from deckwright.games.tarot_academy.settings import HEROES
from deckwright.games.tarot_academy.state import (
    DECK_STREAM,
    DISCARDING,
    DIVINED,
    NO_CARD,
    ORDERING,
    PLAYING,
    POWER_STREAM,
    RETURNING,
    SWAPPING,
    TAKING,
    discard,
    draw,
    value_now,
)

SUN, MOON, FOOL, MAGICIAN, HIGH_PRIESTESS, EMPRESS, EMPEROR, HIEROPHANT = range(8)
HANGED_MAN, DEATH, DIVINER, THIEF = range(8, len(HEROES))


@rule
def power_of(s: Record, seat: int) -> int:
    return int(s.hero[1 - seat] if s.hero[seat] == THIEF else s.hero[seat])


@rare_rule
def can_use(s: Record, r: Record) -> bool:
    seat, power = s.mover, power_of(s, s.mover)
    if s.powered or s.uses[seat] == 0 or cards.count(s.hand[seat]) == 0:
        return False
    theirs, in_deck = cards.count(s.hand[1 - seat]), cards.count(s.deck)
    if power == FOOL:  # What is discarded can be shuffled straight back.
        return bool(r.empty_deck.reshuffle or in_deck > 0)
    if power == MAGICIAN:
        return theirs > 0
    if power == HIGH_PRIESTESS:
        return bool(s.attack == NO_CARD)
    if power in (EMPRESS, EMPEROR):
        return bool(s.attack != NO_CARD and not s.face_down)
    if power == HANGED_MAN:
        return bool(s.hanged[1 - seat] == 0)
    if power == DEATH:
        return bool(theirs > 0 and (r.empty_deck.reshuffle or in_deck >= theirs))
    if power == DIVINER:
        return in_deck > 0
    return power == HIEROPHANT


@rare_rule
def _nth_value(s: Record, r: Record, rank: int) -> int:
    """The value in the mover's hand that has `rank` others before it, from the lowest."""
    hand = s.hand[s.mover]
    for value in range(1, r.top_value):
        reached = 0
        for place in range(cards.count(hand)):
            reached += 1 if value_now(s, r, cards.nth_card(hand, place)) <= value else 0
        if reached > rank:
            return value
    return int(r.top_value)


@rare_rule
def level_hand(s: Record, r: Record) -> None:
    """Every card of the mover's takes the hand's median value."""
    held = cards.count(s.hand[s.mover])
    median = (_nth_value(s, r, (held - 1) // 2) + _nth_value(s, r, held // 2)) // 2
    for place in range(held):
        s.values[cards.nth_card(s.hand[s.mover], place)] = median


@rare_rule
def uncover_top(s: Record, chance: Record, size: int) -> None:
    """Decide which cards lie on top of the deck, as far down as this."""
    for place in range(size):
        if place < s.top_size:
            cards.remove(s.deck, int(s.top[place]))
        else:
            s.top[place] = cards.draw(chance, DECK_STREAM, s.deck)
    s.top_size = size
    for place in range(size):
        cards.add(s.deck, int(s.top[place]))


@rare_rule
def use(s: Record, r: Record, chance: Record) -> None:
    """The high priestess and the emperor act when the card is played."""
    seat, other, power = s.mover, 1 - s.mover, power_of(s, s.mover)
    theirs = cards.count(s.hand[other])
    s.powered = True
    s.uses[seat] -= 1
    if s.hero[seat] == THIEF and s.uses[other] > 0:
        s.uses[other] -= 1
    if power == FOOL:
        s.step = DISCARDING
    elif power == MAGICIAN:
        s.step = SWAPPING
    elif power == EMPRESS:
        s.attack_value = _nth_value(s, r, 0)
    elif power == HIEROPHANT:
        level_hand(s, r)
    elif power == HANGED_MAN:
        s.hanged[other] = 1
    elif power == DEATH:
        for _ in range(theirs):
            card = cards.next_card(s.hand[other], 0)
            cards.remove(s.hand[other], card)
            discard(s, r, card)
        draw(s, r, chance, other, theirs)
        if s.face_down:
            cards.add_all(s.arrived, s.hand[other])
    elif power == DIVINER:
        uncover_top(s, chance, min(DIVINED, cards.count(s.deck)))
        s.step, s.diviner = TAKING, seat


@rare_rule
def offer_targets(s: Record, options: Record) -> None:
    if s.step not in (TAKING, ORDERING):
        cards.offer_each(options, 0, s.hand[s.mover])
        return
    for place in range(s.top_place if s.step == ORDERING else 0, s.top_size):
        cards.offer(options, int(s.top[place]))
    cards.sort_options(options)


@rule
def _place_on_top(s: Record, card: int) -> int:
    return 0 if s.top[0] == card else 1 if s.top[1] == card else 2


@rule
def _swap_with_deck(s: Record, r: Record, given: int) -> None:
    hand, taken = s.hand[s.mover], int(s.top[s.top_place])
    if not r.open_hands:  # The opponent cannot tell which card left.
        for place in range(cards.count(hand)):
            cards.remove(s.exposed, cards.nth_card(hand, place))
    cards.remove(s.exposed, given)
    cards.move(given, hand, s.deck)
    cards.move(taken, s.deck, hand)
    if r.open_hands:
        cards.add(s.exposed, taken)
    s.top[s.top_place], s.top_place = given, 0


@rare_rule
def choose_target(s: Record, r: Record, chance: Record, card: int) -> None:
    mine, theirs, step = s.hand[s.mover], s.hand[1 - s.mover], s.step
    s.step = PLAYING
    if step == DISCARDING:
        cards.remove(mine, card)
        discard(s, r, card)
        draw(s, r, chance, s.mover, 1)
    elif step == SWAPPING:
        taken = cards.draw(chance, POWER_STREAM, theirs)
        cards.add(mine, taken)
        cards.move(card, mine, theirs)
        cards.add(s.exposed, taken)
        cards.add(s.exposed, card)
        if s.face_down:
            cards.add(s.arrived, card)
    elif step == TAKING:
        s.step, s.top_place = RETURNING, _place_on_top(s, card)
    else:
        if step == RETURNING:
            _swap_with_deck(s, r, card)
        else:
            s.top[_place_on_top(s, card)] = s.top[s.top_place]
            s.top[s.top_place] = card
            s.top_place += 1
        if s.top_place < s.top_size - 1:
            s.step = ORDERING
