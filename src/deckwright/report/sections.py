"""A study's results as sections, for the terminal, the page and Markdown to set."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from deckwright.evaluation.audit.claims.judging import ClaimResult
from deckwright.evaluation.audit.findings.evidence import Finding
from deckwright.evaluation.audit.units import spoken
from deckwright.evaluation.studies.compare import Comparison
from deckwright.evaluation.studies.questions import StudyResult
from deckwright.evaluation.studies.stat_prices import StatPrices
from deckwright.evaluation.studies.sweep import SweepResult, Turn
from deckwright.evaluation.studies.tune import TuneResult
from deckwright.report import wording

WEAK_PLAYERS = "The players were too weak for these figures to be trusted. Try a higher effort."


@dataclass(frozen=True)
class Section:
    title: str = ""
    before: list[str] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    command: str = ""
    charted: tuple[SweepResult, str] | None = None  # A sweep, and one of its phrases.


def assignments(values: Mapping[str, Any]) -> str:
    return ", ".join(f"{name} = {wording.as_typed(value)}" for name, value in values.items())


def _verdict(result: ClaimResult | None) -> str:
    if result is None:
        return "does not apply"
    summary = result.summary.rstrip(".")
    return summary if result.verdict == "measured" else f"{result.verdict}: {summary}"


def sweep_sections(sweep: SweepResult) -> list[Section]:
    sections = []
    no_figure: list[tuple[str, Any]] = [("", None)]  # A claim about a finding has none.
    for phrase in sweep.phrases:
        results = [point.results[phrase] for point in sweep.points]
        has_parts = any(len(each.figures) > 1 for each in results)
        is_claim = results[0].verdict != "measured"
        rows = [
            [
                *map(wording.as_typed, point.values.values()),
                *[part] * has_parts,
                spoken(figure, result.unit) if figure else result.summary,
                *[result.parts.get(part, result.verdict)] * is_claim,
            ]
            for point, result in zip(sweep.points, results, strict=True)
            for part, figure in [*result.figures.items()] or no_figure
        ]
        headings = [*sweep.varied, *["Of"] * has_parts, phrase, *["Verdict"] * is_claim]
        turns = [_turn(each) for each in sweep.turns if each.phrase == phrase]
        doubts = [
            f"At {assignments(point.values)}: {note}" if point.values else note
            for point, result in zip(sweep.points, results, strict=True)
            for note in result.notes
        ]
        charted = (sweep, phrase) if sweep.varied and results[0].figures else None
        sections.append(
            Section(headings=headings, rows=rows, after=[*turns, *doubts], charted=charted)
        )
    return sections


def _turn(turn: Turn) -> str:
    where = "".join(
        f", with {each}" for each in filter(None, [turn.part, assignments(turn.others)])
    )
    interval = f" ({turn.low:.3g} to {turn.high:.3g})" if turn.low != turn.high else ""
    return f"The verdict turns at `{turn.setting}` = {turn.at:.3g}{interval}{where}."


def comparison_sections(comparison: Comparison) -> list[Section]:
    def cell(finding: Finding | None) -> str:
        if finding is None:
            return "no such thing"
        return finding.verdict.replace("-", " ") + (
            f": {spoken(finding.interval, finding.unit)}" if finding.interval else ""
        )

    sides = comparison.before.settings, comparison.after.settings
    settings = [
        [name, *(wording.as_typed(each.get(name, "")) for each in sides)]
        for name in comparison.differing
    ]
    shown = [each for each in comparison.findings if each.change != "absent"]
    findings = [
        [each.topic.replace("-", " ", 1), each.change, cell(each.before), cell(each.after)]
        for each in shown
    ]
    claims = [
        [each.claim, _verdict(each.before), _verdict(each.after)] for each in comparison.claims
    ]
    summaries = [
        f"{each.change.capitalize()}: {finding.summary}"
        for each in shown
        if (finding := {"appears": each.after, "vanishes": each.before}.get(each.change))
    ]
    return [
        Section(
            "What differs",
            headings=["Setting", "A", "B"],
            rows=settings,
            after=["No setting does."] * (not settings),
        ),
        Section(
            "Findings",
            headings=["Finding", "From A to B", "A", "B"],
            rows=findings,
            before=[] if comparison.is_sound else [WEAK_PLAYERS],
            after=summaries or ["No finding clearly appears or vanishes."],
        ),
        Section("Claims and pacing", headings=["", "A", "B"], rows=claims),
    ]


def tune_summary(result: TuneResult) -> str:
    if not result.found and not all(each.is_sound for each in result.claims):
        return f"No rules were written. {WEAK_PLAYERS}"
    if not result.found:
        return (
            "Nothing worked: no candidate made every claim hold, in "
            f"{wording.counted(result.trials, 'trial')}. "
            "No rules were written. Vary other settings, widen their ranges, or allow more rounds."
        )
    if not result.changes:
        return "Every claim holds already, so nothing needs to change."
    return (
        f"{wording.counted(len(result.changes), 'change')} made every claim hold, against "
        "fresh players on fresh deals."
    )


def tune_sections(result: TuneResult) -> list[Section]:
    changes = [
        [name, wording.as_typed(result.was[name]), wording.as_typed(value)]
        for name, value in result.changes.items()
    ]
    claims = [
        [was.claim, _verdict(was), _verdict(now)]
        for was, now in zip(result.attacks[0].claims, result.claims, strict=True)
    ]
    attacks = [
        [assignments(each.changes) or "none", ", ".join(claim.verdict for claim in each.claims)]
        for each in result.attacks
    ]
    label = "Recommended" if result.found else "Nearest"
    return [
        Section("The change", [tune_summary(result)], ["Setting", "Was", label], changes),
        Section("The claims", [], ["Claim", "Before", label], claims),
        Section("Each attack", [], ["Changes", "The claims"], attacks if len(attacks) > 2 else []),
    ]


def price_sections(result: StatPrices) -> list[Section]:
    rows = [
        [
            each.table,
            each.column,
            spoken(each.points, "points"),
            spoken(each.in_cost, "length") if each.in_cost else "",
        ]
        for each in result.prices
    ]
    meaning = (
        "Each figure is for one more point on one row, with all its copies, averaged over the "
        "rows that one side alone holds. The last column is how much one card's cost would have "
        "to rise to take that back."
    )
    headings, before = (
        ["Table", "Column", "Score added", "In cost"],
        [] if result.is_sound else [WEAK_PLAYERS],
    )
    return [Section(before=before, headings=headings, rows=rows, after=[meaning])]


def study_sections(result: StudyResult) -> list[Section]:
    sections = []
    for number, answer in enumerate(result.answers, start=1):
        sections.append(Section(f"{number}. {answer.asks}"))
        for figure in answer.figures:
            sections.append(Section(command=figure.command))
            sections += sweep_sections(figure.sweep) if figure.sweep else []
            sections += price_sections(figure.prices) if figure.prices else []
    return sections


def as_markdown(title: str, sections: list[Section]) -> str:
    def line(cells: list[str]) -> str:
        texts = (each.replace("|", "\\|").replace("<", "&lt;") for each in cells)
        return f"| {' | '.join(texts)} |"

    blocks = [f"# {title}"]
    for each in sections:
        if each.title:
            blocks.append(f"## {each.title}")
        blocks += each.before
        if each.command:
            blocks.append(f"```sh\n{each.command}\n```")
        if each.rows:
            rule = ["---"] * len(each.headings)
            blocks.append("\n".join(map(line, [each.headings, rule, *each.rows])))
        blocks += each.after
    return "\n\n".join(blocks) + "\n"
