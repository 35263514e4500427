"""A colour for each card, by its suit, and finding cards in a game's text."""

import itertools
import re
from collections.abc import Iterator, Mapping

PALETTE = ("blue", "red", "green", "yellow", "magenta", "cyan")
FOUR_COLOUR_DECK = {"spades": "blue", "hearts": "red", "clubs": "green", "diamonds": "yellow"}


class CardColours:
    def __init__(self, faces: Mapping[str, str]) -> None:
        suits = list(dict.fromkeys(faces.values()))
        usual = {suit: FOUR_COLOUR_DECK[suit] for suit in suits if suit in FOUR_COLOUR_DECK}
        spare = itertools.cycle(each for each in PALETTE if each not in usual.values())
        by_suit = {suit: usual.get(suit) or next(spare) for suit in suits}
        self._colours = {name: by_suit[suit] for name, suit in faces.items()}
        names = "|".join(map(re.escape, sorted(faces, key=len, reverse=True))) or "(?!)"
        self._names = re.compile(rf"(?<!\w)({names})(?!\w)")

    def of(self, card: str) -> str:
        return self._colours[card]

    def pieces(self, text: str) -> Iterator[tuple[str, str]]:
        """The text in pieces, each with its colour if it is a card and otherwise with none."""
        for place, piece in enumerate(self._names.split(text)):
            if piece:
                yield piece, self._colours[piece] if place % 2 else ""
