"""Our option-scoring network as a policy for MaskablePPO."""

from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.distributions import MaskableDistribution
from sb3_contrib.common.maskable.policies import MaskableMultiInputActorCriticPolicy
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor, nn

from deckwright.agents.neural import Network, NeuralAgent
from deckwright.engine.game import Game
from deckwright.engine.players.inputs import BY_ACTION, OBSERVATION, SITUATION
from deckwright.support.errors import InputError
from deckwright.training.sb3.scorer import Scorer
from deckwright.training.scales import centre_and_scale
from deckwright.training.tensors import SCALING, Tensors, initial_parameters, playing_weights

MOST_POSITIONS_KEPT = 20_000  # To measure the inputs' sizes on.


class OptionPolicy(MaskableMultiInputActorCriticPolicy):
    """It needs an environment with `named_numbers=True`.

    It plays its first rollout at random, and learns from that how large each input usually is.
    """

    def __init__(
        self,
        observation_space: spaces.Dict,
        action_space: spaces.Space[Any],
        lr_schedule: Schedule,
        width: int = 64,
        **options: Any,
    ) -> None:
        names = {*getattr(observation_space, "spaces", ())}
        if not {OBSERVATION, SITUATION, BY_ACTION} <= names:
            raise InputError("OptionPolicy needs an environment made with named_numbers=True.")
        if unknown := {*options} - {"optimizer_class", "optimizer_kwargs"}:
            raise InputError(f"OptionPolicy has no {min(unknown)!r}. Its size is set by `width`.")
        self._width = width
        super().__init__(observation_space, action_space, lr_schedule, **options)

    def _build(self, lr_schedule: Schedule) -> None:
        """The scorer takes the place of the stock networks."""
        assert isinstance(self.observation_space, spaces.Dict)
        (seen,), (situations,), (actions, per_option) = (
            self.observation_space[name].shape or () for name in (OBSERVATION, SITUATION, BY_ACTION)
        )
        self.scorer = Scorer(seen, situations, actions, per_option, self._width)
        shapes = {name: tuple(each.shape) for name, each in self.scorer.named_parameters()}
        generator = np.random.default_rng(int(torch.randint(2**62, ())))
        self._load(initial_parameters(shapes, generator))
        self.is_scaled = nn.Buffer(torch.tensor(False))
        self._first_positions: list[tuple[np.ndarray, np.ndarray]] = []
        arguments = {"lr": lr_schedule(1), **self.optimizer_kwargs}
        self.optimizer = self.optimizer_class(self.scorer.parameters(), **arguments)

    def _get_constructor_parameters(self) -> dict[str, Any]:
        names = "observation_space", "action_space", "lr_schedule"
        usual = super()._get_constructor_parameters()
        return {name: usual[name] for name in names} | {"width": self._width}

    def _load(self, tensors: Tensors) -> None:
        self.scorer.load_state_dict({n: torch.tensor(e) for n, e in tensors.items()}, strict=False)

    def start_from(self, tensors: Tensors) -> None:
        """They include the inputs' centres and scales."""
        self._load(tensors)
        self.is_scaled.fill_(True)

    def as_agent(self, game: Game, name: str, description: str) -> NeuralAgent:
        tensors = {name: each.cpu().numpy() for name, each in self.scorer.state_dict().items()}
        network = Network.for_game(game, self._width, mixed=game.scoring.is_competitive)
        return NeuralAgent(name, description, network, playing_weights(tensors))

    def _judge(self, obs: Any, masks: Any) -> tuple[Tensor, Tensor]:
        by_action = obs[BY_ACTION].float()
        if masks is None:
            is_legal = torch.ones(by_action.shape[:2], dtype=torch.bool, device=by_action.device)
        else:
            is_legal = torch.as_tensor(masks, device=by_action.device).bool()
        inputs = obs[OBSERVATION].float(), obs[SITUATION].float(), by_action
        judged: tuple[Tensor, Tensor] = self.scorer(*inputs, is_legal.reshape(by_action.shape[:2]))
        return judged

    def forward(
        self, obs: Any, deterministic: bool = False, action_masks: np.ndarray | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        if not self.is_scaled:
            self._keep(obs, action_masks)
        scores, values = self._judge(obs, action_masks)
        log_odds = scores.log_softmax(1)
        actions = log_odds.argmax(1, True) if deterministic else log_odds.exp().multinomial(1)
        return actions.squeeze(1), values, log_odds.gather(1, actions).squeeze(1)

    def evaluate_actions(
        self, obs: Any, actions: Tensor, action_masks: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        if not self.is_scaled:
            self._keep(obs, action_masks)
            self._set_scales()
        scores, values = self._judge(obs, action_masks)
        log_odds = scores.log_softmax(1)
        entropy = -(log_odds.exp() * log_odds).sum(1)
        return values, log_odds.gather(1, actions[:, None]).squeeze(1), entropy

    def get_distribution(
        self, obs: Any, action_masks: np.ndarray | None = None
    ) -> MaskableDistribution:
        return self.action_dist.proba_distribution(self._judge(obs, action_masks)[0])

    def predict_values(self, obs: Any) -> Tensor:
        """MaskablePPO gives no mask here, so the actions that have numbers stand for the legal."""
        return self._judge(obs, obs[BY_ACTION].ne(0).any(2))[1]

    def _keep(self, obs: Any, masks: Any) -> None:
        if sum(len(inputs) for inputs, _ in self._first_positions) < MOST_POSITIONS_KEPT:
            inputs = torch.cat([obs[OBSERVATION], obs[SITUATION]], dim=1).cpu().numpy()
            by_action = obs[BY_ACTION].cpu().numpy()
            is_legal = (
                by_action.any(2) if masks is None else torch.as_tensor(masks).cpu().numpy() > 0
            )
            self._first_positions.append((inputs, by_action[is_legal.reshape(by_action.shape[:2])]))

    def _set_scales(self) -> None:
        inputs, numbers = map(np.concatenate, zip(*self._first_positions, strict=True))
        centre, scale = centre_and_scale(inputs)
        scale[: -self.scorer.situation_out.in_features or None] = 1  # Observations are scaled.
        self.start_from(
            dict(zip(SCALING, (centre, scale, *centre_and_scale(numbers)), strict=True))
        )
        self._first_positions = []
