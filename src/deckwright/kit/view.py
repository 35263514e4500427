"""What a seat sees, and what it cannot, worked out from the parts that the author declared.

The compiled functions read a table of the parts from the settings, so one text serves every game.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from deckwright.engine import cards
from deckwright.engine.contract import NOBODY, Slice
from deckwright.engine.jit import rule
from deckwright.engine.native import address_of, array_at, lowest_bit
from deckwright.engine.records import Record
from deckwright.engine.text import card_list, duel_result
from deckwright.kit.parts import Count, Deck, Hand, Part, Pile
from deckwright.kit.verbs import CARD_STREAM

COUNT, PILE, DECK, HAND = range(4)
KIND, OFFSET, EACH, SOURCE = range(4)  # The columns of the table.
COUNT_SCALE = 10  # A count of this size is shown halfway from 0.5 to 1.


def part_table(parts: Mapping[str, Part], state: np.dtype) -> np.ndarray:
    kinds, names = {Count: COUNT, Pile: PILE, Deck: DECK, Hand: HAND}, list(parts)

    def source(name: str) -> str:
        part = parts[name]
        return source(part.drawn_from) if isinstance(part, Hand) and part.drawn_from else name

    assert state.fields is not None
    return np.array(
        [
            (kinds[type(part)], state.fields[name][1], part.each, names.index(source(name)))
            for name, part in parts.items()
        ]
    )


def slices(parts: Mapping[str, Part], deck_size: int) -> list[Slice]:
    found = [Slice("seat", "my seat"), Slice("my_move", "1 if I am to move")]
    for name, part in parts.items():
        for whose in ("my_", "their_") if part.each else ("",):
            if isinstance(part, Count):
                meaning = f"the count x, as 0.5 + x / (2 |x| + {2 * COUNT_SCALE})"
                found.append(Slice(f"{whose}{name}", meaning))
            elif isinstance(part, Pile) or (isinstance(part, Hand) and whose == "my_"):
                found.append(Slice(f"{whose}{name}", "1 for each card in it", deck_size))
            else:
                found.append(Slice(f"{whose}{name}", "cards in it", high=deck_size))
    return found


@rule
def content(s: Record, r: Record, part: int, seat: int) -> np.ndarray:
    """The seat's own count or cards of this part, or the shared ones."""
    words = 1 if r.parts_[part, KIND] == COUNT else r.words_
    start = r.parts_[part, OFFSET] + 8 * words * seat * r.parts_[part, EACH]
    found: np.ndarray = array_at(address_of(s) + start, words, np.int64)
    return found


@rule
def _show_cards(held: np.ndarray, blank: np.ndarray) -> None:
    """`cards.show_set` with its indices checked, because an author may put any number in a set."""
    for word in range(len(held)):
        bits = held[word]
        while bits:
            blank[word * cards.WORD + lowest_bit(bits)] = 1
            bits &= bits - 1


def observe(s: Record, r: Record, seat: int, observation: np.ndarray, at: Record) -> None:
    observation[0], observation[1], start = seat, s.mover == seat, 2
    for part in range(len(r.parts_)):
        kind = r.parts_[part, KIND]
        for side in range(1 + r.parts_[part, EACH]):
            held = content(s, r, part, seat ^ side)
            if kind == PILE or (kind == HAND and side == 0):
                _show_cards(held, observation[start : start + r.cards])
                start += r.cards
                continue
            if kind == COUNT:
                observation[start] = 0.5 + held[0] / (2 * (abs(held[0]) + COUNT_SCALE))
            else:
                observation[start] = cards.count(held)
            start += 1


def redeal(s: Record, r: Record, chance: Record, seat: int) -> None:
    sizes = np.zeros(len(r.parts_), np.int64)
    for part in range(len(sizes)):
        if r.parts_[part, SOURCE] != part:
            held = content(s, r, part, 1 - seat)
            sizes[part] = cards.count(held)
            cards.pour(held, content(s, r, r.parts_[part, SOURCE], 1 - seat))
    for part in range(len(sizes)):
        source = content(s, r, r.parts_[part, SOURCE], 1 - seat)
        for _ in range(min(sizes[part], cards.count(source))):
            cards.add(content(s, r, part, 1 - seat), cards.draw(chance, CARD_STREAM, source))


def describe(
    parts: Mapping[str, Part], names: Sequence[str], seats: int, s: Record, seat: int
) -> str:
    ending = duel_result(s, seat) if seats == 2 else "The game is over."
    mover = "you" if s.mover == seat else "the opponent"
    lines = [ending if s.mover == NOBODY else f"Move {s.turn + 1}: {mover} to play."]
    for name, part in parts.items():
        owners = {"your ": seat, "opponent's ": 1 - seat} if part.each else {"": None}
        for whose, owner in list(owners.items())[:seats]:
            held = s[name] if owner is None else s[name][owner]
            if isinstance(part, Count):
                text = str(held)
            elif isinstance(part, Pile) or (isinstance(part, Hand) and owner == seat):
                text = card_list(cards.listed(held), names.__getitem__)
            else:
                text = f"{cards.count(held)} card{'s' * (cards.count(held) != 1)}"
            lines.append(f"{whose}{name.replace('_', ' ')}: ".capitalize() + text)
    return "\n".join(lines)
