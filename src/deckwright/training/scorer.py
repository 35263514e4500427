"""The network of agents/neural.py in torch, with a value head."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import relu

from deckwright.agents.neural import Network

IMPOSSIBLE = -1e9  # The score of an empty place. Unlike -inf, it keeps the entropy finite.


class Scorer(nn.Module):
    """It takes the rows of rows.py. `sample` is some of them, to centre and scale by.

    With `judges_both_seats` the value head, which only training uses, also reads what the other
    seat sees. The scores never do.
    """

    def __init__(
        self, network: Network, sample: np.ndarray, judges_both_seats: bool = False
    ) -> None:
        super().__init__()
        width, self.seen = network.width, sum(network.observation.values())
        situations, self.per_option = len(network.situation_numbers), len(network.option_numbers)
        self.counted = self.seen + situations
        self.places = (sample.shape[1] - self.counted) // (self.per_option + 1)

        inputs, numbers, actions = self._split(torch.from_numpy(sample))
        numbers = numbers[actions >= 0] if (actions >= 0).sum() > 1 else numbers.flatten(0, 1)
        scale = 1 / inputs.std(0).clamp(min=0.5)
        scale[: self.seen] = 1  # Observations are scaled already.
        self.centre, self.scale = nn.Buffer(inputs.mean(0)), nn.Buffer(scale)
        self.numbers_centre = nn.Buffer(numbers.mean(0))
        self.numbers_scale = nn.Buffer(1 / numbers.std(0).clamp(min=0.5))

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
        if judges_both_seats:
            self.value_both = nn.Sequential(
                nn.Linear(2 * self.seen, width), nn.ReLU(inplace=True), nn.Linear(width, width)
            )
        with torch.no_grad():  # Start from the named numbers, and from nearly even odds.
            self.context.weight[:, : self.seen] *= 0.3
            self.context.weight[:, self.seen :].normal_(0, 0.6 / max(situations, 1) ** 0.5)
            self.score.weight *= 0.1

    def _split(self, rows: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        numbers = rows[:, self.counted : -self.places].unflatten(1, (self.places, self.per_option))
        return rows[:, : self.counted], numbers, rows[:, -self.places :].long()

    def policy(self, rows: Tensor) -> Tensor:
        """The log of each place's probability."""
        return self._score(rows)[0]

    def forward(self, rows: Tensor, other_seat: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """The policy, and the value of each row."""
        log_odds, context, option, row = self._score(rows)
        offered = torch.bincount(row)[:, None]
        pooled = torch.zeros_like(context).index_add(0, row, option) / offered
        judged = self.value_context(context) + self.value_options(pooled)
        if other_seat is not None:
            judged += self.value_both(torch.cat([rows[:, : self.seen], other_seat], dim=1))
        return log_odds, self.value(relu(judged))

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

    @torch.no_grad()
    def go_on_from(self, state: dict[str, Tensor], theirs: Network, mine: Network) -> None:
        """Take another scorer's weights, by the names of its inputs. New inputs start unheeded."""
        if theirs.width != mine.width:
            return

        def inputs(network: Network) -> dict[str, list[tuple[int, str]]]:
            rows = network.rows()
            seen = rows["observation_in"]
            situation = rows["situation_in"]
            option = rows["numbers_in"]
            by_tensor = {
                **dict.fromkeys(["centre", "scale", "context.weight"], (*seen, *situation)),
                **dict.fromkeys(["numbers_centre", "numbers_scale", "numbers_in.weight"], option),
                "situation_out.weight": situation,
                "value_both.0.weight": (*seen, *(f"their {name}" for name in seen)),
                "action_in": rows["action_in"],
            }
            return {name: list(enumerate(each)) for name, each in by_tensor.items()}

        old, new = inputs(theirs), inputs(mine)
        for name, tensor in self.state_dict().items():
            if name in state and name not in new:
                tensor.copy_(state[name])
            elif name in state:
                source, target = (
                    each.T if name == "action_in" else each for each in (state[name], tensor)
                )
                places = {label: at for at, label in old[name]}
                shared = [(at, places[label]) for at, label in new[name] if label in places]
                if target.ndim == 2:
                    target.zero_()
                target[..., [at for at, _ in shared]] = source[..., [at for _, at in shared]]

    @torch.no_grad()
    def weights(self) -> dict[str, np.ndarray]:
        """The matrices of `Network.rows`, with the centring and scaling folded in."""
        context_in = self.context.weight.T * self.scale[:, None]
        situation_out = self.situation_out.weight.T * self.scale[self.seen :, None]
        numbers_in = self.numbers_in.weight.T * self.numbers_scale[:, None]
        shift = self.centre[self.seen :] @ situation_out + self.numbers_centre @ numbers_in
        matrices = {
            "observation_in": context_in[: self.seen],
            "situation_in": context_in[self.seen :],
            "context_bias": (self.context.bias - self.centre @ context_in)[None],
            "context_out": self.context_out.weight.T,
            "situation_out": situation_out,
            "option_bias": (self.context_out.bias - shift)[None],
            "numbers_in": numbers_in,
            "hidden": self.hidden.weight.T,
            "hidden_bias": self.hidden.bias[None],
            "score": self.score.weight,
            "action_in": self.action_in,
        }
        return {name: each.detach().cpu().numpy().copy() for name, each in matrices.items()}
