"""Sequential rules after translation: their choices, their kept variables and their functions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from deckwright.kit.parts import Hand, Part, Pile, Row
from deckwright.kit.sequential.values import Sort
from deckwright.support.errors import InputError, suggest
from deckwright.support.names import slug

MOST_CHOICES = 60
Bound = int | str  # A number, or the name of a setting.


@dataclass
class Choice:
    """All that is asked under one name, wherever in the rules."""

    name: str
    question: str
    depth: int  # How many calls down from the rules it is asked.
    places: set[str] = field(default_factory=set)
    words: list[str] = field(default_factory=list)
    ranges: list[tuple[Bound, Bound]] = field(default_factory=list)
    is_a_use: bool = False  # Whether it is asked as another use, within some other choice.
    has_any_card: bool = False
    has_seats: bool = False
    has_heroes: bool = False
    is_yes_or_no: bool = False
    is_optional: bool = False
    may_lack_options: bool = False
    reads_cost: bool = False

    @property
    def flag(self) -> str:
        return f"to_{slug(self.name).strip('_')}"

    def rows(self, parts: Mapping[str, Part]) -> list[str]:
        return [name for name in parts if name in self.places and isinstance(parts[name], Row)]

    def has_kinds(self, parts: Mapping[str, Part]) -> bool:
        """Whether cards are chosen by their names, and not only by their positions."""
        is_market = any(is_supply(parts[name]) for name in self.places)
        return self.has_any_card or is_market or len(self.places) > len(self.rows(parts))


class Kept(NamedTuple):
    """A variable that lives across a choice."""

    name: str
    slot: int  # Its first word in `s.locals_`.
    sort: Sort


@dataclass(frozen=True)
class Program:
    choices: list[Choice]
    kept: list[Kept]
    slots: int
    functions: dict[Callable[..., Any], Callable[..., Any]]  # The author's, and its translation.
    rules: Callable[..., Any]  # (s, r, chance): play on from where they paused.
    offer_options: Callable[..., Any]  # (s, r, options)
    counts_turns: bool
    counts_finished_turns: bool  # Then the turn that is being played is `s.turn + 1`.
    has_heroes: bool
    has_plain_options: bool  # Whether an action stands for the same thing in every position.
    has_turn_limit: bool
    has_sealed_choices: bool
    recalls_answers: bool

    def state_fields(self, seats: int) -> dict[str, Any]:
        return {
            "locals_": (int, self.slots),
            "site_": int,  # Which call is asking, from 1. It is 0 while the rules run.
            "choice_": int,
            "is_private_": int,
            "is_sealed_": int,
            "answer_": int,
            "use_": int,
            "sealed_": (int, seats if self.has_sealed_choices else 1, 4),
            "hero_": (int, seats if self.has_heroes else 1),
            "last_answers_": (int, 1 + (len(self.choices) if self.recalls_answers else 0)),
        }

    def number_of(self, choice: str) -> int:
        names = [each.name for each in self.choices]
        if choice not in names:
            raise InputError(f"No choice named {choice!r} is ever asked. {suggest(choice, names)}")
        return names.index(choice)

    def piles_chosen_from(self, parts: Mapping[str, Part]) -> list[str]:
        chosen = {name for choice in self.choices for name in choice.places}
        return [name for name in parts if name in chosen and is_supply(parts[name])]

    def picking_choices(self, parts: Mapping[str, Part]) -> list[int]:
        """Those that take a card from what is on offer to everyone."""
        return [
            number
            for number, choice in enumerate(self.choices)
            if choice.places and all(is_supply(parts[name]) for name in choice.places)
        ]

    def playing_choice(self, parts: Mapping[str, Part]) -> int | None:
        """The one that best stands for using a card, as opposed to getting it or giving it up."""
        picking = self.picking_choices(parts)

        def rank(number: int) -> tuple[bool, bool, int, bool]:
            choice = self.choices[number]
            is_from_hand = any(isinstance(parts[name], Hand) for name in choice.places)
            return number in picking, not choice.reads_cost, choice.depth, not is_from_hand

        by_kind = [number for number, each in enumerate(self.choices) if each.has_kinds(parts)]
        return min(by_kind, key=rank, default=None)


def is_supply(part: Part) -> bool:
    """Whether it has face-up cards that belong to no seat."""
    return isinstance(part, Pile | Row) and part.seen_by == "everyone" and not part.each
