"""Poker with one card each and one bet: a calibration game whose equilibria are known.

Kuhn poker is by Harold Kuhn. The deck is a jack, a queen and a king, and for three players an ace
too. Each player antes 1 chip and gets one card. In turn, each may pass or bet 1 chip. After a bet,
each of the others has one turn to call it by betting, or to fold by passing. The highest card of
those who have not folded takes the pot.
"""

from deckwright import kit
from deckwright.kit import Card, Count, Deck, Hand, Slice, card_in

NAMES = "jack", "queen", "king", "ace"

game = kit.CardGame(
    title="Kuhn poker",
    seats=range(2, 4),
    cards=[Card(name, rank=rank) for rank, name in enumerate(NAMES, start=1)],
    state={"deck": Deck(), "hand": Hand(), "bet": Count(each=True)},
    rewards=lambda r: (-2, 2 * (r.players - 1)),
    intended=["pass"],
    choices={"is_bet": "bet or pass"},
    own_numbers=["rank", "is_bet"],
    free_numbers=False,
    pictures=[kit.Picture("Betting or calling", "rank", "to_call", {"is_bet": 1})],
)


def rules(s, r, chance):
    kit.fill(s.deck, r.players + 1)
    for me in range(r.players):
        kit.deal(chance, s.deck, s.hand[me])
    me, waiting = 0, r.players
    while waiting > 0:
        if kit.choose_move(s, me, "act", ("pass", "bet")) == "bet":
            s.bet[me] = 1
            if s.bet.sum() == 1:
                waiting = r.players
        me, waiting = kit.next_seat(s, me), waiting - 1
    award_the_pot(s, r)


def award_the_pot(s, r):
    bets, winner = s.bet.sum(), kit.NOBODY
    for me in range(r.players):
        s.reward[me] = -1 - s.bet[me]
        if s.bet[me] == 1 or bets == 0:
            if bets != 1:
                kit.show(s.hand[me])
            if winner == kit.NOBODY or card_in(s.hand[me]) > card_in(s.hand[winner]):
                winner = me
    s.reward[winner] += r.players + bets
    kit.finish(s)


def slices(r):
    return [
        Slice("my_card", f"1 for my card: {', '.join(NAMES[: r.players + 1])}", r.players + 1),
        Slice("seat", "my seat", high=r.players - 1),
        Slice("bets", "from me round the table: 1 after a bet", r.players),
        Slice("moves", "moves so far", high=2 * r.players - 1),
    ]


@game.observation(slices)
def observe(s, r, seat, observation, at):
    observation[at.my_card + card_in(s.hand[seat])] = 1
    observation[at.seat], observation[at.moves] = seat, s.turn
    for step in range(r.players):
        observation[at.bets + step] = s.bet[(seat + step) % r.players]


@game.situation
def rank(s, r):
    """my card: 1 for the jack, 2 for the queen, 3 for the king, 4 for the ace"""
    return r.rank[card_in(s.hand[s.mover])]


@game.situation
def moves_made(s, r):
    """moves so far"""
    return s.turn


@game.situation
def to_call(s, r):
    """1 if I face a bet"""
    return s.bet.sum() > 0


@game.option(of="act")
def is_bet(s, r, move):
    """1 for betting or calling"""
    return move == "bet"


game.bot("always-bet", "Always bets and calls.", {"when": "is_bet"})
game.bot(
    "honest",
    "Bets and calls with a king or better, and with nothing else.",
    {"when": ["rank >= 3", "is_bet"]},
    {"prefer": "lowest is_bet"},
)
