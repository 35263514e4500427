"""The games that a learner plays, each run on to its next real choice.

Forced moves are made for it, because there is nothing to learn from them.
"""

from typing import NamedTuple

import numpy as np

from deckwright.agents.matrices import aligned_zeros, list_nonzero, padded
from deckwright.compiler.decorators import inline, noinline
from deckwright.compiler.intrinsics import array_at, call, lowest_bit
from deckwright.compiler.jit import Kernel, headers
from deckwright.engine import moves
from deckwright.engine.chance import (
    CHANCE,
    TABLE_STREAM,
    begin_deal,
    choose,
    derive_seed,
    roll,
    seat_stream,
)
from deckwright.engine.definition import NOBODY, OPTIONS, STATE_HEADER
from deckwright.engine.players.all_numbers import counter_address
from deckwright.engine.players.player import Lineup, decide, settle_on, weigh
from deckwright.engine.players.python_players import NO_PLAYER, play_on
from deckwright.engine.records import Record, record
from deckwright.engine.simulation.leads import lead_of
from deckwright.training.plan import Plan
from deckwright.training.ppo.rollout import Rollout
from deckwright.training.tensors import SCALING, Tensors

EVERY_SEAT = NO_GROUP = -1
SEATING = record(
    seed=int,
    deals=int,
    opponent=int,
    seats=int,  # A bit for each that the learner has.
    has_moved=bool,
    owed=int,  # The group of actions that the learner must still take one of, or NO_GROUP.
    owed_from=int,  # The turn from which it must.
)
TALLY = record(weight=int, games=int, reward=float)  # By opponent. The last is the learner itself.
_TICKETS = 1 << 30
_MARK_FACTOR = np.uint64(0x9E3779B97F4A7C15)


class _Tables(NamedTuple):
    games: np.ndarray
    players: np.ndarray  # The opponents, and then any teacher.
    is_python: np.ndarray
    tallies: np.ndarray
    states: np.ndarray
    chances: np.ndarray
    seatings: np.ndarray
    options: np.ndarray
    lead: int  # The address of the game's function, or 0.
    obligations: np.ndarray  # Flags by group and action.
    latest_obliged_turn: int


class _Recorder(NamedTuple):
    counter: int
    sees_both_seats: bool
    sight: np.ndarray
    centre: np.ndarray  # Of the situation's numbers.
    scale: np.ndarray
    numbers_centre: np.ndarray
    numbers_scale: np.ndarray


class TrainingGames:
    """Each game draws an opponent by `tallies["weight"]`, and a seat."""

    def __init__(self, plan: Plan, size: int, tensors: Tensors, seed: int) -> None:
        game, opponents = plan.game, plan.opponents
        self._game, self.size = game, size
        self._lineup = Lineup(game, [*opponents, *filter(None, [plan.teacher])])
        obligations = np.zeros((len(plan.obligations.groups), len(game.action_names)), np.bool_)
        for flags, actions in zip(obligations, plan.obligations.groups, strict=True):
            flags[list(actions)] = True
        self._states = np.zeros(size, game.state_type)
        self._states["mover"] = NOBODY
        seatings = np.zeros(size, SEATING)
        seatings["seed"] = [derive_seed(seed, index) for index in range(size)]
        self.tallies = np.zeros(len(opponents) + 1, TALLY)
        self._tables = _Tables(
            self._lineup.linked_game,
            self._lineup.records,
            self._lineup.is_python,
            self.tallies,
            headers(self._states, STATE_HEADER),
            np.zeros(size, CHANCE),
            seatings,
            np.zeros(1, OPTIONS),
            game.lead_address,
            obligations,
            plan.obligations.latest_turn,
        )
        seen, sees_both_seats = game.observation_size, "value_both.0.weight" in tensors
        centre, scale, *of_numbers = (tensors[name].copy() for name in SCALING)
        sight = aligned_zeros(1, padded(seen * (1 + sees_both_seats)))
        self._recorder = _Recorder(
            counter_address(game), sees_both_seats, sight, centre[seen:], scale[seen:], *of_numbers
        )

    def record(self, rollout: Rollout, first: int, with_teacher: bool) -> Rollout:
        """Run each game to a choice, and note it as the steps from `first` on."""
        tables, seatings = self._tables, self._tables.seatings
        previous = slice(max(first - self.size, 0), None)
        while _advance(tables, rollout.steps[previous], rollout.endings[previous]):
            is_learner = seatings["seats"][:, None] >> np.arange(self._game.seats) & 1
            seats = np.where(is_learner, NO_PLAYER, seatings["opponent"][:, None])
            play_on(self._game, self._lineup, self._states, tables.chances, seats)

        done = 0
        while done < self.size:
            entries, options = _ends(rollout.steps, first + done)
            rollout = rollout.with_room(
                entries + self._recorder.sight.size, options + self._game.most_options
            )
            done = _record(
                tables, self._recorder, rollout, first, done, self._game.most_options, with_teacher
            )
        return rollout

    def play(self, rollout: Rollout, first: int) -> None:
        """Choose in each game by the log odds that have been noted for those steps."""
        _play(self._tables, rollout.steps[first:], rollout.options)


@inline
def _ends(steps: np.ndarray, index: int) -> tuple[int, int]:
    """The entries and the options that the steps before this one have used."""
    if index == 0:
        return 0, 0
    last = steps[index - 1]
    return int(last.end_entry), int(last.first_option + last.options)


@inline
def _learners_seats(game: Record, chance: Record) -> int:
    """One team's, or at a cooperative table one seat."""
    places = game.teams if game.teams > 1 else game.seats
    seats = 0
    for seat in range(roll(chance, TABLE_STREAM, places), game.seats, places):
        seats |= 1 << seat
    return seats


@inline
def _begin(tables: _Tables, state: Record, chance: Record, seating: Record) -> None:
    game = tables.games[0]
    begin_deal(chance, seating.seed, seating.deals)
    seating.deals += 1
    seating.opponent = choose(chance, TABLE_STREAM, tables.tallies["weight"])
    is_alone = seating.opponent == len(tables.tallies) - 1
    seating.seats = EVERY_SEAT if is_alone else _learners_seats(game, chance)
    seating.has_moved, seating.owed = False, NO_GROUP
    if len(tables.obligations):
        seating.owed = roll(chance, TABLE_STREAM, len(tables.obligations))
        turns = tables.latest_obliged_turn + 1
        seating.owed_from = max(roll(chance, TABLE_STREAM, 2 * turns) - turns, 0)
    moves.start(game, state, chance)


@inline
def _oblige(tables: _Tables, state: Record, seating: Record, options: Record) -> None:
    """Leave only the option that the learner owes, if it is due and on offer."""
    if seating.owed == NO_GROUP or state.turn < seating.owed_from or options.count == 1:
        return
    for place in range(options.count):
        if tables.obligations[seating.owed, options.actions[place]]:
            settle_on(options, options.actions[place])
            seating.owed = NO_GROUP
            return


@inline
def _run_to_choice(tables: _Tables, state: Record, chance: Record, seating: Record) -> bool:
    """It is true if the game has stopped for a player in Python."""
    game, options, decisions = tables.games[0], tables.options[0], 0
    while state.mover != NOBODY:
        if seating.seats >> state.mover & 1:
            moves.list_options(game, state, options)
            _oblige(tables, state, seating, options)
            if options.count > 1:
                return False
            action = options.actions[0]
        elif tables.is_python[seating.opponent]:
            return True
        else:
            action = decide(tables.players[seating.opponent], game, state, chance, options)
        moves.play(game, state, chance, action)
        decisions += 1
        moves.check_length(decisions)
    return False


@Kernel
def _advance(tables: _Tables, previous: np.ndarray, endings: np.ndarray) -> bool:
    """It is true if any game has stopped for a player in Python.

    A game that ends with no choice for the learner stays ended, and takes up one empty step. So a
    budget is spent even under rules that leave nothing to choose.
    """
    game, any_waits = tables.games[0], False
    for index in range(len(tables.states)):
        state, chance, seating = tables.states[index], tables.chances[index], tables.seatings[index]
        while True:
            any_waits |= _run_to_choice(tables, state, chance, seating)
            if state.mover != NOBODY or (seating.deals > 0 and not seating.has_moved):
                break
            if seating.has_moved:
                step, tally = previous[index], tables.tallies[seating.opponent]
                step.is_last = True
                for team in range(game.teams):
                    ending = endings[index, team]
                    ending.reward = state.reward[team]
                    ending.lead = lead_of(game, state, tables.lead, team)
                tally.games += 1
                tally.reward += state.reward[step.seat]
            _begin(tables, state, chance, seating)
    return any_waits


@Kernel
def _record(
    tables: _Tables,
    recorder: _Recorder,
    rollout: Rollout,
    first: int,
    done: int,
    most_options: int,
    with_teacher: bool,
) -> int:
    """Go on from the game numbered `done` while there is room, and give the number reached."""
    game, options = tables.games[0], tables.options[0]
    for index in range(done, len(tables.states)):
        state, step = tables.states[index], rollout.steps[first + index]
        entries, used = _ends(rollout.steps, first + index)
        if entries + recorder.sight.size > len(rollout.places) or used + most_options > len(
            rollout.options
        ):
            return index
        moves.list_options(game, state, options)
        moves.check_room(options, most_options)
        step.first_entry = step.own_end = step.end_entry = entries
        step.first_option, step.options, step.is_last = used, options.count, False
        step.seat = state.mover if options.count else lowest_bit(tables.seatings[index].seats)
        if options.count:
            step.reward = state.reward[step.seat]
            step.lead = lead_of(game, state, tables.lead, step.seat)
            _record_sight(game, state, recorder, rollout, step)
            _record_numbers(game, state, options, recorder, rollout, first + index)
            if with_teacher:
                weigh(tables.players[-1], game, state, tables.chances[index], options)
                _record_teaching(options, rollout.options[used : used + step.options])
    return len(tables.states)


@noinline
def _record_sight(
    game: Record, state: Record, recorder: _Recorder, rollout: Rollout, step: Record
) -> None:
    seen, sight = game.observation_size, recorder.sight
    for side in range(1 + recorder.sees_both_seats):
        seat = (step.seat + side) % game.seats
        moves.observe(game, state, seat, sight[0, side * seen : (side + 1) * seen])
    places, values = rollout.places[step.first_entry :], rollout.values[step.first_entry :]
    listed = list_nonzero(sight, 0, places, values)
    own, mark = 0, np.uint64(0)
    while own < listed and places[own] < seen:
        mark = _marked(mark, places[own], values[own])
        own += 1
    step.own_mark, mark = mark, np.uint64(0)
    for entry in range(own, listed):
        mark = _marked(mark, places[entry], values[entry])
    step.mark, step.own_end, step.end_entry = (
        mark,
        step.first_entry + own,
        step.first_entry + listed,
    )


@noinline
def _record_numbers(
    game: Record, state: Record, options: Record, recorder: _Recorder, rollout: Rollout, index: int
) -> None:
    step, situation = rollout.steps[index], rollout.situations[index]
    numbers = rollout.numbers[step.first_option : step.first_option + options.count]
    flat_numbers = array_at(numbers.ctypes.data, numbers.size, np.float32)
    call(recorder.counter, (state, game.rules, options, situation, flat_numbers))
    mark = step.own_mark
    for at in range(len(situation)):
        mark = _marked(mark, at, situation[at])
        situation[at] = (situation[at] - recorder.centre[at]) * recorder.scale[at]
    for place in range(options.count):
        option = rollout.options[step.first_option + place]
        option.action, option.taught = options.actions[place], 0
        for at in range(numbers.shape[1]):
            mark = _marked(mark, at, numbers[place, at])
            numbers[place, at] -= recorder.numbers_centre[at]
            numbers[place, at] *= recorder.numbers_scale[at]
        mark = _marked(mark, option.action, 1.0)
    step.own_mark = np.multiply(mark, _MARK_FACTOR)
    step.mark = np.multiply(np.add(step.mark, step.own_mark), _MARK_FACTOR)


@inline
def _marked(mark: np.uint64, place: int, value: float) -> np.uint64:
    """A hash with one more input. The functions wrap silently when uncompiled."""
    bits = np.uint64(np.float32(value).view(np.uint32)) | np.uint64(place + 1) << np.uint64(32)
    turned = mark >> np.uint64(29) | mark << np.uint64(35)
    return np.uint64(np.add(turned, np.multiply(bits, _MARK_FACTOR)) ^ bits)


@inline
def _record_teaching(taken: Record, options: np.ndarray) -> None:
    for place in range(len(options)):
        for at in range(taken.count):
            if taken.actions[at] == options[place].action:
                options[place].taught = taken.odds[at] if taken.weighted else 1 / taken.count


@Kernel
def _play(tables: _Tables, steps: np.ndarray, options: np.ndarray) -> None:
    for index in range(len(tables.states)):
        step, chance = steps[index], tables.chances[index]
        tables.seatings[index].has_moved = True
        if step.options:
            ticket = (roll(chance, seat_stream(step.seat), _TICKETS) + 0.5) / _TICKETS
            for place in range(step.options):
                step.chosen = place
                ticket -= np.exp(options[step.first_option + place].log_odds)
                if ticket < 0:
                    break
            action = int(np.int64(options[step.first_option + step.chosen].action))
            moves.play(tables.games[0], tables.states[index], chance, action)
