"""Whether a change leaves the game its pace. Almost any game is fair if it is cut or stalls."""

from collections.abc import Sequence

from deckwright.engine.game import Game
from deckwright.engine.players.player import Player
from deckwright.evaluation.matches.match import Meeting, play_match
from deckwright.support.errors import InputError

GAMES = 100
LEAST_SHARE_OF_LENGTH, MOST_FURTHER_STALEMATES = 2 / 3, 0.15


class Pace:
    """Each player is asked, because a change can derail one and so lengthen its games."""

    def __init__(self, game: Game, players: Sequence[Player], seed: int) -> None:
        self._seed = seed
        self._usual = [(player, self._mirror(game, player)) for player in players]

    def is_kept_by(self, changed: Game) -> bool:
        for player, before in self._usual:
            try:
                after = self._mirror(changed, player)
            except InputError:  # The player does not fit those rules.
                continue
            if after.length.mean < LEAST_SHARE_OF_LENGTH * before.length.mean:
                return False
            if after.stalemates.mean > before.stalemates.mean + MOST_FURTHER_STALEMATES:
                return False
        return True

    def _mirror(self, game: Game, player: Player) -> Meeting:
        return play_match(game, [player] * game.seats, games=GAMES, seed=self._seed, threads=1)
