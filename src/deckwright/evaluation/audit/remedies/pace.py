"""Whether a change leaves the game its pace. Almost any game is fair if it is cut or stalls."""

from collections.abc import Sequence

from deckwright.engine.game import Game
from deckwright.engine.players.player import Player
from deckwright.evaluation.matches.match import play_mirror
from deckwright.support.errors import InputError

GAMES = 100
LEAST_SHARE_OF_LENGTH, MOST_FURTHER_STALEMATES = 2 / 3, 0.15


class Pace:
    """Each player is asked, because a change can derail one and so lengthen its games."""

    def __init__(self, game: Game, players: Sequence[Player], seed: int) -> None:
        self._seed = seed
        self._usual = [(each, play_mirror(game, each, GAMES, seed, threads=1)) for each in players]

    def is_kept_by(self, changed: Game) -> bool:
        for player, before in self._usual:
            try:
                after = play_mirror(changed, player, GAMES, self._seed, threads=1)
            except InputError:  # The player does not fit those rules.
                continue
            if after.length.mean < LEAST_SHARE_OF_LENGTH * before.length.mean:
                return False
            if after.stalemates.mean > before.stalemates.mean + MOST_FURTHER_STALEMATES:
                return False
        return True
