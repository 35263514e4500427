"""What one seat knows of a position, arranged as it would lie on a table."""

from pydantic import BaseModel, Field


class CardView(BaseModel):
    name: str = ""  # It is empty for a face-down card.
    copies: int = 1
    details: list[str] = Field(default_factory=list)  # Its counters, marks and hints.
    actions: list[int] = Field(default_factory=list)  # The legal ones that choose it.


class PlaceView(BaseModel):
    name: str
    size: int
    cards: list[CardView]
    is_pile: bool = False  # Whether its cards are heaped, and not held or laid out.
    has_top_card: bool = False  # If so, that is the first of `cards`.
    note: str = ""  # What the seat knows of a hidden place's order.


class CountView(BaseModel):
    name: str
    value: str
    meaning: str = ""


class Area(BaseModel):
    """All that belongs to one player, team or character, or else to nobody."""

    owner: str
    seat: int | None = None  # That plays it.
    is_mine: bool = False
    is_shared: bool = False
    is_to_move: bool = False
    is_out: bool = False
    counts: list[CountView] = Field(default_factory=list)
    places: list[PlaceView] = Field(default_factory=list)


class Scene(BaseModel):
    heading: str  # Whose turn it is and what they must choose, or the result.
    areas: list[Area]  # The other players', then what is shared, then the seat's own.
