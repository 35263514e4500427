"""The `optimal` bot. It weighs the reward's prices, which no bot file can."""

from deckwright.engine import cards
from deckwright.engine.jit import rule
from deckwright.engine.records import Record
from deckwright.games.mage_tarot import rules
from deckwright.games.mage_tarot.numbers import failures_added, successes_added

TIE = 1e-9  # Prices are floats, so equal rewards can differ in the last bit.


@rule
def best_reward(s: Record, r: Record, more_ands: int) -> float:
    """The reward if this many of the undeclared are "and", and the best cards are kept."""
    ands, buts = s.ands + more_ands, s.buts + s.undeclared - more_ands
    successes = rules.most_successes(s.hand, r.difficulty + ands - buts, r.attribute)
    held = cards.count(s.hand)
    courts_forced = min(r.attribute, held) - (held - rules.courts(s.hand))
    failures = max(courts_forced, 0) if successes == 0 else 0
    return rules.reward_for(s, r, successes, failures, ands, buts)


def optimal(s: Record, r: Record, options: Record) -> int:
    """Splits the major arcana for the highest reward; ties go to more "and"."""
    if s.undeclared > 0:
        for more_ands in range(1, s.undeclared + 1):
            if best_reward(s, r, more_ands) >= best_reward(s, r, 0) - TIE:
                return rules.AND
        return rules.BUT
    best, best_gain = 0, -2
    for action in options.actions[: options.count]:
        gain = successes_added(s, r, action) - failures_added(s, r, action)
        if gain > best_gain:
            best, best_gain = action, gain
    return best
