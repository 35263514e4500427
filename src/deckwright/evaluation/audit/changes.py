"""Which verdicts differ between two sets of rules."""

from collections.abc import Sequence

from deckwright.evaluation.audit.findings.evidence import Finding
from deckwright.evaluation.audit.report import Change

ORDER = "appears", "vanishes", "stays", "unclear", "absent"


def changes(before: Sequence[Finding], after: Sequence[Finding]) -> list[Change]:
    """A finding appears or vanishes only if the other side rules it out, or has no such thing."""
    old, new = ({each.topic: each for each in findings} for findings in (before, after))
    found = []
    for topic in old | new:
        was, now = (side[topic].verdict if topic in side else "ruled-out" for side in (old, new))
        change = {
            ("confirmed", "confirmed"): "stays",
            ("confirmed", "ruled-out"): "vanishes",
            ("ruled-out", "confirmed"): "appears",
        }.get((was, now), "unclear" if "confirmed" in (was, now) else "absent")
        found.append(
            Change.model_validate(
                {
                    "topic": topic,
                    "change": change,
                    "before": old.get(topic),
                    "after": new.get(topic),
                }
            )
        )
    return sorted(found, key=lambda each: ORDER.index(each.change))
