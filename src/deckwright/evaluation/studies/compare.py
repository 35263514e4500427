"""Two sets of rules side by side, each audited with players of its own."""

from collections.abc import Sequence

from deckwright.engine.game import Game
from deckwright.engine.provenance import Provenance, Result, provenance
from deckwright.evaluation.audit_report import Change
from deckwright.evaluation.changes import changes
from deckwright.evaluation.claims import ClaimResult, read_phrase
from deckwright.evaluation.studies.jobs import Conditions, Measuring
from deckwright.evaluation.studies.runner import Runner
from deckwright.support.errors import InputError
from deckwright.support.progress import Report

LENGTH = "the game lasts"


class ClaimChange(Result):
    claim: str
    before: ClaimResult | None  # None where those rules have nothing for it to be about.
    after: ClaimResult | None


class Comparison(Result):
    before: Provenance
    after: Provenance
    effort: str
    differing: list[str]  # The settings.
    findings: list[Change]
    claims: list[ClaimChange]


def run_comparison(
    games: Sequence[Game],
    claims: Sequence[str],
    conditions: Conditions,
    runner: Runner,
    report: Report,
) -> Comparison:
    phrases = list(dict.fromkeys([*claims, LENGTH]))
    jobs = [Measuring(game, conditions, _readable(game, phrases), audits=True) for game in games]
    first, second = runner.run_all(jobs, report)
    before, after = (Provenance(**provenance(game, conditions.seed)) for game in games)
    names = before.settings | after.settings
    return Comparison(
        before=before,
        after=after,
        effort=conditions.effort.name,
        differing=[name for name in names if before.settings.get(name) != after.settings.get(name)],
        findings=changes(first.findings, second.findings),
        claims=[
            ClaimChange(claim=each, before=first.results.get(each), after=second.results.get(each))
            for each in phrases
        ],
    )


def _readable(game: Game, phrases: Sequence[str]) -> tuple[str, ...]:
    def is_readable(phrase: str) -> bool:
        try:
            return bool(read_phrase(game, phrase))
        except InputError:
            return False

    return tuple(filter(is_readable, phrases))
