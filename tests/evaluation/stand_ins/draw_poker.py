"""Video poker in small: see three cards, and keep them or draw three more. Each king pays 1."""

from deckwright.kit import (
    CardGame,
    Deck,
    Pile,
    cards_in,
    deal,
    deck_of,
    fill,
    finish,
    move_all,
    offer,
)

KING = 13

game = CardGame(
    seats=1,
    cards=deck_of(range(11, 14), ["hearts", "spades", "clubs"]),
    moves=["keep", "draw"],
    state={"deck": Deck(), "hand": Pile(each=True), "discards": Pile()},
    rewards=(0, 3),
)
KEEP, DRAW = game.action("keep"), game.action("draw")


def start(s, r, chance):
    fill(s.deck, r.cards)
    deal(chance, s.deck, s.hand[0], 3)


def legal(s, r, options):
    offer(options, KEEP)
    offer(options, DRAW)


def play(s, r, chance, action):
    if action == DRAW:
        move_all(s.hand[0], s.discards)
        deal(chance, s.deck, s.hand[0], 3)
    for card in cards_in(s.hand[0]):
        s.reward[0] += r.rank[card] == KING
    finish(s)
