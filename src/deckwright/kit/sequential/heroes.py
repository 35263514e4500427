"""Each seat's hero, in a game that has a table of them."""

from deckwright.compiler.decorators import inline_checked
from deckwright.engine.chance import pick
from deckwright.engine.records import Record
from deckwright.engine.tabletop.places import LOT_STREAM
from deckwright.kit.decks import TO_DRAFT, TO_DRAW
from deckwright.kit.sequential.asking import choose_hero


@inline_checked
def hero_of(s: Record, seat: int) -> int:
    """Its row in the table, as in `r.heroes.life[hero_of(s, me)]`."""
    return int(s.hero_[seat])


def seat_heroes(s: Record, r: Record, chance: Record) -> None:
    """It is translated with the author's rules, and runs before them."""
    for seat in range(s.seats_):
        s.hero_[seat] = r.hero_lots_[seat]
    for seat in range(s.seats_):
        if s.hero_[seat] == TO_DRAW:
            s.hero_[seat] = pick(chance, LOT_STREAM, r.hero_count_)
        elif s.hero_[seat] == TO_DRAFT:
            s.hero_[seat] = choose_hero(s, seat, "play as")
