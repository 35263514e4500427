"""A run in progress, as one safetensors file: its networks, its optimizer, and its plan as JSON."""

import dataclasses
from pathlib import Path
from typing import Any, Literal

import safetensors
import safetensors.torch
from pydantic import ValidationError

from deckwright.engine.provenance import Provenance, provenance
from deckwright.support.errors import InputError
from deckwright.support.files import write_atomically
from deckwright.training.learner import Learner
from deckwright.training.plan import Budget, History, Plan
from deckwright.training.recipe import Recipe


class _Notes(Provenance):
    format: Literal[1] = 1
    opponents: list[tuple[str, str]]  # Names and descriptions.
    self_play: bool
    budget: Budget
    recipe: Recipe
    history: History


def _notes(plan: Plan, history: History) -> _Notes:
    return _Notes(
        **provenance(plan.game, plan.seed),
        opponents=[(each.name, each.description) for each in plan.opponents],
        self_play=plan.self_play,
        budget=plan.budget,
        recipe=plan.recipe,
        history=history,
    )


def _damaged(path: Path) -> InputError:
    return InputError(f"{path} is damaged. Start again with --overwrite.")


def save_checkpoint(path: Path, learner: Learner, plan: Plan, history: History) -> None:
    tensors = dict(learner.networks.state_dict())
    for index, moments in learner.optimizer.state_dict()["state"].items():
        tensors |= {f"optimizer.{index}.{name}": each for name, each in moments.items()}
    content = {name: each.detach().cpu().contiguous() for name, each in tensors.items()}
    notes = {"deckwright": _notes(plan, history).model_dump_json()}
    write_atomically(path, safetensors.torch.save(content, notes))


def resumed(path: Path, plan: Plan) -> tuple[Plan, History]:
    """The plan to go on with. Without a budget, it takes the one that the run began with."""
    try:
        with safetensors.safe_open(path, "pt") as file:
            notes = _Notes.model_validate_json((file.metadata() or {}).get("deckwright", ""))
    except (safetensors.SafetensorError, ValidationError):
        raise _damaged(path) from None
    history, budget = notes.history, notes.budget if plan.budget == Budget() else plan.budget
    wanted = dict(_notes(plan, history)) | {"budget": notes.budget}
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
    return dataclasses.replace(plan, budget=budget), history


def restore_checkpoint(path: Path, learner: Learner) -> None:
    tensors = safetensors.torch.load(path.read_bytes())
    moments: dict[int, dict[str, Any]] = {}
    try:
        for key in [key for key in tensors if key.startswith("optimizer.")]:
            _, index, name = key.split(".")
            moments.setdefault(int(index), {})[name] = tensors.pop(key)
        learner.networks.load_state_dict(tensors)
        learner.optimizer.load_state_dict(learner.optimizer.state_dict() | {"state": moments})
    except (RuntimeError, ValueError):
        raise _damaged(path) from None
