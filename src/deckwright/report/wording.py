"""How figures and findings are put, on the page and in the terminal alike."""

from deckwright.evaluation.findings.evidence import Finding
from deckwright.evaluation.statistics import Estimate

KINDS = {
    "dominant-strategy": "Dominant strategy",
    "seat-advantage": "Seat advantage",
    "stalemate": "Stalemates",
}


def share(estimate: Estimate) -> str:
    return f"{estimate.mean:.1%} ({estimate.low:.1%} to {estimate.high:.1%})"


def reward(estimate: Estimate) -> str:
    return f"{estimate.mean + 0:+.3f} ({estimate.low:+.3f} to {estimate.high:+.3f})"


def counted(count: float, unit: str) -> str:
    return f"{round(count, 1):,g} {unit}{'' if count == 1 else 's'}"


def size(finding: Finding) -> str:
    """What a finding measured, with its interval; nothing if it was not tested."""
    if finding.estimate is None or finding.low is None or finding.high is None:
        return ""
    estimate = Estimate(mean=finding.estimate, low=finding.low, high=finding.high)
    text = share(estimate)
    if finding.kind == "dominant-strategy":
        text = text.replace("%", " points", 1).replace("%", "")
    return f"{finding.measure[0].upper()}{finding.measure[1:]}: {text}."


def as_typed(value: object) -> str:
    """A setting's value as a rules file or `--set` would spell it."""
    if isinstance(value, list):
        return ",".join(map(str, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)
