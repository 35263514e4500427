"""Solving a game, and measuring any player against the exact best."""

import contextlib
import functools
from collections.abc import Sequence
from typing import Self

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
from deckwright.engine.players.player import Lineup, Player, PythonPlayer, check_fixed_odds
from deckwright.engine.provenance import Result
from deckwright.engine.simulation.survey import player_odds
from deckwright.support.errors import InputError
from deckwright.support.progress import OnProgress, ignore

DEFAULT_EXPLOITABILITY = 1e-5
# Past 10 to this power, not even merging the orders of draws will bring a game within the limits.
MOST_DIGITS = 8


class Strength(Result):
    """What happens with one player in every seat.

    `nash_conv` adds up what each seat could gain by a best response, while the others play on as
    they do. `exploitability` is its mean over the seats.
    """

    value: float  # Seat 0's mean reward.
    exploitability: float
    # A report of commit 2790bcf has neither of these.
    values: tuple[float, ...] = ()  # Each seat's mean reward.
    nash_conv: float | None = None

    @classmethod
    def of(cls, values: Sequence[float], nash_conv: float) -> Self:
        return cls(
            value=values[0],
            exploitability=nash_conv / len(values),
            values=tuple(values),
            nash_conv=nash_conv,
        )


class Solver:
    """It writes the game out once, on first need, and refuses one that is too large."""

    def __init__(self, game: Game, most_nodes: int = MOST_NODES) -> None:
        self.game, self._most_nodes = game.without_redeals(), most_nodes
        self._graphs: dict[tuple[bool, bool], Graph | None] = {}

    @functools.cached_property
    def needs_recall(self) -> bool:
        """Otherwise one player sees everything, and how a position came about does not matter."""
        definition = self.game.definition
        if not self.game.scoring.is_solo:
            return True
        if definition.redeal is None:
            return False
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
        self, target: float = DEFAULT_EXPLOITABILITY, on_progress: OnProgress = ignore
    ) -> tuple[Solution, Strength]:
        if self.needs_recall:
            strength, table = self._solve_sequences(target, on_progress)
        else:
            graph = self._merged_graph
            value, odds = lone.best_play(graph)
            options = graph.options[1:-1]
            table = make_table(graph.nodes["key"][options["node"]], options["kind"], odds[1:])
            strength = Strength.of([value], nash_conv=0)
        description = f"A solution, with exploitability {strength.exploitability:.2g}."
        if not self.game.scoring.has_one_value:
            description = f"An approximate equilibrium, with NashConv {strength.nash_conv:.2g}."
        return self._player("solution", description, table), strength

    def best_response(self, opponent: Player, name: str) -> Solution:
        """In each seat, against that player in all the others."""
        form = self._form
        odds = form.best_responses(form.plan(self._sequence_odds(opponent)))[1]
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
            value = lone.value_of(graph, np.concatenate([[1.0], odds]))  # After the opening.
            return Strength.of([value], max(lone.best_play(graph)[0] - value, 0))
        return self._strength(self._sequence_odds(player))

    @property
    def situations(self) -> int:
        """How many different decisions the solution has to make."""
        if self.needs_recall:
            return len(self._form.situations.node)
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
        return sequence_form(self._graph, self.game.seats)

    def _options_of(self, nodes: np.ndarray) -> np.ndarray:
        """Which places are filled, by node."""
        counts = np.diff(self._graph.nodes["first_option"])[nodes]
        return np.asarray(np.arange(self.game.most_options) < counts[:, None])

    def _odds(self, player: Player, nodes: np.ndarray) -> np.ndarray:
        """The player's odds for each option of these nodes."""
        asking = self.game, Lineup(self.game, [player]), self._graph.states[nodes]
        odds = player_odds(*asking)
        if isinstance(player, PythonPlayer) and not np.allclose(odds, player_odds(*asking)):
            raise InputError(f"{player.name} chooses by chance. Have it return its probabilities.")
        return np.asarray(odds[self._options_of(nodes)])

    def _sequence_odds(self, player: Player) -> np.ndarray:
        odds = self._odds(player, self._form.situations.node)
        return np.concatenate([np.ones(self.game.seats), odds])

    def _strength(self, odds: np.ndarray) -> Strength:
        plan = self._form.plan(odds)
        return Strength.of(self._form.values(plan), self._form.nash_conv(plan))

    def _solve_sequences(
        self, target: float, on_progress: OnProgress
    ) -> tuple[Strength, dict[str, np.ndarray]]:
        form = self._form
        if self.game.scoring.is_solo:
            odds = form.best_responses(form.blank())[1]
        else:
            odds = find_equilibrium(form, target, on_progress)
        return self._strength(odds), self._table(odds)

    def _table(self, odds: np.ndarray) -> dict[str, np.ndarray]:
        graph, nodes = self._graph, self._form.situations.node
        rows, places = np.nonzero(self._options_of(nodes))
        states = graph.states[nodes]
        recall = states["recall"][np.arange(len(nodes)), states["mover"]]
        kinds = graph.options["kind"][graph.nodes["first_option"][nodes[rows]] + places]
        return make_table(recall[rows], kinds, odds[self.game.seats :])
