"""An audit's findings in the order in which a designer needs them, with the like ones together."""

from collections.abc import Sequence
from typing import NamedTuple

from deckwright.evaluation.audit.effort import DEEP, STANDARD
from deckwright.evaluation.audit.findings.evidence import Finding, Kind
from deckwright.evaluation.audit.players.roster import AGENT
from deckwright.evaluation.audit.report import AuditReport
from deckwright.report import names
from deckwright.report.figures import as_typed, counted, listed
from deckwright.report.findings.voice import Voice, by_verdict
from deckwright.support.names import sentence
from deckwright.support.shell import pasteable

MOST_NAMED = 12

# What each kind of finding looks into. None of these names says that anything is wrong.
HEADINGS: dict[Kind, str] = {
    "luck-dominated": "skill and luck",
    "degenerate-strategy": "mindless play",
    "dominant-strategy": "a single best strategy",
    "stalemate": "stalemates",
    "seat-advantage": "the seats",
    "overpowered": "cards or heroes that are too strong",
    "underpowered": "cards that are too weak",
    "snowball": "early leads",
    "simple-strategy": "depth",
    "dead-option": "unused options",
}

# By kind and case: one sentence for several findings that are confirmed, ruled out or open.
_TOGETHER = {
    ("dead-option", "option"): (
        "Nobody would miss these {count} options: {names}.",
        "{count} options were shown to have their use.",
        "It is not clear yet whether these {count} options have a use: {names}.",
    ),
    ("overpowered", "card"): (
        "",
        "{count} cards are not too good for their cost.",
        "It is not clear yet whether these {count} cards are too good for their cost: {names}.",
    ),
    ("underpowered", "card"): (
        "These {count} cards are too weak for their cost: {names}.",
        "{count} cards are not too weak for their cost.",
        "It is not clear yet whether these {count} cards are too weak for their cost: {names}.",
    ),
    ("overpowered", "side"): (
        "",
        "None of these is too strong: {names}.",
        "It is not clear yet whether these are too strong: {names}.",
    ),
    ("seat-advantage", "seat"): (
        "",
        "With {seats} players, {which} seats are fair.",
        "With {seats} players, it is not clear yet whether {which} seats are fair.",
    ),
    ("dominant-strategy", "dominance"): (
        "",
        "Each of {count} bots and strategies can be beaten.",
        "It is not clear yet whether {count} of the bots and strategies can be beaten.",
    ),
}


class Item(NamedTuple):
    summary: str
    findings: list[Finding]

    @property
    def advice(self) -> str:
        first, *others = self.findings
        is_shared = all(each.advice == first.advice for each in others)
        return first.advice if is_shared else "Make each stronger or cheaper."


class Overview(NamedTuple):
    flaws: list[Item]
    notes: list[Item]
    open: list[Item]
    healthy: list[Item]


def overview(findings: Sequence[Finding]) -> Overview:
    flaws = [each for each in findings if each.is_flaw]
    notes = [each for each in findings if each.verdict == "confirmed" and not each.is_flaw]
    # That a mindless strategy is also a short one says nothing new.
    if any(each.kind == "degenerate-strategy" for each in flaws):
        notes = [each for each in notes if each.kind != "simple-strategy"]
    return Overview(
        flaws=_items(flaws),
        notes=_items(notes),
        open=_items([each for each in findings if each.verdict == "inconclusive"]),
        healthy=_items([each for each in findings if each.verdict == "ruled-out"]),
    )


def _items(findings: list[Finding]) -> list[Item]:
    groups: dict[object, list[Finding]] = {}
    for number, each in enumerate(findings):
        alike = each.kind, each.case, each.facts.get("seats")
        groups.setdefault(alike if _pattern(each) else number, []).append(each)
    return [Item(_summary(group), group) for group in groups.values()]


def _pattern(finding: Finding) -> str:
    return by_verdict(finding, *_TOGETHER.get((finding.kind, finding.case), ("", "", "")))


def _summary(group: list[Finding]) -> str:
    if len(group) == 1:
        return group[0].summary
    subjects = [f"`{each.subject}`" for each in group[:MOST_NAMED]]
    if len(group) > MOST_NAMED:
        subjects.append(f"{len(group) - MOST_NAMED} more")
    seats = group[0].facts.get("seats")
    which = "the" if len(group) == seats else f"{len(group)} of the"
    return _pattern(group[0]).format(
        count=len(group), names=listed(subjects), seats=seats, which=which
    )


def headline(report: AuditReport) -> str:
    flaws = sum(each.is_flaw for each in report.findings)
    left = sum(each.verdict == "inconclusive" for each in report.findings)
    sentences = []
    if not report.is_sound:
        opening = "The computer players were too weak to judge this game."
        sentences += [opening, weakness(report), _more_effort(report.effort)]
    if flaws:
        sentences.append(f"{counted(flaws, 'flaw')} {'was' if flaws == 1 else 'were'} confirmed.")
    elif report.is_sound:
        sentences.append("No flaw was confirmed.")
    if left and report.is_sound:
        sentences.append(f"{counted(left, 'question')} {'is' if left == 1 else 'are'} still open.")
        if not flaws and report.effort != DEEP.name:
            sentences.append(f"`--effort {_next_effort(report.effort)}` may settle more.")
    if report.claims:
        held = sum(each.verdict == "held" for each in report.claims)
        sentences.append(_claims_held(held, len(report.claims)))
    return " ".join(filter(None, sentences))


def _claims_held(held: int, claims: int) -> str:
    if claims > 1:
        return f"{held} of your {claims} claims held."
    return "Your claim held." if held else "Your claim was not shown to hold."


def _more_effort(effort: str) -> str:
    if effort == DEEP.name:
        return "More telling named numbers, or a bot of your own, would help them to learn."
    return f"Give them more practice with a higher effort: `--effort {_next_effort(effort)}`."


def _next_effort(effort: str) -> str:
    return DEEP.name if effort == STANDARD.name else STANDARD.name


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
    lead = Voice(report.scoring.teams, report.stakes).gap(worst.lead.mean)
    return sentence(f"{names.player(worst.challenger)} was still ahead of them by {lead}.")


def command_to_test(flaw: Finding, game: Sequence[str]) -> str:
    """It tries the first remedy with players who adapt. `game` is the game with its `--set`s."""
    if not flaw.remedies:
        return ""
    first = flaw.remedies[0]
    if first.value is None:
        claim = f"there is no {flaw.kind.replace('-', ' ')}"
        return pasteable("deckwright", "tune", *game, "--vary", first.setting, "--claim", claim)
    change = f"{first.setting}={as_typed(first.value)}"
    return pasteable("deckwright", "compare", *game, "--change", change)


def reasons_for_untested(findings: Sequence[Finding]) -> list[tuple[str, str]]:
    """The headings that each reason excuses, with the reason."""
    topics: dict[str, dict[str, None]] = {}
    for each in findings:
        if each.verdict == "not-tested":
            is_one_of_many = each.topic.endswith(f" {each.subject}")
            topic = f"`{each.subject}`" if is_one_of_many else HEADINGS[each.kind]
            topics.setdefault(each.summary, {})[topic] = None
    return [(sentence(listed([*named])), reason) for reason, named in topics.items()]
