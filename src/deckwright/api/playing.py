"""The commands that look at games and players as they are."""

import secrets
from collections.abc import Mapping

from deckwright.agents.loading import (
    SEARCH,
    PlayerLike,
    bot_names,
    load_opponents,
    load_player,
    load_players,
)
from deckwright.api.common import Changes, PathLike, ready
from deckwright.engine.contract import Picture
from deckwright.engine.table import Table
from deckwright.evaluation.coaching import Coach
from deckwright.evaluation.match import MatchResult, play_match
from deckwright.evaluation.pictures import PolicyCharts, chart_policy
from deckwright.evaluation.tournament import TournamentResult, play_tournament
from deckwright.games.loading import GameLike, load_game
from deckwright.report.catalogue import Catalogue, catalogue
from deckwright.report.seat import PlayResult, Seat
from deckwright.support.errors import InputError, check_range
from deckwright.support.folders.result_folder import check_file, save_file
from deckwright.support.folders.unrecorded import is_picture
from deckwright.support.inputs import noting_inputs
from deckwright.support.paths import home_expanded
from deckwright.support.progress import progress

MOST_GAMES = 10**12
MOST_PLAYERS = 64


def list_games(game: GameLike | None = None, settings: Changes = None) -> Catalogue:
    """Every built-in game, or the one given, with its settings, bots and named numbers."""
    if game is None and settings:
        raise InputError("Name the game that the settings are for.")
    return catalogue(None if game is None else load_game(game, settings))


def match(
    game: GameLike,
    *players: PlayerLike,
    games: int = 10_000,
    fixed_seats: bool = False,
    settings: Changes = None,
    seed: int = 0,
    threads: int | None = None,
    show_progress: bool = False,
) -> MatchResult:
    """The first player's results. Two players play each deal from both seats, unless fixed."""
    loaded = load_game(game, settings)
    check_range("games", games, 1, MOST_GAMES)
    if len(players) != loaded.seats:
        wanted = (
            "one player (a tournament compares several)" if loaded.seats == 1 else "two players"
        )
        raise InputError(
            f"A match of {loaded.id} takes {wanted}, not {len(players)}. "
            f"Its bots are: {', '.join(bot_names(loaded.definition))}."
        )
    lineup = load_players(loaded, players)
    threads = ready(loaded, threads)
    with progress("Playing", show_progress) as report:
        return play_match(
            loaded,
            lineup,
            games=games,
            seed=seed,
            threads=threads,
            swap_seats=not fixed_seats,
            report=report,
        )


def tournament(
    game: GameLike,
    *players: PlayerLike,
    games: int = 10_000,
    settings: Changes = None,
    seed: int = 0,
    threads: int | None = None,
    show_progress: bool = False,
) -> TournamentResult:
    """Every player against every other, for `games` games each. By default, the game's bots."""
    loaded = load_game(game, settings)
    check_range("games", games, 1, MOST_GAMES)
    entrants = players or bot_names(loaded.definition)
    check_range("The number of players", len(entrants), loaded.seats, MOST_PLAYERS)
    pool = load_players(loaded, entrants)
    threads = ready(loaded, threads)
    with progress("Playing", show_progress) as report:
        return play_tournament(loaded, pool, games=games, seed=seed, threads=threads, report=report)


def play(
    game: GameLike,
    against: PlayerLike | None = None,
    *,
    seat: int | None = None,
    hints: PlayerLike | None = None,
    settings: Changes = None,
    seed: int | None = None,
) -> PlayResult:
    """Play one game in the terminal: by default a fresh deal, in either seat, against `search`."""
    loaded, seed = load_game(game, settings), secrets.randbelow(10**6) if seed is None else seed
    seat = seed % loaded.seats if seat is None else seat
    check_range("seat", seat, 0, loaded.seats - 1)
    opponents = load_opponents(loaded, against or (SEARCH if loaded.seats == 2 else None))
    check_range("The number of opponents", len(opponents), 0, 1)
    coach = Coach(loaded, None if hints is None else load_player(loaded, hints))
    return Seat(Table(loaded, seed), seat, next(iter(opponents), None), coach).play(seed)


@noting_inputs()
def picture(
    game: GameLike,
    player: PlayerLike,
    out: PathLike | None = None,
    *,
    rows: str | None = None,
    columns: str | None = None,
    when: Mapping[str, int] | None = None,
    settings: Changes = None,
    seed: int = 0,
    overwrite: bool = False,
) -> PolicyCharts:
    """Chart what a player does, in the SVG file `out`: the game's own charts, or one of yours."""
    loaded, path = load_game(game, settings), None if out is None else home_expanded(out)
    pictures = loaded.definition.pictures
    if rows and columns:
        title = ", ".join(f"{name} {value}" for name, value in (when or {}).items())
        pictures = [Picture(title or "Every option", rows, columns, when or {})]
    elif rows or columns or when or not pictures:
        raise InputError("A chart of your own needs a named number for both rows and columns.")
    if path and path.suffix.casefold() != ".svg":
        raise InputError(f"{path} should end in .svg.")
    charted = load_player(loaded, player)
    if path:
        check_file(path, overwrite)
    drawn = chart_policy(loaded, charted, pictures, seed)
    if path:
        from deckwright.report import charts  # It imports matplotlib, which is slow.

        save_file(path, charts.policy(drawn.charts), replaces_ours=is_picture(path))
    return drawn
