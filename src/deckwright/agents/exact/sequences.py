"""A game with hidden cards in sequence form, with exact best responses.

A seat's *situation* is a value of its recall, and a *sequence* is an option in a situation.
Sequence 0 is the empty one. A *plan* gives the chance that a seat plays the whole of each sequence,
and seat 0's mean reward is `plan_0 @ payoffs @ plan_1`.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from deckwright.agents.exact.graph import Graph
from deckwright.compiler.jit import Kernel
from deckwright.engine.jit import rule


class Seat(NamedTuple):
    """One seat's situations. Each comes after the one that leads to it."""

    node: np.ndarray  # One of the graph's nodes in it.
    parent: np.ndarray  # The sequence that leads to it.
    first: np.ndarray  # Its first sequence. A spare at the end closes the last range.


class Payoffs(NamedTuple):
    """A sparse matrix."""

    rows: np.ndarray
    columns: np.ndarray
    values: np.ndarray


@dataclass(frozen=True)
class SequenceForm:
    seats: tuple[Seat, Seat]  # A lone player's opponent has no situations.
    payoffs: Payoffs

    def blank(self, seat: int) -> np.ndarray:
        return np.zeros(self.seats[seat].first[-1])

    def plan(self, seat: int, odds: np.ndarray) -> np.ndarray:
        """From the odds of each sequence's last option."""
        plan = self.blank(seat)
        _make_plan(self.seats[seat], odds, plan)
        return plan

    def best_response(self, seat: int, other_plan: np.ndarray) -> tuple[float, np.ndarray]:
        """The most that the seat can get against this plan, and odds that get it."""
        gains, odds = self.blank(seat), self.blank(seat)
        _respond(self.seats[seat], self.payoffs, seat, other_plan, gains, odds)
        return float(gains[0]), odds

    def value(self, plans: list[np.ndarray]) -> float:
        rows, columns, values = self.payoffs
        return float(np.sum(plans[0][rows] * plans[1][columns] * values))

    def exploitability(self, plans: list[np.ndarray]) -> float:
        """A best response's mean reward, over both seats: half of NashConv."""
        return max(sum(self.best_response(seat, plans[1 - seat])[0] for seat in (0, 1)) / 2, 0.0)


def sequence_form(graph: Graph) -> SequenceForm:
    movers, first_option = graph.states["mover"].copy(), graph.nodes["first_option"]
    movers[0] = -1
    counts = np.diff(first_option)
    first_sequence = np.zeros(len(movers), np.int64)  # By node.
    found = []
    for seat in (0, 1):
        own = np.flatnonzero(movers == seat)
        _, earliest, which = np.unique(
            graph.states["recall"][own, seat], return_index=True, return_inverse=True
        )
        if (counts[own] != counts[own[earliest]][which]).any():
            raise RuntimeError("The mover's options depend on something that it cannot observe.")
        order = np.argsort(
            earliest
        )  # The graph was written a step at a time, so parents come first.
        nodes = own[earliest[order]]
        first = np.concatenate([[1], 1 + np.cumsum(counts[nodes])])
        first_sequence[own] = first[np.argsort(order)[which]]
        found.append((nodes, first))

    reach, last = np.zeros(len(movers)), np.zeros((len(movers), 2), np.int64)
    played = np.zeros((len(graph.options) - 1, 2), np.int64)
    _trace(graph.nodes, graph.options, graph.edges, movers, first_sequence, reach, last, played)
    seats = [Seat(nodes, last[nodes, seat], first) for seat, (nodes, first) in enumerate(found)]

    amounts = graph.options["reward"][:-1] * reach[graph.options["node"][:-1]]
    width, paying = seats[1].first[-1], amounts != 0
    cells, which = np.unique(played[paying, 0] * width + played[paying, 1], return_inverse=True)
    payoffs = Payoffs(
        cells // width, cells % width, np.bincount(which, amounts[paying]).astype(float)
    )
    return SequenceForm((seats[0], seats[1]), payoffs)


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
        for seat in range(2):
            own = first_sequence[node] + option - nodes[node].first_option
            played[option, seat] = own if movers[node] == seat else last[node, seat]
        for edge in range(options[option].first_edge, options[option + 1].first_edge):
            child = edges[edge].child
            reach[child] += reach[node] * edges[edge].odds
            last[child, 0], last[child, 1] = played[option, 0], played[option, 1]


@rule
def fill_plan(seat: Seat, odds: np.ndarray, plan: np.ndarray) -> None:
    plan[0] = 1.0
    for situation in range(len(seat.parent)):
        reach = plan[seat.parent[situation]]
        for sequence in range(seat.first[situation], seat.first[situation + 1]):
            plan[sequence] = reach * odds[sequence]


@rule
def fill_gains(payoffs: Payoffs, number: int, other_plan: np.ndarray, gains: np.ndarray) -> None:
    """What each of a seat's sequences earns before the seat's next decision."""
    own, other = (payoffs.columns, payoffs.rows) if number else (payoffs.rows, payoffs.columns)
    sign = -1.0 if number else 1.0
    for sequence in range(len(gains)):
        gains[sequence] = 0.0
    for cell in range(len(own)):
        gains[np.uint64(own[cell])] += (
            sign * payoffs.values[cell] * other_plan[np.uint64(other[cell])]
        )


@Kernel
def _make_plan(seat: Seat, odds: np.ndarray, plan: np.ndarray) -> None:
    fill_plan(seat, odds, plan)


@Kernel
def _respond(
    seat: Seat,
    payoffs: Payoffs,
    number: int,
    other_plan: np.ndarray,
    gains: np.ndarray,
    odds: np.ndarray,
) -> None:
    fill_gains(payoffs, number, other_plan, gains)
    for situation in range(len(seat.parent) - 1, -1, -1):
        best = seat.first[situation]
        for sequence in range(best, seat.first[situation + 1]):
            best = sequence if gains[sequence] > gains[best] else best
        odds[best] = 1.0
        gains[seat.parent[situation]] += gains[best]
