"""One typical game of a strategy, as its own seat saw it."""

from typing import NamedTuple

from deckwright.agents.rule_bot import RuleBot
from deckwright.engine.chance import derive_seed
from deckwright.engine.game import Game
from deckwright.engine.players.player import Lineup, Player
from deckwright.engine.provenance import Result
from deckwright.engine.scene import Scene
from deckwright.engine.table import Table
from deckwright.engine.telling import play_and_tell, result_in_words

CANDIDATES = 9
MOST_STEPS = 120
MOST_TOLD = 3_000  # Decisions of all the players.


class Step(Result):
    view: str
    options: list[str]
    chosen: str
    rule: int | None  # Counted from 1; None if the move was forced, or no rule applied.
    happened: tuple[str, ...] = ()  # What the seat saw since its last decision.
    scene: Scene | None = None  # A report of commit 2790bcf has none.
    action: int | None = None


class Walkthrough(Result):
    player: str
    opponent: str | None
    steps: list[Step]  # The first MOST_STEPS.
    ending: str
    reward: float
    happened: tuple[str, ...] = ()  # After the last of those steps.
    is_told_in_full: bool = True
    result: str = ""
    scene: Scene | None = None


def typical_game(game: Game, bot: RuleBot, opponent: Player | None, seed: int) -> Walkthrough:
    """Of a few games that end as the strategy's usually do, the one of middle length."""
    lineups = [Lineup(game, [each]) for each in (bot, opponent or bot)]
    games = [_play(game, lineups, derive_seed(seed, "walkthrough", n)) for n in range(CANDIDATES)]
    games.sort(key=lambda each: each.reward)
    middle = games[CANDIDATES // 2]
    alike = [each for each in games if each.reward == middle.reward]
    _, table, actions = sorted(alike, key=lambda each: len(each.actions))[len(alike) // 2]

    steps, happened = list[Step](), table.narration(0)
    for action in actions[:MOST_TOLD]:
        if table.mover == 0 and not table.is_formality and len(steps) < MOST_STEPS:
            steps.append(_step(bot, table, action, happened))
            happened = []
        happened += play_and_tell(table, action, 0)
    for action in actions[MOST_TOLD:]:
        table.play(action)
    return Walkthrough(
        player=bot.name,
        opponent=opponent.name if opponent else None,
        steps=steps,
        ending=table.describe(0),
        reward=table.rewards[0],
        happened=tuple(happened),
        is_told_in_full=len(actions) <= MOST_TOLD,
        result=result_in_words(table, 0),
        scene=table.scene(0),
    )


class _Played(NamedTuple):
    reward: float
    opening: Table
    actions: list[int]


def _play(game: Game, lineups: list[Lineup], seed: int) -> _Played:
    """The players have chance of their own, so the same actions give the same game again."""
    table, actions = Table(game, seed), []
    while not table.over:
        actions.append(table.ask(lineups[min(game.scoring.team_of(table.mover), 1)]))
        table.play(actions[-1])
    return _Played(table.rewards[0], Table(game, seed), actions)


def _step(bot: RuleBot, table: Table, action: int, happened: list[str]) -> Step:
    options = list(map(table.label, table.legal()))
    rule = bot.deciding_rule(table) if len(options) > 1 else None
    return Step(
        view=table.describe(0),
        options=options,
        chosen=table.label(action),
        rule=None if rule is None else rule + 1,
        happened=tuple(happened),
        scene=table.scene(0),
        action=action,
    )
