"""A seat's `Scene`, worked out from the parts that the author declared."""

from collections import Counter
from collections.abc import Iterable, Mapping

from deckwright.engine.definition import NOBODY
from deckwright.engine.records import Record
from deckwright.engine.scene import Area, CardView, CountView, PlaceView, Scene
from deckwright.engine.tabletop.knowledge import sees
from deckwright.engine.tabletop.places import card_at, kind_of
from deckwright.kit import actions, text
from deckwright.kit.actions import Action
from deckwright.kit.addresses import OF_CHARACTER, OF_TEAM, place_of
from deckwright.kit.layout import Layout, PlaceSpot
from deckwright.kit.parts import Count, Deck, Hand, Place, Row
from deckwright.kit.verbs.reading import cards_in
from deckwright.support.names import sentence

SHARED = "On the table"


def draw_scene(
    layout: Layout,
    s: Record,
    r: Record,
    seat: int,
    options: Mapping[int, Action],
    numbers: Mapping[str, int],
) -> Scene:
    """`options` are the seat's legal actions, and `numbers` are shown among its counts."""
    drawing = _Drawing(layout, s, r, seat)
    for action, option in options.items():
        if card := drawing.card_chosen_by(option):
            card.actions.append(action)
    drawing.area_of_seat(seat).counts += [
        CountView(name=name, value=str(value)) for name, value in numbers.items()
    ]
    areas = [each for each in drawing.areas.values() if each.counts or each.places or each.is_out]
    areas.sort(key=lambda each: (each.is_mine, each.is_shared, each.seat == seat))
    return Scene(heading=text.heading(drawing.speaker, s), areas=areas)


class _Drawing:
    def __init__(self, layout: Layout, s: Record, r: Record, seat: int) -> None:
        self._layout, self._s, self._r, self._seat = layout, s, r, seat
        self.speaker, self.areas = text.Speaker(layout, seat), dict[str, Area]()
        self._marks = self.speaker.marks(s, r)
        self._views = dict[int, PlaceView]()  # By the place's index.
        for step in range(layout.seats):
            self._add_seat((seat + step) % layout.seats)
        indices = {(spot.name, spot.owner): index for index, spot in enumerate(layout.spots)}
        for name, part in layout.parts.items():
            for owner in text.owners_from_me(layout, name, seat):
                if isinstance(part, Place):
                    index = indices[name, owner]
                    self._views[index] = self._place(layout.spots[index])
                    self._area(name, owner).places.append(self._views[index])
                elif isinstance(part, Count) and part.shown:
                    value = self.speaker.count(name, s[name] if owner is None else s[name][owner])
                    count = CountView(name=_label(name), value=value, meaning=part.meaning)
                    self._area(name, owner).counts.append(count)

    def _add_seat(self, seat: int) -> None:
        s, layout, name = self._s, self._layout, sentence(self.speaker.player(seat))
        self.areas[name] = area = Area(
            owner=name,
            seat=seat,
            is_mine=seat == self._seat,
            is_to_move=bool(s.mover == seat),
            is_out=bool(s.out_ >> seat & 1),
        )
        if layout.blueprint.has_heroes and s.hero_[seat] >= 0:
            hero, stats = text.hero_face(layout, int(s.hero_[seat]))
            noun = sentence(layout.blueprint.cards.hero_noun)
            area.counts.append(CountView(name=noun, value=hero, meaning=stats))

    def area_of_seat(self, seat: int) -> Area:
        return self.areas[sentence(self.speaker.player(seat))]

    def _area(self, name: str, owner: int | None) -> Area:
        layout, seats = self._layout, self._layout.owning_seats(name, owner)
        owners, is_mine = layout.blueprint.owners(name), self._seat in seats
        if owner is None:
            return self.areas.setdefault(SHARED, Area(owner=SHARED, is_shared=True))
        if owners == OF_TEAM and layout.seats > 2:
            title = "Your team" if is_mine else "The other team"
        elif owners == OF_CHARACTER and not self._is_only_character_of(seats):
            title = sentence([*layout.characters][owner])
        else:
            return self.area_of_seat(seats[0])
        return self.areas.setdefault(title, Area(owner=title, is_mine=is_mine))

    def _is_only_character_of(self, seats: list[int]) -> bool:
        return bool(seats) and [*self._layout.characters.values()].count(seats[0]) == 1

    def _place(self, spot: PlaceSpot) -> PlaceView:
        s, part, place = self._s, spot.part, self._layout.place(self._s, spot)
        is_turned_up = s.mover == NOBODY and not isinstance(part, Deck)
        view = PlaceView(
            name=_label(spot.name),
            size=int(place.size),
            cards=[],
            is_pile=not isinstance(part, Hand | Row),
        )
        if isinstance(part, Row):
            for position in range(place.lined):
                name, details = self.speaker.face_in_row(s, place, position)
                if is_turned_up:
                    name = self._layout.names[kind_of(card_at(place, position))]
                view.cards.append(CardView(name=name, details=details))
        elif is_turned_up or sees(spot.seen_by, self._seat):
            listed = cards_in(place).tolist()
            view.has_top_card = part.ordered and len(listed) > 1
            on_top = [listed.pop()] if view.has_top_card else []
            view.cards = self._faces(on_top, self._marks) + self._faces(listed, self._marks)
        else:
            sure, notes = self.speaker.sure_cards(s, place), self.speaker.known_order(s, place)
            if sure and isinstance(part, Deck):
                sure, notes = [], [f"you know that it holds {self.speaker.cards(sure)}", *notes]
            elif sure:
                notes = ["those that you know are drawn face up", *notes]
            unknown = [CardView(copies=view.size - len(sure))] if view.size > len(sure) else []
            view.cards, view.note = unknown + self._faces(sure, {}), sentence("; ".join(notes))
        return view

    def _faces(self, kinds: Iterable[int], marks: Mapping[int, str]) -> list[CardView]:
        """By suit, and then in the author's order."""
        copies, layout = Counter(kinds), self._layout
        suits = [*dict.fromkeys(layout.kinds.families[kind] for kind in layout.kinds.order)]

        def place_in_order(kind: int) -> tuple[int, int]:
            return suits.index(layout.kinds.families[kind]), layout.listed_at[kind]

        return [
            CardView(
                name=layout.names[kind],
                copies=copies[kind],
                details=[marks[kind]] if kind in marks else [],
            )
            for kind in sorted(copies, key=place_in_order)
        ]

    def card_chosen_by(self, option: Action) -> CardView | None:
        """None for a move, and for a card that is only named."""
        if option.type == actions.POSITION:
            row = place_of(self._s, self._r, option.row, self._seat)
            cards = self._views[int(row.index)].cards
            return cards[option.value] if option.value < len(cards) else None
        if option.type != actions.CARD:
            return None
        name = self._layout.names[option.value]
        faces = (card for view in self._places_chosen_from(option) for card in view.cards)
        return next((card for card in faces if card.name == name), None)

    def _places_chosen_from(self, option: Action) -> list[PlaceView]:
        """The seat's own come first, because those of one name may hold the same cards."""
        layout, program = self._layout, self._layout.blueprint.program
        names = {*layout.parts}
        if program:
            names = program.choices[self._s.choice_].places | program.choices[option.choice].places

        def distance(index: int) -> tuple[bool, bool]:
            spot = layout.spots[index]
            is_mine = self._seat in layout.owning_seats(spot.name, spot.owner)
            return not is_mine, not isinstance(spot.part, Hand)

        indices = [index for index in self._views if layout.spots[index].name in names]
        return [self._views[index] for index in sorted(indices, key=distance)]


def _label(name: str) -> str:
    return sentence(text.spoken(name))
