"""Tarot Academy's named numbers."""

from collections.abc import Callable

import numpy as np

from deckwright import kit
from deckwright.games.tarot_academy import cards
from deckwright.games.tarot_academy.cards import is_face_down, value_now, with_powers
from deckwright.games.tarot_academy.rules import DRAW, POWER, game, losses
from deckwright.games.tarot_academy.settings import HIGHEST_TOP_VALUE
from deckwright.kit import Record, count, count_among

PLAYS = "attack with", "defend with"
_LARGEST_DECK = [
    each.stats for each in kit.deck_of(range(1, HIGHEST_TOP_VALUE + 1), cards.ELEMENTS)
]


def _for_each_card(is_included: Callable[[int, bool], bool]) -> np.ndarray:
    """By card, a set of cards: by how many elements after it each is, and whether it is higher."""
    return np.array(
        [
            kit.card_set(
                number
                for number, other in enumerate(_LARGEST_DECK)
                if is_included((other["suit"] - card["suit"]) % 4, other["rank"] > card["rank"])
            )
            for card in _LARGEST_DECK
        ]
    )


SAME_ELEMENT = _for_each_card(lambda after, is_higher: after == 0)
RESTRAINED = _for_each_card(lambda after, is_higher: after == 1)
OPPOSITE = _for_each_card(lambda after, is_higher: after == 2)
RESTRAINERS = _for_each_card(lambda after, is_higher: after == 3)
HIGHER = _for_each_card(lambda after, is_higher: is_higher)
BEATERS = _for_each_card(lambda after, is_higher: is_higher and after != 1)


def count_unseen(s: Record, r: Record, among: np.ndarray) -> int:
    """In the deck, in their hand or face down."""
    them = 1 - s.mover
    unseen = count_among(s.deck, among) + count_among(s.hand[them], among)
    if r.has_powers:
        for place in (s.top_of_deck, s.divined_cards[s.mover], s.face_down_attack[them]):
            unseen += count_among(place, among)
    return unseen


def answers_a_seen_attack(s: Record) -> bool:
    return kit.is_asked(s, "defend with") and count(s.attack) > 0


@game.situation
def attacking(s: Record, r: Record) -> int:
    """1 if I am attacking"""
    return int(not cards.is_under_attack(s))


@game.situation
def defending(s: Record, r: Record) -> int:
    """1 if I am defending"""
    return int(cards.is_under_attack(s))


@game.situation
def attack_value(s: Record, r: Record) -> int:
    """the value of the attack that I face, or 0"""
    return int(s.attack_value)


@game.situation
def my_health(s: Record, r: Record) -> int:
    """my health; under "elements", the points that they still need"""
    return int(s.health[s.mover])


@game.situation
def their_health(s: Record, r: Record) -> int:
    """the opponent's health; under "elements", the points that I still need"""
    return int(s.health[1 - s.mover])


@game.situation
def my_cards(s: Record, r: Record) -> int:
    """cards in my hand"""
    return count(s.hand[s.mover])


@game.situation
def their_cards(s: Record, r: Record) -> int:
    """cards in the opponent's hand"""
    return count(s.hand[1 - s.mover])


@game.situation(needs_counting=True)
def cards_in_deck(s: Record, r: Record) -> int:
    """cards in the deck"""
    return cards.cards_in_the_deck(s)


@game.situation(only_if=with_powers)
def attack_hidden(s: Record, r: Record) -> int:
    """1 if the attack that I face is face down"""
    return int(is_face_down(s))


@game.situation(only_if=with_powers)
def my_uses(s: Record, r: Record) -> int:
    """uses of my power left"""
    return int(s.uses_left[s.mover])


@game.situation(only_if=with_powers)
def giving_up_a_card(s: Record, r: Record) -> int:
    """1 if a power has me choose a card to lose"""
    return int(kit.is_asked(s, "discard", "give away", "put back"))


@game.option(of=PLAYS, only_if=with_powers)
def is_power(s: Record, r: Record, option: Record) -> int:
    """1 for using my power"""
    return int(option == POWER)


@game.option(of=PLAYS, only_if=lambda settings: settings.refill == "choice")
def is_draw(s: Record, r: Record, option: Record) -> int:
    """1 for drawing in place of an attack"""
    return int(option == DRAW)


@game.option
def value(s: Record, r: Record, card: int) -> int:
    """the card's value, or 0"""
    return value_now(s, r, s.mover, card)


@game.option
def damage_dealt(s: Record, r: Record, card: int) -> int:
    """health that this defence takes from the attacker; 0 when attacking"""
    return losses(s, r, card, value(s, r, card))[0] if answers_a_seen_attack(s) else 0


@game.option
def damage_taken(s: Record, r: Record, card: int) -> int:
    """health that I lose with this defence; 0 when attacking"""
    return losses(s, r, card, value(s, r, card))[1] if answers_a_seen_attack(s) else 0


@game.option
def swing(s: Record, r: Record, card: int) -> int:
    """damage dealt minus damage taken"""
    dealt, taken = losses(s, r, card, value(s, r, card)) if answers_a_seen_attack(s) else (0, 0)
    return dealt - taken


@game.option
def restrains_attack(s: Record, r: Record, card: int) -> int:
    """1 if this defence restrains the attack"""
    return int(answers_a_seen_attack(s) and cards.restrains(r, card, s.last_played[1 - s.mover]))


@game.option
def same_element_in_hand(s: Record, r: Record, card: int) -> int:
    """other cards of this element in my hand"""
    return count_among(s.hand[s.mover], SAME_ELEMENT[card]) - count(s.hand[s.mover], card)


@game.option
def opposite_element_in_hand(s: Record, r: Record, card: int) -> int:
    """cards of the opposite element in my hand"""
    return count_among(s.hand[s.mover], OPPOSITE[card])


@game.option
def higher_in_hand(s: Record, r: Record, card: int) -> int:
    """cards of a higher printed value in my hand"""
    return count_among(s.hand[s.mover], HIGHER[card])


@game.option
def best_other_value(s: Record, r: Record, card: int) -> int:
    """the highest printed value among my other cards, or 0"""
    best = 0
    for other in kit.kinds_in(s.hand[s.mover]):
        best = best if other == card else r.rank[other]
    return best


@game.option(needs_counting=True)
def unseen_restrainers(s: Record, r: Record, card: int) -> int:
    """unseen cards that restrain this one"""
    return count_unseen(s, r, RESTRAINERS[card])


@game.option(needs_counting=True)
def unseen_restrained(s: Record, r: Record, card: int) -> int:
    """unseen cards that this one restrains"""
    return count_unseen(s, r, RESTRAINED[card])


@game.option(needs_counting=True)
def unseen_beaters(s: Record, r: Record, card: int) -> int:
    """unseen cards of a higher value that this one does not restrain"""
    return count_unseen(s, r, BEATERS[card])
