"""Each player shows one of two cards, and the highest wins. Settings plant a bonus for one seat."""

from deckwright import kit
from deckwright.kit import Count, Deck, Hand, Pile


class Rules(kit.Settings):
    bonus: int = kit.setting(0, "What the third player to move adds to its card.", 0, 10)
    by_lot: bool = kit.setting(False, "Whether the first player is drawn by lot.")


game = kit.CardGame(
    seats=range(3, 5),
    players=4,
    settings=Rules,
    cards=kit.deck_of(ranks=range(1, 11), copies=2),
    state={"deck": Deck(), "hand": Hand(), "shown": Pile(), "points": Count(each=True)},
    lead="points",
)


def rules(s, r, chance):
    first = kit.draw_seat(s, chance) if r.by_lot else 0
    s.points[(first + 2) % r.players] = r.bonus
    kit.fill(s.deck, r.cards)
    for me in kit.seats(s, first):
        kit.deal(chance, s.deck, s.hand[me], 2)
        card = kit.choose_card(s, me, "show", s.hand[me])
        kit.move(card, s.hand[me], s.shown)
        s.points[me] += r.rank[card]
    kit.higher_wins(s, s.points)
