"""What a seat knows, in words."""

from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np

from deckwright.engine.definition import NOBODY
from deckwright.engine.records import Record
from deckwright.engine.seat_names import player_name
from deckwright.engine.tabletop import knowledge, places
from deckwright.engine.tabletop.cards import holds
from deckwright.engine.tabletop.knowledge import sees
from deckwright.engine.tabletop.places import PIECE, card_at, kind_of, knowers_at
from deckwright.kit import actions
from deckwright.kit.addresses import OF_CHARACTER, OF_TEAM, place_of, tally_of
from deckwright.kit.layout import Layout, PlaceSpot
from deckwright.kit.parts import CardCount, Count, Place, Row, Tally
from deckwright.kit.verbs.reading import cards_in
from deckwright.support.names import sentence

TIMES = "\N{MULTIPLICATION SIGN}"
APOSTROPHE_S = "'s"
MOST_NAMED = 8  # Of the cards that a hidden one may or may not be.


def spoken(name: str) -> str:
    return name.replace("_", " ")


def counted_cards(count: int) -> str:
    return f"{count} card" if count == 1 else f"{count} cards"


class Speaker:
    """It names things as one seat would."""

    def __init__(self, layout: Layout, seat: int) -> None:
        self.layout, self.seat, self.blueprint = layout, seat, layout.blueprint

    def player(self, seat: int) -> str:
        return player_name(self.layout.scoring, seat, self.seat)

    def whose(self, seat: int) -> str:
        return "your" if seat == self.seat else f"{self.player(seat)}'s"

    def part(self, name: str, owner: int | None) -> str:
        if owner is None:
            return f"the {spoken(name)}"
        is_mine = self.seat in self.layout.owning_seats(name, owner)
        if self.blueprint.owners(name) == OF_CHARACTER:
            characters = self.layout.characters
            is_my_only = is_mine and [*characters.values()].count(self.seat) == 1
            return f"{'your' if is_my_only else [*characters][owner] + APOSTROPHE_S} {spoken(name)}"
        if self.blueprint.owners(name) == OF_TEAM and self.layout.seats > 2:
            return f"{'your' if is_mine else 'the other'} team's {spoken(name)}"
        return f"{self.whose(owner)} {spoken(name)}"

    def cards(self, kinds: Iterable[int], marks: Mapping[int, str] | None = None) -> str:
        copies, layout = Counter(kinds), self.layout
        listed = [
            layout.names[kind]
            + (f" {TIMES}{copies[kind]}" if copies[kind] > 1 else "")
            + (f" ({marks[kind]})" if marks and kind in marks else "")
            for kind in sorted(copies, key=layout.listed_at.__getitem__)
        ]
        return ", ".join(listed) or "none"

    def marks(self, s: Record, r: Record) -> dict[int, str]:
        """By card, what is marked on its face."""
        found = dict[int, str]()
        for number, (name, tally) in enumerate(self.blueprint.of_kind(Tally).items()):
            if tally.on_cards and tally.shown and name in self.layout.parts:
                marks = tally_of(s, r, number, 0)
                for card in np.flatnonzero(marks).tolist():
                    found[card] = ", ".join(
                        filter(None, [found.get(card), f"{spoken(name)} {marks[card]}"])
                    )
        return found

    def count(self, name: str, value: int) -> str:
        part = self.blueprint.parts[name]
        assert isinstance(part, Count)
        if part.one_of:
            return self.blueprint.words.spelling(int(value))
        if part.is_seat:
            return self.player(int(value)) if value >= 0 else "nobody"
        if part.names:
            return part.names[value] if 0 <= value < len(part.names) else "none"
        return str(value)

    def card_in_row(self, s: Record, row: Record, position: int) -> str:
        name, details = self.face_in_row(s, row, position)
        name = name or "a face-down card"
        return f"{name} ({', '.join(details)})" if details else name

    def face_in_row(self, s: Record, row: Record, position: int) -> tuple[str, list[str]]:
        """The card's name if the seat knows it, and its counts and hints."""
        card = card_at(row, position)
        details = [
            f"{spoken(name)} {s[name][card // PIECE]}"
            for name in self.blueprint.of_kind(CardCount)
            if s[name][card // PIECE]
        ]
        if sees(knowers_at(row, position), self.seat):
            return self.layout.names[kind_of(card)], details
        return "", [*details, *self._hints(row, card)]

    def _hints(self, row: Record, card: int) -> list[str]:
        """For each stat that the hints have narrowed down, the values that are left."""
        hints, kinds, found = places.hints_of(row, card), self.layout.kinds, []
        left = [kind for kind in kinds.order if not holds(hints, kind)]
        told: list[set[int]] = []
        for stat, values in kinds.stats.items():
            possible = sorted({values[kind] for kind in left})
            excluded = sorted({*values} - {*possible})
            matching = {kind for kind in kinds.order if values[kind] in possible}
            if not excluded or min(len(possible), len(excluded)) > MOST_NAMED or matching in told:
                continue
            told.append(matching)
            named = " or ".join(self.stat(stat, n) for n in min(possible, excluded, key=len))
            found.append(f"{spoken(stat)} {'not ' if len(excluded) < len(possible) else ''}{named}")
        return found

    def stat(self, name: str, value: int) -> str:
        words = self.blueprint.words
        is_word = name in self.blueprint.cards.family_stats and (value < 0 or name == "suit")
        return words.spelling(value) if is_word and words.spelling(value) != "none" else str(value)

    def place(self, s: Record, r: Record, spot: PlaceSpot) -> str:
        place = self.layout.place(s, spot)
        if isinstance(spot.part, Row):
            return ", ".join(self.card_in_row(s, place, at) for at in range(place.lined)) or "none"
        if not sees(spot.seen_by, self.seat):
            return "; ".join([counted_cards(int(place.size)), *self._known(s, place)])
        listed = cards_in(place).tolist()
        if spot.part.ordered and len(listed) > 1:
            return f"{self.cards(listed[-1:])} on top of {self.cards(listed[:-1])}"
        return self.cards(listed, self.marks(s, r))

    def _known(self, s: Record, place: Record) -> list[str]:
        sure = self.sure_cards(s, place)
        opening = "namely" if len(sure) == place.size else "among them"
        return ([f"{opening} {self.cards(sure)}"] if sure else []) + self.known_order(s, place)

    def sure_cards(self, s: Record, place: Record) -> list[int]:
        """Those that the seat knows to be in a hidden place, unless that is a whole large deck."""
        if not self.blueprint.shows_knowledge or not s.tracks_knowledge_:
            return []
        sure = knowledge.sure_cards(place, self.seat)
        return [] if len(sure) == place.size and len({*sure}) > 2 * MOST_NAMED else sure

    def known_order(self, s: Record, place: Record) -> list[str]:
        if not self.blueprint.shows_knowledge or not s.tracks_knowledge_:
            return []
        found = []
        ends = {"from the top": range(int(place.lined) - 1, int(place.below) - 1, -1)}
        for end, positions in (ends | {"from the bottom": range(place.below)}).items():
            known = [sees(knowers_at(place, at), self.seat) for at in positions]
            if any(known):
                last = max(at for at, is_known in enumerate(known) if is_known)
                names = [
                    self.layout.names[card_at(place, at)] if is_known else "a card"
                    for at, is_known in zip(positions[: last + 1], known, strict=False)
                ]
                found.append(f"{end}: {', '.join(names)}")
        return found


def describe(layout: Layout, s: Record, r: Record, seat: int) -> str:
    speaker, blueprint = Speaker(layout, seat), layout.blueprint
    lines = [heading(speaker, s)]
    for player in _from_me(layout, seat, layout.seats) if blueprint.has_heroes else ():
        if s.hero_[player] >= 0:
            hero = blueprint.cards.hero_rows(layout.settings)[s.hero_[player]]
            lines.append(
                f"{_label(speaker.whose(player))} {blueprint.cards.hero_noun}: {hero.name}"
            )
    if out := [each for each in range(layout.seats) if s.out_ >> each & 1]:
        lines.append(f"Out of the game: {', '.join(map(speaker.player, out))}")
    spots = {(spot.name, spot.owner): spot for spot in layout.spots}
    for name, part in layout.parts.items():
        for owner in owners_from_me(layout, name, seat):
            label = _label(speaker.part(name, owner))
            if isinstance(part, Place):
                lines.append(f"{label}: {speaker.place(s, r, spots[name, owner])}")
            elif isinstance(part, Count) and part.shown:
                lines.append(
                    f"{label}: {speaker.count(name, s[name] if owner is None else s[name][owner])}"
                )
    return "\n".join(lines)


def owners_from_me(layout: Layout, name: str, seat: int) -> list[int | None]:
    """Those who have this part, beginning with the seat's own."""
    owners, count = layout.blueprint.owners(name), layout.owner_count(name)
    if not layout.parts[name].each:
        return [None]
    if owners == OF_CHARACTER:
        return [*_from_me(layout, [*layout.characters.values()].index(seat), count)]
    return [*_from_me(layout, seat, min(count, layout.seats))]


def _from_me(layout: Layout, seat: int, count: int) -> list[int]:
    return [(seat + side) % count for side in range(count)]


def _label(name: str) -> str:
    return sentence(name.removeprefix("the "))


def _result(speaker: Speaker, s: Record) -> str:
    scoring = speaker.layout.scoring
    if not scoring.is_competitive:
        return "The game is over."
    rewards = s.reward[: scoring.teams]
    winners = np.flatnonzero(rewards == rewards.max()).tolist()
    if scoring.is_two_sided or len(winners) == scoring.teams:
        if s.reward[speaker.seat] == 0:
            return "The game is a stalemate." if s.stalemate else "The game is a draw."
        return "You win." if s.reward[speaker.seat] > 0 else "You lose."
    names = " and ".join(map(speaker.player, winners))
    if len(winners) > 1:
        return sentence(f"{names} share the win.")
    return sentence(f"{names} {'win' if winners == [speaker.seat] else 'wins'}.")


def heading(speaker: Speaker, s: Record) -> str:
    program = speaker.blueprint.program
    if s.mover == NOBODY:
        return _result(speaker, s)
    mover = speaker.player(int(s.mover))
    if program is None:
        return f"Move {s.turn + 1}: {mover} to play."
    number = s.turn if program.counts_turns and not program.counts_finished_turns else s.turn + 1
    unit = speaker.blueprint.turn_name
    moment = f"{sentence(unit)} {number}" if number else f"Before the first {unit}"
    return f"{moment}: {mover} to choose {program.choices[s.choice_].question}."


def hero_face(layout: Layout, row: int) -> tuple[str, str]:
    """Its name, and its stats in words."""
    hero = dict(layout.blueprint.cards.hero_rows(layout.settings)[row])
    name = hero.pop("name")
    return name, ", ".join(f"{spoken(stat)} {value}" for stat, value in hero.items() if value != "")


def label_option(layout: Layout, s: Record, r: Record, option: actions.Action, seat: int) -> str:
    """The option's name. A position in a row is named by the card that the seat sees there."""
    program, speaker = layout.blueprint.program, Speaker(layout, seat)
    if program is None or option.type in (actions.WORD, actions.YES, actions.NOTHING):
        return option.name
    # An author's own actions may serve several choices, and leave the verb out of their names.
    is_a_use = option.type == actions.CARD and option.row != 0
    choice = program.choices[option.choice if is_a_use else s.choice_].name
    if option.type == actions.CARD:
        return f"{choice} {layout.names[option.value]}"
    if option.type == actions.HERO:
        name, stats = hero_face(layout, option.value)
        return f"{choice} {name} ({stats})" if stats else f"{choice} {name}"
    if option.type not in (actions.POSITION, actions.SEAT):
        return option.name if option.name.startswith(choice) else f"{choice} {option.name}"
    if option.type == actions.SEAT:
        chosen = (int(s.mover) + option.value) % layout.seats
        if chosen == s.mover:
            return f"{choice} {'yourself' if chosen == seat else 'themselves'}"
        return f"{choice} {speaker.player(chosen)}"
    row = place_of(s, r, option.row, int(s.mover))
    spot, card = layout.spots[row.index], speaker.card_in_row(s, row, option.value)
    return f"{choice} {card}, number {option.value + 1} in {speaker.part(spot.name, spot.owner)}"
