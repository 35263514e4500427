"""What a rules file says besides the rules: claims, margins, players, and cards meant to be bad."""

import copy
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import ValidationError

from deckwright.agents.loading import SEARCH, PlayerLike, bot_names, load_player
from deckwright.agents.python_bot import PythonBot
from deckwright.engine.game import Game
from deckwright.engine.players.player import Player
from deckwright.evaluation.audit.brief import Conditions
from deckwright.evaluation.audit.claims.reading import Claim, read_claims
from deckwright.evaluation.audit.effort import Effort
from deckwright.evaluation.audit.margins import Margins
from deckwright.evaluation.audit.players.roster import AGENT, EXPLOITER, ROLES, SOLUTION, STALLER
from deckwright.games.loading import GameLike, RulesFile, rules_file_of
from deckwright.support.errors import InputError, explain, suggest
from deckwright.support.files import one_or_more

MOST_PLAYERS = 12
# The names that an audit gives to players of its own.
_TAKEN = re.compile(
    rf"{'|'.join([AGENT, SOLUTION, STALLER, *ROLES])}|{EXPLOITER}( .*)?|.* strategy|{SEARCH}(:\d+)?"
)


@dataclass(frozen=True)
class Expectations:
    claims: Sequence[Claim] = ()
    margins: Margins = field(default_factory=Margins)
    players: tuple[Player, ...] = ()
    player_references: Sequence[str] = ()  # The rules file's, as a command line would give them.
    meant_to_be_bad: Sequence[str] = ()

    def conditions(self, effort: Effort, seed: int) -> Conditions:
        return Conditions(effort, seed, self.margins, self.players, frozenset(self.meant_to_be_bad))


def read_expectations(
    game: GameLike, loaded: Game, claims: Sequence[str] = (), players: Sequence[PlayerLike] = ()
) -> Expectations:
    """Those of the rules file that `game` names, if it names one, with more claims and players."""
    file = rules_file_of(game) or RulesFile(game="")
    if len(file.players) + len(players) > MOST_PLAYERS:
        raise InputError(f"There are more than the limit of {MOST_PLAYERS} players.")
    own = _own_players(loaded, [*file.players, *players], file.players)
    names = [each.name for each in own]
    extra = read_claims(loaded, one_or_more(claims), names)
    try:
        return Expectations(
            claims=[*read_claims(loaded, file.claims, names), *extra],
            margins=Margins.model_validate(file.margins),
            players=own,
            player_references=file.players,
            meant_to_be_bad=[_option_named(loaded, each) for each in file.meant_to_be_bad],
        )
    except ValidationError as error:
        raise InputError(
            f"{game}, under [margins]: {explain(error, Margins.model_fields)}"
        ) from None
    except InputError as error:
        raise InputError(f"{game}: {error}") from None


def _own_players(
    game: Game, given: Sequence[PlayerLike], in_the_file: Sequence[str]
) -> tuple[Player, ...]:
    """One whose name is taken is called "my NAME". The game's bots play whether named or not."""
    bots, players = bot_names(game.definition), dict[str, Player]()
    references = [os.fspath(each) if isinstance(each, os.PathLike) else each for each in given]
    for reference in dict.fromkeys(each for each in references if each not in bots):
        player = copy.copy(load_player(game, reference))
        player.prepare(game)  # It is refused now, and not after the training.
        if isinstance(player, PythonBot) and reference in in_the_file:
            player.name = Path(player.name).name  # The rules file's folder is no part of its name.
        if player.name in bots or _TAKEN.fullmatch(player.name):
            player.name = f"my {player.name}"
        name, number = player.name, 1
        while player.name in players:
            number += 1
            player.name = f"{name} ({number})"
        players[player.name] = player
    return tuple(players.values())


def _option_named(game: Game, name: str) -> str:
    known = {each.casefold(): each for each in game.option_names}
    if name.strip().casefold() not in known:
        hint = suggest(name, list(known.values()))
        raise InputError(f"meant_to_be_bad has {name!r}, which is no card. {hint}")
    return known[name.strip().casefold()]
