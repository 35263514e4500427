"""Little Whist: a trick-taking game for two, with hearts as trumps.

Follow suit if you can. The highest trump wins the trick, or else the highest card of the suit that
was led. The winner leads next, and the player with more tricks wins.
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
    cards_in,
    count,
    deal,
    deck_of,
    fill,
    higher_wins,
    move,
    move_all,
    offer,
    setting,
)

SUITS = ["clubs", "diamonds", "hearts", "spades"]
TRUMPS = SUITS.index("hearts")


class Rules(Settings):
    hand_size: int = setting(5, "Cards dealt to each player.", 1, 10)
    trumps: bool = setting(True, "Whether hearts are trumps.")


game = CardGame(
    settings=Rules,
    cards=deck_of(ranks=range(1, 6), suits=SUITS),
    state={
        "stock": Deck(),
        "hand": Hand(drawn_from="stock"),
        "trick": Pile(),
        "played": Pile(),
        "tricks": Count(each=True),
    },
    lead="tricks",
)


def start(s, r, chance):
    fill(s.stock, r.cards)
    for seat in range(2):
        deal(chance, s.stock, s.hand[seat], r.hand_size)


def held_in_suit(s, r, suit):
    held = 0
    for card in cards_in(s.hand[s.mover]):
        held += r.suit[card] == suit
    return held


def legal(s, r, options):
    led = card_in(s.trick)
    must_follow = led != NO_CARD and held_in_suit(s, r, r.suit[led]) > 0
    for card in cards_in(s.hand[s.mover]):
        offer(options, card, not must_follow or r.suit[card] == r.suit[led])


def play(s, r, chance, card):
    me, leading, won = s.mover, count(s.trick) == 0, wins(s, r, card)
    move(card, s.hand[me], s.trick)
    s.mover = me if won else 1 - me
    if not leading:
        s.tricks[s.mover] += 1
        move_all(s.trick, s.played)
        if count(s.hand[me]) == 0:
            higher_wins(s, s.tricks)


@game.option
def is_trump(s, r, card):
    """1 for a trump"""
    return r.trumps and r.suit[card] == TRUMPS


@game.option
def wins(s, r, card):
    """1 if it takes the card that was led"""
    led = card_in(s.trick)
    if led == NO_CARD:
        return False
    return r.rank[card] > r.rank[led] if r.suit[card] == r.suit[led] else is_trump(s, r, card)


@game.option
def suit_length(s, r, card):
    """cards of its suit in my hand"""
    return held_in_suit(s, r, r.suit[card])


game.bot("highest", "Plays its highest card.", {"prefer": "highest rank"})
game.bot(
    "thrifty",
    "Leads high, wins as cheaply as it can, and otherwise throws low.",
    {"when": "trick_size == 0", "prefer": "highest rank"},
    {"prefer": ["highest wins", "lowest is_trump", "lowest rank"]},
)
