"""A game with hidden cards in sequence form, with exact best responses.

A seat's *situation* is a value of its recall, and a *sequence* is an option in a situation.
All seats' sequences are numbered together, and each seat's own number is its empty one. A *plan*
gives the chance that a seat plays the whole of each sequence.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from deckwright.agents.exact.graph import Graph
from deckwright.compiler.decorators import inline
from deckwright.compiler.jit import Kernel


class Situations(NamedTuple):
    """They lie seat by seat, and each comes after the one that leads to it."""

    node: np.ndarray  # One of the graph's nodes in it.
    parent: np.ndarray  # The sequence that leads to it.
    first: np.ndarray  # Its first sequence. A spare at the end closes the last range.
    starts: np.ndarray  # Each seat's first situation, and a spare.


class Payoffs(NamedTuple):
    """By seat and cell. A cell pays its values when every seat plays its sequence."""

    sequences: np.ndarray
    values: np.ndarray


@dataclass(frozen=True)
class SequenceForm:
    situations: Situations
    payoffs: Payoffs

    @property
    def seats(self) -> int:
        return len(self.payoffs.values)

    def blank(self) -> np.ndarray:
        return np.zeros(self.situations.first[-1])

    def plan(self, odds: np.ndarray) -> np.ndarray:
        """From the odds of each sequence's last option."""
        plan = self.blank()
        _make_plan(self.situations, odds, plan)
        return plan

    def best_responses(self, plan: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The most that each seat can get if the others keep to the plan, and odds that get it."""
        gains, odds = self.blank(), self.blank()
        _respond(self.situations, self.payoffs, plan, gains, odds)
        return gains[: self.seats], odds

    def values(self, plan: np.ndarray) -> list[float]:
        """Each seat's mean reward."""
        reach = plan[self.payoffs.sequences].prod(0)
        return [float(np.sum(reach * each)) for each in self.payoffs.values]

    def nash_conv(self, plan: np.ndarray) -> float:
        return max(float(self.best_responses(plan)[0].sum()) - sum(self.values(plan)), 0.0)


def sequence_form(graph: Graph, seats: int) -> SequenceForm:
    movers, counts = graph.states["mover"].copy(), np.diff(graph.nodes["first_option"])
    movers[0] = -1
    situation_of, examples = np.zeros(len(movers), np.int64), list[np.ndarray]()
    for seat in range(seats):
        own = np.flatnonzero(movers == seat)
        _, earliest, which = np.unique(
            graph.states["recall"][own, seat], return_index=True, return_inverse=True
        )
        if (counts[own] != counts[own[earliest]][which]).any():
            raise RuntimeError("The mover's options depend on something that it cannot observe.")
        # The graph was written a step at a time, so parents come first.
        order = np.argsort(earliest)
        situation_of[own] = sum(map(len, examples)) + np.argsort(order)[which]
        examples.append(own[earliest[order]])
    nodes = np.concatenate(examples)
    first = seats + np.concatenate([[0], np.cumsum(counts[nodes])])
    reach, last = np.zeros(len(movers)), np.tile(np.arange(seats), (len(movers), 1))
    played = np.zeros((len(graph.rewards), seats), np.int64)
    _trace(
        graph.nodes, graph.options, graph.edges, movers, first[situation_of], reach, last, played
    )
    starts = np.cumsum([0, *map(len, examples)])
    amounts = graph.rewards * reach[graph.options["node"][:-1], None]
    paying = amounts.any(1)
    return SequenceForm(
        Situations(nodes, last[nodes, movers[nodes]], first, starts),
        _merged(played[paying], amounts[paying]),
    )


def _merged(played: np.ndarray, amounts: np.ndarray) -> Payoffs:
    """One cell for each combination of sequences."""
    examples = cells = np.zeros(len(played), np.int64)
    for sequences in played.T:
        combined = cells * (sequences.max(initial=0) + 1) + sequences
        _, examples, cells = np.unique(combined, return_index=True, return_inverse=True)
    values = [np.bincount(cells, each) for each in amounts.T]
    return Payoffs(np.array(played[examples].T, np.uint32, order="C"), np.array(values, float))


@Kernel
def _trace(
    nodes: np.ndarray,
    options: np.ndarray,
    edges: np.ndarray,
    movers: np.ndarray,
    first_sequence: np.ndarray,
    reach: np.ndarray,
    last: np.ndarray,
    played: np.ndarray,
) -> None:
    """Chance's odds of each node, and each seat's last sequence at nodes and after options."""
    reach[0] = 1.0
    for option in range(len(played)):
        node = options[option].node
        for seat in range(played.shape[1]):
            own = first_sequence[node] + option - nodes[node].first_option
            played[option, seat] = own if movers[node] == seat else last[node, seat]
        for edge in range(options[option].first_edge, options[option + 1].first_edge):
            child = edges[edge].child
            reach[child] += reach[node] * edges[edge].odds
            for seat in range(played.shape[1]):
                last[child, seat] = played[option, seat]


@inline
def sequences_of(situations: Situations, seat: int) -> tuple[int, int]:
    """The range of the seat's sequences, but for its empty one."""
    first, starts = situations.first, situations.starts
    return int(first[starts[seat]]), int(first[starts[seat + 1]])


@inline
def fill_plan(situations: Situations, seat: int, odds: np.ndarray, plan: np.ndarray) -> None:
    plan[seat] = 1.0
    for situation in range(situations.starts[seat], situations.starts[seat + 1]):
        reach = plan[situations.parent[situation]]
        for sequence in range(situations.first[situation], situations.first[situation + 1]):
            plan[sequence] = reach * odds[sequence]


@inline
def fill_gains(
    situations: Situations, payoffs: Payoffs, seat: int, plan: np.ndarray, gains: np.ndarray
) -> None:
    """What each of a seat's sequences earns before the seat's next decision."""
    first, end = sequences_of(situations, seat)
    gains[seat] = 0.0
    for sequence in range(first, end):
        gains[sequence] = 0.0
    seats, own, values = len(payoffs.values), payoffs.sequences[seat], payoffs.values[seat]
    if seats == 2:  # The loop below would give the same, but more slowly.
        other = payoffs.sequences[1 - seat]
        for cell in range(len(own)):
            gains[own[cell]] += values[cell] * plan[other[cell]]
        return
    for cell in range(len(own)):
        gain = values[cell]
        for each in range(seats):
            gain *= 1.0 if each == seat else plan[payoffs.sequences[each, cell]]
        gains[own[cell]] += gain


@Kernel
def _make_plan(situations: Situations, odds: np.ndarray, plan: np.ndarray) -> None:
    for seat in range(len(situations.starts) - 1):
        fill_plan(situations, seat, odds, plan)


@Kernel
def _respond(
    situations: Situations, payoffs: Payoffs, plan: np.ndarray, gains: np.ndarray, odds: np.ndarray
) -> None:
    for seat in range(len(payoffs.values)):
        fill_gains(situations, payoffs, seat, plan, gains)
    for situation in range(len(situations.parent) - 1, -1, -1):
        best = situations.first[situation]
        for sequence in range(best, situations.first[situation + 1]):
            best = sequence if gains[sequence] > gains[best] else best
        odds[best] = 1.0
        gains[situations.parent[situation]] += gains[best]
