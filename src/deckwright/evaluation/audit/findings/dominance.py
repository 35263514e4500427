"""Is there a readable strategy that nobody has a reason to leave?

A strategy is dominant if no player beats it by the margin. How much it wins by against weak
players has no say, because nobody who wants to win would play as they do.
"""

from deckwright.evaluation.audit.figures import Figure, least
from deckwright.evaluation.audit.findings.evidence import (
    Finding,
    if_under,
    judged,
    untested,
)
from deckwright.evaluation.audit.margins import Margins
from deckwright.evaluation.audit.measurements import Candidate, Candidates

LARGEST_LAG = 0.03  # Trained players who are further behind a bot have not shown what is possible.


def dominant_strategies(candidates: Candidates, margins: Margins) -> list[Finding]:
    if not candidates.scoring.is_competitive:
        return [untested("dominant-strategy", "strategy", "always-a-best-strategy")]
    tested = [
        each for each in candidates.each if not each.is_found or each.name == candidates.best_found
    ]
    if not tested:
        return [untested("dominant-strategy", "strategy", "no-choice")]
    return [_judge(each, candidates, margins.dominance / 100) for each in tested]


def _judge(candidate: Candidate, candidates: Candidates, margin: float) -> Finding:
    name, fair = candidate.name, candidates.scoring.fair_share
    # A search plays too few games to be shown no better, but can still be shown better.
    scores = {
        opponent: score
        for opponent, score in candidate.scores.items()
        if opponent not in candidates.rough or score.high < fair - margin
    }
    # A defeat by another bot stands, however weak the agents are.
    if not all(each.is_sound for each in scores.values()):
        scores = _defeats_by_bots(scores, fair - margin) or scores
    hardest = min(scores, key=lambda opponent: scores[opponent].mean)
    shortfall: Figure = least(list(scores.values())).mapped(-1, fair)
    verdict, doubts = if_under(shortfall, margin), []
    if verdict == "confirmed" and (doubt := _doubt(candidate, candidates)):
        verdict, doubts = "inconclusive", [doubt]
    finding = judged(
        "dominant-strategy",
        name,
        verdict,
        shortfall,
        measure="how far its hardest opponent beats it",
        unit="points",
        margins=[margin],
        case="dominance",
        facts=worst_result(candidate, hardest, candidates),
        doubts=doubts,
        topic=f"dominant-strategy {'found by search' if candidate.is_found else name}",
    )
    # Against the best play nothing can score over its fair share, so more is no worse a flaw.
    return finding.model_copy(update={"severity": min(finding.severity, margin)})


def _defeats_by_bots(scores: dict[str, Figure], edge: float) -> dict[str, Figure]:
    return {
        opponent: score
        for opponent, score in scores.items()
        if score.is_sound and not score.trainings and score.high < edge
    }


def worst_result(candidate: Candidate, hardest: str, candidates: Candidates) -> dict[str, object]:
    is_exploiter_alone = candidates.scoring.is_free_for_all and hardest == candidate.exploiter
    score = candidate.scores[hardest].mean
    return {"hardest": hardest, "score": score, "is_exploiter_alone": is_exploiter_alone}


def why_untested(candidate: Candidate, candidates: Candidates) -> str:
    """Why a strong result is no proof that it cannot be beaten, if there is a reason."""
    if candidate.exploiter is None:
        return "no-exploiter"
    testers = *candidates.strong, candidate.exploiter
    lowest = min(score.mean for name, score in candidate.scores.items() if name in testers)
    is_far_ahead = lowest > candidates.scoring.fair_share + LARGEST_LAG
    return "weak-testers" if is_far_ahead else ""


def _doubt(candidate: Candidate, candidates: Candidates) -> str:
    """Why a bot that nothing beats still cannot be called dominant, if there is a reason."""
    # A found strategy may only have rediscovered one of the game's bots.
    others = candidates.bots[:1] if candidate.is_found else candidates.bots
    others = [each for each in others if each != candidate.name and each not in candidates.rough]
    if any(candidate.scores[each].low <= candidates.scoring.fair_share for each in others):
        return "level-with-bots"
    return why_untested(candidate, candidates)
