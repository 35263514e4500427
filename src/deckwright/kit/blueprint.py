"""What is fixed about a game whatever its settings: its parts, its seats and its state's record."""

import functools
from dataclasses import dataclass
from typing import Any

import numpy as np

from deckwright.engine.contract import PLAYERS, state_record
from deckwright.engine.places import PLACE, TABLETOP
from deckwright.engine.scoring import Scoring
from deckwright.engine.settings import Settings
from deckwright.kit.addresses import OF_SEAT, OF_TEAM, SHARED, reference
from deckwright.kit.card_sources import CardSource
from deckwright.kit.parts import TEAM, CardCount, Count, Part, Place, Row
from deckwright.kit.sequential.program import Program
from deckwright.kit.words import Words

LONGEST_STORAGE = 1 << 18  # Words. A state has only as many as its settings need.


@dataclass(frozen=True, eq=False)
class Blueprint:
    parts: dict[str, Part]
    seat_counts: list[int]
    teams: int | None  # 1 if all cooperate.
    cards: CardSource
    moves: list[str]  # Of a game that gives `start`, `legal` and `play`.
    words: Words
    program: Program | None  # Of a game that gives `rules`.
    has_heroes: bool
    has_copies: bool
    # Whether a seat can know more of a hidden place than its size, and so is shown what it knows.
    shows_knowledge: bool
    observes_knowledge: bool  # Whether its observation or its named numbers read that too.

    def seats(self, settings: Settings) -> int:
        is_fixed = len(self.seat_counts) == 1
        return self.seat_counts[0] if is_fixed else int(getattr(settings, PLAYERS))

    def scoring(self, settings: Settings) -> Scoring:
        seats = self.seats(settings)
        return Scoring(seats, self.teams or seats)

    @property
    def most_seats(self) -> int:
        """A lone player's game has a second of each part too, such as a dealer's hand."""
        return max(*self.seat_counts, 2)

    def owners(self, name: str) -> int:
        each = self.parts[name].each
        return OF_TEAM if each == TEAM and self.teams else OF_SEAT if each else SHARED

    def owner_count(self, name: str, seats: int) -> int:
        return (1, max(seats, 2), self.teams or 0)[self.owners(name)]

    def of_kind(self, kind: type[Any]) -> dict[str, Any]:
        return {name: part for name, part in self.parts.items() if isinstance(part, kind)}

    @property
    def piece_room(self) -> int:
        """The cards that all rows can hold, and one more for the cards that are in none."""
        rows = self.of_kind(Row).items()
        return 1 + sum(row.size * self.owner_count(name, self.most_seats) for name, row in rows)

    @functools.cached_property
    def state(self) -> np.dtype[Any]:
        fields: dict[str, Any] = {}
        for name, part in self.parts.items():
            if isinstance(part, Count | Place):
                kind = int if isinstance(part, Count) else PLACE
                fields[name] = (
                    (kind, self.owner_count(name, self.most_seats)) if part.each else kind
                )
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
