"""Where a game's cards and knowledge lie in its state, under particular settings."""

import functools
from typing import Any, NamedTuple

import numpy as np

from deckwright.engine.definition import NOBODY, STATE_HEADER
from deckwright.engine.records import Record, shortened
from deckwright.engine.settings import Settings
from deckwright.engine.tabletop import beliefs, places
from deckwright.engine.tabletop.cards import WORD
from deckwright.kit.addresses import MOST_OWNERS, OF_CHARACTER, PLACE_WORDS
from deckwright.kit.blueprint import Blueprint
from deckwright.kit.parts import CardCount, Count, Deck, Place, Row, Tally
from deckwright.kit.sequential.program import is_supply
from deckwright.support.errors import InputError, check_range

HEADER_WORDS = STATE_HEADER.itemsize // 8
MOST_POOLS, MOST_PLACES, FARTHEST_WORD = 62, 127, 32_000
SPARE_ROOM = 16  # In an ordered place, for cards that the rules bring in as they go.


class PlaceSpot(NamedTuple):
    name: str
    part: Place
    owner: int | None  # A seat, a team or a character.
    offset: int
    seen_by: int


class Layout:
    def __init__(self, blueprint: Blueprint, settings: Settings) -> None:
        self.blueprint, self.settings = blueprint, settings
        self.scoring = blueprint.scoring(settings)
        self.seats = self.scoring.seats
        self.kinds = blueprint.cards.under(settings, blueprint.words, blueprint.program is None)
        self.size = len(self.kinds.names)
        self.characters = self._characters()
        self.parts = {
            name: each for name, each in blueprint.parts.items() if each.is_used(settings)
        }
        self.spots = [spot for name in self.of_kind(Place) for spot in self._spots(name)]
        self._has_bags = blueprint.has_copies or any(each != 1 for each in self.kinds.copies)
        self._set_words = -(-self.size // WORD)
        self._bag_words = -(-self.size // 4) if self._has_bags else 0
        self._observers = self.seats + 1 if self.seats > 1 else 1
        self.hidden = [each for each in self.spots if each.seen_by != places.EVERYONE]
        self._groups, self._pools = 2 * len(self.hidden) + 4, min(len(self.hidden) + 4, MOST_POOLS)
        self._belief_words = self._groups * (beliefs.BARRED + self._set_words)
        self._belief_words += -(-self._pools * (self.size + 1) // 4)
        self.knowledge_words = self._observers * (1 + self._belief_words)
        self._starts = self._allot()

    def _characters(self) -> dict[str, int]:
        declared = self.blueprint.characters
        if declared is None:
            return {}
        characters = dict(declared.seats(self.settings))
        check_range("The number of characters", len(characters), 1, declared.most)
        if {*characters.values()} - {NOBODY} != {*range(self.seats)}:
            raise InputError("Each seat should play a character, and each character's be a seat.")
        return characters

    def of_kind(self, kind: type[Any]) -> dict[str, Any]:
        """The parts that these settings use."""
        return {name: part for name, part in self.parts.items() if isinstance(part, kind)}

    def owner_count(self, name: str) -> int:
        return self._owner_counts[self.blueprint.owners(name)]

    @property
    def _owner_counts(self) -> tuple[int, ...]:
        """By who has a part, as `addresses` numbers them."""
        return 1, max(self.seats, 2), self.blueprint.teams or 1, len(self.characters) or 1

    def owning_seats(self, name: str, owner: int | None) -> list[int]:
        if owner is None:
            return []
        if self.blueprint.owners(name) == OF_CHARACTER:
            return [
                seat for seat in range(self.seats) if seat == [*self.characters.values()][owner]
            ]
        return [seat for seat in range(self.seats) if seat % self.owner_count(name) == owner]

    def _spots(self, name: str) -> list[PlaceSpot]:
        part, first = self.parts[name], self.blueprint.offset(name)
        assert isinstance(part, Place)
        return [
            PlaceSpot(
                name,
                part,
                owner if part.each else None,
                first + PLACE_WORDS * owner,
                self._watchers(part, self.owning_seats(name, owner)),
            )
            for owner in range(self.owner_count(name))
        ]

    def _watchers(self, part: Place, owners: list[int]) -> int:
        own = sum(1 << seat for seat in owners)
        others = (1 << self.seats) - 1 - own
        watchers = {"everyone": places.EVERYONE, "owner": own, "others": others, "nobody": 0}
        return watchers[part.seen_by]

    @property
    def all_copies(self) -> int:
        return sum(self.kinds.copies_in_a_deck or self.kinds.copies)

    def _room(self, part: Place) -> int:
        if isinstance(part, Row):
            return part.size
        if part.ordered and part.most is not None:
            return int(part.most(self.settings) if callable(part.most) else part.most)
        has_own_decks = any(deck.each for deck in self.blueprint.of_kind(Deck).values())
        most = self.all_copies * (self.seats if has_own_decks and not part.each else 1)
        return max(most, sum(self.kinds.copies)) + SPARE_ROOM if part.ordered else 0

    def _allot(self) -> list[int]:
        """The first word of storage of each place, the tallies, the absent places and the hints."""
        data = self._set_words + self._bag_words
        tallies = self._tally_words * sum(map(self.owner_count, self.of_kind(Tally)))
        declared = sum(map(self.blueprint.most_owners, self.blueprint.of_kind(Place)))
        spare = data if len(self.spots) < declared else 0
        hints = self._set_words * self.blueprint.piece_room if self.blueprint.of_kind(Row) else 0
        sizes = [*(data + self._room(each.part) for each in self.spots), tallies, spare, hints]
        starts = np.cumsum([0, *sizes]).tolist()
        self.storage_words = int(starts[-1])
        last = self.blueprint.offset("storage_") + self.storage_words
        if last > FARTHEST_WORD or len(self.spots) > MOST_PLACES or self.all_copies > 30_000:
            raise InputError("The game has too many cards or places. Use fewer ordered ones.")
        return list(starts)

    @property
    def _tally_words(self) -> int:
        return -(-self.size // 4)

    def tally_offsets(self) -> np.ndarray:
        """By tally and owner: its first word in a state, or 0 if it is not on the table."""
        declared = list(self.blueprint.of_kind(Tally))
        offsets = np.zeros((len(declared) + 1, MOST_OWNERS), np.int64)
        start = self.blueprint.offset("storage_") + self._starts[len(self.spots)]
        for name in self.of_kind(Tally):
            for owner in range(self.owner_count(name)):
                offsets[declared.index(name), owner] = start
                start += self._tally_words
        return offsets

    def blank(self) -> np.ndarray:
        """The words between the header and the storage, as a game begins."""
        blueprint = self.blueprint
        states = np.zeros(1, shortened(blueprint.state, 1))
        state, words = states[0], states.view(np.int64)
        # A lone player has an opponent for `win` and `lose` to name, such as a dealer.
        teams = (blueprint.teams or 2) if self.scoring.is_solo else self.scoring.teams
        state.seats_, state.teams_ = self.seats, teams
        self._set_up_tabletop(state.tabletop_)
        indices = {spot.offset: index for index, spot in enumerate(self.spots)}
        for name in blueprint.of_kind(Place):
            for owner in range(blueprint.most_owners(name)):
                offset = blueprint.offset(name) + PLACE_WORDS * owner
                [place] = words[offset : offset + PLACE_WORDS].view(places.PLACE)
                self._set_up_place(place, offset, indices.get(offset))
        return np.array(words[HEADER_WORDS : blueprint.offset("storage_")])

    def _set_up_place(self, place: Record, offset: int, index: int | None) -> None:
        storage, start = (
            self.blueprint.offset("storage_"),
            self._starts[-3 if index is None else index],
        )
        place.to_tabletop = self.blueprint.offset("tabletop_") - offset
        place.to_cards = storage + start - offset
        place.seen_by = place.known_by = places.EVERYONE
        if index is None:
            place.form = places.ORDERED_PILE  # With no room, it refuses any card.
        else:
            part = self.spots[index].part
            place.index, place.seen_by, place.room = (
                index,
                self.spots[index].seen_by,
                self._room(part),
            )
            if part.ordered:
                forms = {Row: places.ROW, Deck: places.ORDERED_DECK}
                place.form = forms.get(type(part), places.ORDERED_PILE)
            if isinstance(part, Row) and is_supply(part):
                place.form = places.MARKET

    def _set_up_tabletop(self, tabletop: Record) -> None:
        blueprint = self.blueprint
        here, counters = blueprint.offset("tabletop_"), list(blueprint.of_kind(CardCount))
        storage = blueprint.offset("storage_") - here
        tabletop.kinds, tabletop.observers = self.size, self._observers
        tabletop.set_words, tabletop.bag_words = self._set_words, self._bag_words
        tabletop.groups, tabletop.pools = self._groups, self._pools
        tabletop.belief_words = self._belief_words
        tabletop.to_hints = storage + self._starts[-2]
        tabletop.to_knowledge = storage + self.storage_words
        tabletop.to_counters = here - blueprint.offset(counters[0]) if counters else 0
        tabletop.counter_count, tabletop.piece_room = len(counters), blueprint.piece_room
        tabletop.merges_twins = not (self._has_bags or blueprint.fills_once)
        tabletop.usual_route = self._usual_route()
        tabletop.has_deck_streams = blueprint.program is not None

    def _usual_route(self) -> int:
        """Without beliefs, who saw a card matters only to `owned` and to hidden cards in order."""
        is_any_in_order = any(spot.part.ordered for spot in self.hidden)
        if self.blueprint.counts_owned or is_any_in_order:
            return places.UNWATCHED
        is_one_word = self._set_words == 1 and not self._has_bags
        return places.BARE_IN_ONE_WORD if is_one_word else places.BARE

    def keyed_words(self) -> dict[str, list[int]]:
        """A lone player's stored solution is keyed on these, in this order."""
        blueprint, storage = self.blueprint, self.blueprint.offset("storage_")
        if blueprint.shows_knowledge or self._has_bags:
            end = storage + self.storage_words
            believed = range(end + self._observers, end + self.knowledge_words)
            if blueprint.observes_knowledge:
                return {"state": [*range(HEADER_WORDS, end), *believed]}
            # A place's last word has who knows its cards, which is not always kept up.
            is_kept_up = self._usual_route() == places.UNWATCHED
            left_out = {spot.offset + PLACE_WORDS - 1 for spot in self.spots if not is_kept_up}
            return {"state": sorted({*range(HEADER_WORDS, end)} - left_out)}
        keyed: dict[str, list[int]] = {}
        for name, part in blueprint.parts.items():
            first = blueprint.offset(name)
            if isinstance(part, Count):
                keyed[name] = list(range(first, first + self.owner_count(name)))
            for spot, start in zip(self.spots, self._starts, strict=False):
                if spot.name == name:
                    words = range(storage + start, storage + start + self._set_words)
                    keyed.setdefault(name, []).extend(words)
        return keyed | {"ended_": [blueprint.offset("ended_")]}

    def place(self, state: Record, spot: PlaceSpot) -> Record:
        return state[spot.name] if spot.owner is None else state[spot.name][spot.owner]

    @functools.cached_property
    def names(self) -> list[str]:
        """The cards', told apart, by number."""
        return self.kinds.distinct_names

    @functools.cached_property
    def listed_at(self) -> list[int]:
        """Each card's place in the author's list or table, by its number."""
        return [int(each) for each in np.argsort(self.kinds.order)]

    def owner_table(self) -> Any:
        """By who has a part, the seat that looks and how far round the table: whose it is."""
        steps, players = np.arange(MOST_OWNERS), [*self.characters.values()]
        own = np.tile(steps, (len(self._owner_counts), 1))
        own[OF_CHARACTER] = [
            players.index(seat) if seat in players else 0 for seat in steps.tolist()
        ]
        return (own[:, :, None] + steps) % np.reshape(self._owner_counts, (-1, 1, 1))
