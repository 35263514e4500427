"""How large a game's inputs, rewards and leads usually are, from random play."""

from typing import NamedTuple

import numpy as np

from deckwright.agents.loading import RANDOM, load_player
from deckwright.engine.chance import derive_seed
from deckwright.engine.game import Game
from deckwright.engine.simulation.batch import EVERY_SEAT, Batch
from deckwright.engine.simulation.sampling import game_length
from deckwright.engine.simulation.survey import count_numbers, leads

GAMES, FEWEST_STEPS, MOST_STEPS = 32, 100, 1_000
LEAST_SPREAD = 0.5
LEAST_CORRELATION = 0.1


class Scales(NamedTuple):
    """A network subtracts each centre from its inputs, and multiplies them by the scale."""

    centre: np.ndarray  # Of the observation, and then the situation's numbers.
    scale: np.ndarray
    numbers_centre: np.ndarray  # Of an option's numbers.
    numbers_scale: np.ndarray
    reward: float  # Of a whole game.
    lead_weight: float  # It brings a final lead to about 1. It is 0 if the lead is no guide.


def measure_scales(game: Game) -> Scales:
    """They depend on the game alone, so that a resumed run has the same."""
    length = game_length(game, [load_player(game, RANDOM)], 8)
    batch, seed = Batch(game, GAMES, [], EVERY_SEAT), derive_seed("scales")
    batch.begin(seed)
    generator, observations = np.random.default_rng(seed), batch.observe()
    inputs, numbers, rewards, final_leads = [], [], [], []
    for _ in range(int(np.clip(1.5 * length, FEWEST_STEPS, MOST_STEPS))):
        counted = count_numbers(game, batch.states)
        inputs.append(np.hstack([observations, counted.situations]))
        numbers.append(counted.options[counted.actions >= 0])
        actions = (batch.masks + generator.random(batch.masks.shape)).argmax(1)
        observations, _, ended = batch.step(actions)[0]
        rewards += batch.states["reward"][ended, 0].tolist()
        final_leads += leads(game, batch.states)[ended].tolist()
        batch.restart(ended, observations)

    centre, scale = centre_and_scale(np.concatenate(inputs))
    scale[: game.observation_size] = 1  # Observations are scaled already.
    # Random play may never reach the large rewards, so their range has a say too.
    reach = max(map(abs, game.reward_range)) or 1.0
    reward = np.clip(_root_mean_square(rewards), min(reach**0.5, reach), reach)
    is_guide = game.lead_address and _goes_with(final_leads, rewards)
    lead = 1 / max(_root_mean_square(final_leads), 1.0) if is_guide else 0.0
    return Scales(centre, scale, *centre_and_scale(np.concatenate(numbers)), float(reward), lead)


def _goes_with(leads: list[float], rewards: list[float]) -> bool:
    """Whether the seat that ends ahead tends to win. If play cannot tell, it is trusted."""
    if len({*leads}) < 2 or len({*rewards}) < 2:
        return True
    return bool(np.corrcoef(leads, rewards)[0, 1] > LEAST_CORRELATION)


def centre_and_scale(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    if not len(rows):
        return np.zeros(rows.shape[1], np.float32), np.ones(rows.shape[1], np.float32)
    scale = 1 / rows.std(0, np.float64).clip(min=LEAST_SPREAD)
    return rows.mean(0, np.float64).astype(np.float32), scale.astype(np.float32)


def _root_mean_square(values: list[float]) -> float:
    return float(np.sqrt(np.square(values).sum() / max(len(values), 1)))
