import pytest

from deckwright.evaluation.audit.arena import LOOKS, Arena
from deckwright.evaluation.audit.figures import Figure


@pytest.mark.parametrize(
    ("margin", "allowed", "is_sound", "games"),
    [
        (9, 1e9, True, [10]),
        (0.04, 1e9, True, [10, 40]),
        (0, 50, True, [10, 40]),
        (0, 1e9, True, [10, 40, 160, 640]),
        (0, 1e9, False, [10]),
    ],
)
def test_only_an_open_question_gets_more_games_and_always_fresh_ones(
    margin, allowed, is_sound, games
):
    arena, runs = Arena(seed=0, measurements=5), {}

    def run(count, seed):
        runs[seed] = count
        return Figure(mean=0, low=-1 / count, high=1 / count, is_sound=is_sound)

    arena.allow(allowed)
    arena.settled(lambda: arena.trial("one", run, lambda: (10, 1)), margin)
    assert ([*runs.values()], arena.family) == (games, 5 * LOOKS)
