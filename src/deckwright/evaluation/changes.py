"""Which verdicts differ between two sets of rules, such as two readings of an unclear one."""

from collections.abc import Sequence

from deckwright.engine.chance import derive_seed
from deckwright.evaluation.audit import Audit
from deckwright.evaluation.audit_report import Change, OtherReading
from deckwright.evaluation.effort import EFFORTS
from deckwright.evaluation.findings.evidence import Finding
from deckwright.evaluation.lab import Lab
from deckwright.support.errors import InputError
from deckwright.support.progress import progress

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


def other_readings(
    lab: Lab, findings: Sequence[Finding], tried: bool, shown: bool
) -> list[OtherReading]:
    """Each is tried by a quick audit of its own."""
    game, results = lab.game, []
    for reading in game.definition.readings(lab.game.settings):
        try:
            other = game.with_settings({reading.setting: reading.value})
        except InputError:  # It cannot combine with the other settings.
            continue
        if other.settings == game.settings:
            continue
        turned = None
        if tried:
            seed = derive_seed(lab.pool.seed, reading.question)
            with progress(f"Trying {reading.setting} = {reading.value}", shown) as bar:
                theirs = Audit(
                    Lab(other, EFFORTS["quick"], seed, lab.threads, lab.margins), bar=bar
                ).findings()
            turned = [
                c
                for c in changes(findings, theirs)
                if c.change in ORDER[:2] and c.before and c.after
            ]
        results.append(OtherReading(**vars(reading), changes=turned))
    return results
