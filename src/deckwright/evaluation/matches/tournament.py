"""Every player against every other on the same deals: the ladder, the payoffs and their mixture."""

import itertools
from collections.abc import Sequence, Set

import numpy as np

from deckwright.engine.game import Game
from deckwright.engine.players.player import Player
from deckwright.engine.provenance import Provenance, Result, provenance
from deckwright.engine.scoring import Scoring
from deckwright.evaluation.matches.match import Meeting, play_match
from deckwright.evaluation.matches.statistics import Estimate, average, exactly, nash_mixture
from deckwright.support.progress import OnProgress, ignore, part_of


class Rung(Estimate):
    """A player's mean score against the others; or with no opponents, its mean reward."""

    player: str


class Standings(Result):
    """All of its intervals hold together with 95% confidence."""

    players: list[str]
    games: int  # In each meeting, at least.
    ladder: list[Rung]  # Strongest first.
    # The row's reward with the column in the other seats. A lone player has one column.
    payoffs: list[list[Estimate]]
    nash: dict[str, float]
    meetings: list[Meeting]  # Each pair, and each player against itself in fixed seats.

    @property
    def scoring(self) -> Scoring:
        return self.meetings[0].scoring

    def meeting(self, *players: str) -> Meeting:
        return _between(self.meetings, *players)

    def score(self, player: str, opponent: str) -> Estimate:
        return _score(self.meetings, player, opponent)


class TournamentResult(Standings, Provenance):
    pass


def interval_count(game: Game, players: int) -> int:
    """How many intervals a tournament gives: a reward and a stalemate rate for each meeting."""
    return len(game.scoring.pairings(range(players))) * (1 if game.scoring.is_solo else 2)


def play_tournament(
    game: Game,
    players: Sequence[Player],
    *,
    games: int,
    seed: int,
    threads: int,
    family: int | None = None,
    on_progress: OnProgress = ignore,
) -> TournamentResult:
    names = _distinct([player.name for player in players])
    pairings = game.scoring.pairings(range(len(players)))
    games += -games % game.seats
    meetings = []
    for index, (first, second) in enumerate(pairings):
        seating = [first] * game.seats if first == second else [first, second]
        result = play_match(
            game,
            [players[each] for each in seating],
            games=games,
            seed=seed,
            threads=threads,
            rotates=first != second,
            family=family or interval_count(game, len(players)),
            on_progress=part_of(on_progress, index, len(pairings)),
        )
        renamed = dict(result) | {"players": [names[each] for each in seating]}
        meetings.append(Meeting.model_validate(renamed))
    return TournamentResult(**provenance(game, seed), **dict(standings_from(meetings, names)))


def standings_from(
    meetings: list[Meeting], names: list[str], rough: Set[str] = frozenset()
) -> Standings:
    """`rough` players had too few games to count in others' averages, or in the mixture."""
    exact = [name for name in names if name not in rough]
    scoring = meetings[0].scoring
    payoffs = [
        [_reward(meetings, row, column) for column in ([row] if scoring.is_solo else names)]
        for row in names
    ]
    if scoring.is_competitive:
        strengths = [
            average([_score(meetings, row, column) for column in exact if column != row])
            for row in names
        ]
        means = np.array([[_reward(meetings, row, each).mean for each in exact] for row in exact])
    else:
        strengths = [_between(meetings, name).reward for name in names]
        means = np.array([[_between(meetings, name).mean] for name in exact])
    rungs = [Rung(player=name, **dict(each)) for name, each in zip(names, strengths, strict=True)]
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
    """Where two players have a meeting each way, the one in which the first has one seat."""
    found = [each for each in meetings if set(each.players) == set(players)]
    return next((each for each in found if each.players[0] == players[0]), found[0])


def _reward(meetings: list[Meeting], player: str, opponent: str) -> Estimate:
    if player == opponent and meetings[0].scoring.is_competitive:
        return exactly(0)
    return _between(meetings, player, opponent).reward_of(player)


def _score(meetings: list[Meeting], player: str, opponent: str) -> Estimate:
    scoring = meetings[0].scoring
    if player == opponent and scoring.is_competitive:
        return exactly(scoring.fair_share)
    return _between(meetings, player, opponent).score_of(player)


def _distinct(names: list[str]) -> list[str]:
    taken: list[str] = []
    for name in names:
        numbered = (f"{name} ({number})" for number in itertools.count(2))
        taken.append(next(each for each in itertools.chain([name], numbered) if each not in taken))
    return taken
