"""How large a game is, by sampling, and which settings would make it smaller."""

import math

import numpy as np

from deckwright.compiler.decorators import inline
from deckwright.compiler.jit import Kernel, headers
from deckwright.engine import moves
from deckwright.engine.chance import TABLE_STREAM, begin_deal, roll
from deckwright.engine.definition import NOBODY, OPTIONS, STATE_HEADER
from deckwright.engine.game import Game
from deckwright.engine.records import Record
from deckwright.engine.settings import bounds
from deckwright.engine.simulation.outcomes import new_walk, replay
from deckwright.support.errors import InputError

PROBES = 100
REPLAYS_IN_AN_ESTIMATE = 100_000


def digits(game: Game) -> float:
    """About log10 of the ways that the game can go (Knuth's estimate, from random paths)."""
    paths, states = np.full(PROBES, -np.inf), np.zeros(2, game.state_type)
    try:
        probes = _probe(
            game.linked, headers(states, STATE_HEADER), new_walk(), np.zeros(1, OPTIONS), paths
        )
    except ValueError:  # A single step has too many draws to list.
        return math.inf
    return float(np.logaddexp.reduce(paths) - math.log(probes)) / math.log(10)


def refusal(game: Game) -> InputError:
    size = digits(game)
    smaller = []
    for name, field in game.definition.settings.model_fields.items():
        if field.annotation is int and (limits := bounds(field)):
            smaller += _lowest(game, name, limits[0])
    helpful = [each for each in sorted(smaller) if each[0] < 0.8 * size][:4]
    advice = ", ".join(f"{change} (about 10^{after:.0f})" for after, change in helpful)
    ways = f"about 10^{size:.0f}" if math.isfinite(size) else "countless"
    return InputError(
        f"{game.id} is too large to solve: it can go {ways} ways."
        + (f" These settings shrink it most, each on its own: {advice}." if advice else "")
        + " For a game of this size, use search or train."
    )


def _lowest(game: Game, name: str, low: int) -> list[tuple[float, str]]:
    """The size at the lowest value that the other settings allow, if that is a change."""
    for value in range(low, min(getattr(game.settings, name), low + 20)):
        try:
            return [(digits(game.with_settings({name: value})), f"{name}={value}")]
        except InputError:
            continue
    return []


@inline
def _random_step(walk: Record, game: Record, states: np.ndarray, action: int) -> float:
    """Take the step with even odds for each answer, and give the log of the ways it could go."""
    script, ways = walk.script, 0.0
    script.length = 0
    while not replay(walk, game, states[0], states[1], action):
        possible = 0
        for outcome in range(script.outcomes):
            if script.weights[outcome] > 0:
                possible += 1
                if roll(walk.chance, TABLE_STREAM, possible) == 0:
                    script.answers[script.length] = outcome
        script.length += 1
        ways += math.log(possible)
    moves.copy_state(game, states[1], states[0])
    return ways


@Kernel
def _probe(
    games: np.ndarray, states: np.ndarray, walks: np.ndarray, scratch: np.ndarray, paths: np.ndarray
) -> int:
    game, walk, options = games[0], walks[0], scratch[0]
    begin_deal(walk.chance, 0, 0)
    for probe in range(len(paths)):
        paths[probe] = _random_step(walk, game, states, moves.OPENING)
        while states[0].mover != NOBODY:
            moves.list_options(game, states[0], options)
            action = options.actions[roll(walk.chance, TABLE_STREAM, options.count)]
            paths[probe] += math.log(options.count) + _random_step(walk, game, states, action)
            if walk.replays > REPLAYS_IN_AN_ESTIMATE:
                return probe + 1
    return len(paths)
