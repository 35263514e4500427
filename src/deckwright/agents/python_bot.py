"""`module:callable`: any Python function as a player. docs/bots.md has the contract."""

import functools
import importlib
import re
import sys
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from types import ModuleType
from typing import Any, cast

import numpy as np

from deckwright.engine.players.player import PythonPlayer
from deckwright.support import user_code
from deckwright.support.errors import InputError, suggest
from deckwright.support.programs import Program, load_program

CALLABLE = re.compile(r"(.+\.py|\w+(?:\.\w+)*):(\w+(?:\.\w+)*)")

Policy = Callable[[Any, np.ndarray], Any]


class PythonBot(PythonPlayer):
    """`attribute` names the policy in its `program`, or else as `module:callable` does."""

    def __init__(
        self, name: str, policy: Policy, program: Program | None = None, attribute: str = ""
    ) -> None:
        super().__init__(name, "An outside model.")
        self.policy, self.program, self.attribute = policy, program, attribute
        self.reads_numbers = bool(getattr(policy, "reads_numbers", False))

    def __reduce__(self) -> tuple[Any, ...]:
        if self.program:
            return _from_program, (self.name, self.program, self.attribute)
        if self.attribute:
            return load_outside_bot, (self.attribute,), {"name": self.name}
        return PythonBot, (self.name, self.policy)

    def __copy__(self) -> "PythonBot":
        return PythonBot(self.name, self.policy, self.program, self.attribute)

    def odds(self, observations: Any, masks: np.ndarray) -> np.ndarray:
        with self.program.running() if self.program else nullcontext(), user_code.explained():
            returned = self.policy(observations, masks.copy())
            if isinstance(returned, tuple) and len(returned) == 2 and returned[1] is None:
                returned = returned[0]  # As Stable-Baselines3's `predict` gives it.
            answer = np.asarray(
                returned.detach().cpu() if hasattr(returned, "detach") else returned
            )
        if answer.shape == masks.shape and answer.dtype.kind in "fiub":
            odds = answer.astype(float)
            if not np.isfinite(odds).all() or (odds < 0).any():
                raise InputError(
                    f"{self.name} gave a probability under 0, or one that is no number."
                )
        elif answer.shape in ((len(masks),), (len(masks), 1)) and answer.dtype.kind in "iu":
            odds = (answer.reshape(-1, 1) == np.arange(masks.shape[1])).astype(float)
        else:
            raise InputError(
                f"{self.name} returned {answer.dtype} of shape {answer.shape}. It should return "
                f"{len(masks)} whole actions, or probabilities of shape {masks.shape}."
            )
        legal = (odds * masks).sum(1)
        if (wrong := legal <= 0.999 * odds.sum(1)).any():
            row = int(wrong.argmax())
            if np.count_nonzero(odds[row]) > 1:
                raise InputError(
                    f"{self.name} gave a chance to an illegal action. Multiply by `masks`."
                )
            chosen = answer[row].item() if answer[row].size == 1 else (odds * ~masks)[row].argmax()
            raise InputError(
                f"{self.name} chose action {chosen}, where the mask allows only "
                f"{np.flatnonzero(masks[row]).tolist()}."
            )
        return np.asarray(odds * masks / legal[:, None])


def load_outside_bot(reference: str) -> PythonBot:
    """The module is a file, or a name that Python can import, from the working folder too."""
    home, _, attribute = reference.rpartition(":")
    if home.endswith(".py"):
        return _from_program(reference, load_program(Path(home).expanduser()), attribute)
    # A module that the caller has imported may have been given its model since.
    if home not in sys.modules and _is_in_working_folder(home):
        return _from_program(reference, load_program(Path.cwd(), home), attribute)
    with user_code.explained():
        module = importlib.import_module(home)
    if (getattr(module, "__file__", None) or "").endswith(".py"):
        user_code.adopt(str(module.__file__))
    return PythonBot(reference, _policy(reference, module, attribute), attribute=reference)


def _is_in_working_folder(module: str) -> bool:
    path = Path(*module.split("."))
    return path.with_suffix(".py").is_file() or (path / "__init__.py").is_file()


def _from_program(name: str, program: Program, attribute: str) -> PythonBot:
    return PythonBot(name, _policy(name, program.module, attribute), program, attribute)


def _policy(reference: str, module: ModuleType, attribute: str) -> Policy:
    try:
        policy: Any = functools.reduce(getattr, attribute.split("."), module)
    except AttributeError:
        known = [name for name, each in vars(module).items() if callable(each)]
        home = reference.rpartition(":")[0]
        raise InputError(f"{home} has no {attribute!r}. {suggest(attribute, known)}") from None
    if not callable(policy):
        raise InputError(f"{reference} should be a function of observations and masks.")
    return cast(Policy, policy)
