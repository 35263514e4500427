"""Measures over a range of rules, and the points at which a verdict turns."""

import functools
import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from deckwright.engine.game import Game
from deckwright.engine.provenance import Provenance, Result, provenance
from deckwright.evaluation.audit.brief import Conditions
from deckwright.evaluation.audit.claims.judging import ClaimResult
from deckwright.evaluation.audit.claims.reading import Claim, read_phrase
from deckwright.evaluation.matches.statistics import Estimate
from deckwright.evaluation.studies.jobs import Measured, Measuring
from deckwright.evaluation.studies.runner import Runner
from deckwright.evaluation.studies.variation import Variation
from deckwright.support.errors import InputError
from deckwright.support.progress import OnProgress

MOST_POINTS = 1_000


class Point(Result):
    values: dict[str, Any]
    results: dict[str, ClaimResult]  # By phrase.


class Turn(Result):
    """Where a measure crosses an edge of its claim, by straight lines between the points."""

    phrase: str
    part: str
    setting: str
    others: dict[str, Any]
    edge: float
    at: float
    low: float  # Where the ends of the intervals cross it.
    high: float


class SweepResult(Provenance):
    effort: str
    varied: list[str]
    phrases: list[str]
    points: list[Point]
    turns: list[Turn]


@dataclass(frozen=True)
class Sweep:
    game: Game
    variations: Sequence[Variation]
    phrases: Sequence[str]
    players: Sequence[str] = ()  # The names of the designer's own.

    def check(self) -> None:
        """Refuse it now, before any work, if a point's rules or phrases are wrong."""
        _ = self.games

    @functools.cached_property
    def games(self) -> list[tuple[dict[str, Any], Game]]:
        if (
            len(self.variations) > 2
            or math.prod(len(each.values) for each in self.variations) > MOST_POINTS
        ):
            raise InputError(
                f"A sweep varies two settings at most, over {MOST_POINTS:,} points at most."
            )
        points = []
        for values in itertools.product(*(each.values for each in self.variations)):
            changes = dict(zip((each.address for each in self.variations), values, strict=True))
            try:
                points.append((changes, self.game.with_settings(changes)))
                for phrase in self.phrases:
                    read_phrase(points[-1][1], phrase, self.players)
            except InputError as error:
                where = ", ".join(f"{name} = {value}" for name, value in changes.items())
                raise InputError(f"At {where}: {error}" if where else str(error)) from None
        return points


def run_sweeps(
    sweeps: Sequence[Sweep], conditions: Conditions, runner: Runner, on_progress: OnProgress
) -> list[SweepResult]:
    """Points with the same rules share their players. Every point meets the same deals."""
    wanted: dict[str, tuple[Game, dict[str, Claim]]] = {}
    for sweep in sweeps:
        for _, game in sweep.games:
            for phrase in sweep.phrases:
                claims = wanted.setdefault(_key(game), (game, {}))[1]
                claims[phrase] = read_phrase(game, phrase, sweep.players)
    # A figure can rest on three measurements, such as a player's, `random`'s and the strongest's.
    count = 3 * sum(
        len(c.measure.parts) if c.measure else 50
        for _, each in wanted.values()
        for c in each.values()
    )
    jobs = [
        Measuring(game, conditions, tuple(phrases), count, first_look=1)
        for game, phrases in wanted.values()
    ]
    for job in jobs:
        job.check()
    measured = dict(zip(wanted, runner.run_all(jobs, on_progress), strict=True))
    return [_result(sweep, measured, conditions) for sweep in sweeps]


def _key(game: Game) -> str:
    return game.reference + game.settings.model_dump_json()


def _result(sweep: Sweep, measured: dict[str, Measured], conditions: Conditions) -> SweepResult:
    points = [
        Point(values=values, results={p: measured[_key(game)].results[p] for p in sweep.phrases})
        for values, game in sweep.games
    ]
    claims = [read_phrase(sweep.games[0][1], each, sweep.players) for each in sweep.phrases]
    ordered = [each.address for each in sweep.variations if each.is_ordered]
    return SweepResult(
        **provenance(sweep.game, conditions.seed),
        effort=conditions.effort.name,
        varied=[each.address for each in sweep.variations],
        phrases=list(sweep.phrases),
        points=points,
        turns=[
            turn
            for claim in claims
            for setting in ordered[:1]
            for turn in _turns(points, claim, setting)
        ],
    )


def _turns(points: list[Point], claim: Claim, setting: str) -> list[Turn]:
    lines: dict[tuple[str, tuple[tuple[str, Any], ...]], list[tuple[float, Estimate]]] = {}
    for point in sorted(points, key=lambda each: each.values[setting]):
        others = tuple((name, value) for name, value in point.values.items() if name != setting)
        result = point.results[claim.text]
        for part, figure in result.figures.items() if result.is_sound else ():
            lines.setdefault((part, others), []).append((point.values[setting], figure))
    turns = []
    for ((part, others), line), edge in itertools.product(
        lines.items(), filter(math.isfinite, (claim.low, claim.high))
    ):
        # Noise along an edge is no turn: the figure must be clearly on one side, then on the other.
        clear = [at for at, (_, figure) in enumerate(line) if not figure.low <= edge <= figure.high]
        for first, last in itertools.pairwise(clear):
            if (line[first][1].mean > edge) != (line[last][1].mean > edge):
                stretch = line[first : last + 1]
                means, lows, highs = (
                    _crossings(stretch, end, edge) for end in ("mean", "low", "high")
                )
                at, ends = means[len(means) // 2], lows + highs
                turns.append(
                    Turn(
                        phrase=claim.text,
                        part=part,
                        setting=setting,
                        others=dict(others),
                        edge=edge,
                        at=at,
                        low=min(ends),
                        high=max(ends),
                    )
                )
    return turns


def _crossings(line: list[tuple[float, Estimate]], end: str, edge: float) -> list[float]:
    heights = [(x, getattr(figure, end) - edge) for x, figure in line]
    return [
        x + (next_x - x) * y / (y - next_y)
        for (x, y), (next_x, next_y) in itertools.pairwise(heights)
        if (y > 0) != (next_y > 0)
    ]
