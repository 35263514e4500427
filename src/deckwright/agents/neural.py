"""A trained network as a player. It runs in the compiled engine, so playing needs no torch.

context = relu(observation @ observation_in + situation @ situation_in + context_bias)
shared  = context @ context_out + situation @ situation_out + option_bias
option  = relu(shared + numbers @ numbers_in + action_in[action])
score   = relu(option @ hidden + hidden_bias) @ score
"""

import math
from collections.abc import Mapping, Sequence
from typing import Self

import numpy as np
from pydantic import Field, NonNegativeInt

from deckwright.engine import moves
from deckwright.engine.game import Game
from deckwright.engine.jit import rule
from deckwright.engine.native import array_at
from deckwright.engine.player import Player, Policy, settle_on
from deckwright.engine.provenance import Result
from deckwright.engine.records import Record
from deckwright.support.errors import InputError

WIDEST = 1024


class Network(Result):
    """A network's inputs, by name. A game may gain inputs later; the network then ignores them."""

    width: int = Field(ge=1, le=WIDEST)
    mixed: bool  # Whether it samples from its softmax, or always takes the best score.
    observation: dict[str, NonNegativeInt]
    situation_numbers: list[str]
    option_numbers: list[str]
    actions: list[str]

    @classmethod
    def for_game(cls, game: Game, width: int, mixed: bool) -> Self:
        return cls(
            width=width,
            mixed=mixed,
            observation={part.name: part.size for part in game.slices},
            situation_numbers=list(game.numbers.of_situation),
            option_numbers=list(game.numbers.of_option),
            actions=game.action_names,
        )

    def rows(self) -> dict[str, Sequence[str]]:
        """Each weight matrix and what its rows stand for, in the order of the compiled memory."""
        units = [str(unit) for unit in range(self.width)]
        places = [f"{name}[{at}]" for name, size in self.observation.items() for at in range(size)]
        return {
            "observation_in": places,
            "situation_in": self.situation_numbers,
            "context_bias": ["bias"],
            "context_out": units,
            "situation_out": self.situation_numbers,
            "option_bias": ["bias"],
            "numbers_in": self.option_numbers,
            "hidden": units,
            "hidden_bias": ["bias"],
            "score": ["score"],
            "action_in": self.actions,
        }

    def mismatch(self, offered: "Network", dormant: frozenset[str]) -> str:
        """Why a game that offers those inputs cannot feed this network, if there is a reason."""
        if self.actions != offered.actions[: len(self.actions)]:
            return "its options (such as the cards) are different, or in another order"
        for name, size in self.observation.items():
            if size and offered.observation.get(name) != size:
                return f"its observation's {name!r} has another size"
        lost = {*self.situation_numbers} - {*offered.situation_numbers}
        lost |= {*self.option_numbers} - {*offered.option_numbers}
        lost -= dormant
        return f"it has no number {min(lost)!r}" if lost else ""


class NeuralAgent(Player):
    def __init__(
        self, name: str, description: str, network: Network, weights: Mapping[str, np.ndarray]
    ) -> None:
        super().__init__(name, description)
        self.network, self.weights = network, dict(weights)

    def work(self, decisions_in_a_game: float) -> float:
        return 14

    def prepare(self, game: Game) -> tuple[Policy, np.ndarray]:
        network = self.network
        offered = Network.for_game(game, network.width, network.mixed)
        if reason := network.mismatch(offered, game.numbers.dormant):
            raise InputError(
                f"{self.name} cannot play {game.id} under these settings, because {reason}. "
                "Use the settings that it was trained with, or train it again."
            )
        blocks = [np.array([network.width, network.mixed], np.float32)]
        unknown, learnt = np.zeros(network.width, np.float32), network.rows()
        for matrix, rows in offered.rows().items():
            by_row = dict(zip(learnt[matrix], self.weights[matrix], strict=True))
            blocks += [by_row.get(row, unknown) for row in rows]
        return _score_options, np.concatenate(blocks, dtype=np.float32)


@rule
def _add_product(total: np.ndarray, inputs: np.ndarray, matrix: int, spare: np.ndarray) -> int:
    """total += inputs @ the matrix at this address. It gives the address after the matrix."""
    width, row_bytes, used = len(total), 4 * len(total), 0
    for row in range(len(inputs)):  # Most inputs are 0, so list the others first.
        spare[used] = row
        used += 1 if inputs[row] != 0 else 0
    for first in range(0, used, 4):  # Four rows at a time, to store each sum less often.
        rows = spare[first], spare[min(first + 1, used - 1)]
        more = spare[min(first + 2, used - 1)], spare[min(first + 3, used - 1)]
        a = inputs[rows[0]]
        b = inputs[rows[1]] if first + 1 < used else _ZERO
        c = inputs[more[0]] if first + 2 < used else _ZERO
        d = inputs[more[1]] if first + 3 < used else _ZERO
        row_a = array_at(matrix + rows[0] * row_bytes, width, np.float32)
        row_b = array_at(matrix + rows[1] * row_bytes, width, np.float32)
        row_c = array_at(matrix + more[0] * row_bytes, width, np.float32)
        row_d = array_at(matrix + more[1] * row_bytes, width, np.float32)
        for unit in range(width):
            total[unit] += (a * row_a[unit] + b * row_b[unit]) + (c * row_c[unit] + d * row_d[unit])
    return matrix + len(inputs) * row_bytes


_ZERO = np.float32(0)


@rule
def _add_row(total: np.ndarray, address: int) -> int:
    row = array_at(address, len(total), np.float32)
    for unit in range(len(total)):
        total[unit] += row[unit]
    return address + 4 * len(total)


@rule
def _relu(units: np.ndarray) -> None:
    for unit in range(len(units)):
        units[unit] = max(units[unit], _ZERO)


def _score_options(
    memory: int, game: Record, state: Record, chance: Record, options: Record
) -> None:
    header = array_at(memory, 2, np.float32)
    width, mixed = int(header[0]), header[1] > 0
    seen, counted = game.observation_size, game.observation_size + game.situation_numbers
    inputs = np.zeros(counted + game.option_numbers, np.float32)
    layers = np.zeros((4, width), np.float32)
    spare = np.empty(len(inputs) + width, np.int64)
    context, shared, option, hidden = layers[0], layers[1], layers[2], layers[3]
    situation, numbers = inputs[seen:counted], inputs[counted:]

    moves.observe(game, state, state.mover, inputs[:seen])
    moves.count_situation(game, state, situation)
    at = _add_row(context, _add_product(context, inputs[:counted], memory + 8, spare))
    _relu(context)
    at = _add_product(shared, context, at, spare)
    numbers_in = _add_row(shared, _add_product(shared, situation, at, spare))

    for place in range(options.count):
        action = options.actions[place]
        moves.count_option(game, state, action, numbers)
        for unit in range(width):
            option[unit], hidden[unit] = shared[unit], 0
        at = _add_product(option, numbers, numbers_in, spare)
        _add_row(option, at + 4 * width * (width + 2 + action))
        _relu(option)
        score = array_at(
            _add_row(hidden, _add_product(hidden, option, at, spare)), width, np.float32
        )
        total = _ZERO
        for unit in range(width):
            total += max(hidden[unit], _ZERO) * score[unit]
        options.odds[place] = total
    _scores_to_odds(options, mixed)


@rule
def _scores_to_odds(options: Record, mixed: bool) -> None:
    best = 0
    for place in range(options.count):
        best = place if options.odds[place] > options.odds[best] else best
    if not mixed:
        settle_on(options, options.actions[best])
        return
    highest, total = options.odds[best], 0.0
    for place in range(options.count):
        options.odds[place] = math.exp(options.odds[place] - highest)
        total += options.odds[place]
    for place in range(options.count):
        options.odds[place] /= total
    options.weighted = True
