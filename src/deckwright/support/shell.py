"""Command lines for a user to paste."""

import os
import re
import shlex


def pasteable(*words: str) -> str:
    """On Windows, cmd.exe takes a single quote as part of the word."""
    return " ".join(map(_for_windows, words)) if os.name == "nt" else shlex.join(words)


def _for_windows(word: str) -> str:
    return word if re.fullmatch(r"[\w=:./\\-]+", word) else '"{}"'.format(word.replace('"', '""'))
