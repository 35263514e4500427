"""The fifth stage: every verdict, as a pure function of the measurements and the margins."""

import typing
from collections.abc import Collection

from deckwright.evaluation.audit.figures import Figure, with_one_more
from deckwright.evaluation.audit.findings.cards import card_findings
from deckwright.evaluation.audit.findings.dominance import dominant_strategies
from deckwright.evaluation.audit.findings.evidence import (
    KINDS,
    STRATEGY_KINDS,
    Finding,
    Kind,
    Verdict,
    untested,
)
from deckwright.evaluation.audit.findings.luck import luck
from deckwright.evaluation.audit.findings.options import dead_options
from deckwright.evaluation.audit.findings.seats import seat_advantages
from deckwright.evaluation.audit.findings.sides import overpowered_sides
from deckwright.evaluation.audit.findings.simplicity import simple_and_degenerate
from deckwright.evaluation.audit.findings.snowball import snowball
from deckwright.evaluation.audit.findings.stalemates import stalemates, stalling_sides
from deckwright.evaluation.audit.margins import Margins
from deckwright.evaluation.audit.measurements import Measurements


def judge(
    measured: Measurements, margins: Margins, kinds: Collection[Kind] = KINDS
) -> list[Finding]:
    findings = _about_strategies(measured, margins)
    if measured.seats:
        findings += seat_advantages(measured.seats, margins)
    if measured.stalemates:
        findings += stalemates(measured.stalemates, margins)
    if measured.lead:
        findings.append(snowball(measured.lead, margins))
    if measured.sides:
        findings += overpowered_sides(measured.sides, margins)
        findings += stalling_sides(measured.sides, margins)
    findings += _about_cards_and_options(measured, margins)
    scale = {"teams": measured.scoring.teams, "stakes": measured.stakes}
    return ranked([each.model_copy(update=scale) for each in findings if each.kind in kinds])


def ranked(findings: Collection[Finding]) -> list[Finding]:
    """Flaws, by how far they pass their margin; then notes; then what is open, and the rest."""
    verdicts = typing.get_args(Verdict)
    return sorted(
        findings,
        key=lambda each: (
            not each.is_flaw,
            verdicts.index(each.verdict),
            -each.severity,
            KINDS.index(each.kind),
        ),
    )


def with_another_audit(findings: Collection[Finding], others: Collection[Finding]) -> list[Finding]:
    """Each finding that rests on training, widened to span the same one by one more training."""
    theirs = {(each.topic, each.measure): each for each in others}
    return ranked([_spanning(each, theirs.get((each.topic, each.measure))) for each in findings])


def _spanning(finding: Finding, other: Finding | None) -> Finding:
    if not finding.trainings or finding.interval is None or other is None or other.interval is None:
        return finding
    figure = with_one_more(finding.interval, len(finding.trainings), other.interval)
    changes: dict[str, object] = {
        "estimate": figure.mean,
        "low": figure.low,
        "high": figure.high,
        "trainings": [*finding.trainings, other.interval.mean],
    }
    if finding.verdict == "inconclusive" or not Figure(**dict(figure)).crosses(finding.margins):
        return finding.model_copy(update=changes)
    return finding.as_note().model_copy(
        update=changes | {"verdict": "inconclusive", "doubts": ["earlier-training"]}
    )


def _about_strategies(measured: Measurements, margins: Margins) -> list[Finding]:
    findings = [luck(measured.skill, margins)] if measured.skill else []
    if measured.candidates is None:
        return findings
    if any(each.is_flaw for each in findings):
        return [*findings, *(untested(kind, "strategy", "luck-decides") for kind in STRATEGY_KINDS)]
    return [
        *findings,
        *simple_and_degenerate(measured.candidates, margins),
        *dominant_strategies(measured.candidates, margins),
    ]


def _about_cards_and_options(measured: Measurements, margins: Margins) -> list[Finding]:
    """A dead card is weak too. That is one flaw, and it is reported as dead."""
    cards = card_findings(measured.cards, margins) if measured.cards else []
    if measured.options is None:
        return cards
    options = dead_options(measured.options, margins)
    dead = {each.subject for each in options if each.is_flaw}
    dead |= {
        each.option.card.name
        for each in measured.options.used
        if each.option.card and each.option.name in dead
    }
    return [
        *(
            each.as_note() if each.kind == "underpowered" and each.subject in dead else each
            for each in cards
        ),
        *options,
    ]
