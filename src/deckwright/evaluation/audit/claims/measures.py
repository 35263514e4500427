"""Things to measure, named as a designer would say them. docs/claims.md lists the phrases."""

import functools
import itertools
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from deckwright.agents.bot_file import parse_bot
from deckwright.agents.loading import SEARCH, bot_names
from deckwright.compiler.decorators import Function
from deckwright.engine.game import Game
from deckwright.engine.simulation.batch import EVERY_SEAT, Batch
from deckwright.engine.simulation.survey import count_numbers
from deckwright.evaluation.audit.brief import Needs
from deckwright.evaluation.audit.contestants import Contestant
from deckwright.evaluation.audit.figures import Figure
from deckwright.evaluation.audit.findings.evidence import Unit
from deckwright.evaluation.audit.measurements import NotTested
from deckwright.evaluation.audit.measuring.bans import ban_cost, chosen
from deckwright.evaluation.audit.measuring.bench import Bench, Benches
from deckwright.evaluation.audit.measuring.cards import card_excess
from deckwright.evaluation.audit.measuring.company import (
    halfway_leaders_score,
    reward_among_strangers,
    turns_sat_out,
)
from deckwright.evaluation.audit.measuring.openings import opening_gain
from deckwright.evaluation.audit.measuring.play import lead_score, why_no_lead_score
from deckwright.evaluation.audit.measuring.sides import field_score, side_score, side_stalemates
from deckwright.evaluation.audit.players.recruiting import draws_sides, game_with_all_sides
from deckwright.evaluation.audit.players.roster import BLIND, MOST_SIDES, ROLES, STRATEGY, STRONGEST
from deckwright.evaluation.audit.subjects import card_costs, costs_in_play, option_groups
from deckwright.evaluation.matches.match import Meeting
from deckwright.evaluation.matches.statistics import Estimate, Tally
from deckwright.support.errors import InputError, suggest
from deckwright.support.names import Names

Part = Callable[[Bench], Figure]

WITH_ALL_SIDES = Needs(all_sides=True)
OPENINGS, WORK_IN_AN_OPENING = 4_000, 50
_RANDOM_PLAY = r"`?random\S*(?: \w+)?"
_BEST_PLAY = r"(?:the )?`?(?:best|strongest|optimal)\S*(?: play\S*)?"


@dataclass(frozen=True)
class Measure:
    phrase: str
    unit: Unit
    parts: dict[str, Part]  # One, unless it is about every side, pair or card.
    needs: Needs
    turn_name: str = ""  # What a length counts.
    # It is asked first, because some games cannot give the parts a figure.
    why_untested: Callable[[Bench], NotTested | None] = lambda bench: None

    def bench_in(self, benches: Benches) -> Bench:
        return benches.all_sides if self.needs.all_sides else benches.usual


_PHRASES: dict[str, Callable[..., Measure]] = {}


def _phrase(pattern: str) -> Callable[[Function], Function]:
    """In the pattern, NAME is any name. The first phrase that fits is taken."""

    def register(method: Function) -> Function:
        _PHRASES[pattern.replace("NAME", "(`[^`]+`|.+?)")] = method
        return method

    return register


class _Reader:
    """One method for each phrase."""

    def __init__(self, game: Game, phrase: str, players: Sequence[str]) -> None:
        self._game, self._phrase, self._sides = game, phrase, game.all_sides
        self._players = [*bot_names(game.definition), *players, *ROLES, SEARCH]

    def _one(self, unit: Unit, part: Part, needs: Needs) -> Measure:
        return Measure(self._phrase, unit, {"": part}, needs, self._game.definition.turn_name)

    def _by_sides(self, method: Callable[..., Figure], cases: Iterable[Sequence[str]]) -> Measure:
        self._need_sides()
        parts = {" against ".join(sides): _bound(method, *sides) for sides in cases}
        return Measure(self._phrase, "%", parts, WITH_ALL_SIDES)

    def _known(self, name: str, names: list[str], what: str) -> str:
        if found := Names(names).find(name):
            return found
        raise InputError(f"{name!r} is not {what}. {suggest(name, names)}")

    def _player(self, name: str | None) -> str:
        spoken = re.sub("(?i)^the (best|strongest)( player)?$", STRONGEST, name or STRONGEST)
        found = self._known(spoken, [*self._players, *self._sides], "a player of this game")
        if found not in self._players:
            raise InputError(
                f"{found} is a side, and here a player is needed: {', '.join(self._players)}."
            )
        return found

    def _of_mirror(
        self, unit: Unit, name: str | None, read: Callable[[Bench, Contestant], Figure]
    ) -> Measure:
        player = self._player(name)

        def measure(bench: Bench) -> Figure:
            roster = bench.roster
            return read(bench, roster.experts if player == STRONGEST else roster.named(player))

        return self._one(unit, measure, _needs(player))

    def _of_option(self, unit: Unit, name: str, method: Callable[..., Figure]) -> Measure:
        option = self._known(name, list(option_groups(self._game)), "an option")
        return self._one(
            unit,
            lambda bench: method(bench, tuple(option_groups(bench.game)[option])),
            WITH_ALL_SIDES,
        )

    def _card(self, name: str) -> str:
        return self._known(name, list(_card_costs(self._game)), "a card with a cost")

    def _is_side(self, name: str) -> bool:
        return Names(self._sides).find(name) is not None

    def _need(self, holds: object, what: str) -> None:
        if not holds:
            raise InputError(f"It needs {what}.")

    def _need_opponents(self, otherwise: str = "") -> None:
        self._need(self._game.scoring.is_competitive, f"a game with opponents{otherwise}")

    def _need_lead(self) -> None:
        self._need_opponents()
        lead, is_two_sided = self._game.definition.lead, self._game.scoring.is_two_sided
        self._need(lead and (is_two_sided or lead.standing), "a game that says who leads")

    def _need_sides(self) -> None:
        self._need_opponents()
        self._need(len(self._sides) > 1, "heroes or other sides in play")
        self._need(
            _can_draw_sides(self._game), f"a deck for every side, and {MOST_SIDES} sides at most"
        )

    def _need_own_unit(self, unit: str | None) -> None:
        own = self._game.definition.turn_name
        fits = unit is None or unit.casefold().removesuffix("s") == own
        self._need(fits, f"the unit in which this game's length is counted: {own}s")

    @_phrase(r"seat (\d) scores(?: with NAME)?")
    def seat(self, seat: str, name: str | None) -> Measure:
        self._need_opponents()
        self._need(int(seat) < self._game.seats, f"a seat from 0 to {self._game.seats - 1}")
        return self._of_mirror("%", name, lambda bench, player: bench.seat_score(player, int(seat)))

    @_phrase("(?:every|each) seat scores(?: with NAME)?")
    def every_seat(self, name: str | None) -> Measure:
        seats = {f"seat {n}": self.seat(str(n), name) for n in range(self._game.seats)}
        parts = {label: each.parts[""] for label, each in seats.items()}
        return replace(seats["seat 0"], parts=parts)

    @_phrase("the (?:halfway leader|leader at halfway) (?:scores|wins)(?: of games)?")
    def halfway_leader(self) -> Measure:
        self._need_lead()
        return self._one("%", halfway_leaders_score, _needs(STRONGEST))

    @_phrase(r"an eliminated player (?:sits out|waits)(?: for)?(?: (\w+))?")
    def sitting_out(self, unit: str | None) -> Measure:
        self._need(self._game.definition.knocked_out, "a game that eliminates players")
        self._need_own_unit(unit)
        return self._one("length", turns_sat_out, _needs(STRONGEST))

    @_phrase("the (?:table wins|players win)(?: of games)?(?: with NAME)?")
    def table_wins(self, name: str | None) -> Measure:
        self._need(self._game.scoring.is_cooperative, "a cooperative game")

        def wins(bench: Bench, player: Contestant) -> Figure:
            return bench.of_mirror(player, lambda meeting: meeting.score_at(0)).within(0, 1)

        return self._of_mirror("%", name, wins)

    @_phrase("(?:strangers|separately trained partners) average")
    def strangers(self) -> Measure:
        self._need(self._game.scoring.is_cooperative, "a cooperative game")
        return self._one("reward", reward_among_strangers, _needs(STRONGEST))

    @_phrase(r"(?:every|each) pair of \w+ scores")
    def every_pair(self) -> Measure:
        return self._by_sides(side_score, itertools.combinations(self._sides, 2))

    @_phrase(r"(?:every|each) \w+ scores")
    def every_side(self) -> Measure:
        return self._by_sides(field_score, [(side,) for side in self._sides])

    @_phrase("the (?:early )?lead(?:er)? (?:scores|decides(?: of games)?)")
    def lead(self) -> Measure:
        self._need_lead()
        measure = self._one("%", lead_score, _needs(STRONGEST))
        return replace(measure, why_untested=why_no_lead_score)

    @_phrase("NAME scores(?: against NAME)?")
    def score(self, name: str, other: str | None) -> Measure:
        self._need_opponents('. Otherwise, write "averages" or "gets ... of the way"')
        if self._is_side(name):
            named = [self._known(each, self._sides, "a side") for each in (name, other) if each]
            self._need_sides()
            part = _bound(side_score if other else field_score, *named)
            return self._one("%", part, WITH_ALL_SIDES)
        players = self._player(name), self._player(other)
        return self._one("%", _bound(_score, *players), _needs(*players))

    @_phrase(f"NAME gets of the way(?: from {_RANDOM_PLAY} to {_BEST_PLAY})?")
    def way(self, name: str) -> Measure:
        player = self._player(name)

        def measure(bench: Bench) -> Figure:
            return bench.way(bench.roster.named(player))

        return self._one("%", measure, _needs(player, STRONGEST))

    @_phrase("NAME averages")
    def reward(self, name: str) -> Measure:
        player = self._player(name)
        needs = _needs(player, STRONGEST) if self._game.scoring.is_competitive else _needs(player)
        return self._one("reward", lambda bench: bench.reward(bench.roster.named(player)), needs)

    @_phrase("NAME beats NAME(?: by)?")
    def lead_over(self, name: str, other: str) -> Measure:
        players = self._player(name), self._player(other)
        if not self._game.scoring.is_competitive:
            return self._one("reward", _bound(_gap_in_reward, *players), _needs(*players))
        return self._one(
            "points",
            lambda bench: _score(bench, *players).mapped(1, -bench.scoring.fair_share),
            _needs(*players),
        )

    @_phrase("(?:stalemates(?: are)?|games stall)(?: of games)?(?: with NAME)?")
    def stalemates(self, name: str | None) -> Measure:
        return self._of_mirror("%", name, Bench.stalemates)

    @_phrase(r"(?:every|each) pair of \w+ stalls(?: of games)?")
    def stalemates_of_pairs(self) -> Measure:
        pairs = itertools.combinations_with_replacement(self._sides, 2)
        return self._by_sides(side_stalemates, pairs)

    @_phrase("a staller reaches the limit(?: in)?(?: of games)?")
    def staller(self) -> Measure:
        self._need_opponents()
        return self._one("%", Bench.forced_stalemates, Needs(strongest=True, staller=True))

    @_phrase(r"(?:the|a) game lasts(?: (\w+))??(?: on average)?(?: with NAME)?")
    def length(self, unit: str | None, name: str | None) -> Measure:
        self._need_own_unit(unit)
        return self._of_mirror("length", name, Bench.mean_length)

    @_phrase(r"games end by (\w+) (\d+)")
    def ends_within(self, unit: str, limit: str) -> Measure:
        self._need_own_unit(unit)

        def share(bench: Bench, meeting: Meeting) -> Estimate:
            ended = meeting.length.of_each_game() <= int(limit)
            return Tally.of(ended.astype(float)).estimate((0, 1), bench.arena.family)

        def measure(bench: Bench, player: Contestant) -> Figure:
            return bench.of_mirror(player, functools.partial(share, bench)).within(0, 1)

        return self._of_mirror("%", STRONGEST, measure)

    @_phrase("banning NAME costs")
    def ban(self, name: str) -> Measure:
        return self._of_option("points", name, ban_cost)

    @_phrase("NAME is chosen(?: of the time)?")
    def choice(self, name: str) -> Measure:
        return self._of_option("%", name, chosen)

    @_phrase("(?:every|each) card is(?: points)? (?:over|above) the curve")
    def every_card(self) -> Measure:
        self._need(_card_costs(self._game), "cards with a cost")
        bad = self._game.definition.meant_to_be_bad
        cards = [each for each in _costs_in_play(self._game) if each not in bad]
        parts = {card: _bound(card_excess, card) for card in cards}
        return Measure(self._phrase, "points", parts, WITH_ALL_SIDES)

    @_phrase("NAME is(?: points)? (?:over|above) the curve")
    def one_card(self, name: str) -> Measure:
        return self._one("points", _bound(card_excess, self._card(name)), WITH_ALL_SIDES)

    @_phrase("NAME adds")
    def card_in_an_opening(self, name: str) -> Measure:
        card, costs = self._card(name), self._game.definition.costs
        self._need(costs and costs.exchange, "a hand that is drawn from a deck")
        return self._one("points", _bound(opening_gain, card), WITH_ALL_SIDES)

    @_phrase("NAME holds at the start(?: of)?(?: games)?")
    def opening(self, condition: str) -> Measure:
        [rule] = parse_bot(
            "", {"rule": [{"when": condition}]}, self._game.numbers, "The condition"
        ).rules
        self._need(not rule.filters, "named numbers of the situation, not of an option")

        def run(bench: Bench, games: int, seed: int) -> Figure:
            game = bench.game
            batch = Batch(game, games, [bench.roster.random.first], EVERY_SEAT)
            batch.begin(seed)
            situations, which = np.unique(
                count_numbers(game, batch.states).situations, axis=0, return_inverse=True
            )
            holds = [
                rule.applies("", dict(zip(game.numbers.names, each, strict=False)))
                for each in situations
            ]
            share = Tally.of(np.array(holds, float)[which]).estimate((0, 1), bench.arena.family)
            return Figure(**dict(share))

        def measure(bench: Bench) -> Figure:
            size = OPENINGS, WORK_IN_AN_OPENING
            return bench.arena.trial(condition, functools.partial(run, bench), lambda: size)

        return self._one("%", measure, Needs())


# With hundreds of cards, these are too slow to work out again for each claim.
_card_costs = functools.lru_cache(maxsize=1)(card_costs)
_costs_in_play = functools.lru_cache(maxsize=1)(costs_in_play)


@functools.lru_cache(maxsize=1)
def _can_draw_sides(game: Game) -> bool:
    return bool(draws_sides(game) or game_with_all_sides(game))


def _needs(*players: str) -> Needs:
    return Needs(strongest=STRONGEST in players, strategies=bool({STRATEGY, BLIND} & {*players}))


def _bound(method: Callable[..., Figure], *names: str) -> Part:
    return lambda bench: method(bench, *names)


def _pair(bench: Bench, name: str, other: str) -> tuple[Contestant, Contestant]:
    """A bot that turns out to be the strongest is measured against the agent, not itself."""
    roster = bench.roster
    player, rival = roster.named(name), roster.named(other)
    if other == STRONGEST:
        return player, roster.rival_of(player)
    return roster.rival_of(rival) if name == STRONGEST else player, rival


def _score(bench: Bench, name: str, other: str) -> Figure:
    return bench.score(*_pair(bench, name, other))


def _gap_in_reward(bench: Bench, name: str, other: str) -> Figure:
    player, rival = _pair(bench, name, other)
    return bench.matches.figure(
        lambda sample: bench.lone_reward(sample, player) - bench.lone_reward(sample, rival),
        player,
        rival,
    )


def read_measure(game: Game, phrase: str, players: Sequence[str] = ()) -> Measure:
    words = " ".join(phrase.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split()).rstrip(".")
    reader = _Reader(game, phrase, players)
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
