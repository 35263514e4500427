"""A game in a few declarations and three functions. The rest of the contract is derived."""

import inspect
import keyword
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from deckwright.engine import cards as card_sets
from deckwright.engine.contract import MOST_NUMBERS, Definition, Numbers, state_record
from deckwright.engine.faults import RulesError
from deckwright.engine.jit import Function, rule
from deckwright.engine.records import Record
from deckwright.engine.settings import Settings
from deckwright.kit import levers, view
from deckwright.kit.numbers import add_derived
from deckwright.kit.parts import Card, Count, Deck, Hand, Part
from deckwright.kit.slips import slips
from deckwright.kit.verbs import end_in_stalemate, finish
from deckwright.support.errors import InputError, check_range, suggest
from deckwright.support.files import one_or_more

MOST_CARDS = MOST_MOVES = 500
MOST_PARTS = 30


class CardGame:
    """`cards` may be a function of the settings, if it always gives the same names and stats.

    `rewards` is the lowest and highest total that a seat can end with.
    """

    def __init__(
        self,
        *,
        cards: Iterable[Card] | Callable[[Any], Iterable[Card]],
        state: Mapping[str, Part],
        seats: int = 2,
        settings: type[Settings] = Settings,
        moves: Sequence[str] = (),
        rewards: tuple[float, float] | Callable[[Any], tuple[float, float]] = (-1, 1),
        lead: str | None = None,
        intended: Sequence[str] = (),
        meant_to_be_bad: Sequence[str] = (),
        rules_version: int = 1,
    ) -> None:
        fixed = [] if callable(cards) else list(cards)
        self._cards = cards if callable(cards) else lambda settings: fixed
        self._parts, self._seats, self._settings = dict(state), seats, settings
        self._moves, self._rewards, self._version = list(moves), rewards, rules_version
        self._lead = lead
        self._intended, self._bad = list(one_or_more(intended)), list(one_or_more(meant_to_be_bad))
        self._numbers, self._bots = Numbers(), dict[str, dict[str, Any]]()
        deck = list(self._cards(settings()))
        if not all(isinstance(card, Card) for card in deck):
            raise InputError('Each of the cards should be a Card, as in Card("Jab", cost=1).')
        self._option_names = [*(card.name for card in deck), *self._moves]
        self._names = _told_apart(self._option_names)
        self._stats = list(dict.fromkeys(stat for card in deck for stat in card.stats))
        self._deck_size = len(deck)
        self._check_declarations()

    def action(self, name: str) -> int:
        """The number of a card or a move, for the rules to compare with."""
        if name not in self._names:
            raise InputError(f"There is no card or move {name!r}. {suggest(name, self._names)}")
        return self._names.index(name)

    def situation(self, function: Function) -> Function:
        """Make `function(s, r)` a named number. Its docstring says what it means."""
        return self._numbers.situation(function)

    def option(self, function: Function) -> Function:
        """Make `function(s, r, action)` a named number of each legal option."""
        return self._numbers.option(function)

    def bot(self, name: str, description: str, *rules: Mapping[str, Any]) -> None:
        """Add a bot. Each rule has the keys of a bot file's: option, when, prefer and ties."""
        self._bots[name] = {"description": description, "rule": list(rules)}

    def _check_declarations(self) -> None:
        check_range("seats", self._seats, 1, 2)
        check_range("The number of cards", self._deck_size, 1, MOST_CARDS)
        check_range("The number of moves", len(self._moves), 0, MOST_MOVES)
        check_range("The number of parts in the state", len(self._parts), 1, MOST_PARTS)
        uses = Counter([*self._stats, "cards", *self._settings.model_fields])
        if clash := next((name for name in uses if uses[name] > 1), None):
            raise InputError(f"`r.{clash}` would mean two things. Rename the setting or the stat.")
        if self._lead and self._parts.get(self._lead) != Count(each=True):
            raise InputError(f"lead is {self._lead!r}, which should name a Count(each=True).")
        for name in (*self._intended, *self._bad):
            self.action(name)
        earlier: list[str] = []
        for name, part in self._parts.items():
            if not isinstance(part, Part) or not name.isidentifier() or keyword.iskeyword(name):
                raise InputError(
                    f"{name!r} should be a plain name for a Deck(), Hand(), Pile() or Count()."
                )
            if name in ("seat", "my_move"):
                raise InputError(f"The name {name!r} belongs to the engine. Choose another.")
            if isinstance(part, Hand) and part.drawn_from not in (None, *earlier):
                raise InputError(
                    f"{name} is drawn from {part.drawn_from!r}, which should be a Deck or Hand "
                    f"declared above it. {suggest(str(part.drawn_from), earlier)}"
                )
            earlier += [name] * isinstance(part, Deck | Hand)
        self._state = state_record(
            **{name: self._field(part) for name, part in self._parts.items()}, ended_=int
        )

    def _field(self, part: Part) -> Any:
        if isinstance(part, Count):
            return (int, 2) if part.each else int
        return card_sets.card_set(self._deck_size, *[2] * part.each)

    def first_slip(self, source: bytes) -> tuple[int, str] | None:
        return min(slips(source, self._parts), default=None)

    def define(self, game_id: str, summary: str, functions: Mapping[str, Any]) -> Definition:
        start, legal, play = (_hook(functions, name) for name in _HOOKS)
        authors = {*self._numbers.names}
        add_derived(self._numbers, self._parts, self._stats, self._moves, self._seats)
        check_range("The number of named numbers", len(self._numbers.names), 1, MOST_NUMBERS)
        hides = self._seats == 2 and any(
            isinstance(p, Hand) and p.drawn_from for p in self._parts.values()
        )
        deck, costs = self._names[: self._deck_size], None
        if "cost" in self._stats:
            costs = levers.costs_in(self._parts, self._costs, self._stats.index("cost"))
        return Definition(
            id=game_id,
            title=game_id.replace("-", " ").title(),
            summary=summary,
            rules_version=self._version,
            seats=self._seats,
            turn_name="move",
            settings=self._settings_with_cards(),
            state=self._state,
            start=_checked_start(start),
            legal=_checked_legal(legal),
            play=_counted_play(play),
            observe=view.observe,
            redeal=view.redeal if hides else None,
            numbers=self._numbers,
            slices=lambda settings: view.slices(self._parts, self._deck_size),
            action_names=lambda settings: self._names,
            option_names=lambda settings: self._option_names,
            most_options=lambda settings: len(self._names),
            reward_range=self._reward_range,
            describe=lambda s, r, settings, seat: view.describe(
                self._parts, deck, self._seats, s, seat
            ),
            cards=self._every_card,
            bots=self._bots,
            lead=levers.lead_in(self._parts, self._lead) if self._lead else None,
            costs=costs,
            intended=self._intended,
            meant_to_be_bad=self._bad,
            is_pick=levers.picks_in(self._parts),
            own_numbers={
                name
                for name in self._numbers.names
                if self._seats == 1
                or (
                    name not in authors
                    and (name.startswith("my_") or name in self._numbers.of_option)
                )
            },
            can_stall=any(each is end_in_stalemate for each in functions.values()),
            card_notes=self._card_notes,
            card_faces=lambda settings: {name: name.partition(" of ")[2] for name in deck},
        )

    def _reward_range(self, settings: Settings) -> tuple[float, float]:
        low, high = self._rewards(settings) if callable(self._rewards) else self._rewards
        reach = max(-low, high)  # One seat's gain is the other's loss.
        return (float(low), float(high)) if self._seats == 1 else (-float(reach), float(reach))

    def _costs(self, settings: Settings) -> dict[str, int]:
        named = zip(self._names, self._cards(settings), strict=False)
        return {name: card.stats["cost"] for name, card in named if "cost" in card.stats}

    def _card_notes(self, settings: Settings) -> dict[str, str]:
        return {
            name: ", ".join(f"{k} {v}" for k, v in card.stats.items() if k not in ("rank", "suit"))
            for name, card in zip(self._names, self._cards(settings), strict=False)
        }

    def _every_card(self, s: Record, r: Record) -> list[str]:
        places = [s[name] for name, part in self._parts.items() if not isinstance(part, Count)]
        rows = [row for place in places for row in np.atleast_2d(place)]
        found = [card for row in rows for card in card_sets.listed(row)]
        if max(found, default=0) >= self._deck_size:
            raise InputError(
                f"A place holds card {max(found)}, but there are {self._deck_size} cards."
            )
        return [self._names[card] for card in found]

    def _settings_with_cards(self) -> type[Settings]:
        def derived(settings: Settings) -> dict[str, Any]:
            # Moves, and NO_CARD at the end, have 0 in every stat.
            stats = np.zeros((max(len(self._stats), 1), len(self._names) + 1), np.int64)
            for at, card in enumerate(self._cards(settings)):
                for stat, value in card.stats.items():
                    check_range(f"The {stat} of {card.name!r}", value, -(10**9), 10**9)
                    stats[self._stats.index(stat), at] = value
            return {
                **self._settings.derived(settings),
                **dict(zip(self._stats, stats, strict=False)),
                "cards": self._deck_size,
                "stats_": stats,
                "actions_": len(self._names),
                "seats_": self._seats,
                "words_": card_sets.card_set(self._deck_size)[-1],
                "parts_": view.part_table(self._parts, self._state),
            }

        return type(self._settings.__name__, (self._settings,), {"derived": derived})


_HOOKS = {"start": "s, r, chance", "legal": "s, r, options", "play": "s, r, chance, action"}


def _hook(functions: Mapping[str, Any], name: str) -> Callable[..., None]:
    function, arguments = functions.get(name), _HOOKS[name]
    if (
        not inspect.isfunction(function)
        or function.__code__.co_argcount != arguments.count(",") + 1
    ):
        raise InputError(f"The game needs a function {name}({arguments}).")
    return rule(function)


def _told_apart(names: list[str]) -> list[str]:
    """Later copies of a card are numbered."""
    uses, numbered = Counter[str](), []
    for name in names:
        uses[name] += 1
        numbered.append(name if uses[name] == 1 else f"{name} ({uses[name]})")
    return numbered


@rule
def _check_mover(s: Record, r: Record) -> None:
    if s.ended_:
        finish(s)
    if not -1 <= s.mover < r.seats_:
        raise RulesError("`s.mover` is not one of the seats.")


def _checked_start(start: Callable[..., None]) -> Callable[..., None]:
    def checked_start(s: Record, r: Record, chance: Record) -> None:
        start(s, r, chance)
        _check_mover(s, r)

    return checked_start


def _checked_legal(legal: Callable[..., None]) -> Callable[..., None]:
    def checked_legal(s: Record, r: Record, options: Record) -> None:
        legal(s, r, options)
        card_sets.sort_options(options)
        if options.count and (
            options.actions[0] < 0 or options.actions[options.count - 1] >= r.actions_
        ):
            raise RulesError("An option was offered that is neither a card nor a move.")

    return checked_legal


def _counted_play(play: Callable[..., None]) -> Callable[..., None]:
    def counted_play(s: Record, r: Record, chance: Record, action: int) -> None:
        s.turn += 1
        play(s, r, chance, action)
        _check_mover(s, r)

    return counted_play
