"""A run in progress, as one safetensors file: its networks, its optimizer, and its plan as JSON."""

from pathlib import Path
from typing import Any, Literal

import safetensors
import safetensors.torch
from pydantic import ValidationError

from deckwright.engine.provenance import Provenance, provenance
from deckwright.support.errors import InputError
from deckwright.support.files import write_atomically
from deckwright.training.learner import Learner
from deckwright.training.plan import History, Plan
from deckwright.training.recipe import Recipe


class _Notes(Provenance):
    format: Literal[1] = 1
    opponents: list[str]
    recipe: Recipe
    history: History


def _notes(plan: Plan, history: History) -> _Notes:
    origin = provenance(plan.game, plan.seed)
    return _Notes(**origin, opponents=plan.trained_against, recipe=plan.recipe, history=history)


def save_checkpoint(path: Path, learner: Learner, plan: Plan, history: History) -> None:
    tensors = dict(learner.networks.state_dict())
    for index, moments in learner.optimizer.state_dict()["state"].items():
        tensors |= {f"optimizer.{index}.{name}": each for name, each in moments.items()}
    content = {name: each.detach().cpu().contiguous() for name, each in tensors.items()}
    notes = {"deckwright": _notes(plan, history).model_dump_json()}
    write_atomically(path, safetensors.torch.save(content, notes))


def restore_checkpoint(path: Path, learner: Learner, plan: Plan) -> History:
    damaged = InputError(f"{path} is damaged. Start again with --overwrite.")
    try:
        with safetensors.safe_open(path, "pt") as file:
            notes = _Notes.model_validate_json((file.metadata() or {}).get("deckwright", ""))
        tensors = safetensors.torch.load(path.read_bytes())
    except (safetensors.SafetensorError, ValidationError):
        raise damaged from None
    wanted = dict(_notes(plan, notes.history))
    if changed := [name for name, value in notes if wanted[name] != value]:
        raise InputError(
            f"{path} is from a run with other {', '.join(changed)}. "
            "Repeat that run's command, with --resume added."
        )
    moments: dict[int, dict[str, Any]] = {}
    try:
        for key in [key for key in tensors if key.startswith("optimizer.")]:
            _, index, name = key.split(".")
            moments.setdefault(int(index), {})[name] = tensors.pop(key)
        learner.networks.load_state_dict(tensors)
        learner.optimizer.load_state_dict(learner.optimizer.state_dict() | {"state": moments})
    except (RuntimeError, ValueError):
        raise damaged from None
    return notes.history
