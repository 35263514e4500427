"""Games as the network sees them.

A row holds the observation, the situation's numbers, each place's numbers, and each place's action
(-1 if it is empty). A *place* is a position in the list of legal options.
"""

from collections.abc import Sequence

import numpy as np

from deckwright.engine.batch import ANY_SEAT, Batch
from deckwright.engine.game import Game
from deckwright.engine.player import Player
from deckwright.engine.survey import count_numbers

SAMPLED_GAMES, SAMPLED_STEPS = 64, 100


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


def sample_rows(game: Game, opponents: Sequence[Player], seed: int) -> np.ndarray:
    """Rows from every stage of games that the learner plays at random."""
    batch = Batch(game, SAMPLED_GAMES, opponents, ANY_SEAT)
    batch.begin(seed)
    generator, samples = np.random.default_rng(seed), [make_rows(batch, batch.observe())]
    for _ in range(SAMPLED_STEPS):
        filled = filled_places(game, samples[-1])
        places = (generator.random(filled.shape) + filled).argmax(1)
        observations, _, ended = batch.step(actions_at(game, samples[-1], places))[0]
        batch.restart(ended, observations)
        samples.append(make_rows(batch, observations))
    return np.concatenate(samples)
