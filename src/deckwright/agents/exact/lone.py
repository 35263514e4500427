"""Backward induction, for one player who sees everything."""

import numpy as np

from deckwright.agents.exact.graph import Graph
from deckwright.compiler.jit import Kernel
from deckwright.support.errors import InputError

TIE = 1e-12


def best_play(graph: Graph) -> tuple[float, np.ndarray]:
    """The game's value, and odds of 1 for each position's first best option."""
    odds = np.zeros(len(graph.options) - 1)
    return _value(graph, odds, improve=True), odds


def value_of(graph: Graph, odds: np.ndarray) -> float:
    """The exact mean reward of taking each option with these odds."""
    return _value(graph, odds, improve=False)


def _value(graph: Graph, odds: np.ndarray, improve: bool) -> float:
    nodes = len(graph.states)
    parents = np.bincount(graph.edges["child"], minlength=nodes)
    order, values = np.zeros(nodes, np.int64), np.zeros(nodes)
    if _sort(graph.nodes, graph.options, graph.edges, parents, order) < nodes:
        raise InputError("A position of the game can come round again, so it may never end.")
    _back_up(graph.nodes, graph.options, graph.rewards, graph.edges, order, improve, odds, values)
    return float(values[0])


@Kernel
def _sort(
    nodes: np.ndarray,
    options: np.ndarray,
    edges: np.ndarray,
    parents: np.ndarray,
    order: np.ndarray,
) -> int:
    """Put each node after all of its parents, and say how many could be placed."""
    placed, at = 1, 0
    while at < placed:
        first, last = nodes[order[at]].first_option, nodes[order[at] + 1].first_option
        for edge in range(options[first].first_edge, options[last].first_edge):
            child = edges[edge].child
            parents[child] -= 1
            if parents[child] == 0:
                order[placed] = child
                placed += 1
        at += 1
    return placed


@Kernel
def _back_up(
    nodes: np.ndarray,
    options: np.ndarray,
    rewards: np.ndarray,
    edges: np.ndarray,
    order: np.ndarray,
    improve: bool,
    odds: np.ndarray,
    values: np.ndarray,
) -> None:
    for at in range(len(order) - 1, -1, -1):
        node, best, highest = order[at], 0, -np.inf
        for option in range(nodes[node].first_option, nodes[node + 1].first_option):
            value = rewards[option, 0]
            for edge in range(options[option].first_edge, options[option + 1].first_edge):
                value += edges[edge].odds * values[edges[edge].child]
            values[node] += odds[option] * value
            if value > highest + TIE:
                best, highest = option, value
        if improve:
            odds[best], values[node] = 1.0, highest
