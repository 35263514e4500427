"""What is printed on each card, its colour by its suit, and finding cards in a game's text."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from deckwright.engine.game import Game
from deckwright.support.names import sentence

PALETTE = ("blue", "red", "green", "yellow", "magenta", "cyan")
_USUAL_COLOURS = {"spades": "blue", "hearts": "red", "clubs": "green", "diamonds": "yellow"}
_USUAL_COLOURS |= {each: each for each in PALETTE} | {"white": "", "": ""}
_SYMBOLS = {"spades": "\u2660", "hearts": "\u2665", "clubs": "\u2663", "diamonds": "\u2666"}


class Face(NamedTuple):
    colour: str  # One of the PALETTE, or empty.
    corner: str  # Its rank in large print, if its name has a rank and a suit.
    text: str  # Its stats and its effect.


class Faces:
    def __init__(self, game: Game) -> None:
        self._suits, self._notes = game.card_faces, game.card_notes
        self._ranks = {self._rank(card) for card in self._suits}
        suits = list(dict.fromkeys(self._suits.values()))
        self._colours = {
            suit: _USUAL_COLOURS[suit.casefold()]
            for suit in suits
            if suit.casefold() in _USUAL_COLOURS
        }
        spare = [each for each in PALETTE if each not in self._colours.values()] or PALETTE
        others = [suit for suit in suits if suit not in self._colours]
        self._colours |= dict(zip(others, itertools.cycle(spare), strict=False))
        self._spellings = {sentence(name): name for name in self._suits}
        self._spellings |= {name: name for name in self._suits}
        names = "|".join(map(re.escape, sorted(self._spellings, key=len, reverse=True))) or "(?!)"
        self._names = re.compile(rf"(?<!\w)({names})(?!\w)")

    def of(self, card: str) -> Face:
        suit, rank, corner = self._suits[card], self._rank(card), ""
        if rank:
            corner = self._short_rank(rank) + _SYMBOLS.get(suit.casefold(), "")
        return Face(self._colours[suit], corner, self._notes.get(card, ""))

    def _rank(self, card: str) -> str:
        rank, _, suit = card.partition(" of ")
        return rank if suit and suit == self._suits[card] else ""

    def _short_rank(self, rank: str) -> str:
        """Its initial, or two letters where ranks share one, as king and knight do."""
        if rank.isdigit():
            return rank
        is_shared = any(other != rank and other[:1] == rank[:1] for other in self._ranks)
        return rank[: 2 if is_shared else 1].capitalize()

    def pieces(self, text: str) -> Iterator[tuple[str, Face | None]]:
        """The text in pieces, each with its face if it is a card."""
        for place, piece in enumerate(self._names.split(text)):
            if piece:
                yield piece, self.of(self._spellings[piece]) if place % 2 else None
