"""A game's words, such as its suits, card types and moves. Rules see each as a number."""

from collections.abc import Iterable

from deckwright.support.errors import InputError
from deckwright.support.names import tidy

MOST_WORDS = 200
NO_WORD = 0
_FIRST = -2  # They count down from here, so that no word is a card or NO_CARD.


class Words:
    """The suits of `deck_of` keep their numbers from 0."""

    def __init__(self, suits: dict[str, int]) -> None:
        self._numbers = {_key(name): number for name, number in suits.items()}
        self._spellings = {number: name for name, number in suits.items()}
        self._next = _FIRST

    def add(self, words: Iterable[str]) -> None:
        for word in words:
            if _key(word) not in self._numbers:
                self._numbers[_key(word)], self._spellings[self._next] = self._next, word
                self._next -= 1
        if len(self._numbers) > MOST_WORDS:
            raise InputError(f"The game has more than the limit of {MOST_WORDS} words and moves.")

    def number(self, word: str) -> int | None:
        return self._numbers.get(_key(word))

    def __getitem__(self, word: str) -> int:
        return self._numbers[_key(word)] if word else NO_WORD

    def is_suit(self, word: str) -> bool:
        return self._numbers.get(_key(word), _FIRST) >= 0

    def spelling(self, number: int) -> str:
        return self._spellings.get(number, "none")

    @property
    def all(self) -> list[str]:
        return list(self._spellings.values())


def _key(word: str) -> str:
    return tidy(word).casefold()
