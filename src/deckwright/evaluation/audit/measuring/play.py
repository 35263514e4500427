"""How the game goes when it is played well: skill, stalemates and an early lead."""

import functools

import numpy as np

from deckwright.agents.search import Search
from deckwright.engine.chance import derive_seed
from deckwright.engine.players.player import Lineup, Player
from deckwright.engine.simulation.counterfactuals import reversed_leads
from deckwright.evaluation.audit.contestants import Contestant, Sample
from deckwright.evaluation.audit.figures import Figure, greatest
from deckwright.evaluation.audit.measurements import Lead, NotTested, Skill, Stalemates
from deckwright.evaluation.audit.measuring.bench import Bench
from deckwright.evaluation.matches.statistics import Estimate, Tally

WORK_FOR_LEADS = 0.05
FEWEST_LEADS = 10
GAMES_TO_COUNT_LEADS, LEAST_SHARE_WITH_A_LEAD = 400, 0.05
SIMULATIONS = 50


def measure_skill(bench: Bench) -> Skill:
    roster, margins = bench.roster, bench.brief.margins
    best, random = roster.strongest, roster.random
    if roster.is_competitive:
        # An equilibrium need not punish mistakes, so a solved game has an exploiter of random play.
        punishers = best, roster.exploiters.get(random.name, roster.yardstick)
        figure = bench.arena.settled(
            lambda: greatest([bench.score(each, random) for each in punishers]),
            bench.scoring.rebased(margins.luck_score / 100),
        )
        return Skill(best.name, figure.within(0, np.inf), bench.scoring)

    def gain(sample: Sample) -> Estimate:
        # Where random play always scores the same, the best player's games show how luck swings.
        spread = bench.matches.mirror(sample, random).spread
        spread = spread or bench.matches.mirror(sample, best).spread or 1e-9
        return (bench.lone_reward(sample, best) - bench.lone_reward(sample, random)) * (1 / spread)

    figure = bench.arena.settled(lambda: bench.matches.figure(gain, best), margins.luck_gain / 100)
    return Skill(best.name, figure, bench.scoring)


def measure_stalemates(bench: Bench) -> Stalemates | NotTested:
    roster, margins = bench.roster, bench.brief.margins
    if not roster.is_competitive:
        return NotTested("no-opponents")
    if not bench.game.definition.can_stall:
        return NotTested("no-limit")
    experts = roster.experts
    rate = bench.arena.settled(lambda: bench.stalemates(experts), margins.stalemate / 100)
    forced = bench.arena.settled(bench.forced_stalemates, margins.forced_stalemate / 100)
    competent = [each for each in roster.weaker_players if each is not roster.random]
    others = {
        (first.name, second.name): bench.matches.pooled(first, second).stalemates
        for first, second in bench.scoring.pairings(competent)
    }
    return Stalemates(experts.name, rate, forced, others, bench.scoring)


def measure_lead(bench: Bench) -> Lead | NotTested:
    lead = bench.game.definition.lead
    if not bench.roster.is_competitive:
        return NotTested("no-opponents")
    if lead is None or not bench.game.lead_address:
        return NotTested("no-lead")
    if untested := why_no_lead_score(bench):
        return untested
    margin = bench.brief.margins.snowball_at(bench.scoring)
    score = bench.arena.settled(functools.partial(lead_score, bench), margin)
    return Lead(lead.meaning, score, bench.scoring, _share_with_an_early_lead(bench))


def _last_early_turn(bench: Bench) -> int:
    return max(bench.median_length * 2 // 3, 1)


def _share_with_an_early_lead(bench: Bench) -> float:
    """It is the experts' own, because a search that stands in for them gives leads away."""

    def count(seed: int) -> float:
        game, latest = bench.game, _last_early_turn(bench)
        lineup = Lineup(game, [bench.roster.experts.first])
        twins = reversed_leads(game, lineup, latest, GAMES_TO_COUNT_LEADS, seed)
        return len(twins.sizes) / GAMES_TO_COUNT_LEADS

    return bench.arena.once("early leads", count)


def why_no_lead_score(bench: Bench) -> NotTested | None:
    samples = bench.matches.samples(_lead_players(bench))
    if _share_with_an_early_lead(bench) < LEAST_SHARE_WITH_A_LEAD or any(
        _lead_scores(bench, each).count < FEWEST_LEADS for each in samples
    ):
        return NotTested("no-early-lead")
    return None


def lead_score(bench: Bench) -> Figure:
    """The score of whoever is given a game's first lead, if it comes early and is small."""

    def measure(sample: Sample) -> Estimate:
        return _lead_scores(bench, sample).estimate((0, 1), bench.arena.family)

    return bench.matches.figure(measure, _lead_players(bench)).within(0, 1)


def _lead_players(bench: Bench) -> Contestant:
    """A solution knows only the histories that can happen, and a reversed lead is none of them."""
    experts = bench.roster.experts
    if not any(each.needs_recall for each in experts.members):
        return experts
    searcher = bench.arena.once("lead search", lambda seed: Search("search", SIMULATIONS))
    return Contestant.of(searcher)


def _lead_scores(bench: Bench, sample: Sample) -> Tally:
    game, experts, latest = bench.game, _lead_players(bench), _last_early_turn(bench)
    players = [first for first, _ in sample.players(experts, experts)]

    def scores(player: Player, games: int, seed: int) -> np.ndarray:
        lineup = Lineup(game, [player])
        twins = reversed_leads(game, lineup, latest, games, seed)
        if not len(twins.sizes):
            return np.zeros(0)
        close = twins.only(twins.sizes <= np.median(twins.sizes))
        return np.asarray(close.scores(game, lineup, bench.brief.threads).mean(1))

    def run(games: int, seed: int) -> Tally:
        each = -(-games // len(players))
        found = [scores(player, each, derive_seed(seed, n)) for n, player in enumerate(players)]
        return Tally.of(np.concatenate(found))

    work = sample.share * WORK_FOR_LEADS * bench.brief.effort.work
    size = functools.partial(bench.matches.size, game, players[:1], work)
    return bench.arena.trial(("lead", sample.name), run, size)
