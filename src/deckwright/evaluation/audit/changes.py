"""Which verdicts differ between two sets of rules."""

from collections.abc import Mapping, Sequence

from deckwright.evaluation.audit.findings.evidence import Finding, Verdict
from deckwright.evaluation.audit.report import Change

ORDER = "appears", "vanishes", "stays", "unclear", "absent"


def changes(before: Sequence[Finding], after: Sequence[Finding]) -> list[Change]:
    """A finding appears or vanishes only if the other side rules it out, or has no such thing."""
    old, new = ({each.topic: each for each in findings} for findings in (before, after))
    found = []
    for topic in old | new:
        was, now = (_verdict((old | new)[topic], side) for side in (old, new))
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


def _verdict(finding: Finding, side: Mapping[str, Finding]) -> Verdict:
    """A kind that was not tested at all has one finding, whose topic is the kind."""
    if finding.topic in side:
        return side[finding.topic].verdict
    is_untested = finding.kind in side and side[finding.kind].verdict == "not-tested"
    return "not-tested" if is_untested else "ruled-out"
