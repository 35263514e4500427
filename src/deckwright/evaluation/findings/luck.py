"""Does skill matter at all?"""

from deckwright.evaluation.findings.evidence import Finding, by_verdict, if_under, judged
from deckwright.evaluation.lab import Lab
from deckwright.evaluation.statistics import Estimate, largest


def luck(lab: Lab) -> Finding:
    pool, margins = lab.pool, lab.margins
    best = pool.strongest
    if lab.duel:  # An equilibrium need not punish mistakes, so its rivals are asked too.
        punishers = [best, pool.exploiter(pool.random) if pool.solver else pool.first_yardstick]

        def skill() -> Estimate:
            return largest([lab.score(each, pool.random) for each in punishers])

        margin, measure = margins.luck_score / 100, "the best score against random play"
    else:

        def skill() -> Estimate:
            gain = lab.reward(best) - lab.reward(pool.random)
            return gain * (1 / (lab.mirror(pool.random).spread or 1e-9)) * (best is not pool.random)

        margin = margins.luck_gain / 100
        measure = "the gain over random play, in standard deviations"
    estimate = lab.arena.settled(skill, margin)
    verdict = if_under(estimate, margin)
    size = (
        f"the best play scores {estimate.mean:.1%} against random moves"
        if lab.duel
        else f"the best play gains {estimate.mean:.2f} standard deviations on random moves"
    )
    opening = by_verdict(
        verdict, "Luck decides the game", "Skill matters", "Skill may matter or not"
    )
    return judged(
        "luck-dominated",
        best.name,
        verdict,
        estimate,
        measure=measure,
        margins=[margin],
        summary=f"{opening}: {size}.",
        notes=["A stronger player might find more."] * (verdict == "confirmed" and not pool.solver),
        advice="Give players something to know or to plan: more cards to choose from, or "
        "fewer swings of chance.",
    )
