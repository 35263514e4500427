"""Games as the torch network sees them.

A row holds the observation, the situation's numbers, each place's numbers, and each place's action
(-1 if it is empty). A *place* is a position in the list of legal options.
"""

import numpy as np

from deckwright.engine.game import Game
from deckwright.engine.simulation.batch import Batch
from deckwright.engine.simulation.survey import count_numbers


def row_width(game: Game) -> int:
    situations, per_option = len(game.numbers.of_situation), len(game.numbers.of_option)
    return game.observation_size + situations + game.most_options * (per_option + 1)


def make_rows(batch: Batch, observations: np.ndarray) -> np.ndarray:
    situations, options, actions = count_numbers(batch.game, batch.states)
    parts = observations, situations, options.reshape(batch.size, -1), actions
    return np.concatenate(parts, axis=1, dtype=np.float32)


def filled_places(game: Game, rows: np.ndarray) -> np.ndarray:
    """A game that ended before the learner's first move has no options, and takes place 0."""
    filled: np.ndarray = rows[:, -game.most_options :] >= 0
    filled[:, 0] = True
    return filled


def actions_at(game: Game, rows: np.ndarray, places: np.ndarray) -> np.ndarray:
    actions = rows[np.arange(len(rows)), places - game.most_options].astype(np.int64)
    return np.where(rows[:, -game.most_options] < 0, 0, actions)
