"""Is there a readable strategy that nobody has a reason to leave?"""

import functools
from collections.abc import Sequence

from deckwright.engine.player import Player
from deckwright.evaluation.findings.evidence import Finding, if_under, judged
from deckwright.evaluation.lab import Lab
from deckwright.evaluation.statistics import Estimate, largest
from deckwright.evaluation.units import points


def might_dominate(lab: Lab, bots: Sequence[Player], players: Sequence[Player]) -> list[Player]:
    """The likeliest first."""
    shortfalls = {bot: largest(list(_gaps(lab, bot, players).values())) for bot in bots}
    suspects = [bot for bot in bots if shortfalls[bot].low <= lab.margins.dominance / 100]
    return sorted(suspects, key=lambda bot: shortfalls[bot].mean)


def dominance(lab: Lab, bot: Player, players: Sequence[Player]) -> Finding:
    margin = lab.margins.dominance / 100
    while True:
        gaps = _gaps(lab, bot, players)
        shortfall = largest(list(gaps.values()))
        open_pairs = [
            pair for pair, gap in gaps.items() if gap.high >= margin and shortfall.low <= margin
        ]
        if not lab.arena.sharpen(functools.partial(_gap, lab, bot, *pair) for pair in open_pairs):
            break
    better, against = max(gaps, key=lambda pair: gaps[pair].mean)
    gap = f"`{better.name}` does {points(shortfall.mean)} better" + (
        f" against `{against.name}`" if against else ""
    )
    if better is against:
        gap = f"it scores {lab.score(bot, better).mean:.1%} against `{better.name}`"

    verdict = if_under(shortfall, margin)
    if verdict == "ruled-out":
        summary = f"`{bot.name}` does not dominate: {gap}."
    elif verdict == "inconclusive":
        summary = f"`{bot.name}` may dominate: {gap}, but the interval crosses the margin."
    elif doubt := _doubt(lab, bot, players):
        verdict = "inconclusive"
        summary = (
            f"`{bot.name}` is within {points(margin)} of every alternative tried, but {doubt}."
        )
    else:
        summary = (
            f"`{bot.name}` dominates: nothing tried does {points(margin)} better, "
            "so a player who knows it has no reason to play otherwise."
        )
    return judged(
        "dominant-strategy",
        bot.name,
        verdict,
        shortfall,
        measure="its largest shortfall from the best alternative",
        unit="points",
        margins=[margin],
        summary=summary,
        advice="Put a price on what it relies on, or reward an answer to it.",
        topic=f"dominant-strategy {bot.name if bot in lab.pool.bots else 'found by search'}",
    )


def _gap(lab: Lab, bot: Player, rival: Player, opponent: Player | None) -> Estimate:
    """How much better the rival does against this opponent, or alone."""
    if opponent is None:
        return (lab.reward(rival) - lab.reward(bot)) / lab.span()
    return lab.score(rival, opponent) - lab.score(bot, opponent)


def _gaps(
    lab: Lab, bot: Player, players: Sequence[Player]
) -> dict[tuple[Player, Player | None], Estimate]:
    opponents: Sequence[Player | None] = players if lab.duel else [None]
    gaps = {}
    for rival in (each for each in players if each is not bot):
        for opponent in opponents:
            gap = _gap(lab, bot, rival, opponent)
            # Search plays too few games to be shown no better, but can still be shown better.
            is_rough = rival.samples or (opponent is not None and opponent.samples)
            if not is_rough or gap.low > lab.margins.dominance / 100:
                gaps[rival, opponent] = gap
    return gaps


def _doubt(lab: Lab, bot: Player, players: Sequence[Player]) -> str:
    """Why a bot that nothing beats still cannot be called dominant, if there is a reason."""
    # A found strategy may only have rediscovered one of the game's bots.
    others = [each for each in (lab.pool.random, *lab.pool.heuristics) if each is not bot]
    others = others if bot in lab.pool.bots else others[:1]
    opponents: Sequence[Player | None] = players if lab.duel else [None]
    if not any(
        all(_gap(lab, bot, each, opponent).high < 0 for each in others) for opponent in opponents
    ):
        return "it is nowhere clearly better than the other bots"
    if lab.duel and bot.name not in lab.pool.exploiters:
        return "no exploiter was trained against it"
    return "" if lab.tests(bot) else "the trained players were too weak to test it"
