"""The decisions that one update learns from. Only legal options and nonzero inputs take room."""

from typing import NamedTuple, Self

import numpy as np

from deckwright.compiler.decorators import inline
from deckwright.compiler.jit import Kernel
from deckwright.engine.game import Game
from deckwright.engine.records import Record, record

# Rewards, leads and values are those of the seat that is choosing.
STEP = record(
    first_entry=int,
    own_end=int,  # The entries from here on are what the next seat sees.
    end_entry=int,
    first_option=int,
    options=int,  # 0 stands for a game that gave the learner no choice.
    chosen=int,
    seat=int,
    own_mark=np.uint64,  # A hash of what the policy reads,
    mark=np.uint64,  # and of what the value head reads.
    reward=float,  # In the game so far.
    lead=float,
    is_last=bool,  # Of its game.
    has_target=bool,  # Whether the rollout shows enough of what followed to learn from it.
    value=float,
    advantage=float,
    target=float,  # For the value head.
    share=float,  # Of its batch, with the steps that are like it,
    mean_target=float,  # and the mean of their targets.
)

ENDING = record(reward=float, lead=float)

OPTION = record(
    action=np.int32,
    log_odds=np.float32,  # When it was played.
    magnet=np.float32,  # The magnet's log odds.
    taught=np.float32,  # The teacher's odds.
    gains=np.float32,  # Its positive advantages, over the steps that are alike,
    losses=np.float32,  # and its negative.
)


class Rollout(NamedTuple):
    """The steps lie by time and then by game, with one more of each game to judge the last by."""

    steps: np.ndarray
    endings: np.ndarray  # By step and team, for the last step of a game.
    situations: np.ndarray  # By step: its named numbers, centred and scaled.
    places: np.ndarray  # By entry: where an observation is not 0,
    values: np.ndarray  # and what it is there.
    options: np.ndarray
    numbers: np.ndarray  # By option: its named numbers, centred and scaled.

    @classmethod
    def empty(cls, game: Game, steps: int) -> Self:
        return cls(
            np.zeros(steps, STEP),
            np.zeros((steps, game.scoring.teams), ENDING),
            np.zeros((steps, len(game.numbers.of_situation)), np.float32),
            np.zeros(0, np.uint32),
            np.zeros(0, np.float32),
            np.zeros(0, OPTION),
            np.zeros((0, len(game.numbers.of_option)), np.float32),
        )

    def with_room(self, entries: int, options: int) -> Self:
        if entries <= len(self.places) and options <= len(self.options):
            return self
        return self._replace(
            places=_grown(self.places, entries),
            values=_grown(self.values, entries),
            options=_grown(self.options, options),
            numbers=_grown(self.numbers, options),
        )


def _grown(array: np.ndarray, length: int) -> np.ndarray:
    if length <= len(array):
        return array
    longer = np.zeros((length + length // 2, *array.shape[1:]), array.dtype)
    longer[: len(array)] = array
    return longer


class Pay(NamedTuple):
    """What the learner is paid for each unit of reward, and of lead."""

    reward: float
    lead: float


@inline
def _set_target(step: Record, pay: Pay, reward: float, lead: float, ahead: float) -> None:
    """From its seat's next reward and lead, and what is expected after those."""
    step.target = pay.reward * (reward - step.reward) + pay.lead * (lead - step.lead) + ahead
    step.advantage, step.has_target = step.target - step.value, True


@inline
def _end_at(step: Record, pay: Pay, endings: np.ndarray) -> None:
    ending = endings[step.seat % len(endings)]
    _set_target(step, pay, ending.reward, ending.lead, 0.0)


@inline
def _go_on_to(step: Record, pay: Pay, following: Record, sign: float, gae_lambda: float) -> None:
    ahead = following.value + gae_lambda * following.advantage
    _set_target(step, pay, sign * following.reward, sign * following.lead, sign * ahead)


@Kernel
def estimate_advantages(
    steps: np.ndarray, endings: np.ndarray, games: int, pay: Pay, gae_lambda: float
) -> None:
    """Generalised advantage estimation (Schulman and others, 2016), with no discount.

    With one or two teams, any seat's prospects tell every other's, so a step looks to the next one.
    In a free-for-all it looks to its own seat's next, which may lie beyond the rollout.
    """
    teams = endings.shape[1]
    for index in range(len(steps) - 1, -1, -1):
        step = steps[index]
        step.advantage, step.has_target = 0.0, False
        if index + games >= len(steps):
            continue
        latest = index  # The last step of its game that has been passed over.
        while teams > 2 and latest + games < len(steps) and not steps[latest].is_last:
            if steps[latest + games].seat == step.seat:
                break
            latest += games
        if steps[latest].is_last:
            _end_at(step, pay, endings[latest])
        elif latest + games < len(steps):
            following = steps[latest + games]
            is_partner = following.seat % teams == step.seat % teams
            _go_on_to(step, pay, following, 1.0 if is_partner else -1.0, gae_lambda)


@Kernel
def merge_alike(
    rollout: Rollout,
    batch: np.ndarray,
    for_policy_alone: bool,
    share: float,
    table: np.ndarray,
    examples: np.ndarray,
) -> int:
    """Add up the batch's steps that the network cannot tell apart, which makes small games cheap.

    It writes one example of each kind, and gives their count. Each step is `share` of the batch.
    `table` is a hash table, whose length is a power of 2 and over the batch's.
    """
    for slot in range(len(table)):
        table[slot] = -1
    found = 0
    for index in batch:
        step = rollout.steps[index]
        slot = _slot(rollout.steps, table, step, for_policy_alone)
        if table[slot] < 0:
            table[slot] = examples[found] = index
            found += 1
            step.share = step.mean_target = 0.0
            for at in range(step.first_option, step.first_option + step.options):
                rollout.options[at].gains = rollout.options[at].losses = 0
        example = rollout.steps[table[slot]]
        example.share += share
        example.mean_target += (step.target - example.mean_target) * share / example.share
        option = rollout.options[example.first_option + step.chosen]
        option.gains += share * max(step.advantage, 0.0)
        option.losses += share * min(step.advantage, 0.0)
    return found


@inline
def _slot(steps: np.ndarray, table: np.ndarray, step: Record, for_policy_alone: bool) -> int:
    """Where the table has a step like this one, or else where this one belongs."""
    mark = step.own_mark if for_policy_alone else step.mark
    slot = int(np.int64(mark >> np.uint64(32))) & (len(table) - 1)
    while table[slot] >= 0:
        other = steps[table[slot]]
        if (
            mark == (other.own_mark if for_policy_alone else other.mark)
            and step.options == other.options
        ):
            break
        slot = (slot + 1) & (len(table) - 1)
    return slot
