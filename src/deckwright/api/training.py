"""The `train` command."""

from pathlib import Path

from deckwright.agents.loading import Opponents, bot_names, load_opponents
from deckwright.agents.stored import AGENT_FILE, SOLUTION_FILE, save_agent
from deckwright.api.common import POLICY_FILE, Changes, PathLike, ready, save_pictures
from deckwright.engine.game import Game
from deckwright.engine.player import Player
from deckwright.engine.provenance import Provenance, provenance
from deckwright.games.loading import GameLike, load_game
from deckwright.support.errors import InputError
from deckwright.support.files import claim_folder, write_atomically
from deckwright.support.progress import progress
from deckwright.training.plan import CHECKPOINT_FILE, SELF, Budget, History, Plan, Training
from deckwright.training.recipe import BEST_RESPONSE, SELF_PLAY, load_recipe

CURVE_FILES = "curve.csv", "curve.svg"


class TrainResult(History, Provenance):
    out: Path
    opponents: list[str]


def train(
    game: GameLike,
    out: PathLike,
    *,
    opponent: Opponents = None,
    steps: int | None = None,
    seconds: float | None = None,
    resume: bool = False,
    config: PathLike | None = None,
    device: str = "cpu",
    settings: Changes = None,
    seed: int = 0,
    threads: int | None = None,
    overwrite: bool = False,
    show_progress: bool = False,
) -> TrainResult:
    """Train an agent and save it in `out`. The opponent is "self", any players, or every bot."""
    loaded, folder = load_game(game, settings), Path(out).expanduser()
    opponents, self_play = _opponents(loaded, opponent)
    recipe = load_recipe(loaded.id, SELF_PLAY if self_play else BEST_RESPONSE, config)
    if steps is None and seconds is None:
        budget = Budget() if resume else Budget(recipe.steps)
    else:
        budget = Budget.checked(steps, seconds)
    threads = ready(loaded, 1 if threads is None else threads)
    _claim(folder, resume, overwrite)

    from deckwright.training.loop import train_agent  # It imports torch, which is slow.

    name = folder.resolve().name
    with progress(f"Training {name}", show_progress) as report:
        training = train_agent(
            Plan(loaded, opponents, self_play, budget, recipe, seed),
            name,
            threads=threads,
            device=device,
            folder=folder,
            resume=resume,
            report=report,
        )
    save_training(folder, training)
    (folder / CHECKPOINT_FILE).unlink(missing_ok=True)
    return TrainResult(
        **provenance(loaded, seed),
        **dict(training.history),
        out=folder,
        opponents=training.plan.trained_against,
    )


def save_training(folder: Path, training: Training) -> None:
    from deckwright.report.charts import learning_curve  # It imports matplotlib, which is slow.

    game, curve = training.plan.game, training.history.curve
    save_agent(folder, training.agent, game, training.plan.seed)
    rows = [f"{point.steps},{point.games},{point.reward:.6g}\n" for point in curve]
    contents = "".join(["steps,games,reward\n", *rows]), learning_curve(curve)
    for name, content in zip(CURVE_FILES, contents, strict=True):
        write_atomically(folder / name, content)
    save_pictures(folder, game, training.agent)


def _opponents(game: Game, opponent: Opponents) -> tuple[list[Player], bool]:
    named = list(opponent) if isinstance(opponent, list | tuple) else [opponent]
    self_play = SELF in named
    if self_play and (len(named) > 1 or game.seats == 1):
        raise InputError("The opponent self needs a two-player game, and no other opponent.")
    if game.seats == 2 and (self_play or opponent is None):
        opponent = bot_names(game.definition)
    return load_opponents(game, opponent), self_play


def _claim(folder: Path, resume: bool, overwrite: bool) -> None:
    unfinished = (folder / CHECKPOINT_FILE).is_file()
    if resume and not unfinished:
        reason = "its run finished" if (folder / AGENT_FILE).is_file() else "no run got that far"
        raise InputError(f"{folder} has no checkpoint to resume, because {reason}.")
    if unfinished and not resume and not overwrite:
        raise InputError(f"{folder} holds an unfinished run. Add --resume, or --overwrite.")
    names = [AGENT_FILE, POLICY_FILE, *CURVE_FILES]
    claim_folder(folder, names, overwrite or resume, never=[SOLUTION_FILE])
