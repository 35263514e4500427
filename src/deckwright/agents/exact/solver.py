"""Solving a game, and measuring any player against the exact best."""

import contextlib
import functools

import numpy as np

from deckwright.agents.exact import lone, size
from deckwright.agents.exact.cfr import find_equilibrium
from deckwright.agents.exact.graph import (
    MOST_NODES,
    Graph,
    TooLargeError,
    shows_every_outcome,
    write_out,
)
from deckwright.agents.exact.sequences import SequenceForm, sequence_form
from deckwright.agents.exact.solution import Solution, make_table
from deckwright.engine.game import Game
from deckwright.engine.player import Lineup, OutsidePlayer, Player, check_fixed_odds
from deckwright.engine.provenance import Result
from deckwright.engine.survey import player_odds
from deckwright.support.errors import InputError
from deckwright.support.progress import Report, ignore

DEFAULT_EXPLOITABILITY = 1e-5
# Past 10 to this power, not even merging the orders of draws will bring a game within the limits.
MOST_DIGITS = 8


class Strength(Result):
    """`value` is seat 0's mean reward with this player in every seat.

    `exploitability` is a best response's mean reward over both seats, or for a lone player, how far
    it is below the best.
    """

    value: float
    exploitability: float


class Solver:
    """It writes the game out once, on first need, and refuses one that is too large."""

    def __init__(self, game: Game, most_nodes: int = MOST_NODES) -> None:
        self.game, self._most_nodes = game.without_redeals(), most_nodes
        self._graphs: dict[tuple[bool, bool], Graph | None] = {}

    @functools.cached_property
    def needs_recall(self) -> bool:
        """Otherwise one player sees everything, and how a position came about does not matter."""
        definition = self.game.definition
        if self.game.seats > 1 or definition.knowledge is None:
            return self.game.seats > 1 or definition.redeal is not None
        # Whether face-down cards are ever a secret from a lone player depends on the rules.
        graph = self._written_out(merge=False, recall=False)
        return graph is not None and not shows_every_outcome(self.game, graph)

    @property
    def fits(self) -> bool:
        """Whether the game is within the limit. It spends nothing on advice if it is not."""
        try:
            return self._written_out(self.game.merging is not None, self.needs_recall) is not None
        except InputError:
            return False

    def solve(
        self, target: float = DEFAULT_EXPLOITABILITY, report: Report = ignore
    ) -> tuple[Solution, Strength]:
        if self.needs_recall:
            strength, table = self._solve_sequences(target, report)
        else:
            graph = self._merged_graph
            value, odds = lone.best_play(graph)
            options = graph.options[1:-1]
            table = make_table(graph.nodes["key"][options["node"]], options["kind"], odds[1:])
            strength = Strength(value=value, exploitability=0)
        description = f"A solution, with exploitability {strength.exploitability:.2g}."
        return self._player("solution", description, table), strength

    def best_response(self, opponent: Player, name: str) -> Solution:
        """For both seats of a two-player game."""
        form = self._form
        plans = [form.plan(n, self._odds(opponent, seat.node)) for n, seat in enumerate(form.seats)]
        sign = -1 if self.game.experiment.stalling else 1  # Then seat 1 is paid as seat 0 is.
        odds = [form.best_response(0, plans[1])[1], form.best_response(1, sign * plans[0])[1]]
        return self._player(name, f"The exact best response to {opponent.name}.", self._table(odds))

    def _player(self, name: str, description: str, table: dict[str, np.ndarray]) -> Solution:
        settings = self.game.settings.model_dump(mode="json")
        return Solution(name, description, settings, self.needs_recall, table)

    def measure(self, player: Player) -> Strength:
        check_fixed_odds(player)
        try:
            graph = self._graph
        except InputError:
            raise InputError(
                f"{self.game.id} is too large to measure {player.name} exactly. Use match instead."
            ) from None
        if not self.needs_recall:
            odds = self._odds(player, np.arange(1, len(graph.states)))
            value = lone.value_of(graph, odds)
            return Strength(value=value, exploitability=max(lone.best_play(graph)[0] - value, 0))
        return self._strength([self._odds(player, seat.node) for seat in self._form.seats])

    @property
    def situations(self) -> int:
        """How many different decisions the solution has to make."""
        if self.needs_recall:
            return sum(len(seat.node) for seat in self._form.seats)
        return len(self._merged_graph.states) - 1

    def _written_out(self, merge: bool, recall: bool) -> Graph | None:
        if (merge, recall) not in self._graphs:
            self._graphs[merge, recall] = None
            could_merge = not recall and (merge or not self.game.merging)
            # With nothing hidden, positions can be far fewer than the ways to reach them.
            if could_merge or size.digits(self.game) <= MOST_DIGITS:
                with contextlib.suppress(TooLargeError):
                    graph = write_out(self.game, merge, recall, self._most_nodes)
                    self._graphs[merge, recall] = graph
        return self._graphs[merge, recall]

    def _write_out(self, merge: bool) -> Graph:
        if (graph := self._written_out(merge, self.needs_recall)) is None:
            raise size.refusal(self.game)
        return graph

    @functools.cached_property
    def _graph(self) -> Graph:
        """A player may tell apart positions that the game calls alike, so this merges none."""
        return self._write_out(merge=False)

    @functools.cached_property
    def _merged_graph(self) -> Graph:
        return self._write_out(merge=True) if self.game.merging else self._graph

    @functools.cached_property
    def _form(self) -> SequenceForm:
        return sequence_form(self._graph)

    def _options_of(self, nodes: np.ndarray) -> np.ndarray:
        """Which places are filled, by node."""
        counts = np.diff(self._graph.nodes["first_option"])[nodes]
        return np.asarray(np.arange(self.game.most_options) < counts[:, None])

    def _odds(self, player: Player, nodes: np.ndarray) -> np.ndarray:
        """The player's odds for each option of these nodes, after a 1 for the opening."""
        asking = self.game, Lineup(self.game, [player]), self._graph.states[nodes]
        odds = player_odds(*asking)
        if isinstance(player, OutsidePlayer) and not np.allclose(odds, player_odds(*asking)):
            raise InputError(f"{player.name} chooses by chance. Have it return its probabilities.")
        return np.concatenate([[1.0], odds[self._options_of(nodes)]])

    def _strength(self, odds: list[np.ndarray]) -> Strength:
        form = self._form
        plans = [form.plan(seat, odds[seat]) for seat in (0, 1)]
        value = form.value(plans)
        if self.game.seats == 2:
            return Strength(value=value, exploitability=form.exploitability(plans))
        return Strength(
            value=value, exploitability=max(form.best_response(0, plans[1])[0] - value, 0)
        )

    def _solve_sequences(
        self, target: float, report: Report
    ) -> tuple[Strength, dict[str, np.ndarray]]:
        form = self._form
        if self.game.seats == 2:
            odds = find_equilibrium(form, target, report)
        else:
            odds = [form.best_response(0, np.ones(1))[1], np.ones(1)]
        return self._strength(odds), self._table(odds)

    def _table(self, odds: list[np.ndarray]) -> dict[str, np.ndarray]:
        graph, nodes = self._graph, np.concatenate([seat.node for seat in self._form.seats])
        rows, places = np.nonzero(self._options_of(nodes))
        states = graph.states[nodes]
        recall = states["recall"][np.arange(len(nodes)), states["mover"]]
        kinds = graph.options["kind"][graph.nodes["first_option"][nodes[rows]] + places]
        return make_table(recall[rows], kinds, np.concatenate([each[1:] for each in odds]))
