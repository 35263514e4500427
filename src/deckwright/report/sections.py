"""A study's results as sections, for the terminal, the page and Markdown to set."""

from dataclasses import dataclass, field

from deckwright.evaluation.audit.claims.judging import ClaimResult
from deckwright.evaluation.audit.findings.evidence import Finding
from deckwright.evaluation.studies.compare import Comparison
from deckwright.evaluation.studies.questions import StudyResult
from deckwright.evaluation.studies.stat_prices import StatPrices
from deckwright.evaluation.studies.sweep import SweepResult
from deckwright.evaluation.studies.tune import TuneResult
from deckwright.report import answers
from deckwright.report.answers import assignments
from deckwright.report.figures import as_typed, spoken
from deckwright.report.findings.overview import HEADINGS
from deckwright.support.names import sentence


@dataclass(frozen=True)
class Section:
    title: str = ""
    before: list[str] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    command: str = ""
    charted: tuple[SweepResult, str] | None = None  # A sweep, and one of its phrases.


def _verdict(result: ClaimResult | None) -> str:
    if result is None:
        return "does not apply"
    summary = result.summary.rstrip(".")
    return summary if result.verdict == "measured" else f"{result.verdict}: {summary}"


def sweep_sections(sweep: SweepResult) -> list[Section]:
    answer = [line for phrase in sweep.phrases for line in answers.sweep_answer(sweep, phrase)]
    return [Section(before=answer), *(_table_of(sweep, phrase) for phrase in sweep.phrases)]


def _table_of(sweep: SweepResult, phrase: str) -> Section:
    """It has no rows if the answer has given its only figure."""
    results = [point.results[phrase] for point in sweep.points]
    has_parts = any(len(each.figures) > 1 for each in results)
    has_figures = any(each.figures for each in results)
    is_claim = results[0].verdict != "measured"

    def row(values: list[str], part: str, figure: str, verdict: str) -> list[str]:
        return [*values, *([part] if has_parts else []), figure, *([verdict] if is_claim else [])]

    rows, doubts = [], []
    for point, result in zip(sweep.points, results, strict=True):
        values = [as_typed(each) for each in point.values.values()]
        for part, figure in result.figures.items():
            said = spoken(figure, result.unit, result.turn_name)
            rows.append(row(values, part, said, result.parts[part]))
        if not result.figures:  # It is about a finding, or it was not tested.
            rows.append(row(values, "", result.summary, result.verdict))
        if point.values:
            doubts += [f"At {assignments(point.values)}: {note}" for note in result.notes]
    return Section(
        headings=row(sweep.varied, "Of", phrase, "Verdict"),
        rows=rows if sweep.varied or has_parts else [],
        after=doubts,
        charted=(sweep, phrase) if sweep.varied and has_figures else None,
    )


def comparison_sections(comparison: Comparison) -> list[Section]:
    def cell(finding: Finding | None) -> str:
        return "These rules have no such thing." if finding is None else finding.summary

    sides = comparison.before.settings, comparison.after.settings
    settings = [
        [name, *(as_typed(each.get(name, "")) for each in sides)] for name in comparison.differing
    ]
    findings = [
        [sentence(HEADINGS[known.kind]), each.change, cell(each.before), cell(each.after)]
        for each in comparison.findings
        if each.change != "absent" and (known := each.before or each.after)
    ]
    claims = [
        [each.claim, _verdict(each.before), _verdict(each.after)] for each in comparison.claims
    ]
    return [
        Section(before=answers.comparison_answer(comparison)),
        Section(
            "What differs",
            headings=["Setting", "A", "B"],
            rows=settings,
            after=[] if settings else ["No setting differs."],
        ),
        Section(
            "Findings",
            headings=["Topic", "From A to B", "A", "B"],
            rows=findings,
            after=[] if findings else ["No finding is confirmed under either set of rules."],
        ),
        Section("Claims and pacing", headings=["Measure", "A", "B"], rows=claims),
    ]


def tune_sections(result: TuneResult) -> list[Section]:
    changes = [
        [name, as_typed(result.was[name]), as_typed(value)]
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
    sections = [Section(before=[answers.tune_answer(result)])]
    if changes:
        sections.append(Section("The change", [], ["Setting", "Was", label], changes))
    sections.append(Section("The claims", [], ["Claim", "Before", label], claims))
    if len(attacks) > 2:
        sections.append(Section("Each attack", [], ["Changes", "The claims"], attacks))
    return sections


def price_sections(result: StatPrices) -> list[Section]:
    rows = [
        [
            each.table,
            each.column,
            spoken(each.points, "points"),
            spoken(each.in_cost, "length", "cost point") if each.in_cost else "",
        ]
        for each in result.prices
    ]
    meaning = (
        "Each figure is for one more on one row, with all its copies, averaged over the rows that "
        "one side alone holds. The last column is how much one card's cost would have to rise to "
        "take that back."
    )
    headings = ["Table", "Column", "Score added", "In cost"]
    return [
        Section(before=answers.prices_answer(result)),
        Section(headings=headings, rows=rows, after=[meaning]),
    ]


def study_sections(result: StudyResult) -> list[Section]:
    sections = []
    for number, answer in enumerate(result.answers, start=1):
        sections.append(Section(f"{number}. {answer.asks}"))
        for figure in answer.figures:
            if figure.changed_settings:
                sections.append(Section(before=[answers.rules_used(figure.changed_settings)]))
            sections += sweep_sections(figure.sweep) if figure.sweep else []
            sections += price_sections(figure.prices) if figure.prices else []
            sections.append(Section(command=figure.command))
    return sections


def as_markdown(title: str, rules: str, sections: list[Section]) -> str:
    def line(cells: list[str]) -> str:
        texts = (each.replace("|", "\\|").replace("<", "&lt;") for each in cells)
        return f"| {' | '.join(texts)} |"

    blocks = [f"# {title}", rules]
    for each in sections:
        if each.title:
            blocks.append(f"## {each.title}")
        blocks += [text.replace("<", "&lt;") for text in each.before]
        if each.command:
            blocks.append(f"```sh\n{each.command}\n```")
        if each.rows:
            rule = ["---"] * len(each.headings)
            blocks.append("\n".join(map(line, [each.headings, rule, *each.rows])))
        blocks += each.after
    return "\n\n".join(blocks) + "\n"
