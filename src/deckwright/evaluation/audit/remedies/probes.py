"""Quick stand-ins for a flaw's figure, which frozen players can give under other settings."""

import functools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from deckwright.agents.exact.solution import Solution
from deckwright.engine.game import Game
from deckwright.engine.players.player import Player
from deckwright.evaluation.audit.findings.evidence import Finding
from deckwright.evaluation.audit.measuring.bench import Bench, Benches, with_sides_moved
from deckwright.evaluation.audit.remedies.changes import cells_of_side, rule_settings
from deckwright.evaluation.matches.match import Meeting, play_match, play_mirror
from deckwright.evaluation.matches.statistics import Estimate, independent_average

MOST_RIVALS = 3
CLEAR_LOSS = 0.1  # What a strategy must fall behind by, for a change to count as its cure.


class Probe(NamedTuple):
    bench: Bench
    player: Player
    settings: list[str]  # Those that may be changed.
    measure: Callable[[Game, int, int], Estimate]  # It is given the game, its games and a seed.
    healthy: tuple[float, float]  # The range in which the figure shows no flaw.
    needs_pace: bool = False  # Whether a change must leave this player's games their pace.


def probes_for(benches: Benches, flaw: Finding) -> Iterator[Probe]:
    """The cheapest first. There are none for a flaw that only adapted players could show."""
    usual, all_sides, facts = benches.usual, benches.all_sides, flaw.facts
    if flaw.case == "seat" and facts["is_usual_size"]:
        yield from (_seat(usual, each, flaw) for each in _players(usual))
    elif flaw.case == "stalemate":
        yield from (_stalemates(usual, each, (), flaw) for each in _players(usual))
    elif flaw.case == "stalling_pair":
        yield from (
            _stalemates(all_sides, each, facts["pair"], flaw) for each in _players(all_sides)
        )
    elif flaw.case == "side":
        yield from (_side(all_sides, each, flaw) for each in _players(all_sides))
    elif flaw.case in ("dominance", "degenerate"):
        yield from _strategy(usual, flaw.subject)


def _players(bench: Bench) -> list[Player]:
    """A solution knows only its own settings."""
    players = *bench.roster.lists[:1], bench.roster.yardstick.first
    return [each for each in players if not isinstance(each, Solution)]


def _mirror(bench: Bench, game: Game, player: Player, games: int, seed: int) -> Meeting:
    return play_mirror(game, player, games, seed, bench.brief.threads, bench.roster.stakes)


def _seatings(bench: Bench, game: Game, side: str, other: str) -> Iterator[tuple[Game, int]]:
    """The game with the side in each seat in turn, and that seat."""
    numbers = [bench.game.all_sides.index(each) for each in (side, other)]
    for row in game.scoring.seatings(2).tolist():
        yield game.seating([numbers[each] for each in row], seen_as=bench.game), row.index(0)


def _seat(bench: Bench, player: Player, flaw: Finding) -> Probe:
    def measure(game: Game, games: int, seed: int) -> Estimate:
        seatings = game, *with_sides_moved(game)
        meetings = [_mirror(bench, each, player, games, seed) for each in seatings]
        return independent_average([each.score_at(flaw.facts["number"]) for each in meetings])

    low, high = flaw.margins
    return Probe(bench, player, rule_settings(bench.game), measure, (low, high), needs_pace=True)


def _stalemates(bench: Bench, player: Player, pair: Sequence[str], flaw: Finding) -> Probe:
    def measure(game: Game, games: int, seed: int) -> Estimate:
        seated = next(_seatings(bench, game, *pair))[0] if pair else game
        return _mirror(bench, seated, player, games, seed).stalemates

    return Probe(bench, player, rule_settings(bench.game), measure, (0, flaw.margins[0]))


def _side(bench: Bench, player: Player, flaw: Finding) -> Probe:
    def measure(game: Game, games: int, seed: int) -> Estimate:
        seatings = _seatings(bench, game, flaw.subject, flaw.facts["answer"])
        return independent_average(
            [_mirror(bench, each, player, games, seed).score_at(seat) for each, seat in seatings]
        )

    settings = cells_of_side(bench.game, flaw.subject) or rule_settings(bench.game)
    highest = flaw.margins[0]
    healthy = 2 * bench.scoring.fair_share - highest, highest
    return Probe(bench, player, settings, measure, healthy, needs_pace=True)


def _strategy(bench: Bench, name: str) -> Iterator[Probe]:
    """Its figure is how far the best other bot or list is ahead of it."""
    roster = bench.roster
    player = next(each.first for each in roster.readable if each.name == name)
    others = [each for each in roster.readable if each.name != name]
    others.sort(key=lambda each: -bench.result(each).mean)
    rivals = [each.first for each in others[:MOST_RIVALS]]

    def measure(game: Game, games: int, seed: int) -> Estimate:
        if bench.scoring.is_competitive:
            play = functools.partial(
                play_match,
                games=games,
                seed=seed,
                threads=bench.brief.threads,
                stakes=roster.stakes,
            )
            scores = [play(game, [each, player]).score_at(0) for each in rivals]
            best = max(scores, key=lambda each: each.mean)
            return Estimate(**{end: value - bench.scoring.fair_share for end, value in best})
        own, random, *rewards = (
            _mirror(bench, game, each, games, seed).reward
            for each in (player, roster.random.first, *rivals)
        )
        best = max(rewards, key=lambda each: each.mean)
        # Almost any strategy falls behind under rules that leave the game hopeless.
        if best.mean < bench.reward(roster.random).mean:
            return Estimate(mean=0, low=0, high=0)
        # Rules under which skill gains less than it did are no cure.
        return (best - own) * min(1 / max(best.mean - random.mean, 1e-9), bench.point_scale)

    if rivals:
        yield Probe(bench, player, rule_settings(bench.game), measure, (CLEAR_LOSS, math.inf))
