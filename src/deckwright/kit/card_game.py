"""An author's declaration of a game. `definition.py` derives the rest of the contract from it."""

import keyword
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, overload

from pydantic import create_model, model_validator

from deckwright.engine.contract import MOST_SEATS, PLAYERS, Picture, Slice, check_players
from deckwright.engine.jit import Function
from deckwright.engine.places import MOST_PIECES
from deckwright.engine.settings import Settings, setting
from deckwright.kit.card_sources import CardNumber, CardSource, ListedCards, told_apart
from deckwright.kit.effects import Verb
from deckwright.kit.parts import TEAM, Card, CardCount, Count, Deck, Hand, Part, Place, Row
from deckwright.kit.tabled_cards import TabledCards
from deckwright.kit.tables import Table
from deckwright.support.errors import InputError, check_range, suggest
from deckwright.support.files import one_or_more

MOST_MOVES, MOST_PARTS = 500, 40
_ENGINES = "seat", "my_move", "mover", "turn", "reward", "stalemate", "recall"


Slices = Sequence[Slice] | Callable[[Any], Sequence[Slice]]


class OwnObservation(NamedTuple):
    slices: Slices
    write: Callable[..., Any]  # (s, r, seat, observation, at)


class CardGame:
    """`cards` may be a function of the settings, if it always gives the same names and stats.

    `rewards` is the lowest and highest total that a seat can end with.
    """

    def __init__(
        self,
        *,
        cards: Iterable[Card] | Callable[[Any], Iterable[Card]] | Table,
        state: Mapping[str, Part | Mapping[Any, Part]],
        seats: int | range = 2,
        players: int | None = None,
        teams: int | None = None,
        cooperative: bool = False,
        heroes: Table | None = None,
        settings: type[Settings] = Settings,
        moves: Sequence[str] = (),
        rewards: tuple[float, float] | Callable[[Any], tuple[float, float]] = (-1, 1),
        lead: str | None = None,
        intended: Sequence[str] = (),
        meant_to_be_bad: Sequence[str] = (),
        choices: Mapping[str, str] | None = None,
        own_numbers: Sequence[str] = (),
        free_numbers: bool = True,
        pictures: Sequence[Picture] = (),
        title: str = "",
        rules_version: int = 1,
    ) -> None:
        self.parts, self.families = _spread_out(state)
        self.teams = _teams(teams, cooperative)
        self.seat_counts = _seat_counts(seats, self.teams)
        self.settings = settings = _with_players(settings, self.seat_counts, players)
        self.moves, self.rewards, self.rules_version = list(moves), rewards, rules_version
        self.lead, self.intended = lead, list(one_or_more(intended))
        self.meant_to_be_bad = list(one_or_more(meant_to_be_bad))
        self.choices, self.own_numbers = dict(choices or {}), list(one_or_more(own_numbers))
        self.free_numbers, self.pictures, self.title = free_numbers, list(pictures), title
        self.own_observation: OwnObservation | None = None
        self.verbs, self.bots = list[Verb](), dict[str, dict[str, Any]]()
        self.situation_numbers = dict[str, Callable[..., Any]]()
        # Each with the choices that it is for, if it is not for all choices among cards.
        self.option_numbers = dict[str, tuple[Callable[..., Any], list[str]]]()
        self.source: CardSource
        if isinstance(cards, Table):
            self.source = TabledCards(cards, heroes, self.verbs, max(*self.seat_counts, 2))
        elif heroes is None:
            self.source = ListedCards(cards, settings())
        else:
            raise InputError("A game with a table of heroes takes its cards from a table too.")
        self._check_declarations()

    def card(self, name: str) -> CardNumber:
        """The number of a card, for the rules to compare with."""
        return self.source.number_of(name)

    def cards(self, *names: str) -> tuple[CardNumber, ...]:
        return tuple(map(self.card, names))

    def action(self, name: str) -> int:
        """The number of a card or a move, in a game that gives `start`, `legal` and `play`."""
        if not isinstance(self.source, ListedCards):
            return self.card(name)
        names = told_apart([*(card.name for card in self.source.usual), *self.moves])
        if name not in names:
            raise InputError(f"There is no card or move {name!r}. {suggest(name, names)}")
        return names.index(name)

    def situation(self, function: Function) -> Function:
        """Make `function(s, r)` a named number. Its docstring says what it means."""
        self.situation_numbers[function.__name__] = function
        return function

    @overload
    def option(self, function: Function) -> Function: ...
    @overload
    def option(self, *, of: str | Sequence[str]) -> Callable[[Function], Function]: ...
    def option(self, function: Any = None, *, of: str | Sequence[str] = ()) -> Any:
        """Make `function(s, r, option)` a named number of cards, or of these choices' options."""

        def register(number: Function) -> Function:
            self.option_numbers[number.__name__] = number, list(one_or_more(of))
            return number

        return register if function is None else register(function)

    @overload
    def verb(self, function: Function, /) -> Function: ...
    @overload
    def verb(self, name: str, /) -> Callable[[Function], Function]: ...
    def verb(self, given: Any, /) -> Any:
        """Let effects use `function(s, r, chance, me, ...)`, by its own name or this one."""

        def register(function: Function) -> Function:
            self.verbs.append(
                Verb.of(function, given if isinstance(given, str) else function.__name__)
            )
            return function

        return register if isinstance(given, str) else register(given)

    def observation(self, slices: Slices) -> Callable[[Function], Function]:
        """Let `function(s, r, seat, observation, at)` write the observation, in these slices."""

        def register(function: Function) -> Function:
            self.own_observation = OwnObservation(slices, function)
            return function

        return register

    def bot(self, name: str, description: str, *rules: Mapping[str, Any] | str) -> None:
        """Add a bot. A rule is the name of an option to take, or has a bot file's keys."""
        listed = [{"option": each} if isinstance(each, str) else each for each in rules]
        self.bots[name] = {"description": description, "rule": listed}

    def _check_declarations(self) -> None:
        check_range("The number of moves", len(self.moves), 0, MOST_MOVES)
        check_range("The number of parts in the state", len(self.parts), 1, MOST_PARTS)
        tables = ["heroes"] if isinstance(self.source, TabledCards) else []
        uses = Counter([*self.source.stat_names, "cards", *tables, *self.settings.model_fields])
        if clash := next((name for name in uses if uses[name] > 1), None):
            raise InputError(f"`r.{clash}` would mean two things. Rename the setting or the stat.")
        for name, part in self.parts.items():
            self._check_part(name, part)
        if self.lead:
            self._check_lead(self.parts.get(self.lead.removeprefix("-")))
        owners = max(*self.seat_counts, 2)
        rows = [part for part in self.parts.values() if isinstance(part, Row)]
        pieces = sum(row.size * (owners if row.each else 1) for row in rows)
        check_range("The number of cards that the rows can hold", pieces, 0, MOST_PIECES)
        if not rows and any(isinstance(part, CardCount) for part in self.parts.values()):
            raise InputError("A CardCount lies on the cards of a Row, and the game has none.")

    def _check_lead(self, part: Part | None) -> None:
        if not isinstance(part, Count) or not (part.each or self.teams == 1):
            wanted = "Count" if self.teams == 1 else "Count(each=True)"
            raise InputError(f"lead is {self.lead!r}, which should name a {wanted}.")

    def _check_part(self, name: str, part: Part) -> None:
        is_plain = name.isidentifier() and not keyword.iskeyword(name) and not name.endswith("_")
        if not isinstance(part, Part) or not is_plain:
            raise InputError(
                f"{name!r} should be a plain name for a Deck(), Hand(), Pile(), Row() or Count()."
            )
        if name in _ENGINES:
            raise InputError(f"The name {name!r} belongs to the engine. Choose another.")
        if part.each == TEAM and not self.teams:
            raise InputError(f"Each team has its own {name}, so the game needs teams=2.")
        hidden = [other for other, each in self.parts.items() if isinstance(each, Deck | Hand)]
        if isinstance(part, Hand) and part.drawn_from not in (None, *hidden):
            raise InputError(
                f"{name} is drawn from {part.drawn_from!r}, which should be a Deck or Hand. "
                + suggest(str(part.drawn_from), hidden)
            )


def _spread_out(
    state: Mapping[str, Part | Mapping[Any, Part]],
) -> tuple[dict[str, Part], dict[str, dict[Any, str]]]:
    """The plain parts, and for each dictionary of places the name that each key's place has."""
    parts, families = dict[str, Part](), dict[str, dict[Any, str]]()
    for name, part in state.items():
        if not isinstance(part, Mapping):
            parts[name] = part
            continue
        families[name] = {
            key: re.sub(
                r"\W+", "_", f"{key} {name}" if isinstance(key, str) else f"{name} {key}"
            ).lower()
            for key in part
        }
        are_alike = len({type(key) for key in part}) == len({*part.values()}) == 1
        if not are_alike or not all(isinstance(each, Place) for each in part.values()):
            raise InputError(f"{name} should have one kind of place for each word or each number.")
        if clash := next((each for each in families[name].values() if each in state), None):
            raise InputError(f"One of {name} would be named {clash}, which is taken.")
        parts |= {families[name][key]: place for key, place in part.items()}
    return parts, families


def _teams(teams: int | None, cooperative: bool) -> int | None:
    if teams is not None and (cooperative or teams != 2):
        raise InputError("A game may have teams=2, or be cooperative=True, or neither.")
    return 1 if cooperative else teams


def _seat_counts(seats: int | range, teams: int | None) -> list[int]:
    """Those that the teams can share equally."""
    if not isinstance(seats, range):
        check_range("seats", seats, 1, MOST_SEATS)
        seats = range(seats, seats + 1)
    if seats.step < 1 or not seats:
        raise InputError(f"seats is {seats!r}: it should be a number, or such as range(2, 5).")
    check_range("The fewest seats", seats[0], 1, MOST_SEATS)
    check_range("The most seats", seats[-1], 1, MOST_SEATS)
    if not (counts := [each for each in seats if each % (teams or 1) == 0]):
        raise InputError(f"{seats[-1]} players cannot form {teams} equal teams.")
    return counts


def _with_players(settings: type[Settings], counts: list[int], usual: int | None) -> type[Settings]:
    """A game whose size varies gets the setting PLAYERS, unless its author gave it one."""
    if usual is not None:
        check_players(usual, counts)
    if len(counts) == 1:
        return settings

    class WithPlayers(settings):  # type: ignore[valid-type, misc]
        @model_validator(mode="before")
        @classmethod
        def _is_a_size_of_the_game(cls, values: Any) -> Any:
            if isinstance(values, Mapping) and PLAYERS in values:
                check_players(values[PLAYERS], counts)
            return values

    fields: dict[str, Any] = {}
    if PLAYERS not in settings.model_fields:
        default = usual or counts[0]
        fields[PLAYERS] = int, setting(default, "The number of players.", counts[0], counts[-1])
    made: type[Settings] = create_model(settings.__name__, __base__=WithPlayers, **fields)
    return made
