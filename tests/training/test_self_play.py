import numpy as np
import torch

import deckwright
from deckwright.agents.neural import Network
from deckwright.training.rows import sample_rows
from deckwright.training.scorer import Scorer


def test_self_play_settles_on_a_mixed_strategy(tmp_path):
    deckwright.train("kuhn-poker", tmp_path, opponent="self", steps=8_000_000, threads=1)
    players = deckwright.solve("kuhn-poker", players=[tmp_path]).players
    assert players[tmp_path.name].exploitability < 0.05  # Any pure strategy gives away 1/6 or more.


def test_the_other_seats_cards_reach_the_value_but_never_the_policy():
    game = deckwright.load_game("leduc-poker")
    rows = sample_rows(game, [deckwright.load_player(game, "random")], seed=0)
    scorer = Scorer(Network.for_game(game, 16, mixed=True), rows, judges_both_seats=True)
    blank = torch.zeros(len(rows), game.observation_size)
    with torch.no_grad():
        one, other = (scorer(torch.from_numpy(rows), seen) for seen in (blank, blank + 1))
    assert np.array_equal(one[0], other[0])
    assert not np.allclose(one[1], other[1])
