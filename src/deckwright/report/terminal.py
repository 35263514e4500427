"""Results in the terminal."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from deckwright.evaluation.audit import AuditReport
from deckwright.evaluation.match import MatchResult
from deckwright.evaluation.tournament import Standings
from deckwright.report import wording
from deckwright.report.catalogue import Catalogue, GameInfo

_VERDICT_STYLES = {"confirmed": "bold red", "inconclusive": "yellow", "ruled-out": "green"}


def _console() -> Console:
    return Console(markup=False, highlight=False, emoji=False)  # Users' names stay text.


def say(*lines: str) -> None:
    for line in lines:
        _console().print(line, soft_wrap=True)


def _table(headings: Sequence[str], rows: Iterable[Sequence[str | Text]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        table.add_column(Text(heading), overflow="fold")
    for row in rows:
        table.add_row(*(Text(cell) if isinstance(cell, str) else cell for cell in row))
    _console().print(table, "")


def show_games(listing: Catalogue, in_full: bool) -> None:
    for game in listing.games:
        _show_game(game)
        if in_full:
            _table(["Number of the situation", "Meaning"], game.situation_numbers.items())
            _table(["Number of an option", "Meaning"], game.option_numbers.items())
    if not in_full:
        say("For the named numbers that a bot file can use: deckwright games GAME")


def _show_game(game: GameInfo) -> None:
    _console().rule(Text(game.id, style="bold"), align="left")
    say(f"{game.title}, for {wording.counted(game.seats, 'player')}. {game.summary}", "")
    _table(
        ["Setting", "Value", "Allowed", "Meaning"],
        [(s.name, wording.as_typed(s.value), s.allowed, s.meaning) for s in game.settings],
    )
    _table(["Bot", "Play"], game.bots.items())
    if game.configs:
        _table(["Variant", "Rules"], game.configs.items())


def show_match(result: MatchResult) -> None:
    seats = ""
    if result.score:
        seats = ", each deal from both seats" if result.seats_swapped else ", in fixed seats"
    say(
        f"{' against '.join(result.players)}: {result.games:,} games of {result.game}{seats}",
        f"  Reward      {wording.reward(result)}",
    )
    if result.score:
        say(
            f"  Score       {wording.share(result.score)}",
            f"  Stalemates  {wording.share(result.stalemates)}",
        )
    say(
        f"  Length      {wording.counted(result.length.mean, result.length.unit)} on average",
        f"Results are for {result.players[0]}, with 95% intervals.",
    )


def _show_ladder(standings: Standings) -> None:
    if not standings.duel:
        rows = [(rung.player, wording.reward(rung)) for rung in standings.ladder]
        _table(["Player", "Mean reward"], rows)
        return
    _table(
        ["Player", "Average score against the others", "Nash mixture"],
        [(r.player, wording.share(r), f"{standings.nash[r.player]:.0%}") for r in standings.ladder],
    )


def show_tournament(standings: Standings) -> None:
    _show_ladder(standings)
    if standings.duel:
        rows = [
            (name, *(f"{cell.mean:+.3f} ±{(cell.high - cell.low) / 2:.3f}" for cell in row))
            for name, row in zip(standings.players, standings.payoffs, strict=True)
        ]
        _table(["Row's reward", *standings.players], rows)
    say(f"{standings.games:,} games for each figure. The intervals hold together at 95%.")


def show_audit(report: AuditReport) -> None:
    _show_ladder(report)
    _table(
        ["Verdict", "Finding"],
        [
            (Text(each.verdict, _VERDICT_STYLES.get(each.verdict, "dim")), each.summary)
            for each in report.findings
        ],
    )
