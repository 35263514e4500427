"""The commands that look at games and players as they are."""

from collections.abc import Mapping

from deckwright.agents.loading import (
    Opponents,
    PlayerLike,
    bot_names,
    listed_players,
    load_player,
    load_players,
)
from deckwright.api.common import Changes, PathLike, ready
from deckwright.engine.definition import PLAYERS, Picture
from deckwright.engine.game import Game
from deckwright.engine.table import Table
from deckwright.evaluation.matches.match import MatchResult, play_match
from deckwright.evaluation.matches.records import RecordWriter, read_game, replay_game
from deckwright.evaluation.matches.tournament import TournamentResult, play_tournament
from deckwright.evaluation.players.pictures import PolicyCharts, chart_policy
from deckwright.games.loading import GameLike, load_game
from deckwright.playing.seating import sit_down
from deckwright.playing.sitting import PlayResult
from deckwright.playing.terminal import TerminalTable
from deckwright.report.catalogue import Catalogue, catalogue
from deckwright.support.errors import InputError, check_range, one_of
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


@noting_inputs()
def match(
    game: GameLike,
    *players: PlayerLike,
    games: int = 10_000,
    fixed_seats: bool = False,
    record: PathLike | None = None,
    overwrite: bool = False,
    settings: Changes = None,
    seed: int = 0,
    threads: int | None = None,
    show_progress: bool = False,
) -> MatchResult:
    """The first player's results. Each deal is played from every seat, unless they are fixed.

    Give a player for each seat; or two, of whom the second takes all the other seats or the other
    team; or at a cooperative table, one for every seat. `record` is a file for every game's moves.
    """
    loaded = load_game(game, settings)
    check_range("games", games, 1, MOST_GAMES)
    _check_match(loaded, len(players))
    lineup = load_players(loaded, players)
    threads = ready(loaded, threads)
    recorder = None
    if record is not None:
        check_file(path := home_expanded(record), overwrite)
        save_file(path, "", replaces_ours=False)
        recorder = RecordWriter(path, loaded, [each.name for each in lineup], seed)
    with progress("Playing", show_progress) as on_progress:
        return play_match(
            loaded,
            lineup,
            games=games,
            seed=seed,
            threads=threads,
            rotates=not fixed_seats,
            on_progress=on_progress,
            recorder=recorder,
        )


def replay(game: GameLike, record: PathLike, number: int = 1) -> list[Table]:
    """A recorded game's opening, and the position after each of its moves. Games count from 1."""
    check_range("The game's number", number, 1, MOST_GAMES)
    return replay_game(load_game(game), read_game(home_expanded(record), number))


def _check_match(game: Game, players: int) -> None:
    scoring = game.scoring
    counts = sorted({1 if scoring.teams == 1 else 2, min(game.seats, 2), game.seats})
    if players in counts:
        return
    if scoring.is_solo:
        wanted = "one player (a tournament compares several)"
    else:
        wanted = "two players" if scoring.is_duel else f"{one_of(counts)} players"
    sizes = game.definition.seat_counts
    resize = f" For another size of table, set {PLAYERS} to {one_of(sizes)}." if sizes else ""
    raise InputError(
        f"A match of {game.id} takes {wanted}, not {players}.{resize} "
        f"Its bots are: {', '.join(bot_names(game.definition))}."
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
    check_range("The number of players", len(entrants), min(loaded.scoring.teams, 2), MOST_PLAYERS)
    pool = load_players(loaded, entrants)
    threads = ready(loaded, threads)
    with progress("Playing", show_progress) as on_progress:
        return play_tournament(
            loaded, pool, games=games, seed=seed, threads=threads, on_progress=on_progress
        )


def play(
    game: GameLike,
    against: Opponents = None,
    *,
    seat: int | None = None,
    hints: PlayerLike | None = None,
    settings: Changes = None,
    seed: int | None = None,
    web: bool = False,
    port: int = 0,
    browser: bool = True,
) -> PlayResult:
    """Play one game in the terminal: by default a fresh deal, in any seat, against `search`.

    `against` is one player for all the other seats, or one for each, round the table from yours.
    A cooperative table is filled by default with the game's best bot. With `web`, the table is
    served to the browser until Ctrl-C, and the result is that of the last game.
    """
    loaded = load_game(game, settings)
    check_range("port", port, 0, 65_535)
    sitting, coach = sit_down(loaded, listed_players(against or []), hints, seat, seed)
    if not web:
        return TerminalTable(sitting, coach).play()
    from deckwright.playing.web.server import serve  # No other command needs Flask.

    return serve(sitting, coach, port, browser)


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
