"""The second stage: attack the agents. They are sound only once every challenger has failed.

The challengers are the bots, the lists, a search and a fresh exploiter. One that clearly wins joins
the agents' opponents; they train on against it, and are then attacked again.
"""

from collections.abc import Sequence
from dataclasses import replace

from deckwright.engine.chance import derive_seed
from deckwright.engine.players.player import Player, PythonPlayer
from deckwright.evaluation.audit.arena import Arena
from deckwright.evaluation.audit.brief import Brief
from deckwright.evaluation.audit.contestants import Contestant
from deckwright.evaluation.audit.matches import Matches, Venue
from deckwright.evaluation.audit.players.roster import (
    ALL_SIDES,
    EXPLOITER,
    Challenge,
    Roster,
    Rosters,
    Trained,
)
from deckwright.evaluation.audit.players.trainings import (
    agent_of,
    contestant_of,
    specialist_trainings,
    trained_on,
    trained_on_without_self_play,
)
from deckwright.evaluation.matches.statistics import Estimate, exactly
from deckwright.support.progress import Bar, OnProgress, ignore, part_of

CLEAR_WIN = 0.05  # A challenger that is surely ahead, and by this much, has won.
GENERAL_GAIN = CLEAR_WIN / 2  # Against the best list, for an exploiter to count as stronger.
RETRAINING = 0.3  # After a lost round, as a share of the self-play steps.
LOOKS_AT_A_CHALLENGER = 3
LEAST_SPAN = 0.1  # In standard deviations of a lone player's reward.
GAMES = 3  # Times those of a tournament's meeting.


def challenge_players(brief: Brief, rosters: Rosters, bar: Bar) -> Rosters:
    on_progress = bar.stage("Challenging the agents", 0.08)
    return Rosters(
        *(
            challenged(brief, roster, part_of(on_progress, index, len(rosters.each)))
            for index, roster in enumerate(rosters.each)
        )
    )


def exploiter_of(
    brief: Brief, roster: Roster, target: Contestant, on_progress: OnProgress
) -> Contestant:
    name = f"{EXPLOITER} of {target.name}"
    if roster.solver:
        return Contestant.of(roster.solver.best_response(target.first, name))
    return roster.exploiters.get(target.name) or contestant_of(
        name, specialist_trainings(brief, roster, name, target, on_progress)
    )


def challenged(brief: Brief, roster: Roster, on_progress: OnProgress) -> Roster:
    if roster.learner is None or roster.solver or brief.starts:
        return replace(roster, best=roster.learner)
    for number in range(1, brief.effort.rounds + 1):
        name = EXPLOITER if number == 1 else f"{EXPLOITER} {number}"
        exploiters = specialist_trainings(brief, roster, name, roster.yardstick, on_progress)
        exploiter = contestant_of(name, exploiters)
        assert roster.searcher is not None
        rivals = [*roster.bots, *roster.found, roster.searcher, *roster.joined, exploiter]
        results = _attack(brief, roster, roster.yardstick, rivals, number)
        joined = (*roster.joined, exploiter) if results[-1].won else roster.joined
        roster = replace(
            roster,
            challenges=(*roster.challenges, *results),
            joined=joined,
            is_sound=not any(each.won for each in results),
        )
        if roster.is_sound or number == brief.effort.rounds:
            break
        roster, on_progress = _retrained(brief, roster, exploiters, f"round {number + 1}"), ignore
    return _with_strongest(brief, roster, results)


def _retrained(brief: Brief, roster: Roster, exploiters: Sequence[Trained], stage: str) -> Roster:
    is_stronger = _is_simply_stronger(brief, roster, contestant_of(EXPLOITER, exploiters), stage)
    stronger, teacher = exploiters if is_stronger else (), _teacher(roster)
    if stronger or teacher:
        trainings = trained_on_without_self_play(
            brief, roster, stronger, teacher, stage, RETRAINING
        )
    else:
        starts = [each.end for each in roster.trainings]
        trainings = trained_on(brief, roster, starts, stage, RETRAINING, ignore)
    # Most of their training came before this, and so did its halfway point.
    pairs = zip(trainings, roster.trainings, strict=True)
    trainings = tuple(new.model_copy(update={"halfway": old.halfway}) for new, old in pairs)
    return replace(roster, trainings=trainings, learner=agent_of(trainings))


def _teacher(roster: Roster) -> Player | None:
    """Of the bots and lists that won the latest round, the one that won by most."""
    readable = {each.name: each.first for each in roster.readable}
    latest = roster.challenges[-1].round
    wins = [
        each
        for each in roster.challenges
        if each.round == latest and each.won and each.challenger in readable
    ]
    if not roster.is_competitive or not wins:
        return None
    return readable[max(wins, key=lambda each: each.lead.mean).challenger]


def _is_simply_stronger(brief: Brief, roster: Roster, exploiter: Contestant, stage: str) -> bool:
    """Whether it also does better than the agents against the best list, which it did not aim at.

    If not, it has only found their habits, and the cure for that is more self-play.
    """
    if not roster.is_competitive or not roster.lists:
        return False
    arena = Arena(derive_seed(brief.seed, roster.label, stage), 1)
    matches = Matches(brief, Venue(roster.game, "challenges", GAMES), roster.stakes, arena)
    best_list = Contestant.of(roster.lists[0])
    theirs, own = (
        matches.pooled(each, best_list).score_of(each.name).mean
        for each in (exploiter, roster.yardstick)
    )
    return theirs - own > GENERAL_GAIN


def _attack(
    brief: Brief, roster: Roster, target: Contestant, rivals: list[Contestant], number: int
) -> list[Challenge]:
    seed, leads = derive_seed(brief.seed, roster.label, target.name, number), dict[str, Estimate]()
    waiting = rivals
    # One that seems to win, but on too few games to be sure, plays again with more.
    for look in range(LOOKS_AT_A_CHALLENGER):
        arena = Arena(seed, len(rivals), first_look=look)
        matches = Matches(brief, Venue(roster.game, "challenges", GAMES), roster.stakes, arena)
        leads |= {each.name: _lead(matches, roster, each, target) for each in waiting}
        waiting = [
            each
            for each in waiting
            if leads[each.name].mean > CLEAR_WIN and leads[each.name].low <= 0
        ]
    return [
        Challenge(
            challenger=rival.name,
            target=target.name,
            round=number,
            with_all_sides=roster.label == ALL_SIDES,
            lead=leads[rival.name],
            won=_is_clear_win(leads[rival.name]),
        )
        for rival in rivals
    ]


def _lead(matches: Matches, roster: Roster, rival: Contestant, target: Contestant) -> Estimate:
    if roster.is_competitive:
        return _lead_in_score(matches, rival, target, roster.game.scoring.fair_share)
    theirs, own, random = (matches.pooled(each) for each in (rival, target, roster.random))
    # Where skill gains next to nothing, a small gap is no large share of it.
    span = max(theirs.mean - random.mean, own.mean - random.mean, LEAST_SPAN * random.spread, 1e-9)
    return (theirs.reward - own.reward) * (1 / span)


def _lead_in_score(
    matches: Matches, rival: Contestant, target: Contestant, fair: float
) -> Estimate:
    """Over all the trainings, unless it routs one of them, which the others should not hide."""
    scores = [matches.score(sample, rival, target) for sample in matches.samples(rival, target)]
    best = max(scores, key=lambda each: each.low)
    pooled = matches.pooled(rival, target).score_of(rival.name)
    return (best if best.low > fair + CLEAR_WIN else pooled) - exactly(fair)


def _is_clear_win(lead: Estimate) -> bool:
    return lead.low > 0 and lead.mean > CLEAR_WIN


def _with_strongest(brief: Brief, roster: Roster, results: list[Challenge]) -> Roster:
    """It is the agent, unless a bot or a list is ahead of it and has the better worst result."""
    contenders = {
        each.name: each
        for each in (*roster.bots, *roster.found)
        if not each.first.samples and not isinstance(each.first, PythonPlayer)
    }
    nearest = max(
        (each for each in results if each.challenger in contenders), key=lambda each: each.lead.mean
    )
    rival = contenders[nearest.challenger]
    if nearest.lead.low <= 0:
        return replace(roster, best=roster.yardstick)
    if not roster.is_competitive:
        return replace(roster, best=rival)
    exploiter = exploiter_of(brief, roster, rival, ignore)
    others = [each for each in contenders.values() if each is not rival]
    answers = _attack(brief, roster, rival, [*others, exploiter], nearest.round)
    rivals_worst, agents_worst = (
        max(each.lead.mean for each in both) for both in (answers, results)
    )
    return replace(
        roster,
        challenges=(*roster.challenges, *answers),
        exploiters={rival.name: exploiter},
        best=rival if rivals_worst < agents_worst else roster.yardstick,
    )
