"""A network as an ONNX model, and a guide to its inputs. It needs the `export` extra."""

from typing import Any

import numpy as np
from onnx import ModelProto, TensorProto, checker, helper, numpy_helper

from deckwright.agents.neural import Network, NeuralAgent
from deckwright.agents.perceptron import PerceptronAgent
from deckwright.engine.game import Game
from deckwright.engine.players.inputs import BY_ACTION, MASK, OBSERVATION, SITUATION, input_shapes

OPSET, IR_VERSION = 13, 7  # Old enough for the runtimes of game engines.
PROBABILITIES = "probabilities"
IMPOSSIBLE = -1e30  # The score of an illegal action.

Exportable = NeuralAgent | PerceptronAgent


class _Graph:
    """Each call adds a node, and gives the name of its output. An array becomes a constant."""

    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def __call__(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"{operator}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, array: np.ndarray) -> str:
        self.constants.append(numpy_helper.from_array(array, f"constant_{len(self.constants)}"))
        return str(self.constants[-1].name)

    def add_products(self, total: str | np.ndarray, *pairs: tuple[str, np.ndarray]) -> Any:
        for name, matrix in pairs:
            if len(matrix):
                total = self("Add", self("MatMul", name, matrix), total)
        return total


def input_names(agent: Exportable, game: Game) -> list[str]:
    """An input that has no values in this game is left out."""
    read = input_shapes(game) if isinstance(agent, NeuralAgent) else [*agent.network.inputs, MASK]
    return [name for name, shape in input_shapes(game).items() if name in read and all(shape)]


def as_onnx(agent: Exportable, game: Game) -> ModelProto:
    graph, actions = _Graph(), len(game.action_names)
    if isinstance(agent, NeuralAgent):
        scores = _option_scores(graph, agent, game)
    else:
        scores = _perceptron_scores(graph, agent, game)
    is_legal = graph("Cast", MASK, to=TensorProto.BOOL)
    scores = graph("Where", is_legal, scores, np.array(IMPOSSIBLE, np.float32))
    if agent.network.mixed:
        odds = graph("Softmax", scores, axis=1)
    else:
        is_best = graph("Equal", graph("ArgMax", scores, axis=1), np.arange(actions)[None])
        odds = graph("Cast", is_best, to=TensorProto.FLOAT)
    graph.nodes.append(helper.make_node("Identity", [odds], [PROBABILITIES]))

    def described(name: str, shape: tuple[int, ...]) -> Any:
        kind = TensorProto.INT8 if name == MASK else TensorProto.FLOAT
        return helper.make_tensor_value_info(name, kind, ["positions", *shape])

    inputs = [described(name, input_shapes(game)[name]) for name in input_names(agent, game)]
    outputs = [described(PROBABILITIES, (actions,))]
    model = helper.make_model(
        helper.make_graph(graph.nodes, game.id, inputs, outputs, graph.constants),
        producer_name="deckwright",
        opset_imports=[helper.make_opsetid("", OPSET)],
        ir_version=IR_VERSION,
    )
    checker.check_model(model)
    return model


def _option_scores(graph: _Graph, agent: NeuralAgent, game: Game) -> str:
    """The network of neural.py, with every action scored at once."""
    weights = agent.weights_for(Network.for_game(game, agent.network.width, agent.network.mixed))
    context = graph.add_products(
        weights["context_bias"],
        (OBSERVATION, weights["observation_in"]),
        (SITUATION, weights["situation_in"]),
    )
    shared = graph.add_products(
        weights["option_bias"],
        (graph("Relu", context), weights["context_out"]),
        (SITUATION, weights["situation_out"]),
    )
    option = graph("Add", graph("Unsqueeze", shared, np.array([1])), weights["action_in"])
    option = graph("Relu", graph.add_products(option, (BY_ACTION, weights["numbers_in"])))
    hidden = graph("Relu", graph.add_products(weights["hidden_bias"], (option, weights["hidden"])))
    return graph("Squeeze", graph("MatMul", hidden, weights["score"].T), np.array([2]))


def _perceptron_scores(graph: _Graph, agent: PerceptronAgent, game: Game) -> str:
    names = [each for each in agent.network.inputs if each in input_names(agent, game)]
    flat = [graph("Flatten", graph("Cast", each, to=TensorProto.FLOAT)) for each in names]
    values, (*hidden, last) = graph("Concat", *flat, axis=1), agent.layers_for(game)
    activation = "Tanh" if agent.network.activation == "tanh" else "Relu"
    for matrix in hidden:
        values = graph(activation, graph.add_products(matrix[-1], (values, matrix[:-1])))
    return str(graph.add_products(last[-1], (values, last[:-1])))


def guide(agent: Exportable, game: Game) -> dict[str, Any]:
    """What a program must feed the model, and what it gets back."""
    numbers, shapes = game.numbers, input_shapes(game)

    def named(names: Any) -> list[dict[str, Any]]:
        return [
            {"index": index, "name": name, "meaning": numbers.meaning(name)}
            for index, name in enumerate(names)
        ]

    slices = [
        {
            "start": game.layout[part.name].start,
            "size": part.size,
            "name": part.name,
            "meaning": part.meaning,
            "divided_by": part.high or 1,
        }
        for part in game.slices
        if part.size
    ]
    inputs: dict[str, dict[str, Any]] = {
        OBSERVATION: {
            "meaning": "What the mover sees. Each value is divided as its slice says, and then "
            "held between 0 and 1.",
            "slices": slices,
        },
        SITUATION: {
            "meaning": "The named numbers of the mover's situation.",
            "numbers": named(numbers.of_situation),
        },
        BY_ACTION: {
            "meaning": "The named numbers of each action. Those of an illegal action are 0.",
            "numbers": named(numbers.of_option),
        },
        MASK: {"meaning": "1 for each legal action, and 0 for the others."},
    }
    how = "Draw an action by them." if agent.network.mixed else "The best action has 1."
    return {
        "format": 1,
        "game": game.id,
        "rules_version": game.definition.rules_version,
        "settings": game.settings.model_dump(mode="json"),
        "player": agent.description,
        "inputs": {
            name: {
                "type": "int8" if name == MASK else "float32",
                "shape": ["positions", *shapes[name]],
                **inputs[name],
            }
            for name in input_names(agent, game)
        },
        "outputs": {PROBABILITIES: {"meaning": f"The chance of each action. {how}"}},
        "actions": game.action_names,
    }
