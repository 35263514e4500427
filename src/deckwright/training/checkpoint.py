"""A run in progress, as one safetensors file: its networks, its optimizer, and its plan as JSON."""

import dataclasses
import hashlib
from collections.abc import Collection
from pathlib import Path
from typing import Literal

import numpy as np
import safetensors
import safetensors.numpy
from pydantic import ValidationError

from deckwright.agents.identity import player_digest
from deckwright.engine.provenance import Origin, origin
from deckwright.support.errors import InputError
from deckwright.support.folders.result_folder import ResultFolder
from deckwright.training.learner import Learner
from deckwright.training.plan import CHECKPOINT_FILE, OWN_LEARNER, Budget, History, Plan
from deckwright.training.recipe import Recipe
from deckwright.training.tensors import Tensors


class _Notes(Origin):
    format: Literal[1] = 1
    opponents: list[tuple[str, str]]  # Names and descriptions.
    digests: list[str] | None = None  # Of those that it trains against. Not in version 0.2.0.
    self_play: bool
    learner: str = OWN_LEARNER
    budget: Budget
    recipe: Recipe
    history: History


def _notes(plan: Plan, history: History) -> _Notes:
    return _Notes(
        **origin(plan.game, plan.seed),
        opponents=[(each.name, each.description) for each in (*plan.opponents, *plan.yardsticks)],
        digests=[player_digest(each, plan.game) for each in plan.opponents],
        self_play=plan.self_play,
        learner=plan.learner,
        budget=plan.budget,
        recipe=plan.recipe,
        history=history,
    )


def damaged(path: Path) -> InputError:
    return InputError(f"{path} is damaged. Start again with --overwrite.")


def save_checkpoint(folder: ResultFolder, learner: Learner, plan: Plan, history: History) -> None:
    tensors = {name: np.array(each, order="C") for name, each in learner.state().items()}
    notes = _notes(plan, history).model_dump_json()
    metadata = {"deckwright": notes, "sha256": _checksum(notes, tensors)}
    folder.keep(CHECKPOINT_FILE, safetensors.numpy.save(tensors, metadata))


def _checksum(notes: str, tensors: Tensors) -> str:
    checksum = hashlib.sha256(notes.encode())
    for name, tensor in sorted(tensors.items()):
        checksum.update(f"{name} {tensor.dtype} {tensor.shape}".encode() + tensor.tobytes())
    return checksum.hexdigest()


def _read(path: Path) -> tuple[_Notes, Tensors]:
    try:
        with safetensors.safe_open(path, "np") as file:
            metadata = file.metadata() or {}
        notes = _Notes.model_validate_json(metadata.get("deckwright", ""))
        state = safetensors.numpy.load_file(path)
    except (safetensors.SafetensorError, ValidationError):
        raise damaged(path) from None
    if notes.files is None and "sha256" not in metadata:  # Version 0.2.0 kept no checksum.
        is_whole = all(np.isfinite(each).all() for each in state.values())
    else:
        is_whole = metadata.get("sha256") == _checksum(metadata["deckwright"], state)
    if not is_whole:
        raise damaged(path)
    return notes, state


def _check_unedited(path: Path, notes: _Notes, plan: Plan) -> None:
    edited = notes.edited_files(plan.game) if notes.game == plan.game.id else []
    for (name, _), digest, opponent in zip(
        notes.opponents, notes.digests or (), plan.opponents, strict=False
    ):
        if name == opponent.name and digest != player_digest(opponent, plan.game):
            edited.append(f"the opponent {name}")
    if edited:
        raise InputError(
            f"{path} is from before a change to {', '.join(edited)}. "
            "Undo the change, or start again with --overwrite."
        )


def resumed(path: Path, plan: Plan, configured: Collection[str]) -> tuple[Plan, History, Tensors]:
    """The plan to go on with, how far it has come, and its learner's state.

    The run keeps the training settings that it began with, though the defaults may have changed.
    Those that the user has `configured` must agree. Without a budget, it keeps that too.
    """
    notes, state = _read(path)
    _check_unedited(path, notes, plan)
    history, budget = notes.history, notes.budget if plan.budget == Budget() else plan.budget
    recipe = notes.recipe.model_copy(update=plan.recipe.model_dump(include={*configured}))
    wanted = dict(_notes(plan, history)) | {"budget": notes.budget, "recipe": recipe}
    changed = [
        name
        for name, value in notes
        if wanted[name] != value and name not in ("files", "digests", "settings")
    ]
    if notes.game == plan.game.id and (settings := notes.other_settings(plan.game)):
        changed.append(f"settings ({', '.join(settings)})")
    if changed:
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
