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
from deckwright.evaluation.findings.prices import turning_prices
from deckwright.evaluation.findings.seats import seat_advantage, seat_score
from deckwright.evaluation.findings.stalemates import stalemate
from deckwright.evaluation.match import Length, play_match
from deckwright.evaluation.pictures import PolicyChart, chart_policy
from deckwright.evaluation.statistics import Estimate
from deckwright.evaluation.tournament import Standings, interval_count, play_tournament
from deckwright.support.progress import part_of, progress
from deckwright.training.plan import Budget, CurvePoint, Plan, Training
from deckwright.training.recipe import BEST_RESPONSE, load_recipe

AGENT = "agent"
MOST_EXPLOITERS = 2
DECISIONS_IN_A_GAME = 40  # What an effort's counts of games assume.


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
    threads: int
    findings: list[Finding]  # Confirmed ones first.
    strongest: str
    entrants: list[Entrant]
    sides: tuple[str, str] | None  # If they differ, each sat in each seat for `seat_scores`.
    seat_scores: dict[str, Estimate]  # Seat 0's, with this player in both seats.
    length: Length  # With the strongest player in every seat.
    policy: list[PolicyChart]  # The strongest player's.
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

    if suspects:
        first_look = auditor.gather(pool, effort.games // 4, "Picking the strongest")

    games = effort.close_games if open_cases else effort.games
    if game.seats == 1:  # A lone player's short games are cheap, and their results vary a lot.
        played = first_look.standings.meeting(AGENT)
        games *= min(max(DECISIONS_IN_A_GAME * played.games // max(played.decisions, 1), 1), 20)
    evidence = auditor.gather(pool, games, "Playing the tournament")
    evidence = dataclasses.replace(evidence, strongest=first_look.strongest, exploited=suspects)
    evidence = auditor.with_sides_swapped(evidence, pool)
    findings = auditor.with_prices(dominant_strategies(evidence), evidence, pool)
    findings += [seat_advantage(evidence), stalemate(evidence)]
    findings.sort(key=lambda finding: typing.get_args(Verdict).index(finding.verdict))
    strongest = next(each for each in pool if each.name == evidence.strongest)
    standings = evidence.standings
    report = AuditReport(
        **dict(standings) | provenance(game, seed),
        title=game.definition.title,
        changed_settings=list(game.settings.changes()),
        effort=effort.name,
        threads=threads,
        findings=findings,
        strongest=evidence.strongest,
        entrants=[_entrant(game, each) for each in pool],
        sides=evidence.sides,
        seat_scores={
            name: seat_score(evidence, name) for name in standings.players if standings.duel
        },
        length=standings.meeting(evidence.strongest).length,
        policy=chart_policy(game, strongest, game.definition.pictures, seed).charts,
        learning_curve=list(training.history.curve),
    )
    return report, training


def _entrant(game: Game, player: Player) -> Entrant:
    rules = player.english(game) if isinstance(player, RuleBot) else []
    return Entrant(name=player.name, description=player.description, rules=rules)


@dataclass(frozen=True)
class _Auditor:
    game: Game
    seed: int
    threads: int
    show_progress: bool

    def train(self, name: str, opponents: list[Player], steps: int) -> Training:
        from deckwright.training.loop import train_agent  # It imports torch, which is slow.

        plan = Plan(
            self.game,
            opponents if self.game.seats == 2 else [],
            self_play=False,
            budget=Budget(steps=steps),
            recipe=load_recipe(self.game.id, BEST_RESPONSE),
            seed=derive_seed(self.seed, name),
        )
        return train_agent(plan, name, threads=self.threads, show_progress=self.show_progress)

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
        if not (sides := self.game.side_names):
            return evidence
        swapped, scores = self.game.with_sides(*sides[::-1]), {}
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
        return dataclasses.replace(evidence, sides=sides, swapped_sides=scores)

    def with_prices(
        self, findings: list[Finding], evidence: Evidence, pool: list[Player]
    ) -> list[Finding]:
        """The best bot's finding gains the prices at which the next bot would catch up."""
        best = [
            rung.player for rung in evidence.standings.ladder if rung.player in evidence.heuristics
        ]
        if self.game.seats == 2 or not self.game.definition.prices or len(best) < 2:
            return findings
        bots = [each for name in best[:2] for each in pool if each.name == name]
        games, seed = evidence.standings.games, derive_seed(self.seed, "prices")
        note = {"notes": [turning_prices(self.game, bots, games, seed, self.threads)]}
        return [
            each.model_copy(update=note) if each.subject == best[0] else each for each in findings
        ]

    def _family(self, pool: list[Player]) -> int:
        """Every interval in the report, so that they hold together."""
        swapped_matches = len(pool) if self.game.definition.sides else 0
        return interval_count(self.game, len(pool)) + swapped_matches
