"""Which verdicts turn if an unclear rule is read another way."""

from collections.abc import Sequence

from deckwright.engine.chance import derive_seed
from deckwright.evaluation.audit import Audit
from deckwright.evaluation.audit_report import OtherReading
from deckwright.evaluation.changes import changes
from deckwright.evaluation.effort import EFFORTS
from deckwright.evaluation.findings.evidence import Finding
from deckwright.evaluation.lab import Lab
from deckwright.support.errors import InputError
from deckwright.support.progress import progress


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
            quick = Lab(other, EFFORTS["quick"], seed, lab.threads, lab.margins)
            with progress(f"Trying {reading.setting} = {reading.value}", shown) as bar:
                theirs = Audit(quick, bar=bar).findings()
            turned = [
                each
                for each in changes(findings, theirs)
                if each.change in ("appears", "vanishes") and each.before and each.after
            ]
        results.append(OtherReading(**vars(reading), changes=turned))
    return results
