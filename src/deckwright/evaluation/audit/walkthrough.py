"""One typical game of a strategy, as its own seat saw it."""

from deckwright.agents.rule_bot import RuleBot
from deckwright.engine.chance import derive_seed
from deckwright.engine.game import Game
from deckwright.engine.players.player import Lineup, Player
from deckwright.engine.provenance import Result
from deckwright.engine.table import Table

CANDIDATES = 5
MOST_STEPS = 60


class Step(Result):
    view: str
    options: list[str]
    chosen: str
    rule: int | None  # Counted from 1; None if the move was forced, or no rule applied.
    happened: tuple[str, ...] = ()  # What the seat saw since its last decision, if the game tells.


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
    turns, end = sorted(games, key=lambda each: len(_own(each[0])))[CANDIDATES // 2]
    steps, told = list[Step](), 0
    for at in _own(turns)[:MOST_STEPS]:
        happened = [line for table, _ in turns[told : at + 1] for line in table.narration(0)]
        steps.append(_step(bot, *turns[at], happened))
        told = at + 1
    return Walkthrough(
        player=bot.name,
        opponent=opponent.name if opponent else None,
        steps=steps,
        ending=end.describe(0),
        reward=end.rewards[0],
    )


def _own(decisions: list[tuple[Table, int]]) -> list[int]:
    """Which of them are seat 0's to make."""
    return [
        at for at, (table, _) in enumerate(decisions) if table.mover == 0 and not table.is_formality
    ]


def _play(
    game: Game, bot: Player, opponent: Player | None, seed: int
) -> tuple[list[tuple[Table, int]], Table]:
    table, decisions = Table(game, seed), list[tuple[Table, int]]()
    lineups = [Lineup(game, [each]) for each in (bot, opponent or bot)]
    while not table.over:
        action = table.ask(lineups[min(game.scoring.team_of(table.mover), 1)])
        decisions.append((table.copy(), action))
        table.play(action)
    return decisions, table


def _step(bot: RuleBot, table: Table, action: int, happened: list[str]) -> Step:
    options = list(map(table.label, table.legal()))
    rule = bot.deciding_rule(table) if len(options) > 1 else None
    return Step(
        view=table.describe(0),
        options=options,
        chosen=table.label(action),
        rule=None if rule is None else rule + 1,
        happened=tuple(happened),
    )
