"""The `train` command."""

import warnings
from collections.abc import Sequence
from pathlib import Path

from deckwright.agents.loading import Opponents, bot_names, load_opponents
from deckwright.agents.neural import NeuralAgent
from deckwright.agents.stored import AGENT_FILE, SOLUTION_FILE, agent_files
from deckwright.api.common import POLICY_FILE, Changes, PathLike, picture_files, ready
from deckwright.engine.game import Game
from deckwright.engine.players.player import Player
from deckwright.engine.provenance import Provenance, provenance
from deckwright.games.loading import GameLike, load_game
from deckwright.support.errors import InputError, suggest
from deckwright.support.folders.result_folder import ResultFolder, open_folder
from deckwright.support.inputs import noting_inputs
from deckwright.support.progress import progress
from deckwright.training.logs import LOGS
from deckwright.training.loop import train_agent
from deckwright.training.plan import (
    CHECKPOINT_FILE,
    LEARNERS,
    OWN_LEARNER,
    SB3_LEARNER,
    SELF,
    Budget,
    CurvePoint,
    History,
    Plan,
)
from deckwright.training.recipe import BEST_RESPONSE, SELF_PLAY, configured_settings, load_recipe

CURVE_FILES = "curve.csv", "curve.svg"
TRAINING_FILES = AGENT_FILE, POLICY_FILE, *CURVE_FILES


class TrainResult(History, Provenance):
    out: Path
    opponents: list[str]


@noting_inputs()
def train(
    game: GameLike,
    out: PathLike,
    *,
    opponent: Opponents = None,
    steps: int | None = None,
    seconds: float | None = None,
    resume: bool = False,
    config: PathLike | None = None,
    learner: str = OWN_LEARNER,
    device: str = "cpu",
    settings: Changes = None,
    seed: int = 0,
    threads: int | None = None,
    overwrite: bool = False,
    show_progress: bool = False,
) -> TrainResult:
    """Train an agent and save it in `out`. The opponent is "self", any players, or every bot.

    In a cooperative game the others are partners, and by default the agent is its own.
    """
    loaded = load_game(game, settings)
    opponents, self_play = _opponents(loaded, opponent)
    _check_learner(learner, self_play or (loaded.scoring.is_cooperative and not opponents), device)
    section = SELF_PLAY if self_play else BEST_RESPONSE
    recipe = load_recipe(loaded.id, section, config)
    if steps is None and seconds is None:
        budget = Budget() if resume else Budget(recipe.steps)
    else:
        budget = Budget.checked(steps, seconds)
    threads = ready(loaded, 1 if threads is None else threads)

    if self_play:
        plan = Plan(loaded, [], True, budget, recipe, seed, yardsticks=opponents)
    else:
        start = _agent_to_exploit(opponents, recipe.width)
        plan = Plan(loaded, opponents, False, budget, recipe, seed, start, learner=learner)
    with open_folder(out, "train") as folder:
        _claim(folder, resume, overwrite)
        name = folder.path.resolve().name
        with progress(f"Training {name}", show_progress) as on_progress:
            training = train_agent(
                plan,
                name,
                threads=threads,
                device=device,
                folder=folder,
                resume=resume,
                configured=configured_settings(section, config),
                on_progress=on_progress,
            )
        logs = {each: (folder.path / each).read_bytes() for each in folder.working_files(LOGS)}
        folder.save(
            {**training_files(training.agent, loaded, seed, training.history.curve), **logs},
            spent=[*logs, *folder.working_files(CHECKPOINT_FILE)],
        )
    return TrainResult(
        **provenance(loaded, seed),
        **dict(training.history),
        out=folder.path,
        opponents=training.plan.trained_against,
    )


def training_files(
    agent: NeuralAgent, game: Game, seed: int, curve: Sequence[CurvePoint]
) -> dict[str, str | bytes]:
    from deckwright.report.charts import learning_curve  # It imports matplotlib, which is slow.

    rows = [f"{point.steps},{point.games},{point.reward:.6g}\n" for point in curve]
    contents = "".join(["steps,games,reward\n", *rows]), learning_curve(curve)
    curves = dict(zip(CURVE_FILES, contents, strict=True))
    return {**agent_files(agent, game, seed), **curves, **picture_files(game, agent)}


def _opponents(game: Game, opponent: Opponents) -> tuple[list[Player], bool]:
    named = list(opponent) if isinstance(opponent, list | tuple) else [opponent]
    self_play = SELF in named
    if self_play and (len(named) > 1 or game.scoring.is_solo):
        raise InputError(
            "The opponent self needs a game of several players, and no other opponent."
        )
    if game.scoring.is_cooperative and (self_play or opponent is None):
        return [], False  # With no rival to mislead, it learns as a lone player does.
    if game.scoring.is_competitive and (self_play or opponent is None):
        opponent = bot_names(game.definition)
    return load_opponents(game, opponent), self_play


def _agent_to_exploit(opponents: list[Player], width: int) -> NeuralAgent | None:
    """An exploiter that starts as a copy of its target need only find what the target missed."""
    if len(opponents) == 1 and isinstance(target := opponents[0], NeuralAgent):
        return target if target.network.width == width else None
    return None


def _check_learner(learner: str, self_play: bool, device: str) -> None:
    if learner not in LEARNERS:
        raise InputError(f"There is no learner {learner!r}. {suggest(learner, LEARNERS)}")
    if learner == SB3_LEARNER and self_play:
        raise InputError(
            "The learner sb3 needs fixed opponents. For self-play, leave out --learner."
        )
    if device == "cpu":
        return
    import torch  # It is slow to import.

    try:
        torch.zeros(1, device=device).cpu()
    except (RuntimeError, AssertionError, ImportError) as error:
        reason = str(error).partition("\n")[0][:200]
        raise InputError(f"The device {device!r} cannot be used: {reason}") from None
    if learner == OWN_LEARNER:
        message = f"The default learner runs on the CPU. Only --learner sb3 uses {device!r}."
        warnings.warn(message, stacklevel=4)


def _claim(folder: ResultFolder, resume: bool, overwrite: bool) -> None:
    if resume and not (folder.path / CHECKPOINT_FILE).is_file():
        reason = "its run finished" if folder.has_result else "no run got that far"
        raise InputError(
            f"{folder.path} has no checkpoint to resume, because {reason}. Leave out --resume."
        )
    if folder.working_files(CHECKPOINT_FILE) and not resume and not overwrite:
        raise InputError(f"{folder.path} holds an unfinished run. Add --resume, or --overwrite.")
    folder.refuse_beside([SOLUTION_FILE])
    # To resume, the checkpoint is read, and that names any fault in it.
    names = TRAINING_FILES if resume else [*TRAINING_FILES, CHECKPOINT_FILE]
    folder.claim(names, overwrite, resume)
