"""What a player does, as tables over two named numbers. They work for any player of any game."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from deckwright.engine.definition import Picture
from deckwright.engine.game import Game
from deckwright.engine.players.player import Player
from deckwright.engine.provenance import Provenance, Result, provenance
from deckwright.engine.simulation.sampling import wander
from deckwright.engine.simulation.survey import Counted
from deckwright.support.errors import InputError, suggest

DECISIONS = 100_000
DECISIONS_BY_SEARCH = 5_000
STRAYING = 0.15  # Random moves, which show positions that the player itself would avoid.


class Cell(Result):
    row: int
    column: int
    offered: int  # Decisions that had such an option.
    taken: float  # The mean chance of taking one.


class PolicyChart(Result):
    title: str
    rows: str
    columns: str
    when: dict[str, int]
    cells: list[Cell]


class PolicyCharts(Provenance):
    player: str
    charts: list[PolicyChart]


def chart_policy(
    game: Game, player: Player, pictures: Sequence[Picture], seed: int, decisions: int = DECISIONS
) -> PolicyCharts:
    """The player takes every seat."""
    for picture in pictures:
        for name in (picture.rows, picture.columns, *picture.when):
            if name not in game.numbers.names:
                raise InputError(
                    f"{name!r} is not a named number. {suggest(name, game.numbers.names)}"
                )
    totals: list[dict[tuple[int, int], np.ndarray]] = [
        defaultdict(lambda: np.zeros(2)) for _ in pictures
    ]
    decisions = DECISIONS_BY_SEARCH if player.samples else decisions
    for _, counted, odds in wander(game, player, decisions, STRAYING, seed) if pictures else ():
        for picture, cells in zip(pictures, totals, strict=True):
            _add(game, picture, counted, odds, cells)
    return PolicyCharts(
        **provenance(game, seed),
        player=player.name,
        charts=[
            PolicyChart(
                **vars(picture),
                cells=[
                    Cell(row=row, column=column, offered=int(offered), taken=taken / offered)
                    for (row, column), (offered, taken) in sorted(cells.items())
                ],
            )
            for picture, cells in zip(pictures, totals, strict=True)
        ],
    )


def _add(
    game: Game,
    picture: Picture,
    counted: Counted,
    odds: np.ndarray,
    cells: dict[tuple[int, int], np.ndarray],
) -> None:
    def number(name: str) -> np.ndarray:
        index = game.numbers.names.index(name) - counted.situations.shape[1]
        values = counted.options[:, :, index] if index >= 0 else counted.situations[:, index, None]
        return np.broadcast_to(values, odds.shape).astype(np.int64)

    offered = counted.actions >= 0
    shown = offered & (offered.sum(1, keepdims=True) > 1)  # A forced move says nothing of a player.
    for name, value in picture.when.items():
        shown &= number(name) == value
    where = np.stack([number(picture.rows)[shown], number(picture.columns)[shown]], axis=1)
    found, which = np.unique(where, axis=0, return_inverse=True)
    # Several options of one decision may share a cell. Their odds add up, and it is offered once.
    decisions = np.unique(np.nonzero(shown)[0] * len(found) + which) % max(len(found), 1)
    sums = zip(np.bincount(decisions), np.bincount(which, odds[shown]), strict=True)
    for (row, column), offered_and_taken in zip(found.tolist(), sums, strict=True):
        cells[row, column] += offered_and_taken
