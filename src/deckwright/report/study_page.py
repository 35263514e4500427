"""A study's page."""

from deckwright.report import charts
from deckwright.report.page import Commands, render
from deckwright.report.sections import Section

KINDS = {
    "compare": "comparison",
    "sweep": "sweep",
    "tune": "tuning",
    "prices": "stat prices",
    "study": "study",
}


def render_study(title: str, kind: str, rules: str, sections: list[Section], command: str) -> str:
    return render(
        "study.html",
        title=title,
        kind=KINDS[kind],
        rules=rules,
        commands=Commands(command),
        sections=sections,
        charts=[charts.themed(charts.sweep(*e.charted)) if e.charted else "" for e in sections],
    )
