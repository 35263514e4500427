"""Who sits where, in a game that is about to be dealt."""

from collections.abc import Sequence

from deckwright.agents.loading import SEARCH, PlayerLike, load_others, load_player
from deckwright.engine.game import Game
from deckwright.playing.hints import Coach
from deckwright.playing.sitting import Sitting, fresh_seed
from deckwright.support.errors import check_range


def sit_down(
    game: Game,
    against: Sequence[PlayerLike],
    hints: PlayerLike | None,
    seat: int | None,
    seed: int | None,
) -> tuple[Sitting, Coach]:
    """By default a fresh deal, in any seat, against `search` or beside the game's best bot."""
    seed = fresh_seed() if seed is None else seed
    seat = seed % game.seats if seat is None else seat
    check_range("seat", seat, 0, game.seats - 1)
    adviser = None if hints is None else load_player(game, hints)
    if adviser:
        adviser.prepare(game)  # It is refused now, and not at the first hint.
    if not against and not game.scoring.is_solo:
        against = [SEARCH if game.scoring.is_competitive else Coach(game).best_bot]
    others = load_others(game, against)
    return Sitting(game, seat, others, seed), Coach(game, adviser, others)
