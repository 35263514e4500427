"""Players for each other number of seats that the game allows, so that its seats can be judged too.

They go on from the audit's agents, and face challengers of their own. If they are too weak, only
the findings about their own table are left open.
"""

import contextlib
from dataclasses import replace

from deckwright.agents.list_bot import ListBot
from deckwright.engine.definition import PLAYERS
from deckwright.engine.game import Game
from deckwright.engine.players.player import Player
from deckwright.evaluation.audit.brief import Brief
from deckwright.evaluation.audit.players.challenges import challenged
from deckwright.evaluation.audit.players.recruiting import with_bots, with_learner
from deckwright.evaluation.audit.players.roster import Roster
from deckwright.support.errors import InputError
from deckwright.support.progress import Bar, OnProgress, part_of

FEWEST_SHARES = 2  # The other tables share one effort, and none gets more than half of it.


def with_other_sizes(brief: Brief, roster: Roster, bar: Bar) -> Roster:
    games = _other_sizes(brief.game)
    if not games or brief.starts:
        return roster
    on_progress = bar.stage("Trying other numbers of players", 0.15)
    effort = brief.effort.divided_by(max(len(games), FEWEST_SHARES))
    rosters = [
        _roster(
            replace(brief, game=game, effort=effort, players=()),
            roster,
            part_of(on_progress, at, len(games)),
        )
        for at, game in enumerate(games)
    ]
    return replace(roster, other_sizes=tuple(rosters))


def _other_sizes(game: Game) -> list[Game]:
    games = []
    for count in game.definition.seat_counts:
        with contextlib.suppress(InputError):  # The other settings may rule it out.
            games.append(game.with_settings({PLAYERS: count}))
    return [each for each in games if each.seats != game.seats and each.scoring.is_competitive]


def _roster(brief: Brief, usual: Roster, on_progress: OnProgress) -> Roster:
    game = brief.game
    roster = with_bots(brief, game, f"{game.seats} players")
    roster = replace(
        roster,
        bots=tuple(each for each in roster.bots if _can_play(each.first, game)),
        lists=tuple(_fitted(each, game) for each in usual.lists),
    )
    starts = [each.end for each in usual.trainings]
    roster = with_learner(brief, roster, starts, part_of(on_progress, 0, 2))
    roster = challenged(brief, roster, part_of(on_progress, 1, 2))
    return roster if roster.is_sound else roster.marked_as_too_weak()


def _can_play(player: Player, game: Game) -> bool:
    try:
        player.prepare(game)
    except InputError:  # It names an option that this table lacks.
        return False
    return True


def _fitted(bot: ListBot, game: Game) -> ListBot:
    lines = tuple(each for each in bot.lines if not each.option or each.option in game.option_names)
    return ListBot(bot.name, bot.description, lines, game.definition.numbers)
