"""Keeping the marks of a `Tally(on_cards=True)` on hidden cards when those are redealt."""

from collections.abc import Callable

import numpy as np

from deckwright.compiler.decorators import noinline
from deckwright.engine.chance import roll
from deckwright.engine.records import Record
from deckwright.engine.tabletop import knowledge, places
from deckwright.engine.tabletop.places import CARD_STREAM
from deckwright.kit.addresses import place_at, tally_of
from deckwright.kit.blueprint import Blueprint
from deckwright.kit.parts import Tally
from deckwright.kit.redeal import redeal_cards

ALL_BUT_SURE = 1 - 1e-9
OUT_OF_SIGHT, WHEREABOUTS_UNKNOWN = range(2)


def redeal_for(blueprint: Blueprint) -> Callable[..., None]:
    tallies = blueprint.of_kind(Tally).values()
    marking = tuple(
        (number, tally.secret) for number, tally in enumerate(tallies) if tally.on_cards
    )
    if not marking:
        return redeal_cards
    shuffle_unseen = noinline(redeal_cards)

    def redeal_with_marks(s: Record, r: Record, chance: Record, seat: int) -> None:
        before = _hidden_cards(s, r, seat)
        shuffle_unseen(s, r, chance, seat)
        after = _hidden_cards(s, r, seat)
        for tally, is_secret in marking:
            if r.tally_offsets_[tally, 0]:
                row = OUT_OF_SIGHT if is_secret else WHEREABOUTS_UNKNOWN
                _move_marks(tally_of(s, r, tally, 0), before[row], after[row], chance)

    return redeal_with_marks


@noinline
def _hidden_cards(s: Record, r: Record, seat: int) -> np.ndarray:
    """For each sense of hidden, and by card: the place where it lies, or -1 if it is not hidden."""
    lying = np.full((2, r.cards), -1)
    for index in range(r.place_count_):
        place = place_at(s, r.place_offsets_[index])
        card = places.next_kind(place, 0)
        while card >= 0 and not knowledge.sees(place.seen_by, seat):
            lying[OUT_OF_SIGHT, card] = index
            if knowledge.expected_copies(place, seat, card) < ALL_BUT_SURE:
                lying[WHEREABOUTS_UNKNOWN, card] = index
            card = places.next_kind(place, card + 1)
    return lying


@noinline
def _move_marks(marks: np.ndarray, before: np.ndarray, after: np.ndarray, chance: Record) -> None:
    """Each unseen card's mark goes to one of the cards that now lie in its place."""
    lifted = marks.copy()
    for card in range(len(marks)):
        if before[card] >= 0:
            marks[card] = 0
    for card in range(len(marks)):
        if before[card] < 0 or lifted[card] == 0:
            continue
        heir, candidates = card, 0
        for other in range(len(marks)):
            if after[other] == before[card] and marks[other] == 0:
                candidates += 1
                heir = other if roll(chance, CARD_STREAM, candidates) == 0 else heir
        marks[heir] = lifted[card]
