"""A plain stack of layers as a player, such as Stable-Baselines3's `MlpPolicy`. It is compiled."""

import math
from collections.abc import Mapping
from typing import Literal

import numpy as np
from pydantic import Field, PositiveInt

from deckwright.agents.neural import scores_to_odds
from deckwright.compiler.decorators import inline
from deckwright.compiler.intrinsics import array_at, call, keep_alive
from deckwright.engine import moves
from deckwright.engine.game import Game
from deckwright.engine.players.all_numbers import counter_address
from deckwright.engine.players.inputs import BY_ACTION, MASK, OBSERVATION, SITUATION, input_shapes
from deckwright.engine.players.player import Player, Policy
from deckwright.engine.provenance import Result
from deckwright.engine.records import Record, record
from deckwright.support.errors import InputError

MOST_LAYERS = 16
ABSENT = -1

_HEADER = record(
    layers=int,
    sizes=(int, MOST_LAYERS + 1),  # Of the inputs, and then of each layer.
    uses_tanh=bool,
    mixed=bool,
    counter=int,
    # Where each input starts, or ABSENT.
    observation=int,
    situation=int,
    options=int,
    action_mask=int,
)


class Perceptron(Result):
    """Its inputs lie end to end, and its last layer has a score for each action."""

    inputs: dict[str, list[str]]  # For each that it reads, in order: what each of its places is.
    hidden: list[PositiveInt] = Field(max_length=MOST_LAYERS - 1)
    activation: Literal["tanh", "relu"]
    mixed: bool  # Whether it samples from its softmax, or always takes the best score.
    actions: list[str]

    @property
    def sizes(self) -> list[int]:
        return [sum(map(len, self.inputs.values())), *self.hidden, len(self.actions)]

    def shapes(self) -> dict[str, tuple[int, ...]]:
        """A layer's matrix has a row for each of its inputs, and a last one for its bias."""
        sizes = self.sizes
        return {f"layer_{n}": (sizes[n] + 1, sizes[n + 1]) for n in range(len(sizes) - 1)}


def input_places(game: Game) -> dict[str, list[str]]:
    """A short name for each place of each input."""
    numbers, actions = game.numbers, range(len(game.action_names))
    return {
        OBSERVATION: [f"{part.name}[{at}]" for part in game.slices for at in range(part.size)],
        SITUATION: list(numbers.of_situation),
        BY_ACTION: [f"{name}[{action}]" for action in actions for name in numbers.of_option],
        MASK: [f"legal[{action}]" for action in actions],
    }


class PerceptronAgent(Player):
    def __init__(
        self, name: str, description: str, network: Perceptron, weights: Mapping[str, np.ndarray]
    ) -> None:
        super().__init__(name, description)
        self.network, self.weights = network, dict(weights)

    def work(self, decisions_in_a_game: float) -> float:
        return 7 + sum(each.size for each in self.weights.values()) / 1_000

    def layers_for(self, game: Game) -> list[np.ndarray]:
        """Its matrices, for the game's inputs. An input that it never met has 0s."""
        network, offered = self.network, input_places(game)
        learnt = [(name, place) for name, places in network.inputs.items() for place in places]
        wanted = [(name, place) for name in network.inputs for place in offered.get(name, ())]
        if network.actions != game.action_names or not {*learnt} <= {*wanted}:
            raise InputError(
                f"{self.name} cannot play {game.id} under these settings, because its options or "
                "its inputs are different. Use the settings that it was trained with."
            )
        first, *others = (self.weights[name] for name in network.shapes())
        rows = {place: row for row, place in enumerate(learnt)}
        with_blank = np.vstack([first, np.zeros_like(first[:1])])
        return [with_blank[[*(rows.get(place, -1) for place in wanted), -2]], *others]

    def prepare(self, game: Game) -> tuple[Policy, np.ndarray]:
        layers, network, shapes = self.layers_for(game), self.network, input_shapes(game)
        header, start = np.zeros(1, _HEADER), 0
        for name in shapes:
            header[name] = ABSENT
        for name in network.inputs:
            header[name], start = start, start + math.prod(shapes[name])
        header["layers"], header["mixed"] = len(layers), network.mixed
        header["sizes"][0, : len(layers) + 1] = start, *network.sizes[1:]
        header["uses_tanh"] = network.activation == "tanh"
        if {SITUATION, BY_ACTION} & network.inputs.keys():
            header["counter"] = counter_address(game)
        parts = header, *(each.astype(np.float32).ravel() for each in layers)
        return _score_actions, np.concatenate([each.view(np.uint8) for each in parts])


_HEADER_BYTES = _HEADER.itemsize


@inline
def _write_numbers(
    header: Record, game: Record, state: Record, options: Record, inputs: np.ndarray
) -> None:
    situations, per_option = game.situation_numbers, game.option_numbers
    counted = inputs[header.sizes[0] :]
    call(header.counter, (state, game.rules, options, counted[:situations], counted[situations:]))
    for number in range(situations if header.situation != ABSENT else 0):
        inputs[header.situation + number] = counted[number]
    for place in range(options.count if header.options != ABSENT else 0):
        for number in range(per_option):
            at = header.options + options.actions[place] * per_option + number
            inputs[at] = counted[situations + place * per_option + number]


def _score_actions(
    memory: int, game: Record, state: Record, chance: Record, options: Record
) -> None:
    """The memory is a header, and then each layer's matrix."""
    header = array_at(memory, 1, _HEADER)[0]
    spare = game.situation_numbers + options.count * game.option_numbers
    inputs = np.zeros(header.sizes[0] + spare, np.float32)
    if header.observation != ABSENT:
        seen = inputs[header.observation : header.observation + game.observation_size]
        moves.write_sight(game, state, state.mover, seen)
        moves.scale(game, seen)
    if header.counter:
        _write_numbers(header, game, state, options, inputs)
    for place in range(options.count if header.action_mask != ABSENT else 0):
        inputs[header.action_mask + options.actions[place]] = 1

    values, address = inputs, memory + _HEADER_BYTES
    for layer in range(header.layers):
        rows, columns = header.sizes[layer], header.sizes[layer + 1]
        matrix = array_at(address, (rows + 1, columns), np.float32)
        sums, address = matrix[rows].copy(), address + matrix.nbytes
        for row in range(rows):
            if values[row] != 0:
                for column in range(columns):
                    sums[column] += values[row] * matrix[row, column]
        for column in range(columns if layer + 1 < header.layers else 0):
            sums[column] = math.tanh(sums[column]) if header.uses_tanh else max(sums[column], 0)
        values = sums
    for place in range(options.count):
        options.odds[place] = values[options.actions[place]]
    scores_to_odds(options, header.mixed)
    keep_alive((inputs,))
