"""All that the engine knows of a game. The kit derives it from an author's `CardGame`.

By convention `s` is a game's state and `r` is its packed settings.
"""

import inspect
import pkgutil
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from deckwright.compiler.decorators import Function, inline
from deckwright.engine.audit_hooks import Costs, Lead, Reading, Sides
from deckwright.engine.records import Record, extend, record
from deckwright.engine.scene import Scene
from deckwright.engine.scoring import Scoring
from deckwright.engine.settings import Settings
from deckwright.support.errors import InputError, one_of
from deckwright.support.names import slug
from deckwright.support.programs import Program

NOBODY = -1  # The mover once the game is over.

MOST_ACTIONS = 1024
MOST_NUMBERS = 256
MOST_SLICES = 192
MOST_SEATS = 6
PLAYERS = "players"  # The setting of a game whose size varies.

STATE_HEADER = record(
    mover=int,
    turn=int,  # The game's length so far, in its own unit.
    reward=(float, MOST_SEATS),  # Each seat's total so far.
    stalemate=bool,
    tracks_knowledge_=np.int8,  # The engine's: see `Knowledge`.
    recall=(int, MOST_SEATS),  # The engine's: see keys.py.
)

OPTIONS = record(
    count=int,
    weighted=bool,  # Whether a player has set `odds`; if not, its options are equally likely.
    actions=(int, MOST_ACTIONS + 1),  # One spare, because `offer` writes before it decides.
    odds=(float, MOST_ACTIONS),
)


def state_record(**fields: Any) -> np.dtype[Any]:
    """A game's state: `mover`, `turn`, `reward` and `stalemate`, then its own fields."""
    return extend(STATE_HEADER, **fields)


@dataclass(frozen=True)
class Slice:
    """A named run of the observation. Its values are divided by `high`, and held within 0 to 1."""

    name: str
    meaning: str
    size: int = 1
    high: float = 1

    def only_if(self, needed: object) -> "Slice":
        """A slice that the settings do not need takes no room, so stored players still fit."""
        return self if needed else replace(self, size=0)


def flag_for(option: str) -> str:
    """The usual name of the yes-or-no number that marks one option."""
    return "is_" + slug(option)


class Member:
    """One of several named numbers that share a function `(s, r, action, parameter)`.

    That function is compiled once for all of them.
    """

    def __init__(self, family: Callable[..., Any], parameter: int, name: str, meaning: str) -> None:
        self.family, self.parameter = inline(family), parameter
        self.__name__, self.__doc__ = name, meaning

    def __call__(self, s: Record, r: Record, action: int = 0) -> Any:
        return self.family(s, r, action, self.parameter)


class Numbers:
    """A game's named numbers: whole numbers that the mover could count at the table.

    A function's name is the number's name, and its docstring is what the number means.
    """

    def __init__(self) -> None:
        self.of_situation: dict[str, Callable[..., Any]] = {}
        self.of_option: dict[str, Callable[..., Any]] = {}
        self.dormant: frozenset[str] = frozenset()  # Always 0 under the settings, and left out.
        self.hard_to_track: frozenset[str] = frozenset()  # A found strategy does without if it can.
        # Situation's numbers that no author chose, and so that matter less to a player.
        self.derived: frozenset[str] = frozenset()
        self.from_knowledge: frozenset[str] = frozenset()  # They need the game's `Knowledge` kept.
        # By name: a test of the settings, without which the number is always 0.
        self.conditions: dict[str, Callable[[Any], object]] = {}

    def situation(self, function: Function) -> Function:
        """Register `function(s, r)`."""
        self.of_situation[function.__name__] = inline(function)
        return function

    def option(self, function: Function) -> Function:
        """Register `function(s, r, action)`, which is asked only about legal actions."""
        self.of_option[function.__name__] = inline(function)
        return function

    def under(self, settings: Settings) -> "Numbers":
        live = Numbers()
        live.hard_to_track, live.derived = self.hard_to_track, self.derived
        live.from_knowledge = self.from_knowledge
        live.dormant = frozenset(
            name for name, need in self.conditions.items() if not need(settings)
        )
        live.of_situation = {n: f for n, f in self.of_situation.items() if n not in live.dormant}
        live.of_option = {n: f for n, f in self.of_option.items() if n not in live.dormant}
        return live

    @property
    def names(self) -> list[str]:
        """The situation's, then the option's. The engine knows a number by its place here."""
        return [*self.of_situation, *self.of_option]

    def meaning(self, name: str) -> str:
        return inspect.getdoc((self.of_situation | self.of_option)[name]) or ""


@dataclass(frozen=True)
class Picture:
    """A chart of how often a player takes an option, by two of its named numbers."""

    title: str
    rows: str
    columns: str
    when: Mapping[str, int]  # The options to chart: those whose numbers have these values.


@dataclass(frozen=True)
class Merging:
    """How a lone player's positions are alike, so that the solver need visit only one of each."""

    # (s, r): equal for positions whose futures are the same. Build it with `chance.mix`.
    position: Callable[[Record, Record], int]
    # (s, r, action): equal for options that lead to equal positions.
    option: Callable[[Record, Record, int], int]
    # (settings): a script for each opening position, with the odds of all the deals that give it.
    openings: Callable[[Any], Iterable[tuple[float, Sequence[int]]]]
    # (settings): whether all of that holds.
    applies: Callable[[Any], bool]


@dataclass(frozen=True)
class OddsTable:
    """Settings under which a game's value is a probability, and others to tabulate it by."""

    meaning: str
    fixed: Mapping[str, Any]
    axes: Mapping[str, Sequence[int]]


@dataclass(frozen=True)
class Knowledge:
    """A game's record of what each seat has seen, which lies at the end of its state.

    It is kept for the observers in the set `s.tracks_knowledge_`. A redeal needs it for everyone,
    and then it begins with a word for each seat that sums up what the seat saw in the latest step.
    """

    words: Callable[[Any], int]  # (settings): its length, beyond `storage_words`.
    is_observed: bool  # Whether observations and recall show it, so that it is usually kept.
    # (s, redealt, settings, seat): a place whose known cards the redeal has changed, or "".
    contradicted: Callable[[Record, Record, Any, int], str]


def check_players(asked: object, allowed: Sequence[int]) -> None:
    if str(asked).strip().removesuffix(".0") not in map(str, allowed):
        noun = "player" if [*allowed] == [1] else "players"
        raise InputError(f"The game is for {one_of(allowed)} {noun}, not {asked}.")


@dataclass(frozen=True, eq=False)
class Definition:
    """One game. Its functions of `s` and `r` are compiled, but for those that give text."""

    id: str
    title: str
    summary: str
    rules_version: int  # Raised when the same settings come to mean another game.
    scoring: Callable[[Any], Scoring]  # From the settings.
    turn_name: str  # What `s.turn` counts.
    settings: type[Settings]
    state: np.dtype[Any]

    # (s, r, chance): set up a zeroed state, as far as the first decision.
    start: Callable[[Record, Record, Record], None]
    # (s, r, options): offer each legal action.
    legal: Callable[[Record, Record, Record], None]
    # (s, r, chance, action): play it, as far as the next decision or the end.
    play: Callable[[Record, Record, Record, int], None]
    # (s, r, seat, observation, at): write what the seat knows; `at.name` is where a slice starts.
    observe: Callable[[Record, Record, int, np.ndarray, Record], None]
    # (s, r, chance, seat): deal afresh what the seat cannot see. None if nothing is hidden.
    redeal: Callable[[Record, Record, Record, int], None] | None
    numbers: Numbers

    # From the settings:
    slices: Callable[[Any], Sequence[Slice]]
    action_names: Callable[[Any], Sequence[str]]
    most_options: Callable[[Any], int]
    reward_range: Callable[[Any], tuple[float, float]]
    storage_words: Callable[[Any], int]  # How much of the state's last field its cards take up.
    keyed_words: Callable[[Any], Mapping[str, Sequence[int]]]  # Those that tell positions apart.
    option_names: Callable[[Any], Sequence[str]]  # Without the numbers that tell copies apart.
    action_cards: Callable[[Any], Sequence[str]]  # The card that each action concerns, or "".
    card_faces: Callable[[Any], Mapping[str, str]]  # By each card's name, its suit or other family.
    card_notes: Callable[[Any], Mapping[str, str]]  # What else is printed on each card.

    # (s, r, settings, seat): what the seat knows, as text.
    describe: Callable[[Record, Record, Any, int], str]
    # (s, r, settings, seat, its legal actions): the same, to be drawn.
    scene: Callable[[Record, Record, Any, int, Sequence[int]], Scene]
    # (s, r, settings): every card in every place, to check that none is lost or copied.
    cards: Callable[[Record, Record, Any], list[Any]]

    # (s, r, settings, chance, action, seat): play a step uncompiled, and tell what the seat saw.
    narrate: Callable[[Record, Record, Any, Record, int, int], list[str]]
    # (s, r, settings, action): a legal option's name in this position.
    label_option: Callable[[Record, Record, Any, int], str]
    knowledge: Knowledge

    bots: Mapping[str, Mapping[str, Any]]  # The content of each one's bot file.
    seat_counts: Sequence[int] = ()  # What the setting PLAYERS may be, if the game has it.
    # Bots that no bot file can express: (s, r, options) gives an action.
    code_bots: Mapping[str, Callable[[Record, Record, Record], int]] = field(default_factory=dict)
    # Settings that price a lone player's reward, where the designer's text does not.
    prices: Sequence[str] = ()
    pictures: Sequence[Picture] = ()
    # (s, r): a key for all that can be told of a position, in place of one of `keyed_words`.
    state_key: Callable[[Record, Record], int] | None = None
    merging: Merging | None = None
    odds_table: OddsTable | None = None
    # Whether it was written as `rules`. Then `play` starts the game if its action is -1, and the
    # narration tells the choices too.
    is_sequential: bool = False
    rules_text: str = ""  # The rules, for people.

    # For audits:
    sides: Sides | None = None
    lead: Lead | None = None
    costs: Costs | None = None
    # (settings, action names): the options to ban together, by name. By default, `by_rank`.
    option_groups: Callable[[Any, Sequence[str]], Mapping[str, Sequence[str]]] | None = None
    # Named numbers that say nothing of what the other side shows or does.
    own_numbers: Collection[str] = ()
    # Flags of options, each with the choice that the designer means it to be one side of.
    choices: Mapping[str, str] = field(default_factory=dict)
    # Options that are each meant to have a use, though they cost nothing and have no such flag.
    intended: Collection[str] = ()
    meant_to_be_bad: Collection[str] = ()  # Cards that are no flaw for being weak or useless.
    # (s, r, action): whether it picks a card from those on offer to everyone. Not compiled.
    is_pick: Callable[[Record, Record, int], bool] = lambda s, r, action: False
    # (s, r): a bit for each seat that has been eliminated. None if the game eliminates nobody.
    knocked_out: Callable[[Record, Record], int] | None = None
    can_stall: bool = False  # Whether it has a limit on length.
    equal_seats: Callable[[Any], bool] = lambda settings: True  # Are they meant to be fair?
    readings: Callable[[Any], Sequence[Reading]] = lambda settings: ()

    source: Program | None = None  # A user's file, with its helpers and data.

    def read_settings(self, values: Mapping[str, Any]) -> Settings:
        """A game of one size may be given its own number of players too."""
        if PLAYERS in self.settings.model_fields:
            return self.settings.parse(values)
        others = dict(self.settings.spelt(values))
        asked = others.pop(PLAYERS, None)
        settings = self.settings.parse(others)
        if asked is not None:
            check_players(asked, [self.scoring(settings).seats])
        return settings

    def __reduce__(self) -> tuple[Any, ...]:
        """It is pickled as its file, or as a built-in game's id."""
        if self.source:
            return pkgutil.resolve_name("deckwright.games.own:from_program"), (self.source,)
        builtin = pkgutil.resolve_name("deckwright.games.loading:builtin")
        return builtin, (self.id,)
