"""What a person at the table may be told: a hint with its reason, and what the opponent did."""

import functools
import re

import numpy as np

from deckwright.agents.loading import bot_names, load_player
from deckwright.agents.rule_bot import RuleBot
from deckwright.engine.game import Game
from deckwright.engine.players.player import Lineup, Player
from deckwright.engine.simulation.branches import play_out
from deckwright.engine.table import Table
from deckwright.evaluation.matches.tournament import play_tournament

TRIAL_GAMES = 8_000  # For one hint, shared among the options.
REDEALS = 12


class Coach:
    """With no adviser, it tries each option in many games that the best bot plays out."""

    def __init__(self, game: Game, adviser: Player | None = None) -> None:
        self._game, self._adviser = game, adviser

    def hint(self, table: Table) -> tuple[int, str]:
        options, names = table.legal(), self._game.action_names
        if len(options) == 1:
            return options[0], "It is the only option."
        if self._adviser:
            action = table.copy().ask(self._adviser)
            return action, self._advisers_reason(table, self._adviser, action)
        trials = max(TRIAL_GAMES // len(options), 200)
        states = np.repeat(table.states, len(options))
        lineup = Lineup(self._game, [self.best_bot])
        results = play_out(self._game, lineup, states, np.array(options), trials, 0, redeal=True)
        best, second = np.argsort(-results.mean(1), kind="stable")[:2]
        gap = results[best] - results[second]
        close = gap.mean() <= 2 * gap.std() / trials**0.5
        return options[best], (
            f"{_standing_out(table, options[best])}In {trials:,} trial games that "
            f"`{self.best_bot.name}` played out, it gave {self._outlook(results[best])}, against "
            f"{self._outlook(results[second])} for {names[options[second]]}"
            + (", which is too close to call." if close else ".")
        )

    def _outlook(self, rewards: np.ndarray) -> str:
        scoring = self._game.scoring
        if scoring.is_competitive and self._game.reward_range == (-1, 1):
            # At a larger table a reward also tells among how many the win was shared.
            won = np.sign(rewards) if scoring.is_two_sided else rewards
            return f"a score of {scoring.fair_share + scoring.score_of_a_reward * won.mean():.0%}"
        return f"a mean reward of {rewards.mean():+.2f}"

    def _advisers_reason(self, table: Table, adviser: Player, action: int) -> str:
        if isinstance(adviser, RuleBot):
            if (place := adviser.deciding_rule(table)) is not None:
                return f"`{adviser.name}` follows this rule: {adviser.english(self._game)[place]}"
            return f"None of the rules of `{adviser.name}` applies, so it picks at random."
        odds = 1 if adviser.samples else table.copy().odds(adviser).get(action, 1)
        often = "" if odds > 0.995 else f", {odds:.0%} of the time"
        return f"{_standing_out(table, action)}`{adviser.name}` chooses it here{often}."

    @functools.cached_property
    def best_bot(self) -> Player:
        bots = [load_player(self._game, name) for name in bot_names(self._game.definition)]
        if len(bots) == 1:
            return bots[0]
        ladder = play_tournament(self._game, bots, games=1_000, seed=0, threads=1).ladder
        return next(bot for bot in bots if bot.name == ladder[0].player)


def _standing_out(table: Table, action: int) -> str:
    """The first named numbers in which the option is at an extreme."""
    mine, game = table.numbers(action), table.game
    others = [table.numbers(option) for option in table.legal() if option != action]
    points = []
    for name in game.numbers.of_option:
        values = [each[name] for each in others]
        is_telling = mine[name] and any(values) and {mine[name]} != {*values}
        if name.startswith("is_") or name == "suit" or not is_telling:
            continue
        if not min(values) < mine[name] < max(values):
            extreme = "highest" if mine[name] >= max(values) else "lowest"
            points.append(f"{extreme} in {name.replace('_', ' ')} ({mine[name]})")
    return f"It is {' and '.join(points[:2])}. " if points else ""


def is_seen(before: Table, action: int, seat: int) -> bool:
    """Whether this seat can tell that the mover took this action, from what it sees afterwards."""

    def sight(table: Table, option: int) -> tuple[bytes, str]:
        after = table.copy()
        after.play(option)
        return after.observe(seat).tobytes(), after.describe(seat)

    seen, always_legal = sight(before, action), True
    for table in (before, *(before.redealt(seat, seed) for seed in range(REDEALS))):
        options = table.legal()
        always_legal &= action in options
        alike = {seen, sight(table, action)} if action in options else {seen}
        if any(sight(table, other) in alike for other in options if other != action):
            return False
    # To name a card that was hidden would show it, unless it is now in sight.
    cards = [card for card in before.game.card_faces if card in before.game.action_names[action]]
    if always_legal or not cards:
        return True
    return bool(re.search(rf"(?<!\w){re.escape(max(cards, key=len))}(?!\w)", seen[1]))
