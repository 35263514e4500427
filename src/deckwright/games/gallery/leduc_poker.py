"""Six-card poker with two betting rounds: a calibration game, worth -0.0856 to seat 0.

The deck has two jacks, two queens and two kings. Each player antes 1 and gets a card. There are two
betting rounds, each begun by the first player, and a shared card is turned up between them. A raise
is 2 in the first round and 4 in the second, at most twice a round. A player may fold only when
facing a raise. A pair with the shared card wins the pot, or else the higher rank;
equal ranks split it.
"""

from deckwright import kit
from deckwright.kit import Count, Deck, Hand, Pile, Slice, card_in

MOVES_IN_A_ROUND, MOST_STAKE = 4, 13

game = kit.CardGame(
    title="Leduc poker",
    cards=kit.deck_of(range(1, 4), ["spades", "hearts"], faces={1: "jack", 2: "queen", 3: "king"}),
    state={
        "deck": Deck(),
        "hand": Hand(),
        "shared_card": Pile(),
        "stake": Count(each=True),
        "raises": Count(),  # In this round.
        "moves": Count(shown=False),  # The second round's are counted from MOVES_IN_A_ROUND.
        "betting": Count(shown=False),  # For each move, a bit for a call and one for a raise.
    },
    rewards=(-MOST_STAKE, MOST_STAKE),
    own_numbers=["rank", "shared_rank", "pair", "is_fold", "is_call", "is_raise"],
    free_numbers=False,
    pictures=[
        kit.Picture("Raising", "rank", "shared_rank", {"is_raise": 1}),
        kit.Picture("Folding", "rank", "shared_rank", {"is_fold": 1}),
    ],
)


def rules(s, r, chance):
    kit.fill(s.deck, r.cards)
    for me in range(2):
        kit.deal(chance, s.deck, s.hand[me])
        s.stake[me] = 1
    while True:
        me = s.moves & 1
        move = kit.choose_move(
            s, me, "bet", {"fold": s.raises > 0, "call": True, "raise": s.raises < 2}
        )
        if move == "fold":
            kit.lose(s, me, s.stake[me])
        s.stake[me] = s.stake[1 - me]
        s.betting |= 1 << 2 * s.moves + (move == "raise")
        s.moves += 1
        if move == "raise":
            s.stake[me] += 4 if kit.count(s.shared_card) else 2
            s.raises += 1
        elif s.moves % MOVES_IN_A_ROUND != 1:  # Only a round's first call leaves it open.
            end_the_round(s, r, chance)


def end_the_round(s, r, chance):
    if kit.count(s.shared_card) == 0:
        kit.deal(chance, s.deck, s.shared_card)
        s.raises, s.moves = 0, MOVES_IN_A_ROUND
        return
    kit.show(s.hand[0])
    kit.show(s.hand[1])
    first, second = strength(s, r, 0), strength(s, r, 1)
    if first != second:
        kit.win(s, 0 if first > second else 1, s.stake[0])
    kit.finish(s)


def has_pair(s, r, me):
    return r.rank[card_in(s.hand[me])] == r.rank[card_in(s.shared_card)]


def strength(s, r, me):
    return r.rank[card_in(s.hand[me])] + (3 if has_pair(s, r, me) else 0)


SLICES = [
    Slice("my_card", "1 for my card: two jacks, two queens, two kings", 6),
    Slice("shared_card", "1 for the shared card, once it is up", 6),
    Slice("seat", "my seat"),
    Slice("betting", "for each round's four moves: 1 for a call, then 1 for a raise", 16),
]


@game.observation(SLICES)
def observe(s, r, seat, observation, at):
    kit.observe_cards(observation, at.my_card, s.hand[seat])
    kit.observe_cards(observation, at.shared_card, s.shared_card)
    observation[at.seat] = seat
    for bit in range(2 * s.moves):
        observation[at.betting + bit] = s.betting >> bit & 1


@game.situation
def rank(s, r):
    """my card: 1 for a jack, 2 for a queen, 3 for a king"""
    return r.rank[card_in(s.hand[s.mover])]


@game.situation
def shared_rank(s, r):
    """the same for the shared card, or 0 in the first round"""
    return r.rank[card_in(s.shared_card)]


@game.situation
def pair(s, r):
    """1 if my card matches the shared one"""
    return has_pair(s, r, s.mover)


@game.situation
def raises(s, r):
    """raises in this round"""
    return s.raises


@game.situation
def to_call(s, r):
    """chips that a call costs"""
    return s.stake[1 - s.mover] - s.stake[s.mover]


@game.situation
def pot(s, r):
    """chips in the pot"""
    return s.stake[0] + s.stake[1]


@game.option(of="bet")
def is_fold(s, r, move):
    """1 for folding"""
    return move == "fold"


@game.option(of="bet")
def is_call(s, r, move):
    """1 for calling or checking"""
    return move == "call"


@game.option(of="bet")
def is_raise(s, r, move):
    """1 for raising"""
    return move == "raise"


game.bot("caller", "Always calls.", {"when": "is_call"})
game.bot(
    "honest",
    "Raises with a pair or a king, folds a lone jack, and otherwise calls.",
    {"when": "3 * pair + rank >= 3", "prefer": ["highest is_raise", "highest is_call"]},
    {"when": ["rank == 1", "is_fold"]},
    {"when": "is_call"},
)
