"""Phrases that the games' text views share."""

from collections.abc import Callable, Iterable, Sequence

from deckwright.engine.records import Record


def card_list(cards: Iterable[int], name: Callable[[int], str]) -> str:
    return ", ".join(name(card) for card in cards) or "none"


def bag_list(bag: Iterable[int], names: Sequence[str]) -> str:
    held = [(name, copies) for name, copies in zip(names, bag, strict=False) if copies]
    return ", ".join(f"{name} x{copies}" if copies > 1 else name for name, copies in held) or "none"


def win_or_loss(s: Record, seat: int) -> str:
    if s.reward[seat] == 0:
        return "The game is a stalemate." if s.stalemate else "The game is a draw."
    return "You win." if s.reward[seat] > 0 else "You lose."
