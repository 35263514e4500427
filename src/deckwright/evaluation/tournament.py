"""Every player against every other on the same deals: the ladder, the payoffs and their mixture."""

import itertools
from collections.abc import Sequence, Set

import numpy as np

from deckwright.engine.game import Game
from deckwright.engine.player import Player
from deckwright.engine.provenance import Provenance, Result, provenance
from deckwright.evaluation.match import Meeting, play_match
from deckwright.evaluation.statistics import Estimate, average, exactly, nash_mixture
from deckwright.support.progress import Report, ignore, part_of


class Rung(Estimate):
    """A lone player's mean reward, or a duellist's mean score against the others."""

    player: str


class Standings(Result):
    """All of its intervals hold together with 95% confidence."""

    players: list[str]
    games: int  # In each meeting, at least.
    ladder: list[Rung]  # Strongest first.
    payoffs: list[list[Estimate]]  # The row's reward against the column; one column if alone.
    nash: dict[str, float]
    meetings: list[Meeting]  # Each pair, and each player against itself in fixed seats.

    @property
    def duel(self) -> bool:
        return len(self.meetings[0].players) == 2

    def meeting(self, *players: str) -> Meeting:
        return _between(self.meetings, *players)

    def score(self, player: str, opponent: str) -> Estimate:
        return _score(self.meetings, player, opponent)


class TournamentResult(Standings, Provenance):
    pass


def interval_count(game: Game, players: int) -> int:
    """How many intervals a tournament gives: a reward and a stalemate rate for each meeting."""
    return players * (players + 1) if game.seats == 2 else players


def play_tournament(
    game: Game,
    players: Sequence[Player],
    *,
    games: int,
    seed: int,
    threads: int,
    family: int | None = None,
    report: Report = ignore,
) -> TournamentResult:
    names = _distinct([player.name for player in players])
    seatings = list(itertools.combinations_with_replacement(range(len(players)), game.seats))
    games += games % game.seats
    meetings = []
    for index, seating in enumerate(seatings):
        result = play_match(
            game,
            [players[each] for each in seating],
            games=games,
            seed=seed,
            threads=threads,
            swap_seats=len(set(seating)) == 2,
            family=family or interval_count(game, len(players)),
            report=part_of(report, index, len(seatings)),
        )
        renamed = dict(result) | {"players": [names[each] for each in seating]}
        meetings.append(Meeting.model_validate(renamed))

    return TournamentResult(**provenance(game, seed), **dict(standings_from(meetings, names)))


def standings_from(
    meetings: list[Meeting], names: list[str], rough: Set[str] = frozenset()
) -> Standings:
    """`rough` players had too few games to count in others' averages, or in the mixture."""
    exact = [name for name in names if name not in rough]
    if len(meetings[0].players) == 1:
        strengths = [_between(meetings, name).reward for name in names]
        payoffs = [[reward] for reward in strengths]
        columns = [0]
    else:
        payoffs = [[_reward(meetings, row, column) for column in names] for row in names]
        strengths = [
            average([_score(meetings, row, column) for column in exact if column != row])
            for row in names
        ]
        columns = [names.index(name) for name in exact]
    rungs = [Rung(player=name, **dict(each)) for name, each in zip(names, strengths, strict=True)]
    means = np.array([[payoffs[names.index(row)][at].mean for at in columns] for row in exact])
    return Standings(
        players=names,
        games=min(each.games for each in meetings if not rough & {*each.players}),
        ladder=sorted(rungs, key=lambda rung: -rung.mean),
        payoffs=payoffs,
        nash=dict.fromkeys(names, 0.0)
        | dict(zip(exact, nash_mixture(means).tolist(), strict=True)),
        meetings=meetings,
    )


def _between(meetings: list[Meeting], *players: str) -> Meeting:
    return next(each for each in meetings if set(each.players) == set(players))


def _reward(meetings: list[Meeting], player: str, opponent: str) -> Estimate:
    if player == opponent:
        return exactly(0)
    return _between(meetings, player, opponent).reward_of(player)


def _score(meetings: list[Meeting], player: str, opponent: str) -> Estimate:
    if player == opponent:
        return exactly(0.5)
    return _between(meetings, player, opponent).score_of(player)


def _distinct(names: list[str]) -> list[str]:
    taken: list[str] = []
    for name in names:
        numbered = (f"{name} ({number})" for number in itertools.count(2))
        taken.append(next(each for each in itertools.chain([name], numbered) if each not in taken))
    return taken
