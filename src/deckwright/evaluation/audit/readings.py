"""Which verdicts turn if an unclear rule is read another way."""

from collections.abc import Sequence
from dataclasses import replace

from deckwright.engine.chance import derive_seed
from deckwright.evaluation.audit.brief import Brief
from deckwright.evaluation.audit.changes import changes
from deckwright.evaluation.audit.effort import EFFORTS
from deckwright.evaluation.audit.findings.evidence import KINDS, Finding
from deckwright.evaluation.audit.pipeline import examine
from deckwright.evaluation.audit.report import OtherReading
from deckwright.support.errors import InputError
from deckwright.support.progress import progress


def other_readings(
    brief: Brief, findings: Sequence[Finding], tried: bool, shown: bool
) -> list[OtherReading]:
    """Each is tried by a quick audit of its own."""
    game, results = brief.game, []
    for reading in game.definition.readings(game.settings):
        try:
            other = game.with_settings({reading.setting: reading.value})
        except InputError:  # It cannot combine with the other settings.
            continue
        if other.settings == game.settings:
            continue
        turned = None
        if tried:
            quick = replace(
                brief,
                game=other,
                effort=EFFORTS["quick"],
                seed=derive_seed(brief.seed, reading.question),
                # An agent or a model may know only the rules that it was made for.
                players=tuple(each for each in brief.players if each.readable),
                store=brief.store.within(reading.question),
            )
            with progress(f"Trying {reading.setting} = {reading.value}", shown) as bar:
                theirs = examine(quick, KINDS, bar=bar).findings
            turned = [
                each
                for each in changes(findings, theirs)
                if each.change in ("appears", "vanishes") and each.before and each.after
            ]
        results.append(OtherReading(**vars(reading), changes=turned))
    return results
