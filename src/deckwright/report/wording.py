"""How figures and findings are put, on the page and in the terminal alike."""

import statistics
import typing
from collections import Counter
from collections.abc import Sequence

from deckwright.engine.scoring import Scoring
from deckwright.evaluation.audit.findings.evidence import Finding, Verdict, every_seat
from deckwright.evaluation.audit.players.roster import AGENT
from deckwright.evaluation.audit.report import AuditReport, ScaledCard
from deckwright.evaluation.audit.units import points, spoken
from deckwright.evaluation.matches.match import Meeting
from deckwright.evaluation.matches.statistics import Estimate

KINDS = {
    "luck-dominated": "Luck",
    "degenerate-strategy": "Degenerate strategy",
    "dominant-strategy": "Dominant strategy",
    "stalemate": "Stalemates",
    "seat-advantage": "Seat advantage",
    "overpowered": "Overpowered",
    "underpowered": "Underpowered",
    "snowball": "Snowballing",
    "simple-strategy": "Simple strategy",
    "dead-option": "Dead option",
}


def share(estimate: Estimate) -> str:
    return f"{estimate.mean:.1%} ({estimate.low:.1%} to {estimate.high:.1%})"


def reward(estimate: Estimate) -> str:
    return f"{estimate.mean + 0:+.3f} ({estimate.low:+.3f} to {estimate.high:+.3f})"


def counted(count: float, unit: str) -> str:
    return f"{round(count, 1):,g} {unit}{'' if count == 1 else 's'}"


def size(finding: Finding) -> str:
    """What a finding measured, with its interval; nothing if it was not tested."""
    if finding.interval is None:
        return ""
    return (
        f"{finding.measure[0].upper()}{finding.measure[1:]}: "
        f"{spoken(finding.interval, finding.unit)}."
    )


def as_typed(value: object) -> str:
    """A setting's value as a rules file or `--set` would spell it."""
    if isinstance(value, list):
        return (
            "your table"
            if any(isinstance(row, dict) for row in value)
            else ",".join(value) or "none"
        )
    return str(value).lower() if isinstance(value, bool) else str(value)


def by_verdict(findings: Sequence[Finding]) -> dict[str, list[Finding]]:
    return {
        name: [each for each in findings if each.verdict == name]
        for name in typing.get_args(Verdict)
    }


def kinds_in(findings: Sequence[Finding]) -> str:
    kinds = Counter(KINDS[each.kind].lower() for each in findings)
    return ", ".join(f"{kind} ({count})" if count > 1 else kind for kind, count in kinds.items())


def flaws_and_notes(findings: Sequence[Finding]) -> tuple[list[Finding], list[Finding]]:
    confirmed = [each for each in findings if each.verdict == "confirmed"]
    return [each for each in confirmed if each.is_flaw], [
        each for each in confirmed if not each.is_flaw
    ]


def headline(report: AuditReport) -> str:
    flaws, left = flaws_and_notes(report.findings)[0], by_verdict(report.findings)["inconclusive"]
    sentences = []
    if not report.is_sound:
        sentences += [
            "The players were too weak to judge this game.",
            weakness(report),
            "Try a higher effort.",
        ]
    if flaws:
        sentences.append(f"{counted(len(flaws), 'flaw')} confirmed: {kinds_in(flaws)}.")
    elif report.is_sound:
        sentences.append("No flaw was confirmed.")
    if left and report.is_sound:
        sentences.append(f"{counted(len(left), 'question')} left open.")
    if report.claims:
        held = sum(each.verdict == "held" for each in report.claims)
        sentences.append(f"{held} of your {counted(len(report.claims), 'claim')} held.")
    return " ".join(sentences)


def weakness(report: AuditReport) -> str:
    """The worst defeat that the agents had in their last round of challenges."""
    last_rounds = {each.with_all_sides: each.round for each in report.challenges}
    defeats = [
        each
        for each in report.challenges
        if each.won and each.target == AGENT and each.round == last_rounds[each.with_all_sides]
    ]
    if not defeats:
        return ""
    worst = max(defeats, key=lambda each: each.lead.mean)
    return f"`{worst.challenger}` still beat the agents by {points(worst.lead.mean)}."


def company(report: AuditReport) -> list[str]:
    """What it is like at the table, in sentences."""
    found, length, sentences = report.company, report.length, []
    if score := found.halfway_leaders_score:
        sentences.append(
            f"Whoever leads halfway through goes on to score {share(score)}, where "
            f"{report.scoring.fair_share:.0%} is a fair share."
        )
    if found.share_sitting_out and found.turns_sat_out:
        sentences.append(
            f"{found.share_sitting_out.mean:.0%} of players are out before the end. They then "
            f"wait for {spoken(found.turns_sat_out, 'length')} {length.unit}s, in a game of "
            f"{counted(length.mean, length.unit)}."
        )
    if found.reward_together and found.reward_among_strangers:
        together, apart = found.reward_together, found.reward_among_strangers
        sentences.append(
            f"Agents who learnt the game together average {reward(together)}. With partners who "
            f"learnt it apart, they average {reward(apart)}."
        )
        if apart.high < together.low:
            sentences.append("So part of their skill lies in conventions that a stranger lacks.")
    return sentences


def seating(meeting: Meeting) -> tuple[str, str]:
    """Who played, and how they took their seats."""
    scoring, (first, *others) = meeting.scoring, meeting.players
    link = "against" if scoring.is_competitive else "with"
    if not others:
        return first, "" if scoring.is_solo else ", in every seat"
    if len(meeting.players) == scoring.seats:
        who = f"{first} {link} {', '.join(others)}"
    elif scoring.is_two_sided:
        who = f"A team of {first} against a team of {others[0]}"
    else:
        who = f"{first} {link} a table of {others[0]}"
    if not meeting.seats_swapped:
        return who, ", in fixed seats"
    return who, f", each deal from {every_seat(scoring)}"


def mixture(scoring: Scoring) -> str:
    """In a free-for-all it is the best against a table of any one player, but no equilibrium."""
    return "Safest mixture" if scoring.is_free_for_all else "Nash mixture"


def fair_cost(card: ScaledCard) -> str:
    return "not clear" if card.fair_cost is None else f"{card.fair_cost:.1f}"


def resolution(findings: Sequence[Finding]) -> str:
    """Half of a typical interval, for each kind."""
    reaches: dict[str, list[float]] = {}
    for each in findings:
        if each.interval:
            reaches.setdefault(KINDS[each.kind].lower(), []).append(
                (each.interval.high - each.interval.low) / 2
            )
    return "; ".join(f"{kind}, {points(statistics.median(each))}" for kind, each in reaches.items())


def untested(findings: Sequence[Finding]) -> list[tuple[str, str]]:
    """Each reason, with the kinds that it excuses."""
    reasons = dict.fromkeys(each.summary for each in findings)
    return [
        (why, kinds_in([each for each in findings if each.summary == why]).capitalize())
        for why in reasons
    ]
