"""A whole game written out: its positions, their options, and where chance takes each option."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from deckwright.compiler.decorators import inline
from deckwright.compiler.jit import Kernel, headers
from deckwright.engine import keys, moves
from deckwright.engine.chance import mix
from deckwright.engine.definition import NOBODY, OPTIONS, STATE_HEADER
from deckwright.engine.game import Game
from deckwright.engine.records import Record, record
from deckwright.engine.simulation.outcomes import first_outcome, new_walk, next_outcome, replay

MOST_NODES = 4_000_000
FEWEST_NODES = 16  # The first nodes are written before there is any check for room.
MOST_STATE_BYTES = 1_600_000_000
MOST_REPLAYS = 30_000_000
NODES_IN_A_CALL = 5_000  # So that Ctrl-C is heard.

# Node 0 is the table before the deal, and its one option is the opening. Endings get no node.
NODE = record(key=int, first_option=int)
OPTION = record(node=int, kind=int, first_edge=int)
EDGE = record(child=int, odds=float)
_COUNTS = record(merged=bool, expanded=int, nodes=int, options=int, edges=int, full=bool)


class TooLargeError(Exception):
    pass


@dataclass(frozen=True)
class Graph:
    """`nodes` and `options` each end with a spare, whose `first_` field closes the last range."""

    states: np.ndarray
    nodes: np.ndarray
    options: np.ndarray
    rewards: np.ndarray  # By option and seat: the mean, on this step.
    edges: np.ndarray


class _Room(NamedTuple):
    counts: np.ndarray
    nodes: np.ndarray
    options: np.ndarray
    rewards: np.ndarray
    edges: np.ndarray
    table: np.ndarray  # An open-addressed table of node numbers, by key.


def write_out(game: Game, merge: bool, recall: bool, most_nodes: int = MOST_NODES) -> Graph:
    """With `merge`, one position stands for all that the game calls alike.

    With `recall`, positions that came about in ways that a seat can tell apart are kept apart.
    """
    merging = game.merging if merge and not recall else None
    openings = _pack(merging.openings(game.settings) if merging else [])
    most = min(most_nodes, MOST_STATE_BYTES // game.state_type.itemsize)
    if most < FEWEST_NODES:
        raise TooLargeError
    for capacity in (
        *(each for each in (16_000, 250_000) if each < most),
        most,
    ):  # Small games should not pay for large arrays.
        if graph := _attempt(game, capacity, recall, merging is not None, *openings):
            return graph
    raise TooLargeError


def shows_every_outcome(game: Game, graph: Graph) -> bool:
    """Whether a lone player can always tell, by looking, where chance has taken an option.

    If so it always knows the whole position, and how that came about does not matter.
    """
    sights = np.zeros(len(graph.states), np.int64)
    scratch = np.zeros(game.observation_size, np.float32)
    _look(game.linked, headers(graph.states, STATE_HEADER), scratch, sights)
    edge_counts = np.diff(graph.options["first_edge"])
    options, children = np.repeat(np.arange(len(edge_counts)), edge_counts), graph.edges["child"]
    order = np.lexsort((sights[children], options))
    options, children = options[order], children[order]
    look_alike = (np.diff(options) == 0) & (np.diff(sights[children]) == 0)
    return not (look_alike & (np.diff(children) != 0)).any()


@Kernel
def _look(games: np.ndarray, states: np.ndarray, scratch: np.ndarray, sights: np.ndarray) -> None:
    for node in range(1, len(states)):
        sights[node] = keys.sight_key(games[0], states[node], 0, scratch)


def _pack(openings: Iterable[tuple[float, Sequence[int]]]) -> tuple[np.ndarray, np.ndarray]:
    listed = list(openings)
    scripts = np.zeros((len(listed), max((len(each) for _, each in listed), default=0)), np.int16)
    for row, (_, script) in zip(scripts, listed, strict=True):  # Spare answers are never asked for.
        row[: len(script)] = script
    return np.array([odds for odds, _ in listed], float), scripts


def _attempt(
    game: Game, capacity: int, recall: bool, merged: bool, odds: np.ndarray, scripts: np.ndarray
) -> Graph | None:
    linked = game.linked_with_recall if recall else game.linked
    states, walk, options = np.zeros(capacity, game.state_type), new_walk(), np.zeros(1, OPTIONS)
    room = _Room(
        np.zeros(1, _COUNTS),
        np.zeros(capacity, NODE),
        np.zeros(4 * capacity, OPTION),
        np.zeros((4 * capacity, game.seats)),
        np.zeros(8 * capacity, EDGE),
        np.zeros(1 << capacity.bit_length() + 1, np.int32),
    )
    counts = room.counts[0]
    counts.merged, counts.nodes = merged, 1
    while counts.expanded < counts.nodes and not counts.full:
        _expand(linked, headers(states, STATE_HEADER), walk, options, odds, scripts, room)
    if walk[0].replays > MOST_REPLAYS:
        raise TooLargeError
    if counts.full:
        return None
    room.nodes[counts.nodes].first_option = counts.options
    room.options[counts.options].first_edge = counts.edges
    return Graph(
        states[: counts.nodes],
        room.nodes[: counts.nodes + 1],
        room.options[: counts.options + 1],
        room.rewards[: counts.options],
        room.edges[: counts.edges],
    )


@inline
def _node_for(game: Record, state: Record, room: _Room) -> int:
    """The node of this state, which lies in the first free place. A new node keeps it there."""
    counts = room.counts[0]
    if counts.merged:
        key = keys.position_key(game, state)
    else:
        key = keys.state_key(game, state)
        for seat in range(game.seats if game.remember else 0):
            key = mix(key, state.recall[seat])
    last = len(room.table) - 1
    slot = key & last
    while room.table[slot] and room.nodes[room.table[slot]].key != key:
        slot = (slot + 1) & last
    if not room.table[slot]:
        room.table[slot], room.nodes[counts.nodes].key = counts.nodes, key
        counts.nodes += 1
    return int(room.table[slot])


@inline
def _add_outcome(
    game: Record, before: Record, after: Record, odds: float, walk: Record, room: _Room
) -> None:
    counts = room.counts[0]
    for seat in range(game.seats):
        room.rewards[counts.options - 1, seat] += odds * (after.reward[seat] - before.reward[seat])
    if after.mover != NOBODY:
        edge = room.edges[counts.edges]
        edge.child, edge.odds = _node_for(game, after, room), odds
        counts.edges += 1
    counts.full = (
        counts.nodes + 1 >= len(room.nodes)
        or counts.options + 1 >= len(room.options)
        or counts.edges >= len(room.edges)
        or walk.replays > MOST_REPLAYS
    )


@inline
def _add_option(node: int, kind: int, room: _Room) -> bool:
    """It is false if the node has an option of this kind already."""
    counts = room.counts[0]
    for earlier in range(room.nodes[node].first_option, counts.options):
        if room.options[earlier].kind == kind:
            return False
    option = room.options[counts.options]
    option.node, option.kind, option.first_edge = node, kind, counts.edges
    counts.options += 1
    return True


@inline
def _add_outcomes(
    game: Record, states: np.ndarray, node: int, action: int, walk: Record, room: _Room
) -> None:
    counts, before = room.counts[0], states[node]
    odds = first_outcome(walk, game, before, states[counts.nodes], action)
    while odds >= 0:
        _add_outcome(game, before, states[counts.nodes], odds, walk, room)
        if counts.full:
            return
        odds = next_outcome(walk, game, before, states[counts.nodes], action)


@inline
def _add_openings(
    game: Record,
    states: np.ndarray,
    odds: np.ndarray,
    scripts: np.ndarray,
    walk: Record,
    room: _Room,
) -> None:
    counts = room.counts[0]
    for opening in range(len(odds)):
        walk.script.length = scripts.shape[1]
        for at in range(scripts.shape[1]):
            walk.script.answers[at] = scripts[opening, at]
        if not replay(walk, game, states[0], states[counts.nodes], moves.OPENING):
            raise ValueError("One of the game's openings does not script the whole deal.")
        _add_outcome(game, states[0], states[counts.nodes], odds[opening], walk, room)
        if counts.full:
            return


@Kernel
def _expand(
    games: np.ndarray,
    states: np.ndarray,
    walks: np.ndarray,
    scratch: np.ndarray,
    opening_odds: np.ndarray,
    opening_scripts: np.ndarray,
    room: _Room,
) -> None:
    game, walk, legal, counts = games[0], walks[0], scratch[0], room.counts[0]
    for node in range(counts.expanded, min(counts.nodes, counts.expanded + NODES_IN_A_CALL)):
        room.nodes[node].first_option = counts.options
        counts.expanded += 1
        if node == 0:
            legal.count, legal.actions[0] = 1, moves.OPENING
        else:
            moves.list_options(game, states[node], legal)
        for place in range(legal.count):
            action = kind = legal.actions[place]
            if counts.merged and node > 0:
                kind = keys.option_kind(game, states[node], action)
            if not _add_option(node, kind, room):
                continue
            if counts.merged and node == 0:
                _add_openings(game, states, opening_odds, opening_scripts, walk, room)
            else:
                _add_outcomes(game, states, node, action, walk, room)
            if counts.full:
                return
