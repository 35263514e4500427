"""The audit as one HTML file that needs no network."""

import re

import jinja2
from markupsafe import Markup, escape

from deckwright.evaluation.audit import AuditReport
from deckwright.evaluation.findings.seats import FAIR_HIGH, FAIR_LOW
from deckwright.report import charts, wording

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("deckwright.report", "."),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def _with_code(text: str) -> Markup:
    """Escape the text, and set the names in backticks as code."""
    return Markup(re.sub("`([^`]*)`", r"<code>\1</code>", str(escape(text))))


def _tint(score: float) -> str:
    colour = "31 95 168" if score >= 0.5 else "200 90 30"
    return f"rgb({colour} / {abs(score - 0.5) * 0.8:.2f})"


def render_page(report: AuditReport, command: str) -> str:
    duel = report.duel
    drawn = {
        "ladder": charts.intervals(
            {rung.player: rung for rung in report.ladder},
            "Average score against the others" if duel else "Mean reward",
            highlight=report.strongest,
            as_share=duel,
        ),
        "lengths": charts.lengths(report.length),
        "curve": charts.learning_curve(report.learning_curve),
    }
    if report.policy:
        drawn["policy"] = charts.policy(report.policy)
    if duel:
        drawn["seats"] = charts.intervals(
            {rung.player: report.seat_scores[rung.player] for rung in report.ladder},
            "Seat 0's score (shaded: fair)",
            highlight=report.strongest,
            as_share=True,
            fair=(FAIR_LOW, FAIR_HIGH),
        )
    return _TEMPLATES.get_template("report.html").render(
        report=report,
        duel=duel,
        command=command,
        charts={name: Markup(svg) for name, svg in drawn.items()},
        wording=wording,
        with_code=_with_code,
        tint=_tint,
    )
