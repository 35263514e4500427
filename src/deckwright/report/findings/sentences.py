"""Filling in the sentences of every finding and claim in a result."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from pydantic import BaseModel

from deckwright.evaluation.audit.claims.judging import ClaimResult
from deckwright.evaluation.audit.findings.evidence import Finding, Remedy
from deckwright.report import names
from deckwright.report.figures import as_typed, is_exact, spoken
from deckwright.report.findings import pieces, play, strategies
from deckwright.report.findings.reasons import DOUBTS, REASONS
from deckwright.report.findings.voice import Voice, Words, in_100

MOST_PARTS_SAID = 4

Worded = TypeVar("Worded")

# By a finding's `case`. Each is given the finding, and its facts as keyword arguments.
CASES: dict[str, Callable[..., Words]] = {
    "luck": play.luck,
    "seat": play.seat,
    "stalemate": play.stalemate,
    "forced_stalemate": play.forced_stalemate,
    "stalling_pair": play.stalling_pair,
    "snowball": play.snowball,
    "dominance": strategies.dominance,
    "simple": strategies.simple,
    "degenerate": strategies.degenerate,
    "nothing_short_is_strong": strategies.nothing_short_is_strong,
    "looking_pays": strategies.looking_pays,
    "side": pieces.side,
    "card": pieces.card,
    "option": pieces.option,
    "never_legal": pieces.never_legal,
}


def with_sentences(result: Worded) -> Worded:
    """A copy in which every finding and claim, however deep it lies, has its words."""
    worded: Any = result
    if isinstance(result, Finding):
        worded = _finding(result)
    elif isinstance(result, ClaimResult):
        worded = _claim(result)
    elif isinstance(result, BaseModel):
        worded = result.model_copy(update={name: with_sentences(value) for name, value in result})
    elif isinstance(result, list):
        worded = [with_sentences(each) for each in result]
    elif isinstance(result, dict):
        worded = {key: with_sentences(each) for key, each in result.items()}
    return cast(Worded, worded)


def _finding(finding: Finding) -> Finding:
    if not finding.case:
        return finding
    if finding.verdict == "not-tested":
        return finding.model_copy(update={"summary": REASONS[finding.facts["reason"]]})
    words = CASES[finding.case](finding, **finding.facts)
    advice = [*(_remedy(finding, each) for each in finding.remedies), words.advice]
    if finding.remedies and finding.case == "card":  # Its advice already gives the value.
        advice = [words.advice, f"The setting is `{finding.remedies[0].setting}`."]
    elif finding.remedies and words.advice:
        advice[-1] = f"More generally: {words.advice}"
    return finding.model_copy(
        update={
            "summary": words.summary,
            "certainty": _certainty(finding, words.range),
            "notes": [*(DOUBTS[each] for each in finding.doubts), *words.notes],
            "advice": " ".join(filter(None, advice)) if finding.is_flaw else "",
        }
    )


def _certainty(finding: Finding, span: str) -> str:
    assert finding.interval is not None
    if is_exact(finding.interval) and not finding.games:
        return f"It was computed exactly: {span}."
    evidence = (
        f"{int(float(f'{finding.games:.2g}')):,} games" if finding.games else "The calculations"
    )
    if finding.trainings:
        evidence += f", by {len(finding.trainings)} separately trained computer players,"
    opening = "Not sure yet." if finding.verdict == "inconclusive" else "Sure."
    return f"{opening} {evidence} show {span}."


def _remedy(flaw: Finding, remedy: Remedy) -> str:
    setting = f"`{remedy.setting}`"
    meaning = f' It means: "{remedy.meaning}"' if remedy.meaning else ""
    if remedy.value is None:
        return f"Look at the setting {setting}, now {as_typed(remedy.was)}.{meaning}"
    opening = "Set" if remedy is flaw.remedies[0] else "Or set"
    change = f"{opening} {setting} to {as_typed(remedy.value)}, from {as_typed(remedy.was)}"
    return f"{change}{_effect(flaw, remedy)}.{meaning}"


def _effect(flaw: Finding, remedy: Remedy) -> str:
    """What a change did in trial games, whose players are not those of the finding."""
    if remedy.before is None or remedy.after is None:
        return ""
    voice, trial = Voice.of(flaw), f": in quick trials with {names.player(remedy.player)}"
    if flaw.kind == "stalemate":
        before, after = in_100(remedy.before), in_100(remedy.after)
        return f"{trial} in every seat, stalemates fell from {before} to {after} in 100"
    if flaw.case in ("seat", "side"):
        span = voice.span(remedy.before, remedy.after)
        return f"{trial} in every seat, which has a figure of its own, that went {span}"
    return f"{trial}, it then fell behind by {voice.gap(remedy.after)}"


def _claim(result: ClaimResult) -> ClaimResult:
    if result.finding:
        finding = _finding(result.finding)
        opening = "It was not tested. " if finding.verdict == "not-tested" else ""
        return result.model_copy(update={"finding": finding, "summary": opening + finding.summary})
    if result.reason:
        return result.model_copy(update={"summary": f"It was not tested. {REASONS[result.reason]}"})
    if not result.figures:
        return result.model_copy(update={"summary": result.summary or "It was not tested."})
    notes = [DOUBTS[each] for each in result.doubts]
    summary = " ".join([f"{'; '.join(_deciding_figures(result))}.", *notes])
    return result.model_copy(update={"summary": summary, "notes": notes})


def _deciding_figures(result: ClaimResult) -> list[str]:
    """Those of the parts that give the claim its verdict. If all hold, the two extremes."""
    figures = result.figures
    shown = [label for label in figures if result.parts[label] == result.verdict]
    if result.verdict in ("held", "measured") and len(shown) > 2:
        ordered = sorted(shown, key=lambda label: figures[label].mean)
        shown = [ordered[0], ordered[-1]]
    said = [
        (f"{label}: " if label else "") + spoken(figures[label], result.unit, result.turn_name)
        for label in shown[:MOST_PARTS_SAID]
    ]
    if len(shown) > MOST_PARTS_SAID:
        said.append(f"and {len(shown) - MOST_PARTS_SAID} more")
    return said
