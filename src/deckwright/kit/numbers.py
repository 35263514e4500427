"""The named numbers that follow from a game's parts, cards and choices."""

import re
from collections.abc import Callable
from typing import Any

from deckwright.compiler.intrinsics import count_bits
from deckwright.engine.definition import Member, Numbers, flag_for
from deckwright.engine.records import Record
from deckwright.engine.tabletop import places
from deckwright.engine.tabletop.knowledge import sees
from deckwright.kit import actions
from deckwright.kit.actions import TYPE, VALUE, option_card, option_kind
from deckwright.kit.addresses import (
    OF_SEAT,
    count_at,
    extra_of,
    place_at,
    place_of,
    reference,
    words_at,
)
from deckwright.kit.blueprint import Blueprint
from deckwright.kit.parts import CardCount, Count, Hand, Place, Row
from deckwright.kit.seating import is_in, next_seat
from deckwright.kit.sequential.program import Program
from deckwright.kit.tabled_cards import TabledCards
from deckwright.kit.text import spoken
from deckwright.kit.verbs.reading import chance_in
from deckwright.support.names import slug

Family = Callable[[Record, Record, int, int], Any]


CHOSEN = "chosen_players_"  # It begins the names of the numbers of a seat that is an option.


class DerivedNumbers:
    """The author's own numbers keep their names."""

    def __init__(self, numbers: Numbers, blueprint: Blueprint) -> None:
        self._numbers, self._blueprint = numbers, blueprint
        self._sides = {"my_": 0, "their_": 1} if blueprint.seat_counts[-1] > 1 else {"my_": 0}

    def add(self) -> None:
        numbers, blueprint, program = self._numbers, self._blueprint, self._blueprint.program
        if program:
            self._add_choices(program)
        authors = {*numbers.of_situation}
        self._add_parts()
        if program:
            self._add_progress(program)
        if blueprint.most_seats > 2:
            self._add_for_larger_tables(self._of_other_seats)
        meant = {name for name in numbers.of_situation if self._is_described(name)}
        numbers.derived = frozenset(numbers.of_situation) - authors - meant
        for name in blueprint.cards.meanings:
            self.add_stat(name)
        for at, move in enumerate(blueprint.moves):
            self._option(flag_for(move), f"1 for {move}", _is_move, at)
        if program:
            self._add_option_types(program)
        if blueprint.most_seats > 2 and program and any(c.has_seats for c in program.choices):
            self._add_for_larger_tables(self._of_chosen_seats)
        if blueprint.shows_knowledge:
            self._add_whereabouts()

    def add_stat(self, name: str) -> None:
        meanings = self._blueprint.cards.meanings
        self._option(name, meanings[name], _stat, list(meanings).index(name))

    def _is_described(self, name: str) -> bool:
        part = self._blueprint.parts.get(name.removeprefix("my_").removeprefix("their_"))
        return isinstance(part, Count) and bool(part.meaning)

    def _situation(self, name: str, meaning: str, family: Family, parameter: int) -> None:
        if name not in self._numbers.names:
            self._numbers.of_situation[name] = Member(family, parameter, name, meaning)

    def _option(self, name: str, meaning: str, family: Family, parameter: int = 0) -> None:
        if isinstance(self._numbers.of_situation.get(name), Member):  # A Count has that name.
            name = f"card_{name}"
        if name not in self._numbers.names:
            self._numbers.of_option[name] = Member(family, parameter, name, meaning)

    def _sides_of(self, name: str) -> dict[str, int]:
        return self._sides if self._blueprint.parts[name].each else {"": 0}

    def _spoken(self, words: str, part: str) -> str:
        """Where there may be several others, `their_` means the next."""
        if self._blueprint.most_seats > 2 and self._blueprint.owners(part) == OF_SEAT:
            words = re.sub("^their_", "the next player's ", words)
        return spoken(words)

    def _add_choices(self, program: Program) -> None:
        for number, choice in enumerate(program.choices if len(program.choices) > 1 else ()):
            asked = reference(self._blueprint.offset("choice_"), extra=number)
            if not choice.is_a_use:
                self._situation(choice.flag, f"1 when I choose {choice.question}", _equals, asked)

    def _add_parts(self) -> None:
        blueprint = self._blueprint
        for name, part in blueprint.parts.items():
            earlier = {*self._numbers.names}
            for whose, side in self._sides_of(name).items():
                said, at = (
                    self._spoken((whose or "the ") + name, name),
                    blueprint.reference(name, side),
                )
                if isinstance(part, Count) and part.one_of:
                    for word in part.one_of:
                        at = blueprint.reference(name, side, blueprint.words[word])
                        self._situation(
                            f"{whose}{name}_{flag_for(word)}", f"1 if {said} is {word}", _equals, at
                        )
                elif isinstance(part, Count) and part.is_seat:
                    self._situation(f"am_{whose}{name}", f"1 if I am {said}", _is_me, at)
                elif isinstance(part, Count):
                    meaning = self._spoken(whose + part.meaning, name) if part.meaning else said
                    self._situation(whose + name, meaning, _count, at)
                elif isinstance(part, Place):
                    size = f"{whose}{name}_size"
                    if not isinstance(part, Hand | Row) and size not in self._numbers.names:
                        self._numbers.hard_to_track |= {size}
                    self._situation(size, f"cards in {said}", _size, at)
            if part.only_if:
                self._mark_new_numbers(earlier, part.only_if)

    def _add_for_larger_tables(self, add: Callable[[], None]) -> None:
        earlier, scoring = {*self._numbers.names}, self._blueprint.scoring
        add()
        self._mark_new_numbers(earlier, lambda settings: scoring(settings).seats > 2)

    def _mark_new_numbers(self, earlier: set[str], applies: Callable[[Any], object]) -> None:
        for name in {*self._numbers.names} - earlier:
            self._numbers.conditions[name] = applies

    def _counts_by_seat(self) -> dict[str, int]:
        """With a reference to each."""
        blueprint = self._blueprint
        return {
            name: blueprint.reference(name)
            for name, count in blueprint.of_kind(Count).items()
            if count.each is True and not count.one_of
        }

    def _of_other_seats(self) -> None:
        blueprint = self._blueprint
        self._situation("players_in", "the players who are still in", _players_in, 0)
        for name, at in self._counts_by_seat().items():
            if blueprint.teams == 2:
                partners = blueprint.reference(name, side=2)
                self._situation(
                    f"partners_{name}", f"my partner's {spoken(name)}", _count, partners
                )
            else:
                meaning = f"the highest {spoken(name)} of any other player who is still in"
                self._situation(f"highest_other_{name}", meaning, _highest_other, at)

    def _of_chosen_seats(self) -> None:
        blueprint = self._blueprint
        for name, at in self._counts_by_seat().items():
            self._option(CHOSEN + name, f"that player's {spoken(name)}, or 0", _chosen_count, at)
        for name, place in blueprint.of_kind(Place).items():
            if place.each is True:
                meaning, at = (
                    f"cards in that player's {spoken(name)}, or 0",
                    blueprint.reference(name),
                )
                self._option(f"{CHOSEN}{name}_size", meaning, _chosen_size, at)

    def _add_progress(self, program: Program) -> None:
        blueprint, cards = self._blueprint, self._blueprint.cards
        self._situation(
            "turn", "the number of this turn", _count, reference(blueprint.offset("turn"))
        )
        for name in program.piles_chosen_from(blueprint.parts):
            for card in cards.named:
                at = blueprint.reference(name, extra=cards.number_of(card))
                meaning = f"copies of {card} left in the {spoken(name)}"
                self._situation(f"{slug(card).strip('_')}_in_{name}", meaning, _copies_of_one, at)
        for name, row in blueprint.of_kind(Row).items():
            stats = enumerate(cards.plain_stats if row.seen_by == "everyone" else ())
            for column, stat in ((n, each) for n, each in stats if each != "cost"):
                for whose, side in self._sides_of(name).items():
                    meaning = f"the total {spoken(stat)} in {spoken((whose or 'the ') + name)}"
                    at = blueprint.reference(name, side, column)
                    self._situation(f"{whose}{name}_{stat}", meaning, _total, at)
        heroes = cards.heroes if isinstance(cards, TabledCards) else None
        for column, stat in enumerate(heroes.columns_of(int, bool) if heroes else ()):
            for whose, side in self._sides.items():
                at = reference(blueprint.offset("hero_"), OF_SEAT, side, column)
                meaning = f"the {spoken(stat)} printed on {spoken(whose)}hero"
                self._situation(f"{whose}hero_{stat}", meaning, _hero_stat, at)

    def _add_option_types(self, program: Program) -> None:
        blueprint, choices = self._blueprint, program.choices
        if any(each.is_optional for each in choices):
            self._option("is_nothing", "1 if it is to decline", _has_type, actions.NOTHING)
        for word in dict.fromkeys(word for each in choices for word in each.words):
            self._option(flag_for(word), f"1 for {word}", _is_word, blueprint.words[word])
        for use in (each.name for each in choices if each.is_a_use):
            self._option(
                flag_for(use), f"1 if it is to {use} a card", _is_use, blueprint.words[use]
            )
        if any(each.ranges for each in choices):
            self._option("number", "the number that is chosen, or 0", _number)
        if any(each.has_seats or each.rows(blueprint.parts) for each in choices):
            self._option("is_mine", "1 if it is my own seat, or lies in a row of mine", _is_mine)
        hands = [name for name, row in blueprint.of_kind(Row).items() if row.seen_by != "everyone"]
        if any(name in each.places for each in choices for name in hands):
            self._option("position", "its place in the row, counted from 1, or 0", _position)
        for name, counter in blueprint.of_kind(CardCount).items():
            meaning = counter.meaning or f"the card's {spoken(name)}, or 0"
            self._option(name, meaning, _counter, reference(blueprint.offset(name)))

    def _add_whereabouts(self) -> None:
        blueprint, program = self._blueprint, self._blueprint.program
        if blueprint.counts_owned:
            self._option("owned", "copies of the card that I own", _owned)
        for name in program.piles_chosen_from(blueprint.parts) if program else ():
            meaning = f"copies of the card left in the {spoken(name)}"
            self._option(f"left_in_{name}", meaning, _copies, blueprint.reference(name))
        hands = [name for name, hand in blueprint.of_kind(Hand).items() if hand.seen_by == "owner"]
        for name in hands[:1]:
            meaning = f"copies of the card in my {spoken(name)}"
            if blueprint.has_copies:
                self._option(f"copies_in_{name}", meaning, _copies, blueprint.reference(name))
            for column, stat in enumerate(blueprint.cards.family_stats):
                meaning, at = (
                    f"cards of its {stat} in my {spoken(name)}",
                    blueprint.reference(name, 0, column),
                )
                self._option(f"same_{stat}_in_{name}", meaning, _alike, at)
            if len(self._sides) > 1:
                chance = f"chance_in_their_{name}"
                meaning = f"the chance, out of 100, that a card in their {spoken(name)} is this one"
                self._option(chance, meaning, _chance, blueprint.reference(name, 1))
                self._numbers.from_knowledge |= {chance}
                self._numbers.hard_to_track |= {chance}


def _count(s: Record, r: Record, action: int, part: int) -> int:
    return count_at(s, r, part, s.mover)


def _equals(s: Record, r: Record, action: int, part: int) -> int:
    return int(count_at(s, r, part, s.mover) == extra_of(part))


def _is_me(s: Record, r: Record, action: int, part: int) -> int:
    return int(count_at(s, r, part, s.mover) == s.mover)


def _size(s: Record, r: Record, action: int, part: int) -> int:
    return int(place_of(s, r, part, s.mover).size)


def _players_in(s: Record, r: Record, action: int, unused: int) -> int:
    return int(s.seats_) - count_bits(s.out_)


def _highest_other(s: Record, r: Record, action: int, part: int) -> int:
    highest = count_at(s, r, part, next_seat(s, s.mover))
    for seat in range(s.seats_):
        if seat != s.mover and is_in(s, seat):
            highest = max(highest, count_at(s, r, part, seat))
    return highest


def _chosen_count(s: Record, r: Record, action: int, part: int) -> int:
    if r.actions_[action, TYPE] != actions.SEAT:
        return 0
    return count_at(s, r, part, actions.option_value(s, r, action))


def _chosen_size(s: Record, r: Record, action: int, part: int) -> int:
    if r.actions_[action, TYPE] != actions.SEAT:
        return 0
    return int(place_of(s, r, part, actions.option_value(s, r, action)).size)


def _position(s: Record, r: Record, action: int, unused: int) -> int:
    is_position = r.actions_[action, TYPE] == actions.POSITION
    return int(r.actions_[action, VALUE]) + 1 if is_position else 0


def _copies_of_one(s: Record, r: Record, action: int, part: int) -> int:
    return places.copies_in(place_of(s, r, part, s.mover), extra_of(part))


def _total(s: Record, r: Record, action: int, part: int) -> int:
    row, total = place_of(s, r, part, s.mover), 0
    for position in range(row.lined):
        total += int(r.stats_[places.kind_of(places.card_at(row, position)), extra_of(part)])
    return total


def _hero_stat(s: Record, r: Record, action: int, part: int) -> int:
    hero = count_at(s, r, part, s.mover)
    return int(r.hero_stats_[extra_of(part), hero]) if hero >= 0 else 0


def _stat(s: Record, r: Record, action: int, column: int) -> int:
    return int(r.stats_[option_kind(s, r, action), column])


def _is_move(s: Record, r: Record, action: int, move: int) -> int:
    return int(action == r.cards + move)


def _has_type(s: Record, r: Record, action: int, kind: int) -> int:
    return int(r.actions_[action, TYPE] == kind)


def _is_word(s: Record, r: Record, action: int, word: int) -> int:
    return int(r.actions_[action, TYPE] == actions.WORD and r.actions_[action, VALUE] == word)


def _is_use(s: Record, r: Record, action: int, use: int) -> int:
    return int(actions.option_use(r, action) == use)


def _number(s: Record, r: Record, action: int, unused: int) -> int:
    return int(r.actions_[action, VALUE]) if r.actions_[action, TYPE] == actions.NUMBER else 0


def _is_mine(s: Record, r: Record, action: int, unused: int) -> int:
    if r.actions_[action, TYPE] == actions.POSITION:
        row = place_of(s, r, r.actions_[action, actions.ROW], s.mover)
        return int(r.place_owners_[row.index] >> s.mover & 1)
    return int(r.actions_[action, TYPE] == actions.SEAT and r.actions_[action, VALUE] == 0)


def _counter(s: Record, r: Record, action: int, part: int) -> int:
    piece = max(option_card(s, r, action), 0) // places.PIECE
    return int(words_at(s, r, part, 0, piece + 1)[piece])


def _owned(s: Record, r: Record, action: int, unused: int) -> int:
    """It leaves out any place of mine whose cards I have not all seen."""
    kind, copies = option_kind(s, r, action), 0
    for index in range(r.place_count_ if kind >= 0 else 0):
        if r.place_owners_[index] >> s.mover & 1:
            place = place_at(s, r.place_offsets_[index])
            copies += places.copies_in(place, kind) if sees(place.known_by, s.mover) else 0
    return copies


def _copies(s: Record, r: Record, action: int, part: int) -> int:
    return places.copies_in(place_of(s, r, part, s.mover), option_kind(s, r, action))


def _alike(s: Record, r: Record, action: int, part: int) -> int:
    hand, chosen, found = place_of(s, r, part, s.mover), option_kind(s, r, action), 0
    kind = places.next_kind(hand, 0) if 0 <= chosen < r.cards else -1
    while kind >= 0:
        if r.families_[kind, extra_of(part)] == r.families_[chosen, extra_of(part)]:
            found += places.copies_in(hand, kind)
        kind = places.next_kind(hand, kind + 1)
    return found


def _chance(s: Record, r: Record, action: int, part: int) -> int:
    return chance_in(s, place_of(s, r, part, s.mover), option_kind(s, r, action))
