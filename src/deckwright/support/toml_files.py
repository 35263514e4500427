"""TOML as people type it: its limits, its errors, and the spelling of its keys."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from deckwright.support.errors import InputError

MOST_PUNCTUATION = 50_000  # The parser's time grows with this, far more than with plain text.

# The parser's time and memory grow with the square of a key's parts.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){24}""")
# Python refuses to read or to print a number of thousands of digits.
_LONG_NUMBER = re.compile(r"(?<!\w)(?:0x[\da-fA-F_]{1000}|(?:0[ob])?[\d_]{1000})")
# A file that was copied from a page or a chat, with its code fence.
_FENCED = re.compile(r"(\s*+```\w*+[ \t]*+\n)(.*\n)```\s*+", re.DOTALL)


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    text = text.replace("\N{NO-BREAK SPACE}", " ") + "\n"  # So that the last line has a number.
    if fenced := _FENCED.fullmatch(text):
        text = "\n" * fenced[1].count("\n") + fenced[2]
    if sum(map(text.count, "\n,.=[{\\")) > MOST_PUNCTUATION:
        raise InputError(
            f"{path} has more than the limit of {MOST_PUNCTUATION:,} lines, keys and values."
        )
    if _DEEP_KEY.search(text):
        raise InputError(f"{path} has a key with too many dots.")
    if _LONG_NUMBER.search(text):
        raise InputError(f"{path} has a number with too many digits.")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        remedy = _remedy(str(error), text)
        raise InputError(f"{path} is not valid TOML: {error}. {remedy}") from None
    except RecursionError:
        raise InputError(f"{path} has brackets that are nested too deeply.") from None


def _remedy(fault: str, text: str) -> str:
    found = re.search(r"at line (\d+), column \d+\)$", fault)
    line = text.split("\n")[int(found[1]) - 1] if found else ""
    if line.startswith("```"):
        return "Remove the lines that begin with ```."
    if re.search("[\u201c\u201d\u201e]|[=\\[,] ?\u2018", line):
        return 'Its quotes are curly. Type them as ", with smart quotes turned off in your editor.'
    if fault.startswith(("Unescaped '\\'", "Invalid hex")):
        return "Write a path with /, not \\."
    if fault.startswith(("Cannot overwrite", "Cannot declare")):
        return "Give each name once. A heading that repeats needs two brackets, as in [[rule]]."
    return 'Write each line as name = 3, name = true or name = "text", with straight quotes.'


def key_named(typed: str, keys: Iterable[str]) -> str:
    """The key that is meant, whatever the letter case, and with spaces or hyphens for _."""
    known = list(keys)
    if typed in known:
        return typed
    folded = re.sub(r"[\s_-]+", "_", typed.strip()).casefold()
    return next((key for key in known if key.casefold() == folded), typed)


def one_or_more_tables(value: Any) -> Any:
    """People write a lone [[table]] with single brackets."""
    return [value] if isinstance(value, dict) else value


class TomlTable(BaseModel):
    """A table with fixed keys, which may be typed in any letter case, singular or plural."""

    model_config = ConfigDict(extra="forbid")

    @classmethod
    def key_for(cls, typed: str) -> str:
        spellings = {}
        for name in cls.model_fields:
            spellings[name.removesuffix("s") if name.endswith("s") else f"{name}s"] = name
            spellings[name] = name
        return spellings.get(key_named(typed, spellings), typed)

    @model_validator(mode="before")
    @classmethod
    def _with_keys_spelt_right(cls, content: Any) -> Any:
        if not isinstance(content, dict):
            return content
        typed_as: dict[str, str] = {}
        for typed in content:
            key = cls.key_for(str(typed))
            if key in typed_as:
                raise ValueError(f"{typed_as[key]!r} and {typed!r} are the same. Use one of them.")
            typed_as[key] = typed
        return {key: content[typed] for key, typed in typed_as.items()}
