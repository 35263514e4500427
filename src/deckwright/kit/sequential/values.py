"""What can be told about a variable of the rules without playing them."""

import ast
import enum
from dataclasses import dataclass, replace
from typing import NamedTuple, Self


class Sort(enum.Enum):
    CONSTANT = enum.auto()  # Such as NO_CARD, which goes with any of the next three.
    NUMBER = enum.auto()
    CARD = enum.auto()
    SEAT = enum.auto()
    PLACE = enum.auto()
    LIST = enum.auto()  # One of the kit's, of cards or of seats.
    OTHER = enum.auto()  # A tuple, an array or a record. No state can keep it.

    def joined(self, other: "Sort") -> "Sort":
        if self == other or Sort.CONSTANT in (self, other):
            return other if self == Sort.CONSTANT else self
        return Sort.NUMBER if self.is_whole and other.is_whole else Sort.OTHER

    @property
    def is_whole(self) -> bool:
        return self in (Sort.CONSTANT, Sort.NUMBER, Sort.CARD, Sort.SEAT)


class Secret(NamedTuple):
    """Something that an expression read from a hidden place."""

    origin: ast.AST
    is_latest: bool = True  # An earlier reading cannot be shown by showing the latest.


@dataclass(frozen=True)
class Value:
    sort: Sort = Sort.NUMBER
    item_sort: Sort = Sort.CONSTANT  # Of what it contains.
    places: frozenset[str] = frozenset()  # The parts that it may be or contain.
    is_hidden: bool = False  # Whether some seat cannot see one of those.
    secrets: frozenset[Secret] = frozenset()  # What it depends on.
    is_exactly: Secret | None = None  # The hidden card that it surely is.
    may_be_word: bool = False  # Or, for a tuple or an array, whether each of its items may.

    def joined(self, other: Self) -> "Value":
        return Value(
            self.sort.joined(other.sort),
            self.item_sort.joined(other.item_sort),
            self.places | other.places,
            self.is_hidden or other.is_hidden,
            self.secrets | other.secrets,
            self.is_exactly if self.is_exactly == other.is_exactly else None,
            self.may_be_word or other.may_be_word,
        )

    def depending_on(self, secrets: frozenset[Secret]) -> Self:
        return replace(self, secrets=self.secrets | secrets)

    def without(self, secret: Secret) -> Self:
        return replace(self, secrets=self.secrets - {secret})

    @property
    def item(self) -> "Value":
        sort = Sort.NUMBER if self.item_sort == Sort.CONSTANT else self.item_sort
        return replace(self, sort=sort, item_sort=Sort.CONSTANT, is_exactly=None)


CONSTANT = Value(Sort.CONSTANT)
