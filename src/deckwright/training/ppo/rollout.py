"""The decisions that one update learns from. Only legal options and nonzero inputs take room."""

from typing import NamedTuple, Self

import numpy as np

from deckwright.compiler.jit import Kernel
from deckwright.engine.game import Game
from deckwright.engine.jit import rule
from deckwright.engine.records import Record, record

# Rewards, leads and values are those of the seat that is choosing.
STEP = record(
    first_entry=int,
    own_end=int,  # The entries from here on are what the other seat sees.
    end_entry=int,
    first_option=int,
    options=int,  # 0 stands for a game that gave the learner no choice.
    chosen=int,
    seat=int,
    own_mark=np.uint64,  # A hash of what the policy reads,
    mark=np.uint64,  # and of what the value head reads.
    reward=float,  # In the game so far.
    lead=float,
    is_last=bool,  # Of its game, which then has these two results.
    final_reward=float,
    final_lead=float,
    value=float,
    advantage=float,
    target=float,  # For the value head.
    share=float,  # Of its batch, with the steps that are like it,
    mean_target=float,  # and the mean of their targets.
)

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
    situations: np.ndarray  # By step: its named numbers, centred and scaled.
    places: np.ndarray  # By entry: where an observation is not 0,
    values: np.ndarray  # and what it is there.
    options: np.ndarray
    numbers: np.ndarray  # By option: its named numbers, centred and scaled.

    @classmethod
    def empty(cls, game: Game, steps: int) -> Self:
        return cls(
            np.zeros(steps, STEP),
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


@Kernel
def estimate_advantages(
    steps: np.ndarray, games: int, reward_weight: float, lead_weight: float, gae_lambda: float
) -> None:
    """Generalised advantage estimation (Schulman and others, 2016), with no discount."""
    for index in range(len(steps) - games, len(steps)):
        steps[index].advantage = 0.0
    for index in range(len(steps) - games - 1, -1, -1):
        step, following = steps[index], steps[index + games]
        reward, lead, ahead = step.final_reward, step.final_lead, 0.0
        if not step.is_last:
            sign = 1.0 if following.seat == step.seat else -1.0  # What one seat gains, one loses.
            reward, lead = sign * following.reward, sign * following.lead
            ahead = sign * (following.value + gae_lambda * following.advantage)
        paid = reward_weight * (reward - step.reward) + lead_weight * (lead - step.lead)
        step.target = paid + ahead
        step.advantage = step.target - step.value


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


@rule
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
