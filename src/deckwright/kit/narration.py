"""What a seat sees happen in one step, in sentences."""

import itertools
from collections.abc import Callable, Iterator
from typing import NamedTuple

from deckwright.engine.records import Record
from deckwright.engine.tabletop import events
from deckwright.engine.tabletop.events import Event
from deckwright.engine.tabletop.knowledge import sees
from deckwright.engine.tabletop.places import EVERYONE, PIECE, card_at, kind_of, knowers_at
from deckwright.kit.actions import Action
from deckwright.kit.layout import Layout
from deckwright.kit.parts import CardCount, Count, Row
from deckwright.kit.text import Speaker, counted_cards, label_option, spoken
from deckwright.support.names import sentence

MOST_KINDS_NAMED = 12


class _Cards(NamedTuple):
    """Cards to which one thing happens. Several of these in a row make one sentence."""

    what: tuple[int, int, int]  # The event's kind, source and target.
    known: list[int]
    copies: int


def narrate(
    layout: Layout, actions: list[Action], s: Record, r: Record, seat: int, step: Callable[[], None]
) -> list[str]:
    """`step` plays the step on the state, as plain Python."""
    narrator = _Narrator(layout, actions, s, r, seat)
    s.tracks_knowledge_ = 0  # It is slow, and the story does not need it.
    with events.listening(narrator.hear):
        step()
    return narrator.sentences()


class _Narrator:
    def __init__(
        self, layout: Layout, actions: list[Action], s: Record, r: Record, seat: int
    ) -> None:
        self._layout, self._actions, self._s, self._r, self._seat = layout, actions, s, r, seat
        self._speaker, self._told = Speaker(layout, seat), list[str | _Cards]()
        self._pieces: dict[int, str] = {}
        self._counts = self._read_counts()
        self._note_pieces()

    def hear(self, event: Event) -> None:
        if event.kind in (events.CHOSE, events.TURN, events.KNOCKED_OUT):
            self._tell_counts()  # Smaller changes between these are added up.
        if event.kind in (events.MOVED, events.BROUGHT_IN, events.SHOWN):
            known = [event.card] * event.copies if sees(event.seen_by, self._seat) else []
            self._told.append(_Cards(event[:3], known, event.copies))
        elif text := self._about(event):
            self._told.append(sentence(text))

    def sentences(self) -> list[str]:
        self._tell_counts()
        told: list[str] = []
        for what, run in itertools.groupby(self._told, lambda each: getattr(each, "what", None)):
            items = list(run)
            if what is None:
                told += map(str, items)
            else:
                told.append(self._about_cards(what, [e for e in items if isinstance(e, _Cards)]))
        return told

    def _place(self, index: int) -> str:
        spot = self._layout.spots[index]
        return self._speaker.part(spot.name, spot.owner)

    def _about(self, event: Event) -> str:
        speaker, unit = self._speaker, self._layout.blueprint.turn_name
        if event.kind == events.ROLLED:
            return f"a die of {event.copies} sides shows {event.card}."
        if event.kind == events.SHUFFLED_UP:
            return f"{self._place(event.source)} is shuffled."
        if event.kind == events.COUNTED:
            cards = f"{counted_cards(event.copies)} {self._trait(event)}"
            return f"in {self._place(event.source)}: {cards}."
        if event.kind == events.TURN and event.source < 0:
            return f"{unit} {event.copies} begins."
        if event.kind == events.TURN:
            return f"{unit} {event.copies}: {speaker.whose(event.source)} turn."
        player, is_me = speaker.player(event.source), event.source == self._seat
        if event.kind == events.KNOCKED_OUT:
            return f"{player} {'are' if is_me else 'is'} out."
        chooses = "choose" if is_me else "chooses"
        if not sees(event.seen_by, self._seat):
            program = self._layout.blueprint.program
            assert program is not None
            question = program.choices[self._s.choice_].question
            return f"{player} {chooses} {'in secret' if event.copies else question}."
        label = label_option(self._layout, self._s, self._r, self._actions[event.card], self._seat)
        return f"{player} {chooses}: {label}."

    def _trait(self, event: Event) -> str:
        for name, values in self._layout.kinds.stats.items():
            if self._r[name].ctypes.data == event.target and event.card >= 0:
                return f"whose {spoken(name)} is {self._speaker.stat(name, values[event.card])}"
        return "of the kind that was asked about"

    def _about_cards(self, what: tuple[int, int, int], run: list[_Cards]) -> str:
        (kind, source, target), count = what, sum(each.copies for each in run)
        known = [card for each in run for card in each.known]
        if len({*known}) > MOST_KINDS_NAMED:
            known = []
        named = [self._speaker.cards(known)] if known else []
        cards = " and ".join(
            named + ([counted_cards(count - len(known))] if count > len(known) else [])
        )
        is_one = count == 1
        if kind == events.MOVED:
            route = f"from {self._place(source)} to {self._place(target)}"
            return sentence(f"{cards} {'goes' if is_one else 'go'} {route}.")
        if kind == events.BROUGHT_IN:
            return sentence(f"{cards} {'is' if is_one else 'are'} put into {self._place(target)}.")
        viewer = "everyone" if target == EVERYONE else self._speaker.player(target.bit_length() - 1)
        return sentence(
            f"{cards} in {self._place(source)} {'is' if is_one else 'are'} shown to {viewer}."
        )

    def _read_counts(self) -> dict[tuple[str, int | None], int]:
        s = self._s
        found: dict[tuple[str, int | None], int] = {}
        for name, part in self._layout.parts.items():
            if isinstance(part, Count) and not part.shown:
                continue
            if isinstance(part, CardCount) or (isinstance(part, Count) and part.each):
                found |= {(name, at): value for at, value in enumerate(s[name].tolist())}
            elif isinstance(part, Count):
                found[name, None] = int(s[name])
        return found

    def _cards_in_rows(self) -> Iterator[tuple[int, str]]:
        for index, spot in enumerate(self._layout.spots):
            row = self._layout.place(self._s, spot)
            for position in range(row.lined if isinstance(spot.part, Row) else 0):
                card, is_known = card_at(row, position), sees(knowers_at(row, position), self._seat)
                name = self._layout.names[kind_of(card)] if is_known else "a face-down card"
                yield card // PIECE, f"{name} in {self._place(index)}"

    def _note_pieces(self) -> None:
        self._pieces |= dict(self._cards_in_rows())

    def _tell_counts(self) -> None:
        before, self._counts = self._counts, self._read_counts()
        self._note_pieces()
        for (name, at), value in self._counts.items():
            if value != before[name, at] and (
                text := self._about_count(name, at, value - before[name, at])
            ):
                self._told.append(sentence(text))

    def _about_count(self, name: str, at: int | None, change: int) -> str:
        part, value = self._layout.blueprint.parts[name], self._counts[name, at]
        result = f"{value} ({'up' if change > 0 else 'down'} {abs(change)})"
        if isinstance(part, CardCount):
            # A card that leaves its row loses its counts, which is no news.
            is_news = value != 0 or at in dict(self._cards_in_rows())
            return (
                f"{spoken(name)} on {self._pieces.get(at or 0, 'a card')}: {result}."
                if is_news
                else ""
            )
        if isinstance(part, Count) and (part.one_of or part.names or part.is_seat):
            return f"{self._speaker.part(name, at)} is now {self._speaker.count(name, value)}."
        return f"{spoken(name) if at is None else self._speaker.part(name, at)}: {result}."
