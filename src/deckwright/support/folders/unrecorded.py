"""Recognises our files in a folder with no record of them, such as one that version 0.2.0 wrote.

A name alone proves nothing. A result is known by the content of its main file.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from deckwright.support.paths import is_file

_PLAYER_KEYS = "format", "game", "rules_version", "weights"
_STUDY_KEYS = {
    "compare": ("effort", "before", "after", "findings"),
    "sweep": ("effort", "rules_version", "points"),
    "tune": ("effort", "rules_version", "attacks"),
    "prices": ("effort", "rules_version", "prices"),
    "study": ("effort", "title", "answers"),
}
_DIGEST = "[0-9a-f]" * 20
_OPENING = 100_000  # Bytes.
_LARGEST_JSON = 200_000_000


def results_in(folder: Path) -> dict[str, list[str]]:
    """The files of each command's result."""
    found = {
        "audit": _audit(folder),
        "train": _agent(folder),
        "solve": _player(folder, "solution.json"),
        "init": _starter(folder),
        **{kind: _study(folder, kind) for kind in _STUDY_KEYS},
    }
    return {
        kind: [each for each in names if is_file(folder / each)] for kind, names in found.items()
    }


def working_files_in(folder: Path) -> Iterator[str]:
    """What runs have kept for resuming."""
    for name in _matching(folder, f"trials/{_DIGEST}.json"):
        if _opening(folder / name).startswith('{"format":1,"identity":'):
            yield name
    if _json(folder / "unfinished/audit.json", "rules_version", "effort"):
        yield "unfinished/audit.json"
        yield from _matching(folder, f"unfinished/part-{_DIGEST}.json")
    if '"deckwright":"{' in _opening(folder / "checkpoint.safetensors"):
        yield "checkpoint.safetensors"
        if not _agent(folder):
            yield from _logs(folder)


def _audit(folder: Path) -> list[str]:
    if not _json(folder / "report.json", "rules_version", "findings"):
        return []
    stems = "[0-8]-line", "[1-3]-rule", "blind", "short-blind"
    strategies = [name for stem in stems for name in _matching(folder, f"strategies/{stem}.toml")]
    player = [*_agent(folder / "agent"), *_player(folder / "agent", "solution.json")]
    return ["report.json", "report.html", "strategy.toml", *strategies] + [
        f"agent/{name}" for name in player
    ]


def _agent(folder: Path) -> list[str]:
    names = _player(folder, "agent.json")
    return names and [*names, "curve.csv", "curve.svg", *_logs(folder)]


def _player(folder: Path, name: str) -> list[str]:
    weights = str(_json(folder / name, *_PLAYER_KEYS).get("weights"))
    is_ours = re.fullmatch(r"weights-[0-9a-f]{16}\.safetensors", weights)
    if not is_ours:
        return []
    return [name, weights, *(["policy.svg"] if is_picture(folder / "policy.svg") else [])]


def is_picture(path: Path) -> bool:
    return is_file(path) and b": % taken when offered" in path.read_bytes()


def _logs(folder: Path) -> list[str]:
    return _matching(folder, "tensorboard/events.out.tfevents.*")


def _study(folder: Path, kind: str) -> list[str]:
    if not _json(folder / f"{kind}.json", *_STUDY_KEYS[kind]):
        return []
    more = {"sweep": ["sweep.csv"], "tune": _rules(folder, "# Tuned: ")}.get(kind, [])
    return [f"{kind}.json", f"{kind}.md", f"{kind}.html", *more]


def _starter(folder: Path) -> list[str]:
    has_bot = _opening(folder / "my-bot.toml").startswith("# Try it: deckwright")
    rules = _rules(folder, "# Edit this, then try: deckwright")
    return [*rules, "my-bot.toml"] if has_bot else rules


def _rules(folder: Path, heading: str) -> list[str]:
    """With its tables, each of which was named after its setting."""
    text = _opening(folder / "rules.toml")
    tables = re.findall(r'^(\w+) = "\1\.csv"', text, re.MULTILINE)
    return ["rules.toml", *(f"{each}.csv" for each in tables)] if text.startswith(heading) else []


def _matching(folder: Path, pattern: str) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.glob(pattern))


def _opening(path: Path) -> str:
    if not is_file(path):
        return ""
    with path.open("rb") as file:
        return file.read(_OPENING).decode("utf-8-sig", "replace")


def _json(path: Path, *keys: str) -> dict[str, Any]:
    """Empty unless the file has all of these keys."""
    if not is_file(path) or path.stat().st_size > _LARGEST_JSON:
        return {}
    try:
        content = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        return {}
    return content if isinstance(content, dict) and content.keys() >= {*keys} else {}
