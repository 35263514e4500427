"""Independent trainings of one player, run side by side and kept as each finishes."""

import functools
from collections.abc import Callable, Sequence

from deckwright.engine.chance import derive_seed
from deckwright.engine.game import Game
from deckwright.engine.players.player import Player, PythonPlayer
from deckwright.engine.simulation.sampling import game_length
from deckwright.engine.simulation.threads import in_turns
from deckwright.evaluation.audit.brief import Brief
from deckwright.evaluation.audit.contestants import Contestant
from deckwright.evaluation.audit.players.roster import AGENT, EXPLOITER, Roster, Trained
from deckwright.support.progress import OnProgress, ignore
from deckwright.training.loop import train_agent
from deckwright.training.plan import Budget, Obligations, Plan, Start
from deckwright.training.recipe import BEST_RESPONSE, SELF_PLAY, Recipe, load_audit_recipe

BEFORE_SELF_PLAY, FURTHER = "before_self_play", "further"  # Sections of configs/training.
NO_OBLIGATIONS = Obligations()
MIXING = "first_entropy_bonus", "last_entropy_bonus", "magnet_pull", "even_pull"
LONG_GAME, MOST_MIXING = 100, 6  # The decisions that the recipes suit, and the largest factor.


def first_trainings(brief: Brief, roster: Roster, on_progress: OnProgress) -> tuple[Trained, ...]:
    """Agents that learn from nothing against the bots and lists."""
    effort, game = brief.effort, roster.game
    partners, teacher = _sparring_partners(roster), next(iter(roster.lists), None)
    # With no opponents there is no second stage, so this one gets some of its steps.
    steps = effort.training_steps + (0 if roster.is_competitive else effort.self_play_steps // 2)
    steps = max(round(steps / game.slowness_with_knowledge**0.5), 1)

    purpose = BEFORE_SELF_PLAY if roster.is_competitive else BEST_RESPONSE
    recipe = _with_mixing(roster, load_audit_recipe(BEST_RESPONSE, purpose))

    def plan(number: int, seed: int) -> Plan:
        return Plan(game, partners, False, Budget(steps=steps), recipe, seed, teacher=teacher)

    return _train_each(brief, f"{roster.label}/first", brief.trainings, plan, on_progress)


def trained_on(
    brief: Brief,
    roster: Roster,
    starts: Sequence[Start],
    stage: str,
    share: float,
    on_progress: OnProgress,
) -> tuple[Trained, ...]:
    """Agents that go on from these, for this share of the effort's self-play."""
    game, partners = roster.game, _sparring_partners(roster)
    steps = _share_of_self_play(brief, game, share)
    is_long = 2 * steps >= brief.effort.self_play_steps
    section = SELF_PLAY if roster.is_competitive else BEST_RESPONSE
    recipe, budget = _with_mixing(roster, _recipe(game, section, section)), Budget(steps=steps)

    def plan(number: int, seed: int) -> Plan:
        return Plan(
            game,
            partners,
            roster.is_competitive,
            budget,
            recipe,
            seed,
            starts[number],
            has_time_to_relearn=is_long,
        )

    return _train_each(brief, f"{roster.label}/{stage}", len(starts), plan, on_progress)


def trained_on_without_self_play(
    brief: Brief,
    roster: Roster,
    exploiters: Sequence[Trained],
    teacher: Player | None,
    stage: str,
    share: float,
) -> tuple[Trained, ...]:
    """Agents that go on from these exploiters, if any, and imitate any teacher while it is ahead.

    Their opponents stand still, so a short run learns far more than it does in self-play.
    """
    game, winners = roster.game, {each.challenger for each in roster.challenges if each.won}
    rivals = [each.first for each in (*roster.bots, *roster.found) if each.name in winners]
    opponents: list[Player] = [*roster.lists] if exploiters else []
    opponents += [each for each in rivals if not each.samples]
    opponents += [each.end.agent(EXPLOITER, each.description) for each in exploiters]
    starts, recipe = exploiters or roster.trainings, _recipe(game, BEST_RESPONSE, FURTHER)
    budget = Budget(steps=_share_of_self_play(brief, game, share))

    def plan(number: int, seed: int) -> Plan:
        return Plan(game, opponents, False, budget, recipe, seed, starts[number].end, teacher)

    return _train_each(brief, f"{roster.label}/{stage}", len(starts), plan, ignore)


def specialist_trainings(
    brief: Brief,
    roster: Roster,
    name: str,
    target: Contestant,
    on_progress: OnProgress,
    *,
    game: Game | None = None,
    obligations: Obligations = NO_OBLIGATIONS,
) -> tuple[Trained, ...]:
    """Each agent goes on briefly against one member of the target, with that aim alone."""
    played = game or roster.game
    steps = brief.effort.further_steps * (2 if obligations.groups else 1)
    steps = max(round(steps / played.slowness_with_knowledge**0.5), 1)

    def plan(number: int, seed: int) -> Plan:
        opponents = [target.member(number)] if roster.is_competitive else []
        # A staller, or a player who is made to try new things, has more to learn than to polish.
        explores = played is not roster.game or obligations.groups
        recipe = _recipe(played, BEST_RESPONSE, BEST_RESPONSE if explores else FURTHER)
        start, budget = roster.trainings[number].end, Budget(steps=steps)
        return Plan(played, opponents, False, budget, recipe, seed, start, obligations=obligations)

    return _train_each(brief, f"{roster.label}/{name}", len(roster.trainings), plan, on_progress)


def contestant_of(name: str, trainings: Sequence[Trained]) -> Contestant:
    members = tuple(each.end.agent(name, each.description) for each in trainings)
    return Contestant(name, members, trainings=len(members))


def agent_of(trainings: Sequence[Trained]) -> Contestant:
    return Contestant(
        AGENT,
        members=tuple(each.end.agent(AGENT, each.description) for each in trainings),
        halfway=tuple(each.halfway.agent(AGENT, each.description) for each in trainings),
        trainings=len(trainings),
    )


def _share_of_self_play(brief: Brief, game: Game, share: float) -> int:
    return max(round(share * brief.effort.self_play_steps / game.slowness_with_knowledge), 1)


def _recipe(game: Game, section: str, purpose: str) -> Recipe:
    """A short run learns little of what a large position is worth, so it relies on that less."""
    recipe = load_audit_recipe(section, purpose)
    return recipe.model_copy(update={"gae_lambda": 1 - (1 - recipe.gae_lambda) / game.slowness})


def _with_mixing(roster: Roster, recipe: Recipe) -> Recipe:
    """In a short game each decision counts for more, so it takes more to keep the choices mixed."""
    if not roster.is_competitive:
        return recipe
    length = game_length(roster.game, [(roster.lists or [roster.random.first])[0]], 32)
    factor = min(max(LONG_GAME / length, 1) ** 0.5, MOST_MIXING)
    return recipe.model_copy(update={name: factor * getattr(recipe, name) for name in MIXING})


def _sparring_partners(roster: Roster) -> list[Player]:
    """An agent that meets one style alone may not even know how to finish off another.

    A search is too slow to spar with, and so is a player in Python unless it has won a challenge.
    """
    if not roster.is_competitive:
        return []
    winners = {each.challenger for each in roster.challenges if each.won}
    bots = [
        each.first
        for each in roster.bots
        if not each.first.samples
        and (each.name in winners or not isinstance(each.first, PythonPlayer))
    ]
    lists = [each.first for each in roster.found if each.name in winners]
    exploiters = [member for each in roster.joined for member in each.members]
    return list(dict.fromkeys([*bots, *roster.lists, *lists, *exploiters]))


def _train_each(
    brief: Brief,
    name: str,
    count: int,
    plan_of: Callable[[int, int], Plan],
    on_progress: OnProgress,
) -> tuple[Trained, ...]:
    """`plan_of` takes a training's number and its seed."""
    plans = [plan_of(number, derive_seed(brief.seed, name, number)) for number in range(count)]

    def train(number: int, on_progress: OnProgress) -> Trained:
        def make() -> Trained:
            done = train_agent(plans[number], name, on_progress=on_progress)
            return Trained(
                end=done.start,
                halfway=done.halfway,
                history=done.history,
                description=done.agent.description,
            )

        return brief.store.kept(f"{name}/{number}", Trained, make)

    # A player in Python may not bear being shared between threads.
    has_python_players = any(isinstance(each, PythonPlayer) for each in plans[0].opponents)
    jobs = [functools.partial(train, number) for number in range(count)]
    return tuple(in_turns(jobs, 1 if has_python_players else brief.threads, on_progress))
