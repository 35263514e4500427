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

from deckwright.agents.matrices import (
    CACHE_LINE,
    add_product,
    add_row,
    add_row_product,
    aligned_zeros,
    dot_rows,
    padded,
    relu,
    set_row,
)
from deckwright.compiler.decorators import inline
from deckwright.compiler.intrinsics import array_at, call, keep_alive
from deckwright.engine import moves
from deckwright.engine.game import Game
from deckwright.engine.players.all_numbers import counter_address
from deckwright.engine.players.player import Player, Policy, settle_on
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

    def shapes(self) -> dict[str, tuple[int, ...]]:
        return {name: (len(rows), self.width) for name, rows in self.rows().items()}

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
        return 7

    def prepare(self, game: Game) -> tuple[Policy, np.ndarray]:
        network = self.network
        offered = Network.for_game(game, network.width, network.mixed)
        if reason := network.mismatch(offered, game.numbers.dormant):
            raise InputError(
                f"{self.name} cannot play {game.id} under these settings, because {reason}. "
                "Use the settings that it was trained with, or train it again."
            )
        rows = np.vstack([*self.weights_for(offered).values()])
        memory = aligned_zeros(1 + len(rows), padded(network.width))
        memory[1:, : network.width] = rows
        header = network.width, network.mixed, len(offered.actions), counter_address(game)
        memory[0].view(np.int64)[: len(header)] = header
        return _score_options, memory

    def weights_for(self, offered: Network) -> dict[str, np.ndarray]:
        """Its matrices with a row for each of those inputs. An input that it never met has 0s."""
        learnt, matrices = self.network.rows(), {}
        for matrix, names in offered.rows().items():
            known = {name: row for row, name in enumerate(learnt[matrix])}
            with_blank = np.vstack([self.weights[matrix], np.zeros(self.network.width, np.float32)])
            matrices[matrix] = with_blank[[known.get(name, -1) for name in names]]
        return matrices


def _score_options(
    memory: int, game: Record, state: Record, chance: Record, options: Record
) -> None:
    """The memory is a header row, and then the matrices in the order of `Network.rows`."""
    header = array_at(memory, 4, np.int64)
    units, mixed, actions, counter = header[0], header[1] > 0, header[2], header[3]
    seen, situations, width = game.observation_size, game.situation_numbers, padded(units)
    context_bias = 1 + seen + situations
    context_out = context_bias + 1
    situation_out = context_out + units
    option_bias = situation_out + situations
    numbers_in = option_bias + 1
    hidden_in = numbers_in + game.option_numbers
    hidden_bias = hidden_in + units
    score, action_in = hidden_bias + 1, hidden_bias + 2
    weights = array_at(memory, (action_in + actions, width), np.float32)

    # One allocation holds every array, because each would cost as much as a layer.
    count = options.count
    input_size = padded(seen + situations)
    floats = input_size + 2 * width + count * (2 * width + game.option_numbers)
    scratch = np.zeros(4 * floats + CACHE_LINE, np.uint8)
    at = int(np.int64(scratch.ctypes.data))
    at += -at % CACHE_LINE
    inputs = array_at(at, (1, input_size), np.float32)
    layers = array_at(at + inputs.nbytes, (2 + 2 * count, width), np.float32)
    numbers = array_at(at + inputs.nbytes + layers.nbytes, (count, game.option_numbers), np.float32)
    context, shared, option, hidden = layers[:1], layers[1:2], layers[2:-count], layers[-count:]

    moves.write_sight(game, state, state.mover, inputs[0, :seen])
    moves.scale(game, inputs[0, :seen])
    flat_numbers = array_at(numbers.ctypes.data, numbers.size, np.float32)
    call(counter, (state, game.rules, options, inputs[0, seen:], flat_numbers))

    set_row(context, 0, weights, context_bias)
    add_row_product(context, inputs, 0, weights[1:])
    relu(context, 1)
    set_row(shared, 0, weights, option_bias)
    add_row_product(shared, context, 0, weights[context_out:])
    for number in range(situations):
        add_row(shared, 0, weights, situation_out + number, inputs[0, seen + number])

    for place in range(count):
        set_row(option, place, shared, 0)
        add_row(option, place, weights, action_in + options.actions[place])
    add_product(option, numbers, weights[numbers_in:])
    relu(option, count)
    for place in range(count):
        set_row(hidden, place, weights, hidden_bias)
        add_row_product(hidden, option, place, weights[hidden_in:])
    relu(hidden, count)
    for place in range(count):
        options.odds[place] = dot_rows(hidden, place, weights, score)
    scores_to_odds(options, mixed)
    keep_alive((scratch,))


@inline
def scores_to_odds(options: Record, mixed: bool) -> None:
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
