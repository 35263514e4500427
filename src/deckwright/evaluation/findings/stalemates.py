"""Do games run into the limit on their length?"""

from deckwright.agents.loading import RANDOM
from deckwright.evaluation.findings.evidence import (
    TOO_WEAK_TO_CLEAR,
    Evidence,
    Finding,
    Verdict,
    figures,
)
from deckwright.evaluation.statistics import Estimate

MARGIN = 0.01


def stalemate(evidence: Evidence) -> Finding:
    player = evidence.strongest
    if evidence.seats == 1:
        reason = "A stalemate needs two players."
        return Finding(kind="stalemate", subject=player, verdict="not-tested", summary=reason)
    rate = evidence.standings.meeting(player).stalemates
    verdict, notes = _verdict(rate), _other_answers(evidence, rate)
    if verdict == "ruled-out" and not evidence.can_clear_the_game:
        verdict, notes = "inconclusive", [TOO_WEAK_TO_CLEAR, *notes]
    opening = {
        "confirmed": "Games stall",
        "ruled-out": "Games finish",
        "inconclusive": "Games may stall or not",
    }[verdict]
    return Finding(
        kind="stalemate",
        subject=player,
        verdict=verdict,
        **figures(rate),
        measure="games that reach the limit",
        summary=f"{opening}: with `{player}` in both seats, {rate.mean:.1%} reach the limit, "
        f"where over {MARGIN:.0%} is a flaw.",
        notes=notes,
        advice="Add something that runs down every turn, or let the score settle a long game."
        if verdict == "confirmed"
        else "",
    )


def _verdict(rate: Estimate) -> Verdict:
    if rate.low > MARGIN:
        return "confirmed"
    return "ruled-out" if rate.high <= MARGIN else "inconclusive"


def _other_answers(evidence: Evidence, strongest: Estimate) -> list[str]:
    others = [
        meeting
        for meeting in evidence.standings.meetings
        if RANDOM not in meeting.players
        and _verdict(meeting.stalemates) not in ("inconclusive", _verdict(strongest))
    ]
    if not others:
        return []
    furthest = max(others, key=lambda meeting: abs(meeting.stalemates.mean - strongest.mean))
    first, second = furthest.players
    return [
        f"Other play gives another answer: {furthest.stalemates.mean:.1%} of games between "
        f"`{first}` and `{second}` reach the limit."
    ]
