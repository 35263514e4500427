"""What an author may add to a game besides its rules: numbers, actions, and help for the tools."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from deckwright.engine.audit_hooks import Lead, Reading, Sides
from deckwright.engine.definition import Merging, OddsTable, Slice
from deckwright.kit.parts import Condition

Function = Callable[..., Any]
Slices = Sequence[Slice] | Callable[[Any], Sequence[Slice]]

EVERY_CHOICE = "every choice"


class OwnObservation(NamedTuple):
    slices: Slices
    write: Function  # (s, r, seat, observation, at)


class Options(NamedTuple):
    """A run of actions that stand for the cards, numbers or heroes of some choices."""

    choices: str | Sequence[str]
    names: Sequence[str]
    first: int = 0  # The card, number or hero that the first name stands for.


class OwnActions(NamedTuple):
    listed: Callable[[Any], Sequence[str | Options]]
    most_at_once: Callable[[Any], int] | None


@dataclass(frozen=True)
class OwnNumber:
    function: Function
    choices: Sequence[str] = ()  # For an option's: those that it is for, or else all among cards.
    only_if: Condition = None
    needs_counting: bool = False
    shown: bool = False


@dataclass(frozen=True)
class AuditHooks:
    """docs/kit.md says what each means."""

    lead: Lead | None = None
    sides: Sides | None = None
    readings: Callable[[Any], Sequence[Reading]] = lambda settings: ()
    option_groups: Callable[[Any], Mapping[str, Sequence[str]]] | None = None
    equal_seats: Callable[[Any], bool] = lambda settings: True
    prices: Sequence[str] = ()


@dataclass(frozen=True)
class SolverHooks:
    position: Function | None = None
    odds_table: OddsTable | None = None
    merging: Merging | None = None
