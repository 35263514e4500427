"""Kuhn poker by OpenSpiel's rules: three cards, an ante of 1 and one bet. Rewards are chips."""

from pathlib import Path

import numpy as np

from deckwright.engine import cards
from deckwright.engine.contract import (
    NOBODY,
    Definition,
    Numbers,
    Picture,
    Slice,
    bots_in,
    state_record,
    win,
)
from deckwright.engine.jit import rule
from deckwright.engine.records import Record
from deckwright.engine.settings import Settings
from deckwright.engine.text import duel_result

RANKS = ("jack", "queen", "king")
PASS, BET = range(2)

STATE = state_record(card=(int, 2), stake=(int, 2), deck=cards.card_set(len(RANKS)))
NUMBERS = Numbers()


def start(s: Record, r: Record, chance: Record) -> None:
    cards.fill(s.deck, len(RANKS))
    for seat in range(2):
        s.card[seat], s.stake[seat] = cards.draw(chance, 0, s.deck), 1


def legal(s: Record, r: Record, options: Record) -> None:
    cards.offer(options, PASS)
    cards.offer(options, BET)


@rule
def take_pot(s: Record, seat: int) -> None:
    win(s, seat, s.stake[1 - seat])


def play(s: Record, r: Record, chance: Record, action: int) -> None:
    seat, other = s.mover, 1 - s.mover
    s.stake[seat] += action
    s.turn += 1
    if s.stake[seat] < s.stake[other]:
        take_pot(s, other)
    elif s.stake[seat] == s.stake[other] and s.turn >= 2:
        take_pot(s, 0 if s.card[0] > s.card[1] else 1)
    else:
        s.mover = other


def slices(settings: Settings) -> list[Slice]:
    return [
        Slice("my_card", "1 for my card: jack, queen, king", len(RANKS)),
        Slice("seat", "my seat"),
        Slice("bets", "mine, then theirs: 1 after a bet", 2),
        Slice("moves", "moves so far", high=3),
    ]


def observe(s: Record, r: Record, seat: int, observation: np.ndarray, at: Record) -> None:
    observation[at.my_card + s.card[seat]] = 1
    observation[at.seat] = seat
    observation[at.bets], observation[at.bets + 1] = s.stake[seat] - 1, s.stake[1 - seat] - 1
    observation[at.moves] = s.turn


def redeal(s: Record, r: Record, chance: Record, seat: int) -> None:
    cards.add(s.deck, s.card[1 - seat])
    s.card[1 - seat] = cards.draw(chance, 0, s.deck)


def describe(s: Record, r: Record, settings: Settings, seat: int) -> str:
    status = duel_result(s, seat) if s.mover == NOBODY else f"Move {s.turn + 1}."
    stakes = f"you {s.stake[seat]}, opponent {s.stake[1 - seat]}"
    return f"{status}\nYour card: {RANKS[s.card[seat]]}\nIn the pot: {stakes}"


@NUMBERS.situation
def rank(s: Record, r: Record) -> int:
    """my card: 1 for the jack, 2 for the queen, 3 for the king"""
    return int(s.card[s.mover]) + 1


@NUMBERS.situation
def moves_made(s: Record, r: Record) -> int:
    """moves so far"""
    return int(s.turn)


@NUMBERS.situation
def to_call(s: Record, r: Record) -> int:
    """1 if I face a bet"""
    return int(s.stake[1 - s.mover] - s.stake[s.mover])


@NUMBERS.option
def is_bet(s: Record, r: Record, action: int) -> int:
    """1 for betting or calling"""
    return int(action == BET)


def every_card(s: Record, r: Record) -> list[int]:
    return [*s.card.tolist(), *cards.listed(s.deck)]


DEFINITION = Definition(
    id="kuhn-poker",
    title="Kuhn poker",
    summary="Three-card poker with one bet: a calibration game, worth -1/18 to seat 0.",
    rules_version=1,
    seats=2,
    turn_name="move",
    settings=Settings,
    state=STATE,
    start=start,
    legal=legal,
    play=play,
    observe=observe,
    redeal=redeal,
    numbers=NUMBERS,
    slices=slices,
    action_names=lambda settings: ["pass", "bet"],
    most_options=lambda settings: 2,
    reward_range=lambda settings: (-2.0, 2.0),
    describe=describe,
    cards=every_card,
    bots=bots_in(Path(__file__).parent / "bots"),
    own_numbers=("rank", "is_bet"),
    choices={"is_bet": "bet or pass"},
    intended=("pass",),
    pictures=[Picture("Betting or calling", "rank", "to_call", {"is_bet": 1})],
)
