"""Gymnasium's Blackjack-v1, with an endless deck: a calibration game.

Face cards count 10, and an ace counts 11 if that does not pass 21, or else 1. The player has two
cards and sees one of the dealer's, then hits or stands. Over 21 loses at once. The dealer draws to
17 or more, and loses over 21; otherwise the higher total wins. A two-card 21 beats any other hand,
and pays no extra. There is no doubling or splitting.
"""

import numpy as np

from deckwright import kit
from deckwright.kit import Card, Count, Pile, Slice

PLAYER, DEALER = range(2)
ODDS = np.array([0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 4])  # By value, with the ace as 1.

game = kit.CardGame(
    seats=1,
    cards=[Card("ace"), *(Card(str(value)) for value in range(2, 11))],
    state={
        "hand": Pile(),
        "dealers_hand": Pile(),
        "hard_total": Count(each=True, shown=False),
        "face_up": Count(shown=False),  # The value of the dealer's first card.
    },
    turn_name="hand",
    intended=["stand"],
    choices={"is_hit": "hit or stand"},
    own_numbers=["total", "soft", "is_hit"],
    free_numbers=False,
    pictures=[
        kit.Picture("Hits on a hard total", "total", "dealer_shown", {"is_hit": 1, "soft": 0}),
        kit.Picture("Hits on a soft total", "total", "dealer_shown", {"is_hit": 1, "soft": 1}),
    ],
)
ACE = game.card("ace")


def rules(s, r, chance):
    # The deck is endless, so the dealer's hidden card can be drawn when it is shown.
    draw(s, chance, DEALER)
    s.face_up = s.hard_total[DEALER]
    draw(s, chance, PLAYER)
    draw(s, chance, PLAYER)
    while total_of(s, PLAYER) <= 21 and kit.choose_move(s, 0, "play", ("stand", "hit")) == "hit":
        draw(s, chance, PLAYER)
    s.reward[0] = -1 if total_of(s, PLAYER) > 21 else result_after_standing(s, chance)
    kit.end_turn(s)
    kit.finish(s)


def result_after_standing(s, chance):
    mine = total_of(s, PLAYER)
    draw(s, chance, DEALER)
    if mine == 21 and not has_hit(s) and total_of(s, DEALER) != 21:
        return 1
    while total_of(s, DEALER) < 17:
        draw(s, chance, DEALER)
    theirs = total_of(s, DEALER)
    return 1 if theirs > 21 else np.sign(mine - theirs)


def hand_of(s, who):
    return s.hand if who == PLAYER else s.dealers_hand


def draw(s, chance, who):
    value = kit.pick_weighted(chance, ODDS, stream=who)
    kit.put(value - 1, hand_of(s, who))
    s.hard_total[who] += value


def has_hit(s):
    return kit.count(s.hand) > 2


def is_soft(s, who):
    return kit.holds(hand_of(s, who), ACE) and s.hard_total[who] <= 11


def total_of(s, who):
    return s.hard_total[who] + (10 if is_soft(s, who) else 0)


def position(s, r):
    """Only the totals matter. Stored solutions depend on these numbers and their order."""
    key = kit.mix(kit.mix(s.turn, s.mover), s.face_up)
    key = kit.mix(key, int(has_hit(s)))
    key = kit.mix(kit.mix(key, int(kit.holds(s.hand, ACE))), int(kit.holds(s.dealers_hand, ACE)))
    return kit.mix(kit.mix(key, s.hard_total[PLAYER]), s.hard_total[DEALER])


game.for_solving(position=position)

SLICES = [
    Slice("total", "1 for my total, from 4 to 21", 18),
    Slice("dealer_card", "1 for the dealer's card, from ace to 10", 10),
    Slice("soft", "1 if an ace of mine counts as 11"),
    Slice("has_hit", "1 once I have taken a card"),
]


@game.observation(SLICES)
def observe(s, r, seat, observation, at):
    if total_of(s, PLAYER) <= 21:
        observation[at.total + total_of(s, PLAYER) - 4] = 1
    observation[at.dealer_card + s.face_up - 1] = 1
    observation[at.soft], observation[at.has_hit] = is_soft(s, PLAYER), has_hit(s)


@game.situation(shown=True)
def total(s, r):
    """my total"""
    return total_of(s, PLAYER)


@game.situation
def soft(s, r):
    """1 if an ace of mine counts as 11"""
    return is_soft(s, PLAYER)


@game.situation
def dealer_shown(s, r):
    """the dealer's card, with the ace as 11"""
    return total_of(s, DEALER)


@game.option(of="play")
def is_hit(s, r, move):
    """1 for taking a card"""
    return move == "hit"


STAND = {"prefer": "lowest is_hit"}
game.bot(
    "cautious", "Hits only under 12, so it never busts.", {"when": ["total < 12", "is_hit"]}, STAND
)
game.bot("dealer", "Hits under 17, as the dealer does.", {"when": ["total < 17", "is_hit"]}, STAND)
