"""The `optimal` bot. It weighs the reward's prices, which no bot file can."""

import math

import numpy as np

from deckwright.engine import cards
from deckwright.engine.jit import rule
from deckwright.engine.records import Record
from deckwright.games.mage_tarot import rules
from deckwright.games.mage_tarot.numbers import failures_added, successes_added
from deckwright.games.mage_tarot.settings import DECK_SIZE, MINOR_ARCANA

TIE = 1e-9  # Prices are floats, so equal rewards can differ in the last bit.

MAJORS = cards.set_of(range(MINOR_ARCANA, DECK_SIZE), DECK_SIZE)
WAYS = np.array(
    [[math.comb(n, k) for k in range(DECK_SIZE + 1)] for n in range(DECK_SIZE + 1)], float
)


@rule
def opposition_odds(s: Record, r: Record) -> np.ndarray:
    """The chance of each number of opposing successes."""
    odds = np.zeros(r.opposition_keep + 1)
    if r.opposition_first:
        odds[s.opposing_successes] = 1
        return odds
    # If the deck is too short, all of it is drawn, and the rest comes from the earlier checks.
    short = cards.count(s.deck) < r.opposition_draw
    certain, source = s.deck * int(short), s.spent if short else s.deck
    drawn, size = r.opposition_draw - cards.count(certain), cards.count(source)
    all_majors, all_courts = cards.count_common(source, MAJORS), rules.courts(source)
    for majors in range(drawn + 1):
        difficulty = r.difficulty - majors - cards.count_common(certain, MAJORS)
        all_high = rules.high_numbers(source, difficulty)
        all_low = size - all_majors - all_courts - all_high
        for high in range(drawn - majors + 1):
            for courts in range(drawn - majors - high + 1):
                ways = WAYS[all_majors, majors] * WAYS[all_high, high] * WAYS[all_courts, courts]
                ways *= WAYS[all_low, drawn - majors - high - courts]
                successes = rules.successes_from(
                    high + rules.high_numbers(certain, difficulty),
                    courts + rules.courts(certain),
                    r.opposition_keep,
                )
                odds[successes] += ways / WAYS[size, drawn]
    return odds


@rule
def best_reward(s: Record, r: Record, odds: np.ndarray, more_ands: int) -> float:
    """The mean reward if this many of the undeclared are "and", and the best cards are kept."""
    ands, buts = s.ands + more_ands, s.buts + s.undeclared - more_ands
    successes = rules.most_successes(s.hand, r.own_difficulty + ands - buts, r.kept)
    held = cards.count(s.hand)
    courts_forced = min(r.kept, held) - (held - rules.courts(s.hand))
    failures = max(courts_forced, 0) if successes == 0 else 0
    mean = 0.0
    for opposing in range(len(odds)):
        mean += odds[opposing] * rules.reward_for(r, successes - opposing, failures, ands, buts)
    return mean


def optimal(s: Record, r: Record, options: Record) -> int:
    """Splits the major arcana for this check's highest mean reward; ties go to more "and"."""
    if s.weighing:
        return rules.ATTEMPT
    if s.undeclared > 0:
        odds = opposition_odds(s, r)
        for more_ands in range(1, s.undeclared + 1):
            if best_reward(s, r, odds, more_ands) >= best_reward(s, r, odds, 0) - TIE:
                return rules.AND
        return rules.BUT
    best, best_gain = 0, -2
    for action in options.actions[: options.count]:
        gain = successes_added(s, r, action) - failures_added(s, r, action)
        if gain > best_gain:
            best, best_gain = action, gain
    return best
