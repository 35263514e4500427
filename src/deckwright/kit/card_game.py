"""An author's declaration of a game. `definition.py` derives the rest of the contract from it."""

import keyword
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, overload

from pydantic import create_model, model_validator

from deckwright.compiler.decorators import Function
from deckwright.engine.definition import MOST_SEATS, PLAYERS, Picture, check_players
from deckwright.engine.scoring import Scoring
from deckwright.engine.settings import Settings, setting
from deckwright.engine.tabletop.places import MOST_PIECES
from deckwright.kit.additions import (
    AuditHooks,
    Options,
    OwnActions,
    OwnNumber,
    OwnObservation,
    Slices,
    SolverHooks,
)
from deckwright.kit.addresses import MOST_OWNERS
from deckwright.kit.card_sources import CardNumber, CardSource, ListedCards, told_apart
from deckwright.kit.effects import Verb
from deckwright.kit.parts import (
    CHARACTER,
    TEAM,
    Card,
    CardCount,
    Characters,
    Count,
    Deck,
    Hand,
    Part,
    Place,
    Row,
    Tally,
)
from deckwright.kit.tabled_cards import TabledCards
from deckwright.kit.tables import Table
from deckwright.support.errors import InputError, check_range, suggest
from deckwright.support.files import one_or_more
from deckwright.support.names import slug

MOST_MOVES, MOST_PARTS = 500, 60
_ENGINES = "seat", "my_move", "mover", "turn", "reward", "stalemate", "recall"


class CardGame:
    """`cards`, `players`, `cooperative` and `rewards` may each be a function of the settings.

    `rewards` is the lowest and highest total that a seat can end with. docs/kit.md has the rest.
    """

    def __init__(
        self,
        *,
        cards: Iterable[Card] | Callable[[Any], Iterable[Card]] | Table,
        state: Mapping[str, Part | Mapping[Any, Part]],
        seats: int | range = 2,
        players: int | Callable[[Any], int] | None = None,
        teams: int | None = None,
        cooperative: bool | Callable[[Any], bool] = False,
        characters: Characters | None = None,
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
        turn_name: str = "",
        rules_version: int = 1,
    ) -> None:
        self.parts, self.families = _spread_out(state)
        self.teams = _teams(teams, cooperative)
        self.seat_counts = _seat_counts(seats, self.teams)
        self._players, self._cooperative, self.characters = players, cooperative, characters
        if not callable(players):
            settings = _with_players(settings, self.seat_counts, players)
        self.settings = settings
        self.moves, self.rewards, self.rules_version = list(moves), rewards, rules_version
        self.lead, self.intended = lead, list(one_or_more(intended))
        self.meant_to_be_bad = list(one_or_more(meant_to_be_bad))
        self.choices, self.own_numbers = dict(choices or {}), list(one_or_more(own_numbers))
        self.free_numbers, self.pictures, self.title = free_numbers, list(pictures), title
        self.turn_name = turn_name
        self.own_observation: OwnObservation | None = None
        self.own_actions: OwnActions | None = None
        self.audit_hooks, self.solver_hooks = AuditHooks(), SolverHooks()
        self.verbs, self.bots = list[Verb](), dict[str, dict[str, Any]]()
        self.scoring_bots = dict[str, Callable[..., Any]]()
        self.situation_numbers = dict[str, OwnNumber]()
        self.option_numbers = dict[str, OwnNumber | str]()  # A text is the name of a stat.
        self.source: CardSource
        if isinstance(cards, Table):
            self.source = TabledCards(cards, heroes, self.verbs, max(*self.seat_counts, 2))
        elif heroes is None:
            self.source = ListedCards(cards, settings())
        else:
            raise InputError("A game with a table of heroes takes its cards from a table too.")
        self._check_declarations()

    def scoring(self, settings: Settings) -> Scoring:
        if callable(self._players):
            seats = self._players(settings)
        else:
            seats = getattr(settings, PLAYERS) if self.has_players_setting else self.seat_counts[0]
        check_players(seats, self.seat_counts)
        is_cooperative = callable(self._cooperative) and self._cooperative(settings)
        return Scoring(seats, 1 if is_cooperative else self.teams or seats)

    @property
    def has_players_setting(self) -> bool:
        return len(self.seat_counts) > 1 and not callable(self._players)

    @property
    def own_numbers_by_name(self) -> dict[str, OwnNumber]:
        """Those that the author wrote a function for."""
        numbers = self.situation_numbers | self.option_numbers
        return {name: each for name, each in numbers.items() if isinstance(each, OwnNumber)}

    @property
    def functions(self) -> list[Callable[..., Any]]:
        """All that the author has given it for compiled code to call."""
        lead, solving = self.audit_hooks.lead, self.solver_hooks
        given = [
            *(each.function for each in self.own_numbers_by_name.values()),
            *(each.function for each in self.verbs),
            *self.scoring_bots.values(),
            self.own_observation and self.own_observation.write,
            *((lead.size, lead.reverse, lead.standing, lead.exchange) if lead else ()),
            solving.position,
            *((solving.merging.position, solving.merging.option) if solving.merging else ()),
        ]
        return [each for each in given if callable(each)]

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

    @overload
    def situation(self, function: Function, /) -> Function: ...
    @overload
    def situation(self, /, **traits: Any) -> Callable[[Function], Function]: ...
    def situation(self, function: Any = None, /, **traits: Any) -> Any:
        """Make `function(s, r)` a named number. Its docstring says what it means."""

        def register(number: Function) -> Function:
            self.situation_numbers[number.__name__] = OwnNumber(number, (), **traits)
            return number

        return register if function is None else register(function)

    @overload
    def option(self, function: Function, /) -> Function: ...
    @overload
    def option(
        self, /, *, of: str | Sequence[str] = (), **traits: Any
    ) -> Callable[[Function], Function]: ...
    def option(self, function: Any = None, /, *, of: Any = (), **traits: Any) -> Any:
        """Make `function(s, r, option)` a named number of cards, or of these choices' options."""

        def register(number: Function) -> Function:
            self.option_numbers[number.__name__] = OwnNumber(number, one_or_more(of), **traits)
            return number

        return register if function is None else register(function)

    def option_stats(self, *stats: str) -> None:
        """Make these stats named numbers, in a game that has no `free_numbers`."""
        for stat in stats:
            if stat not in self.source.plain_stats:
                raise InputError(f"No stat is {stat!r}. {suggest(stat, self.source.plain_stats)}")
            self.option_numbers[stat] = stat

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

    def actions(
        self,
        listed: Callable[[Any], Sequence[str | Options]],
        most_at_once: Callable[[Any], int] | None = None,
    ) -> None:
        """Number the actions in this order, from the settings. A text is one option's name."""
        self.own_actions = OwnActions(listed, most_at_once)

    def for_audits(self, **hooks: Any) -> None:
        self.audit_hooks = AuditHooks(**hooks)

    def for_solving(self, **hooks: Any) -> None:
        self.solver_hooks = SolverHooks(**hooks)

    def scoring_bot(self, function: Function) -> Function:
        """Add a bot that takes the first option for which `function(s, r, option)` is highest."""
        self.scoring_bots[function.__name__] = function
        return function

    def bot(self, name: str, description: str, *rules: Mapping[str, Any] | str) -> None:
        """Add a bot. A rule is the name of an option to take, or has a bot file's keys."""
        listed = [{"option": each} if isinstance(each, str) else each for each in rules]
        self.bots[name] = {"description": description, "rule": listed}

    def _check_declarations(self) -> None:
        check_range("The number of moves", len(self.moves), 0, MOST_MOVES)
        check_range("The number of parts in the state", len(self.parts), 1, MOST_PARTS)
        is_tabled = isinstance(self.source, TabledCards)
        tables = ["cards", "heroes"] if is_tabled else []
        settings = [name for name in self.settings.model_fields if name not in tables]
        uses = Counter([*self.source.stat_names, *(tables or ["cards"]), *settings])
        if clash := next((name for name in uses if uses[name] > 1), None):
            raise InputError(f"`r.{clash}` would mean two things. Rename the setting or the stat.")
        for name, part in self.parts.items():
            self._check_part(name, part)
        if self.lead:
            self._check_lead(self.parts.get(self.lead.removeprefix("-")))
        owners = max(*self.seat_counts, 2, self.characters.most if self.characters else 0)
        check_range("The most characters", owners, 1, MOST_OWNERS)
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
        if isinstance(part, Tally) and part.on_cards and part.each:
            raise InputError(f"{name} lies on the cards, so no seat can have its own.")
        if part.each == CHARACTER and not self.characters:
            raise InputError(f"Each character has its own {name}, so the game needs `characters`.")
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
            key: slug(f"{key} {name}" if isinstance(key, str) else f"{name} {key}") for key in part
        }
        are_alike = len({type(key) for key in part}) == len({*part.values()}) == 1
        if not are_alike or not all(isinstance(each, Place) for each in part.values()):
            raise InputError(f"{name} should have one kind of place for each word or each number.")
        if clash := next((each for each in families[name].values() if each in state), None):
            raise InputError(f"One of {name} would be named {clash}, which is taken.")
        parts |= {families[name][key]: place for key, place in part.items()}
    return parts, families


def _teams(teams: int | None, cooperative: object) -> int | None:
    if teams is not None and (cooperative or teams != 2):
        raise InputError("A game may have teams=2, or be cooperative=True, or neither.")
    return 1 if cooperative and not callable(cooperative) else teams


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
