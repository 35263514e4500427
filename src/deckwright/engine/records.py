"""NumPy records whose fields are attributes, in Python just as in compiled code."""

from typing import Any

import numpy as np

from deckwright.support.errors import suggest

# A record's fields are known only at run time, so to a type checker it can be anything.
Record = Any


class _Fields(np.void):  # type: ignore[misc]
    """Unlike np.record, a field wins over a NumPy method of the same name, such as `round`."""

    def __getattribute__(self, name: str) -> Any:
        if name in _dtype_of(self).fields:
            return self[name]
        try:
            return super().__getattribute__(name)
        except AttributeError:
            raise AttributeError(_no_field(self, name)) from None

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in _dtype_of(self).fields:
            raise AttributeError(_no_field(self, name))
        self[name] = value


def _no_field(fields: _Fields, name: str) -> str:
    known = [each for each in _dtype_of(fields).names if not each.endswith("_")]
    return f"There is no field or setting {name!r}. {suggest(name, known)}"


_dtype_of: Any = np.void.__dict__["dtype"].__get__


def record(**fields: Any) -> np.dtype[Any]:
    """A record type. A field is `int`, `float`, `bool`, a NumPy type, or `(type, *shape)`."""
    described = [
        (name, kind[0], kind[1:]) if isinstance(kind, tuple) else (name, kind)
        for name, kind in fields.items()
    ]
    return np.dtype((_Fields, np.dtype(described, align=True)), align=True)


def shortened(kind: np.dtype[Any], length: int) -> np.dtype[Any]:
    """The record type with its last field, an array, cut to this length."""
    *names, last = kind.names or ()
    return record(**{name: kind[name] for name in names}, **{last: (kind[last].base, length)})


def without_gaps(kind: np.dtype[Any]) -> np.dtype[Any]:
    """The same layout, with fields for its padding: keys read it, but NumPy does not copy it."""
    fields: dict[str, Any] = {}
    places = [(name, field[1]) for name, field in (kind.fields or {}).items()]
    ends = [offset for _, offset in places[1:]] + [kind.itemsize]
    for (name, offset), end in zip(places, ends, strict=True):
        fields[name] = kind[name]
        if gap := end - offset - kind[name].itemsize:
            fields[f"after_{name}_"] = (np.uint8, gap)
    return record(**fields)


def extend(header: np.dtype[Any], **fields: Any) -> np.dtype[Any]:
    """A record type that starts with the header's fields."""
    inherited = {name: header[name] for name in header.names or ()}
    if clashes := inherited.keys() & fields.keys():
        raise TypeError(f"The field {min(clashes)!r} belongs to the engine. Choose another name.")
    return record(**inherited, **fields)
