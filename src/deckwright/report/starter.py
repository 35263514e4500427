"""Files for a designer to edit: a game's rules, its tables and a bot."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

import tomlkit

from deckwright.engine.game import Game
from deckwright.engine.settings import allowed_values
from deckwright.engine.table_settings import TableFile
from deckwright.evaluation.audit.claims.reading import fair_seats_claim
from deckwright.games.sources import sources_of
from deckwright.report.spreadsheets import table_csv

RULES_FILE, BOT_FILE = "rules.toml", "my-bot.toml"


def comment(text: str) -> str:
    return "".join(f"# {line}\n" for line in textwrap.wrap(text, 96))


def rules_files(
    game: Game,
    reference: str,
    heading: str,
    claims: Sequence[str] = (),
    margins: Mapping[str, float] | None = None,
    players: Sequence[str] = (),
    meant_to_be_bad: Sequence[str] = (),
) -> dict[str, str | bytes]:
    """A commented rules file for the game as it is set, and its tables."""
    files: dict[str, str | bytes] = {}
    other_columns = sources_of(game).other_columns
    text = comment(heading) + tomlkit.dumps({"game": reference}) + "\n"
    example = "there is no degenerate strategy"
    if game.scoring.is_competitive:
        example = fair_seats_claim(game.scoring)
    text += comment(f'What you believe, for an audit to test, such as "{example}".')
    text += tomlkit.dumps({"claims": tomlkit.item(list(claims)).multiline(bool(claims))})
    lists = {"players": list(players), "meant_to_be_bad": list(meant_to_be_bad)}
    text += tomlkit.dumps({name: values for name, values in lists.items() if values})
    text += "\n" + tomlkit.dumps({"margins": margins}) if margins else ""
    text += "\n[rules]\n"
    for name, value in game.settings.model_dump(mode="json").items():
        field = game.definition.settings.model_fields[name]
        text += "\n" + comment(f"{field.description or ''} Allowed: {allowed_values(field)}.")
        if (table := TableFile.of(field)) and not value:
            text += comment(f"Its columns are {' and '.join(table.row.model_fields)}.")
            text += f'# {name} = "{name}.csv"\n'
        elif table:
            files[f"{name}.csv"] = table_csv(getattr(game.settings, name), other_columns.get(name))
            text += tomlkit.dumps({name: f"{name}.csv"})
        else:
            text += tomlkit.dumps({name: value})
    return {RULES_FILE: text, **files}


def example_bot(game: Game, content: Mapping[str, Any]) -> str:
    """The bot's file, under the named numbers that it could use."""
    text = comment(f"Try it: deckwright tournament {RULES_FILE} {BOT_FILE} random")
    text += comment(
        'The first rule that applies decides. `when` lists conditions, such as "a + 2 * b < 3", '
        'and `prefer` lists "highest ..." or "lowest ...", each breaking the ties before it.'
    )
    numbers = game.numbers
    for title, names in (("the situation", numbers.of_situation), ("an option", numbers.of_option)):
        text += f"#\n# Named numbers of {title}:\n"
        text += "".join(
            f"#   {name}: {' '.join(numbers.meaning(name).split())}\n" for name in names
        )
    return f"{text}\n{tomlkit.dumps(content)}"
