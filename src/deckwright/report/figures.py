"""How figures are written."""

from collections.abc import Sequence

from deckwright.evaluation.audit.findings.evidence import Unit
from deckwright.evaluation.matches.statistics import Estimate


def spoken(estimate: Estimate, unit: Unit, noun: str = "") -> str:
    """A figure with its unit and interval, or "exact" if it has none. A length counts `noun`s."""
    mean, low, high = (digits(each, unit) for each in (estimate.mean, estimate.low, estimate.high))
    # A length is always sampled, even if every game of the sample had the same.
    interval = "exact" if is_exact(estimate) and unit != "length" else f"{low} to {high}"
    units = {"%": "%", "points": " points", "reward": " reward", "length": f" {noun or 'turn'}s"}
    return f"{mean}{units[unit]} ({interval})"


def is_exact(estimate: Estimate) -> bool:
    return estimate.high - estimate.low < 1e-9


def digits(value: float, unit: Unit) -> str:
    # Adding 0 turns -0 into 0.
    if unit == "reward":
        return f"{round(value, 3) + 0:+.3f}"
    return f"{round(value if unit == 'length' else 100 * value, 1) + 0:.1f}"


def share(estimate: Estimate) -> str:
    return f"{estimate.mean:.1%} ({estimate.low:.1%} to {estimate.high:.1%})"


def reward(estimate: Estimate) -> str:
    return f"{estimate.mean + 0:+.3f} ({estimate.low:+.3f} to {estimate.high:+.3f})"


def counted(count: float, unit: str) -> str:
    rounded = round(count, 1)
    return f"{rounded:,.10g} {unit}{'' if rounded == 1 else 's'}"


def listed(names: Sequence[str], last_link: str = "and") -> str:
    return f"{', '.join(names[:-1])} {last_link} {names[-1]}" if len(names) > 1 else "".join(names)


def as_typed(value: object) -> str:
    """A setting's value as a rules file or `--set` would spell it."""
    if isinstance(value, list | tuple):
        is_table = any(not isinstance(row, str) for row in value)
        return "your table" if is_table else ",".join(value) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)
