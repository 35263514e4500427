"""The fourth stage: measure the frozen players on fresh deals, for some kinds of finding."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from deckwright.evaluation.audit.brief import Needs
from deckwright.evaluation.audit.findings.evidence import STRATEGY_KINDS, Kind
from deckwright.evaluation.audit.measurements import Measurements
from deckwright.evaluation.audit.measuring.bench import Bench, Benches
from deckwright.evaluation.audit.measuring.candidates import measure_candidates
from deckwright.evaluation.audit.measuring.cards import measure_cards
from deckwright.evaluation.audit.measuring.options import measure_options
from deckwright.evaluation.audit.measuring.play import (
    measure_lead,
    measure_skill,
    measure_stalemates,
)
from deckwright.evaluation.audit.measuring.seats import measure_seats
from deckwright.evaluation.audit.measuring.sides import measure_sides
from deckwright.support.progress import OnProgress


class _Part(NamedTuple):
    measure: Callable[[Bench], Any]
    kinds: Collection[Kind]  # The findings that rest on it.
    needs: Needs
    work: float  # For close calls, as a multiple of the tournament's. What is left passes on.


# By the field of `Measurements`.
_PARTS = {
    "skill": _Part(
        measure_skill,
        ["luck-dominated", *STRATEGY_KINDS],
        Needs(strongest=True, exploiters=True),
        0.2,
    ),
    "seats": _Part(measure_seats, ["seat-advantage"], Needs(strongest=True, other_sizes=True), 0.8),
    "stalemates": _Part(
        measure_stalemates, ["stalemate"], Needs(strongest=True, staller=True), 0.2
    ),
    "lead": _Part(measure_lead, ["snowball"], Needs(strongest=True), 0.2),
    "candidates": _Part(
        measure_candidates,
        STRATEGY_KINDS,
        Needs(strongest=True, strategies=True, exploiters=True),
        0.5,
    ),
    "sides": _Part(measure_sides, ["overpowered", "stalemate"], Needs(all_sides=True), 0.5),
    "cards": _Part(
        measure_cards, ["overpowered", "underpowered"], Needs(all_sides=True, obliged=True), 0
    ),
    "options": _Part(
        measure_options, ["dead-option", "underpowered"], Needs(all_sides=True, obliged=True), 2
    ),
}


def needs_of(kinds: Collection[Kind]) -> Needs:
    needs = Needs()
    for part in _asked(kinds).values():
        needs |= part.needs
    return needs


def measure(benches: Benches, kinds: Collection[Kind], on_progress: OnProgress) -> Measurements:
    parts, work = _asked(kinds), benches.usual.brief.effort.work

    def run(part: _Part) -> Any:
        return part.measure(benches.all_sides if part.needs.all_sides else benches.usual)

    for index, part in enumerate(parts.values()):
        benches.arena.allow(part.work * work)
        run(part)
        on_progress((index + 1) / len(parts))
    # Parts share matches. So they are read again, with no more games, to have the sharpest of each.
    benches.arena.close()
    measured = {name: run(part) for name, part in parts.items()}
    return Measurements(benches.usual.scoring, benches.usual.roster.stakes, **measured)


def _asked(kinds: Collection[Kind]) -> dict[str, _Part]:
    return {name: part for name, part in _PARTS.items() if {*part.kinds} & {*kinds}}
