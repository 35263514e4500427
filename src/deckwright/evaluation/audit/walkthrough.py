"""One typical game of a strategy, as its own seat saw it."""

from deckwright.agents.rule_bot import RuleBot
from deckwright.engine.chance import derive_seed
from deckwright.engine.game import Game
from deckwright.engine.player import Lineup, Player
from deckwright.engine.provenance import Result
from deckwright.engine.table import Table

CANDIDATES = 5
MOST_STEPS = 60


class Step(Result):
    view: str
    options: list[str]
    chosen: str
    rule: int | None  # Counted from 1; None if the move was forced, or no rule applied.


class Walkthrough(Result):
    player: str
    opponent: str | None
    steps: list[Step]  # The first MOST_STEPS.
    ending: str
    reward: float


def typical_game(game: Game, bot: RuleBot, opponent: Player | None, seed: int) -> Walkthrough:
    """Of a few games, the one of middle length."""
    games = [
        _play(game, bot, opponent, derive_seed(seed, "walkthrough", n)) for n in range(CANDIDATES)
    ]
    decisions, end = sorted(games, key=lambda each: len(each[0]))[CANDIDATES // 2]
    return Walkthrough(
        player=bot.name,
        opponent=opponent.name if opponent else None,
        steps=[_step(bot, table, action) for table, action in decisions[:MOST_STEPS]],
        ending=end.describe(0),
        reward=end.rewards[0],
    )


def _play(
    game: Game, bot: Player, opponent: Player | None, seed: int
) -> tuple[list[tuple[Table, int]], Table]:
    table, decisions = Table(game, seed), list[tuple[Table, int]]()
    lineups = [Lineup(game, [each]) for each in (bot, opponent or bot)]
    while not table.over:
        action = table.ask(lineups[table.mover])
        if table.mover == 0:
            decisions.append((table.copy(), action))
        table.play(action)
    return decisions, table


def _step(bot: RuleBot, table: Table, action: int) -> Step:
    options = table.legal_names()
    rule = bot.deciding_rule(table) if len(options) > 1 else None
    chosen = table.game.action_names[action]
    return Step(
        view=table.describe(0),
        options=options,
        chosen=chosen,
        rule=None if rule is None else rule + 1,
    )
