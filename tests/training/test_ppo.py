import random

import numpy as np
import pytest
import torch
from helpers import GAMES

import deckwright
from deckwright import InputError, Table, load_game, load_player
from deckwright.agents.neural import Network, NeuralAgent
from deckwright.engine.batch import ANY_SEAT, Batch
from deckwright.training.rows import make_rows, sample_rows
from deckwright.training.scorer import Scorer


def test_an_agent_learns_to_beat_greedy(trained):
    assert deckwright.match("tarot-academy", trained.out, "greedy", games=4000).low > 0.1
    assert trained.curve[-1].reward > trained.curve[0].reward + 0.5
    rows = (trained.out / "curve.csv").read_text().splitlines()
    assert (rows[0], len(rows)) == ("steps,games,reward", len(trained.curve) + 1)


@pytest.mark.parametrize("game_id", GAMES)
def test_the_compiled_network_agrees_with_torch(game_id):
    game = load_game(game_id)
    opponents = [load_player(game, "random")][: game.seats - 1]
    network = Network.for_game(game, width=24, mixed=True)
    torch.manual_seed(0)
    scorer = Scorer(network, sample_rows(game, opponents, seed=0))
    for parameter in scorer.parameters():
        parameter.data.normal_(0, 0.2)
    agent = NeuralAgent("noise", "", network, scorer.weights())

    batch = Batch(game, 16, opponents, ANY_SEAT)
    batch.begin(seed=0)
    rows = make_rows(batch, batch.step(batch.masks.argmax(1))[0].observations)
    expected, table = scorer(torch.from_numpy(rows))[0].exp().detach().numpy(), Table(game)
    for state, odds in zip(batch.states, expected, strict=True):
        table._states[0] = state
        if not table.over:
            compiled = list(table.odds(agent).values())
            assert compiled == pytest.approx(odds[: len(compiled)], abs=1e-4)
            assert len(compiled) == len(table.legal())


def test_a_seed_reproduces_the_weights_and_leaves_global_generators_alone(tmp_path):
    def weights(name, seed):
        deckwright.train("mage-tarot", tmp_path / name, steps=2000, seed=seed, threads=1)
        return next((tmp_path / name).glob("*.safetensors")).name

    def generators():
        return random.getstate(), np.random.get_state()[1].tolist(), torch.get_rng_state().tolist()

    before = generators()
    assert weights("a", 1) == weights("b", 1) != weights("c", 2)
    assert generators() == before


def test_games_that_end_before_any_decision_can_be_trained_on(tmp_path):
    rules = {"attribute": 1, "ability": 0}
    deckwright.train("mage-tarot", tmp_path, steps=20_000, settings=rules)
    learnt, best = (
        deckwright.match("mage-tarot", p, settings=rules).mean for p in (tmp_path, "optimal")
    )
    assert learnt == best


def test_even_the_shortest_time_gives_an_agent(tmp_path):
    result = deckwright.train("mage-tarot", tmp_path, seconds=0.001)
    assert result.steps > 0
    assert deckwright.match("mage-tarot", tmp_path, games=10).games == 10


def test_an_existing_agent_is_kept_unless_asked(trained):
    with pytest.raises(InputError, match=r"already holds agent.json.*--overwrite"):
        deckwright.train("tarot-academy", trained.out, steps=100)


def test_a_lone_agent_comes_near_the_exact_best(tmp_path):
    deckwright.train("blackjack", tmp_path, steps=400_000, threads=1)
    assert (
        deckwright.solve("blackjack", players=[tmp_path]).players[tmp_path.name].exploitability
        < 0.02
    )


def test_an_exploiter_finds_nearly_all_that_a_player_gives_away(tmp_path):
    deckwright.train("kuhn-poker", tmp_path, opponent="honest", steps=200_000, threads=1)
    most = deckwright.solve("kuhn-poker", players=["honest"]).players["honest"].exploitability
    assert deckwright.match("kuhn-poker", tmp_path, "honest", games=200_000).mean > 0.85 * most
