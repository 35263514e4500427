"""A kit game's redeal, and the check that one agrees with what its seat has seen."""

import numpy as np

from deckwright.compiler.faults import RulesError
from deckwright.compiler.intrinsics import address_of
from deckwright.engine.records import Record
from deckwright.engine.tabletop import cards, places, redealing
from deckwright.engine.tabletop.knowledge import sees
from deckwright.engine.tabletop.places import card_at, kind_of, knowers_at
from deckwright.kit.layout import Layout


def redeal_cards(s: Record, r: Record, chance: Record, seat: int) -> None:
    if s.tracks_knowledge_ != places.EVERYONE:
        raise RulesError("This state has no record of what was seen, so it cannot be redealt.")
    memory = np.zeros(r.place_count_ + redealing.scratch_words(s.tabletop_, seat), np.int64)
    for index in range(r.place_count_):
        memory[index] = address_of(s) + 8 * r.place_offsets_[index]
    redealing.redeal(s.tabletop_, chance, seat, memory, r.place_count_)


def contradicted_place(layout: Layout, s: Record, redealt: Record, seat: int) -> str:
    """For `check`. It reads who saw each card from the places, and not from the seat's belief."""
    for spot in layout.spots:
        before, after = layout.place(s, spot), layout.place(redealt, spot)
        is_same = before.size == after.size and before.lined == after.lined
        if sees(before.known_by, seat):
            is_same &= np.array_equal(places.data_of(before), places.data_of(after))
        for position in range(before.lined if is_same else 0):
            card = card_at(after, position)
            if sees(knowers_at(before, position), seat):
                is_same &= card == card_at(before, position)
            elif before.form >= places.ROW:
                is_same &= not cards.holds(places.hints_of(before, card), kind_of(card))
        if not is_same:
            return spot.name
    return ""
