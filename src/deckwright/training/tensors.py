"""A network in training, as named arrays: the network of agents/neural.py, with a value head.

Checkpoints and studies store these names and shapes, which are those of `sb3.scorer.Scorer`.
"""

import numpy as np

from deckwright.agents.neural import Network, NeuralAgent
from deckwright.training.scales import Scales

Tensors = dict[str, np.ndarray]

SCALING = "centre", "scale", "numbers_centre", "numbers_scale"  # These are not learnt.


def parameter_shapes(network: Network, judges_both_seats: bool) -> dict[str, tuple[int, ...]]:
    """In the order by which a checkpoint numbers the optimizer's state.

    With `judges_both_seats` the value head, which only training uses, also reads what the next
    seat sees. The scores never do.
    """
    width, seen = network.width, sum(network.observation.values())
    situations = len(network.situation_numbers)
    shapes: dict[str, tuple[int, ...]] = {
        "action_in": (len(network.actions), width),
        "context.weight": (width, seen + situations),
        "context.bias": (width,),
        "context_out.weight": (width, width),
        "context_out.bias": (width,),
        "situation_out.weight": (width, situations),
        "numbers_in.weight": (width, len(network.option_numbers)),
        "hidden.weight": (width, width),
        "hidden.bias": (width,),
        "score.weight": (1, width),
        "value_context.weight": (width, width),
        "value_context.bias": (width,),
        "value_options.weight": (width, width),
        "value.weight": (1, width),
        "value.bias": (1,),
    }
    if judges_both_seats:
        shapes |= {
            "value_both.0.weight": (width, 2 * seen),
            "value_both.0.bias": (width,),
            "value_both.2.weight": (width, width),
            "value_both.2.bias": (width,),
        }
    return shapes


def random_tensors(network: Network, scales: Scales, judges_both_seats: bool, seed: int) -> Tensors:
    shapes = parameter_shapes(network, judges_both_seats)
    scaling = {name: getattr(scales, name).copy() for name in SCALING}
    return scaling | initial_parameters(shapes, np.random.default_rng(seed))


def initial_parameters(
    shapes: dict[str, tuple[int, ...]], generator: np.random.Generator
) -> Tensors:
    tensors = {}
    for name, shape in shapes.items():
        inputs = shapes[name.replace(".bias", ".weight")][1]
        reach = max(inputs, 1) ** -0.5
        tensors[name] = generator.uniform(-reach, reach, shape).astype(np.float32)

    # Start from the named numbers, and from nearly even odds.
    width, situations = shapes["situation_out.weight"]
    seen = shapes["context.weight"][1] - situations
    tensors["context.weight"][:, :seen] *= 0.3
    tensors["context.weight"][:, seen:] = generator.normal(
        0, 0.6 / max(situations, 1) ** 0.5, (width, situations)
    )
    tensors["score.weight"] *= 0.1
    tensors["action_in"][:] = 0
    return tensors


def carry_over(source: Tensors, theirs: Network, target: Tensors, mine: Network) -> None:
    """Copy another network's weights, by the names of its inputs. New inputs start unheeded."""
    if theirs.width != mine.width:
        return
    old, new = _input_names(theirs), _input_names(mine)
    for name in target.keys() & source.keys():
        if name not in new:
            target[name][...] = source[name]
            continue
        given, taken = (
            each[name].T if name == "action_in" else each[name] for each in (source, target)
        )
        places = {label: at for at, label in enumerate(old[name])}
        shared = [at for at, label in enumerate(new[name]) if label in places]
        if taken.ndim == 2:
            taken[...] = 0
        taken[..., shared] = given[..., [places[new[name][at]] for at in shared]]


def _input_names(network: Network) -> dict[str, tuple[str, ...]]:
    rows = {name: tuple(each) for name, each in network.rows().items()}
    seen, situation, option = rows["observation_in"], rows["situation_in"], rows["numbers_in"]
    return {
        **dict.fromkeys(["centre", "scale", "context.weight"], (*seen, *situation)),
        **dict.fromkeys(["numbers_centre", "numbers_scale", "numbers_in.weight"], option),
        "situation_out.weight": situation,
        "value_both.0.weight": (*seen, *(f"their {name}" for name in seen)),
        "action_in": rows["action_in"],
    }


def playing_weights(tensors: Tensors) -> Tensors:
    """The matrices of `Network.rows`, with the centring and scaling folded in."""
    centre, scale = tensors["centre"], tensors["scale"]
    seen = len(centre) - tensors["situation_out.weight"].shape[1]
    context_in = tensors["context.weight"].T * scale[:, None]
    situation_out = tensors["situation_out.weight"].T * scale[seen:, None]
    numbers_in = tensors["numbers_in.weight"].T * tensors["numbers_scale"][:, None]
    shift = _times(centre[seen:], situation_out) + _times(tensors["numbers_centre"], numbers_in)
    matrices = {
        "observation_in": context_in[:seen],
        "situation_in": context_in[seen:],
        "context_bias": (tensors["context.bias"] - _times(centre, context_in))[None],
        "context_out": tensors["context_out.weight"].T,
        "situation_out": situation_out,
        "option_bias": (tensors["context_out.bias"] - shift)[None],
        "numbers_in": numbers_in,
        "hidden": tensors["hidden.weight"].T,
        "hidden_bias": tensors["hidden.bias"][None],
        "score": tensors["score.weight"],
        "action_in": tensors["action_in"],
    }
    return {name: np.array(each, np.float32, order="C") for name, each in matrices.items()}


def policy_tensors(agent: NeuralAgent, scales: Scales, network: Network) -> Tensors:
    """The reverse of `playing_weights`, for the inputs of `network`. It has no value head."""
    weights, seen = agent.weights_for(network), sum(network.observation.values())
    context_in = np.vstack([weights["observation_in"], weights["situation_in"]])
    situation_out, numbers_in = weights["situation_out"], weights["numbers_in"]
    shift = _times(scales.centre[seen:], situation_out) + _times(scales.numbers_centre, numbers_in)
    return {
        **{name: getattr(scales, name) for name in SCALING},
        "action_in": weights["action_in"],
        "context.weight": context_in.T / scales.scale,
        "context.bias": weights["context_bias"][0] + _times(scales.centre, context_in),
        "context_out.weight": weights["context_out"].T,
        "context_out.bias": weights["option_bias"][0] + shift,
        "situation_out.weight": situation_out.T / scales.scale[seen:],
        "numbers_in.weight": numbers_in.T / scales.numbers_scale,
        "hidden.weight": weights["hidden"].T,
        "hidden.bias": weights["hidden_bias"][0],
        "score.weight": weights["score"],
    }


def _times(row: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """row @ matrix, without a BLAS library, whose sums depend on its threads."""
    product: np.ndarray = (row[:, None] * matrix).sum(0)
    return product


def within(tensors: Tensors, part: str) -> Tensors:
    """The tensors whose names start with this part and a dot, by the rest of their names."""
    start = f"{part}."
    return {
        name.removeprefix(start): each for name, each in tensors.items() if name.startswith(start)
    }
