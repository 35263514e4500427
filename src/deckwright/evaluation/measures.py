"""Things to measure, named as a designer would say them. docs/claims.md lists the phrases."""

import itertools
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from deckwright.agents.bot_file import parse_bot
from deckwright.agents.loading import SEARCH, bot_names
from deckwright.engine.batch import EVERY_SEAT, Batch
from deckwright.engine.game import Game
from deckwright.engine.jit import Function
from deckwright.engine.player import Player
from deckwright.engine.survey import count_numbers
from deckwright.evaluation.findings.cards import card_gain
from deckwright.evaluation.findings.options import bans_in, option_groups
from deckwright.evaluation.findings.snowball import UNKNOWN, lead_score
from deckwright.evaluation.lab import Lab
from deckwright.evaluation.statistics import Estimate, Tally, exactly
from deckwright.evaluation.units import Unit
from deckwright.support.errors import InputError, suggest

Part = Callable[[Lab], Estimate]


@dataclass(frozen=True)
class Measure:
    phrase: str
    unit: Unit
    parts: dict[str, Part]  # One, unless it is about every side or pair.
    needs_all_sides: bool = False

    def lab_for(self, lab: Lab) -> Lab:
        """The lab in whose arena its games are played."""
        return lab.with_all_sides if self.needs_all_sides else lab

    def of(self, lab: Lab) -> dict[str, Estimate]:
        return {label: part(lab) for label, part in self.parts.items()}


_PHRASES: dict[str, Callable[..., Measure]] = {}


def _phrase(pattern: str) -> Callable[[Function], Function]:
    """In the pattern, NAME is any name. The first phrase that fits is taken."""

    def register(method: Function) -> Function:
        _PHRASES[pattern.replace("NAME", "(`[^`]+`|.+?)")] = method
        return method

    return register


class _Reader:
    """One method for each phrase."""

    def __init__(self, game: Game, phrase: str) -> None:
        self._game, self._phrase = game, phrase
        sides = game.definition.sides
        self._sides = list(sides.names(game.settings)) if sides else []

    def _one(self, unit: Unit, part: Part, all_sides: bool = False) -> Measure:
        return Measure(self._phrase, unit, {"": part}, all_sides)

    def _by_sides(self, method: Callable[..., Estimate], cases: Iterable[Sequence[str]]) -> Measure:
        self._need(len(self._sides) > 1, "heroes or other sides in play")
        parts = {" against ".join(sides): _bound(method, *sides) for sides in cases}
        return Measure(self._phrase, "%", parts, needs_all_sides=True)

    def _known(self, name: str, names: list[str], what: str) -> str:
        if found := [each for each in names if each.casefold() == name.casefold()]:
            return found[0]
        raise InputError(f"{name!r} is not {what}. {suggest(name, names)}")

    def _player(self, name: str | None) -> Callable[[Lab], Player]:
        names = [*bot_names(self._game.definition), "strongest", "strategy", "blind", SEARCH]
        spoken = re.sub("(?i)^the (best|strongest)( player)?$", "strongest", name or "strongest")
        found = self._known(spoken, [*names, *self._sides], "a player of this game")
        if found not in names:
            raise InputError(f"{found} is a side, and here a player is needed: {', '.join(names)}.")
        return lambda lab: lab.pool.named(found)

    def _is_side(self, name: str) -> bool:
        return name.casefold() in map(str.casefold, self._sides)

    def _need(self, holds: object, what: str) -> None:
        if not holds:
            raise InputError(f"It needs {what}.")

    def _need_own_unit(self, unit: str | None) -> None:
        own = self._game.definition.turn_name
        fits = unit is None or unit.casefold().removesuffix("s") == own
        self._need(fits, f"the unit in which this game's length is counted: {own}s")

    @_phrase("seat ([01]) scores(?: with NAME)?")
    def seat(self, seat: str, name: str | None) -> Measure:
        self._need(self._game.seats == 2, "two players")
        player = self._player(name)

        def score(lab: Lab) -> Estimate:
            first = lab.seat_score(player(lab))
            return first.complement() if seat == "1" else first

        return self._one("%", score)

    @_phrase(r"(?:every|each) pair of \w+ scores")
    def every_pair(self) -> Measure:
        return self._by_sides(Lab.side_score, itertools.combinations(self._sides, 2))

    @_phrase(r"(?:every|each) \w+ scores")
    def every_side(self) -> Measure:
        return self._by_sides(Lab.field_score, [(side,) for side in self._sides])

    @_phrase("the (?:early )?lead(?:er)? (?:scores|decides(?: of games)?)")
    def lead(self) -> Measure:
        self._need(
            self._game.seats == 2 and self._game.definition.lead, "a game that says who leads"
        )
        return self._one("%", lead_score)

    @_phrase("NAME scores(?: against NAME)?")
    def score(self, name: str, other: str | None) -> Measure:
        self._need(
            self._game.seats == 2, 'two players. For one, write "averages" or "gets ... of the way"'
        )
        if self._is_side(name):
            named = [self._known(each, self._sides, "a side") for each in (name, other) if each]
            return self._one(
                "%", _bound(Lab.side_score if other else Lab.field_score, *named), True
            )
        player, opponent = self._player(name), self._player(other)
        return self._one("%", lambda lab: lab.score(player(lab), opponent(lab)))

    @_phrase("NAME gets of the way(?: from .*)?")
    def way(self, name: str) -> Measure:
        player = self._player(name)
        return self._one("%", lambda lab: lab.way(player(lab)))

    @_phrase("NAME averages")
    def reward(self, name: str) -> Measure:
        player = self._player(name)
        return self._one("reward", lambda lab: lab.reward(player(lab)))

    @_phrase("NAME beats NAME(?: by)?")
    def lead_over(self, name: str, other: str) -> Measure:
        player, rival = self._player(name), self._player(other)
        if self._game.seats == 2:
            return self._one(
                "points", lambda lab: lab.score(player(lab), rival(lab)) - exactly(0.5)
            )
        return self._one("reward", lambda lab: lab.reward(player(lab)) - lab.reward(rival(lab)))

    @_phrase("(?:stalemates(?: are)?|games stall)(?: of games)?(?: with NAME)?")
    def stalemates(self, name: str | None) -> Measure:
        player = self._player(name)
        return self._one("%", lambda lab: lab.mirror(player(lab)).stalemates)

    @_phrase(r"(?:every|each) pair of \w+ stalls(?: of games)?")
    def stalemates_of_pairs(self) -> Measure:
        pairs = itertools.combinations_with_replacement(self._sides, 2)
        return self._by_sides(Lab.side_stalemates, pairs)

    @_phrase("a staller reaches the limit(?: in)?(?: of games)?")
    def staller(self) -> Measure:
        self._need(self._game.seats == 2, "two players")
        return self._one(
            "%", lambda lab: lab.meeting(lab.pool.staller, lab.pool.strongest).stalemates
        )

    @_phrase(r"(?:the|a) game lasts(?: (\w+))??(?: on average)?(?: with NAME)?")
    def length(self, unit: str | None, name: str | None) -> Measure:
        self._need_own_unit(unit)
        player = self._player(name)

        def mean(lab: Lab) -> Estimate:
            turns = lab.mirror(player(lab)).length.of_each_game()
            return Tally.of(turns).estimate((turns.min(), turns.max()), lab.arena.family)

        return self._one("length", mean)

    @_phrase(r"games end by (\w+) (\d+)")
    def ends_within(self, unit: str, limit: str) -> Measure:
        self._need_own_unit(unit)

        def share(lab: Lab) -> Estimate:
            turns = lab.mirror(lab.pool.strongest).length.of_each_game()
            return Tally.of((turns <= int(limit)).astype(float)).estimate((0, 1), lab.arena.family)

        return self._one("%", share)

    @_phrase("banning NAME costs")
    def ban(self, name: str) -> Measure:
        option = self._known(name, list(option_groups(self._game)), "an option")
        return self._one("points", lambda lab: bans_in(lab.with_all_sides).cost(option), True)

    @_phrase("NAME is chosen(?: of the time)?")
    def chosen(self, name: str) -> Measure:
        option = self._known(name, list(option_groups(self._game)), "an option")
        return self._one("%", lambda lab: bans_in(lab.with_all_sides).chosen(option), True)

    @_phrase("NAME adds")
    def card(self, name: str) -> Measure:
        costs = self._game.definition.costs
        card = self._known(
            name, list(costs.of_cards(self._game.settings)) if costs else [], "a card with a cost"
        )
        return self._one(
            "points", lambda lab: card_gain(lab.with_all_sides, card) or UNKNOWN - UNKNOWN, True
        )

    @_phrase("NAME holds at the start(?: of)?(?: games)?")
    def opening(self, condition: str) -> Measure:
        [rule] = parse_bot(
            "", {"rule": [{"when": condition}]}, self._game.numbers, "The condition"
        ).rules
        self._need(not rule.filters, "named numbers of the situation, not of an option")

        def run(lab: Lab, games: int, seed: int) -> Estimate:
            batch = Batch(lab.game, games, [lab.pool.random], EVERY_SEAT)
            batch.begin(seed)
            situations, which = np.unique(
                count_numbers(lab.game, batch.states).situations, axis=0, return_inverse=True
            )
            holds = [
                rule.applies("", dict(zip(lab.game.numbers.names, each, strict=False)))
                for each in situations
            ]
            return Tally.of(np.array(holds, float)[which]).estimate((0, 1), lab.arena.family)

        return self._one(
            "%",
            lambda lab: lab.arena.trial(
                condition, lambda *size: run(lab, *size), lambda: (4_000, 50)
            ),
        )


def _bound(method: Callable[..., Estimate], *names: str) -> Part:
    return lambda lab: method(lab, *names)


def read_measure(game: Game, phrase: str) -> Measure:
    words = " ".join(phrase.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split()).rstrip(".")
    reader = _Reader(game, phrase)
    for pattern, method in _PHRASES.items():
        if found := re.fullmatch(pattern, words, re.IGNORECASE):
            try:
                measure: Measure = method(
                    reader, *(each and each.strip("`\"'") for each in found.groups())
                )
            except InputError as error:
                raise InputError(f"{phrase!r}: {error}") from None
            return measure
    raise InputError(
        f"{phrase!r} is nothing that can be measured. Write it like one of these: seat 0 scores; "
        "`A` scores against `B`; `A` gets of the way; `A` averages; the game lasts; "
        "stalemates are; every hero scores; banning `X` costs. docs/claims.md has them all."
    )
