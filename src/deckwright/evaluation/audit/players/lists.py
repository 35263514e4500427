"""The priority lists of a game, found by play and kept in the audit's store."""

from deckwright.agents.list_bot import ListBot
from deckwright.agents.priority_list import Lines
from deckwright.engine.chance import derive_seed
from deckwright.engine.provenance import Result
from deckwright.evaluation.audit.brief import Brief
from deckwright.evaluation.audit.players.roster import Roster
from deckwright.support.progress import OnProgress, part_of
from deckwright.training.strategies.search import Strategies, StrategySearch

EARLIER_LISTS = 6


class _KeptList(Result):
    name: str
    description: str
    lines: Lines


class _KeptLists(Result):
    champions: list[_KeptList]
    by_length: list[_KeptList]
    blind: list[_KeptList]
    has_other_side: bool


def find_lists(
    brief: Brief, roster: Roster, shorter_too: bool, on_progress: OnProgress
) -> tuple[tuple[ListBot, ...], Strategies | None]:
    """The best list and earlier ones in other styles; and the shorter and blind lists, if asked.

    There are none if the game never offers a choice.
    """
    kept = brief.store.kept(
        f"lists/{shorter_too}", _KeptLists, lambda: _search(brief, roster, shorter_too, on_progress)
    )
    bots = {
        each: ListBot(each.name, each.description, each.lines, roster.game.numbers)
        for each in (*kept.champions, *kept.by_length, *kept.blind)
    }
    champions = tuple(bots[each] for each in kept.champions)
    if not kept.by_length:
        return champions, None
    by_length, blind = ([bots[each] for each in group] for group in (kept.by_length, kept.blind))
    return champions, Strategies(by_length, blind, kept.has_other_side)


def _search(brief: Brief, roster: Roster, shorter_too: bool, on_progress: OnProgress) -> _KeptLists:
    rivals = [
        each.first for each in roster.bots[1:] if each.first.readable and roster.is_competitive
    ]
    seed, stakes = derive_seed(brief.seed, "strategies"), roster.stakes or 1.0
    search = StrategySearch(roster.game, rivals, stakes, brief.effort.search, seed, brief.threads)
    parts = 2 if shorter_too else 1
    champion = search.champion(part_of(on_progress, 0, parts))
    champions = [champion, *search.earlier_champions(EARLIER_LISTS)] if champion else []
    found = search.strategies(part_of(on_progress, 1, parts)) if shorter_too else None
    return _KeptLists(
        champions=_kept(champions),
        by_length=_kept(found.by_length if found else []),
        blind=_kept(found.blind if found else []),
        has_other_side=bool(found and found.has_other_side),
    )


def _kept(bots: list[ListBot]) -> list[_KeptList]:
    return [_KeptList(name=bot.name, description=bot.description, lines=bot.lines) for bot in bots]
