"""What each game offers: its settings, bots, named numbers and observation."""

from typing import Any

from deckwright.agents.loading import bot_names, load_player
from deckwright.engine.game import Game
from deckwright.engine.provenance import Result
from deckwright.engine.settings import allowed_values
from deckwright.engine.table_settings import TableFile
from deckwright.games import builtin_ids, environment_id
from deckwright.games.loading import configs, load_game, read_rules_file


class SettingInfo(Result):
    name: str
    value: Any  # A table is given by its number of rows.
    allowed: str
    meaning: str


class SliceInfo(Result):
    name: str
    start: int
    size: int
    divided_by: float
    meaning: str


class GameInfo(Result):
    id: str
    title: str
    summary: str
    rules: str  # A kit game's own statement of them.
    seats: int
    seat_counts: list[int]  # All the numbers of players that it allows.
    teams: int  # 1 if they cooperate.
    environment: str
    rules_version: int
    settings: list[SettingInfo]
    bots: dict[str, str]
    configs: dict[str, str]
    situation_numbers: dict[str, str]
    option_numbers: dict[str, str]
    observation: list[SliceInfo]
    actions: list[str]


class Catalogue(Result):
    games: list[GameInfo]


def catalogue(only: Game | None = None) -> Catalogue:
    games = [only] if only else [load_game(each) for each in builtin_ids()]
    return Catalogue(games=[_describe(game) for game in games])


def _describe(game: Game) -> GameInfo:
    definition, numbers = game.definition, game.definition.numbers
    files = {name: read_rules_file(path) for name, path in configs().items()}
    values = game.settings.model_dump(mode="json")

    def meaning(name: str) -> str:
        note = " (0 under these settings)" if name in game.numbers.dormant else ""
        return numbers.meaning(name) + note

    return GameInfo(
        id=game.id,
        title=definition.title,
        summary=definition.summary,
        rules=definition.rules_text,
        seats=game.seats,
        seat_counts=list(definition.seat_counts or [game.seats]),
        teams=game.scoring.teams,
        environment=environment_id("card-game" if definition.source else game.id),
        rules_version=definition.rules_version,
        settings=[
            SettingInfo(
                name=name,
                value=f"{len(values[name])} rows" if TableFile.of(field) else values[name],
                allowed=allowed_values(field),
                meaning=field.description or "",
            )
            for name, field in definition.settings.model_fields.items()
        ],
        bots={name: load_player(game, name).description for name in bot_names(definition)},
        configs={name: file.description for name, file in files.items() if file.game == game.id},
        situation_numbers={name: meaning(name) for name in numbers.of_situation},
        option_numbers={name: meaning(name) for name in numbers.of_option},
        observation=[
            SliceInfo(
                name=part.name,
                start=game.layout[part.name].start,
                size=part.size,
                divided_by=part.high or 1,
                meaning=part.meaning,
            )
            for part in game.slices
        ],
        actions=game.action_names,
    )
