"""Is there a readable strategy that nobody has a reason to leave?

A strategy is dominant if no player beats it by the margin. How much it wins by against weak
players has no say, because nobody who wants to win would play as they do.
"""

from deckwright.engine.scoring import Scoring
from deckwright.evaluation.audit.figures import Figure, least
from deckwright.evaluation.audit.findings.evidence import (
    Finding,
    beside_fair_share,
    if_under,
    judged,
    untested,
)
from deckwright.evaluation.audit.margins import Margins
from deckwright.evaluation.audit.measurements import Candidate, Candidates
from deckwright.evaluation.audit.units import points

LARGEST_LAG = 0.03  # Trained players who are further behind a bot have not shown what is possible.


def dominant_strategies(candidates: Candidates, margins: Margins) -> list[Finding]:
    if not candidates.scoring.is_competitive:
        who = "One player" if candidates.scoring.is_solo else "A cooperative table"
        reason = f"{who} always has a best strategy, so that is no flaw."
        return [untested("dominant-strategy", "strategy", reason)]
    tested = [
        each for each in candidates.each if not each.is_found or each.name == candidates.best_found
    ]
    if not tested:
        return [untested("dominant-strategy", "strategy", "The game never offers a choice.")]
    return [_judge(each, candidates, margins.dominance / 100) for each in tested]


def _judge(candidate: Candidate, candidates: Candidates, margin: float) -> Finding:
    name, fair = candidate.name, candidates.scoring.fair_share
    # A search plays too few games to be shown no better, but can still be shown better.
    scores = {
        opponent: score
        for opponent, score in candidate.scores.items()
        if opponent not in candidates.rough or score.high < fair - margin
    }
    hardest = min(scores, key=lambda opponent: scores[opponent].mean)
    shortfall: Figure = least(list(scores.values())).mapped(-1, fair)
    size = f"it {worst_result(candidate, hardest, candidates.scoring)}"
    verdict = if_under(shortfall, margin)
    if verdict == "ruled-out":
        summary = f"`{name}` does not dominate: {size}."
    elif verdict == "inconclusive":
        summary = f"`{name}` may dominate: {size}."
    elif doubt := _doubt(candidate, candidates):
        verdict = "inconclusive"
        summary = f"Nothing that was tried beats `{name}` by {points(margin)}, but {doubt}."
    else:
        summary = (
            f"`{name}` dominates: nothing that was tried beats it by {points(margin)}, "
            "so a player who knows it has no reason to play otherwise."
        )
    finding = judged(
        "dominant-strategy",
        name,
        verdict,
        shortfall,
        measure="how far its hardest opponent beats it",
        unit="points",
        margins=[margin],
        summary=summary,
        advice="Put a price on what it relies on, or reward an answer to it.",
        topic=f"dominant-strategy {'found by search' if candidate.is_found else name}",
    )
    # Against the best play nothing can score over its fair share, so more is no worse a flaw.
    return finding.model_copy(update={"severity": min(finding.severity, margin)})


def worst_result(candidate: Candidate, hardest: str, scoring: Scoring) -> str:
    """In words that follow the candidate's name."""
    score, fair = candidate.scores[hardest].mean, beside_fair_share(scoring)
    if not scoring.is_free_for_all:
        return f"scores {score:.1%} against `{hardest}`, its hardest opponent"
    if hardest == candidate.exploiter:
        return f"holds its exploiter to {2 * scoring.fair_share - score:.1%}{fair}"
    return f"scores {score:.1%} at a table of `{hardest}`, its hardest opponent{fair}"


def why_untested(candidate: Candidate, candidates: Candidates) -> str:
    """Why a strong result is no proof that it cannot be beaten, if there is a reason."""
    if candidate.exploiter is None:
        return "no exploiter was trained against it"
    testers = *candidates.strong, candidate.exploiter
    lowest = min(score.mean for name, score in candidate.scores.items() if name in testers)
    is_far_ahead = lowest > candidates.scoring.fair_share + LARGEST_LAG
    return "the trained players were too weak to test it" if is_far_ahead else ""


def _doubt(candidate: Candidate, candidates: Candidates) -> str:
    """Why a bot that nothing beats still cannot be called dominant, if there is a reason."""
    # A found strategy may only have rediscovered one of the game's bots.
    others = candidates.bots[:1] if candidate.is_found else candidates.bots
    others = [each for each in others if each != candidate.name and each not in candidates.rough]
    if any(candidate.scores[each].low <= candidates.scoring.fair_share for each in others):
        return "it does not clearly beat the other bots"
    return why_untested(candidate, candidates)
