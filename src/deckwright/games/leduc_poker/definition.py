"""Leduc poker, as the engine knows it: what a player sees and counts."""

from pathlib import Path

import numpy as np

from deckwright.engine import cards
from deckwright.engine.contract import NOBODY, Definition, Numbers, Picture, Slice, bots_in
from deckwright.engine.records import Record
from deckwright.engine.settings import Settings
from deckwright.engine.text import win_or_loss
from deckwright.games.leduc_poker import rules
from deckwright.games.leduc_poker.rules import DECK_SIZE, MOVES_IN_A_ROUND, NO_CARD

ACTIONS = ("fold", "call", "raise")
CARDS = [f"{rank} of {suit}" for rank in ("jack", "queen", "king") for suit in ("spades", "hearts")]
MOST_STAKE = 13

NUMBERS = Numbers()


def slices(settings: Settings) -> list[Slice]:
    return [
        Slice("my_card", "1 for my card: two jacks, two queens, two kings", DECK_SIZE),
        Slice("shared_card", "1 for the shared card, once it is up", DECK_SIZE),
        Slice("seat", "my seat"),
        Slice("betting", "for each round's four moves: 1 for a call, then 1 for a raise", 16),
    ]


def observe(s: Record, r: Record, seat: int, observation: np.ndarray, at: Record) -> None:
    observation[at.my_card + s.card[seat]] = 1
    if s.shared != NO_CARD:
        observation[at.shared_card + s.shared] = 1
    observation[at.seat] = seat
    for move in range(2 * MOVES_IN_A_ROUND):
        observation[at.betting + 2 * move] = s.history[move] == rules.CALL
        observation[at.betting + 2 * move + 1] = s.history[move] == rules.RAISE


def redeal(s: Record, r: Record, chance: Record, seat: int) -> None:
    cards.add(s.deck, s.card[1 - seat])
    s.card[1 - seat] = cards.draw(chance, 0, s.deck)


def describe(s: Record, r: Record, settings: Settings, seat: int) -> str:
    rounds = [
        ", ".join(ACTIONS[move] for move in moves if move) for moves in s.history.reshape(2, -1)
    ]
    return "\n".join(
        [
            win_or_loss(s, seat) if s.mover == NOBODY else f"Round {rules.betting_round(s) + 1}.",
            f"Your card: {CARDS[s.card[seat]]}",
            f"Shared card: {'face down' if s.shared == NO_CARD else CARDS[s.shared]}",
            f"Betting: {'; '.join(filter(None, rounds)) or 'none'}",
            f"In the pot: you {s.stake[seat]}, opponent {s.stake[1 - seat]}",
        ]
    )


@NUMBERS.situation
def rank(s: Record, r: Record) -> int:
    """my card: 1 for a jack, 2 for a queen, 3 for a king"""
    return rules.rank_of(s.card[s.mover])


@NUMBERS.situation
def shared_rank(s: Record, r: Record) -> int:
    """the same for the shared card, or 0 in the first round"""
    return rules.rank_of(s.shared)


@NUMBERS.situation
def pair(s: Record, r: Record) -> int:
    """1 if my card matches the shared one"""
    return int(rules.has_pair(s, s.mover))


@NUMBERS.situation
def raises(s: Record, r: Record) -> int:
    """raises in this round"""
    return int(s.raises)


@NUMBERS.situation
def to_call(s: Record, r: Record) -> int:
    """chips that a call costs"""
    return int(s.stake[1 - s.mover] - s.stake[s.mover])


@NUMBERS.situation
def pot(s: Record, r: Record) -> int:
    """chips in the pot"""
    return int(s.stake[0] + s.stake[1])


@NUMBERS.option
def is_fold(s: Record, r: Record, action: int) -> int:
    """1 for folding"""
    return int(action == rules.FOLD)


@NUMBERS.option
def is_call(s: Record, r: Record, action: int) -> int:
    """1 for calling or checking"""
    return int(action == rules.CALL)


@NUMBERS.option
def is_raise(s: Record, r: Record, action: int) -> int:
    """1 for raising"""
    return int(action == rules.RAISE)


def every_card(s: Record, r: Record) -> list[int]:
    return [card for card in (*s.card.tolist(), s.shared, *cards.listed(s.deck)) if card != NO_CARD]


DEFINITION = Definition(
    id="leduc-poker",
    title="Leduc poker",
    summary="Six-card poker with two betting rounds: a calibration game, worth -0.0856 to seat 0.",
    rules_version=1,
    seats=2,
    turn_name="move",
    settings=Settings,
    state=rules.STATE,
    start=rules.start,
    legal=rules.legal,
    play=rules.play,
    observe=observe,
    redeal=redeal,
    numbers=NUMBERS,
    slices=slices,
    action_names=lambda settings: ACTIONS,
    most_options=lambda settings: len(ACTIONS),
    reward_range=lambda settings: (-MOST_STAKE, MOST_STAKE),
    describe=describe,
    cards=every_card,
    bots=bots_in(Path(__file__).parent / "bots"),
    own_numbers=("rank", "shared_rank", "pair", "is_fold", "is_call", "is_raise"),
    pictures=[
        Picture("Raising", "rank", "shared_rank", {"is_raise": 1}),
        Picture("Folding", "rank", "shared_rank", {"is_fold": 1}),
    ],
)
