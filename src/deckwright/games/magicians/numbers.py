"""Magicians' named numbers. "I" am the character who is deciding."""

from deckwright import kit
from deckwright.games.magicians import cards, rules
from deckwright.games.magicians.observation import (
    OWN_CARDS,
    against_me,
    in_a_check,
    plays_the_mc,
    whose_total,
)
from deckwright.games.magicians.rules import game
from deckwright.games.magicians.settings import HIGHEST_CAP, MagiciansSettings
from deckwright.kit import EVERY_CHOICE, Record, count, is_asked

OF_CARDS = *OWN_CARDS, "cover with", "show"


def has_a_class(settings: MagiciansSettings) -> bool:
    return not settings.has_class("none")


def is_a_characters(r: Record, option: int) -> bool:
    """Whether it is a card, and none of the MC's."""
    return bool(0 <= option < r.deck_size)


def owner(s: Record, r: Record, use: int) -> int:
    return rules.ally(s, r, rules.helper_in(use)) if rules.helper_in(use) else int(s.actor)


def worth_to_me(s: Record, r: Record, holder: int, card: int) -> int:
    if is_asked(s, "play", "help with"):
        return cards.worth_in_the_check(s, r, holder, card)
    return cards.own_worth(s, r, holder, card)


def adds_to_total(s: Record, r: Record, option: int, use: Record) -> bool:
    is_added = is_asked(s, "play", "help with", "cover with") and use != "pile"
    return is_added and is_a_characters(r, option)


@game.situation(shown=True)
def total(s: Record, r: Record) -> int:
    """my total so far; for the MC or an ally who may help, that of the one who makes the check"""
    return cards.standing_total(s, r, whose_total(s, r, s.actor)) if in_a_check(s) else 0


@game.situation(shown=True)
def mc_shown(s: Record, r: Record) -> int:
    """the worth of the MC's face-up card, or all that an opposing character shows"""
    return against_me(s, r, s.actor) if in_a_check(s) else 0


@game.situation
def lead(s: Record, r: Record) -> int:
    """my total minus what is shown against it"""
    return total(s, r) - mc_shown(s, r)


@game.situation
def trait_score(s: Record, r: Record) -> int:
    """my score in this check's trait"""
    return cards.score_in(s, r, s.actor, s.trait)


@game.situation
def spells_check(s: Record, r: Record) -> int:
    """1 in a Spells check"""
    return int(s.trait == cards.SPELLS)


@game.situation
def pushed(s: Record, r: Record) -> int:
    """1 if I must answer a Push"""
    return int(is_asked(s, "answer a Push"))


@game.situation
def cards_played(s: Record, r: Record) -> int:
    """cards played in this check"""
    return count(s.cards_in_play[s.actor])


@game.situation(needs_counting=True)
def cards_in_deck(s: Record, r: Record) -> int:
    """cards in my deck"""
    return cards.deck_size(s, r, s.actor)


@game.situation
def checks_left(s: Record, r: Record) -> int:
    """checks left, with this one"""
    return int(r.checks - s.check)


@game.situation
def hand_worth(s: Record, r: Record) -> int:
    """the worth of all my playable cards"""
    together = 0
    if not plays_the_mc(r, s.mover):
        for card in kit.kinds_in(s.hand[s.actor]):
            together += worth_to_me(s, r, s.actor, card)
    return together


@game.situation(only_if=lambda settings: settings.opposed)
def opposed_check(s: Record, r: Record) -> int:
    """1 in a check against a character"""
    return int(s.opposed)


@game.situation(only_if=lambda settings: settings.has_two_sides)
def defending(s: Record, r: Record) -> int:
    """1 if I am choosing a card against the check, as the MC or in a duel"""
    return int(is_asked(s, "show", "cover with"))


@game.situation(only_if=lambda settings: settings.skills or has_a_class(settings))
def between_hits(s: Record, r: Record) -> int:
    """1 if I am discarding, preparing cards or dealing with omens"""
    return int(is_asked(s, "discard", "prepare", "put next", "name"))


@game.situation(only_if=lambda settings: settings.trait_points)
def buying_trait(s: Record, r: Record) -> int:
    """the trait that I am buying, from 1 for Tough to 5 for Spells, or 0"""
    return int(s.trait) + 1 if is_asked(s, "buy a score of") else 0


@game.option(of="play")
def is_hit(s: Record, r: Record, option: int, use: Record) -> int:
    """1 if it adds one of my cards to my check"""
    return int(option >= 0 and use == "")


@game.option(of=["play", "help with"])
def is_stand(s: Record, r: Record, option: Record) -> int:
    """1 for Stand"""
    return int(option == "stand")


@game.option(of="answer a Push")
def is_accept(s: Record, r: Record, option: Record) -> int:
    """1 for accepting a Push"""
    return int(option == rules.ACCEPT)


@game.option(of=OF_CARDS, shown=True)
def worth(s: Record, r: Record, option: int, use: int) -> int:
    """what the card adds to my total, or 0"""
    if option >= r.deck_size:
        return int(r.mc_worth[s.opposed, option])
    return worth_to_me(s, r, owner(s, r, use), option) if adds_to_total(s, r, option, use) else 0


@game.option(of=EVERY_CHOICE)
def lead_after(s: Record, r: Record, option: int, use: int) -> int:
    """my lead once the card is played"""
    added = worth(s, r, option, use)
    return lead(s, r) + (-added if plays_the_mc(r, s.mover) else added)


@game.option
def on_suit(s: Record, r: Record, card: int, use: int) -> int:
    """1 if the card has the trait's suit"""
    if plays_the_mc(r, s.mover):
        return 0
    suit = s.suit if is_asked(s, "help with") else cards.suit_for(s, r, s.actor)
    return int(cards.is_on_suit(s, r, owner(s, r, use), card, suit))


@game.option
def full_worth(s: Record, r: Record, card: int) -> int:
    """what the card is worth in a check of its own suit, or 0"""
    return cards.worth_under(r, card, HIGHEST_CAP)


@game.option
def same_suit_in_hand(s: Record, r: Record, card: int, use: int) -> int:
    """other cards of this suit in my hand"""
    if plays_the_mc(r, s.mover):
        return 0
    hand = s.hand[owner(s, r, use)]
    return kit.count_of(hand, r.suit, r.suit[card]) - count(hand, card)


@game.option(only_if=lambda settings: settings.bust_at)
def busts(s: Record, r: Record, card: int, use: int) -> int:
    """1 if the card takes me over `bust_at`, however I count it"""
    if not adds_to_total(s, r, card, use):
        return 0
    least = cards.lowest_worth(r, card, worth(s, r, card, use))
    return int(cards.lowest_total(s, whose_total(s, r, s.actor)) + least > r.bust_at)


@game.option(of="play", only_if=lambda settings: settings.skills)
def is_skill(s: Record, r: Record, option: Record) -> int:
    """1 for drawing a card by a skill"""
    return int(option == rules.SKILL)


@game.option(only_if=lambda settings: settings.allies)
def is_help(s: Record, r: Record, card: int, use: int) -> int:
    """1 if an ally adds a card"""
    return int(rules.helper_in(use) > 0 or is_asked(s, "help with"))


@game.option(of=["play", "prepare"], only_if=has_a_class)
def is_class_power(s: Record, r: Record, option: Record, use: Record) -> int:
    """1 for an augury, for adding to the element pile or for preparing a card"""
    return int(option >= 0 if is_asked(s, "prepare") else option == rules.AUGURY or use == "pile")


@game.option(of="buy a score of", only_if=lambda settings: settings.trait_points)
def score(s: Record, r: Record, bought: int) -> int:
    """the score that I would buy, or 0"""
    return bought


@game.option(of="buy a score of", only_if=lambda settings: settings.trait_points)
def unevenness(s: Record, r: Record, bought: int) -> int:
    """how far my points would be from their sum if every trait still to buy got this score"""
    return int(abs(bought * (rules.TRAIT_COUNT - s.trait) - s.points_left))


OF_THE_OTHER_SIDE = "mc_shown", "lead", "lead_after"
game.own_numbers = [name for name in game.own_numbers_by_name if name not in OF_THE_OTHER_SIDE]
