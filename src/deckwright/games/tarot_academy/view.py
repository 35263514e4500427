"""What a Tarot Academy player can see, and what they cannot."""

import numpy as np

from deckwright.engine import cards
from deckwright.engine.contract import NOBODY, Slice
from deckwright.engine.jit import rule
from deckwright.engine.records import Record
from deckwright.engine.text import card_list, duel_result
from deckwright.games.tarot_academy.rules import (
    DECK_STREAM,
    ELEMENTS,
    NO_CARD,
    attacker,
    element_of,
    value_of,
)
from deckwright.games.tarot_academy.settings import TarotAcademySettings


def slices(settings: TarotAcademySettings) -> list[Slice]:
    deck, top = 4 * settings.top_value, settings.top_value
    return [
        Slice("my_hand", "1 for each card in my hand, in the order of the actions", deck),
        Slice("discards", "1 for each card in the discard pile", deck),
        Slice("their_known", "1 for each card that must be in their hand", deck),
        Slice("attack", "the value of the attack on the table, in its element's place", 4, top),
        Slice("their_last", "the value of their last card, in its element's place", 4, top),
        Slice("attacking", "1 if I am this turn's attacker"),
        Slice("my_health", "my health", high=settings.health),
        Slice("their_health", "their health", high=settings.health),
        Slice("my_cards", "cards in my hand", high=settings.hand_size),
        Slice("their_cards", "cards in their hand", high=settings.hand_size),
        Slice("cards_in_deck", "cards in the deck", high=deck),
        Slice("turn", "turns finished", high=settings.max_turns),
    ]


@rule
def show_card(observation: np.ndarray, start: int, card: int) -> None:
    if card != NO_CARD:
        observation[start + element_of(card)] = value_of(card)


def observe(s: Record, r: Record, seat: int, observation: np.ndarray, at: Record) -> None:
    other = 1 - seat
    cards.show_set(observation, at.my_hand, s.hand[seat])
    cards.show_set(observation, at.discards, s.discards)
    card = cards.next_card(s.exposed, 0)
    while card >= 0:
        observation[at.their_known + card] = cards.holds(s.hand[other], card)
        card = cards.next_card(s.exposed, card + 1)
    show_card(observation, at.attack, s.attack)
    show_card(observation, at.their_last, s.last_played[other])
    observation[at.attacking] = attacker(s) == seat
    observation[at.my_health] = s.health[seat]
    observation[at.their_health] = s.health[other]
    observation[at.my_cards] = cards.count(s.hand[seat])
    observation[at.their_cards] = cards.count(s.hand[other])
    observation[at.cards_in_deck] = cards.count(s.deck)
    observation[at.turn] = s.turn


def redeal(s: Record, r: Record, chance: Record, seat: int) -> None:
    theirs, returned = s.hand[1 - seat], 0
    card = cards.next_card(theirs, 0)
    while card >= 0:
        if not cards.holds(s.exposed, card):
            cards.remove(theirs, card)
            cards.add(s.deck, card)
            returned += 1
        card = cards.next_card(theirs, card + 1)
    for _ in range(returned):
        cards.add(theirs, cards.draw(chance, DECK_STREAM, s.deck))


def card_name(card: int) -> str:
    return f"{value_of(card)} of {ELEMENTS[element_of(card)]}"


def describe(s: Record, r: Record, settings: TarotAcademySettings, seat: int) -> str:
    other = 1 - seat
    known = cards.listed(s.hand[other] & s.exposed)
    role = "attack" if attacker(s) == seat else "defend"
    lines = [
        duel_result(s, seat) if s.mover == NOBODY else f"Turn {s.turn + 1}: you {role}.",
        f"Health: you {s.health[seat]}, opponent {s.health[other]}",
        f"Your hand: {card_list(cards.listed(s.hand[seat]), card_name)}",
        f"Opponent's hand: {cards.count(s.hand[other])} cards"
        + (f", among them {card_list(known, card_name)}" if known else ""),
        f"Deck: {cards.count(s.deck)} cards",
        f"Discards: {card_list(cards.listed(s.discards), card_name)}",
    ]
    if s.attack != NO_CARD:
        lines.append(f"Attack: {card_name(s.attack)}")
    elif s.turn > 0:
        mine, theirs = card_name(s.last_played[seat]), card_name(s.last_played[other])
        lines.append(f"Last turn: your {mine} met their {theirs}")
    return "\n".join(lines)
