"""Where a game's reward has prices that we chose, the prices at which its best bot changes."""

from collections.abc import Sequence

from deckwright.engine.game import Game
from deckwright.engine.players.player import Player
from deckwright.engine.settings import bounds
from deckwright.evaluation.audit.measurements import TurningPrices
from deckwright.evaluation.matches.match import play_match


def turning_prices(
    game: Game, bots: Sequence[Player], games: int, seed: int, threads: int
) -> TurningPrices:
    """For two bot files, the better first. They cannot see prices, so their gap is linear."""

    def gap(priced: Game) -> float:
        first, second = (
            play_match(priced, [bot], games=games, seed=seed, threads=threads).mean for bot in bots
        )
        return first - second

    lead, levels = gap(game), {}
    for name in game.definition.prices:
        price = getattr(game.settings, name)
        low, high = bounds(game.definition.settings.model_fields[name]) or (price, price)
        other = price + 1 if price + 1 <= high else low
        slope = (gap(game.with_settings({name: other})) - lead) / (other - price)
        if abs(slope) > 1e-9 and low <= (level := price - lead / slope) <= high:
            levels[name] = level
    return TurningPrices(tuple(each.name for each in bots), levels)
