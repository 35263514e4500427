"""What each option is worth, and what a strategy would do. Both use only what the seat knows."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from deckwright.agents.loading import RANDOM, bot_names, load_player
from deckwright.agents.rule_bot import RuleBot
from deckwright.engine.game import Game
from deckwright.engine.players.player import Lineup, Player
from deckwright.engine.simulation.branches import play_out
from deckwright.engine.table import Table
from deckwright.evaluation.matches.tournament import play_tournament

TRIAL_GAMES, FEWEST_TRIALS = 8_000, 200  # For one hint in all, and for each option.


class Hint(NamedTuple):
    action: int
    reason: str
    worths: dict[int, float]  # Each option's mean reward in the trial games, the best first.
    lines: list[str]  # What each strategy at hand would do, and the line that it follows.


def is_clearly_better(rewards: np.ndarray, others: np.ndarray) -> bool:
    """Whether it leads by two standard errors, over the same trial games."""
    gap = rewards - others
    return bool(gap.mean() > 2 * gap.std() / len(gap) ** 0.5)


class Coach:
    """It tries each option in many games that the best bot or strategy at hand plays out."""

    def __init__(
        self, game: Game, adviser: Player | None = None, others: Sequence[Player] = ()
    ) -> None:
        self._game, self.adviser = game, adviser
        self._strategies = [
            each
            for each in dict.fromkeys([adviser, *others])
            if isinstance(each, RuleBot) and each.name != RANDOM
        ]

    def hint(self, table: Table) -> Hint:
        options = table.legal()
        if len(options) == 1:
            return Hint(options[0], "It is the only option.", {}, [])
        results = self.trials(table, max(TRIAL_GAMES // len(options), FEWEST_TRIALS))
        order = np.argsort(-results.mean(1), kind="stable").tolist()
        worths = {options[at]: float(results[at].mean()) for at in order}
        strategies: Sequence[Player] = self._strategies or [self.best_bot]
        lines = [
            self._advice(table, each)[1]
            for each in strategies
            if isinstance(each, RuleBot) and each is not self.adviser and each.name != RANDOM
        ]
        if self.adviser:
            return Hint(*self._advice(table, self.adviser), worths, lines)
        best, second = (options[at] for at in order[:2])
        is_close = not is_clearly_better(results[order[0]], results[order[1]])
        reason = (
            f"In {results.shape[1]:,} trial games that `{self.best_bot.name}` played out, it gave "
            f"{self.outlook(worths[best])}, against {self.outlook(worths[second])} for "
            f"{table.label(second)}{', which is too close to call' if is_close else ''}."
        )
        return Hint(best, reason, worths, lines)

    def trials(self, table: Table, games: int) -> np.ndarray:
        """The mover's reward by option and game, with what it cannot see dealt afresh in each."""
        options = np.array(table.legal())
        states, lineup = np.repeat(table.states, len(options)), Lineup(self._game, [self.best_bot])
        return play_out(self._game, lineup, states, options, games, 0, redeal=True)

    def outlook(self, reward: float) -> str:
        scoring = self._game.scoring
        if scoring.is_competitive and self._game.reward_range == (-1, 1):
            score = scoring.fair_share + scoring.score_of_a_reward * reward
            return f"{100 * score:.0f} wins in 100"
        return f"a reward of {reward:+.2f}"

    def _advice(self, table: Table, adviser: Player) -> tuple[int, str]:
        action = table.reseeded(0).ask(adviser)
        choice = f'`{adviser.name}` would choose "{table.label(action)}"'
        if isinstance(adviser, RuleBot):
            if (place := adviser.deciding_rule(table)) is not None:
                return action, f"{choice}, by this line: {adviser.english(self._game)[place]}"
            return action, f"No line of `{adviser.name}` applies, so it picks at random."
        odds = 1 if adviser.samples else table.copy().odds(adviser).get(action, 1)
        return action, f"{choice}." if odds > 0.995 else f"{choice}, {odds:.0%} of the time."

    @functools.cached_property
    def best_bot(self) -> Player:
        bots = [load_player(self._game, name) for name in bot_names(self._game.definition)]
        bots = list({each.name: each for each in (*bots, *self._strategies)}.values())
        if len(bots) == 1:
            return bots[0]
        ladder = play_tournament(self._game, bots, games=1_000, seed=0, threads=1).ladder
        return next(bot for bot in bots if bot.name == ladder[0].player)
