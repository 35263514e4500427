"""What each option of some sampled choices was worth, and so what any list would gain there.

To score a list so takes microseconds, where to play it takes milliseconds. The score is right only
for small changes from the list that played the options out, so it proposes, and races decide.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from deckwright.agents.matrices import aligned_zeros, padded
from deckwright.agents.priority_list import Line, Lines, Test, is_so
from deckwright.compiler.decorators import noinline
from deckwright.compiler.jit import Kernel
from deckwright.compiler.lanes import LANES, add_times, add_up, load, nonzero_bits, repeated
from deckwright.engine.game import Game
from deckwright.engine.records import Record, record
from deckwright.engine.simulation.threads import in_order
from deckwright.training.strategies.trials import Branches

# A test holds if `first` minus `second` is from `low` to `high`, or with `outside` if it is not.
_TEST = record(first=int, second=int, low=float, high=float, outside=bool)
_MOST_TESTS = 4  # A heading, what the line names, and two conditions.
_LINE = record(tests=int, test=(_TEST, _MOST_TESTS), key=(int, 2), sign=(float, 2))
_RANGES = {
    "<": (-np.inf, -1),
    "<=": (-np.inf, 0),
    "==": (0, 0),
    "!=": (0, 0),
    ">=": (0, np.inf),
    ">": (1, np.inf),
}
_LINES_AT_ONCE = 64


class _Options(NamedTuple):
    """They lie by place: every choice's first, then every second, choices with most first."""

    values: np.ndarray  # By named number and option, and then the option's kind and a row of 0s.
    advantages: np.ndarray  # Over a random pick, and weighted to add up to a game's.
    departures: np.ndarray  # Its choice's share of them all, if the player would not take it.
    starts: np.ndarray  # Of each place.


class Score(NamedTuple):
    gain: float  # In a game, over random picks.
    change: float  # The share of choices in which it departs from the list that was played out.
    lines: Lines  # Those that ever fire.


class Example(NamedTuple):
    """One sampled choice."""

    values: dict[str, list[int]]  # Each named number, by option.
    names: list[str]
    best: int  # The option that turned out best.


class Advantages:
    def __init__(self, game: Game, branches: Branches, threads: int) -> None:
        self._game, self._threads, counts = game, threads, branches.counts
        self._rows = {name: row for row, name in enumerate(game.numbers.names)}
        self._kinds = {name: game.option_names.index(name) for name in game.option_names}
        kinds = np.array([self._kinds[name] for name in game.option_names])[branches.actions]
        situations = branches.situations.repeat(counts, axis=0)
        values = np.column_stack([situations, branches.numbers, kinds, 0 * kinds]).astype(
            np.float32
        )
        choice, firsts = np.arange(len(counts)).repeat(counts), counts.cumsum() - counts
        place = np.arange(len(choice)) - firsts[choice]
        gains = branches.payoffs - (np.bincount(choice, branches.payoffs) / counts)[choice]
        gains *= branches.choices_in_a_game / len(counts)

        # Choices that look alike are scored once, which makes a small game very quick.
        examples, like = _alike(values, choice, place)
        merged = firsts[examples[like]][choice] + place
        gains = np.bincount(merged, gains, len(gains))
        departures = np.bincount(merged, ~branches.might_take, len(gains)) / len(counts)
        examples = examples[np.argsort(-counts[examples], kind="stable")]
        by_place = [firsts[examples[counts[examples] > at]] + at for at in range(counts.max())]
        order = np.concatenate(by_place)
        self._options = _Options(
            np.ascontiguousarray(values[order].T),
            gains[order].astype(np.float32),
            departures[order].astype(np.float32),
            np.cumsum([0, *map(len, by_place)]),
        )
        self._counts, self.size = counts[examples], len(examples)

    def example(self, choice: int) -> Example:
        values, advantages, _, starts = self._options
        options = starts[: self._counts[choice]] + choice
        *numbers, kinds, _ = values[:, options].astype(np.int64).tolist()
        return Example(
            dict(zip(self._rows, numbers, strict=True)),
            [self._game.option_names[kind] for kind in kinds],
            int(advantages[options].argmax()),
        )

    def score(self, lists: Sequence[Lines]) -> list[Score]:
        random_pick = Line()  # It applies to every choice, and so ends each list.
        distinct = dict.fromkeys(line for lines in lists for line in (*lines, random_pick))
        rows = {line: row for row, line in enumerate(distinct)}
        packed = np.array([self._packed(line) for line in rows], _LINE)
        by_line = [aligned_zeros(len(rows), padded(self.size)) for _ in range(3)]

        def score_lines(first: int) -> None:
            part = slice(first, first + _LINES_AT_ONCE)
            scratch = np.empty((4, len(self._options.advantages)), np.float32)
            _score_lines(packed[part], self._options, scratch, *(each[part] for each in by_line))

        if len(rows) <= _LINES_AT_ONCE:
            score_lines(0)
        else:
            list(in_order(score_lines, range(0, len(rows), _LINES_AT_ONCE), self._threads))
        members = [rows[line] for lines in lists for line in (*lines, random_pick)]
        starts = np.cumsum([0, *(len(lines) + 1 for lines in lists)])
        totals, fired = np.zeros((len(lists), 2)), np.zeros(len(members), np.bool_)
        _score_lists(np.array(members, np.int64), starts, *by_line, totals, fired)
        fires = fired.tolist()
        return [
            Score(gain, change, tuple(line for at, line in enumerate(lines, start) if fires[at]))
            for lines, start, (gain, change) in zip(
                lists, starts.tolist(), totals.tolist(), strict=False
            )
        ]

    def _packed(self, line: Line) -> tuple[object, ...]:
        kind_row, zeros = len(self._rows), len(self._rows) + 1
        named = [is_so(line.flag)] if line.flag else []
        tests = [self._packed_test(each) for each in (line.heading, *named, *line.tests) if each]
        if line.option:
            kind = self._kinds[line.option]
            tests.append((kind_row, zeros, kind, kind, False))
        keys = [self._rows[each.number] for each in line.rankings] + [zeros, zeros]
        signs = [1 if each.highest else -1 for each in line.rankings] + [0, 0]
        blanks = [(0, 0, 0, 0, False)] * (_MOST_TESTS - len(tests))
        return len(tests), tests + blanks, keys[:2], signs[:2]

    def _packed_test(self, test: Test) -> tuple[int, int, float, float, bool]:
        second, figure = len(self._rows) + 1, 0
        if isinstance(test.other, str):
            second = self._rows[test.other]
        else:
            figure = test.other
        low, high = _RANGES[test.comparison]
        return self._rows[test.number], second, low + figure, high + figure, test.comparison == "!="


def _alike(
    values: np.ndarray, choice: np.ndarray, place: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """One example of each kind of choice, and for every choice the number of its example."""
    by_option = np.column_stack([values, place])
    factors = np.random.default_rng(0).random(by_option.shape[1])
    # The sine keeps two options from hashing alike when they merely trade values.
    marks = np.bincount(choice, np.sin(np.einsum("on,n->o", by_option, factors)))
    _, examples, like = np.unique(marks, return_index=True, return_inverse=True)
    return examples, like


# These loops have no branches, so that they are vectorised.
@noinline
def _mark_passing(line: Record, values: np.ndarray, passes: np.ndarray) -> None:
    for option in range(len(passes)):
        passes[option] = 1
    for which in range(line.tests):
        test = line.test[which]
        first, second = values[test.first], values[test.second]
        low, high = np.float32(test.low), np.float32(test.high)
        within, beyond = np.float32(not test.outside), np.float32(test.outside)
        for option in range(len(passes)):
            difference = first[option] - second[option]
            passes[option] *= within if (difference >= low) & (difference <= high) else beyond


@Kernel
def _score_lines(
    lines: np.ndarray,
    options: _Options,
    scratch: np.ndarray,
    applies: np.ndarray,
    gains: np.ndarray,
    changes: np.ndarray,
) -> None:
    """Write whether each line applies to each choice, and the means over what it takes there."""
    choices, one, none = options.starts[1], np.float32(1), np.float32(0)
    best, second_best, ties = scratch[1], scratch[2], scratch[3]
    for index in range(len(lines)):
        line, total, change = lines[index], gains[index], changes[index]
        _mark_passing(line, options.values, scratch[0])
        sign, second_sign = np.float32(line.sign[0]), np.float32(line.sign[1])
        for n in range(choices):
            best[n], second_best[n], ties[n] = -np.inf, -np.inf, 0
        for place in range(len(options.starts) - 1):
            start, end = options.starts[place], options.starts[place + 1]
            passes, advantages = scratch[0, start:end], options.advantages[start:end]
            departures = options.departures[start:end]
            keys = options.values[line.key[0], start:end]
            second_keys = options.values[line.key[1], start:end]
            for n in range(end - start):
                key, second_key = sign * keys[n], second_sign * second_keys[n]
                leader, second_leader = best[n], second_best[n]
                level, passed = key == leader, passes[n] > 0
                wins = passed & ((key > leader) | (level & (second_key > second_leader)))
                tied = one if passed & level & (second_key == second_leader) else none
                gain, so_far, count = advantages[n], total[n], ties[n]
                total[n] = gain if wins else so_far + tied * gain
                departure, departed = departures[n], change[n]
                change[n] = departure if wins else departed + tied * departure
                ties[n] = one if wins else count + tied
                best[n] = key if wins else leader
                second_best[n] = second_key if wins else second_leader
        for n in range(choices):
            applies[index, n] = min(ties[n], one)
            total[n] = np.divide(total[n], max(ties[n], one))
            change[n] = np.divide(change[n], max(ties[n], one))


@Kernel
def _score_lists(
    members: np.ndarray,
    starts: np.ndarray,
    applies: np.ndarray,
    gains: np.ndarray,
    changes: np.ndarray,
    totals: np.ndarray,
    fired: np.ndarray,
) -> None:
    for index in range(len(totals)):
        total, change = repeated(0), repeated(0)
        for column in range(0, applies.shape[1], LANES):
            undecided = repeated(1)
            for member in range(starts[index], starts[index + 1]):
                taken = add_times(repeated(0), undecided, load(applies, members[member], column))
                total = add_times(total, taken, load(gains, members[member], column))
                change = add_times(change, taken, load(changes, members[member], column))
                undecided = add_times(undecided, taken, repeated(-1))
                fired[member] |= nonzero_bits(taken) != 0
        totals[index, 0], totals[index, 1] = add_up(total), add_up(change)
