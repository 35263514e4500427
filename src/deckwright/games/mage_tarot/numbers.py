"""Mage tarot's named numbers."""

from deckwright import kit
from deckwright.games.mage_tarot import rules
from deckwright.games.mage_tarot.rules import COURTS, game, has_a_spread
from deckwright.kit import Record, count, count_among


def is_a_court(r: Record, card: int) -> bool:
    return bool(r.rank[card] > 10)


def number_on(r: Record, card: int) -> int:
    return 0 if is_a_court(r, card) else int(r.rank[card])


@game.situation
def undeclared(s: Record, r: Record) -> int:
    """major arcana still to declare"""
    return int(s.undeclared)


@game.situation(shown=True)
def difficulty(s: Record, r: Record) -> int:
    """the difficulty, with the shifts so far"""
    return rules.difficulty_now(s, r)


@game.situation(shown=True)
def keeps_left(s: Record, r: Record) -> int:
    """cards still to keep"""
    return int(r.kept) - count(s.kept_cards)


@game.situation
def successes(s: Record, r: Record) -> int:
    """successes among the cards kept"""
    return rules.kept_successes(s, r)


@game.situation
def opposing_successes(s: Record, r: Record) -> int:
    """the storyteller's successes"""
    return int(s.opposing_successes)


@game.situation
def courts_in_hand(s: Record, r: Record) -> int:
    """court cards that I may still keep"""
    return count_among(s.hand, COURTS)


@game.situation
def highest_number(s: Record, r: Record) -> int:
    """the highest number that I may still keep, or 0"""
    highest = 0
    for card in kit.kinds_in(s.hand):
        highest = max(highest, number_on(r, card))
    return highest


@game.situation(only_if=lambda settings: settings.checks > 1, shown=True)
def checks_left(s: Record, r: Record) -> int:
    """checks left, with this one"""
    return int(r.checks - s.turn)


@game.situation(only_if=has_a_spread)
def past_number(s: Record, r: Record) -> int:
    """the number on Past, or 0"""
    return number_on(r, s.past)


@game.situation(only_if=has_a_spread)
def past_is_court(s: Record, r: Record) -> int:
    """1 if Past is a court card"""
    return int(is_a_court(r, s.past))


@game.option(of="meet the check", only_if=has_a_spread)
def is_attempt(s: Record, r: Record, move: Record) -> int:
    """1 for attempting the check"""
    return int(move == "attempt")


@game.option(of="declare")
def is_and(s: Record, r: Record, move: Record) -> int:
    """1 for declaring "and", a boon"""
    return int(move == "and")


@game.option(of="declare")
def is_but(s: Record, r: Record, move: Record) -> int:
    """1 for declaring "but", a complication"""
    return int(move == "but")


@game.option
def is_court(s: Record, r: Record, card: int) -> int:
    """1 for keeping a court card"""
    return int(is_a_court(r, card))


@game.option
def number(s: Record, r: Record, card: int) -> int:
    """the number on the card, or 0"""
    return number_on(r, card)


@game.option
def successes_added(s: Record, r: Record, card: int) -> int:
    """successes that keeping the card adds at once"""
    if is_a_court(r, card):
        return int(successes(s, r) > 0)
    if number_on(r, card) < max(difficulty(s, r), 1):
        return 0
    return 1 + rules.extra_failures(s, r)  # Courts that were failures become successes.


@game.option
def failures_added(s: Record, r: Record, card: int) -> int:
    """1 if the card is an extra failure as things stand"""
    return int(is_a_court(r, card) and successes(s, r) == 0)


@game.option(of="declare")
def successes_if_repeated(s: Record, r: Record, move: Record) -> int:
    """the most successes in my hand if all the undeclared go this way; 0 for a card"""
    shift = s.undeclared if move == "and" else -s.undeclared
    return rules.most_successes(s.hand, difficulty(s, r) + shift, r.kept)


@game.option(of="declare")
def successes_in_reach(s: Record, r: Record, move: Record) -> int:
    """the most successes in my hand if this is declared and the rest are "but"; 0 for a card"""
    shift = (2 if move == "and" else 0) - s.undeclared
    return rules.most_successes(s.hand, difficulty(s, r) + shift, r.kept)


game.own_numbers = [*game.situation_numbers, *game.option_numbers]
game.own_numbers.remove("opposing_successes")
