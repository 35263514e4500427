"""The third stage: train the specialists that findings need. After it, no player changes."""

from dataclasses import replace

import numpy as np

from deckwright.agents.exact.solver import Solver
from deckwright.agents.rule_bot import RuleBot
from deckwright.engine import moves
from deckwright.engine.chance import derive_seed
from deckwright.engine.players.player import Lineup
from deckwright.engine.simulation.interventions import play_watched
from deckwright.evaluation.audit.brief import Brief, Needs
from deckwright.evaluation.audit.contestants import Contestant
from deckwright.evaluation.audit.habits import is_blind, lines_in
from deckwright.evaluation.audit.players.challenges import exploiter_of
from deckwright.evaluation.audit.players.roster import STALLER, Roster, Rosters
from deckwright.evaluation.audit.players.trainings import contestant_of, specialist_trainings
from deckwright.evaluation.audit.subjects import find_subjects
from deckwright.evaluation.matches.match import play_match
from deckwright.evaluation.matches.statistics import exactly
from deckwright.support.progress import Bar, OnProgress, part_of
from deckwright.training.plan import Obligations
from deckwright.training.strategies.search import DEGENERATE_LINES, SIMPLE_LINES

OBLIGED = "obliged agent"
NEGLECTED = 0.05  # An agent that takes an option less often may never have learnt its use.
REHEARSAL_GAMES = 300


def freeze_rosters(brief: Brief, rosters: Rosters, needs: Needs, bar: Bar) -> Rosters:
    report, usual, is_sound = (
        bar.stage("Training specialists", 0.1),
        rosters.usual,
        rosters.is_sound,
    )
    if needs.exploiters and usual.is_competitive and (is_sound or usual.solver):
        usual = _with_exploiters(brief, usual, part_of(report, 0, 3))
    if needs.staller and usual.is_competitive:
        usual = replace(usual, staller=_staller(brief, usual, part_of(report, 1, 3)))
    frozen = [usual, *rosters.each[1:]]
    if needs.obliged and is_sound and not frozen[-1].solver:
        frozen[-1] = replace(frozen[-1], obliged=_obliged(brief, frozen[-1], part_of(report, 2, 3)))
    return Rosters(
        *(each if is_sound or each.solver else each.marked_as_too_weak() for each in frozen)
    )


def _with_exploiters(brief: Brief, roster: Roster, on_progress: OnProgress) -> Roster:
    readable = roster.readable
    # An equilibrium need not punish mistakes, so a solved game's skill is shown by an exploiter.
    targets = [roster.random, *readable] if roster.solver else _suspects(brief, roster, readable)
    exploiters = {
        target.name: exploiter_of(brief, roster, target, part_of(on_progress, index, len(targets)))
        for index, target in enumerate(targets)
    }
    return replace(roster, exploiters={**roster.exploiters, **exploiters})


def _suspects(brief: Brief, roster: Roster, readable: list[Contestant]) -> list[Contestant]:
    """Of the bots that the agents do not clearly beat, the best for each finding about them."""
    leads = {
        each.challenger: each.lead
        for each in roster.challenges
        if each.target == roster.yardstick.name
    }
    floor = min(brief.margins.simple_score - 50, -brief.margins.dominance) / 100
    # Agents that only adapt to a change of rules have met no challengers.
    leads = {each.name: leads.get(each.name, exactly(0)) for each in readable}
    close = [each for each in readable if leads[each.name].high >= floor]
    close.sort(key=lambda each: -leads[each.name].mean)
    bots = {each: each.first for each in close if isinstance(each.first, RuleBot)}
    lines = {each: lines_in(roster.game, bot) for each, bot in bots.items()}
    short = [each for each in bots if lines[each] <= DEGENERATE_LINES]
    groups = [
        close,
        [each for each in close if each in roster.bots],
        [each for each in bots if lines[each] <= SIMPLE_LINES],
        short,
        [each for each in short if is_blind(roster.game, bots[each])],
    ]
    return list(dict.fromkeys(group[0] for group in groups if group))


def _staller(brief: Brief, roster: Roster, on_progress: OnProgress) -> Contestant:
    """It plays for a stalemate against the strongest."""
    if roster.solver:
        solver = Solver(roster.game.for_stalling(moves.STALEMATE_ONLY))
        return Contestant.of(solver.best_response(roster.strongest.first, STALLER))
    game = roster.game.for_stalling(moves.STALEMATE_OR_LENGTH)
    trained = specialist_trainings(brief, roster, STALLER, roster.strongest, on_progress, game=game)
    return contestant_of(STALLER, trained)


def _obliged(brief: Brief, roster: Roster, on_progress: OnProgress) -> Contestant | None:
    """Agents that practise what to do after each option that any of them neglects."""
    game, agent, seed = roster.game, roster.yardstick, derive_seed(brief.seed, "rehearsal")
    rehearsals = [
        play_watched(game, Lineup(game, [each]), seed, np.arange(REHEARSAL_GAMES), brief.threads)
        for each in agent.members
    ]
    options = find_subjects(game, [roster.random.first, agent.first], ()).options
    neglected = [
        actions
        for actions in (list(option.actions) for option in options)
        if any(
            each.takes[actions].sum() < NEGLECTED * each.offers[actions].sum()
            for each in rehearsals
        )
    ]
    if not neglected:
        return None
    seated = [agent.first] * min(game.seats, 2)
    length = play_match(game, seated, games=REHEARSAL_GAMES, seed=seed, threads=1).length.median
    obligations = Obligations(neglected, 2 * length // 3)
    trained = specialist_trainings(
        brief, roster, OBLIGED, agent, on_progress, obligations=obligations
    )
    return contestant_of(OBLIGED, trained)
