"""Mage tarot's bots. `optimal` weighs the reward's prices, which no bot file can."""

import math

import numpy as np

from deckwright.games.mage_tarot import rules
from deckwright.games.mage_tarot.numbers import failures_added, successes_added
from deckwright.games.mage_tarot.rules import COURTS, MAJORS, game
from deckwright.games.mage_tarot.settings import DECK_SIZE
from deckwright.kit import Record, count, count_among

TIE = 1e-9  # Prices are floats, so equal rewards can differ in the last bit.

WAYS = np.array(
    [[math.comb(n, k) for k in range(DECK_SIZE + 1)] for n in range(DECK_SIZE + 1)], float
)


def opposition_odds(s: Record, r: Record) -> np.ndarray:
    """The chance of each number of opposing successes."""
    odds = np.zeros(r.opposition_keep + 1)
    if r.opposition_first:
        odds[s.opposing_successes] = 1
        return odds
    # If the deck is too short, all of it is drawn, and the rest comes from the earlier checks.
    # Otherwise no card is certain: a game with a storyteller never has a next deck.
    is_short = count(s.deck) < r.opposition_draw
    certain, source = (s.deck, s.spent_cards) if is_short else (s.next_deck, s.deck)
    drawn, size = r.opposition_draw - count(certain), count(source)
    all_majors, all_courts = count_among(source, MAJORS), count_among(source, COURTS)
    for majors in range(drawn + 1):
        difficulty = r.difficulty - majors - count_among(certain, MAJORS)
        all_high = rules.high_numbers(source, difficulty)
        all_low = size - all_majors - all_courts - all_high
        for high in range(drawn - majors + 1):
            for courts in range(drawn - majors - high + 1):
                ways = WAYS[all_majors, majors] * WAYS[all_high, high] * WAYS[all_courts, courts]
                ways *= WAYS[all_low, drawn - majors - high - courts]
                successes = rules.successes_from(
                    high + rules.high_numbers(certain, difficulty),
                    courts + count_among(certain, COURTS),
                    r.opposition_keep,
                )
                odds[successes] += ways / WAYS[size, drawn]
    return odds


def best_reward(s: Record, r: Record, odds: np.ndarray, more_ands: int) -> float:
    """The mean reward if this many of the undeclared are "and", and the best cards are kept."""
    ands, buts = s.ands + more_ands, s.buts + s.undeclared - more_ands
    successes = rules.most_successes(s.hand, r.own_difficulty + ands - buts, r.kept)
    held = count(s.hand)
    courts_forced = min(r.kept, held) - (held - count_among(s.hand, COURTS))
    failures = max(courts_forced, 0) if successes == 0 else 0
    mean = 0.0
    for opposing in range(len(odds)):
        mean += odds[opposing] * rules.reward_for(r, successes - opposing, failures, ands, buts)
    return mean


@game.scoring_bot
def optimal(s: Record, r: Record, option: Record) -> int:
    """Splits the major arcana for this check's highest mean reward; ties go to more "and"."""
    if option == "and":
        odds = opposition_odds(s, r)
        for more_ands in range(1, s.undeclared + 1):
            if best_reward(s, r, odds, more_ands) >= best_reward(s, r, odds, 0) - TIE:
                return 1
        return -1
    return successes_added(s, r, option) - failures_added(s, r, option) if option >= 0 else 0


for move in "and", "but":
    game.bot(
        f"always-{move}",
        f'Declares every major arcanum "{move}", then keeps the best cards.',
        {"when": f"is_{move}"},
        {"prefer": ["highest successes_added", "lowest failures_added"]},
    )
