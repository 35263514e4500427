"""Lists that promise to do better than a given one, found by a beam search on its advantages."""

import random
from collections.abc import Callable

from deckwright.agents.priority_list import Lines
from deckwright.training.strategies.advantages import Advantages
from deckwright.training.strategies.edits import Editor, simplifications
from deckwright.training.strategies.vocabulary import Vocabulary

# How many lists are proposed from each round of edits. Later rounds promise more, but their scores
# are less to be trusted.
PROPOSED = 5, 3, 2, 2, 1, 1
BEAM = 12
EXAMPLES = 400


def propose(
    base: Lines,
    advantages: Advantages,
    words: Vocabulary,
    price: Callable[[Lines], float],
    most_lines: int,
    tries: int,
    seed: int,
) -> list[Lines]:
    """Each behaves differently. Those that are nearest to `base` come first."""
    draw = random.Random(seed)
    examples = draw.sample(range(advantages.size), min(EXAMPLES, advantages.size))
    editor = Editor(
        words, list(map(advantages.example, examples)), most_lines, draw.getrandbits(63)
    )
    tried, proposed = set[Lines](), list[Lines]()
    plainest: dict[float, tuple[float, Lines]] = {}  # By gain, which tells behaviours apart.
    fresh = [editor.shortened(each) for each in (base, *simplifications(base))]
    beam = [base]
    for wanted in PROPOSED:
        parents = draw.choices(
            beam, [1 / (2 + n) for n in range(len(beam))], k=tries // len(PROPOSED)
        )
        fresh = [
            each
            for each in dict.fromkeys([*fresh, *map(editor.edited, parents)])
            if each not in tried
        ]
        tried.update(fresh)
        for gain, lines in zip(*advantages.score(fresh), strict=True):
            worth = gain - price(lines)
            if gain not in plainest or worth > plainest[gain][0]:
                plainest[gain] = worth, lines
        ranked = [lines for _, lines in sorted(plainest.values(), key=lambda each: -each[0])]
        beam, fresh = ranked[:BEAM] or beam, []
        proposed += [each for each in ranked[: 2 * BEAM] if each not in (base, *proposed)][:wanted]
    return [tidied(each, advantages, price) for each in proposed]


def tidied(lines: Lines, advantages: Advantages, price: Callable[[Lines], float]) -> Lines:
    """Without each line or term that gains less than its price in these choices."""
    while True:
        lists = [lines, *simplifications(lines)]
        worths = [
            gain - price(each) for gain, each in zip(advantages.score(lists)[0], lists, strict=True)
        ]
        best = lists[worths.index(max(worths))]
        if best == lines:
            return lines
        lines = best
