"""The `solve` command."""

import time
from collections.abc import Sequence
from pathlib import Path

from deckwright.agents.exact.solver import DEFAULT_EXPLOITABILITY, Solver
from deckwright.agents.loading import PlayerLike, load_players
from deckwright.agents.stored import AGENT_FILE, SOLUTION_FILE, save_solution
from deckwright.api.common import POLICY_FILE, Changes, PathLike, ready, save_pictures
from deckwright.engine.provenance import provenance
from deckwright.evaluation.solving import SolveResult, odds_table
from deckwright.games.loading import GameLike, load_game
from deckwright.support.errors import InputError
from deckwright.support.files import claim_folder
from deckwright.support.progress import progress
from deckwright.training.plan import CHECKPOINT_FILE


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
    loaded, folder = load_game(game, settings), None if out is None else Path(out).expanduser()
    if not exploitability > 0:
        raise InputError(f"exploitability is {exploitability}: it should be over 0.")
    measured = load_players(loaded, players)
    ready(loaded, threads=1)
    if folder:
        claim_folder(
            folder, [SOLUTION_FILE, POLICY_FILE], overwrite, never=[AGENT_FILE, CHECKPOINT_FILE]
        )
    with progress("Working out the odds", show_progress and odds) as report:
        table = odds_table(loaded, report) if odds else None
    solver, began = Solver(loaded), time.perf_counter()
    with progress("Solving", show_progress) as report:
        solution, strength = solver.solve(exploitability, report)
    seconds = time.perf_counter() - began
    strengths = {each.name: solver.measure(each) for each in measured}
    if folder:
        save_solution(folder, solution, loaded)
        save_pictures(folder, loaded, solution)
    return SolveResult(
        **provenance(loaded, seed=0),
        **dict(strength),
        situations=solver.situations,
        seconds=seconds,
        out=folder,
        players=strengths,
        odds=table,
    )
