"""What a point in each column of a table is worth, found by adding it and playing again."""

import functools
import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from deckwright.engine.chance import derive_seed
from deckwright.engine.game import Game
from deckwright.engine.players.player import Lineup
from deckwright.engine.provenance import Provenance, Result, provenance
from deckwright.engine.simulation.interventions import play_watched
from deckwright.engine.table_settings import Row
from deckwright.evaluation.audit.brief import TRAININGS, Conditions, Needs
from deckwright.evaluation.audit.contestants import Sample
from deckwright.evaluation.audit.figures import with_one_more
from deckwright.evaluation.audit.measuring.bench import Bench, set_up_benches
from deckwright.evaluation.audit.pipeline import frozen_players
from deckwright.evaluation.audit.players.recruiting import draws_sides, game_with_all_sides
from deckwright.evaluation.audit.subjects import card_actions
from deckwright.evaluation.matches.statistics import Estimate, Tally, independent_average
from deckwright.support.errors import InputError
from deckwright.support.progress import Bar, OnProgress

COST = "cost"
WORK = 3  # Times an audit's tournament.
MOST_ROWS = 24
MEASUREMENTS = 100  # About how many cells and columns there are.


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
    trainings: int = 1  # The independent trainings that it rests on. Commit 2790bcf had one.
    is_sound: bool = True  # Whether the players withstood their challengers.


@dataclass(frozen=True)
class Pricing:
    game: Game
    conditions: Conditions
    released: StatPrices | None = None  # This trial as commit 2790bcf ran it.

    outcome = StatPrices

    @staticmethod
    def check(game: Game) -> None:
        if not game.scoring.is_competitive:
            raise InputError("Prices need a game with opponents. Otherwise, sweep the setting.")
        if len(game.all_sides) < 2 or not (draws_sides(game) or game_with_all_sides(game)):
            raise InputError(
                "Prices need a game with 2 to 20 sides in play, such as warriors, so that a point "
                "can be given to one of them. Otherwise, sweep the setting."
            )

    def identity(self) -> Any:
        identity = self.conditions.identity(self.game) | {"prices": True}
        return identity | {"follows_up": True} if self.released else identity

    def follow_up(self, kept: StatPrices) -> "Pricing | None":
        return replace(self, released=kept) if kept.trainings == 1 else None

    def run(self, threads: int, on_progress: OnProgress) -> StatPrices:
        brief = replace(
            self.conditions.brief(self.game, threads),
            # A solution cannot play other rules, so agents are trained however small the game is.
            effort=replace(self.conditions.effort, most_positions=0),
            trainings=TRAININGS - 1 if self.released else TRAININGS,
        )
        rosters = frozen_players(
            brief, Needs(all_sides=True), Bar("", lambda label, share: on_progress(share))
        )
        prices = _Pricer(set_up_benches(brief, rosters, MEASUREMENTS).all_sides).prices()
        if self.released:
            old = {(each.table, each.column): each for each in self.released.prices}
            prices = [_with_one_more(each, old.get((each.table, each.column))) for each in prices]
        return StatPrices(
            **provenance(self.game, self.conditions.seed),
            effort=self.conditions.effort.name,
            prices=_in_cost(prices),
            trainings=TRAININGS,
            is_sound=rosters.is_sound,
        )


def _with_one_more(price: StatPrice, other: StatPrice | None) -> StatPrice:
    if other is None:
        return price
    rows = {
        name: with_one_more(each, TRAININGS - 1, other.by_row.get(name, each))
        for name, each in price.by_row.items()
    }
    points = with_one_more(price.points, TRAININGS - 1, other.points)
    return price.model_copy(update={"points": points, "by_row": rows})


def _in_cost(prices: list[StatPrice]) -> list[StatPrice]:
    costs = [each.points * -1 for each in prices if each.column == COST and each.points.high < 0]
    return [
        each.model_copy(update={"in_cost": each.points / costs[0]})
        if costs and each.column != COST
        else each
        for each in prices
    ]


def _columns(rows: Sequence[Row]) -> list[str]:
    """With the figures of their effects."""
    figures = (name for row in rows for name in row.figures())
    return list(dict.fromkeys([*type(rows[0]).model_fields, *figures]))


class _Pricer:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._game, self._agent = bench, bench.game, bench.roster.yardstick
        self._rewards = functools.cache(self._play)

    def prices(self) -> list[StatPrice]:
        definition, tables = self._game.definition, {}
        assert definition.sides is not None
        if definition.costs and definition.costs.table:
            tables[definition.costs.table] = self._card_owners(definition.costs.table)
        sides = enumerate(self._game.all_sides)
        tables[definition.sides.table] = {name: place for place, name in sides}
        cells = {
            (table, column): {
                name: owner
                for name, owner in list(owners.items())[:MOST_ROWS]
                if self._can_rise(table, name, column)
            }
            for table, owners in tables.items()
            for column in _columns(getattr(self._game.settings, table))
        }
        work = WORK * self._bench.brief.effort.work / sum(map(len, cells.values()))
        games = self._bench.matches.size(self._game, [self._agent.first], work)[0]
        return [self._price(*key, rows, games) for key, rows in cells.items() if rows]

    def _price(self, table: str, column: str, owners: Mapping[str, int], games: int) -> StatPrice:
        def gain(rows: list[str]) -> Estimate:
            def measure(sample: Sample) -> Estimate:
                return independent_average(
                    [
                        self._gain(sample, f"{table}.{row}", column, owners[row], games)
                        for row in rows
                    ]
                )

            return self._bench.matches.figure(measure, self._agent).interval

        by_row = {row: gain([row]) for row in owners}
        return StatPrice(
            table=table, column=column, points=gain([*owners]), in_cost=None, by_row=by_row
        )

    def _can_rise(self, table: str, name: str, column: str) -> bool:
        try:
            value = self._game.settings.value_at(f"{table}.{name}.{column}")[0]
            if type(value) is int:  # It may be the highest that its column allows.
                self._game.with_settings({f"{table}.{name}.{column}": value + 1})
        except InputError:
            return False
        return type(value) is int

    def _card_owners(self, table: str) -> dict[str, int]:
        """The cards that one side alone holds. A point on a shared card would help both."""
        held, random = [], self._bench.roster.random.first
        for side in range(len(self._game.all_sides)):
            game = self._game.seating([side] * self._game.seats)
            held.append(play_watched(game, Lineup(game, [random]), 0, np.arange(300), 1).offers > 0)
        actions = card_actions(self._game)
        holders = {
            row.name: np.flatnonzero(np.array(held)[:, actions[row.name]].any(axis=1))
            for row in getattr(self._game.settings, table)
            if row.name in actions
        }
        return {name: int(sides[0]) for name, sides in holders.items() if len(sides) == 1}

    def _gain(self, sample: Sample, row: str, column: str, owner: int, games: int) -> Estimate:
        # A row has its own deals, so rows are independent. Its columns share the unchanged games.
        changed, usual = (self._rewards(sample, row, each, owner, games) for each in (column, None))
        gains = (changed - usual) * self._game.scoring.score_of_a_reward
        return Tally.of(gains).estimate((-1, 1), self._bench.arena.family)

    def _play(
        self, sample: Sample, row: str, column: str | None, owner: int, games: int
    ) -> np.ndarray:
        """The owner's rewards, against each other side in turn and from each seat."""
        changed, brief, rewards = self._game, self._bench.brief, []
        if column:
            more = self._game.settings.value_at(f"{row}.{column}")[0] + 1
            changed = self._game.with_settings({f"{row}.{column}": more})
        others = [each for each in range(len(self._game.all_sides)) if each != owner]
        pairs = sample.against_the_next(self._agent, self._agent)
        seatings = self._game.scoring.seatings(2)
        each = max(round(games * sample.share / (len(seatings) * len(others) * len(pairs))), 1)
        for other, (seat, seating) in itertools.product(others, enumerate(seatings)):
            game = changed.seating([other if n else owner for n in seating], seen_as=self._game)
            for number, pair in enumerate(pairs):
                seed = derive_seed(brief.seed, row, other, sample.name, number)
                deals, lineup = game.seats * np.arange(each) + seat, Lineup(game, pair)
                rewards.append(play_watched(game, lineup, seed, deals, brief.threads).rewards)
        return np.concatenate(rewards)
