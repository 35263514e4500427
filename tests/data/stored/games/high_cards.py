"""A duel of high cards. Rewrite it as your own game.

Each player holds some cards. The leader plays one face up, and the other either answers or gives
up the trick to draw a fresh card. The higher rank scores a point and leads next.

    deckwright check high_cards.py
    deckwright play high_cards.py
    deckwright audit high_cards.py --out runs/first --effort quick

Numba compiles the functions, so keep them to numbers, loops and calls of other plain functions.
"""

from deckwright.kit import (
    NO_CARD,
    CardGame,
    Count,
    Deck,
    Hand,
    Pile,
    Settings,
    card_in,
    count,
    deal,
    deck_of,
    fill,
    higher_wins,
    move,
    move_all,
    offer,
    offer_cards,
    setting,
)


class Rules(Settings):
    # The default, the meaning, and the lowest and highest value. The rules read `r.hand_size`.
    hand_size: int = setting(4, "Cards dealt to each player.", 1, 8)


game = CardGame(
    seats=2,
    settings=Rules,
    cards=deck_of(ranks=range(1, 7), suits=["clubs", "hearts", "spades"]),
    moves=["yield"],  # The options that are not cards.
    # The rules read these as `s.deck` or `s.hand[seat]`. Who sees what follows from their kinds.
    state={
        "deck": Deck(),
        "hand": Hand(drawn_from="deck"),
        "trick": Pile(),
        "discards": Pile(),
        "points": Count(each=True),
    },
    lead="points",
)
YIELD = game.action("yield")


def start(s, r, chance):
    """Set up. Every place starts empty, every count at 0, and seat 0 is to move."""
    fill(s.deck, r.cards)
    for seat in range(2):
        deal(chance, s.deck, s.hand[seat], r.hand_size)


def legal(s, r, options):
    """Offer what `s.mover` may do."""
    offer_cards(options, s.hand[s.mover])
    offer(options, YIELD, count(s.trick) == 1 and count(s.deck) > 0)


def play(s, r, chance, action):
    """Do it, and go on to the next decision or the end."""
    me, led = s.mover, card_in(s.trick)
    if action == YIELD:
        deal(chance, s.deck, s.hand[me])
    else:
        move(action, s.hand[me], s.trick)
    if led == NO_CARD:
        s.mover = 1 - me
        return
    s.mover = me if r.rank[action] > r.rank[led] else 1 - me
    s.points[s.mover] += 1
    move_all(s.trick, s.discards)
    if count(s.hand[0]) == 0 or count(s.hand[1]) == 0:
        higher_wins(s, s.points)


# Bots and the audit think in named numbers. Counts, sizes and the cards' stats are named for you;
# add whatever else a player would weigh, from what the mover can see.
@game.option
def takes_the_trick(s, r, action):
    """1 if the card beats the one that was led"""
    return count(s.trick) == 1 and r.rank[action] > r.rank[card_in(s.trick)]


game.bot("highest", "Always plays its highest card.", {"prefer": "highest rank"})
game.bot(
    "thrifty",
    "Takes a trick as cheaply as it can, and otherwise plays low.",
    {"when": "not is_yield", "prefer": ["highest takes_the_trick", "lowest rank"]},
)
