"""What the user should know about the files that were read, though nothing stops.

They are records of the logger `deckwright`. The commands print them all, and a program that sets
up no logging sees only the warnings.
"""

import logging
import sys

NOTICES = logging.getLogger("deckwright")


class _Printer(logging.Handler):
    """A table is read again for each cell that is changed, so each notice is printed only once."""

    def __init__(self) -> None:
        super().__init__()
        self._printed: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) not in self._printed:
            self._printed.add(message)
            print(message, file=sys.stderr)


def print_notices() -> None:
    NOTICES.handlers = [_Printer()]
    NOTICES.setLevel(logging.INFO)
