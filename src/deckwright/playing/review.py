"""The decisions of a finished game that cost the most, judged by what the seat knew then."""

from collections.abc import Sequence
from typing import NamedTuple

from deckwright.engine.scene import Scene
from deckwright.playing.hints import Coach, is_clearly_better
from deckwright.playing.sitting import Decision

TRIAL_GAMES = 120_000  # For all the options of all the decisions.
FEWEST_TRIALS, MOST_TRIALS = 100, 4_000
MOST_DECISIONS, MOST_MISTAKES = 300, 5


class Mistake(NamedTuple):
    number: int  # Of the decision, from 1.
    scene: Scene
    action: int
    chosen: str
    better: str
    chosen_worth: float
    better_worth: float


def costliest(decisions: Sequence[Decision], coach: Coach) -> list[Mistake]:
    """Half of the trial games pick the better option, and the other half measure it."""
    numbered = list(enumerate(decisions, start=1))[-MOST_DECISIONS:]
    options = sum(len(each.table.legal()) for _, each in numbered)
    games = min(max(TRIAL_GAMES // max(options, 1), FEWEST_TRIALS), MOST_TRIALS)
    mistakes = []
    for number, (table, action, *_) in numbered:
        legal, results = table.legal(), coach.trials(table, games)
        best = int(results[:, : games // 2].mean(1).argmax())
        chosen, better = results[[legal.index(action), best], games // 2 :]
        if is_clearly_better(better, chosen):
            labels = table.label(action), table.label(legal[best])
            worths = float(chosen.mean()), float(better.mean())
            mistakes.append(Mistake(number, table.scene(table.mover), action, *labels, *worths))
    mistakes.sort(key=lambda each: each.chosen_worth - each.better_worth)
    return mistakes[:MOST_MISTAKES]
