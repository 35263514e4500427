"""What a designer believes: a measure, and the range in which it should lie."""

import functools
import math
import re
import typing
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from deckwright.engine.game import Game
from deckwright.engine.provenance import Result
from deckwright.evaluation.arena import Question
from deckwright.evaluation.findings.evidence import Finding, Kind
from deckwright.evaluation.lab import Lab
from deckwright.evaluation.measures import Measure, read_measure
from deckwright.evaluation.statistics import Estimate
from deckwright.evaluation.units import Unit, spoken
from deckwright.support.errors import InputError, suggest

Standing = Literal["held", "failed", "undecided", "measured"]  # The last, if there is no range.

MOST_CLAIMS = 100
SHARE_OF_WORK = 2
NEARLY_ALL = 99  # Percent of games, for "the game ends within".
ABOUT = 0.025  # Either way, for a share; for another figure, twice this part of it.

_FIGURE = r"([-+]?\d*\.?\d+) ?(?:%|percent|points?)?"
_RANGE = re.compile(
    rf"(?<!\S)(?:between |from |within )?{_FIGURE} ?(?:to|and|-|\N{{EN DASH}}) ?{_FIGURE}(?!\S)"
    rf"|\b(under|below|less than|at most|over|above|more than|at least|about) {_FIGURE}(?!\S)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Claim:
    """It is about a measure, or else says that no finding of a kind is confirmed."""

    text: str
    measure: Measure | None = None
    low: float = -math.inf
    high: float = math.inf
    kind: Kind | None = None

    @property
    def edges(self) -> list[float]:
        return [each for each in (self.low, self.high) if math.isfinite(each)]

    def standing(self, estimate: Estimate) -> Standing:
        if not self.edges:
            return "measured"
        if self.low <= estimate.low and estimate.high <= self.high:
            return "held"
        return "failed" if estimate.high < self.low or estimate.low > self.high else "undecided"

    def miss(self, figure: float, slack: float = 0) -> float:
        """How far it is outside the range, once that is narrowed by the slack."""
        return max(self.low + slack - figure, figure - self.high + slack, 0)


class ClaimResult(Result):
    claim: str
    verdict: Standing
    summary: str
    unit: Unit = "%"
    figures: dict[str, Estimate] = Field(default_factory=dict)  # By part; "" if it has one.
    parts: dict[str, Standing] = Field(default_factory=dict)
    edges: list[float] = Field(default_factory=list)  # Of its range.


def read_claims(game: Game, texts: Sequence[str]) -> list[Claim]:
    if len(texts) > MOST_CLAIMS:
        raise InputError(f"There are more than the limit of {MOST_CLAIMS} claims.")
    return [_read(game, text) for text in texts]


def read_phrase(game: Game, text: str) -> Claim:
    """A claim, or a measure with no range."""
    return _read(game, text, needs_range=False)


def _read(game: Game, text: str, needs_range: bool = True) -> Claim:
    words = " ".join(text.replace("\N{MINUS SIGN}", "-").split()).rstrip(".")
    if found := re.fullmatch("(?i)there (?:is|are) no (.+)", words):
        kinds = typing.get_args(Kind)
        named = re.sub("ies$", "y", found[1].casefold().replace(" ", "-")).removesuffix("s")
        named = re.sub(r"(?<=^snowball)ing$|(?<=^overpowered)-\w+$", "", named)
        if named not in kinds:
            raise InputError(f"{text!r}: there is no finding {found[1]!r}. {suggest(named, kinds)}")
        return Claim(text, kind=typing.cast(Kind, named))
    if found := re.fullmatch(r"(?i)(?:the game ends|games end) within (\d+) (\w+)", words):
        return Claim(
            text, read_measure(game, f"games end by {found[2]} {found[1]}"), NEARLY_ALL / 100
        )
    if found := re.fullmatch(
        rf"(?i)(.+) is (not )?within {_FIGURE} of the (?:best|strongest)", words
    ):
        phrase, best = ("scores", 0.5) if game.seats == 2 else ("gets of the way", 1)
        measure, edge = read_measure(game, f"{found[1]} {phrase}"), best - float(found[3]) / 100
        return Claim(text, measure, high=edge) if found[2] else Claim(text, measure, low=edge)

    # A name may hold figures of its own, so those in backticks are hidden from the search.
    hidden = re.sub("`[^`]*`", lambda name: "x" * len(name[0]), words)
    if not (found := _RANGE.search(hidden)):
        if re.search("(?i) beats ", hidden):
            return Claim(text, read_measure(game, words), low=0)
        if not needs_range:
            return Claim(text, read_measure(game, words))
        raise InputError(f'{text!r} needs a range, such as "48 to 52%", "under 1%" or "about 70%".')
    try:
        measure = read_measure(game, words[: found.start()] + words[found.end() :])
    except InputError as error:
        raise InputError(f"The claim {text!r} cannot be read. {error}") from None
    is_share = measure.unit in ("%", "points")
    if not is_share and re.search("%|percent", found[0]):
        raise InputError(f"{text!r} is about a {measure.unit}, which is no percentage.")
    first, second, figure = (float(found[n] or 0) / (100 if is_share else 1) for n in (1, 2, 4))
    word = (found[3] or "").casefold()
    if not word:
        return Claim(text, measure, *sorted((first, second)))  # type: ignore[arg-type]
    if word == "about":
        reach = ABOUT if is_share else 2 * ABOUT * abs(figure)
        return Claim(text, measure, figure - reach, figure + reach)
    is_ceiling = word in ("under", "below", "less than", "at most")
    return Claim(text, measure, high=figure) if is_ceiling else Claim(text, measure, low=figure)


def settle_claims(lab: Lab, claims: Sequence[Claim]) -> None:
    """Play more games for the claims that are neither held nor failed."""
    measured = [(claim, claim.measure) for claim in claims if claim.measure]
    for arena in dict.fromkeys(measure.lab_for(lab).arena for _, measure in measured):
        arena.allow(SHARE_OF_WORK * lab.effort.work)
        arena.settle(
            [
                Question(functools.partial(part, lab), (claim.low, claim.high))
                for claim, measure in measured
                if measure.lab_for(lab).arena is arena
                for part in measure.parts.values()
            ]
        )
        arena.forfeit()


def judge_claim(lab: Lab, claim: Claim, findings: Sequence[Finding] = ()) -> ClaimResult:
    if claim.measure is None:
        return _by_findings(claim, [each for each in findings if each.kind == claim.kind])
    figures, unit = claim.measure.of(lab), claim.measure.unit
    standings = {label: claim.standing(each) for label, each in figures.items()}
    verdict = next(each for each in _WORST_FIRST if each in standings.values())
    shown = [label for label in figures if standings[label] == verdict]
    if verdict in ("held", "measured") and len(shown) > 2:
        ordered = sorted(shown, key=lambda label: figures[label].mean)
        shown = [ordered[0], ordered[-1]]
    said = [f"{label}{': ' * bool(label)}{spoken(figures[label], unit)}" for label in shown[:4]]
    summary = "; ".join(said) + f"; and {len(shown) - 4} more" * (len(shown) > 4)
    return ClaimResult(
        claim=claim.text,
        verdict=verdict,
        summary=f"{summary}.",
        unit=unit,
        figures=figures,
        parts=standings,
        edges=claim.edges,
    )


_WORST_FIRST: tuple[Standing, ...] = "failed", "undecided", "held", "measured"


def _by_findings(claim: Claim, findings: list[Finding]) -> ClaimResult:
    tested = [each for each in findings if each.verdict != "not-tested"]
    for verdict, standing in (
        ("confirmed", "failed"),
        ("inconclusive", "undecided"),
        ("ruled-out", "held"),
    ):
        if found := [each for each in tested if each.verdict == verdict]:
            return ClaimResult(claim=claim.text, verdict=standing, summary=found[0].summary)  # type: ignore[arg-type]
    summary = " ".join(["It was not tested.", *(each.summary for each in findings[:1])])
    return ClaimResult(claim=claim.text, verdict="undecided", summary=summary)
