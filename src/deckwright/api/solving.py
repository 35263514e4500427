"""The `solve` command."""

import contextlib
import time
from collections.abc import Sequence

from deckwright.agents.exact.solver import DEFAULT_EXPLOITABILITY, Solver
from deckwright.agents.loading import PlayerLike, load_players
from deckwright.agents.stored import AGENT_FILE, SOLUTION_FILE, solution_files
from deckwright.api.common import POLICY_FILE, Changes, PathLike, picture_files, ready
from deckwright.engine.provenance import provenance
from deckwright.evaluation.players.solving import SolveResult, odds_table
from deckwright.games.loading import GameLike, load_game
from deckwright.support.errors import InputError
from deckwright.support.folders.result_folder import open_folder
from deckwright.support.inputs import noting_inputs
from deckwright.support.progress import progress
from deckwright.training.plan import CHECKPOINT_FILE


@noting_inputs()
def solve(
    game: GameLike,
    out: PathLike | None = None,
    *,
    players: PlayerLike | Sequence[PlayerLike] = (),
    odds: bool = False,
    exploitability: float = DEFAULT_EXPLOITABILITY,
    settings: Changes = None,
    overwrite: bool = False,
    show_progress: bool = False,
) -> SolveResult:
    """Solve a small game, and save the solution in `out` as a player, if that is given.

    It also measures `players` exactly, and with `odds` makes the game's table of odds.
    """
    loaded = load_game(game, settings)
    if not exploitability > 0:
        raise InputError(f"exploitability is {exploitability}: it should be over 0.")
    measured = load_players(loaded, players)
    ready(loaded, threads=1)
    with contextlib.nullcontext() if out is None else open_folder(out, "solve") as folder:
        if folder:
            folder.refuse_beside([AGENT_FILE, CHECKPOINT_FILE])
            folder.claim([SOLUTION_FILE, POLICY_FILE], overwrite)
        with progress("Working out the odds", show_progress and odds) as on_progress:
            table = odds_table(loaded, on_progress) if odds else None
        solver, began = Solver(loaded), time.perf_counter()
        with progress("Solving", show_progress) as on_progress:
            solution, strength = solver.solve(exploitability, on_progress)
        seconds = time.perf_counter() - began
        strengths = {each.name: solver.measure(each) for each in measured}
        if folder:
            folder.save(solution_files(solution, loaded) | picture_files(loaded, solution))
    has_converged = strength.exploitability <= exploitability
    return SolveResult(
        **provenance(loaded, seed=0),
        **dict(strength),
        has_converged=has_converged,
        has_one_value=loaded.scoring.has_one_value,
        is_optimal=has_converged and loaded.scoring.has_one_value,
        situations=solver.situations,
        seconds=seconds,
        out=folder.path if folder else None,
        players=strengths,
        odds=table,
    )
