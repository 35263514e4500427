"""Each hero or warrior against each other, played by those who have learnt them all."""

import functools
import itertools

from deckwright.evaluation.audit.arena import Question
from deckwright.evaluation.audit.contestants import Sample
from deckwright.evaluation.audit.figures import Figure, least
from deckwright.evaluation.audit.matches import Venue
from deckwright.evaluation.audit.measurements import Sides, SidesNotCompared
from deckwright.evaluation.audit.measuring.bench import Bench
from deckwright.evaluation.audit.players.recruiting import draws_sides
from deckwright.evaluation.matches.match import Meeting
from deckwright.evaluation.matches.statistics import Estimate, independent_average

MEETINGS_OF_WORK, LARGEST_SHARE = 40, 4  # For all the pairings together, and for one.


def measure_sides(bench: Bench) -> Sides | SidesNotCompared | None:
    definition, sides, margins = bench.game.definition, bench.game.all_sides, bench.brief.margins
    if definition.sides is None or len(sides) < 2:
        return None
    if not bench.scoring.is_competitive:
        return SidesNotCompared(definition.sides.noun, can_stall=False, has_opponents=False)
    if not draws_sides(bench.game):
        return SidesNotCompared(definition.sides.noun, definition.can_stall)
    pairs = list(itertools.combinations_with_replacement(sides, 2)) if definition.can_stall else []
    stalls = {pair: functools.partial(side_stalemates, bench, *pair) for pair in pairs}
    # One pairing that stalls settles the matter, whatever the others do.
    if all(each().low <= margins.stalemate / 100 for each in stalls.values()):
        bench.arena.settle([Question(each, [margins.stalemate / 100]) for each in stalls.values()])
    while bench.arena.sharpen(
        functools.partial(side_score, bench, side, other)
        for side in sides
        for other in _open_answers(bench, side)
    ):
        pass
    return Sides(
        noun=definition.sides.noun,
        scores={side: _scores(bench, side) for side in sides},
        against_the_rest={side: field_score(bench, side) for side in sides},
        stalemates={pair: measure() for pair, measure in stalls.items()},
        scoring=bench.scoring,
    )


def side_score(bench: Bench, side: str, other: str) -> Figure:
    """In each seat in turn, with the other side in all the others."""
    measure = functools.partial(_score, bench, side, [other])
    return bench.matches.figure(measure, bench.roster.experts, is_mirror=True).within(0, 1)


def field_score(bench: Bench, side: str) -> Figure:
    others = [each for each in bench.game.all_sides if each != side]
    measure = functools.partial(_score, bench, side, others)
    return bench.matches.figure(measure, bench.roster.experts, is_mirror=True).within(0, 1)


def side_stalemates(bench: Bench, side: str, other: str) -> Figure:
    def measure(sample: Sample) -> Estimate:
        seatings = dict.fromkeys(_seatings(bench, side, other))
        return independent_average([_between(bench, sample, each).stalemates for each in seatings])

    return bench.matches.figure(measure, bench.roster.experts, is_mirror=True).within(0, 1)


def _scores(bench: Bench, side: str) -> dict[str, Figure]:
    return {each: side_score(bench, side, each) for each in bench.game.all_sides if each != side}


def _open_answers(bench: Bench, side: str) -> list[str]:
    """The other side whose games might settle whether this one is too strong, if there is one."""
    scores, margin = _scores(bench, side), bench.scoring.rebased(bench.brief.margins.side / 100)
    if (
        not least(list(scores.values())).crosses([margin])
        or field_score(bench, side).high <= margin
    ):
        return []
    hardest = min(scores, key=lambda other: scores[other].low)
    return [hardest] if scores[hardest].needs_games([margin]) else []


def _score(bench: Bench, side: str, others: list[str], sample: Sample) -> Estimate:
    return independent_average(
        [
            _between(bench, sample, seating).score_at(seating.index(side))
            for other in others
            for seating in _seatings(bench, side, other)
        ]
    )


def _seatings(bench: Bench, side: str, other: str) -> list[tuple[str, ...]]:
    return [tuple(other if each else side for each in row) for row in bench.scoring.seatings(2)]


def _between(bench: Bench, sample: Sample, seating: tuple[str, ...]) -> Meeting:
    sides = bench.game.all_sides
    seats = tuple(map(sides.index, seating))
    share = min(MEETINGS_OF_WORK / len(sides) ** 2, LARGEST_SHARE)
    venue = bench.arena.once(
        ("venue", seats), lambda seed: Venue(bench.game.seating(seats), f"sides {seats}", share)
    )
    return bench.matches.mirror(sample, bench.roster.experts, venue)
