"""Many continuations of given positions, to measure what a move or a lead is worth."""

import numpy as np

from deckwright.compiler.jit import Kernel, headers
from deckwright.engine import moves
from deckwright.engine.chance import CHANCE, begin_deal
from deckwright.engine.definition import NOBODY, STATE_HEADER
from deckwright.engine.game import Game
from deckwright.engine.players.player import Lineup
from deckwright.engine.players.python_players import play_on

NO_ACTION = -1


def play_out(
    game: Game,
    lineup: Lineup,
    states: np.ndarray,
    actions: np.ndarray,
    trials: int,
    seed: int,
    redeal: bool,
) -> np.ndarray:
    """The mover's final reward, by state and trial, once each state's action has been played.

    The lineup's first player has every seat. With `redeal`, each trial first deals afresh what the
    mover cannot see. Every state's trials meet the same chance, which sharpens their differences.
    """
    if redeal:
        game.compile_redeal()
    copies, chances = np.repeat(states, trials), np.zeros(len(states) * trials, CHANCE)
    _branch(
        lineup.linked_game, headers(copies, STATE_HEADER), chances, actions, trials, seed, redeal
    )
    play_on(game, lineup, copies, chances, np.zeros((len(copies), game.seats), np.int64))
    movers = np.repeat(states["mover"], trials)
    return np.asarray(copies["reward"][np.arange(len(copies)), movers].reshape(len(states), trials))


@Kernel
def _branch(
    games: np.ndarray,
    states: np.ndarray,
    chances: np.ndarray,
    actions: np.ndarray,
    trials: int,
    seed: int,
    redeal: bool,
) -> None:
    for index in range(len(states)):
        state, chance, action = states[index], chances[index], actions[index // trials]
        begin_deal(chance, seed, index % trials)
        if redeal and state.mover != NOBODY:
            moves.redeal(games[0], state, chance, state.mover)
        if action != NO_ACTION:
            moves.play(games[0], state, chance, action)
