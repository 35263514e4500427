"""A game under particular settings, linked so that the compiled engine can play it."""

import functools
import itertools
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from deckwright.engine import contract
from deckwright.engine.chance import CHANCE
from deckwright.engine.contract import OPTIONS, STATE_HEADER, Definition
from deckwright.engine.jit import Callback, callback, headers
from deckwright.engine.keys import remember
from deckwright.engine.moves import ROWS_AT_ONCE
from deckwright.engine.records import Record, extend, record, shortened, without_gaps
from deckwright.engine.settings import Settings
from deckwright.support.errors import InputError, check_range, suggest
from deckwright.support.progress import progress

USUAL_OBSERVATION = 300

_LINKS = record(
    start=int,
    legal=int,
    play=int,
    observe=int,
    redeal=int,
    remember=int,  # 0 unless each seat's recall is kept.
    position=int,  # With `option`, 0 unless the game merges positions.
    option=int,
    numbers=(int, contract.MOST_NUMBERS),
    situation_numbers=int,
    option_numbers=int,
    seats=int,
    state_words=int,
    observation_size=int,
    scaling=int,  # The address of a float32 factor for each place of several observations.
    worst_reward=float,
    banned=int,  # 0, or the address of a flag for each seat and action.
    stalling=int,
)
_OPAQUE = record(unknown=int)
GAME_HEADER = extend(_LINKS, at=record(unknown=(np.uint32, contract.MOST_SLICES)), rules=_OPAQUE)


@dataclass(frozen=True)
class Experiment:
    """A change that an audit makes to any game."""

    # By seat: actions that are taken only when nothing else is legal.
    banned: tuple[frozenset[int], frozenset[int]] = frozenset(), frozenset()
    sides: tuple[int, int] | None = None  # In place of the lots that the settings call for.
    highs: tuple[float, ...] | None = None  # Another game's, so that its agent sees this one alike.
    stalling: int = 0  # Or one of `moves`' ways to pay both seats for a stalemate.
    prices: tuple[
        tuple[int, int], ...
    ] = ()  # Cards' actions, each with a cost in place of its own.


class Game:
    def __init__(
        self,
        definition: Definition,
        settings: Settings | None = None,
        experiment: Experiment | None = None,
    ) -> None:
        self.definition, self.experiment = definition, experiment or Experiment()
        self.settings = settings = settings or definition.settings()
        self.id, self.numbers = definition.id, definition.numbers.under(settings)
        self.seats = definition.seats(settings) if callable(definition.seats) else definition.seats
        check_range(f"The number of seats of {self.id}", self.seats, 1, 2)
        source = definition.source
        self.reference = source.entry.path if source else definition.id  # To load it.
        merging = definition.merging
        self.merging = merging if merging and merging.applies(settings) else None
        self.action_names = list(definition.action_names(settings))
        self.option_names = list((definition.option_names or definition.action_names)(settings))
        self.most_options = definition.most_options(settings)
        self.reward_range = (
            (-1, 1) if self.experiment.stalling else definition.reward_range(settings)
        )
        self.slices = list(definition.slices(settings))
        ends = list(itertools.accumulate(part.size for part in self.slices))
        self.layout = {
            part.name: slice(end - part.size, end)
            for part, end in zip(self.slices, ends, strict=True)
        }
        self.observation_size = ends[-1]
        # How much longer than usual a decision takes, as far as that can be told without a clock.
        self.slowness = max(self.observation_size / USUAL_OBSERVATION, 1.0)
        state = definition.state
        if definition.last_field_length:
            state = shortened(state, definition.last_field_length(settings))
        self.state_type = without_gaps(state)
        # Digests of a user's game's files, with any that these settings make it read.
        with source.running() if source else nullcontext(dict[str, str]()) as self.files:
            self._rules = settings.packed()
        self.rules = self._rules[0]
        if self.experiment.sides and definition.sides:
            self.rules[definition.sides.field] = self.experiment.sides
        for action, cost in self.experiment.prices:
            assert definition.costs and definition.costs.reprice
            definition.costs.reprice(self.rules, action, cost)
        highs = self.experiment.highs or [part.high for part in self.slices]
        scales = np.array([1 / (high or 1) for high in highs], np.float32)
        self._banned = np.zeros((2, contract.MOST_ACTIONS), np.int8)
        for flags, actions in zip(self._banned, self.experiment.banned, strict=True):
            flags[list(actions)] = 1
        self._scaling = np.tile(scales.repeat([part.size for part in self.slices]), ROWS_AT_ONCE)

    def __reduce__(self) -> tuple[Any, ...]:
        # Addresses mean nothing in another process.
        return _rebuilt, (self.definition, self.settings.model_dump(), self.experiment)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Game":
        return self

    def with_settings(self, changes: Mapping[str, Any]) -> "Game":
        return Game(
            self.definition, self.definition.settings.parse({**dict(self.settings), **changes})
        )

    def banning(self, *by_seat: Iterable[int]) -> "Game":
        first, second = (frozenset(actions) for actions in (*by_seat, ())[:2])
        return self._with_experiment(banned=(first, second))

    def seating(self, sides: tuple[int, int], seen_as: "Game | None" = None) -> "Game":
        highs = tuple(part.high for part in seen_as.slices) if seen_as else None
        return self._with_experiment(sides=sides, highs=highs)

    def repriced(self, prices: Mapping[int, int]) -> "Game":
        return self._with_experiment(prices=tuple(prices.items()))

    def for_stalling(self, way: int) -> "Game":
        return self._with_experiment(stalling=way)

    def _with_experiment(self, **changes: Any) -> "Game":
        return Game(self.definition, self.settings, replace(self.experiment, **changes))

    @property
    def side_names(self) -> tuple[str, str] | None:
        """Each seat's side, if they differ."""
        if self.definition.sides is None or not self.definition.sides.names(self.settings):
            return None
        first, second = (
            str(getattr(self.settings, each)) for each in self.definition.sides.settings
        )
        return None if first.casefold() == second.casefold() else (first, second)

    def with_sides(self, first: str, second: str) -> "Game":
        assert self.definition.sides is not None
        names = self.definition.sides.settings
        return self.with_settings(dict(zip(names, (first, second), strict=True)))

    @property
    def all_sides(self) -> list[str]:
        """The names of the sides that the seats could take."""
        return list(self.definition.sides.names(self.settings)) if self.definition.sides else []

    def action(self, name: str) -> int:
        if name not in self.action_names:
            raise InputError(
                f"{self.id} has no option {name!r}. {suggest(name, self.action_names)}"
            )
        return self.action_names.index(name)

    def callback(self, function: Any, *more: Any, returns: Any = None) -> Callback:
        """A function of `(s, r, *more)`, for this game's record types."""
        return callback(function, self.definition.state, self._rules.dtype, *more, returns=returns)

    @functools.cached_property
    def lead_address(self) -> int:
        """The address of the function that says how far seat 0 is ahead, or 0 if there is none."""
        lead = self.definition.lead
        return self.callback(lead.size, returns=int).address if lead and self.seats == 2 else 0

    @functools.cached_property
    def card_faces(self) -> Mapping[str, str]:
        return self.definition.card_faces(self.settings)

    @functools.cached_property
    def card_notes(self) -> Mapping[str, str]:
        return self.definition.card_notes(self.settings)

    @functools.cached_property
    def slice_starts(self) -> Record:
        """What `observe` takes as `at`. Unsigned, so that Numba need not check for negatives."""
        spare = (np.uint32, contract.MOST_SLICES - len(self.layout))
        starts = np.zeros(1, record(**dict.fromkeys(self.layout, np.uint32), unused_=spare))
        for name, place in self.layout.items():
            starts[name] = place.start
        return starts[0]

    @functools.cached_property
    def linked(self) -> np.ndarray:
        """What the engine's loops take as `games`: one record of addresses and settings."""
        return headers(self._links, GAME_HEADER)

    @functools.cached_property
    def linked_with_recall(self) -> np.ndarray:
        """The same, but slower: every move updates the state's `recall`."""
        return headers(self._copied_links(recall=True), GAME_HEADER)

    def linked_to_bans(self, flags: np.ndarray, recall: bool) -> np.ndarray:
        """A copy that reads its bans from these flags, by seat and action, as they change."""
        linked = self._copied_links(recall)
        linked["banned"] = flags.ctypes.data
        return headers(linked, GAME_HEADER)

    def _copied_links(self, recall: bool) -> np.ndarray:
        linked = self._links.copy()
        if recall:
            kinds = GAME_HEADER, STATE_HEADER, int, int
            linked["remember"] = callback(remember, *kinds, allocates=True).address
        return linked

    @functools.cached_property
    def _links(self) -> np.ndarray:
        definition, numbers = self.definition, self.numbers
        starts = self.slice_starts.dtype
        hooks = {
            "start": self.callback(definition.start, CHANCE),
            "legal": self.callback(definition.legal, OPTIONS),
            "play": self.callback(definition.play, CHANCE, int),
            "observe": self.callback(definition.observe, int, np.ndarray, starts),
            "redeal": self.callback(definition.redeal or _nothing_hidden, CHANCE, int),
        }
        if merging := self.merging:
            hooks["position"] = self.callback(merging.position, returns=int)
            hooks["option"] = self.callback(merging.option, int, returns=int)
        counters = [self.callback(each, returns=int) for each in numbers.of_situation.values()]
        counters += [self.callback(each, int, returns=int) for each in numbers.of_option.values()]
        addresses = self._compile([*hooks.values(), *counters])

        linked = np.zeros(1, extend(_LINKS, at=starts, rules=self._rules.dtype))
        for name, address in zip(hooks, addresses, strict=False):
            linked[name] = address
        linked["numbers"][0, : len(counters)] = addresses[len(hooks) :]
        linked["situation_numbers"] = len(numbers.of_situation)
        linked["option_numbers"] = len(numbers.of_option)
        linked["seats"] = self.seats
        linked["state_words"] = self.state_type.itemsize // 8
        linked["observation_size"] = self.observation_size
        linked["scaling"] = self._scaling.ctypes.data
        linked["worst_reward"] = self.reward_range[0]
        linked["banned"] = self._banned.ctypes.data * self._banned.any()
        linked["stalling"] = self.experiment.stalling
        linked["at"] = self.slice_starts
        linked["rules"] = self._rules
        return linked

    def _compile(self, callbacks: list[Callback]) -> list[int]:
        label = f"Compiling {self.definition.title} (first run only)"
        with progress(label, shown=any(each.needs_compiling for each in callbacks)) as report:
            addresses = []
            for each in callbacks:
                addresses.append(each.address)
                report(len(addresses) / len(callbacks))
        return addresses


def _rebuilt(definition: Definition, values: Mapping[str, Any], experiment: Experiment) -> Game:
    return Game(definition, definition.settings.parse(values), experiment)


def _nothing_hidden(s: Any, r: Any, chance: Any, seat: int) -> None:
    pass
