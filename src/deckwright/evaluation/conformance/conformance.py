"""The checks that every game must pass, whatever its rules and settings."""

import hashlib
import random
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from deckwright.agents.loading import load_player
from deckwright.compiler.faults import RulesError
from deckwright.engine.game import Game
from deckwright.engine.scoring import rewards_agree
from deckwright.engine.table import Table
from deckwright.evaluation.conformance.diagnosis import leaking_line
from deckwright.evaluation.conformance.twin_games import (
    Twins,
    part_redealt_differently,
    twin_positions,
)

LONGEST_GAME = 200_000


class ConformanceError(AssertionError):
    pass


@dataclass
class Conformance:
    """What the checks saw. A leak can show only in redeals that changed something."""

    decisions: int = 0
    redeals: int = 0
    redeals_that_changed_cards: int = 0
    twins: int = 0  # Pairs of positions that differ, though a seat cannot tell them apart.


def random_game(game: Game, seed: int) -> Iterator[Table]:
    """The table before each decision of a game of random moves, and at its end."""
    table, chooser = Table(game, seed), random.Random(seed)
    for _ in range(LONGEST_GAME):
        yield table
        if table.over:
            return
        table.play(chooser.choice(_options(table)))
    raise ConformanceError(f"Seed {seed}: the game had not ended after {LONGEST_GAME:,} decisions.")


def check_game(game: Game, seeds: range, seen: Conformance | None = None) -> Conformance:
    """Play a random game for each seed, and raise ConformanceError at the first fault."""
    seen = seen or Conformance()
    for seed in seeds:
        cards: Counter[Any] = Counter()
        for table in random_game(game, seed):
            cards = cards or _cards(table)  # A draft can come before there are any.
            if not game.definition.is_sequential:  # Only sequential rules can bring in cards.
                _check_cards(table, cards)
            _check_rewards(table)
            for seat in range(game.seats):
                seen.redeals += 1
                redealt = table.redealt(seat, seen.redeals)
                seen.redeals_that_changed_cards += table.state.tobytes() != redealt.state.tobytes()
                _check_cards(redealt, _cards(table), " in a redeal")
                _check_no_leak(table, redealt, seat, "were redealt")
                _check_redeal_agrees(table, redealt, seat)
            seen.decisions += not table.over
        for twins in twin_positions(game, seed):
            _check_twins(twins, seen)
    return seen


def fingerprint(game: Game, seed: int) -> str:
    """A digest of everything in a random game, to compare compiled and uncompiled play."""
    digest = hashlib.sha256()
    for table in random_game(game, seed):
        views = [_view(table, seat) for seat in range(game.seats)]
        fields = [table.state[name].tolist() for name in table.state.dtype.names]
        digest.update(repr((fields, views)).encode())
    return digest.hexdigest()


def _require(table: Table, holds: bool, fault: str) -> None:
    if not holds:
        raise ConformanceError(f"{fault}\n{table.describe(max(table.mover, 0))}")


def _options(table: Table) -> list[int]:
    game = table.game
    _require(table, table.mover in range(game.seats), f"The mover is {table.mover}.")
    try:
        options = table.legal()
    except RulesError as dead_end:
        raise ConformanceError(f"{dead_end}\n{table.describe(table.mover)}") from None
    _require(table, options == sorted(set(options)), f"Options are not in rising order: {options}.")
    in_range = options[0] >= 0 and options[-1] < len(game.action_names)
    _require(table, in_range, f"An option has no name: {options}.")
    _require(
        table, len(options) <= game.most_options, "There are more than `most_options` options."
    )
    return options


def _cards(table: Table) -> Counter[Any]:
    return Counter(table.game.definition.cards(table.state, table.game.rules, table.game.settings))


def _check_cards(table: Table, at_start: Counter[Any], when: str = "") -> None:
    now = _cards(table)
    fault = f"Cards were lost ({list(at_start - now)}) or gained ({list(now - at_start)}){when}."
    _require(table, now == at_start, fault)


def _check_rewards(table: Table) -> None:
    low, high = table.game.reward_range
    rewards = table.rewards
    within = all(low - 1e-9 <= reward <= high + 1e-9 for reward in rewards)
    _require(table, within or not table.over, f"The rewards {rewards} are outside `reward_range`.")
    agree = rewards_agree(table.state.reward, table.game.seats, table.game.scoring.teams)
    _require(table, agree, f"The rewards {rewards} do not cancel, or differ between partners.")


def _view(table: Table, seat: int) -> dict[str, Any]:
    """Everything that the seat's player is given."""
    game = table.game
    observation = table.observe(seat)
    _require(table, bool(np.isfinite(observation).all()), "The observation is not finite.")
    view: dict[str, Any] = {
        f"the observation's {name}": observation[place].tolist()
        for name, place in game.layout.items()
    }
    view |= {"the text": table.describe(seat), "the mover": table.mover}
    if table.mover == seat:
        view["the mask"] = options = _options(table)
        numbers = [table.numbers(option) for option in options]
        for name in game.numbers.names:
            view[f"the number {name}"] = [each[name] for each in numbers]
        for name in game.definition.code_bots:
            view[f"the bot {name}"] = table.ask(load_player(game, name))
    return view


def _check_no_leak(table: Table, redealt: Table, seat: int, change: str) -> None:
    before, after = _view(table, seat), _view(redealt, seat)
    for part, value in before.items():
        if after[part] != value:
            line = leaking_line(table, redealt, _source(table.game, part), seat)
            raise ConformanceError(
                f"Hidden cards leak to seat {seat}: {part} changed when they {change}. Use "
                f"only what that seat can see.\n{line}\n"
                f"The position:\n{table.describe(seat)}"
            )


def _check_redeal_agrees(table: Table, redealt: Table, seat: int) -> None:
    game = table.game
    if game.knowledge and (
        place := game.knowledge.contradicted(table.state, redealt.state, game.settings, seat)
    ):
        raise ConformanceError(
            f"A redeal contradicts what seat {seat} has seen of {place}.\n{table.describe(seat)}"
        )


def _check_twins(twins: Twins, seen: Conformance) -> None:
    real, other, seat = twins
    if real.state.tobytes() == other.state.tobytes():
        return
    seen.twins += 1
    _check_no_leak(real, other, seat, "were exchanged")
    if part := part_redealt_differently(twins):
        cause = f"The redeal must deal `{part}` afresh, from what the seat has seen alone."
        if part in ("locals_", "site_"):
            cause = (
                "Hidden cards decide which line of the rules asks a choice, or what a variable "
                "holds there. Ask first and test the cards afterwards, or show them."
            )
        raise ConformanceError(
            f"Hidden cards leak to seat {seat}: two games that it cannot tell apart are redealt "
            f"with different odds, so a search could read them. {cause}\n"
            f"The position:\n{real.describe(seat)}"
        )


def _source(game: Game, part: str) -> Callable[..., Any]:
    """The function that gives this part of a view."""
    definition, numbers = game.definition, game.numbers.of_situation | game.numbers.of_option
    sources: dict[str, Callable[..., Any]] = {
        "the text": definition.describe,
        "the mask": definition.legal,
    }
    sources |= {f"the number {name}": each for name, each in numbers.items()}
    sources |= {f"the bot {name}": each for name, each in definition.code_bots.items()}
    return sources.get(part, definition.observe)
