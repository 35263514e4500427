"""What a point in each column of a table is worth, found by adding it and playing again."""

import functools
import itertools
from dataclasses import dataclass
from typing import Any

import numpy as np

from deckwright.engine.chance import derive_seed
from deckwright.engine.game import Game
from deckwright.engine.interventions import play_watched
from deckwright.engine.player import Lineup
from deckwright.engine.provenance import Provenance, Result, provenance
from deckwright.evaluation.effort import EFFORTS
from deckwright.evaluation.lab import Lab
from deckwright.evaluation.statistics import Estimate, Tally, independent_average
from deckwright.evaluation.studies.jobs import Conditions
from deckwright.support.errors import InputError
from deckwright.support.progress import Report

COST = "cost"
WORK = 3  # Times an audit's tournament.
MOST_ROWS = 24


class StatPrice(Result):
    table: str
    column: str
    points: Estimate  # The score that one more adds, on one row, averaged over the rows.
    # The cost that one card could carry for it; None if cost has no clear effect.
    in_cost: Estimate | None
    by_row: dict[str, Estimate]


class StatPrices(Provenance):
    effort: str
    prices: list[StatPrice]


@dataclass(frozen=True)
class Pricing:
    game: Game
    conditions: Conditions

    outcome = StatPrices

    @staticmethod
    def check(game: Game) -> None:
        lab = Lab(game, EFFORTS["quick"], seed=0, threads=1)
        if len(lab.sides) < 2 or (lab.game_with_all_sides is lab.game and not lab.draws_sides):
            raise InputError(
                "Prices need a game with 2 to 20 sides in play, such as warriors, so that a point "
                "can be given to one of them. Otherwise, sweep the setting."
            )

    def identity(self) -> Any:
        return self.conditions.identity(self.game) | {"prices": True}

    def run(self, threads: int, report: Report) -> StatPrices:
        lab = Lab(self.game, self.conditions.effort, self.conditions.seed, threads)
        lab.pool.report = report
        prices = _Pricer(lab.with_all_sides).prices()
        return StatPrices(
            **provenance(self.game, self.conditions.seed),
            effort=self.conditions.effort.name,
            prices=prices,
        )


class _Pricer:
    def __init__(self, lab: Lab) -> None:
        self._lab, self._game, self._player = lab, lab.game, lab.pool.strongest
        if self._player.needs_recall:  # A solution cannot play other rules.
            self._player = lab.pool.training.agent
        self._rewards = functools.cache(self._play)

    def prices(self) -> list[StatPrice]:
        definition, tables = self._game.definition, {}
        assert definition.sides is not None
        if definition.costs and definition.costs.table:
            tables[definition.costs.table] = self._card_owners(definition.costs.table)
        tables[definition.sides.table] = {name: place for place, name in enumerate(self._lab.sides)}
        cells = {
            (table, column): {
                name: owner
                for name, owner in list(owners.items())[:MOST_ROWS]
                if self._has_number(table, name, column)
            }
            for table, owners in tables.items()
            for column in type(getattr(self._game.settings, table)[0]).model_fields
        }
        cells = {key: rows for key, rows in cells.items() if rows}
        count = sum(map(len, cells.values()))
        games = self._lab.size(self._game, [self._player], WORK * self._lab.effort.work / count)[0]
        gains = {
            key: {
                name: self._gain(f"{key[0]}.{name}.{key[1]}", owner, games, count + len(cells))
                for name, owner in rows.items()
            }
            for key, rows in cells.items()
        }
        means = {key: independent_average(list(rows.values())) for key, rows in gains.items()}
        cost = next(
            (mean * -1 for (_, column), mean in means.items() if column == COST and mean.high < 0),
            None,
        )
        return [
            StatPrice(
                table=key[0],
                column=key[1],
                points=means[key],
                in_cost=means[key] / cost if cost and key[1] != COST else None,
                by_row=rows,
            )
            for key, rows in gains.items()
        ]

    def _has_number(self, table: str, name: str, column: str) -> bool:
        try:
            return isinstance(self._game.settings.value_at(f"{table}.{name}.{column}")[0], int)
        except InputError:
            return False

    def _card_owners(self, table: str) -> dict[str, int]:
        """The cards that one side alone holds. A point on a shared card would help both."""
        assert self._game.definition.costs is not None
        held = []
        for side in range(len(self._lab.sides)):
            game = self._game.seating((side, side))
            held.append(
                play_watched(
                    game, Lineup(game, [self._lab.pool.random]), 0, np.arange(300), 1
                ).offers
                > 0
            )
        rows = zip(
            getattr(self._game.settings, table),
            self._game.definition.costs.of_cards(self._game.settings),
            strict=True,
        )
        holders = {
            row.name: np.flatnonzero(np.array(held)[:, self._game.action(action)])
            for row, action in rows
        }
        return {name: int(sides[0]) for name, sides in holders.items() if len(sides) == 1}

    def _gain(self, address: str, owner: int, games: int, family: int) -> Estimate:
        more = self._game.settings.value_at(address)[0] + 1
        # A row has its own deals, so rows are independent. Its columns share the unchanged games.
        row = address.rpartition(".")[0]
        gains = self._rewards(row, owner, games, (address, more)) - self._rewards(
            row, owner, games, None
        )
        return Tally.of(gains / 2).estimate((-1, 1), family)

    def _play(self, row: str, owner: int, games: int, change: tuple[str, int] | None) -> np.ndarray:
        """The owner's rewards, against each other side in turn and from both seats."""
        changed = self._game.with_settings(dict([change])) if change else self._game
        others, rewards = [each for each in range(len(self._lab.sides)) if each != owner], []
        for other, seat in itertools.product(others, range(2)):
            game = changed.seating((other, owner) if seat else (owner, other), seen_as=self._game)
            deals = 2 * np.arange(max(games // len(others) // 2, 1)) + seat
            seed = derive_seed(self._lab.pool.seed, row, other)
            rewards.append(
                play_watched(
                    game, Lineup(game, [self._player]), seed, deals, self._lab.threads
                ).rewards
            )
        return np.concatenate(rewards)
