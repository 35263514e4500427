"""An audit: train, pick the candidates on one set of deals, then judge them on fresh ones."""

import dataclasses
import typing
from dataclasses import dataclass
from typing import Literal

from deckwright.agents.loading import RANDOM, bot_names, load_player
from deckwright.agents.rule_bot import RuleBot
from deckwright.engine.chance import derive_seed
from deckwright.engine.game import Game
from deckwright.engine.player import Player
from deckwright.engine.provenance import Provenance, Result, provenance
from deckwright.evaluation.findings.dominance import dominant_strategies
from deckwright.evaluation.findings.evidence import Evidence, Finding, Verdict
from deckwright.evaluation.findings.seats import seat_advantage, seat_score
from deckwright.evaluation.findings.stalemates import stalemate
from deckwright.evaluation.match import Length, play_match
from deckwright.evaluation.statistics import Estimate
from deckwright.evaluation.tournament import Standings, interval_count, play_tournament
from deckwright.support.progress import part_of, progress
from deckwright.training.plan import Budget, CurvePoint, Training

AGENT = "agent"
MOST_EXPLOITERS = 2


@dataclass(frozen=True)
class Effort:
    """Work is counted in steps and games, not seconds, so that a seed reproduces a report."""

    name: str
    training_steps: int
    exploiter_steps: int
    games: int  # In each meeting.
    close_games: int  # In each meeting, if a bot might dominate: that verdict needs more.


EFFORTS = {
    effort.name: effort
    for effort in (
        Effort("quick", 1_000_000, 500_000, 20_000, 60_000),
        Effort("standard", 5_000_000, 2_000_000, 60_000, 200_000),
        Effort("deep", 50_000_000, 15_000_000, 400_000, 1_000_000),
    )
}


class Entrant(Result):
    name: str
    description: str
    rules: list[str]  # In English; empty unless a person could follow it.


class AuditReport(Standings, Provenance):
    format: Literal[1] = 1
    title: str
    changed_settings: list[str]
    effort: str
    findings: list[Finding]  # Confirmed ones first.
    strongest: str
    entrants: list[Entrant]
    seat_scores: dict[str, Estimate]  # Seat 0's, with this player in both seats.
    length: Length  # With the strongest player in every seat.
    learning_curve: list[CurvePoint]


def run_audit(
    game: Game, effort: Effort, *, seed: int, threads: int, show_progress: bool
) -> tuple[AuditReport, Training]:
    auditor = _Auditor(game, seed, threads, show_progress)
    bots = [load_player(game, name) for name in bot_names(game.definition)]
    training = auditor.train(AGENT, bots, effort.training_steps)
    pool = [*bots, training.agent]

    first_look = auditor.gather(pool, effort.games // 4, "Picking candidates")
    open_cases = [each for each in dominant_strategies(first_look) if each.verdict != "ruled-out"]
    open_cases.sort(key=lambda finding: finding.estimate or 0)
    suspects = [each.subject for each in open_cases[:MOST_EXPLOITERS]] if game.seats == 2 else []
    for name in suspects:
        target = [bot for bot in bots if bot.name == name]
        pool.append(auditor.train(f"anti-{name}", target, effort.exploiter_steps).agent)

    games = effort.close_games if open_cases else effort.games
    evidence = auditor.gather(pool, games, "Playing the tournament")
    evidence = dataclasses.replace(evidence, strongest=first_look.strongest, exploited=suspects)
    evidence = auditor.with_sides_swapped(evidence, pool)
    return _report(game, effort, seed, pool, evidence, training), training


@dataclass(frozen=True)
class _Auditor:
    game: Game
    seed: int
    threads: int
    show_progress: bool

    def train(self, name: str, opponents: list[Player], steps: int) -> Training:
        from deckwright.training.ppo import train_agent  # It imports torch, which is slow.

        return train_agent(
            self.game,
            opponents if self.game.seats == 2 else [],
            Budget(steps=steps),
            name=name,
            seed=derive_seed(self.seed, name),
            threads=self.threads,
            show_progress=self.show_progress,
        )

    def gather(self, pool: list[Player], games: int, stage: str) -> Evidence:
        with progress(stage, self.show_progress) as report:
            standings = play_tournament(
                self.game,
                pool,
                games=games,
                seed=derive_seed(self.seed, stage),
                threads=self.threads,
                family=self._family(pool),
                report=report,
            )
        return Evidence(
            seats=self.game.seats,
            standings=standings,
            heuristics=[each.name for each in pool if each.readable and each.name != RANDOM],
            yardsticks=[each.name for each in pool if not each.readable],
            strongest=standings.ladder[0].player,
        )

    def with_sides_swapped(self, evidence: Evidence, pool: list[Player]) -> Evidence:
        swapped = self.game.with_sides_swapped()
        if swapped is None:
            return evidence
        scores = {}
        with progress("Swapping the sides", self.show_progress) as report:
            for index, player in enumerate(pool):
                score = play_match(
                    swapped,
                    [player, player],
                    games=evidence.standings.games,
                    seed=derive_seed(self.seed, "swapped sides"),
                    threads=self.threads,
                    swap_seats=False,
                    family=self._family(pool),
                    report=part_of(report, index, len(pool)),
                ).score
                assert score is not None
                scores[player.name] = score
        return dataclasses.replace(evidence, sides=self.game.side_names(), swapped_sides=scores)

    def _family(self, pool: list[Player]) -> int:
        """Every interval in the report, so that they hold together."""
        swapped_matches = len(pool) if self.game.definition.sides else 0
        return interval_count(self.game, len(pool)) + swapped_matches


def _report(
    game: Game,
    effort: Effort,
    seed: int,
    pool: list[Player],
    evidence: Evidence,
    training: Training,
) -> AuditReport:
    findings = [*dominant_strategies(evidence), seat_advantage(evidence), stalemate(evidence)]
    findings.sort(key=lambda finding: typing.get_args(Verdict).index(finding.verdict))
    standings, duel = evidence.standings, game.seats == 2
    return AuditReport(
        **dict(standings) | provenance(game, seed),
        title=game.definition.title,
        changed_settings=list(game.settings.changes()),
        effort=effort.name,
        findings=findings,
        strongest=evidence.strongest,
        entrants=[
            Entrant(
                name=each.name,
                description=each.description,
                rules=each.english() if isinstance(each, RuleBot) else [],
            )
            for each in pool
        ],
        seat_scores={name: seat_score(evidence, name) for name in standings.players if duel},
        length=standings.meeting(evidence.strongest).length,
        learning_curve=training.curve,
    )
