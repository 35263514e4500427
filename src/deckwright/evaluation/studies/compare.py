"""Two sets of rules side by side, each audited with players of its own."""

from collections.abc import Sequence

from deckwright.engine.game import Game
from deckwright.engine.provenance import Provenance, Result, provenance
from deckwright.evaluation.audit.brief import Conditions
from deckwright.evaluation.audit.changes import changes
from deckwright.evaluation.audit.claims.judging import ClaimResult
from deckwright.evaluation.audit.claims.reading import read_phrase
from deckwright.evaluation.audit.report import Change
from deckwright.evaluation.studies.jobs import Measuring
from deckwright.evaluation.studies.runner import Runner
from deckwright.support.errors import InputError
from deckwright.support.progress import OnProgress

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
    is_sound: bool = True  # Whether the players of both withstood their challengers.


def run_comparison(
    games: Sequence[Game],
    claims: Sequence[str],
    conditions: Conditions,
    runner: Runner,
    on_progress: OnProgress,
) -> Comparison:
    phrases = list(dict.fromkeys([*claims, LENGTH]))
    names = conditions.player_names
    jobs = [
        Measuring(game, conditions, _readable(game, phrases, names), audits=True) for game in games
    ]
    for job in jobs:
        job.check()
    first, second = runner.run_all(jobs, on_progress)
    before, after = (Provenance(**provenance(game, conditions.seed)) for game in games)
    settings = before.settings | after.settings
    return Comparison(
        before=before,
        after=after,
        effort=conditions.effort.name,
        differing=[
            name for name in settings if before.settings.get(name) != after.settings.get(name)
        ],
        findings=changes(first.findings, second.findings),
        is_sound=first.is_sound and second.is_sound,
        claims=[
            ClaimChange(claim=each, before=first.results.get(each), after=second.results.get(each))
            for each in phrases
        ],
    )


def _readable(game: Game, phrases: Sequence[str], players: Sequence[str]) -> tuple[str, ...]:
    def is_readable(phrase: str) -> bool:
        try:
            return bool(read_phrase(game, phrase, players))
        except InputError:
            return False

    return tuple(filter(is_readable, phrases))
