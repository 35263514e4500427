"""Positions that a player meets, with what it would do in each."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from deckwright.engine.chance import derive_seed
from deckwright.engine.game import Game
from deckwright.engine.players.player import Lineup, Player
from deckwright.engine.simulation.batch import EVERY_SEAT, Batch
from deckwright.engine.simulation.playouts import play_deals
from deckwright.engine.simulation.survey import Counted, count_numbers

FEWEST_STEPS = 100


class Moment(NamedTuple):
    """One step of many games. Those that have just ended have no options."""

    states: np.ndarray
    counted: Counted
    odds: np.ndarray  # By state and place.


def game_length(game: Game, players: list[Player], games: int) -> float:
    """The mean number of decisions in a few games, for sharing out work."""
    counts = play_deals(
        game,
        Lineup(game, players),
        seed=derive_seed("length"),
        deals=games,
        rotates=False,
        threads=1,
        summarise=lambda played: int(played.courses["decisions"].sum()),
    )
    return max(sum(counts) / games, 1.0)


def wander(
    game: Game,
    player: Player,
    decisions: int,
    straying: float,
    seed: int,
    for_redeals: bool = False,
) -> Iterator[Moment]:
    """The player takes every seat. `straying` of its moves are random, to show what it avoids."""
    # Few enough games at once that each can be played to its end, twice over.
    steps = min(max(FEWEST_STEPS, int(2 * game_length(game, [player], 4))), decisions)
    size = decisions // steps
    batch = Batch(game, size, [player], EVERY_SEAT, for_redeals)
    batch.begin(derive_seed("pictures", seed))
    generator = np.random.default_rng(derive_seed("straying", seed))
    for step in range(steps):
        counted, odds = count_numbers(game, batch.states), batch.odds(derive_seed(seed, step))
        yield Moment(batch.states.copy(), counted, odds)
        weights = np.where(generator.random((size, 1)) < straying, counted.actions >= 0, odds)
        places = (weights / generator.exponential(size=odds.shape)).argmax(1)
        batch.step(counted.actions[np.arange(size), places].clip(0))
