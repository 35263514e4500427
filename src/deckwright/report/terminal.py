"""Results in the terminal."""

import itertools
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from deckwright.agents.list_bot import in_words
from deckwright.engine.table import Table as Position
from deckwright.engine.telling import play_and_tell, result_in_words
from deckwright.evaluation.audit.claims.judging import ClaimResult
from deckwright.evaluation.audit.report import AuditReport
from deckwright.evaluation.conformance.check import CheckResult
from deckwright.evaluation.matches.match import MatchResult
from deckwright.evaluation.matches.statistics import Estimate
from deckwright.evaluation.matches.tournament import Standings
from deckwright.evaluation.players.solving import Odds, SolveResult
from deckwright.report import figures, matches
from deckwright.report.catalogue import Catalogue, GameInfo
from deckwright.report.findings.overview import Item, headline, overview
from deckwright.support.errors import one_of

if TYPE_CHECKING:  # It imports every study, which a short command need not wait for.
    from deckwright.report.sections import Section

_STYLES = {
    "held": "green",
    "failed": "bold red",
    "undecided": "yellow",
    "appears": "bold red",
    "vanishes": "green",
}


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
    players = "1 player" if game.seat_counts == [1] else f"{one_of(game.seat_counts)} players"
    say(f"{game.title}, for {players}. {game.summary}", "")
    _table(
        ["Setting", "Value", "Allowed", "Meaning"],
        [(s.name, figures.as_typed(s.value), s.allowed, s.meaning) for s in game.settings],
    )
    _table(["Bot", "Play"], game.bots.items())
    if game.configs:
        _table(["Variant", "Rules"], game.configs.items())


def show_match(result: MatchResult) -> None:
    (who, seats), scoring = matches.seating(result), result.scoring
    say(
        f"{who}: {result.games:,} games of {result.game}{seats}",
        f"  Reward      {figures.reward(result)}",
    )
    if result.score:
        label = "Score" if scoring.is_competitive else "Wins "
        say(
            f"  {label}       {figures.share(result.score)}{matches.beside_fair_share(scoring)}",
            f"  Stalemates  {figures.share(result.stalemates)}",
        )
    say(
        f"  Length      {figures.counted(result.length.mean, result.length.unit)} on average",
        f"Results are for {result.players[0]}, with 95% intervals.",
    )
    if scoring.is_competitive and len(result.players) > 2:
        say("")
        _table(
            ["Player", "Score"], zip(result.players, map(figures.share, result.scores), strict=True)
        )


def show_replay(positions: Sequence[Position], seat: int) -> None:
    say(" ".join(positions[0].narration(seat)))
    for before, after in itertools.pairwise(positions):
        if told := play_and_tell(before.copy(), after.latest_action, seat):
            say(" ".join(told))
    say(result_in_words(positions[-1], seat))


def _show_ladder(standings: Standings) -> None:
    scoring, ladder = standings.scoring, standings.ladder
    if scoring.is_solo:
        _table(["Player", "Mean reward"], [(each.player, figures.reward(each)) for each in ladder])
    elif scoring.is_cooperative:
        wins = {each.player: standings.score(each.player, each.player) for each in ladder}
        _table(
            ["Player in every seat", "Mean reward", "Wins"],
            [(r.player, figures.reward(r), figures.share(wins[r.player])) for r in ladder],
        )
    else:
        _table(
            ["Player", "Average score against the others", matches.mixture(scoring)],
            [(r.player, figures.share(r), f"{standings.nash[r.player]:.0%}") for r in ladder],
        )


def _payoff(cell: Estimate) -> str:
    return (
        f"{cell.mean + 0:+.3f} ±{(cell.high - cell.low) / 2:.3f}" if cell.high > cell.low else "-"
    )


def show_tournament(standings: Standings) -> None:
    _show_ladder(standings)
    scoring = standings.scoring
    if not scoring.is_solo:
        rows = [
            (name, *map(_payoff, row))
            for name, row in zip(standings.players, standings.payoffs, strict=True)
        ]
        _table(["Row's reward", *standings.players], rows)
        if not scoring.is_symmetric:
            say("The row takes one seat, and the column all the others.")
        worst = max(standings.meetings, key=lambda meeting: meeting.stalemates.mean)
        if worst.stalemates.mean >= 0.01:
            pair = matches.seating(worst)[0]
            say(f"Stalemates reach {worst.stalemates.mean:.1%}, in {pair}.")
    say(f"{standings.games:,} games for each figure. The intervals hold together at 95%.")


def show_audit(report: AuditReport, folder: Path, play_command: str) -> None:
    _paragraph(f"{report.title}: {headline(report)}", "bold")
    findings = overview(report.findings)
    for number, flaw in enumerate(findings.flaws, start=1):
        _paragraph("")
        _paragraph(f"{number}. {flaw.summary}", "bold red")
        if len(flaw.findings) == 1:
            _paragraph(flaw.findings[0].certainty, indent=3)
        _paragraph(f"What to try: {flaw.advice}", indent=3)
    _show_items("Worth knowing", "blue", findings.notes)
    _show_items("Still open", "yellow", findings.open)
    _show_items("What is healthy", "green", findings.healthy)
    say("")
    if sentences := matches.company(report):
        say(*sentences, "")
    show_claims(report.claims)
    for each in report.readings:
        for change in each.changes or ():
            _paragraph(f"{each.question} If so: {change.after.summary if change.after else ''}")
    if report.strategy:
        _paragraph(f"Try this at the table. It {matches.strategy_result(report)}", "bold")
        best = report.entrant(report.strategy)
        say(*(f"  {row}" for row in in_words(best.groups, best.numbers)))
        say(f"{matches.invitation(report.scoring)}: {play_command}", "")
    say(f"The report is {folder / 'report.html'}")


def _paragraph(text: str, style: str = "", indent: int = 0) -> None:
    _console().print(Text(" " * indent + text.replace("`", ""), style), soft_wrap=True)


def _show_items(heading: str, colour: str, items: Sequence[Item]) -> None:
    if items:
        _paragraph(f"\n{heading}", f"bold {colour}")
    for item in items:
        _paragraph(f"- {item.summary}", indent=1)


def show_sections(sections: Sequence["Section"]) -> None:
    for each in sections:
        if each.title and (each.rows or each.before or not each.headings):
            _console().print(Text(each.title.replace("`", ""), "bold"))
        say(*(line.replace("`", "") for line in each.before), *filter(None, [each.command]))
        if each.rows:
            rows = [
                [Text(c.replace("`", ""), _STYLES.get(c.partition(":")[0], "")) for c in row]
                for row in each.rows
            ]
            _table([heading.replace("`", "") for heading in each.headings], rows)
        say(*(line.replace("`", "") for line in each.after))


def show_claims(claims: Sequence[ClaimResult]) -> None:
    if claims:
        rows = [
            (c.claim, Text(c.verdict, _STYLES[c.verdict]), c.summary.replace("`", ""))
            for c in claims
        ]
        _table(["Claim", "Verdict", "Measured"], rows)


def show_check(result: CheckResult) -> None:
    if not result.passed:
        return
    hidden = (
        f"{result.redeals_that_changed_cards:,} redeals changed hidden cards, and none leaked."
        if result.redeals_that_changed_cards
        else "No redeal changed a card, so nothing is hidden but the order of the decks."
    )
    twins = f"  {result.twins:,} pairs of games that a seat cannot tell apart were treated alike."
    say(
        f"{result.game} passes.",
        f"  {result.games:,} games all ended, with no dead end and with rewards in range.",
        f"  In {result.decisions:,} decisions no card was lost or copied.",
        f"  {hidden}",
        *([twins] if result.twins else []),
    )
    if result.stalemates > 0:
        say(f"  Of random games, {result.stalemates:.0%} end in a stalemate.")


def show_solution(result: SolveResult) -> None:
    size, is_crowd = (
        f"in {result.seconds:.2f} s: {result.situations:,} situations",
        not result.has_one_value,
    )
    if result.is_optimal:
        say(f"Solved {result.game} {size}.")
    elif result.has_converged:
        say(f"Found an equilibrium of {result.game} {size}.")
    else:
        say(f"CFR did not converge on {result.game} {size}. This is no equilibrium.")
    for seat, value in enumerate(result.values if is_crowd else [result.value]):
        say(f"  Value for seat {seat}  {value:+.9f}")
    say(f"  Exploitability    {result.exploitability:.2g}")
    if is_crowd:
        say(
            f"  NashConv          {result.nash_conv:.2g}",
            "NashConv is what the seats could gain in all, each by changing its play alone. Other "
            "equilibria may pay differently, and seats that change together may gain.",
        )
    say("")
    if result.players:
        rows = [
            (n, f"{s.value:+.6f}", f"{s.nash_conv if is_crowd else s.exploitability:.6f}")
            for n, s in result.players.items()
        ]
        _table(["Player", "Value for seat 0", "NashConv" if is_crowd else "Exploitability"], rows)
    if result.odds:
        _show_odds(result.odds)
    if result.out:
        say(f"The solution is {result.out}")


def _show_odds(odds: Odds) -> None:
    """The last setting runs across, and the others down."""
    *down, across = odds.rows[0].settings
    lines: dict[tuple[str, ...], dict[str, str]] = {}
    for row in odds.rows:
        line = lines.setdefault(tuple(str(row.settings[name]) for name in down), {})
        line[str(row.settings[across])] = f"{100 * row.odds:.1f}"
    say(f"{odds.meaning} (%), with {across} across:")
    headings = [*down, *next(iter(lines.values()))]
    _table(headings, [(*start, *line.values()) for start, line in lines.items()])
