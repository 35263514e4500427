"""All that the browser's page shows. It is kept here, so that a reload loses nothing."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckwright.agents.loading import RANDOM, SEARCH, PlayerLike, bot_names, load_player
from deckwright.engine.audit_hooks import BY_LOT, DRAFT
from deckwright.engine.game import Game
from deckwright.engine.players.player import Player
from deckwright.engine.settings import allowed_values, choices
from deckwright.engine.table import Table
from deckwright.engine.table_settings import TableFile
from deckwright.games.loading import load_game
from deckwright.playing.hints import Coach, Hint
from deckwright.playing.review import Mistake, costliest
from deckwright.playing.seating import sit_down
from deckwright.playing.sitting import Sitting
from deckwright.report.figures import as_typed
from deckwright.support.errors import InputError


class SettingField(NamedTuple):
    name: str
    value: str
    choices: Sequence[str]
    allowed: str
    meaning: str


class Room:
    def __init__(self, sitting: Sitting, coach: Coach) -> None:
        self.sitting, self.coach = sitting, coach
        self.version = 0  # It rises with every change, so that a stale page can be told.
        self.hint: Hint | None = None
        self.review: list[Mistake] | None = None
        # The page chooses among these by name. It can never name a file, which might be code.
        self.players: dict[str, PlayerLike] = {
            name: name for name in (*bot_names(sitting.game.definition), SEARCH)
        }
        given: list[Player] = [*sitting.others, *filter(None, [coach.adviser])]
        self.players |= {each.name: each for each in given}
        _warm_up(sitting.game)

    def _changed(self) -> None:
        self.version, self.hint, self.review = self.version + 1, None, None

    def move(self, action: int) -> None:
        self.sitting.play(action)
        self._changed()

    def undo(self) -> None:
        self.sitting.undo()
        self._changed()

    def give_hint(self) -> None:
        if self.sitting.table.over:
            raise InputError("The game is over, so there is nothing to decide.")
        if self.hint is None:
            self.hint = self.coach.hint(self.sitting.table)
            self.sitting.hints += 1

    def give_review(self) -> None:
        self._check_over("A review")
        if self.review is None:
            self.review = costliest(self.sitting.decisions, self.coach)

    def replay(self) -> None:
        self._check_over("A replay of the deal")
        old = self.sitting
        self.sitting = Sitting(old.game, old.seat, old.others, old.seed)
        self._changed()

    def _check_over(self, what: str) -> None:
        if not self.sitting.table.over:
            raise InputError(f"{what} must wait until the game is over.")

    def deal(self, typed: Mapping[str, str], opponents: Sequence[str], seat: int | None) -> None:
        """`typed` has settings by name. The last of the opponents fills any seats that are left."""
        usual = {each.name: each.value for each in self.setting_fields()}
        changes = {
            name: typed[name] for name in usual if typed.get(name, usual[name]) != usual[name]
        }
        game = load_game(self.sitting.game, changes)
        if unknown := [each for each in opponents if each not in self.players]:
            raise InputError(f"{unknown[0]!r} is not one of this table's players.")
        if seat is not None and seat >= game.seats:
            raise InputError(f"That game has no seat {seat + 1}. Choose another.")
        seated = [*opponents, *list(opponents[-1:]) * game.seats][: game.seats - 1]
        against = [self.players[each] for each in seated]
        self.sitting, self.coach = sit_down(game, against, self.coach.adviser, seat, seed=None)
        self._changed()

    def setting_fields(self) -> list[SettingField]:
        """A table is a file, so it is chosen on the command line."""
        game, fields = self.sitting.game, []
        sides = game.definition.sides
        for name, field in game.definition.settings.model_fields.items():
            if TableFile.of(field):
                continue
            value, options = as_typed(getattr(game.settings, name)), choices(field)
            if field.annotation is bool:
                options = "true", "false"
            elif sides and name in sides.settings and not options:
                options = tuple(dict.fromkeys([value, *game.all_sides, BY_LOT, DRAFT]))
            meaning = field.description or ""
            fields.append(SettingField(name, value, options, allowed_values(field), meaning))
        return fields


def _warm_up(game: Game) -> None:
    """Load the code that a move needs, so that the first is answered as quickly as the rest."""
    table = Table(game)
    if not table.over:
        table.play(table.ask(load_player(game, RANDOM)))
