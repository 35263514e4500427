"""Bid cards in secret for prizes, and collect the most points.

Each player holds one card of each rank, and a third suit is the shuffled deck of prizes. A prize
is turned up, and both players bid a card at once. The higher bid scores the prize's rank, and a
tie scores nothing. When the cards are spent, the player with more points wins.
"""

from deckwright import kit
from deckwright.kit import Count, Deck, Pile, at_once, card_in, choose_card, move, move_all


class Rules(kit.Settings):
    ranks: int = kit.setting(13, "Cards in each hand, and prizes.", 1, 13)


game = kit.CardGame(
    settings=Rules,
    cards=kit.deck_of(ranks=range(1, 14)),
    state={
        "prizes": Deck(),
        "prize": Pile(),
        "past_prizes": Pile(),
        "hand": Pile(each=True),  # Each player can tell what the other has left.
        "bid": Pile(each=True),
        "spent": Pile(each=True),
        "points": Count(each=True),
    },
    lead="points",
)


def rules(s, r, chance):
    for place in (s.prizes, s.hand[0], s.hand[1]):
        kit.fill(place, r.ranks)
    while kit.count(s.prizes) > 0:
        kit.new_turn(s)
        prize = kit.deal(chance, s.prizes, s.prize)
        for me in at_once(s):
            move(choose_card(s, me, "bid", s.hand[me]), s.hand[me], s.bid[me])
        for me, them in ((0, 1), (1, 0)):
            if r.rank[card_in(s.bid[me])] > r.rank[card_in(s.bid[them])]:
                s.points[me] += r.rank[prize]
        for me in kit.seats(s):
            move_all(s.bid[me], s.spent[me])
        move_all(s.prize, s.past_prizes)
    kit.higher_wins(s, s.points)


@game.option
def over_prize(s, r, card):
    """how far the bid's rank is above the prize's"""
    return r.rank[card] - r.rank[card_in(s.prize)]


game.bot("mirror", "Bids the prize's own rank.", {"when": "over_prize == 0"})
game.bot(
    "one-up",
    "Bids one over the prize, or else its lowest card.",
    {"when": "over_prize == 1"},
    {"prefer": "lowest rank"},
)
