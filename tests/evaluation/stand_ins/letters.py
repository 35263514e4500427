"""A small game in the manner of Love Letter. Hold one card, draw one, and play either.

Whoever plays the Princess loses, and a Baron lets the higher hand win at once. After four turns the
higher hand wins.
"""

from deckwright.kit import (
    Card,
    CardGame,
    Count,
    Deck,
    Hand,
    Pile,
    card_in,
    deal,
    fill,
    higher_wins,
    move,
    offer_cards,
    win,
)

COPIES = {
    "Guard": (1, 3),
    "Priest": (2, 2),
    "Baron": (3, 2),
    "Prince": (5, 2),
    "King": (6, 1),
    "Princess": (8, 1),
}
BARON, PRINCESS = 3, 8

game = CardGame(
    cards=[Card(name, rank=rank) for name, (rank, copies) in COPIES.items() for _ in range(copies)],
    state={
        "deck": Deck(),
        "hand": Hand(drawn_from="deck"),
        "played": Pile(),
        "shown": Count(each=True),
    },
)


def start(s, r, chance):
    fill(s.deck, r.cards)
    deal(chance, s.deck, s.hand[0], 2)
    deal(chance, s.deck, s.hand[1])


def legal(s, r, options):
    offer_cards(options, s.hand[s.mover])


def play(s, r, chance, action):
    move(action, s.hand[s.mover], s.played)
    if r.rank[action] == PRINCESS:
        win(s, 1 - s.mover)
    elif r.rank[action] == BARON or s.turn == 4:
        for seat in range(2):
            s.shown[seat] = r.rank[card_in(s.hand[seat])]
        higher_wins(s, s.shown)
    else:
        s.mover = 1 - s.mover
        deal(chance, s.deck, s.hand[s.mover])
