"""Do a few short rules play the game as well as anything, and do they make a mockery of it?"""

import functools
import math
from collections.abc import Mapping, Sequence

from deckwright.agents.list_bot import ListBot
from deckwright.agents.priority_list import MOST_TESTS
from deckwright.agents.rule_bot import RuleBot
from deckwright.engine.chance import derive_seed
from deckwright.engine.sampling import wander
from deckwright.evaluation.findings.evidence import Finding, Verdict, if_over, judged, untested
from deckwright.evaluation.lab import Lab
from deckwright.evaluation.statistics import Estimate, smallest
from deckwright.evaluation.units import points
from deckwright.training.strategies.search import DEGENERATE_LINES, SIMPLE_LINES

MOST_TERMS = 3  # In what a bot file's rule prefers by.
ONE_SIDED = 0.01  # A choice that goes the other way less often than this is no choice.
ABUSE = 0.1  # The share of its games that reach the limit.
DECISIONS_WATCHED = 6_000
BLINDNESS = "ignores what the other side shows and does"
ORDER: tuple[Verdict, ...] = "confirmed", "inconclusive", "ruled-out"


def _lines_in(lab: Lab, bot: RuleBot) -> float:
    """Its length. It is endless if any of a bot file's rules is too much to keep in mind."""
    if isinstance(bot, ListBot):
        return bot.length
    rules = bot.rules_in(lab.game)
    is_plain = all(
        len(rule.situation) + len(rule.filters) <= MOST_TESTS
        and sum(len(each.measure.weights) for each in rule.preferences) <= MOST_TERMS
        for rule in rules
    )
    return len(rules) if is_plain else math.inf


def simple_and_degenerate(lab: Lab, candidates: Sequence[RuleBot]) -> list[Finding]:
    """The plainest candidates come first."""
    bots = [bot for bot in candidates if _lines_in(lab, bot) <= SIMPLE_LINES]
    if not bots:
        reason = "The game never offers a choice, so no strategy can matter."
        if candidates:
            reason = f"No strategy of {SIMPLE_LINES} lines was found that does better than random."
        return [
            untested(kind, "strategy", reason)
            for kind in ("simple-strategy", "degenerate-strategy")
        ]
    shortest = [bot for bot in bots if _lines_in(lab, bot) <= DEGENERATE_LINES]
    vices = {bot: vice for bot in shortest if (vice := _vice(lab, bot))}
    margin = (lab.margins.simple_score if lab.duel else lab.margins.simple_way) / 100
    measure = (
        "its score against the strongest or its exploiter"
        if lab.duel
        else "its share of the way from random to the strongest"
    )

    def size(estimate: Estimate) -> str:
        if lab.duel:
            return f"scores {estimate.mean:.1%} against its hardest opponent"
        return f"gets {estimate.mean:.1%} of the way from random play to the strongest"

    bot, verdict, estimate, notes = _best(lab, bots, margin)
    lines = _lines_in(lab, bot)
    subject = {0: "Picking at random plays", 1: "1 line plays"}.get(
        int(lines), f"{lines} lines play"
    )
    opening = {
        "confirmed": f"{subject} the game about as well as anything",
        "ruled-out": "No short strategy that was found masters the game",
    }.get(verdict, "A short strategy may master the game")
    simple = judged(
        "simple-strategy",
        bot.name,
        verdict,
        estimate,
        measure=measure,
        margins=[margin],
        notes=notes,
        summary=f"{opening}: `{bot.name}` {size(estimate)}.",
        advice="This is no flaw in itself. For more depth, make the best move depend on more.",
    )

    losses = _losses_of_the_blind(lab, shortest, vices)
    vices = {bot: vice for bot, vice in vices.items() if bot not in losses}
    if losses and not vices:
        return [simple, _looking_pays(lab, losses)]
    if vices:
        bot, verdict, estimate, notes = _best(lab, list(vices), margin)
        summary = {
            "confirmed": f"The intended choice is not a choice: `{bot.name}` {vices[bot]}, and "
            f"still {size(estimate)}.",
            "ruled-out": f"Mindless play is punished: `{bot.name}` {vices[bot]}, and only "
            f"{size(estimate)}.",
        }.get(
            verdict,
            f"Mindless play may be enough: `{bot.name}` {vices[bot]}, and {size(estimate)}.",
        )
    elif verdict == "ruled-out":
        summary = (
            "No short strategy masters the game, so no mindless one does: the best "
            f"{size(estimate)}."
        )
    else:
        reason = (
            "No short strategy that was found ignores the other side, skips a choice or "
            "abuses a limit."
        )
        return [simple, untested("degenerate-strategy", bot.name, reason)]
    degenerate = judged(
        "degenerate-strategy",
        bot.name,
        verdict,
        estimate,
        measure=measure,
        margins=[margin],
        summary=summary,
        notes=[
            *notes,
            *[f"Its rules: {' '.join(bot.english(lab.game))}"] * (verdict != "ruled-out"),
        ],
        advice="Put a price on what it always does, or let the other side's play change what "
        "is best.",
    )
    return [simple, degenerate]


def _losses_of_the_blind(
    lab: Lab, shortest: Sequence[RuleBot], vices: Mapping[RuleBot, str]
) -> dict[RuleBot, Estimate]:
    """The lone bots whose only vice is blindness, and which a list as short clearly beats.

    Random play can be so bad that blind play gets most of the way, and yet looking still pays.
    """
    sighted = [bot for bot in shortest if bot not in vices]
    if lab.duel or not sighted:
        return {}
    best = max(sighted, key=lambda bot: lab.reward(bot).mean)
    blind = [bot for bot in vices if vices[bot] == BLINDNESS]
    losses = {bot: (lab.reward(best) - lab.reward(bot)) / lab.span() for bot in blind}
    return {bot: loss for bot, loss in losses.items() if loss.low > lab.margins.dominance / 100}


def _looking_pays(lab: Lab, losses: Mapping[RuleBot, Estimate]) -> Finding:
    bot = min(losses, key=lambda each: losses[each].mean)
    return judged(
        "degenerate-strategy",
        bot.name,
        "ruled-out",
        losses[bot],
        measure="what it loses to a strategy as short that looks at the other side",
        unit="points",
        margins=[lab.margins.dominance / 100],
        summary=f"Mindless play is punished: `{bot.name}` {BLINDNESS}, and a strategy as short "
        f"that looks does {points(losses[bot].mean)} better.",
        advice="",
    )


def _best(
    lab: Lab, bots: Sequence[RuleBot], margin: float
) -> tuple[RuleBot, Verdict, Estimate, list[str]]:
    """The plainest bot that is confirmed, or else the one that comes nearest."""
    results = []
    for bot in bots:
        estimate = _strength(lab, bot, margin)
        verdict, notes = if_over(estimate, margin), []
        if verdict == "confirmed" and not lab.tests(bot):
            verdict, notes = "inconclusive", ["The trained players were too weak to test it."]
        if verdict == "confirmed":
            return bot, verdict, estimate, notes
        results.append((bot, verdict, estimate, notes))
    return min(results, key=lambda result: (ORDER.index(result[1]), -result[2].mean))


def _strength(lab: Lab, bot: RuleBot, margin: float) -> Estimate:
    if not lab.duel:
        return lab.arena.settled(functools.partial(lab.way, bot), margin)
    pool = lab.pool
    testers = [pool.strongest, *pool.yardsticks, *pool.exploiters.values()]
    estimate = smallest([lab.score(bot, each) for each in testers])
    if estimate.high < margin:
        return estimate
    testers.append(pool.exploiter(bot))
    return smallest(
        [lab.arena.settled(functools.partial(lab.score, bot, each), margin) for each in testers]
    )


def _vice(lab: Lab, bot: RuleBot) -> str:
    """What would make this bot degenerate, if it were strong."""
    game, definition = lab.game, lab.game.definition
    moments = list(wander(game, bot, DECISIONS_WATCHED, 0, derive_seed(lab.pool.seed, "vices")))
    for flag, choice in definition.choices.items():
        if flag not in game.numbers.of_option:
            continue
        place, taken, faced = list(game.numbers.of_option).index(flag), 0.0, 0
        for _, counted, odds in moments:
            flagged = (counted.options[:, :, place] != 0) & (counted.actions >= 0)
            is_choice = flagged.any(1) & (flagged.sum(1) < (counted.actions >= 0).sum(1))
            taken, faced = taken + (odds * flagged)[is_choice].sum(), faced + is_choice.sum()
        if faced >= 1 / ONE_SIDED and not ONE_SIDED < taken / faced < 1 - ONE_SIDED:
            side = flag.removeprefix("is_").replace("_", " ")
            how_often = "always" if taken > faced / 2 else "never"
            return f'{how_often} chooses "{side}" when the choice is {choice}'
    if lab.duel and lab.meeting(bot, lab.pool.strongest).stalemates.low > ABUSE:
        return "plays for the limit on length"
    used = {*bot.numbers_used(game)}
    has_other_side = lab.pool.strategies is not None and lab.pool.strategies.has_other_side
    return BLINDNESS if has_other_side and used <= {*definition.own_numbers} else ""
