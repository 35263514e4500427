"""The players of one game under study. Each is found or trained when it is first needed."""

import functools
from collections.abc import Sequence

from deckwright.agents.exact.solution import Solution
from deckwright.agents.exact.solver import Solver, Strength
from deckwright.agents.list_bot import ListBot
from deckwright.agents.loading import RANDOM, SEARCH, bot_names, load_player
from deckwright.agents.search import Search
from deckwright.engine import moves
from deckwright.engine.chance import derive_seed
from deckwright.engine.game import Game
from deckwright.engine.player import Player
from deckwright.engine.sampling import game_length
from deckwright.evaluation.effort import Effort
from deckwright.evaluation.match import play_match
from deckwright.evaluation.tournament import Standings, play_tournament
from deckwright.support.progress import Report, ignore
from deckwright.training.loop import train_agent
from deckwright.training.plan import Budget, Plan, Start, Training
from deckwright.training.recipe import (
    BEST_RESPONSE,
    SELF_PLAY,
    load_recipe,
)
from deckwright.training.strategies.search import Strategies, StrategySearch

AGENT, SELF_PLAYER, STALLER = "agent", "self-play", "staller"
EXPLOITABILITY = 5e-4  # Of a solution, as a share of the stakes.
FEWEST_SIMULATIONS, MOST_SIMULATIONS = 20, 1_000
EARLIER_LISTS = 6


class Pool:
    """With `start`, its agent goes on from that one's, as a player would after a change of rules.

    With `adapts_only` it does so briefly, and is taken for the strongest.
    """

    def __init__(
        self,
        game: Game,
        effort: Effort,
        seed: int,
        threads: int,
        start: Start | None = None,
        adapts_only: bool = False,
    ) -> None:
        self.game, self.effort, self.seed, self.threads = game, effort, seed, threads
        self.report: Report = ignore  # For whatever long step comes next.
        self.bots = [load_player(game, name) for name in bot_names(game.definition)]
        self.heuristics = [bot for bot in self.bots[1:] if bot.readable]
        self.exploiters: dict[str, Player] = {}  # By the name of their target.
        self.start, self._adapts_only = start, adapts_only

    @functools.cached_property
    def stakes(self) -> float | None:
        """What a win is usually worth, if wins differ. Winning often is then not the aim."""
        if self.game.seats == 1 or self.game.reward_range == (-1, 1):
            return None
        random = self.bots[:1] * 2
        played = play_match(self.game, random, games=2_000, seed=0, threads=1, swap_seats=False)
        return (played.spread**2 + played.mean**2) ** 0.5 or 1.0

    @functools.cached_property
    def solver(self) -> Solver | None:
        solver = Solver(self.game, self.effort.most_positions)
        return solver if solver.fits else None

    @functools.cached_property
    def _search(self) -> StrategySearch:
        rivals = self.heuristics if self.game.seats == 2 else []
        seed = derive_seed(self.seed, "strategies")
        return StrategySearch(
            self.game, rivals, self.stakes or 1.0, self.effort.search, seed, self.threads
        )

    def best_list(self) -> ListBot | None:
        return self._search.champion(self.report)

    @functools.cached_property
    def strategies(self) -> Strategies | None:
        return self._search.strategies(self.report)

    @functools.cached_property
    def training(self) -> Training:
        """A new agent starts by imitating the best list, and has it as an opponent too."""
        duel, further = self.game.seats == 2, self.effort.further_steps
        if self._adapts_only:
            steps = further // 2 if duel else 2 * further
            return self._train(AGENT, self.game, [], steps, self.start, self_play=duel)
        steps = further if self.start else self.effort.training_steps
        if not duel:  # It needs no self-play or exploiter, so it gets their steps.
            steps += self.effort.self_play_steps + further
        return self._train(AGENT, self.game, self._sparring_partners, steps, self.start)

    @functools.cached_property
    def self_training(self) -> Training:
        steps, start = self.effort.self_play_steps, self.training.start
        return self._train(
            SELF_PLAYER, self.game, self._sparring_partners, steps, start, self_play=True
        )

    @property
    def _sparring_partners(self) -> list[Player]:
        """An agent that meets one style alone may not even know how to finish off another."""
        earlier = self._search.earlier_champions(EARLIER_LISTS) if self._lists else []
        return [*self.bots, *self._lists, *earlier]

    @property
    def _lists(self) -> list[Player]:
        """Those that agents train with. An agent that goes on from another's needs none."""
        return [] if self.start else list(filter(None, [self.best_list()]))

    @functools.cached_property
    def first_yardstick(self) -> Player:
        return self._solution[0] if self.solver else self.training.agent

    @functools.cached_property
    def _solution(self) -> tuple[Solution, Strength]:
        assert self.solver is not None
        return self.solver.solve(EXPLOITABILITY * (self.stakes or 1))

    @property
    def solved(self) -> Strength:
        return self._solution[1]

    @functools.cached_property
    def yardsticks(self) -> list[Player]:
        """Strong players that no person could copy."""
        if self._adapts_only:
            return [self.first_yardstick]
        by_self_play = (
            [self.self_training.agent] if self.game.seats == 2 and not self.solver else []
        )
        return [
            self.first_yardstick,
            *by_self_play,
            *(bot for bot in self.bots if not bot.readable),
        ]

    @functools.cached_property
    def length(self) -> float:
        """Decisions in a game."""
        return game_length(self.game, [self.first_yardstick] * self.game.seats, 32)

    @functools.cached_property
    def searcher(self) -> Player:
        simulations = self.effort.work / 1_500 / self.length / Search("", 1).work(self.length)
        simulations /= self.game.slowness
        simulations = round(min(max(simulations, FEWEST_SIMULATIONS), MOST_SIMULATIONS), -1)
        return Search(f"{SEARCH}:{simulations:.0f}", int(simulations))

    @functools.cached_property
    def strongest(self) -> Player:
        """Picked on deals of its own: a solution, or whoever's worst result is the best."""
        if self.solver or (self._adapts_only and self.game.seats == 2):
            return self.first_yardstick
        found = self._lists
        if self._has("strategies") and self.strategies:
            found = [self.strategies.best]
        contenders = [*self.yardsticks, *found, *self.heuristics, self.bots[0]]
        payoffs = self._rehearse(contenders).payoffs
        worst = [
            min(cell.mean for column, cell in enumerate(row) if column != place or len(row) == 1)
            for place, row in enumerate(payoffs)
        ]
        return contenders[worst.index(max(worst))]

    @property
    def latest_start(self) -> Start | None:
        """What another pool should go on from. It trains nobody."""
        return self._best_training.start if self._has("training") else self.start

    @property
    def _best_training(self) -> Training:
        return self.self_training if self.strongest.name == SELF_PLAYER else self.training

    def _has(self, players: str) -> bool:
        """Whether these have been needed yet."""
        return players in vars(self)

    def exploiter(self, target: Player) -> Player:
        if target.name not in self.exploiters:
            self.exploiters[target.name] = self._respond(self.game, target, f"anti-{target.name}")
        return self.exploiters[target.name]

    @functools.cached_property
    def staller(self) -> Player:
        """It plays for a stalemate against the strongest."""
        way = moves.STALEMATE_ONLY if self.solver else moves.STALEMATE_OR_LENGTH
        return self._respond(self.game.for_stalling(way), self.strongest, STALLER)

    def adapted(self, game: Game, name: str) -> Player:
        """One that learns this variant against the strongest."""
        return self._respond(game, self.strongest, name)

    def _respond(self, game: Game, target: Player, name: str) -> Player:
        if self.solver:
            return (self.solver if game is self.game else Solver(game)).best_response(target, name)
        steps = self.effort.further_steps // (1 if target.readable else 2)
        return self._train(name, game, [target], steps, self._best_training.start).agent

    def _train(
        self,
        name: str,
        game: Game,
        opponents: Sequence[Player],
        steps: int,
        start: Start | None,
        self_play: bool = False,
    ) -> Training:
        recipe = load_recipe(game.id, SELF_PLAY if self_play else BEST_RESPONSE)
        rivals = list(opponents) if game.seats == 2 else []
        seed = derive_seed(self.seed, name)
        # The best list is no guide to a changed game, such as one that pays for stalling.
        lists = self._lists if game is self.game else []
        teacher = next((each for each in lists if each in opponents), None)
        plan = Plan(game, rivals, self_play, Budget(steps=steps), recipe, seed, start, teacher)
        return train_agent(plan, name, report=self.report)

    def _rehearse(self, players: Sequence[Player]) -> Standings:
        work = (
            sum(each.work(self.length) + self.game.slowness - 1 for each in players) * self.length
        )
        games = self.effort.work / 6 / work / (len(players) / 2 if self.game.seats == 2 else 1)
        return play_tournament(
            self.game,
            players,
            games=int(
                min(max(games, 200), self.effort.most_games * (1 if self.game.seats == 2 else 30))
            ),
            seed=derive_seed(self.seed, "picking"),
            threads=self.threads,
        )

    def named(self, name: str) -> Player:
        if name == "strongest":
            return self.strongest
        if name == "strategy":
            return self.strategies.best if self.strategies else self.bots[0]
        if name == "blind":
            blind = self.strategies.blind if self.strategies else []
            if blind:
                return blind[0]
            has_other_side = self.strategies is not None and self.strategies.has_other_side
            return self.random if has_other_side else self.named("strategy")
        if name == SEARCH:
            return self.searcher
        return next(bot for bot in self.bots if bot.name == name)

    @property
    def random(self) -> Player:
        assert self.bots[0].name == RANDOM
        return self.bots[0]
