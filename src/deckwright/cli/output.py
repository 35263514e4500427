"""A command's result, as JSON or for people."""

import importlib
from collections.abc import Callable
from typing import Any


def show(result: Any, as_json: bool, for_people: Callable[[Any], None]) -> None:
    """`for_people` is given the terminal's module, which is imported only then."""
    if as_json:
        print(result.model_dump_json(ensure_ascii=True))
    else:
        for_people(importlib.import_module("deckwright.report.terminal"))
