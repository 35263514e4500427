"""Lists that promise to do better than a given one, found by a beam search on its advantages.

An advantage is the gain from changing one choice. Changing many seldom gains their sum: one Duchy
helps, and ten lose the game. So there is a bold beam, and two that discount large changes.
"""

import functools
import heapq
import math
import random
from collections.abc import Callable

from deckwright.agents.priority_list import Lines
from deckwright.training.strategies.advantages import Advantages, Score
from deckwright.training.strategies.edits import Editor, simplifications
from deckwright.training.strategies.vocabulary import Vocabulary

# For each beam: the share of choices whose change halves a gain.
REACHES = math.inf, 0.15, 0.03
# How many lists each beam proposes after each round of edits. Later rounds promise more, but their
# scores are less to be trusted.
PROPOSED = 2, 1, 1, 0, 1
BEAM = 8
EXAMPLES = 400

Worth = Callable[[Score], float]


def propose(
    base: Lines,
    advantages: Advantages,
    words: Vocabulary,
    price: Callable[[Lines], float],
    most_lines: int,
    tries: int,
    seed: int,
) -> list[Lines]:
    """They behave differently from each other. The first is the plainest form of `base`."""
    draw = random.Random(seed)
    examples = draw.sample(range(advantages.size), min(EXAMPLES, advantages.size))
    editor = Editor(words, [*map(advantages.example, examples)], most_lines, draw.getrandbits(63))
    price, [before] = functools.cache(price), advantages.score([base])

    def discounted(reach: float) -> Worth:
        return lambda score: (
            (score.gain - before.gain) / (1 + score.change / reach) - price(score.lines)
        )

    worths = [discounted(reach) for reach in REACHES]
    # By gain, which tells behaviours apart: the plainest list that behaves so.
    plainest: dict[float, Score] = {}
    # The behaviours to propose, each with the measure by which it was picked.
    proposed = {before.gain: worths[-1]}
    tried = set[Lines]()
    parents, fresh = [base], [base, *simplifications(base)]
    for wanted in PROPOSED:
        fresh += map(editor.edited, draw.choices(parents, k=tries // len(PROPOSED)))
        fresh = [each for each in dict.fromkeys(fresh) if each not in tried]
        tried.update(fresh)
        for score in advantages.score(fresh) if fresh else ():
            if price(score.lines) <= price(plainest.get(score.gain, score).lines):
                plainest[score.gain] = score
        parents, fresh = [], []
        for worth in worths:
            beam = heapq.nlargest(BEAM, plainest.values(), key=worth)
            parents += [each.lines for each in (*beam, *beam[:2], beam[0])]
            for score in [each for each in beam if each.gain not in proposed][:wanted]:
                proposed[score.gain] = worth
    return [_tidied(plainest[gain], advantages, worth) for gain, worth in proposed.items()]


def _tidied(score: Score, advantages: Advantages, worth: Worth) -> Lines:
    """The list without each line or term that gains less than its price in these choices."""
    while score.lines:
        plainer = max(advantages.score(simplifications(score.lines)), key=worth)
        # A list that has lost all of its changes would be no proposal.
        if worth(plainer) <= worth(score) or (plainer.change == 0 and score.change > 0):
            break
        score = plainer
    return score.lines
