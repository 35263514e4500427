import pytest

from deckwright import load_game
from deckwright.evaluation.effort import EFFORTS
from deckwright.evaluation.pool import Pool
from deckwright.training import loop
from deckwright.training.plan import History, Training


@pytest.mark.parametrize(
    ("game", "effort", "steps"),
    [
        ("tarot-academy", "standard", [3_000_000, 1_200_000]),
        ("wuxia-pian", "standard", [700_000, 3_500_000]),
        ("wuxia-pian", "quick", [700_000, 200_000]),
    ],
)
def test_self_play_gets_the_steps_that_the_bots_are_not_worth(game, effort, steps, monkeypatch):
    monkeypatch.setattr(
        loop, "train_agent", lambda plan, name, report: Training(None, plan, History(), None)
    )
    pool = Pool(load_game(game), EFFORTS[effort], seed=0, threads=1)
    assert [each.plan.budget.steps for each in (pool.training, pool.self_training)] == steps
