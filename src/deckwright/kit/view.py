"""What a seat observes, worked out from the parts that the author declared.

The compiled function follows a plan in the settings, so one text serves every game.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from deckwright.compiler.decorators import inline, noinline
from deckwright.compiler.intrinsics import address_of, array_at
from deckwright.engine.definition import Slice
from deckwright.engine.records import Record
from deckwright.engine.tabletop import places, sights
from deckwright.engine.tabletop.cards import holds
from deckwright.engine.tabletop.knowledge import sees
from deckwright.engine.tabletop.places import card_at, kind_of, knowers_at
from deckwright.kit.addresses import OF_SEAT, count_at, extra_of, place_of, reference
from deckwright.kit.layout import Layout
from deckwright.kit.parts import CardCount, Count, Deck, Place, Row
from deckwright.kit.sequential.values import Sort

COUNT, EQUALS, CARDS, SIZE, TOP, POSITIONS, SEAT, SEATS = range(8)
KEPT_NUMBER, KEPT_CARD, KEPT_SEAT = range(8, 11)
COUNT_SCALE = 10  # A count of this size is shown halfway from 0.5 to 1.
MOST_VIEW_ROWS = 1_000
_SQUASHED = f"as 0.5 + x / (2 |x| + {2 * COUNT_SCALE})"


class Shown(NamedTuple):
    """A slice, and the steps that fill equal shares of it."""

    slice: Slice
    steps: list[tuple[int, int]]


def plan_view(layout: Layout) -> tuple[list[Slice], list[tuple[int, int, int]]]:
    """The slices, and each step with the part that it reads and where it writes."""
    slices = [Slice("seat", "my seat", high=max(layout.seats - 1, 1))]
    slices.append(Slice("my_move", "1 if I am to move"))
    steps, start = [], len(slices)
    for shown in (*_parts(layout), *_progress(layout)):
        share = shown.slice.size // max(len(shown.steps), 1)
        steps += [(*step, start + at * share) for at, step in enumerate(shown.steps)]
        slices.append(shown.slice)
        start += shown.slice.size
    return slices, steps


def _parts(layout: Layout) -> Iterator[Shown]:
    blueprint = layout.blueprint
    for name, part in layout.parts.items():
        others = range(1, layout.owner_count(name))
        for whose, sides in ({"my_": [0], "their_": others} if part.each else {"": [0]}).items():
            parts = [blueprint.reference(name, side) for side in sides]
            if isinstance(part, Place):
                yield from _place(layout, part, whose + name, parts, is_own=whose == "my_")
            elif isinstance(part, Count) and part.one_of:
                words = [blueprint.words[word] for word in part.one_of]
                steps = [
                    (EQUALS, each | reference(0, extra=word)) for each in parts for word in words
                ]
                meaning = f"1 for each of {', '.join(part.one_of)}"
                yield Shown(Slice(whose + name, meaning, len(steps)), steps)
            elif isinstance(part, Count) and part.is_seat:
                meaning, size = "from me round the table: 1 for the seat", layout.seats * len(parts)
                yield Shown(Slice(whose + name, meaning, size), [(SEAT, each) for each in parts])
            elif isinstance(part, Count):
                meaning = f"the count x, {_SQUASHED}"
                yield Shown(
                    Slice(whose + name, meaning, len(parts)), [(COUNT, each) for each in parts]
                )


def _place(
    layout: Layout, part: Place, name: str, parts: list[int], is_own: bool
) -> Iterator[Shown]:
    def shown(suffix: str, step: int, meaning: str, size: int, high: float = 1) -> Shown:
        steps = [(step, each) for each in parts]
        return Shown(Slice(name + suffix, meaning, size * len(parts), high), steps)

    blueprint, cards = layout.blueprint, layout.size
    copies = "x / (x + 2) for the x copies of each card" if has_twins(layout) else "1 for each card"
    if part.seen_by in ("everyone", "owner" if is_own else "others"):
        yield shown("", CARDS, f"{copies} in it", cards)
    else:
        yield shown("", SIZE, "cards in it", 1, high=max(layout.all_copies, 1))
        if blueprint.shows_knowledge:
            yield shown("_expected", CARDS, f"{copies} that I expect in it, or a share", cards)
    if isinstance(part, Row):
        width = 1 + len(blueprint.of_kind(CardCount)) + len(blueprint.cards.plain_stats)
        meaning = "by position: 1 for a card, then its counts and its stats if I know it, each as "
        meaning += f"x / (x + {COUNT_SCALE // 2})"
        if part.seen_by != "everyone":
            width += cards
            meaning += ", then 1 for the card if I know it, and 0.5 for others that hints allow"
        yield shown("_positions", POSITIONS, meaning, part.size * width)
    elif part.ordered:
        known = ", if I know it" if isinstance(part, Deck) else ""
        yield shown("_top", TOP, f"1 for its top card{known}", cards)


def _progress(layout: Layout) -> Iterator[Shown]:
    """Where sequential rules have got to, and what they keep in mind there."""
    blueprint, program = layout.blueprint, layout.blueprint.program
    if program is None:
        return
    yield Shown(
        Slice("turn_", f"the turn x, {_SQUASHED}"), [(COUNT, reference(blueprint.offset("turn")))]
    )
    meaning = "from me round the table: 1 for whose turn it is, then 1 for each seat that is out"
    yield Shown(Slice("seats_", meaning, 2 * layout.seats), [(SEATS, 0)])
    asked = [
        (EQUALS, reference(blueprint.offset("choice_"), extra=n))
        for n in range(len(program.choices))
    ]
    names = ", ".join(choice.name for choice in program.choices)
    yield Shown(Slice("asked_", f"1 for the choice that is asked, of: {names}", len(asked)), asked)
    if blueprint.has_heroes:
        first, heroes = (
            blueprint.offset("hero_"),
            range(len(blueprint.cards.hero_rows(layout.settings))),
        )
        steps = [
            (EQUALS, reference(first, OF_SEAT, side, n))
            for side in range(layout.seats)
            for n in heroes
        ]
        yield Shown(Slice("heroes_", "from me round the table: 1 for the hero", len(steps)), steps)
    forms = {
        Sort.CARD: (KEPT_CARD, layout.size, "cards_kept_", "1 for the card in"),
        Sort.SEAT: (
            KEPT_SEAT,
            layout.seats,
            "seats_kept_",
            "from me round the table: 1 for the seat in",
        ),
        Sort.NUMBER: (KEPT_NUMBER, 1, "numbers_kept_", f"the value x, {_SQUASHED}, of"),
    }
    for sort, (step, size, name, meaning) in forms.items():
        if kept := [each for each in program.kept if each.sort == sort]:
            steps = [(step, reference(blueprint.offset("locals_") + each.slot)) for each in kept]
            variables = ", ".join(each.name for each in kept)
            yield Shown(
                Slice(name, f"{meaning} each variable in use: {variables}", size * len(kept)), steps
            )


def has_twins(layout: Layout) -> bool:
    return max(layout.kinds.copies_in_a_deck or layout.kinds.copies) > 1


@inline
def _squashed(count: int) -> float:
    return 0.5 + count / (2 * (abs(float(count)) + COUNT_SCALE))


@inline
def _show_cards(place: Record, r: Record, seat: int, observation: np.ndarray, start: int) -> None:
    """Those that it holds, or if the seat cannot tell, those that the seat expects."""
    listed_at = array_at(
        r.listed_at_.ctypes.data, 0 if r.is_listed_in_order_ else r.cards, np.int64
    )
    if sees(place.known_by | place.seen_by, seat):
        sights.write_seen_cards(observation, start, place, listed_at, r.has_twins_)
    else:
        sights.write_expected_cards(observation, start, place, listed_at, r.has_twins_, seat)


@inline
def _bounded(value: int) -> float:
    return value / (abs(float(value)) + COUNT_SCALE // 2)


@noinline
def _show_positions(row: Record, r: Record, seat: int, observation: np.ndarray, start: int) -> None:
    tabletop, stats = places.tabletop_of(row), r.plain_stats_
    shape = int(tabletop.counter_count), int(tabletop.piece_room)
    counters = array_at(address_of(tabletop) - 8 * int(tabletop.to_counters), shape, np.int64)
    kinds = 0 if row.seen_by == places.EVERYONE else r.cards
    for position in range(row.lined):
        at, card = start + position * (1 + len(counters) + stats + kinds), card_at(row, position)
        is_known, observation[at] = sees(knowers_at(row, position), seat), 1
        for counter in range(len(counters)):
            observation[at + 1 + counter] = _bounded(counters[counter, card // places.PIECE])
        at += 1 + len(counters)
        for stat in range(stats if is_known else 0):
            observation[at + stat] = _bounded(int(r.stats_[kind_of(card), stat]))
        for kind in range(kinds):
            may_be = 0.0 if holds(places.hints_of(row, card), kind) else 0.5
            is_the_card = is_known and kind == kind_of(card)
            observation[at + stats + r.listed_at_[kind]] = 1.0 if is_the_card else may_be


@inline
def _show_top(place: Record, r: Record, seat: int, observation: np.ndarray, start: int) -> None:
    top = int(place.lined) - 1
    is_fixed = top >= 0 and (place.lined > place.below or place.lined == place.size)
    if is_fixed and sees(knowers_at(place, top), seat):
        observation[start + r.listed_at_[card_at(place, top)]] = 1


@inline
def _show_kept(
    step: int, kept: int, s: Record, r: Record, seat: int, blank: np.ndarray, start: int
) -> None:
    """A variable in use is stored as twice its value, plus 1."""
    value = kept >> 1
    if kept and step == KEPT_NUMBER:
        blank[start] = _squashed(value)
    elif kept and step == KEPT_CARD and 0 <= kind_of(value) < r.cards:
        blank[start + r.listed_at_[kind_of(value)]] = 1
    elif kept and step == KEPT_SEAT and value >= 0:
        blank[start + (value - seat) % s.seats_] = 1


def observe_parts(s: Record, r: Record, seat: int, observation: np.ndarray, at: Record) -> None:
    observation[0], observation[1] = seat, s.mover == seat
    for row in range(r.view_rows_):
        step, part, start = r.view_[row, 0], r.view_[row, 1], r.view_[row, 2]
        if step == COUNT:
            observation[start] = _squashed(count_at(s, r, part, seat))
        elif step == CARDS:
            _show_cards(place_of(s, r, part, seat), r, seat, observation, start)
        elif step == SIZE:
            observation[start] = place_of(s, r, part, seat).size


def observe_knowledge(s: Record, r: Record, seat: int, observation: np.ndarray, at: Record) -> None:
    _observe_parts(s, r, seat, observation, at)
    for row in range(r.view_rows_):
        step, part, start = r.view_[row, 0], r.view_[row, 1], r.view_[row, 2]
        if step == EQUALS:
            observation[start] = count_at(s, r, part, seat) == extra_of(part)
        elif step == TOP:
            _show_top(place_of(s, r, part, seat), r, seat, observation, start)
        elif step == POSITIONS:
            _show_positions(place_of(s, r, part, seat), r, seat, observation, start)
        elif step == SEAT:
            observation[start + (count_at(s, r, part, seat) - seat) % s.seats_] = 1
        elif step == SEATS:
            for side in range(s.seats_):
                observation[start + side] = s.turn_seat_ == (seat + side) % s.seats_
                observation[start + s.seats_ + side] = s.out_ >> (seat + side) % s.seats_ & 1
        elif step >= KEPT_NUMBER:
            _show_kept(step, count_at(s, r, part, seat), s, r, seat, observation, start)


_observe_parts = inline(observe_parts)
