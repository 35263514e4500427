"""Each seat's score between equal players, at each number of players that the game allows."""

import functools

from deckwright.engine.scoring import Scoring
from deckwright.engine.table import Table
from deckwright.evaluation.audit.arena import Question
from deckwright.evaluation.audit.measurements import NotTested, Seat
from deckwright.evaluation.audit.measuring.bench import Bench

DEALS = 12  # That are enough to tell whether seat 0 always moves first.


def measure_seats(bench: Bench) -> list[Seat] | NotTested:
    game = bench.game
    if not game.definition.equal_seats(game.settings) and game.scoring.is_competitive:
        return NotTested("unequal-seats")
    tables = [each for each in (bench, *bench.at_other_sizes) if each.scoring.is_competitive]
    if not tables:
        return NotTested("no-opponents")
    margin = bench.brief.margins.seat / 100
    seats = [(table, seat) for table in tables for seat in _distinct_seats(table.scoring)]
    bench.arena.settle(
        [
            Question(
                functools.partial(table.seat_score, table.roster.experts, seat),
                [table.scoring.fair_share - margin, table.scoring.fair_share + margin],
            )
            for table, seat in seats
        ]
    )
    return [_measured(table, seat, is_usual_size=table is bench) for table, seat in seats]


def _distinct_seats(scoring: Scoring) -> range:
    """Between two teams, the first seat's score tells all the others."""
    return range(scoring.seats if scoring.is_free_for_all else 1)


def _measured(bench: Bench, seat: int, is_usual_size: bool) -> Seat:
    experts = bench.roster.experts
    weaker = bench.roster.weaker_players if is_usual_size else []
    return Seat(
        player=experts.name,
        score=bench.seat_score(experts, seat),
        with_others={
            each.name: bench.seat_score(each, seat).interval
            for each in weaker
            if bench.plays_every_side(each)
        },
        sides=bench.game.side_names,
        number=seat,
        scoring=bench.scoring,
        is_usual_size=is_usual_size,
        moves_in_seat_order=all(Table(bench.game, deal).mover == 0 for deal in range(DEALS)),
    )
