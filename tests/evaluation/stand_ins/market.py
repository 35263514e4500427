"""A deck-builder in small. Buy one card in each of three turns; the higher total wins.

A Witch is best, but only for a player who then plays it, which a player who never buys one would
not learn. Copies of each card lie in the supply, and a Curse is only harmful.
"""

from deckwright.kit import (
    Card,
    CardGame,
    Count,
    Pile,
    cards_in,
    fill,
    higher_wins,
    holds,
    move,
    offer,
    roll_die,
)

# Each kind's cost, the points for buying it, and the points for playing it later.
KINDS = {
    "Curse": (0, -3, 0),
    "Copper": (1, 1, 0),
    "Silver": (2, 2, 0),
    "Smithy": (3, 0, 2),
    "Gold": (3, 3, 0),
    "Witch": (4, 0, 12),
    "Duchy": (5, 5, 0),
}
COPIES = 6

game = CardGame(
    cards=[
        Card(name, cost=cost, worth=worth, effect=effect)
        for name, (cost, worth, effect) in KINDS.items()
        for _ in range(COPIES)
    ],
    moves=[*(f"buy {name}" for name in KINDS), "done"],
    state={
        "supply": Pile(),
        "owned": Pile(each=True),
        "played": Pile(),
        "points": Count(each=True),
        "coins": Count(),
        "turns": Count(),
    },
)
BUY, DONE, KIND_COUNT = game.action("buy Curse"), game.action("done"), len(KINDS)


def start(s, r, chance):
    fill(s.supply, r.cards)
    s.coins = roll_die(chance, 5)


def legal(s, r, options):
    offer(options, DONE)
    if s.turns < 6:
        for kind in range(KIND_COUNT):
            offer(options, BUY + kind, r.cost[kind * COPIES] <= s.coins)
    else:
        for card in cards_in(s.owned[s.mover]):
            offer(options, card, r.effect[card] > 0)


def buy(s, r, kind):
    for card in range(kind * COPIES, (kind + 1) * COPIES):
        if holds(s.supply, card):
            move(card, s.supply, s.owned[s.mover])
            s.points[s.mover] += r.worth[card]
            return


def play(s, r, chance, action):
    if action < BUY:
        move(action, s.owned[s.mover], s.played)
        s.points[s.mover] += r.effect[action]
        return
    if action != DONE:
        buy(s, r, action - BUY)
    s.mover, s.turns, s.coins = 1 - s.mover, s.turns + 1, roll_die(chance, 5)
    if s.turns == 8:
        for seat in range(2):
            s.points[seat] += roll_die(chance, 20)
        higher_wins(s, s.points)
