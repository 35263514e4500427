"""The network of tensors.py in torch."""

import torch
from torch import Tensor, nn
from torch.nn.functional import relu

from deckwright.agents.neural import Network
from deckwright.training.tensors import Tensors

IMPOSSIBLE = -1e9  # The score of an empty place. Unlike -inf, it keeps the entropy finite.


class Scorer(nn.Module):
    """It takes the rows of rows.py, which have room for this many `places`."""

    def __init__(self, network: Network, tensors: Tensors, places: int) -> None:
        super().__init__()
        width, self.seen = network.width, sum(network.observation.values())
        situations, self.per_option = len(network.situation_numbers), len(network.option_numbers)
        self.counted, self.places = self.seen + situations, places
        self.centre, self.scale = (nn.Buffer(torch.zeros(self.counted)) for _ in range(2))
        self.numbers_centre = nn.Buffer(torch.zeros(self.per_option))
        self.numbers_scale = nn.Buffer(torch.zeros(self.per_option))

        self.context = nn.Linear(self.counted, width)
        self.context_out = nn.Linear(width, width)
        self.situation_out = nn.Linear(situations, width, bias=False)
        self.numbers_in = nn.Linear(self.per_option, width, bias=False)
        self.action_in = nn.Parameter(torch.zeros(len(network.actions), width))
        self.hidden = nn.Linear(width, width)
        self.score = nn.Linear(width, 1, bias=False)
        self.value_context = nn.Linear(width, width)
        self.value_options = nn.Linear(width, width, bias=False)
        self.value = nn.Linear(width, 1)
        self.load_state_dict({name: torch.tensor(each) for name, each in tensors.items()})

    def _split(self, rows: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        numbers = rows[:, self.counted : -self.places].unflatten(1, (self.places, self.per_option))
        return rows[:, : self.counted], numbers, rows[:, -self.places :].long()

    def forward(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        """The log of each place's probability, and the value of each row."""
        log_odds, context, option, row = self._score(rows)
        offered = torch.bincount(row)[:, None]
        pooled = torch.zeros_like(context).index_add(0, row, option) / offered
        return log_odds, self.value(relu(self.value_context(context) + self.value_options(pooled)))

    def _score(self, rows: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """The policy, and for the value head: the context, and each option's units and row."""
        inputs, numbers, actions = self._split(rows)
        offered = actions >= 0
        offered[:, 0] = True
        row, place = offered.nonzero(as_tuple=True)  # Only real options go through the network.

        inputs = (inputs - self.centre).mul_(self.scale)
        context = relu(self.context(inputs), inplace=True)
        shared = self.context_out(context) + self.situation_out(inputs[:, self.seen :])
        option = self.numbers_in((numbers[row, place] - self.numbers_centre) * self.numbers_scale)
        option += shared.index_select(0, row)
        option += self.action_in.index_select(0, actions[row, place].clamp(min=0))
        option = relu(option, inplace=True)
        scores = self.score(relu(self.hidden(option), inplace=True)).squeeze(1)
        logits = rows.new_full(offered.shape, IMPOSSIBLE).index_put((row, place), scores)
        return logits.log_softmax(1), context, option, row
