"""A duel of creatures, with one that is far too cheap and two that are far too dear.

Each player has one of each creature, and draws five. In each of three turns you have five mana to
spend on creatures. The greater total strength wins, after a die is added to each.
"""

from deckwright.kit import (
    Card,
    CardGame,
    Count,
    Deck,
    Hand,
    Pile,
    Settings,
    cards_in,
    deal,
    fill,
    higher_wins,
    move,
    offer,
    roll_die,
    setting,
)

ORDINARY = {"Rat": 1, "Bat": 1, "Wolf": 2, "Boar": 2, "Bear": 3, "Elk": 3, "Ogre": 4, "Giant": 5}


class Rules(Settings):
    imp: int = setting(9, "The strength of the Imp, which costs 1.", 0, 20)


def creatures(settings):
    return [
        *(Card(name, cost=cost, strength=2 * cost + 2) for name, cost in ORDINARY.items()),
        Card("Imp", cost=1, strength=settings.imp + 4),
        Card("Slug", cost=3, strength=2),
        Card("Snail", cost=3, strength=1),
    ]


game = CardGame(
    settings=Rules,
    cards=creatures,
    moves=["end turn"],
    state={
        "deck": Deck(each=True),
        "hand": Hand(drawn_from="deck"),
        "field": Pile(each=True),
        "total": Count(each=True),
        "mana": Count(),
        "turns": Count(),
    },
)
END_TURN = game.action("end turn")


def start(s, r, chance):
    for seat in range(2):
        fill(s.deck[seat], r.cards)
        deal(chance, s.deck[seat], s.hand[seat], 5)
    s.mana = 5


def legal(s, r, options):
    offer(options, END_TURN)
    for card in cards_in(s.hand[s.mover]):
        offer(options, card, r.cost[card] <= s.mana)


def play(s, r, chance, action):
    if action != END_TURN:
        move(action, s.hand[s.mover], s.field[s.mover])
        s.mana -= r.cost[action]
        s.total[s.mover] += r.strength[action]
        return
    s.mover, s.mana, s.turns = 1 - s.mover, 5, s.turns + 1
    if s.turns == 6:
        for seat in range(2):
            s.total[seat] += roll_die(chance, 40)
        higher_wins(s, s.total)
