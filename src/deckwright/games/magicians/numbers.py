"""Magicians' named numbers."""

import numpy as np

from deckwright.engine import cards
from deckwright.engine.contract import Numbers
from deckwright.engine.jit import rule
from deckwright.engine.records import Record
from deckwright.games.magicians import character, extras, mc
from deckwright.games.magicians.character import HIGHEST_CAP, deck_size, worth_of
from deckwright.games.magicians.settings import FIRST_CARD
from deckwright.games.magicians.state import (
    ACCEPT_PUSH,
    COVERING,
    DISCARDING,
    HITTING,
    MOST_CARDS,
    NO_CARD,
    PREPARING,
    PUSHED,
    SHOWING,
    SPELLS,
    STAND,
    suit_of,
)
from deckwright.games.magicians.view import against_me, in_a_check, is_mc

NUMBERS = Numbers()
with_bust = NUMBERS.only_if(lambda settings: settings.bust_at)
with_two_seats = NUMBERS.only_if(lambda settings: settings.seats == 2)

OF_SUIT = np.array(
    [cards.set_of((c for c in range(MOST_CARDS) if suit_of(c) == n), MOST_CARDS) for n in range(5)]
)


@rule
def me(s: Record) -> Record:
    return s.party[s.actor]


@rule
def card_of(r: Record, action: int) -> int:
    """The character's card that an action names, if any."""
    if FIRST_CARD <= action < r.first.skill:
        return action - FIRST_CARD
    if r.first.help <= action < r.first.mc:
        return extras.help_given(r, action)[1]
    return int(action - r.first.element) if r.first.element <= action < r.first.help else NO_CARD


@rule
def owner(s: Record, r: Record, action: int) -> Record:
    return extras.ally(s, r, extras.help_given(r, action)[0]) if is_help(s, r, action) else me(s)


@rule
def adds_to_total(s: Record, r: Record, action: int) -> bool:
    return bool(is_hit(s, r, action) or is_help(s, r, action) or (r.duel and s.step == COVERING))


@rule
def my_suit(s: Record, r: Record) -> int:
    return character.check_suit(s, r, me(s))


@NUMBERS.situation
def total(s: Record, r: Record) -> int:
    """my total so far; for the MC, the player's"""
    return character.standing_total(r, me(s)) if in_a_check(s) else 0


@NUMBERS.situation
def mc_shown(s: Record, r: Record) -> int:
    """the worth of the MC's face-up card, or all that an opposing character shows"""
    return against_me(s, r, s.actor) if in_a_check(s) else 0


@NUMBERS.situation
def lead(s: Record, r: Record) -> int:
    """my total minus what is shown against it"""
    return total(s, r) - mc_shown(s, r)


@NUMBERS.situation
def trait_score(s: Record, r: Record) -> int:
    """my score in this check's trait"""
    return int(r.trait_score[s.trait])


@NUMBERS.situation
def spells_check(s: Record, r: Record) -> int:
    """1 in a Spells check"""
    return int(s.trait == SPELLS)


@NUMBERS.situation
def pushed(s: Record, r: Record) -> int:
    """1 if I must answer a Push"""
    return int(s.step == PUSHED)


@NUMBERS.situation
def cards_played(s: Record, r: Record) -> int:
    """cards played in this check"""
    return int(me(s).under.in_play)


@NUMBERS.needs_counting
@NUMBERS.situation
def cards_in_deck(s: Record, r: Record) -> int:
    """cards in my deck"""
    return deck_size(me(s))


@NUMBERS.situation
def checks_left(s: Record, r: Record) -> int:
    """checks left, with this one"""
    return int(r.checks - s.check)


@NUMBERS.situation
def hand_worth(s: Record, r: Record) -> int:
    """the worth of all my playable cards"""
    if is_mc(r, s.mover):
        return 0
    together, c, suit = 0, me(s), my_suit(s, r)
    card = cards.next_card(c.hand, 0)
    while card >= 0:
        together += worth_of(s, r, c, card, suit)
        card = cards.next_card(c.hand, card + 1)
    return together


@NUMBERS.only_if(lambda settings: settings.opposed)
@NUMBERS.situation
def opposed_check(s: Record, r: Record) -> int:
    """1 in a check against a character"""
    return int(s.opposed)


@with_two_seats
@NUMBERS.situation
def defending(s: Record, r: Record) -> int:
    """1 if I am choosing a card against the check, as the MC or in a duel"""
    return int(s.step in (SHOWING, COVERING))


@NUMBERS.only_if(lambda settings: settings.skills or not settings.has_class("none"))
@NUMBERS.situation
def between_hits(s: Record, r: Record) -> int:
    """1 if I am discarding, preparing cards or dealing with omens"""
    return int(s.step >= DISCARDING)


@NUMBERS.option
def is_hit(s: Record, r: Record, action: int) -> int:
    """1 if it adds one of my cards to my check"""
    return int(FIRST_CARD <= action < r.first.skill and s.step == HITTING)


@NUMBERS.option
def is_stand(s: Record, r: Record, action: int) -> int:
    """1 for Stand"""
    return int(action == STAND)


@NUMBERS.option
def is_accept(s: Record, r: Record, action: int) -> int:
    """1 for accepting a Push"""
    return int(action == ACCEPT_PUSH)


@NUMBERS.option
def worth(s: Record, r: Record, action: int) -> int:
    """what the card adds to my total, or 0"""
    if action >= r.first.mc:
        return mc.worth_of_rank(s, r, action - r.first.mc)
    if not adds_to_total(s, r, action):
        return 0
    return worth_of(s, r, owner(s, r, action), card_of(r, action), my_suit(s, r))


@NUMBERS.option
def lead_after(s: Record, r: Record, action: int) -> int:
    """my lead once the card is played"""
    return lead(s, r) + worth(s, r, action) * (-1 if is_mc(r, s.mover) else 1)


@NUMBERS.option
def on_suit(s: Record, r: Record, action: int) -> int:
    """1 if the card has the trait's suit"""
    card = card_of(r, action)
    if card == NO_CARD or is_mc(r, s.mover):
        return 0
    return int(character.is_on_suit(owner(s, r, action), card, my_suit(s, r)))


@NUMBERS.option
def full_worth(s: Record, r: Record, action: int) -> int:
    """what the card is worth in a check of its own suit, or 0"""
    card = card_of(r, action)
    return 0 if card == NO_CARD else character.worth_under(r, card, HIGHEST_CAP)


@NUMBERS.option
def same_suit_in_hand(s: Record, r: Record, action: int) -> int:
    """other cards of this suit in my hand"""
    card, hand = card_of(r, action), owner(s, r, action).hand
    if card == NO_CARD or is_mc(r, s.mover):
        return 0
    return cards.count_common(hand, OF_SUIT[suit_of(card)]) - int(cards.holds(hand, card))


@with_bust
@NUMBERS.option
def busts(s: Record, r: Record, action: int) -> int:
    """1 if the card takes me over `bust_at`, however I count it"""
    if not adds_to_total(s, r, action):
        return 0
    least = character.lowest_worth(card_of(r, action), worth(s, r, action))
    return int(character.lowest_total(me(s)) + least > r.bust_at)


@NUMBERS.only_if(lambda settings: settings.skills)
@NUMBERS.option
def is_skill(s: Record, r: Record, action: int) -> int:
    """1 for drawing a card by a skill"""
    return int(r.first.skill <= action < r.first.augury)


@NUMBERS.only_if(lambda settings: settings.allies)
@NUMBERS.option
def is_help(s: Record, r: Record, action: int) -> int:
    """1 if an ally adds a card"""
    return int(r.first.help <= action < r.first.mc)


@NUMBERS.only_if(lambda settings: not settings.has_class("none"))
@NUMBERS.option
def is_class_power(s: Record, r: Record, action: int) -> int:
    """1 for an augury, for adding to the element pile or for preparing a card"""
    if s.step == PREPARING:
        return int(action < r.first.skill)
    return int(r.first.augury <= action < r.first.help)
