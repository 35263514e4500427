"""How strong the readable bots and lists are, and what habits they have."""

import functools
from collections.abc import Sequence

from deckwright.agents.loading import bot_names
from deckwright.agents.rule_bot import RuleBot
from deckwright.evaluation.audit.arena import Question
from deckwright.evaluation.audit.contestants import Contestant, Sample
from deckwright.evaluation.audit.figures import Figure, least
from deckwright.evaluation.audit.habits import is_blind, lines_in, one_sided_choice
from deckwright.evaluation.audit.measurements import (
    BLINDNESS,
    Candidate,
    Candidates,
    Habit,
    TurningPrices,
)
from deckwright.evaluation.audit.measuring.bench import Bench
from deckwright.evaluation.audit.measuring.prices import turning_prices
from deckwright.evaluation.matches.statistics import Estimate
from deckwright.training.strategies.search import DEGENERATE_LINES, SIMPLE_LINES

ABUSE = 0.1  # The share of its games that reach the limit.
WORK_FOR_PRICES = 0.01


def measure_candidates(bench: Bench) -> Candidates:
    roster = bench.roster
    everyone = (*roster.bots[1:], *roster.found)
    bots = {each: each.first for each in everyone if isinstance(each.first, RuleBot)}
    lines = {each: lines_in(bench.game, bot) for each, bot in bots.items()}
    habits = {
        each: _habit(bench, each, bot)
        for each, bot in bots.items()
        if lines[each] <= DEGENERATE_LINES
    }
    best_found = roster.strategies.best.name if roster.strategies else None
    for each in bots:
        margins = _margins(bench, lines[each], each in roster.bots or each.name == best_found)
        _settle(bench, each, margins)
    sighted = [each for each, habit in habits.items() if not habit]
    return Candidates(
        each=[
            Candidate(
                name=each.name,
                lines=lines[each],
                is_found=each not in roster.bots,
                rules=bot.english(bench.game),
                habit=habits.get(each),
                scores={
                    other.name: _score(bench, each, other) for other in _opponents(bench, each)
                },
                exploiter=roster.exploiters[each.name].name
                if each.name in roster.exploiters
                else None,
                way=None if roster.is_competitive else bench.way(each),
                loss_to_sighted=_loss(bench, each, sighted)
                if habits.get(each) == BLINDNESS
                else None,
            )
            for each, bot in bots.items()
        ],
        scoring=bench.scoring,
        best_found=best_found,
        bots=bot_names(bench.game.definition),
        strong=[roster.yardstick.name, roster.strongest.name],
        rough=[each.name for each in roster.ladder if each.first.samples],
        prices=bench.arena.once("prices", lambda seed: _prices(bench, seed)),
    )


def _opponents(bench: Bench, candidate: Contestant) -> list[Contestant]:
    roster = bench.roster
    if not roster.is_competitive:
        return []
    exploiter = [roster.exploiters[candidate.name]] if candidate.name in roster.exploiters else []
    return [each for each in (*roster.ladder, *exploiter) if each.name != candidate.name]


def _score(bench: Bench, candidate: Contestant, opponent: Contestant) -> Figure:
    """An exploiter has learnt to beat a whole table of its target, so that is how they meet."""
    if bench.scoring.is_free_for_all and opponent is bench.roster.exploiters.get(candidate.name):
        return bench.score(opponent, candidate).mapped(-1, 2 * bench.scoring.fair_share)
    return bench.score(candidate, opponent)


def _margins(bench: Bench, lines: float, may_dominate: bool) -> list[float]:
    """Those that this candidate's findings are judged by."""
    margins, scoring, edges = bench.brief.margins, bench.scoring, []
    if not scoring.is_competitive:
        return [margins.simple_way / 100] if lines <= SIMPLE_LINES else []
    if lines <= SIMPLE_LINES:
        edges.append(scoring.rebased(margins.simple_score / 100))
    if may_dominate:
        edges.append(scoring.fair_share - margins.dominance / 100)
    return edges


def _settle(bench: Bench, candidate: Contestant, margins: Sequence[float]) -> None:
    if not bench.roster.is_competitive:
        bench.arena.settled(functools.partial(bench.way, candidate), *margins)
        return
    scores = [
        functools.partial(_score, bench, candidate, each) for each in _opponents(bench, candidate)
    ]

    def open_questions() -> list[Question]:
        # One opponent who clearly beats it settles the matter, whatever the others do.
        worst = least([score() for score in scores])
        open_margins = [each for each in margins if worst.is_sound and worst.crosses([each])]
        return [Question(score, open_margins) for score in scores]

    while bench.arena.sharpen(
        each.measure for each in open_questions() if each.measure().needs_games(each.margins)
    ):
        pass


def _habit(bench: Bench, candidate: Contestant, bot: RuleBot) -> Habit | None:
    game, roster = bench.game, bench.roster
    key = "choices", candidate.name
    if habit := bench.arena.once(key, functools.partial(one_sided_choice, game, bot)):
        return habit
    if (
        roster.is_competitive
        and bench.matches.pooled(candidate, roster.yardstick).stalemates.low > ABUSE
    ):
        return Habit("stalling")
    has_other_side = roster.strategies is not None and roster.strategies.has_other_side
    return BLINDNESS if has_other_side and is_blind(game, bot) else None


def _loss(bench: Bench, blind: Contestant, sighted: Sequence[Contestant]) -> Figure | None:
    """Random play can be so bad that a blind lone player gets most of the way, yet looking pays."""
    if bench.roster.is_competitive or not sighted:
        return None
    best, strongest = max(sighted, key=lambda each: bench.reward(each).mean), bench.roster.strongest

    def measure(sample: Sample) -> Estimate:
        gap = bench.lone_reward(sample, best) - bench.lone_reward(sample, blind)
        return gap / bench.span(sample, strongest)

    return bench.matches.figure(measure, strongest)


def _prices(bench: Bench, seed: int) -> TurningPrices | None:
    """The prices at which the game's second bot would catch up with its best."""
    bots = [each for each in bench.roster.bots[1:] if each.first.readable]
    if bench.roster.is_competitive or not bench.game.definition.prices or len(bots) < 2:
        return None
    pair = [each.first for each in sorted(bots, key=lambda bot: -bench.reward(bot).mean)[:2]]
    games = bench.matches.size(bench.game, pair[:1], WORK_FOR_PRICES * bench.brief.effort.work)[0]
    return turning_prices(bench.game, pair, games, seed, bench.brief.threads)
