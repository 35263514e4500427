"""What each action stands for: a card, a position in a row, a seat, a number or a named move."""

from typing import NamedTuple

from deckwright.compiler.decorators import inline
from deckwright.engine.records import Record
from deckwright.engine.tabletop import places
from deckwright.engine.tabletop.knowledge import sees
from deckwright.kit.addresses import place_at, place_of
from deckwright.kit.verbs.reading import NO_CARD

CARD, POSITION, SEAT, NUMBER, WORD, YES, HERO, NOTHING = range(8)
TYPE, CHOICE, VALUE, ROW = range(4)  # The columns of `r.actions_`.
USE = ROW  # A card that is chosen by its name has no row.
UNSEEN_CARD = 511  # It has 0 in every stat.


class Action(NamedTuple):
    name: str
    type: int
    choice: int = 0
    value: int = NO_CARD  # A seat counts round the table from the mover.
    row: int = 0  # For a position: a reference to the row. For a card: the word of its use.
    card: str = ""

    def packed(self) -> tuple[int, int, int, int]:
        return self.type, self.choice, self.value, self.row


@inline
def card_as_seen(row: Record, position: int, seat: int) -> int:
    card = places.card_at(row, position)
    is_known = sees(places.knowers_at(row, position), seat)
    return card if is_known else card - places.kind_of(card) + UNSEEN_CARD


@inline
def first_copy(row: Record, kind: int) -> int:
    """In a market, a card's name means its first copy. Its twins go by their positions."""
    for position in range(row.lined):
        if places.kind_of(places.card_at(row, position)) == kind:
            return places.card_at(row, position)
    return kind


@inline
def option_card(s: Record, r: Record, action: int) -> int:
    """The card that the mover would choose, as far as it can see it, or NO_CARD."""
    if r.actions_[action, TYPE] == POSITION:
        row = place_of(s, r, r.actions_[action, ROW], s.mover)
        if r.actions_[action, VALUE] < row.lined:
            return card_as_seen(row, r.actions_[action, VALUE], s.mover)
    if r.actions_[action, TYPE] != CARD:
        return NO_CARD
    kind = int(r.actions_[action, VALUE])
    return first_copy(place_at(s, s.market_), kind) if s.market_ else kind


@inline
def option_kind(s: Record, r: Record, action: int) -> int:
    if r.actions_[action, TYPE] == CARD:
        return int(r.actions_[action, VALUE])
    return places.kind_of(option_card(s, r, action))


@inline
def option_use(r: Record, action: int) -> int:
    return int(r.actions_[action, USE]) if r.actions_[action, TYPE] == CARD else 0


@inline
def option_value(s: Record, r: Record, action: int) -> int:
    """What the choice would give, as far as the mover can see it."""
    if r.actions_[action, TYPE] in (CARD, POSITION):
        return option_card(s, r, action)
    if r.actions_[action, TYPE] == SEAT:
        return int((s.mover + r.actions_[action, VALUE]) % s.seats_)
    return int(r.actions_[action, VALUE])
