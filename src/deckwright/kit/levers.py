"""What an audit may change in a declared game: who leads, which card is in hand, and its cost."""

from collections.abc import Callable, Mapping
from typing import Any

from deckwright.engine import cards
from deckwright.engine.levers import Costs, Lead
from deckwright.engine.records import Record
from deckwright.kit.parts import Deck, Hand, Part, Pile
from deckwright.kit.view import content


def lead_in(parts: Mapping[str, Part], name: str) -> Lead:
    part = list(parts).index(name)

    def size(s: Record, r: Record) -> int:
        return int(content(s, r, part, 0)[0] - content(s, r, part, 1)[0])

    def reverse(s: Record, r: Record) -> None:
        first, second = content(s, r, part, 0), content(s, r, part, 1)
        first[0], second[0] = second[0], first[0]

    return Lead(f"a lead in {name.replace('_', ' ')}", size, reverse)


def costs_in(
    parts: Mapping[str, Part], of_cards: Callable[[Any], Mapping[str, int]], stat: int
) -> Costs:
    """`stat` is the place of `cost` among the cards' stats."""

    def reprice(r: Record, action: int, cost: int) -> None:
        r.cost[action] = r.stats_[stat, action] = cost

    # Cards are swapped into the first hand that is drawn from a deck.
    for hand, part in enumerate(parts.values()):
        if isinstance(part, Hand) and isinstance(parts.get(part.drawn_from or ""), Deck):
            deck = list(parts).index(str(part.drawn_from))
            return Costs(of_cards, _exchange(hand, deck), reprice=reprice)
    return Costs(of_cards, None, reprice=reprice)


def picks_in(parts: Mapping[str, Part]) -> Callable[[Record, Record, int], bool]:
    """A card is picked if it lies in a face-up pile that belongs to no seat."""
    shared = [name for name, part in parts.items() if isinstance(part, Pile) and not part.each]
    return lambda s, r, action: any(action in cards.listed(s[name]) for name in shared)


def _exchange(hand: int, deck: int) -> Callable[[Record, Record, int, int, int], int]:
    def exchange(s: Record, r: Record, seat: int, out: int, into: int) -> int:
        held, left = content(s, r, hand, seat), content(s, r, deck, seat)
        if not cards.holds(held, out) or not cards.holds(left, into) or cards.holds(held, into):
            return 0
        cards.move(out, held, left)
        cards.move(into, left, held)
        return 1

    return exchange
