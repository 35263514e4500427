"""An audit: find the players, freeze them, and then judge the game on fresh deals."""

import itertools
import typing
from collections.abc import Sequence

from deckwright.agents.list_bot import ListBot
from deckwright.agents.rule_bot import RuleBot
from deckwright.engine.game import Game
from deckwright.engine.player import Player
from deckwright.engine.provenance import provenance
from deckwright.evaluation.audit_report import AuditReport, Captured, Entrant, SideTable
from deckwright.evaluation.claims import Claim, judge_claim, settle_claims
from deckwright.evaluation.findings.cards import overpowered_cards
from deckwright.evaluation.findings.dominance import dominance, might_dominate
from deckwright.evaluation.findings.evidence import Finding, Kind, Verdict, untested
from deckwright.evaluation.findings.luck import luck
from deckwright.evaluation.findings.options import bans_in
from deckwright.evaluation.findings.prices import turning_prices
from deckwright.evaluation.findings.seats import seat_advantage
from deckwright.evaluation.findings.sides import overpowered_sides
from deckwright.evaluation.findings.simplicity import simple_and_degenerate
from deckwright.evaluation.findings.snowball import snowball
from deckwright.evaluation.findings.stalemates import stalemates, stalling_sides
from deckwright.evaluation.lab import Lab
from deckwright.evaluation.pacing import decisions_that_matter
from deckwright.evaluation.pictures import chart_policy
from deckwright.evaluation.tournament import standings_from
from deckwright.evaluation.walkthrough import typical_game
from deckwright.support.progress import SILENT, Bar, Report, part_of
from deckwright.training.strategies.search import DEGENERATE_LINES, SIMPLE_LINES

MOST_SUSPECTS = 2


class Audit:
    def __init__(self, lab: Lab, claims: Sequence[Claim] = (), bar: Bar = SILENT) -> None:
        self._lab, self._pool, self._claims, self._bar = lab, lab.pool, claims, bar
        self._found: list[RuleBot] = []

    def findings(self) -> list[Finding]:
        """Confirmed ones first."""
        lab, work = self._lab, self._lab.effort.work
        self._find_players()
        self._play_tournament()

        self._stage("Settling close calls", 14)
        settle_claims(lab, self._claims)
        self._judge_play(work)
        self._play_tournament(shown=False)  # For any exploiter that a close call brought in.
        findings = self._judge_play(work=0)  # So that each figure is from its sharpest meeting.

        if lab.game_with_all_sides is not lab.game:
            self._stage("Learning every side", 15)
        everyone = lab.with_all_sides
        _ = everyone.pool.strongest
        self._stage("Comparing sides and cards", 8 * bool(lab.sides or lab.game.definition.costs))
        everyone.arena.allow(work / 3 * bool(lab.sides))
        findings += overpowered_sides(lab)
        findings += stalling_sides(lab)
        everyone.arena.allow(work / 3 * bool(lab.game.definition.costs))
        findings += overpowered_cards(everyone)
        if not any(each.kind == "overpowered" for each in findings):
            findings.append(
                untested(
                    "overpowered",
                    "heroes and cards",
                    "The game has no sides in play, and no cards with a cost.",
                )
            )
        self._stage("Banning each option", 10)
        everyone.arena.allow(work / 3)
        findings += bans_in(everyone).findings()
        order = typing.get_args(Verdict), typing.get_args(Kind)
        return sorted(
            findings, key=lambda each: (order[0].index(each.verdict), order[1].index(each.kind))
        )

    def report(self) -> AuditReport:
        lab, pool, game, findings = self._lab, self._pool, self._lab.game, self.findings()
        self._stage("Writing the report", 8)
        players, strategies = self._players, pool.strategies
        best = strategies.best if strategies else None
        seatings = itertools.combinations_with_replacement(players, game.seats)
        standings = standings_from(
            [lab.meeting(*each) for each in seatings],
            [each.name for each in players],
            rough={pool.searcher.name},
        )
        everyone = lab.with_all_sides
        return AuditReport(
            **dict(standings) | provenance(game, pool.seed),
            title=game.definition.title,
            changed_settings=list(game.settings.changes()),
            effort=lab.effort.name,
            threads=lab.threads,
            margins=lab.margins,
            findings=findings,
            claims=[judge_claim(lab, each, findings) for each in self._claims],
            strongest=pool.strongest.name,
            solved=pool.solved if pool.solver else None,
            is_sound=lab.is_sound,
            stakes=pool.stakes,
            strategy=best.name if best else None,
            captured=[
                Captured(
                    rules=bot.length, player=bot.name, result=lab.result(bot), way=lab.way(bot)
                )
                for bot in (strategies.by_length if strategies else [])
            ],
            walkthrough=typical_game(game, best, pool.strongest if lab.duel else None, pool.seed)
            if best
            else None,
            entrants=[_entrant(game, each) for each in players],
            sides=game.side_names,
            side_table=self._side_table() if everyone.draws_sides else None,
            seat_scores={
                each.name: lab.seat_score(each) for each in self._skill_levels if lab.duel
            },
            length=lab.mirror(pool.strongest).length,
            decisions_that_matter=decisions_that_matter(lab, best or pool.random),
            policy=chart_policy(
                game, pool.strongest, game.definition.pictures, pool.seed, 30_000
            ).charts,
            learning_curve=[] if pool.solver else list(pool.training.history.curve),
        )

    def _stage(self, label: str, size: float) -> Report:
        """Sizes are about the percent of a two-player audit with no sides."""
        lab = self._lab
        whole = (
            67
            + 15 * (lab.game_with_all_sides is not lab.game)
            + 8 * bool(lab.sides or lab.game.definition.costs)
        )
        whole += (12 + 21 * lab.duel) * (self._pool.solver is None)
        self._pool.report = self._bar.stage(label, size / whole)
        return self._pool.report

    def _find_players(self) -> None:
        pool, trains = self._pool, self._pool.solver is None
        self._stage("Searching for a strategy", 10)
        pool.best_list()
        self._stage("Searching for shorter strategies", 5)
        if strategies := pool.strategies:
            lengths = 1, DEGENERATE_LINES, SIMPLE_LINES
            judged = [bot for lines in lengths for bot in strategies.at_most(lines)]
            self._found = list(dict.fromkeys([*judged, strategies.best, *strategies.blind[::-1]]))
        self._stage("Training an agent" if trains else "Solving the game", 2 + 12 * trains)
        _ = pool.first_yardstick
        self._stage("Learning by self-play", 15 * trains * self._lab.duel)
        _ = pool.yardsticks
        _ = pool.strongest
        self._stage("Training an exploiter", 6 * trains * self._lab.duel)
        if strategies and self._lab.duel:
            pool.exploiter(strategies.best)

    @property
    def _players(self) -> list[Player]:
        pool = self._pool
        exploiters = [
            each for target, each in pool.exploiters.items() if target != pool.random.name
        ]
        exploiters = exploiters if self._lab.duel else []
        return list(
            dict.fromkeys([*pool.bots, *self._found, pool.searcher, *pool.yardsticks, *exploiters])
        )

    @property
    def _skill_levels(self) -> list[Player]:
        return [each for each in self._players if each not in self._pool.exploiters.values()]

    @property
    def _readable(self) -> list[Player]:
        strategies = self._pool.strategies
        return [*self._pool.heuristics, *([strategies.best] if strategies else [])]

    def _play_tournament(self, shown: bool = True) -> None:
        lab = self._lab
        report = self._stage("Playing the tournament", 18) if shown else self._pool.report
        seatings = list(itertools.combinations_with_replacement(self._players, lab.game.seats))
        for index, seating in enumerate(seatings):
            lab.meeting(*seating)
            if shown:
                part_of(report, index, len(seatings))(1)

    def _judge_play(self, work: float) -> list[Finding]:
        lab, pool = self._lab, self._pool
        competent = [
            each for each in self._skill_levels if each is not pool.random and not each.samples
        ]
        lab.arena.allow(work / 2)
        findings = [
            seat_advantage(lab, self._skill_levels),
            luck(lab),
            *stalemates(lab, competent),
            snowball(lab),
        ]
        if findings[1].verdict == "confirmed":
            reason = "Luck decides the game, so no strategy can matter."
            kinds: tuple[Kind, ...] = "dominant-strategy", "simple-strategy", "degenerate-strategy"
            return findings + [untested(kind, "strategy", reason) for kind in kinds]

        lab.arena.allow(work / 2)
        bots = [bot for bot in pool.heuristics if isinstance(bot, RuleBot)]
        findings += simple_and_degenerate(lab, [*bots, *self._found])
        for suspect in (
            might_dominate(lab, self._readable, self._players)[:MOST_SUSPECTS]
            if lab.duel and work
            else ()
        ):
            pool.exploiter(suspect)
        lab.arena.allow(work / 2)
        judged = [dominance(lab, bot, self._players) for bot in self._readable]
        return findings + (judged if work else self._with_prices(judged))

    def _with_prices(self, findings: list[Finding]) -> list[Finding]:
        """The best bot's finding gains the prices at which the next bot would catch up."""
        lab = self._lab
        if lab.duel or not lab.game.definition.prices or len(self._pool.heuristics) < 2:
            return findings
        bots = sorted(self._pool.heuristics, key=lambda bot: -lab.reward(bot).mean)[:2]
        games = lab.size(lab.game, bots[:1], lab.effort.work / 100)[0]
        note = {"notes": [turning_prices(lab.game, bots, games, self._pool.seed, lab.threads)]}
        return [
            each.model_copy(update=note) if each.subject == bots[0].name else each
            for each in findings
        ]

    def _side_table(self) -> SideTable:
        lab, sides = self._lab, self._lab.game.definition.sides
        assert sides is not None
        return SideTable(
            noun=sides.noun,
            against_the_rest={side: lab.field_score(side) for side in lab.sides},
            pairs={a: {b: lab.side_score(a, b) for b in lab.sides if b != a} for a in lab.sides},
        )


def _entrant(game: Game, player: Player) -> Entrant:
    if not isinstance(player, RuleBot):
        return Entrant(name=player.name, description=player.description, rules=[])
    if isinstance(player, ListBot):
        return Entrant(
            name=player.name,
            description=player.description,
            rules=player.english(game),
            numbers=player.glossary(),
            groups=player.groups(),
        )
    meanings = {name: game.numbers.meaning(name) for name in player.numbers_used(game)}
    return Entrant(
        name=player.name,
        description=player.description,
        rules=player.english(game),
        numbers=meanings,
    )
