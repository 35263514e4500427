"""Is there a readable strategy that nobody has a reason to leave?"""

from deckwright.agents.loading import RANDOM
from deckwright.evaluation.findings.evidence import Evidence, Finding, Verdict, figures
from deckwright.evaluation.statistics import Estimate, largest

MARGIN = 0.02
# A yardstick that falls further behind the bot than this has not shown what better play can do.
YARDSTICK_LAG = 0.05

ALONE = ""  # In place of an opponent.


def dominant_strategies(evidence: Evidence) -> list[Finding]:
    if evidence.seats == 1 and _point_scale(evidence).low <= 0:
        reason = "No player clearly did better than random play, so no strategy can dominate."
        return [
            Finding(kind="dominant-strategy", subject=bot, verdict="not-tested", summary=reason)
            for bot in evidence.heuristics
        ]
    return [_judge(evidence, bot) for bot in evidence.heuristics]


def _point_scale(evidence: Evidence) -> Estimate:
    meeting = evidence.standings.meeting
    return meeting(evidence.strongest).reward - meeting(RANDOM).reward


def _result(evidence: Evidence, player: str, opponent: str) -> Estimate:
    if opponent == ALONE:
        return evidence.standings.meeting(player).reward
    return evidence.standings.score(player, opponent)


def _shortfall(evidence: Evidence, bot: str, rivals: list[str], opponent: str) -> Estimate:
    """How far the bot falls behind the best of the rivals, against this opponent."""
    best = largest([_result(evidence, rival, opponent) for rival in rivals])
    gap = best - _result(evidence, bot, opponent)
    return gap / _point_scale(evidence) if opponent == ALONE else gap


def _judge(evidence: Evidence, bot: str) -> Finding:
    players = evidence.standings.players
    opponents = players if evidence.seats == 2 else [ALONE]
    rivals = [each for each in players if each != bot]
    shortfalls = {opponent: _shortfall(evidence, bot, rivals, opponent) for opponent in opponents}
    shortfall = largest(list(shortfalls.values()))
    hardest = max(opponents, key=lambda opponent: shortfalls[opponent].mean)
    better = max(rivals, key=lambda rival: _result(evidence, rival, hardest).mean)

    verdict: Verdict = "inconclusive"
    where = f" against `{hardest}`" if hardest != ALONE else ""
    gap = f"`{better}` does {100 * shortfall.mean:.1f} points better{where}"
    if better == hardest:
        gap = f"it scores {_result(evidence, bot, hardest).mean:.1%} against `{hardest}`"
    if shortfall.low > MARGIN:
        verdict, summary = "ruled-out", f"`{bot}` does not dominate: {gap}."
    elif shortfall.high >= MARGIN:
        summary = f"`{bot}` may dominate: {gap}, but the interval crosses the 2-point margin."
    elif doubt := _doubt(evidence, bot, opponents):
        summary = f"`{bot}` is within 2 points of every alternative tried, but {doubt}."
    else:
        verdict = "confirmed"
        summary = (
            f"`{bot}` dominates: nothing tried, trained players included, "
            "does 2 points better, so a player who knows it has no reason to play otherwise."
        )
    return Finding(
        kind="dominant-strategy",
        subject=bot,
        verdict=verdict,
        **figures(shortfall),
        measure="its largest shortfall from the best alternative",
        summary=summary,
        advice="Put a price on what it relies on, or reward an answer to it, and audit again."
        if verdict == "confirmed"
        else "",
    )


def _doubt(evidence: Evidence, bot: str, opponents: list[str]) -> str:
    """Why a bot that nothing beats still cannot be called dominant, if there is a reason."""
    readable = [each for each in (RANDOM, *evidence.heuristics) if each != bot]
    if not any(_shortfall(evidence, bot, readable, each).high < 0 for each in opponents):
        return "it is nowhere clearly better than the other bots"
    if evidence.seats == 2 and bot not in evidence.exploited:
        return "no exploiter was trained against it"
    arena = bot if evidence.seats == 2 else ALONE
    if _shortfall(evidence, bot, evidence.yardsticks, arena).mean < -YARDSTICK_LAG:
        return "the trained players were too weak to test it"
    return ""
