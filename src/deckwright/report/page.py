"""Results as one HTML file that needs no network."""

import re
from typing import Any

import jinja2
from markupsafe import Markup, escape

from deckwright.agents.list_bot import HOW_TO_FOLLOW, NO_LINES
from deckwright.engine.game import Game
from deckwright.evaluation.audit.findings.evidence import Finding
from deckwright.evaluation.audit.report import AuditReport
from deckwright.evaluation.audit.units import spoken
from deckwright.evaluation.matches.statistics import Estimate
from deckwright.report import charts, wording
from deckwright.report.card_chart import strength_against_cost
from deckwright.report.colours import CardColours
from deckwright.report.sections import Section

MOST_ROWS = 30  # In a chart of options.
GAUGE_WIDTH = 300


def _with_code(text: str) -> Markup:
    """Escape the text, and set the names in backticks as code."""
    return Markup(re.sub("`([^`]*)`", r"<code>\1</code>", str(escape(text))))


def _tint(score: float, fair_share: float) -> str:
    colour = "31 95 168" if score >= fair_share else "200 90 30"
    return f"rgb({colour} / {min(abs(score - fair_share), 0.5):.2f})"


def _gauge(finding: Finding) -> dict[str, Any]:
    """Where a finding's interval and margins fall on a short line."""
    assert finding.interval is not None
    values = [finding.interval.low, finding.interval.high, *finding.margins]
    start, span = min(values), max(values) - min(values) or 1

    def place(value: float) -> float:
        return round(GAUGE_WIDTH * (0.15 + 0.7 * (value - start) / span), 1)

    label = "margin: " * (len(finding.margins) == 1)
    margins = [
        (place(each), f"{label}{100 * each:g}{'%' * (finding.unit == '%')}")
        for each in finding.margins
    ]
    return {name: place(value) for name, value in finding.interval} | {"margins": margins}


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("deckwright.report"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["with_code"] = _with_code
_TEMPLATES.globals |= {"wording": wording, "spoken": spoken, "tint": _tint, "gauge_of": _gauge}


def render(template: str, drawn: dict[str, str], **values: Any) -> str:
    pictures = {name: Markup(svg) for name, svg in drawn.items()}
    return _TEMPLATES.get_template(template).render(charts=pictures, **values)


def render_audit(report: AuditReport, game: Game, command: str) -> str:
    def side_score(side: str, other: str) -> Estimate:
        assert report.side_table is not None
        return report.side_table.pairs[side][other]

    return render(
        "audit.html",
        _audit_charts(report),
        title=report.title,
        kind="playtest report",
        command=command,
        report=report,
        side_score=side_score,
        how_to_follow=HOW_TO_FOLLOW,
        no_lines=NO_LINES,
        colours=CardColours(game.card_faces),
        faces=game.card_faces,
        notes=game.card_notes,
        rules_text=game.definition.rules_text,
    )


def _audit_charts(report: AuditReport) -> dict[str, str]:
    margins, best, scoring = report.margins, report.strongest, report.scoring
    fair_share, seat_margin = scoring.fair_share, margins.seat / 100
    ladder = {rung.player: report.worst_scores.get(rung.player, rung) for rung in report.ladder}
    label = "Score against its hardest opponent" if scoring.is_competitive else "Mean reward"
    drawn = {
        "ladder": charts.intervals(
            ladder, label, unit="%" if scoring.is_competitive else "reward", highlight=[best]
        ),
        "lengths": charts.lengths(report.length),
        "curve": charts.learning_curve(report.learning_curve) if report.learning_curve else "",
        "policy": charts.policy(report.policy) if report.policy else "",
        "cards": _card_chart(report),
        "options": _option_chart(report),
    }
    if report.captured:
        ways = {wording.counted(each.rules, "line"): each.way for each in report.captured}
        drawn["captured"] = charts.intervals(
            ways, "Of the way from random to the strongest", lines=[0, 1]
        )
    if scoring.is_competitive:
        seats = {name: report.seat_scores[name] for name in ladder if name in report.seat_scores}
        fair = fair_share - seat_margin, fair_share + seat_margin
        drawn["seats"] = charts.intervals(
            seats, "Seat 0's score (shaded: fair)", highlight=[best], fair=fair
        )
    if report.side_table:
        sides = dict(
            sorted(report.side_table.against_the_rest.items(), key=lambda row: -row[1].mean)
        )
        fair = scoring.rebased(1 - margins.side / 100), scoring.rebased(margins.side / 100)
        drawn["sides"] = charts.intervals(
            sides, "Average score against the others (shaded: even)", fair=fair
        )
    return drawn


def _card_chart(report: AuditReport) -> str:
    if report.card_scale is None:
        return ""
    confirmed = [each for each in report.findings if each.verdict == "confirmed"]
    strong, weak = (
        {each.subject for each in confirmed if each.topic.startswith(f"{kind} card")}
        for kind in ("overpowered", "underpowered")
    )
    return strength_against_cost(report.card_scale, report.margins.card / 100, strong, weak)


def _option_chart(report: AuditReport) -> str:
    """Those nearest to being dead come first."""
    found = [
        each for each in report.findings if each.kind == "dead-option" and each.unit == "points"
    ]
    found.sort(key=lambda each: each.estimate or 0)
    rows = {each.subject: each.interval for each in found[:MOST_ROWS] if each.interval}
    flaws, margin = (
        [each.subject for each in found if each.is_flaw],
        report.margins.dead_option / 100,
    )
    if not rows:
        return ""
    return charts.intervals(rows, "Points lost", unit="points", highlight=flaws, lines=[margin])


def render_study(title: str, kind: str, sections: list[Section], command: str) -> str:
    drawn = {str(n): charts.sweep(*each.charted) for n, each in enumerate(sections) if each.charted}
    tones = (
        "held",
        "failed",
        "undecided",
        "confirmed",
        "ruled-out",
        "inconclusive",
        "appears",
        "vanishes",
    )
    return render(
        "study.html", drawn, title=title, kind=kind, command=command, sections=sections, tones=tones
    )
