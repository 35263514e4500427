"""A list of names with counts and no header, such as a deck list: `4 Jab`, `4x Jab` or `Jab`."""

import re
from collections.abc import Sequence

_COUNT, _TIMES = r"(?P<count>\d{1,9})", "[xX*\N{MULTIPLICATION SIGN}]"
_FORMS = [
    re.compile(each)
    for each in (
        rf"{_COUNT}(?: ?{_TIMES})? (?P<name>.+)",
        rf"{_TIMES}{_COUNT} (?P<name>.+)",
        rf"(?P<name>.+) \(?{_TIMES} ?{_COUNT}\)?",
    )
]
_COMMENT = re.compile(r"(#|//)( .*)?|//.*|(main ?)?deck( ?list)?:?|main:?", re.IGNORECASE)


def read_entry(cells: Sequence[str]) -> tuple[str, str] | None:
    """The name and count in one row's tidy cells, or None if it is blank or a comment."""
    filled = [cell for cell in cells if cell]
    if not filled or _COMMENT.fullmatch(filled[0]):
        return None
    counts = [cell for cell in filled if re.fullmatch(rf"{_TIMES}?-?[\d.]+{_TIMES}?", cell)]
    if len(filled) == 2 and len(counts) == 1:
        return next(cell for cell in filled if cell not in counts), re.sub(_TIMES, "", counts[0])
    text = ", ".join(filled).removeprefix("- ")  # A name may hold a comma, and a line a bullet.
    found = next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)
    return (found["name"], found["count"]) if found else (text, "1")
