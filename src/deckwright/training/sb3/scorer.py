"""The network of tensors.py in torch."""

import torch
from torch import Tensor, nn
from torch.nn.functional import relu

IMPOSSIBLE = -1e9  # The score of an illegal action. Unlike -inf, it keeps the entropy finite.


class Scorer(nn.Module):
    def __init__(
        self, seen: int, situations: int, actions: int, per_option: int, width: int
    ) -> None:
        super().__init__()
        self.centre, self.scale = (nn.Buffer(torch.zeros(seen + situations)) for _ in range(2))
        self.numbers_centre = nn.Buffer(torch.zeros(per_option))
        self.numbers_scale = nn.Buffer(torch.zeros(per_option))

        self.context = nn.Linear(seen + situations, width)
        self.context_out = nn.Linear(width, width)
        self.situation_out = nn.Linear(situations, width, bias=False)
        self.numbers_in = nn.Linear(per_option, width, bias=False)
        self.action_in = nn.Parameter(torch.zeros(actions, width))
        self.hidden = nn.Linear(width, width)
        self.score = nn.Linear(width, 1, bias=False)
        self.value_context = nn.Linear(width, width)
        self.value_options = nn.Linear(width, width, bias=False)
        self.value = nn.Linear(width, 1)

    def forward(
        self, observation: Tensor, situation: Tensor, by_action: Tensor, is_legal: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Each action's score, and each position's value. Only legal actions are computed."""
        row, action = is_legal.nonzero(as_tuple=True)
        inputs = (torch.cat([observation, situation], dim=1) - self.centre).mul_(self.scale)
        context = relu(self.context(inputs), inplace=True)
        shared = self.context_out(context) + self.situation_out(inputs[:, observation.shape[1] :])
        option = self.numbers_in(
            (by_action[row, action] - self.numbers_centre) * self.numbers_scale
        )
        option += shared.index_select(0, row)
        option += self.action_in.index_select(0, action)
        option = relu(option, inplace=True)
        scores = self.score(relu(self.hidden(option), inplace=True)).squeeze(1)

        offered = is_legal.sum(1, keepdim=True).clamp(min=1)
        pooled = torch.zeros_like(context).index_add(0, row, option) / offered
        values = self.value(relu(self.value_context(context) + self.value_options(pooled)))
        return context.new_full(is_legal.shape, IMPOSSIBLE).index_put((row, action), scores), values
