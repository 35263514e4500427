"""The compiled network, held to a slow and obvious twin in torch."""

import dataclasses
import os

import numpy as np
import pytest
import torch
from helpers import DECK_BUILDER, GAMES, run_python
from released import STORED

from deckwright import Table, load_game, load_player
from deckwright.agents.neural import Network, NeuralAgent
from deckwright.engine.players.inputs import numbers_by_action
from deckwright.engine.simulation.batch import EVERY_SEAT, Batch
from deckwright.training.plan import Budget, Plan
from deckwright.training.ppo.layout import Layout
from deckwright.training.ppo.loss import Objective
from deckwright.training.ppo.rollout import ENDING, STEP, Pay, estimate_advantages
from deckwright.training.ppo.worker import Worker
from deckwright.training.recipe import SELF_PLAY, load_recipe
from deckwright.training.sb3.scorer import Scorer
from deckwright.training.scales import measure_scales
from deckwright.training.tensors import SCALING, playing_weights, policy_tensors, random_tensors


def noisy_tensors(game, network, judges_both_seats, seed=0):
    tensors = random_tensors(network, measure_scales(game), judges_both_seats, seed)
    generator = np.random.default_rng(seed)
    for name in sorted(tensors.keys() - {*SCALING}):
        tensors[name] += generator.normal(0, 0.1, tensors[name].shape).astype(np.float32)
    return tensors


@pytest.mark.parametrize("width", [24, 70])
@pytest.mark.parametrize("game_id", [*GAMES, DECK_BUILDER])
def test_the_neural_player_agrees_with_torch(game_id, width):
    game = load_game(game_id)
    network = Network.for_game(game, width, mixed=True)
    tensors = noisy_tensors(game, network, judges_both_seats=False)
    agent = NeuralAgent("noise", "", network, playing_weights(tensors))

    batch = Batch(game, 16, [], EVERY_SEAT)
    batch.begin(seed=0)
    observations = batch.step(batch.masks.argmax(1))[0].observations
    inputs = observations, *numbers_by_action(game, batch.states).values(), batch.masks > 0
    scorer, table = (
        Scorer(game.observation_size, *inputs[1].shape[1:], *inputs[2].shape[1:], width),
        Table(game),
    )
    scorer.load_state_dict({name: torch.tensor(each) for name, each in tensors.items()})
    expected = scorer(*map(torch.from_numpy, inputs))[0].softmax(1).detach().numpy()
    for state, odds in zip(batch.states, expected, strict=True):
        table.states[0] = state
        if not table.over:
            compiled = list(table.odds(agent).values())
            assert compiled == pytest.approx(odds[table.legal()], abs=1e-4)
            assert len(compiled) == len(table.legal())


def test_a_stored_agent_turns_back_into_the_network_that_it_came_from():
    game = load_game("tarot-academy")
    network = Network.for_game(game, 8, mixed=True)
    tensors = noisy_tensors(game, network, judges_both_seats=False)
    agent = NeuralAgent("", "", network, playing_weights(tensors))
    for name, each in policy_tensors(agent, measure_scales(game), network).items():
        assert each == pytest.approx(tensors[name], abs=1e-4)


def judged_by_torch(tensors, game, rollout, index):
    """The log odds and the value of one step."""
    step, seen, relu = rollout.steps[index], game.observation_size, torch.relu
    entries = slice(step.first_entry, step.end_entry)
    options = slice(step.first_option, step.first_option + step.options)
    both = np.zeros(2 * seen, np.float32)
    both[rollout.places[entries]] = rollout.values[entries]
    both, situation = torch.tensor(both), torch.tensor(rollout.situations[index])

    def layer(name, inputs):
        return inputs @ tensors[f"{name}.weight"].T + tensors.get(f"{name}.bias", 0)

    context = relu(layer("context", torch.cat([both[:seen] - tensors["centre"][:seen], situation])))
    option = relu(
        layer("context_out", context)
        + layer("situation_out", situation)
        + layer("numbers_in", torch.tensor(rollout.numbers[options]))
        + tensors["action_in"][rollout.options["action"][options].tolist()]
    )
    judged = layer("value_context", context) + layer("value_options", option.mean(0))
    judged = judged + layer("value_both.2", relu(layer("value_both.0", both)))
    scores = layer("score", relu(layer("hidden", option)))[:, 0]
    return scores.log_softmax(0), layer("value", relu(judged))[0]


def played(game, network, tensors):
    recipe = load_recipe("", SELF_PLAY).model_copy(
        update={"steps_between_updates": 6, "batches": 1}
    )
    plan = Plan(game, [], True, Budget(), recipe, 0)
    plan = dataclasses.replace(plan, teacher=load_player(game, next(iter(game.definition.bots))))
    layout = Layout(network, judges_both_seats=True)
    worker = Worker(plan, layout, tensors, games=20, seed=0)
    worker.games.tallies["weight"] = 1
    worker.play(layout.pack(tensors), Pay(reward=1.0, lead=0.1), with_teacher=True)
    return layout, worker


@pytest.mark.parametrize(("game_id", "width"), [("tarot-academy", 70), ("kuhn-poker", 8)])
def test_the_gradient_is_that_of_the_loss(game_id, width):
    """Kuhn poker's few positions repeat, so it also tests the merging of steps that are alike."""
    game = load_game(game_id)
    network = Network.for_game(game, width, mixed=True)
    old, new, magnet = (noisy_tensors(game, network, True, seed) for seed in range(3))
    layout, worker = played(game, network, old)
    [batch], rollout = worker.deal_batches(0.0, 1.0), worker.rollout
    examples = worker.examples(batch, 1 / len(batch), layout.pack(magnet), for_policy_alone=False)
    assert (len(examples) < len(batch) / 2) == (game_id == "kuhn-poker")
    weights, transposed = layout.pack(new), layout.zeros()
    layout.transpose(weights, transposed)
    worker.find_gradient(weights, transposed, examples, Objective(0.2, 0.3, 0.4, 0.1, 0.5, 0.6))

    old, new, magnet = (
        {name: torch.tensor(each, requires_grad=True) for name, each in tensors.items()}
        for tensors in (old, new, magnet)
    )
    for index in batch:
        step = rollout.steps[index]
        log_odds, value = judged_by_torch(new, game, rollout, index)
        before, pulled = (judged_by_torch(each, game, rollout, index)[0] for each in (old, magnet))
        ratio = (log_odds - before)[step.chosen].exp()
        taught = torch.tensor(rollout.options["taught"][step.first_option :][: step.options].copy())
        assert taught.sum() == pytest.approx(1)
        loss = (
            -torch.min(ratio * step.advantage, ratio.clamp(0.8, 1.2) * step.advantage)
            + 0.3 * log_odds.exp() @ log_odds
            + 0.4 * log_odds.exp() @ (log_odds - pulled)
            - 0.1 * log_odds.mean()
            - 0.5 * taught @ log_odds
            + 0.6 * (value - step.target) ** 2
        )
        (loss / len(batch)).backward()
    for name, gradient in layout.unpack(worker.gradient).items():
        assert gradient == pytest.approx(new[name].grad.numpy(), abs=1e-4, rel=1e-3), name


def test_the_other_seats_cards_reach_the_value_but_never_the_policy():
    game = load_game("leduc-poker")
    network = Network.for_game(game, 16, mixed=True)
    rollout = played(game, network, noisy_tensors(game, network, True))[1].rollout
    steps = rollout.steps[rollout.steps["own_mark"] == rollout.steps["own_mark"][0]]
    assert len({*rollout.options["log_odds"][steps["first_option"]]}) == 1
    assert len({*steps["value"]}) > 1


def test_a_reward_counts_for_the_seat_that_chose():
    steps = np.zeros(4, STEP)  # One game: seat 0, seat 1, and seat 1 again, who wins 3 more.
    steps["seat"], steps["reward"] = [0, 1, 1, 0], [0, -1, -1, 0]
    steps["is_last"][2], endings = True, np.zeros((4, 2), ENDING)
    endings["reward"][2] = -2, 2
    estimate_advantages(steps, endings, 1, Pay(reward=1.0, lead=0.0), 1.0)
    assert steps["target"][:3].tolist() == [-2, 3, 3]


def test_in_a_free_for_all_each_seat_learns_from_its_own_results_alone():
    steps, endings = np.zeros(8, STEP), np.zeros((8, 3), ENDING)
    steps["seat"], steps["is_last"][3] = [0, 1, 2, 0, 0, 1, 2, 0], True  # A game, and part of one.
    endings["reward"][3], steps["value"][7] = (-0.5, 1, -0.5), 0.25
    estimate_advantages(steps, endings, 1, Pay(reward=1.0, lead=0.0), 1.0)
    assert steps["target"][:5].tolist() == [-0.5, 1, -0.5, -0.5, 0.25]
    assert steps["has_target"].tolist() == [True] * 5 + [False] * 3


UNCOMPILED = """
import sys, deckwright
from deckwright.training.loop import train_agent
from deckwright.training.plan import Budget, Plan
from deckwright.training.recipe import load_recipe

game = deckwright.load_game("kuhn-poker")
print(deckwright.match(game, sys.argv[1], "random", games=100, threads=1).mean)
plan = Plan(game, [], True, Budget(steps=200), load_recipe("", "self_play"), seed=0)
print(*train_agent(plan, "").agent.weights["score"][0])
"""


def test_uncompiled_play_and_training_give_the_same_numbers():
    compiled, uncompiled = (
        run_python("-c", UNCOMPILED, STORED / "agents" / "kuhn-poker", env=os.environ | switch)
        for switch in ({}, {"NUMBA_DISABLE_JIT": "1"})
    )
    assert (compiled.returncode, uncompiled.returncode) == (0, 0), uncompiled.stderr
    expected = [*map(float, compiled.stdout.split())]
    assert [*map(float, uncompiled.stdout.split())] == pytest.approx(expected, abs=1e-3)
