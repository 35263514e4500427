"""The named numbers as a model's inputs. Environments and exported agents use these names."""

import numpy as np

from deckwright.compiler.intrinsics import array_at, call
from deckwright.compiler.jit import Kernel, headers
from deckwright.engine import moves
from deckwright.engine.definition import OPTIONS, STATE_HEADER
from deckwright.engine.game import Game
from deckwright.engine.players.all_numbers import counter_address

OBSERVATION, SITUATION, BY_ACTION, MASK = "observation", "situation", "options", "action_mask"


def input_shapes(game: Game) -> dict[str, tuple[int, ...]]:
    """For one position."""
    numbers, actions = game.numbers, len(game.action_names)
    return {
        OBSERVATION: (game.observation_size,),
        SITUATION: (len(numbers.of_situation),),
        BY_ACTION: (actions, len(numbers.of_option)),
        MASK: (actions,),
    }


def numbers_by_action(game: Game, states: np.ndarray) -> dict[str, np.ndarray]:
    """The mover's. Those of an illegal action are 0, and so are all in a game that is over."""
    shapes = input_shapes(game)
    situations, by_action = (
        np.zeros((len(states), *shapes[name]), np.float32) for name in (SITUATION, BY_ACTION)
    )
    scratch = np.zeros(1, OPTIONS), np.empty(shapes[BY_ACTION], np.float32)
    states = headers(states, STATE_HEADER)
    _count(game.linked, states, counter_address(game), *scratch, situations, by_action)
    return {SITUATION: situations, BY_ACTION: by_action}


@Kernel
def _count(
    games: np.ndarray,
    states: np.ndarray,
    counter: int,
    scratch: np.ndarray,
    by_place: np.ndarray,
    situations: np.ndarray,
    by_action: np.ndarray,
) -> None:
    game, options = games[0], scratch[0]
    end_to_end = array_at(by_place.ctypes.data, by_place.size, np.float32)
    for index in range(len(states)):
        moves.list_options(game, states[index], options)
        if options.count:
            call(counter, (states[index], game.rules, options, situations[index], end_to_end))
        for place in range(options.count):
            for number in range(by_place.shape[1]):
                by_action[index, options.actions[place], number] = by_place[place, number]
