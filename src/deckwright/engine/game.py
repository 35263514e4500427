"""A game under particular settings, linked so that the compiled engine can play it."""

import functools
import itertools
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from deckwright.compiler.jit import Callback, callback, headers
from deckwright.engine.chance import CHANCE
from deckwright.engine.definition import (
    MOST_ACTIONS,
    MOST_NUMBERS,
    MOST_SLICES,
    OPTIONS,
    STATE_HEADER,
    Definition,
    Member,
)
from deckwright.engine.keys import remember
from deckwright.engine.moves import ROWS_AT_ONCE
from deckwright.engine.records import Record, extend, record, shortened, without_gaps
from deckwright.engine.settings import Settings
from deckwright.engine.tabletop.places import EVERYONE
from deckwright.support.errors import InputError, suggest
from deckwright.support.names import mentions
from deckwright.support.progress import progress

KNOWLEDGE_SLOWNESS = 0.4  # What keeping one seat's knowledge adds to a usual decision's time.
USUAL_OBSERVATION = 300

_LINKS = record(
    start=int,  # 0 if `play` opens the game.
    legal=int,
    play=int,
    observe=int,
    redeal=int,  # The address of its address, which is 0 until `compile_redeal`.
    remember=int,  # 0 unless each seat's recall is kept.
    tracks_knowledge=int,  # A set of observers.
    observed_knowledge=int,  # The part of that set that observations need.
    witnessed=int,  # 0, or the word of the state where recall finds what each seat just saw.
    hides=int,  # Whether the game has a redeal.
    state_key=int,  # 0 unless the game has its own.
    position=int,  # With `option`, 0 unless the game merges positions.
    option=int,
    numbers=(int, MOST_NUMBERS),
    parameters=(int, MOST_NUMBERS),  # For each number that is a `Member`.
    situation_numbers=int,
    option_numbers=int,
    seats=int,
    teams=int,
    state_words=int,
    knowledge_start=int,
    keyed_words=int,  # With `keyed_count`, the address of the words that a state's key reads.
    keyed_count=int,
    observation_size=int,
    scaling=int,  # The address of a float32 factor for each place of several observations.
    worst_reward=float,
    best_reward=float,
    banned=int,  # 0, or the address of a flag for each seat and action.
    stalling=int,
)
_OPAQUE = record(unknown=int)
GAME_HEADER = extend(_LINKS, at=record(unknown=(np.uint32, MOST_SLICES)), rules=_OPAQUE)


@dataclass(frozen=True)
class Experiment:
    """A change that an audit makes to any game."""

    # By seat: actions that are taken only when nothing else is legal.
    banned: tuple[frozenset[int], ...] = ()
    sides: tuple[int, ...] | None = None  # In place of the lots that the settings call for.
    highs: tuple[float, ...] | None = None  # Another game's, so that its agent sees this one alike.
    stalling: int = 0  # Or one of `moves`' ways to pay every seat for a stalemate.
    prices: tuple[
        tuple[int, int], ...
    ] = ()  # Cards' actions, each with a cost in place of its own.
    has_knowledge: bool = True  # Without it states are smaller, but cannot be redealt.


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
        self.scoring = definition.scoring(settings)
        self.seats = self.scoring.seats
        source = definition.source
        self.reference = source.entry.path if source else definition.id  # To load it.
        merging = definition.merging
        self.merging = merging if merging and merging.applies(settings) else None
        self.action_names = list(definition.action_names(settings))
        self.option_names = list(definition.option_names(settings))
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
        state, knowledge = definition.state, definition.knowledge
        self.knowledge = knowledge if self.experiment.has_knowledge else None
        # The same, for a player who needs each seat's knowledge to be kept.
        is_kept = self.knowledge and self.knowledge.is_observed
        kept = KNOWLEDGE_SLOWNESS * self.seats if is_kept else 0
        self.slowness_with_knowledge = self.slowness + kept
        self._knowledge_words = self.knowledge.words(settings) if self.knowledge else 0
        state = shortened(state, definition.storage_words(settings) + self._knowledge_words)
        self.state_type = without_gaps(state)
        # Digests of a user's game's files, with any that these settings make it read.
        with source.running() if source else nullcontext(dict[str, str]()) as self.files:
            self._rules = settings.packed()
        self.rules = self._rules[0]
        if self.experiment.sides and definition.sides:
            self.rules[definition.sides.field][: self.seats] = self.experiment.sides
        for action, cost in self.experiment.prices:
            assert definition.costs and definition.costs.reprice
            definition.costs.reprice(self.rules, action, cost)
        highs = self.experiment.highs or [part.high for part in self.slices]
        scales = np.array([1 / (high or 1) for high in highs], np.float32)
        self._banned = np.zeros((self.seats, MOST_ACTIONS), np.int8)
        for flags, actions in zip(self._banned, self.experiment.banned, strict=False):
            flags[list(actions)] = 1
        self._scaling = np.tile(scales.repeat([part.size for part in self.slices]), ROWS_AT_ONCE)

    def __reduce__(self) -> tuple[Any, ...]:
        # Addresses mean nothing in another process.
        return _rebuilt, (self.definition, self.settings.model_dump(), self.experiment)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Game":
        return self

    def with_settings(self, changes: Mapping[str, Any]) -> "Game":
        definition = self.definition
        return Game(definition, definition.read_settings({**dict(self.settings), **changes}))

    def banning(self, *by_seat: Iterable[int]) -> "Game":
        return self._with_experiment(banned=tuple(map(frozenset, by_seat)))

    def seating(self, sides: Sequence[int], seen_as: "Game | None" = None) -> "Game":
        highs = tuple(part.high for part in seen_as.slices) if seen_as else None
        return self._with_experiment(sides=tuple(sides), highs=highs)

    def repriced(self, prices: Mapping[int, int]) -> "Game":
        return self._with_experiment(prices=tuple(prices.items()))

    def for_stalling(self, way: int) -> "Game":
        return self._with_experiment(stalling=way)

    def without_redeals(self) -> "Game":
        """The same game, in states that have no room for what only a redeal needs."""
        if self.knowledge is None or self.knowledge.is_observed:
            return self
        return self._with_experiment(has_knowledge=False)

    def _with_experiment(self, **changes: Any) -> "Game":
        return Game(self.definition, self.settings, replace(self.experiment, **changes))

    @property
    def side_names(self) -> tuple[str, ...] | None:
        """Each seat's side, if they differ."""
        if self.definition.sides is None or not self.definition.sides.names(self.settings):
            return None
        settings = self.definition.sides.settings[: self.seats]
        names = tuple(str(getattr(self.settings, each)) for each in settings)
        return names if len({each.casefold() for each in names}) > 1 else None

    def with_sides(self, sides: Sequence[str]) -> "Game":
        """With these sides, by seat."""
        assert self.definition.sides is not None
        return self.with_settings(dict(zip(self.definition.sides.settings, sides, strict=False)))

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
        """The address of the function that leads.py reads, or 0 if there is none."""
        lead = self.definition.lead
        if lead is None or self.scoring.is_solo:
            return 0
        if self.scoring.is_two_sided:
            return self.callback(lead.size, returns=int).address
        return self.callback(lead.standing, int, returns=int).address if lead.standing else 0

    @functools.cached_property
    def card_faces(self) -> Mapping[str, str]:
        return self.definition.card_faces(self.settings)

    @functools.cached_property
    def card_notes(self) -> Mapping[str, str]:
        return self.definition.card_notes(self.settings)

    def card_named_in(self, text: str) -> str:
        """The card with the longest name that the text has, or nothing."""
        return max((each for each in self.card_faces if mentions(text, each)), key=len, default="")

    @functools.cached_property
    def action_cards(self) -> Sequence[str]:
        """The card that each action concerns, or "" if there is none."""
        return self.definition.action_cards(self.settings)

    @property
    def knowledge_start(self) -> int:
        """The word of a state at which its `Knowledge` begins."""
        return self.state_type.itemsize // 8 - self._knowledge_words

    @functools.cached_property
    def _keyed_words(self) -> np.ndarray:
        named = self.definition.keyed_words(self.settings)
        return np.array([word for words in named.values() for word in words], np.int64)

    @functools.cached_property
    def slice_starts(self) -> Record:
        """What `observe` takes as `at`. Unsigned, so that Numba need not check for negatives."""
        spare = (np.uint32, MOST_SLICES - len(self.layout))
        starts = np.zeros(1, record(**dict.fromkeys(self.layout, np.uint32), unused_=spare))
        for name, place in self.layout.items():
            starts[name] = place.start
        return starts[0]

    def compile(self) -> np.ndarray:
        """Compile now what would otherwise be compiled on first use, and give `linked`."""
        return self.linked

    @functools.cached_property
    def linked(self) -> np.ndarray:
        """What the engine's loops take as `games`: one record of addresses and settings."""
        return headers(self._links, GAME_HEADER)

    @functools.cached_property
    def linked_with_recall(self) -> np.ndarray:
        """The same, but slower: every move updates the state's `recall` and its knowledge."""
        linked = self._links.copy()
        kinds = GAME_HEADER, STATE_HEADER, int, int
        linked["remember"] = callback(remember, *kinds, allocates=True).address
        linked["tracks_knowledge"] = EVERYONE if self.knowledge else 0
        return headers(linked, GAME_HEADER)

    @property
    def tracked_observers(self) -> int:
        """The set whose knowledge usual play keeps. Only a redeal needs a spectator's too."""
        return (1 << self.seats) - 1 if self.knowledge and self.knowledge.is_observed else 0

    @functools.cached_property
    def linked_without_knowledge(self) -> np.ndarray:
        """The same, but quicker, for games that are never observed or redealt."""
        linked = self._links.copy()
        linked["tracks_knowledge"] = 0
        return headers(linked, GAME_HEADER)

    def linked_to_bans(self, flags: np.ndarray, like: np.ndarray) -> np.ndarray:
        """A copy that reads its bans from these flags, by seat and action, as they change.

        It keeps recall and knowledge if the other linked game does.
        """
        linked = self._links.copy()
        linked["banned"] = flags.ctypes.data
        linked["remember"], linked["tracks_knowledge"] = like["remember"], like["tracks_knowledge"]
        return headers(linked, GAME_HEADER)

    @property
    def _redeal(self) -> Callback:
        return self.callback(self.definition.redeal or _nothing_hidden, CHANCE, int)

    def compile_redeal(self) -> None:
        """Call it before any redeal. Most commands make none, and it is slow to compile."""
        self._compile([self._redeal])

    def _counter(self, number: Any, *arguments: Any) -> Callback:
        if isinstance(number, Member):
            return self.callback(number.family, int, int, returns=int)
        return self.callback(number, *arguments, returns=int)

    @functools.cached_property
    def _links(self) -> np.ndarray:
        definition, numbers = self.definition, self.numbers
        starts = self.slice_starts.dtype
        hooks = {
            "legal": self.callback(definition.legal, OPTIONS),
            "play": self.callback(definition.play, CHANCE, int),
            "observe": self.callback(definition.observe, int, np.ndarray, starts),
        }
        if not definition.is_sequential:
            hooks["start"] = self.callback(definition.start, CHANCE)
        if definition.state_key:
            hooks["state_key"] = self.callback(definition.state_key, returns=int)
        if merging := self.merging:
            hooks["position"] = self.callback(merging.position, returns=int)
            hooks["option"] = self.callback(merging.option, int, returns=int)
        counters = [self._counter(each) for each in numbers.of_situation.values()]
        counters += [self._counter(each, int) for each in numbers.of_option.values()]
        addresses = self._compile([*hooks.values(), *counters])

        linked = np.zeros(1, extend(_LINKS, at=starts, rules=self._rules.dtype))
        for name, address in zip(hooks, addresses, strict=False):
            linked[name] = address
        linked["numbers"][0, : len(counters)] = addresses[len(hooks) :]
        for place, number in enumerate((numbers.of_situation | numbers.of_option).values()):
            if isinstance(number, Member):
                linked["parameters"][0, place] = number.parameter
        if self.knowledge and self.knowledge.is_observed:
            linked["tracks_knowledge"] = linked["observed_knowledge"] = self.tracked_observers
            linked["witnessed"] = self.knowledge_start
        linked["redeal"] = self._redeal.slot.ctypes.data
        linked["hides"] = definition.redeal is not None
        linked["keyed_words"] = self._keyed_words.ctypes.data
        linked["keyed_count"] = len(self._keyed_words)
        linked["situation_numbers"] = len(numbers.of_situation)
        linked["option_numbers"] = len(numbers.of_option)
        linked["seats"], linked["teams"] = self.seats, self.scoring.teams
        linked["state_words"] = self.state_type.itemsize // 8
        linked["knowledge_start"] = self.knowledge_start
        linked["observation_size"] = self.observation_size
        linked["scaling"] = self._scaling.ctypes.data
        linked["worst_reward"], linked["best_reward"] = self.reward_range
        linked["banned"] = self._banned.ctypes.data * self._banned.any()
        linked["stalling"] = self.experiment.stalling
        linked["at"] = self.slice_starts
        linked["rules"] = self._rules
        return linked

    def _compile(self, callbacks: list[Callback]) -> list[int]:
        label = f"Compiling {self.definition.title} (first run only)"
        # One function takes most of the time, so no estimate of the rest would be honest.
        with progress(label, shown=any(each.needs_compiling for each in callbacks)):
            return [each.address for each in callbacks]


def _rebuilt(definition: Definition, values: Mapping[str, Any], experiment: Experiment) -> Game:
    return Game(definition, definition.settings.parse(values), experiment)


def _nothing_hidden(s: Any, r: Any, chance: Any, seat: int) -> None:
    pass
