"""What an environment's observation holds: the seat's view, and perhaps numbers and the mask."""

from typing import Any

import numpy as np
from gymnasium import spaces

from deckwright.engine.game import Game
from deckwright.engine.players.inputs import MASK, OBSERVATION, input_shapes, numbers_by_action
from deckwright.support.errors import InputError

LARGEST_NUMBER = 2.0**63

# By `mask_in_observation`: the keys that each library looks for.
_KEYS: dict[bool | str, dict[str, str]] = {
    False: {},
    True: {},
    "tianshou": {OBSERVATION: "obs", MASK: "mask"},
    "rllib": {OBSERVATION: "observations"},
}


class Layout:
    """With neither addition an observation is one array, and otherwise a dictionary of them."""

    def __init__(self, game: Game, named_numbers: bool, mask_in_observation: bool | str) -> None:
        if named_numbers not in (True, False):
            raise InputError(f"named_numbers is {named_numbers!r}. It should be True or False.")
        if mask_in_observation not in list(_KEYS):
            raise InputError(
                f"mask_in_observation is {mask_in_observation!r}. "
                'It should be True, False, "tianshou" or "rllib".'
            )
        self._game, self._keys = game, _KEYS[mask_in_observation]
        self._has_numbers, self._has_mask = named_numbers, bool(mask_in_observation)
        self.is_plain = not named_numbers and not mask_in_observation

    def space(self) -> "spaces.Space[Any]":
        shapes = input_shapes(self._game)
        parts: dict[str, spaces.Space[Any]] = {
            OBSERVATION: spaces.Box(0, 1, shapes.pop(OBSERVATION), np.float32)
        }
        mask = spaces.Box(0, 1, shapes.pop(MASK), np.int8)
        if self.is_plain:
            return parts[OBSERVATION]
        for name, shape in shapes.items() if self._has_numbers else ():
            parts[name] = spaces.Box(-LARGEST_NUMBER, LARGEST_NUMBER, shape, np.float32)
        if self._has_mask:
            parts[MASK] = mask
        return spaces.Dict(self._renamed(parts))

    def arrange(self, observations: np.ndarray, states: np.ndarray, masks: np.ndarray) -> Any:
        if self.is_plain:
            return observations
        parts = {OBSERVATION: observations}
        if self._has_numbers:
            parts |= numbers_by_action(self._game, states)
        if self._has_mask:
            parts[MASK] = masks.copy()
        return self._renamed(parts)

    def _renamed(self, parts: dict[str, Any]) -> dict[str, Any]:
        return {self._keys.get(name, name): each for name, each in parts.items()}


def row_of(observations: Any, index: int) -> Any:
    """One game's observation, from those of a batch."""
    if isinstance(observations, dict):
        return {name: each[index] for name, each in observations.items()}
    return observations[index]
