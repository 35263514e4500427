"""The names of cards and moves, which people type a little differently each time."""

import functools
import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

LONGEST_NORMALISED = 500  # No name or phrase may be longer.

# Terminal colour codes, control characters other than white space, and zero-width marks.
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u2060\ufeff]"
)
# Spreadsheets and word processors curl quotes and lengthen dashes as they are typed.
_STRAIGHTENED = str.maketrans("\u2018\u2019\u201c\u201d\u2010\u2011\u2013\u2014", "''\"\"----")


def _normalised(form: Literal["NFC", "NFKC"], text: str) -> str:
    """The time that this takes grows with the square of a run of accents."""
    return unicodedata.normalize(form, text) if len(text) <= LONGEST_NORMALISED else text


def tidy(text: str) -> str:
    """Text without the differences that a reader cannot see."""
    return " ".join(_INVISIBLE.sub("", _normalised("NFC", text)).split())


def folded(text: str) -> str:
    """Tidy text in lower case, and without the full-width letters of East Asian keyboards."""
    return tidy(_normalised("NFKC", text)).casefold()


class Names:
    """Known names, to be found by any letter case and any style of quotes and dashes."""

    def __init__(self, names: Iterable[str]) -> None:
        self.all = list(dict.fromkeys(names))
        self._exact = set(self.all)

    @functools.cached_property
    def _by_key(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in self.all:
            found.setdefault(_known_key(name), []).append(name)
        return found

    def find(self, typed: str) -> str | None:
        """The one name that is meant, as it is known."""
        if typed in self._exact:
            return typed
        alike = self._by_key.get(_key(typed), [])
        if len(alike) > 1:
            alike = [name for name in alike if name.casefold() == tidy(typed).casefold()]
        return alike[0] if len(alike) == 1 else None


def _key(name: str) -> str:
    """A name that holds a delimiter may have been split there, and joined again with a comma."""
    return re.sub(" ?[,;|] ?", ",", folded(name).translate(_STRAIGHTENED))


# A table's names are keyed again for each change to it.
_known_key = functools.lru_cache(maxsize=1024)(_key)


def slug(words: str) -> str:
    """The words as a part of a name in code."""
    return re.sub(r"\W+", "_", words.casefold())


def sentence(text: str) -> str:
    """With a capital letter to begin."""
    return text[:1].upper() + text[1:]


def mentions(text: str, name: str) -> bool:
    """Whether the text has the name as whole words."""
    return name in text and bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))
