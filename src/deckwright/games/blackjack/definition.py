"""Blackjack by the rules of Gymnasium's Blackjack-v1: +1, -1 or 0, with no doubling or splitting.

The deck is endless, so the dealer's hidden card can be drawn when it is shown, and nothing is
hidden.
"""

from pathlib import Path

import numpy as np

from deckwright.engine import cards
from deckwright.engine.chance import choose
from deckwright.engine.contract import (
    NOBODY,
    Definition,
    Numbers,
    Picture,
    Slice,
    bots_in,
    state_record,
    win_or_lose,
)
from deckwright.engine.jit import rule
from deckwright.engine.records import Record
from deckwright.engine.settings import Settings
from deckwright.engine.text import win_or_loss

STAND, HIT = range(2)
PLAYER, DEALER = range(2)
COPIES = np.array([0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 4])  # By value, with the ace as 1.

STATE = state_record(shown=int, has_hit=bool, has_ace=(int, 2), hard_total=(int, 2))
NUMBERS = Numbers()


@rule
def deal(s: Record, chance: Record, hand: int) -> int:
    value = choose(chance, hand, COPIES)
    s.hard_total[hand] += value
    s.has_ace[hand] |= int(value == 1)
    return value


@rule
def is_soft(s: Record, hand: int) -> bool:
    return bool(s.has_ace[hand] and s.hard_total[hand] <= 11)


@rule
def total_of(s: Record, hand: int) -> int:
    return int(s.hard_total[hand]) + (10 if is_soft(s, hand) else 0)


@rule
def finish(s: Record, reward: int) -> None:
    s.reward[0], s.turn, s.mover = reward, 1, NOBODY


def start(s: Record, r: Record, chance: Record) -> None:
    s.shown = deal(s, chance, DEALER)
    deal(s, chance, PLAYER)
    deal(s, chance, PLAYER)


def legal(s: Record, r: Record, options: Record) -> None:
    cards.offer(options, STAND)
    cards.offer(options, HIT)


def play(s: Record, r: Record, chance: Record, action: int) -> None:
    if action == HIT:
        s.has_hit = True
        deal(s, chance, PLAYER)
        if total_of(s, PLAYER) > 21:
            finish(s, -1)
        return
    mine = total_of(s, PLAYER)
    deal(s, chance, DEALER)
    if mine == 21 and not s.has_hit and total_of(s, DEALER) != 21:  # Only a natural ties a natural.
        finish(s, 1)
        return
    while total_of(s, DEALER) < 17:
        deal(s, chance, DEALER)
    theirs = total_of(s, DEALER)
    finish(s, 1 if theirs > 21 else min(max(mine - theirs, -1), 1))


def slices(settings: Settings) -> list[Slice]:
    return [
        Slice("total", "1 for my total, from 4 to 21", 18),
        Slice("dealer_card", "1 for the dealer's card, from ace to 10", 10),
        Slice("soft", "1 if an ace of mine counts as 11"),
        Slice("has_hit", "1 once I have taken a card"),
    ]


def observe(s: Record, r: Record, seat: int, observation: np.ndarray, at: Record) -> None:
    if total_of(s, PLAYER) <= 21:
        observation[at.total + total_of(s, PLAYER) - 4] = 1
    observation[at.dealer_card + s.shown - 1] = 1
    observation[at.soft], observation[at.has_hit] = is_soft(s, PLAYER), s.has_hit


def describe(s: Record, r: Record, settings: Settings, seat: int) -> str:
    mine = f"You have {'a soft ' if is_soft(s, PLAYER) else ''}{total_of(s, PLAYER)}"
    if s.mover == NOBODY:
        return f"{win_or_loss(s, 0)}\n{mine}, and the dealer has {total_of(s, DEALER)}."
    return f"{mine}, and the dealer shows {'an ace' if s.shown == 1 else s.shown}."


@NUMBERS.situation
def total(s: Record, r: Record) -> int:
    """my total"""
    return total_of(s, PLAYER)


@NUMBERS.situation
def soft(s: Record, r: Record) -> int:
    """1 if an ace of mine counts as 11"""
    return int(is_soft(s, PLAYER))


@NUMBERS.situation
def dealer_shown(s: Record, r: Record) -> int:
    """the dealer's card, with the ace as 11"""
    return total_of(s, DEALER)


@NUMBERS.option
def is_hit(s: Record, r: Record, action: int) -> int:
    """1 for taking a card"""
    return int(action == HIT)


DEFINITION = Definition(
    id="blackjack",
    title="Blackjack",
    summary="Gymnasium's Blackjack-v1, with an endless deck: a calibration game.",
    rules_version=1,
    seats=1,
    turn_name="hand",
    settings=Settings,
    state=STATE,
    start=start,
    legal=legal,
    play=play,
    observe=observe,
    redeal=None,
    numbers=NUMBERS,
    slices=slices,
    action_names=lambda settings: ["stand", "hit"],
    most_options=lambda settings: 2,
    reward_range=win_or_lose,
    describe=describe,
    cards=lambda s, r: [],
    bots=bots_in(Path(__file__).parent / "bots"),
    own_numbers=("total", "soft", "is_hit"),
    choices={"is_hit": "hit or stand"},
    intended=("stand",),
    pictures=[
        Picture("Hits on a hard total", "total", "dealer_shown", {"is_hit": 1, "soft": 0}),
        Picture("Hits on a soft total", "total", "dealer_shown", {"is_hit": 1, "soft": 1}),
    ],
)
