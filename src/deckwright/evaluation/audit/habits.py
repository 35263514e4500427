"""How long a readable bot is, and the habits that would make a strong one mindless."""

import math

from deckwright.agents.list_bot import ListBot
from deckwright.agents.priority_list import MOST_TESTS
from deckwright.agents.rule_bot import RuleBot
from deckwright.engine.game import Game
from deckwright.engine.simulation.sampling import wander
from deckwright.evaluation.audit.measurements import Habit

MOST_TERMS = 3  # In what a bot file's rule prefers by.
ONE_SIDED = 0.01  # A choice that goes the other way less often than this is no choice.
DECISIONS_WATCHED = 6_000


def lines_in(game: Game, bot: RuleBot) -> float:
    """Its length. It is endless if any of a bot file's rules is too much to keep in mind."""
    if isinstance(bot, ListBot):
        return bot.length
    rules = bot.rules_in(game)
    is_plain = all(
        len(rule.situation) + len(rule.filters) <= MOST_TESTS
        and sum(len(each.measure.weights) for each in rule.preferences) <= MOST_TERMS
        for rule in rules
    )
    return len(rules) if is_plain else math.inf


def is_blind(game: Game, bot: RuleBot) -> bool:
    """Whether it uses no number about the other side."""
    return {*bot.numbers_used(game)} <= {*game.definition.own_numbers}


def one_sided_choice(game: Game, bot: RuleBot, seed: int) -> Habit | None:
    """An intended choice that it always makes the same way, if there is one."""
    choices = {
        flag: choice
        for flag, choice in game.definition.choices.items()
        if flag in game.numbers.of_option
    }
    moments = list(wander(game, bot, DECISIONS_WATCHED, 0, seed)) if choices else []
    for flag, choice in choices.items():
        place, taken, faced = list(game.numbers.of_option).index(flag), 0.0, 0
        for _, counted, odds in moments:
            flagged = (counted.options[:, :, place] != 0) & (counted.actions >= 0)
            is_choice = flagged.any(1) & (flagged.sum(1) < (counted.actions >= 0).sum(1))
            taken, faced = taken + (odds * flagged)[is_choice].sum(), faced + is_choice.sum()
        if faced >= 1 / ONE_SIDED and not ONE_SIDED < taken / faced < 1 - ONE_SIDED:
            side = flag.removeprefix("is_").replace("_", " ")
            return Habit("always" if taken > faced / 2 else "never", side, choice)
    return None
