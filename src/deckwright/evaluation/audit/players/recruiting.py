"""The first stage: search for lists, and solve the game or train agents."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace

from deckwright.agents.exact.solver import Solver
from deckwright.agents.loading import SEARCH, bot_names, load_player
from deckwright.agents.search import Search
from deckwright.engine.audit_hooks import BY_LOT
from deckwright.engine.game import Game
from deckwright.engine.players.player import Player
from deckwright.engine.simulation.sampling import game_length
from deckwright.evaluation.audit.brief import Brief, Needs
from deckwright.evaluation.audit.contestants import Contestant
from deckwright.evaluation.audit.players.lists import find_lists
from deckwright.evaluation.audit.players.roster import ALL_SIDES, MOST_SIDES, USUAL, Roster, Rosters
from deckwright.evaluation.audit.players.trainings import agent_of, first_trainings, trained_on
from deckwright.evaluation.matches.match import play_match
from deckwright.support.errors import InputError
from deckwright.support.progress import Bar, OnProgress
from deckwright.training.plan import Start

EXPLOITABILITY = 5e-4  # Of a solution, as a share of the stakes.
FEWEST_SIMULATIONS, MOST_SIMULATIONS = 20, 1_000
GAMES_BY_SEARCH = 1_500  # As many as the tournament's work should buy.
# Shares of the self-play steps: for an agent that knows every side to practise the usual ones, and
# for one to adapt to a change of rules.
PRACTICE, ADAPTATION = 0.25, 0.15
FIRST_STAGE = 0.2  # About its share of the training time, where there are opponents.


def find_players(brief: Brief, needs: Needs, bar: Bar) -> Rosters:
    usual, by_lot = with_bots(brief, brief.game, USUAL), None
    if (needs.strongest or needs.all_sides) and (game := game_with_all_sides(brief.game)):
        by_lot = with_bots(brief, game, ALL_SIDES)
    # An agent learns every side first, and then practises the usual ones.
    needs_usual = needs.strongest or (needs.all_sides and by_lot is None)
    trains_usual = needs_usual and usual.solver is None
    if not needs.all_sides and (not trains_usual or brief.starts):
        by_lot = None
    trains = trains_usual or (by_lot is not None and by_lot.solver is None)

    if needs.strategies or (trains and not brief.starts):
        on_progress = bar.stage("Searching for a strategy", 0.2)
        lists, strategies = find_lists(brief, usual, needs.strategies, on_progress)
        usual = replace(usual, lists=lists, strategies=strategies)
    if by_lot:
        by_lot = replace(by_lot, lists=usual.lists, strategies=usual.strategies)
        by_lot = with_learner(brief, by_lot, [], bar.stage("Learning every side", 0.3))
    if needs_usual:
        starts = [each.end for each in by_lot.trainings] if by_lot else []
        label = "Training agents" if trains_usual else "Solving the game"
        usual = with_learner(brief, usual, starts, bar.stage(label, 0.1 if by_lot else 0.4))
    return Rosters(usual, by_lot if needs.all_sides else None)


def needs_training(brief: Brief, needs: Needs) -> bool:
    games = [brief.game] if needs.strongest else []
    if needs.all_sides:
        games.append(game_with_all_sides(brief.game) or brief.game)
    return not all(_solver_for(brief, each) for each in games)


def _solver_for(brief: Brief, game: Game) -> Solver | None:
    """At a larger table an equilibrium is one of many, and no measure of the best play."""
    solver = Solver(game, brief.effort.most_positions)
    return solver if game.scoring.has_one_value and solver.fits else None


def draws_sides(game: Game) -> bool:
    sides = game.definition.sides
    return bool(
        sides
        and all(getattr(game.settings, name) == BY_LOT for name in sides.settings[: game.seats])
    )


def game_with_all_sides(game: Game) -> Game | None:
    """With each side drawn by lot, so that every hero and card is in play, if that is another."""
    if game.definition.sides and 2 <= len(game.all_sides) <= MOST_SIDES and not draws_sides(game):
        with contextlib.suppress(InputError):  # A side that is not in use may have no deck.
            return game.with_sides([BY_LOT] * len(game.definition.sides.settings))
    return None


def with_bots(brief: Brief, game: Game, label: str) -> Roster:
    bots = [load_player(game, name) for name in bot_names(game.definition)]
    own = [each for each in brief.players if label == USUAL or _plays_any_sides(each)]
    return Roster(
        game=game,
        label=label,
        stakes=_stakes(game, bots[0]),
        bots=tuple(map(Contestant.of, [*bots, *own])),
        solver=_solver_for(brief, game),
        searcher=_searcher(brief, game, bots[0]),
    )


def _plays_any_sides(player: Player) -> bool:
    """A player in Python or a stored agent may know only the observations of the usual sides."""
    return player.readable or player.samples


def _stakes(game: Game, random: Player) -> float | None:
    if not game.scoring.is_competitive or game.reward_range == (-1, 1):
        return None
    played = play_match(game, [random] * 2, games=2_000, seed=0, threads=1, rotates=False)
    # Where one team of many wins, this brings the typical reward up to the winner's.
    return float((played.spread**2 + played.mean**2) * (game.scoring.teams - 1)) ** 0.5 or 1.0


def _searcher(brief: Brief, game: Game, random: Player) -> Contestant:
    length = game_length(game, [random], 32)
    work_in_a_game = length * Search("", 1).work(length) * game.slowness_with_knowledge
    affordable = brief.effort.work / GAMES_BY_SEARCH / work_in_a_game
    simulations = int(round(min(max(affordable, FEWEST_SIMULATIONS), MOST_SIMULATIONS), -1))
    return Contestant.of(Search(f"{SEARCH}:{simulations}", simulations))


def with_learner(
    brief: Brief, roster: Roster, starts: Sequence[Start], on_progress: OnProgress
) -> Roster:
    if roster.solver:
        solution, strength = roster.solver.solve(EXPLOITABILITY * (roster.stakes or 1), on_progress)
        return replace(roster, learner=Contestant.of(solution), solved=strength)
    if brief.starts:
        trainings = trained_on(brief, roster, brief.starts, "adaptation", ADAPTATION, on_progress)
    elif starts:
        trainings = trained_on(brief, roster, starts, "practice", PRACTICE, on_progress)
    elif roster.is_competitive:
        first = first_trainings(brief, roster, lambda done: on_progress(FIRST_STAGE * done))
        roster, starts = replace(roster, before_self_play=first), [each.end for each in first]
        trainings = trained_on(
            brief,
            roster,
            starts,
            "self-play",
            1,
            lambda done: on_progress(FIRST_STAGE + (1 - FIRST_STAGE) * done),
        )
    else:
        trainings = first_trainings(brief, roster, on_progress)
    agent = agent_of(trainings)
    # A brief adaptation is only a guide, so nobody asks whether its figures are still moving.
    return replace(
        roster, learner=replace(agent, halfway=()) if brief.starts else agent, trainings=trainings
    )
