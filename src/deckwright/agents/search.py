"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012), for any game.

Every simulation starts from a redeal of what the searcher cannot see, with chance of its own. A
node is what its mover has seen and done since the root, so an imagined opponent learns of a move
only by its effects.

The searcher's own secrets are the same in all of those redeals, and an opponent who learnt from
them would come to know the secrets. So the opponent's nodes learn only from other simulations,
which begin at one of its decisions with a redeal of what it cannot see.
"""

import math

import numpy as np

from deckwright.compiler.decorators import inline
from deckwright.compiler.intrinsics import array_at, keep_alive, record_at
from deckwright.engine import keys, moves
from deckwright.engine.chance import CHANCE, SEAT_STREAM, begin_deal, mix, roll, seat_stream
from deckwright.engine.definition import NOBODY, OPTIONS
from deckwright.engine.game import Game
from deckwright.engine.players.player import Player, Policy, settle_on
from deckwright.engine.records import Record, record

DEFAULT_SIMULATIONS = 1_000
MOST_SIMULATIONS = 100_000
EXPLORATION = 0.5  # Times the spread of the results seen so far.
DEEPEST = 64

NODE = record(key=int, first_arm=int, arms=int, visits=int)
ARM = record(visits=float, total=float)
STEP = record(node=int, arm=int, mover=int)


class Search(Player):
    samples = redeals = True

    def __init__(self, name: str, simulations: int) -> None:
        super().__init__(name, f"Tries {simulations:,} random continuations before each decision.")
        self.simulations = simulations

    def work(self, decisions_in_a_game: float) -> float:
        return self.simulations * (8 + decisions_in_a_game / 3)

    def prepare(self, game: Game) -> tuple[Policy, np.ndarray]:
        game.compile_redeal()
        return _search, np.array([self.simulations, game.most_options], np.int64)


@inline
def _find(nodes: np.ndarray, key: int) -> int:
    """The key's place in the table, or the empty place where it belongs."""
    slot = key & (len(nodes) - 1)
    while nodes[slot].arms and nodes[slot].key != key:
        slot = (slot + 1) & (len(nodes) - 1)
    return slot


@inline
def _select(node: Record, arms: np.ndarray, spread: float, chance: Record) -> int:
    """An untried option if there is one, or else the one with the highest upper bound."""
    if node.visits < node.arms:
        place = roll(chance, SEAT_STREAM, node.arms)
        while arms[node.first_arm + place].visits:
            place = (place + 1) % node.arms
        return place
    reach = EXPLORATION * spread * math.sqrt(math.log(node.visits + 1))
    best, highest = 0, -math.inf
    for place in range(node.arms):
        arm = arms[node.first_arm + place]
        bound = (arm.total + reach * math.sqrt(arm.visits)) / arm.visits
        if bound > highest:
            best, highest = place, bound
    return best


@inline
def _roll_out(game: Record, state: Record, chance: Record, options: Record) -> None:
    decisions, state.tracks_knowledge_ = 0, 0
    while state.mover != NOBODY:
        moves.list_options(game, state, options)
        moves.simulate(
            game, state, chance, options.actions[roll(chance, SEAT_STREAM, options.count)]
        )
        decisions += 1
        moves.check_length(decisions)


def _search(memory: int, game: Record, real: Record, stream: Record, choices: Record) -> None:
    simulations, most_options = array_at(memory, 2, np.int64)
    slots = 2
    while slots < 2 * simulations:
        slots *= 2
    nodes, arms = np.zeros(slots, NODE), np.empty(simulations * most_options, ARM)
    words = np.empty((2, game.state_words), np.int64)
    sight, trails = np.empty(game.observation_size, np.float32), np.zeros((2, game.seats), np.int64)
    chances, scratch, path = np.zeros(1, CHANCE), np.empty(1, OPTIONS), np.empty(DEEPEST, STEP)
    state, chance, options = record_at(words[0].ctypes.data, real), chances[0], scratch[0]
    # The opponent's decision at which the next simulation begins, if `has_fork`.
    fork, has_fork = record_at(words[1].ctypes.data, real), False
    seed = mix(roll(stream, seat_stream(real.mover), 1 << 30), real.turn)
    used, lowest, highest = 0, math.inf, -math.inf

    for simulation in range(simulations):
        begin_deal(chance, seed, simulation)
        is_fork, has_fork = has_fork, False
        moves.copy_state(game, fork if is_fork else real, state)
        for seat in range(game.seats):
            trails[0, seat] = trails[1, seat] if is_fork else seat
        moves.redeal(game, state, chance, state.mover)
        if is_fork or game.seats == 1 or not game.hides:  # No redeal will start from this game.
            state.tracks_knowledge_ = game.observed_knowledge
        is_root, depth, grown = not is_fork, 0, False
        while state.mover != NOBODY and not grown and depth < DEEPEST:
            moves.list_options(game, state, options)
            mover, place = state.mover, 0
            key = mix(trails[0, mover], options.count)
            if options.count > 1:
                if not is_root:  # The root looks the same in every redeal.
                    key = mix(key, keys.sight_key(game, state, mover, sight))
                slot = _find(nodes, key)
                node, learns = nodes[slot], is_fork or mover == real.mover or not game.hides
                if not node.arms:
                    moves.check_room(options, most_options)
                    node.key, node.first_arm, node.arms, grown = key, used, options.count, True
                    for arm in range(used, used + options.count):
                        arms[arm].visits = arms[arm].total = 0.0
                    used += options.count
                elif not learns and not has_fork:
                    moves.copy_state(game, state, fork)
                    for seat in range(game.seats):
                        trails[1, seat] = trails[0, seat]
                    has_fork, state.tracks_knowledge_ = True, game.observed_knowledge
                place = _select(node, arms, max(highest - lowest, 1e-9), chance)
                if learns:
                    step = path[depth]
                    step.node, step.arm, step.mover = slot, node.first_arm + place, mover
                    depth += 1
            trails[0, mover], is_root = mix(key, options.actions[place]), False
            moves.simulate(game, state, chance, options.actions[place])
        _roll_out(game, state, chance, options)
        lowest, highest = min(lowest, state.reward[0]), max(highest, state.reward[0])
        for index in range(depth):
            step = path[index]
            nodes[step.node].visits += 1
            arms[step.arm].visits += 1
            arms[step.arm].total += state.reward[step.mover]

    best = 0  # The root was the first node, so its arms are the first.
    for place in range(choices.count):
        if (arms[place].visits, arms[place].total) > (arms[best].visits, arms[best].total):
            best = place
    settle_on(choices, choices.actions[best])
    keep_alive((nodes, arms, words, chances, scratch, path))
