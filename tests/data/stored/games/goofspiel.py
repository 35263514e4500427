"""Goofspiel: bid cards in secret for prizes, and collect the most points.

Each player holds one card of each rank, and a third suit is the deck of prizes. A prize is turned
up, both bid a card face down, and the higher bid scores the prize's rank. A tie scores nothing.
"""

from deckwright.kit import (
    CardGame,
    Count,
    Deck,
    Hand,
    Pile,
    Settings,
    card_in,
    cards_in,
    count,
    deal,
    deck_of,
    fill,
    higher_wins,
    move,
    move_all,
    offer_cards,
    setting,
)


class Rules(Settings):
    ranks: int = setting(7, "Cards in each hand, and prizes.", 1, 13)


game = CardGame(
    settings=Rules,
    cards=deck_of(ranks=range(1, 14)),
    state={
        "prizes": Deck(),
        "prize": Pile(),
        "past_prizes": Pile(),
        "hand": Hand(drawn_from=None),
        "bid": Hand(drawn_from="hand"),
        "spent": Pile(each=True),
        "last_bid": Count(each=True),
        "points": Count(each=True),
    },
    lead="points",
)


def start(s, r, chance):
    fill(s.prizes, r.ranks)
    for seat in range(2):
        fill(s.hand[seat], r.ranks)
    deal(chance, s.prizes, s.prize)


def legal(s, r, options):
    offer_cards(options, s.hand[s.mover])


def play(s, r, chance, card):
    move(card, s.hand[s.mover], s.bid[s.mover])
    s.mover = 1 - s.mover
    if s.mover == 0:
        show_bids(s, r, chance)


def show_bids(s, r, chance):
    for seat in range(2):
        s.last_bid[seat] = r.rank[card_in(s.bid[seat])]
        move_all(s.bid[seat], s.spent[seat])
    if s.last_bid[0] != s.last_bid[1]:
        s.points[0 if s.last_bid[0] > s.last_bid[1] else 1] += prize_rank(s, r)
    move_all(s.prize, s.past_prizes)
    if count(s.prizes) == 0:
        higher_wins(s, s.points)
    else:
        deal(chance, s.prizes, s.prize)


@game.situation
def prize_rank(s, r):
    """the rank of the prize"""
    return r.rank[card_in(s.prize)]


@game.option
def distance(s, r, card):
    """how far the bid is from the prize's rank"""
    return abs(r.rank[card] - prize_rank(s, r))


@game.option
def beaten_by(s, r, card):
    """higher cards that the opponent has not spent"""
    higher = r.ranks - r.rank[card]
    for spent in cards_in(s.spent[1 - s.mover]):
        higher -= r.rank[spent] > r.rank[card]
    return higher


game.bot("mirror", "Bids the prize's own rank.", {"prefer": "lowest distance"})
game.bot(
    "one-up",
    "Bids one over the prize, or else its lowest card.",
    {"when": "rank == prize_rank + 1"},
    {"prefer": "lowest rank"},
)
