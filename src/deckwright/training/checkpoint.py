"""A run in progress, as one safetensors file: its networks, its optimizer, and its plan as JSON."""

import dataclasses
from collections.abc import Collection
from pathlib import Path
from typing import Literal

import numpy as np
import safetensors
import safetensors.numpy
from pydantic import ValidationError

from deckwright.engine.provenance import Provenance, provenance
from deckwright.support.errors import InputError
from deckwright.support.files import write_atomically
from deckwright.training.learner import Learner
from deckwright.training.plan import OWN_LEARNER, Budget, History, Plan
from deckwright.training.recipe import Recipe
from deckwright.training.tensors import Tensors


class _Notes(Provenance):
    format: Literal[1] = 1
    opponents: list[tuple[str, str]]  # Names and descriptions.
    self_play: bool
    learner: str = OWN_LEARNER
    budget: Budget
    recipe: Recipe
    history: History


def _notes(plan: Plan, history: History) -> _Notes:
    return _Notes(
        **provenance(plan.game, plan.seed),
        opponents=[(each.name, each.description) for each in (*plan.opponents, *plan.yardsticks)],
        self_play=plan.self_play,
        learner=plan.learner,
        budget=plan.budget,
        recipe=plan.recipe,
        history=history,
    )


def damaged(path: Path) -> InputError:
    return InputError(f"{path} is damaged. Start again with --overwrite.")


def save_checkpoint(path: Path, learner: Learner, plan: Plan, history: History) -> None:
    tensors = {name: np.array(each, order="C") for name, each in learner.state().items()}
    notes = {"deckwright": _notes(plan, history).model_dump_json()}
    write_atomically(path, safetensors.numpy.save(tensors, notes))


def resumed(path: Path, plan: Plan, configured: Collection[str]) -> tuple[Plan, History, Tensors]:
    """The plan to go on with, how far it has come, and its learner's state.

    The run keeps the training settings that it began with, though the defaults may have changed.
    Those that the user has `configured` must agree. Without a budget, it keeps that too.
    """
    try:
        with safetensors.safe_open(path, "np") as file:
            notes = _Notes.model_validate_json((file.metadata() or {}).get("deckwright", ""))
        state = safetensors.numpy.load_file(path)
    except (safetensors.SafetensorError, ValidationError):
        raise damaged(path) from None
    history, budget = notes.history, notes.budget if plan.budget == Budget() else plan.budget
    recipe = notes.recipe.model_copy(update=plan.recipe.model_dump(include={*configured}))
    wanted = dict(_notes(plan, history)) | {"budget": notes.budget, "recipe": recipe}
    if changed := [name for name, value in notes if wanted[name] != value]:
        raise InputError(
            f"{path} is from a run with other {', '.join(changed)}. "
            "Repeat that run's command, with --resume added."
        )
    if budget != notes.budget and budget.share_used(history.steps, history.seconds) == 1:
        raise InputError(
            f"{path} is already past that budget, at {history.steps:,} steps and "
            f"{history.seconds:.0f} s. Give a larger one, or none."
        )
    return dataclasses.replace(plan, budget=budget, recipe=recipe), history, state
