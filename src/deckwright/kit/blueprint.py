"""What is fixed about a game whatever its settings: its parts, its seats and its state's record."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from deckwright.engine.definition import state_record
from deckwright.engine.scoring import Scoring
from deckwright.engine.settings import Settings
from deckwright.engine.tabletop.places import PLACE, TABLETOP
from deckwright.kit.addresses import OF_CHARACTER, OF_SEAT, OF_TEAM, SHARED, reference
from deckwright.kit.card_sources import CardSource
from deckwright.kit.parts import CHARACTER, TEAM, CardCount, Characters, Count, Part, Place, Row
from deckwright.kit.sequential.program import Program
from deckwright.kit.words import Words

LONGEST_STORAGE = 1 << 18  # Words. A state has only as many as its settings need.


@dataclass(frozen=True, eq=False)
class Blueprint:
    parts: dict[str, Part]
    seat_counts: list[int]
    teams: int | None  # 1 if all always cooperate.
    scoring: Callable[[Settings], Scoring]
    characters: Characters | None
    cards: CardSource
    moves: list[str]  # Of a game that gives `start`, `legal` and `play`.
    words: Words
    turn_name: str
    program: Program | None  # Of a game that gives `rules`.
    has_heroes: bool
    has_copies: bool  # Whether a place may come to hold two cards of a kind.
    counts_owned: bool  # Whether it has the named number `owned`.
    fills_once: bool  # Whether the rules bring in all of their cards with one `fill`.
    # Whether a seat can know more of a hidden place than its size, and so is shown what it knows.
    shows_knowledge: bool
    observes_knowledge: bool  # Whether its observation or its named numbers read that too.

    @property
    def most_seats(self) -> int:
        """A lone player's game has a second of each part too, such as a dealer's hand."""
        return max(*self.seat_counts, 2)

    def owners(self, name: str) -> int:
        each = self.parts[name].each
        if each == CHARACTER:
            return OF_CHARACTER
        if each == TEAM and self.teams:
            return OF_TEAM
        return OF_SEAT if each else SHARED

    def most_owners(self, name: str) -> int:
        characters = self.characters.most if self.characters else 0
        return (1, self.most_seats, self.teams or 0, characters)[self.owners(name)]

    def of_kind(self, kind: type[Any]) -> dict[str, Any]:
        return {name: part for name, part in self.parts.items() if isinstance(part, kind)}

    @property
    def piece_room(self) -> int:
        """The cards that all rows can hold, and one more for the cards that are in none."""
        rows = self.of_kind(Row).items()
        return 1 + sum(row.size * self.most_owners(name) for name, row in rows)

    @functools.cached_property
    def state(self) -> np.dtype[Any]:
        fields: dict[str, Any] = {}
        for name, part in self.parts.items():
            if isinstance(part, Count | Place):
                kind = int if isinstance(part, Count) else PLACE
                fields[name] = (kind, self.most_owners(name)) if part.each else kind
        fields |= dict.fromkeys(self.of_kind(CardCount), (int, self.piece_room))
        fields |= {"ended_": int, "seats_": int, "teams_": int, "out_": int, "turn_seat_": int}
        fields["market_"] = int  # The first word of a shared row that is being chosen from, or 0.
        if self.program:
            fields |= self.program.state_fields(self.most_seats)
        return state_record(**fields, tabletop_=TABLETOP, storage_=(int, LONGEST_STORAGE))

    def offset(self, field: str) -> int:
        """In words."""
        assert self.state.fields is not None
        return int(self.state.fields[field][1]) // 8

    def reference(self, name: str, side: int = 0, extra: int = 0) -> int:
        return reference(self.offset(name), self.owners(name), side, extra)
