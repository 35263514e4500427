"""Mage tarot's named numbers."""

from deckwright.engine import cards
from deckwright.engine.contract import Numbers
from deckwright.engine.records import Record
from deckwright.games.mage_tarot import rules
from deckwright.games.mage_tarot.rules import AND, ATTEMPT, BUT, FIRST_CARD

NUMBERS = Numbers()
in_a_scene = NUMBERS.only_if(lambda settings: settings.checks > 1)
with_spread = NUMBERS.only_if(lambda settings: settings.pool == "spread")


@NUMBERS.situation
def undeclared(s: Record, r: Record) -> int:
    """major arcana still to declare"""
    return int(s.undeclared)


@NUMBERS.situation
def difficulty(s: Record, r: Record) -> int:
    """the difficulty, with the shifts so far"""
    return rules.difficulty_now(s, r)


@NUMBERS.situation
def keeps_left(s: Record, r: Record) -> int:
    """cards still to keep"""
    return int(r.kept) - cards.count(s.kept)


@NUMBERS.situation
def successes(s: Record, r: Record) -> int:
    """successes among the cards kept"""
    return rules.kept_successes(s, r)


@NUMBERS.situation
def opposing_successes(s: Record, r: Record) -> int:
    """the storyteller's successes"""
    return int(s.opposing_successes)


@NUMBERS.situation
def courts_in_hand(s: Record, r: Record) -> int:
    """court cards that I may still keep"""
    return rules.courts(s.hand)


@NUMBERS.situation
def highest_number(s: Record, r: Record) -> int:
    """the highest number that I may still keep, or 0"""
    numbers = cards.count(s.hand) - rules.courts(s.hand)
    return rules.number_of(cards.nth_card(s.hand, numbers - 1)) if numbers > 0 else 0


@in_a_scene
@NUMBERS.situation
def checks_left(s: Record, r: Record) -> int:
    """checks left, with this one"""
    return int(r.checks - s.turn)


@with_spread
@NUMBERS.situation
def past_number(s: Record, r: Record) -> int:
    """the number on Past, or 0"""
    return rules.number_of(int(s.past))


@with_spread
@NUMBERS.situation
def past_is_court(s: Record, r: Record) -> int:
    """1 if Past is a court card"""
    return int(rules.is_court(int(s.past)))


@with_spread
@NUMBERS.option
def is_attempt(s: Record, r: Record, action: int) -> int:
    """1 for attempting the check"""
    return int(action == ATTEMPT)


@NUMBERS.option
def is_and(s: Record, r: Record, action: int) -> int:
    """1 for declaring "and", a boon"""
    return int(action == AND)


@NUMBERS.option
def is_but(s: Record, r: Record, action: int) -> int:
    """1 for declaring "but", a complication"""
    return int(action == BUT)


@NUMBERS.option
def is_court(s: Record, r: Record, action: int) -> int:
    """1 for keeping a court card"""
    return int(rules.is_court(action - FIRST_CARD))


@NUMBERS.option
def number(s: Record, r: Record, action: int) -> int:
    """the number on the card, or 0"""
    return rules.number_of(action - FIRST_CARD) if action >= FIRST_CARD else 0


@NUMBERS.option
def successes_added(s: Record, r: Record, action: int) -> int:
    """successes that keeping the card adds at once"""
    if is_court(s, r, action):
        return int(successes(s, r) > 0)
    if number(s, r, action) < max(difficulty(s, r), 1):
        return 0
    return 1 + rules.extra_failures(s, r)  # Courts that were failures become successes.


@NUMBERS.option
def failures_added(s: Record, r: Record, action: int) -> int:
    """1 if the card is an extra failure as things stand"""
    return int(is_court(s, r, action) == 1 and successes(s, r) == 0)


@NUMBERS.option
def successes_if_repeated(s: Record, r: Record, action: int) -> int:
    """the most successes in my hand if all the undeclared go this way; 0 for a card"""
    if action >= FIRST_CARD:
        return 0
    shift = s.undeclared if action == AND else -s.undeclared
    return rules.most_successes(s.hand, difficulty(s, r) + shift, r.kept)


@NUMBERS.option
def successes_in_reach(s: Record, r: Record, action: int) -> int:
    """the most successes in my hand if this is declared and the rest are "but"; 0 for a card"""
    if action >= FIRST_CARD:
        return 0
    shift = (2 if action == AND else 0) - s.undeclared
    return rules.most_successes(s.hand, difficulty(s, r) + shift, r.kept)
