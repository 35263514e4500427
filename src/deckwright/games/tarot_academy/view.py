"""What a Tarot Academy player can see, and what they cannot."""

import numpy as np

from deckwright.engine import cards
from deckwright.engine.chance import roll
from deckwright.engine.contract import Slice
from deckwright.engine.jit import rare_rule, rule
from deckwright.engine.records import Record
from deckwright.games.tarot_academy.powers import HIEROPHANT, level_hand, power_of, uncover_top
from deckwright.games.tarot_academy.rules import HERO_COUNT
from deckwright.games.tarot_academy.settings import HEROES, TarotAcademySettings
from deckwright.games.tarot_academy.state import (
    DECK_STREAM,
    DIVINED,
    NO_CARD,
    ORDERING,
    RETURNING,
    attacker,
    element_of,
    value_now,
)


def slices(settings: TarotAcademySettings) -> list[Slice]:
    deck, top = 4 * settings.top_value, settings.top_value
    health = max(
        health
        for seat in range(2)
        for hero, health in zip(HEROES, settings.starting_health(seat), strict=True)
        if settings.heroes_vary or hero in (settings.hero_0, settings.hero_1)
    )
    with_powers = [
        Slice("my_hero", "1 for my hero, in the order of `hero_0`'s values", HERO_COUNT),
        Slice("their_hero", "1 for their hero", HERO_COUNT),
        Slice("uses", "mine, then theirs: uses of the power left", 2, settings.power_uses),
        Slice("hanged", "mine, then theirs: 1 under the hanged man's power", 2),
        Slice("step", "1 for a draft, or for each of the five steps of powers", ORDERING),
        Slice("powered", "1 if the mover has used a power this turn"),
        Slice("face_down", "1 if the attack is face down"),
        Slice("attack_card", "1 for the attack's card, if I can see it", deck),
        Slice("values", "the changed value of each card that I can see in a hand", deck, top),
        Slice("divined", "each card that I know to be on top of the deck: 4 if I am taking it, "
              "or else 3 for the first, 2 or 1", deck, DIVINED + 1),
    ]  # fmt: skip
    return [
        Slice("my_hand", "1 for each card in my hand, in the order of the actions", deck),
        Slice("discards", "1 for each card in the discard pile", deck),
        Slice("their_known", "1 for each card that must be in their hand, or face down", deck),
        Slice("attack", "the value of the attack on the table, in its element's place", 4, top),
        Slice("their_last", "the value of their last card, in its element's place", 4, top),
        Slice("attacking", "1 if I am this turn's attacker"),
        Slice("my_health", "my health", high=health),
        Slice("their_health", "their health", high=health),
        Slice("my_cards", "cards in my hand", high=settings.hand_size),
        Slice("their_cards", "cards in their hand", high=settings.hand_size),
        Slice("cards_in_deck", "cards in the deck", high=deck),
        Slice("turn", "turns finished", high=settings.max_turns),
        *(part.only_if(settings.has_powers) for part in with_powers),
    ]


@rule
def attack_is_hidden(s: Record, seat: int) -> bool:
    return bool(s.face_down and attacker(s) != seat)


@rule
def is_theirs(s: Record, seat: int, card: int) -> bool:
    """A face-down attack counts as in their hand, or its leaving would show what it is."""
    return cards.holds(s.hand[1 - seat], card) or (card == s.attack and attack_is_hidden(s, seat))


@rare_rule
def show_powers(s: Record, r: Record, seat: int, observation: np.ndarray, at: Record) -> None:
    for side in range(2):
        player = seat ^ side
        if s.hero[player] < HERO_COUNT:
            observation[at.my_hero + side * HERO_COUNT + int(s.hero[player])] = 1
        observation[at.uses + side] = s.uses[player]
        observation[at.hanged + side] = s.hanged[player]
    if s.step:
        observation[at.step + int(s.step) - 1] = 1
    observation[at.powered] = s.powered
    observation[at.face_down] = s.face_down
    if s.attack != NO_CARD and not attack_is_hidden(s, seat):
        observation[at.attack_card + s.attack] = 1
    for card in range(r.deck_size):
        if s.values[card] and (cards.holds(s.hand[seat], card) or cards.holds(s.exposed, card)):
            observation[at.values + card] = s.values[card]
    for place in range(s.top_size if s.diviner == seat else 0):
        taking = s.step == RETURNING and place == s.top_place
        observation[at.divined + int(s.top[place])] = DIVINED + 1 if taking else DIVINED - place


def observe(s: Record, r: Record, seat: int, observation: np.ndarray, at: Record) -> None:
    other = 1 - seat
    cards.show_set(observation, at.my_hand, s.hand[seat])
    cards.show_set(observation, at.discards, s.discards)
    card = cards.next_card(s.exposed, 0)
    while card >= 0:
        observation[at.their_known + card] = is_theirs(s, seat, card)
        card = cards.next_card(s.exposed, card + 1)
    if s.attack != NO_CARD and not attack_is_hidden(s, seat):
        observation[at.attack + element_of(s.attack)] = s.attack_value
    if s.last_played[other] != NO_CARD:
        observation[at.their_last + element_of(s.last_played[other])] = s.last_value[other]
    observation[at.attacking] = attacker(s) == seat
    observation[at.my_health] = s.health[seat]
    observation[at.their_health] = s.health[other]
    observation[at.my_cards] = cards.count(s.hand[seat])
    observation[at.their_cards] = cards.count(s.hand[other])
    observation[at.cards_in_deck] = cards.count(s.deck)
    observation[at.turn] = s.turn
    if r.has_powers:
        show_powers(s, r, seat, observation, at)


def redeal(s: Record, r: Record, chance: Record, seat: int) -> None:
    theirs, top_size = s.hand[1 - seat], int(s.top_size)
    if attack_is_hidden(s, seat):
        cards.add(theirs, s.attack)
    if s.diviner != seat:
        s.top_size = 0
    for place in range(s.top_size):
        cards.remove(s.deck, int(s.top[place]))

    # Changed cards are marked, and all have the latest median.
    returned = late = changed = median = 0
    card = cards.next_card(theirs, 0)
    while card >= 0:
        if not cards.holds(s.exposed, card):
            cards.move(card, theirs, s.deck)
            returned, late = returned + 1, late + int(cards.holds(s.arrived, card))
            cards.remove(s.arrived, card)
            if r.has_powers and s.values[card]:
                changed, median, s.values[card] = changed + 1, int(s.values[card]), 0
        card = cards.next_card(theirs, card + 1)
    # A new median is a secret until a card that has it is seen.
    has_levelled = s.powered and s.mover == 1 - seat and power_of(s, s.mover) == HIEROPHANT
    is_median_secret = has_levelled and cards.count(theirs) == 0
    for dealt in range(returned):
        card = cards.draw(chance, DECK_STREAM, s.deck)
        cards.add(theirs, card)
        if dealt < late:
            cards.add(s.arrived, card)
        if dealt < changed and not is_median_secret:
            s.values[card] = median

    if is_median_secret:
        level_hand(s, r)
    if top_size:
        uncover_top(s, chance, top_size)
    if s.step == RETURNING and s.diviner != seat:
        s.top_place = roll(chance, DECK_STREAM, top_size)
    if attack_is_hidden(s, seat):
        s.attack = cards.draw_outside(chance, DECK_STREAM, theirs, s.arrived)
        s.attack_value = value_now(s, r, s.attack)
