"""What an audit, or a trial of a study, is asked to do."""

from dataclasses import dataclass, field, fields
from typing import Any

from deckwright.agents.identity import player_digest
from deckwright.engine.game import Game
from deckwright.engine.players.player import Player
from deckwright.engine.provenance import game_identity
from deckwright.evaluation.audit.effort import Effort
from deckwright.evaluation.audit.margins import Margins
from deckwright.evaluation.audit.store import Store
from deckwright.training.plan import Start

TRAININGS = 3


@dataclass(frozen=True)
class Brief:
    game: Game
    effort: Effort
    seed: int
    threads: int = 1  # They change how long the work takes, and never its results.
    margins: Margins = field(default_factory=Margins)
    players: tuple[Player, ...] = ()  # The designer's own.
    meant_to_be_bad: frozenset[str] = frozenset()  # Cards, besides those that the game marks.
    trainings: int = TRAININGS
    # With these, agents only adapt briefly from them, as players would after a change of rules, and
    # meet no challengers. That is a guide for a search among rules, and never a verdict.
    starts: tuple[Start, ...] = ()
    store: Store = field(default_factory=Store)


@dataclass(frozen=True)
class Conditions:
    """The part of a brief that is the same under each set of rules in a study."""

    effort: Effort
    seed: int
    margins: Margins
    players: tuple[Player, ...] = ()
    meant_to_be_bad: frozenset[str] = frozenset()

    @property
    def player_names(self) -> list[str]:
        return [each.name for each in self.players]

    def brief(self, game: Game, threads: int) -> Brief:
        return Brief(
            game=game,
            effort=self.effort.fitted_to(game),
            seed=self.seed,
            threads=threads,
            margins=self.margins,
            players=self.players,
            meant_to_be_bad=self.meant_to_be_bad,
        )

    def identity(self, game: Game) -> dict[str, Any]:
        """Only what differs from the defaults, so that a later release finds the same trial."""
        identity = game_identity(game) | {
            "effort": self.effort.name,
            "seed": self.seed,
            "margins": self.margins.model_dump(exclude_defaults=True),
        }
        if self.players:
            identity["players"] = [[each.name, player_digest(each, game)] for each in self.players]
        if self.meant_to_be_bad:
            identity["meant_to_be_bad"] = sorted(self.meant_to_be_bad)
        return identity


@dataclass(frozen=True)
class Needs:
    """The players that some measurements need, besides the bots. No others are trained."""

    strongest: bool = False
    all_sides: bool = False  # The strongest of the game in which every side is drawn by lot.
    other_sizes: bool = False  # The strongest at each other number of players.
    strategies: bool = False  # The shorter and blind lists.
    exploiters: bool = False
    staller: bool = False
    obliged: bool = False  # Players who were made to use the options that the agents neglect.

    def __or__(self, other: "Needs") -> "Needs":
        names = [each.name for each in fields(self)]
        return Needs(**{name: getattr(self, name) or getattr(other, name) for name in names})
