"""What a designer believes: a measure, and the range in which it should lie."""

import functools
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from deckwright.engine.game import Game
from deckwright.engine.scoring import Scoring
from deckwright.evaluation.audit.claims.measures import Measure, read_measure
from deckwright.evaluation.audit.findings.evidence import KINDS, Kind
from deckwright.evaluation.matches.statistics import Estimate
from deckwright.support.errors import InputError, suggest
from deckwright.support.names import tidy

Standing = Literal["held", "failed", "undecided", "measured"]  # The last, if there is no range.

MOST_CLAIMS = 100
LONGEST_CLAIM = 500
NEARLY_ALL = 99  # Percent of games, for "the game ends within".
ABOUT = 0.025  # Either way, for a share; for another figure, twice this part of it.

_FIGURE = r"([-+]?(?:\d{1,18}(?:\.\d{1,20})?|\.\d{1,20})) ?(?:%|per ?cent|points?)?"
_AS_TYPED = str.maketrans(
    "\N{MINUS SIGN}\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}", '-""'
)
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


def fair_seats_claim(scoring: Scoring) -> str:
    percent = round(100 * scoring.fair_share, 1)
    seats = "seat 0" if scoring.is_two_sided else "every seat"
    return f"{seats} scores {percent - 2:g} to {percent + 2:g}%"


def read_claims(game: Game, texts: Sequence[str], players: Sequence[str] = ()) -> list[Claim]:
    """`players` are the names of the designer's own, which a claim may use."""
    if len(texts) > MOST_CLAIMS:
        raise InputError(f"There are more than the limit of {MOST_CLAIMS} claims.")
    return [_read(game, text, players) for text in texts]


def read_phrase(game: Game, text: str, players: Sequence[str] = ()) -> Claim:
    """A claim, or a measure with no range."""
    return _read(game, text, players, needs_range=False)


def _read(game: Game, text: str, players: Sequence[str], needs_range: bool = True) -> Claim:
    read = functools.partial(read_measure, game, players=players)
    if len(text) > LONGEST_CLAIM:
        raise InputError(
            f"{text[:60]!r}... is longer than the limit of {LONGEST_CLAIM} characters."
        )
    words = tidy(text).translate(_AS_TYPED).rstrip(".")
    if found := re.fullmatch("(?i)there (?:is|are) no (.+)", words):
        kinds = KINDS
        named = re.sub("ies$", "y", found[1].casefold().replace(" ", "-")).removesuffix("s")
        named = re.sub(r"(?<=^snowball)ing$|(?<=powered)-\w+$", "", named)
        if named not in kinds:
            raise InputError(f"{text!r}: there is no finding {found[1]!r}. {suggest(named, kinds)}")
        return Claim(text, kind=named)
    if found := re.fullmatch(r"(?i)(?:the game ends|games end) within (\d{1,9}) (\w+)", words):
        return Claim(text, read(f"games end by {found[2]} {found[1]}"), NEARLY_ALL / 100)
    if found := re.fullmatch(
        rf"(?i)(.+) is (not )?within {_FIGURE} of the (?:best|strongest)", words
    ):
        phrase, best = "gets of the way", 1.0
        if game.scoring.is_competitive:
            phrase, best = "scores", game.scoring.fair_share
        measure, edge = read(f"{found[1]} {phrase}"), best - float(found[3]) / 100
        return Claim(text, measure, high=edge) if found[2] else Claim(text, measure, low=edge)

    # A name may hold figures of its own, so those in backticks are hidden from the search.
    hidden = re.sub("`[^`]*`", lambda name: "x" * len(name[0]), words)
    if not (found := _RANGE.search(hidden)):
        if re.search("(?i) beats ", hidden):
            return Claim(text, read(words), low=0)
        if not needs_range:
            return Claim(text, read(words))
        raise InputError(f'{text!r} needs a range, such as "48 to 52%", "under 1%" or "about 70%".')
    try:
        measure = read(words[: found.start()] + words[found.end() :])
    except InputError as error:
        raise InputError(f"The claim {text!r} cannot be read. {error}") from None
    is_share = measure.unit in ("%", "points")
    if not is_share and re.search("(?i)%|per ?cent", found[0]):
        raise InputError(f"{text!r} is about a {measure.unit}, which is no percentage.")
    if measure.unit == "%" and _looks_like_a_fraction(found):
        raise InputError(f"{text!r} is about a percentage. Write a half as 50%, or else add the %.")
    first, second, figure = (float(found[n] or 0) / (100 if is_share else 1) for n in (1, 2, 4))
    word = (found[3] or "").casefold()
    if not word:
        return Claim(text, measure, *sorted((first, second)))  # type: ignore[arg-type]
    if word == "about":
        reach = ABOUT if is_share else 2 * ABOUT * abs(figure)
        return Claim(text, measure, figure - reach, figure + reach)
    is_ceiling = word in ("under", "below", "less than", "at most")
    return Claim(text, measure, high=figure) if is_ceiling else Claim(text, measure, low=figure)


def _looks_like_a_fraction(found: re.Match[str]) -> bool:
    """A bare 0.48 to 0.52 is more likely 48 to 52% than half of one percent."""
    figures = [float(found[n]) for n in (1, 2, 4) if found[n]]
    has_unit = re.search("(?i)%|cent|point", found[0])
    return not has_unit and max(figures) <= 1 and any(0 < each < 1 for each in figures)
