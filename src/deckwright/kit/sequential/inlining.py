"""Which of an author's functions to copy into their callers: that is quicker, but takes room."""

import ast
import functools
from collections import Counter
from collections.abc import Mapping
from types import FunctionType
from typing import Any

from deckwright.compiler.routines import Routine
from deckwright.compiler.syntax import calls_in
from deckwright.kit.verbs.moving import MOVING

SMALL = 250  # In nodes of a syntax tree, with those of the functions that it calls.
SIZE_OF_A_MOVE = 100


def worth_inlining(routines: Mapping[Any, Routine]) -> set[Any]:
    """Those that are small, and those that are called in only one place."""
    called = {
        function: [
            callee
            for call in calls_in(routine.tree)
            if isinstance(callee := routine.value_of(call.func), FunctionType)
        ]
        for function, routine in routines.items()
    }
    calls = Counter(callee for callees in called.values() for callee in callees)

    @functools.cache
    def size(function: Any) -> int:
        if function not in routines:
            return SIZE_OF_A_MOVE if function in MOVING else 0
        own = sum(
            isinstance(node, ast.expr | ast.stmt) for node in ast.walk(routines[function].tree)
        )
        return own + sum(map(size, called[function]))

    return {function for function in routines if calls[function] <= 1 or size(function) < SMALL}
