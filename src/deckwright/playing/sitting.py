"""One person's game against some players, for the terminal and the browser alike."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from deckwright.engine.game import Game
from deckwright.engine.moves import check_length
from deckwright.engine.players.player import Lineup, Player
from deckwright.engine.provenance import Provenance, provenance
from deckwright.engine.table import Table
from deckwright.engine.telling import play_and_tell
from deckwright.support.errors import InputError

MOST_DEALS, TRIES_AT_A_STEP = 20_000, 20  # To find another game that a seat cannot tell apart.


class PlayResult(Provenance):
    seat: int
    opponent: str | None  # The players of the other seats, if there are any.
    finished: bool
    reward: float
    turns: int
    moves: list[str]  # The person's own.
    hints: int


class Step(NamedTuple):
    action: int
    told: list[str]
    recall: int  # The person's, after it.


class Decision(NamedTuple):
    table: Table  # As it was before.
    action: int
    steps_before: int


def fresh_seed() -> int:
    return secrets.randbelow(10**6)


class Sitting:
    """`others` have the other seats, round the table. It waits only for the person's decisions."""

    def __init__(self, game: Game, seat: int, others: Sequence[Player], seed: int) -> None:
        self.game, self.seat, self.others, self.seed = game, seat, list(others), seed
        self.decisions, self.hints = list[Decision](), 0
        self._lineups = {player: Lineup(game, [player]) for player in others}
        table = Table(game, seed)
        self.steps = [Step(-1, table.narration(seat), table.recall(seat))]
        self.steps += self._play_on(table)
        self.table = table

    def player_in(self, seat: int) -> Player:
        return self.others[(seat - self.seat) % self.game.seats - 1]

    @property
    def latest(self) -> list[Step]:
        """All that has happened since the person's last decision, which comes first."""
        return self.steps[self.decisions[-1].steps_before if self.decisions else 0 :]

    def play(self, action: int) -> None:
        """If it is refused, or a player fails, the game stays as it was."""
        if action not in self.table.legal():
            raise InputError("That move is not legal now.")
        table = self.table.copy()
        steps = [self._step(table, action), *self._play_on(table)]
        self.decisions.append(Decision(self.table, action, len(self.steps)))
        self.steps += steps
        self.table = table

    def undo(self) -> None:
        """Take back the last decision. Whatever had not been seen by then is dealt afresh."""
        if not self.decisions:
            raise InputError("You have made no move to take back.")
        before, _, steps = self.decisions[-1]
        if any(each.needs_recall for each in self.others):
            self.table = self._played_again(self.steps[:steps])
        else:
            self.table = before.redealt(self.seat, fresh_seed())
        del self.decisions[-1], self.steps[steps:]

    def result(self) -> PlayResult:
        return PlayResult(
            **provenance(self.game, self.seed),
            seat=self.seat,
            opponent=", ".join(dict.fromkeys(each.name for each in self.others)) or None,
            finished=self.table.over,
            reward=self.table.rewards[self.seat],
            turns=int(self.table.state.turn),
            moves=[self.game.action_names[each.action] for each in self.decisions],
            hints=self.hints,
        )

    def _step(self, table: Table, action: int) -> Step:
        told = play_and_tell(table, action, self.seat)
        return Step(action, told, table.recall(self.seat))

    def _play_on(self, table: Table) -> list[Step]:
        steps = list[Step]()
        while not table.over and (table.mover != self.seat or table.is_formality):
            action = table.legal()[0] if table.mover == self.seat else self._ask(table)
            steps.append(self._step(table, action))
            check_length(len(steps))
        return steps

    def _ask(self, table: Table) -> int:
        return table.ask(self._lineups[self.player_in(table.mover)])

    def _played_again(self, steps: list[Step]) -> Table:
        """Another whole game that looks the same from this seat.

        A solution plays by all that it has seen, so it could not go on from a redeal.
        """
        first_seed = fresh_seed()
        for seed in range(first_seed, first_seed + MOST_DEALS):
            if table := self._game_alike(Table(self.game, seed), steps):
                return table
        raise InputError(
            "That move cannot be taken back, because no other deal was found in which your "
            "opponent would have played the same way."
        )

    def _game_alike(self, table: Table, steps: list[Step]) -> Table | None:
        if table.recall(self.seat) != steps[0].recall:
            return None
        for step in steps[1:]:
            if (after := self._step_alike(table, step)) is None:
                return None
            table = after
        return table

    def _step_alike(self, table: Table, step: Step) -> Table | None:
        for _ in range(TRIES_AT_A_STEP):
            after = table.reseeded(fresh_seed())
            after.play(step.action if after.mover == self.seat else self._ask(after))
            if after.recall(self.seat) == step.recall:
                return after
        return None
