"""What `solve` reports: a game's value, how exploitable players are, and a table of odds."""

import itertools
from pathlib import Path

from deckwright.agents.exact.solver import Solver, Strength
from deckwright.engine.game import Game
from deckwright.engine.provenance import Provenance, Result
from deckwright.support.errors import InputError
from deckwright.support.progress import OnProgress


class OddsRow(Result):
    settings: dict[str, int]
    odds: float


class Odds(Result):
    meaning: str
    rows: list[OddsRow]


class SolveResult(Strength, Provenance):
    has_converged: bool  # Whether it reached the exploitability that was asked for.
    has_one_value: bool  # Whether all of the game's equilibria pay the same.
    is_optimal: bool  # Both of those.
    situations: int
    seconds: float
    out: Path | None
    players: dict[str, Strength]  # Others that were measured.
    odds: Odds | None


def odds_table(game: Game, on_progress: OnProgress) -> Odds:
    table = game.definition.odds_table
    if table is None:
        raise InputError(f"{game.id} has no table of odds. Leave out --odds.")
    cases = [
        dict(zip(table.axes, each, strict=True)) for each in itertools.product(*table.axes.values())
    ]
    rows = []
    for case in cases:
        strength = Solver(game.with_settings({**table.fixed, **case})).solve()[1]
        rows.append(OddsRow(settings=case, odds=strength.value))
        on_progress(len(rows) / len(cases))
    return Odds(meaning=table.meaning, rows=rows)
