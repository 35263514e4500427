"""Other libraries' learners on our environments: python benchmarks/libraries.py [PART...]

A part is tianshou, torchrl or sb3. Every environment is strict, so one illegal action is an error.
"""

import re
import sys
import time
from pathlib import Path

import gymnasium
import numpy as np
import torch
from common import Results

import deckwright

GAME, ENVIRONMENT, OPPONENT = "tarot-academy", "deckwright/TarotAcademy-v0", "greedy"
SEEDS = 0, 1, 2


def judge(results, what, policy):
    """It must do clearly better than random moves do."""
    learnt, random = (deckwright.match(GAME, each, OPPONENT) for each in (policy, "random"))
    text = f"{learnt.mean:+.3f} ± {learnt.high - learnt.mean:.3f}"
    results.row(what, text, target=f"over {random.mean:+.3f}", holds=learnt.low > random.high)


def layers(inputs, outputs):
    return torch.nn.Sequential(
        torch.nn.Linear(inputs, 128), torch.nn.ReLU(), torch.nn.Linear(128, outputs)
    )


def best_legal(network):
    def policy(observations, masks):
        with torch.no_grad():
            return np.where(masks, network(torch.from_numpy(observations)), -np.inf).argmax(1)

    return policy


def tianshou(results):
    from tianshou.algorithm import DQN
    from tianshou.algorithm.modelfree.dqn import DiscreteQLearningPolicy
    from tianshou.algorithm.optim import AdamOptimizerFactory
    from tianshou.data import Collector, VectorReplayBuffer
    from tianshou.env import DummyVectorEnv
    from tianshou.trainer import OffPolicyTrainerParams
    from tianshou.utils.net.common import Net

    def make():
        options = {"opponent": OPPONENT, "strict": True, "mask_in_observation": "tianshou"}
        return gymnasium.make(ENVIRONMENT, **options)

    torch.manual_seed(0)
    env, envs = make(), DummyVectorEnv([make] * 16)
    shape, actions = env.observation_space["obs"].shape, env.action_space
    network = Net(state_shape=shape, action_shape=actions.n, hidden_sizes=[128])
    policy = DiscreteQLearningPolicy(model=network, action_space=actions, eps_training=0.1)
    algorithm = DQN(
        policy=policy,
        optim=AdamOptimizerFactory(lr=0.001),
        gamma=1.0,
        n_step_return_horizon=3,
        target_update_freq=100,
    )
    collector = Collector(algorithm, envs, VectorReplayBuffer(50_000, 16), exploration_noise=True)
    algorithm.run_training(
        OffPolicyTrainerParams(
            training_collector=collector,
            max_epochs=1,
            epoch_num_steps=80_000,
            collection_step_num_env_steps=64,
            update_step_num_gradient_steps_per_sample=1 / 32,
            batch_size=256,
            test_in_training=False,
            show_progress=False,
            verbose=False,
        )
    )
    judge(results, "Tianshou's DQN, 80,000 steps", best_legal(lambda seen: network(seen)[0]))


def torchrl(results):
    from tensordict.nn import TensorDictModule
    from torchrl.envs import (
        DTypeCastTransform,
        ExplorationType,
        GymEnv,
        TransformedEnv,
        set_exploration_type,
    )
    from torchrl.modules import MaskedCategorical, ProbabilisticActor, ValueOperator
    from torchrl.objectives import ClipPPOLoss
    from torchrl.objectives.value import GAE

    torch.manual_seed(0)
    options = {"opponent": OPPONENT, "strict": True, "mask_in_observation": True}
    env = GymEnv(ENVIRONMENT, categorical_action_encoding=True, **options)
    seen, actions = env.observation_spec["observation"].shape[0], env.action_spec.n
    env = TransformedEnv(
        env, DTypeCastTransform(torch.int8, torch.bool, ["action_mask"], in_keys_inv=[])
    )
    network = layers(seen, actions)
    actor = ProbabilisticActor(
        TensorDictModule(network, ["observation"], ["logits"]),
        in_keys={"logits": "logits", "mask": "action_mask"},
        distribution_class=MaskedCategorical,
        return_log_prob=True,
    )
    critic = ValueOperator(layers(seen, 1), ["observation"])
    advantage = GAE(gamma=1.0, lmbda=0.9, value_network=critic, average_gae=True)
    loss = ClipPPOLoss(actor, critic)
    optimizer = torch.optim.Adam(loss.parameters(), 0.003)
    for _ in range(20):
        with torch.no_grad(), set_exploration_type(ExplorationType.RANDOM):
            steps = advantage(env.rollout(2_000, actor, break_when_any_done=False))
        for _ in range(10):
            losses = loss(steps)
            optimizer.zero_grad()
            (losses["loss_objective"] + losses["loss_critic"] + losses["loss_entropy"]).backward()
            optimizer.step()
    judge(results, "TorchRL's PPO, 40,000 steps", best_legal(network))


def sb3(results):
    """The tutorial's own snippet, at its full size."""
    page = (Path(__file__).parent.parent / "docs" / "tutorial-bots.md").read_text()
    [code] = [
        each for each in re.findall("```python\n(.*?)```", page, re.S) if "OptionPolicy" in each
    ]
    code = re.sub(r"learn\([\d_]+\)  # Make that ([\d_]+)\.", r"learn(\1)", code)
    for seed in SEEDS:
        names, began = {"print": lambda *shown: None}, time.perf_counter()
        exec(code.replace("seed=0", f"seed={seed}"), names)
        seconds = time.perf_counter() - began
        result = deckwright.match(GAME, names["model"], OPPONENT, games=100_000, seed=1)
        results.row(
            f"MaskablePPO with OptionPolicy, seed {seed}, {seconds:.0f} s",
            f"{result.mean:+.3f} ± {result.high - result.mean:.3f}",
            target="+0.45 in 120 s",
            holds=result.low >= 0.45 and seconds <= 120,
        )


if __name__ == "__main__":
    torch.set_num_threads(1)
    parts = {each.__name__: each for each in (tianshou, torchrl, sb3)}
    table = Results("Learner", f"Mean reward against `{OPPONENT}`")
    for part in sys.argv[1:] or parts:
        parts[part](table)
    table.finish()
