"""Whether each option has a use: first by a ban, and if that is cheap, by making players use it."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace

from deckwright.engine.simulation.interventions import FORCED
from deckwright.evaluation.audit.arena import Question
from deckwright.evaluation.audit.figures import Figure, greatest
from deckwright.evaluation.audit.measurements import NeverLegal, Options, OptionUse
from deckwright.evaluation.audit.measuring.bans import (
    ban_cost,
    came_up,
    chosen,
    random_games,
    uses_of,
    usual_games,
)
from deckwright.evaluation.audit.measuring.bench import Bench
from deckwright.evaluation.audit.measuring.obliging import (
    MOMENTS,
    buys_a_playable_card,
    gain_from_playing,
    gain_if_obliged,
)
from deckwright.evaluation.audit.subjects import Option
from deckwright.evaluation.matches.statistics import Tally

UNKNOWN_WIDTH = 0.3  # An interval this wide comes from hardly any games.
# Times the tournament's. It is for games in which each option counts for little, as in tricks.
WORK_FOR_MANY_CLOSE_CALLS = 4


def measure_options(bench: Bench) -> Options:
    options, margin = bench.subjects.options, bench.brief.margins.dead_option / 100
    offered = [each for each in options if came_up(bench, each.actions)]
    # Games go first to the options that could be flaws.
    _settle(bench, [each for each in offered if each.should_be_useful], margin)
    _settle(bench, offered, margin)
    still_open = sum(ban_cost(bench, each.actions).needs_games([margin]) for each in offered)
    if still_open > len(offered) / 2:
        more_work = WORK_FOR_MANY_CLOSE_CALLS * bench.brief.effort.work
        bench.arena.once("work for close calls", lambda seed: bench.arena.allow(more_work))
        _settle(bench, offered, margin)
    reasons = {each: _why_not_tested(bench, each) for each in options if each not in offered}
    return Options(
        used=[_use(bench, each) for each in offered],
        never_legal=[_never_legal(bench, each) for each, reason in reasons.items() if not reason],
        not_tested={each.name: reason for each, reason in reasons.items() if reason},
        is_solved=bench.roster.solver is not None,
        scoring=bench.scoring,
    )


def _settle(bench: Bench, options: Sequence[Option], margin: float) -> None:
    costs = [functools.partial(ban_cost, bench, each.actions) for each in options]
    bench.arena.settle([Question(each, [margin]) for each in costs])
    _settle_suspects(bench, [each for each in options if _is_suspect(bench, each)], margin)


def _settle_suspects(bench: Bench, suspects: Sequence[Option], margin: float) -> None:
    def open_measures(option: Option) -> list[Callable[[], Figure]]:
        measures = [
            functools.partial(gain_if_obliged, bench, option.actions, each) for each in MOMENTS
        ]
        if buys_a_playable_card(bench, option):
            measures.append(functools.partial(gain_from_playing, bench, option))
        # One use that is likely keeps it alive, whatever the other measures show.
        if any(each().mean > margin and each().low > -margin for each in measures):
            return []
        return [each for each in measures if each().needs_games([margin])]

    while bench.arena.sharpen(each for option in suspects for each in open_measures(option)):
        pass


def _is_suspect(bench: Bench, option: Option) -> bool:
    """Whether a ban is so cheap that the agents' word is no longer enough."""
    cost = ban_cost(bench, option.actions)
    is_cheap = cost.high < bench.brief.margins.dead_option / 100
    return is_cheap and cost.is_sound and bench.roster.solver is None


def _use(bench: Bench, option: Option) -> OptionUse:
    actions = option.actions
    use = OptionUse(option, chosen(bench, actions).mean, ban_cost(bench, actions))
    if not _is_suspect(bench, option):
        return use
    early, *later = (gain_if_obliged(bench, actions, moment) for moment in MOMENTS)
    # A moment at which it is hardly ever offered says nothing about it.
    gains = [early, *(each for each in later if each.high - each.low < UNKNOWN_WIDTH)]
    playing = gain_from_playing(bench, option) if buys_a_playable_card(bench, option) else None
    return replace(use, gain_if_obliged=greatest(gains), gain_from_playing=playing)


def _why_not_tested(bench: Bench, option: Option) -> str:
    """For an option that good play never meets as a choice. It is empty if it is never legal."""
    watched = *usual_games(bench), random_games(bench)
    reached = max(uses_of(each, option.actions).max() for each in watched)
    if reached == FORCED:
        return "only-forced"
    if reached > FORCED:
        return "only-after-poor-play"
    if option.is_card and option.card is None:
        return "never-an-option"
    return ""


def _never_legal(bench: Bench, option: Option) -> NeverLegal:
    games = sum(len(each.rewards) for each in (*usual_games(bench), random_games(bench)))
    share = Tally(games).estimate((0, 1), bench.arena.family)
    return NeverLegal(
        option, games, Figure(**dict(share), is_sound=bench.roster.is_sound, games=games)
    )
