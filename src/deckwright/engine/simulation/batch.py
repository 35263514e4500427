"""Many games that each wait for one outside learner, stepped together. Every environment is one."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from deckwright.compiler.decorators import inline
from deckwright.compiler.intrinsics import array_at
from deckwright.compiler.jit import Kernel, headers
from deckwright.engine import moves
from deckwright.engine.chance import CHANCE, TABLE_STREAM, begin_deal, choose, derive_seed, roll
from deckwright.engine.definition import NOBODY, OPTIONS, STATE_HEADER
from deckwright.engine.game import Game
from deckwright.engine.players.player import Lineup, Player, decide
from deckwright.engine.players.python_players import NO_PLAYER, play_on
from deckwright.engine.records import Record, record
from deckwright.engine.simulation.survey import player_odds

ANY_SEAT = -1
EVERY_SEAT = -2  # The learner plays whoever is to move, and is paid seat 0's rewards.
_BEGIN, _WAIT, _SHOW = 1, 2, 4  # The stages of a step.

EPISODE = record(
    seed=int,
    next_deal=int,
    fixed_seat=int,
    seat=int,
    opponent=int,  # Its place in the lineup. If they `are_seated`, that of the first.
    are_seated=bool,  # Whether each of the other seats has a player of its own.
    # The run of the lineup from which the next episode takes its opponents.
    first_opponent=int,
    opponents=int,
    will_be_seated=bool,
    watches_alone=bool,  # Whether no seat but the learner's needs its knowledge kept.
    paid=float,  # The rewards handed out so far.
    steps=int,
    restarting=bool,
    ended=bool,
    forfeited=bool,
)


class Step(NamedTuple):
    observations: np.ndarray
    rewards: np.ndarray
    ended: np.ndarray


class Batch:
    """Each episode draws the learner's seat, unless it is fixed, and one of the opponents.

    That opponent takes all the other seats. But if they `are_seated`, there is one for each of
    them, round the table from the learner.

    A game that is over has a mask of all ones and ignores the next action. That includes a game
    which ends before the learner's first move: its first step then pays the result.
    """

    def __init__(
        self,
        game: Game,
        size: int,
        opponents: Sequence[Player],
        seat: int,
        for_redeals: bool = False,
        are_seated: bool = False,
    ) -> None:
        assert opponents or game.seats == 1 or seat == EVERY_SEAT
        self.game, self.size, self._seat = game, size, seat
        self._opponents = Lineup(game, opponents, for_redeals)
        self.states = np.zeros(size, game.state_type)
        self._chances = np.zeros(size, CHANCE)
        self.episodes = np.zeros(size, EPISODE)
        self.episodes["fixed_seat"], self.episodes["will_be_seated"] = seat, are_seated
        self.episodes["opponents"] = len(opponents)
        self.masks = np.ones((size, len(game.action_names)), np.int8)
        self._options = np.zeros(1, OPTIONS)
        self._link()

    def _link(self) -> None:
        self._shared = (
            self._opponents.linked_game,
            self._opponents.records,
            headers(self.states, STATE_HEADER),
            self._chances,
            self.episodes,
            self._options,
            self.masks,
        )
        self.episodes["watches_alone"] = (
            self._seat != EVERY_SEAT and not self._opponents.needs_knowledge
        )
        self._has_python_players = self._opponents.is_python.any() and self._seat != EVERY_SEAT

    def _in_stages(self, kernel: Kernel, *arguments: np.ndarray) -> Any:
        """All at once, unless an opponent in Python has to move in the middle."""
        if not self._has_python_players:
            return kernel(*self._shared, _BEGIN | _WAIT | _SHOW, *arguments)
        result, episodes = kernel(*self._shared, _BEGIN, *arguments), self.episodes
        steps = (np.arange(self.game.seats) - episodes["seat"][:, None]) % self.game.seats
        players = (
            np.where(episodes["are_seated"][:, None], steps - 1, 0) + episodes["opponent"][:, None]
        )
        seating = np.where(steps == 0, NO_PLAYER, players)
        play_on(self.game, self._opponents, self.states, self._chances, seating)
        kernel(*self._shared, _SHOW, *arguments)
        return result

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_shared"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._link()

    def seed(self, index: int, seed: int, deal: int = 0) -> None:
        self.episodes["seed"][index], self.episodes["next_deal"][index] = seed, deal

    def begin(self, seed: int) -> None:
        """Start every game, each with deals of its own."""
        for index in range(self.size):
            self.seed(index, derive_seed(seed, index))
        self.restart(np.ones(self.size, np.bool_), self.new_observations())

    def change_opponents(
        self, players: Sequence[Player], are_seated: bool, games: np.ndarray
    ) -> None:
        """For the next episodes of these games. An episode that has begun keeps its own."""
        episodes, everyone = self.episodes.copy(), [*self._opponents.players, *players]
        episodes["first_opponent"][games] = len(self._opponents.players)
        episodes["opponents"][games], episodes["will_be_seated"][games] = len(players), are_seated
        # Players that no game needs any longer are dropped, so that a long league stays small.
        playing = np.where(episodes["are_seated"], self.game.seats - 1, 1)
        runs = {*zip(episodes["opponent"].tolist(), playing.tolist(), strict=True)}
        runs |= {*episodes[["first_opponent", "opponents"]].tolist()}
        kept = sorted({first + step for first, count in runs for step in range(count)})
        for field in ("opponent", "first_opponent"):
            episodes[field] = np.searchsorted(kept, episodes[field])
        self._opponents = Lineup(self.game, [everyone[each] for each in kept])
        self.episodes[:] = episodes
        self._link()

    def weigh_opponents(self, weights: np.ndarray) -> None:
        """Whole, positive odds for the opponents of the episodes to come."""
        self._opponents.records["weight"] = weights

    def new_observations(self) -> np.ndarray:
        return np.empty((self.size, self.game.observation_size), np.float32)

    def restart(self, chosen: np.ndarray, observations: np.ndarray) -> None:
        """Start the next episode of the chosen games, and write their rows of `observations`."""
        self._in_stages(_restart, chosen, observations)

    def observe(self) -> np.ndarray:
        observations = self.new_observations()
        _observe(self.game.linked, self._shared[2], self.episodes, observations)
        return observations

    def first_illegal(self, actions: np.ndarray, games: np.ndarray) -> int | None:
        """The first of these games in which the action is not legal."""
        index = _first_illegal(self.episodes, self.masks, actions, games)
        return None if index < 0 else int(index)

    def step(self, actions: np.ndarray) -> tuple[Step, int | None]:
        """Play an action in each game; one that had ended restarts instead.

        An illegal action forfeits its game, and the index of one such game is given too.
        """
        step = Step(self.new_observations(), np.empty(self.size), np.empty(self.size, np.bool_))
        forfeit = self._in_stages(_step, actions, *step)
        return step, None if forfeit < 0 else forfeit

    def odds(self, seed: int) -> np.ndarray:
        """What the first opponent would do in the mover's place, by game and place."""
        return player_odds(self.game, self._opponents, self.states, seed)

    def describe(self, index: int) -> str:
        game, seat = self.game, int(self.episodes[index].seat)
        return game.definition.describe(self.states[index], game.rules, game.settings, seat)


@inline
def _wait_for_learner(
    game: Record,
    opponents: np.ndarray,
    state: Record,
    chance: Record,
    episode: Record,
    options: Record,
) -> None:
    if episode.fixed_seat == EVERY_SEAT:
        episode.seat = max(state.mover, 0)
    decisions = 0
    while state.mover != NOBODY and state.mover != episode.seat:
        player = episode.opponent
        if episode.are_seated:
            player += (state.mover - episode.seat) % game.seats - 1
        action = decide(opponents[player], game, state, chance, options)
        moves.play(game, state, chance, action)
        decisions += 1
        moves.check_length(decisions)


@inline
def _begin(
    game: Record, opponents: np.ndarray, state: Record, chance: Record, episode: Record
) -> None:
    begin_deal(chance, episode.seed, episode.next_deal)
    episode.next_deal += 1
    episode.seat = episode.fixed_seat
    if episode.seat == ANY_SEAT:
        episode.seat = roll(chance, TABLE_STREAM, game.seats)
    episode.opponent, episode.are_seated = episode.first_opponent, episode.will_be_seated
    if episode.opponents > 1 and not episode.are_seated:
        drawn_from = opponents[episode.opponent : episode.opponent + episode.opponents]
        episode.opponent += choose(chance, TABLE_STREAM, drawn_from["weight"])
    episode.paid, episode.steps, episode.ended, episode.forfeited = 0.0, 0, False, False
    observers = game.tracks_knowledge
    moves.start_for(
        game, state, chance, observers & 1 << episode.seat if episode.watches_alone else observers
    )


@inline
def _rows(table: np.ndarray, first: int, end: int) -> np.ndarray:
    """These rows, end to end."""
    start = table.ctypes.data + first * table.strides[0]
    rows: np.ndarray = array_at(start, (end - first) * table.shape[1], table.dtype)
    return rows


@inline
def _show(
    game: Record,
    state: Record,
    episode: Record,
    options: Record,
    observation: np.ndarray,
    mask: np.ndarray,
) -> None:
    """Both rows must be blank, and the observation is left unscaled."""
    if episode.ended or state.mover == NOBODY:
        for action in range(len(mask)):
            mask[action] = 1
    else:
        moves.list_options(game, state, options)
        for place in range(options.count):
            mask[np.uint64(options.actions[place])] = 1
    moves.write_sight(game, state, episode.seat, observation)


@inline
def _pay(game: Record, state: Record, episode: Record) -> float:
    if episode.restarting:
        return 0.0
    total = state.reward[0 if episode.fixed_seat == EVERY_SEAT else episode.seat]
    if episode.forfeited:  # It takes back what was paid on the way.
        total = game.worst_reward
    reward = total - episode.paid
    episode.paid = total
    episode.steps += 1
    episode.ended = episode.forfeited or state.mover == NOBODY
    return float(reward)


@inline
def _allows(masks: np.ndarray, index: int, action: int) -> bool:
    return bool(0 <= action < masks.shape[1] and masks[index, action] == 1)


@Kernel
def _first_illegal(
    episodes: np.ndarray, masks: np.ndarray, actions: np.ndarray, games: np.ndarray
) -> int:
    for index in games:
        if not (_allows(masks, index, actions[index]) or episodes[index].ended):
            return int(index)
    return -1


@Kernel
def _restart(
    games: np.ndarray,
    opponents: np.ndarray,
    states: np.ndarray,
    chances: np.ndarray,
    episodes: np.ndarray,
    scratch: np.ndarray,
    masks: np.ndarray,
    stages: int,
    chosen: np.ndarray,
    observations: np.ndarray,
) -> None:
    game, options = games[0], scratch[0]
    for index in range(len(states)):
        if chosen[index]:
            state, chance, episode = states[index], chances[index], episodes[index]
            if stages & _BEGIN:
                _begin(game, opponents, state, chance, episode)
            if stages & _WAIT:
                _wait_for_learner(game, opponents, state, chance, episode, options)
            if stages & _SHOW:
                moves.clear(observations[index])
                moves.clear(masks[index])
                _show(game, state, episode, options, observations[index], masks[index])
                moves.scale(game, observations[index])


@Kernel
def _observe(
    games: np.ndarray,
    states: np.ndarray,
    episodes: np.ndarray,
    observations: np.ndarray,
) -> None:
    for index in range(len(states)):
        moves.observe(games[0], states[index], episodes[index].seat, observations[index])


@Kernel
def _step(
    games: np.ndarray,
    opponents: np.ndarray,
    states: np.ndarray,
    chances: np.ndarray,
    episodes: np.ndarray,
    scratch: np.ndarray,
    masks: np.ndarray,
    stages: int,
    actions: np.ndarray,
    observations: np.ndarray,
    rewards: np.ndarray,
    ended: np.ndarray,
) -> int:
    game, options, forfeit = games[0], scratch[0], -1
    for first in range(0, len(states), moves.ROWS_AT_ONCE):
        end = min(first + moves.ROWS_AT_ONCE, len(states))
        for index in range(np.uint64(first), np.uint64(end if stages & _BEGIN else first)):
            episode = episodes[index]
            episode.restarting = episode.ended
            if not (_allows(masks, index, actions[index]) | episode.ended):
                episode.forfeited, forfeit = True, int(np.int64(index))
        if stages & _SHOW:
            moves.clear(_rows(observations, first, end))
            moves.clear(_rows(masks, first, end))
        for index in range(np.uint64(first), np.uint64(end)):
            state, chance, episode = states[index], chances[index], episodes[index]
            if stages & _BEGIN:
                if episode.restarting:
                    _begin(game, opponents, state, chance, episode)
                elif state.mover != NOBODY and not episode.forfeited:
                    moves.play(game, state, chance, actions[index])
            if stages & _WAIT:
                _wait_for_learner(game, opponents, state, chance, episode, options)
            if stages & _SHOW:
                rewards[index] = _pay(game, state, episode)
                ended[index] = episode.ended
                _show(game, state, episode, options, observations[index], masks[index])
        if stages & _SHOW:
            moves.scale(game, _rows(observations, first, end))
    return forfeit
