"""For each of the worst flaws, the changes that moved it most in trial games.

The players do not adapt to a change, so a remedy is a lead for `compare`, and never a verdict.
"""

import functools
import itertools
from collections.abc import Sequence

from deckwright.engine.chance import derive_seed
from deckwright.engine.game import Game
from deckwright.evaluation.audit.findings.evidence import Finding, Remedy
from deckwright.evaluation.audit.measuring.bench import Benches
from deckwright.evaluation.audit.remedies.changes import (
    SmallChange,
    remedy,
    rules_switched_off,
    settings_that_mention,
    small_changes,
)
from deckwright.evaluation.audit.remedies.pace import Pace
from deckwright.evaluation.audit.remedies.probes import Probe, probes_for
from deckwright.evaluation.matches.statistics import Estimate
from deckwright.support.errors import InputError

MOST_FLAWS_PROBED, MOST_CHANGES, MOST_CONFIRMED, MOST_REMEDIES = 3, 100, 5, 2
WORK_IN_A_TRIAL = 0.01  # As a share of the tournament's.
MORE_TO_CONFIRM = 6
MOST_LEFT_FOR_ANOTHER = 0.75  # The share of a flaw that a change may leave for another player.


def with_remedies(benches: Benches, findings: Sequence[Finding]) -> list[Finding]:
    results, trials_left = [], MOST_FLAWS_PROBED
    for finding in findings:
        remedies = list[Remedy]()
        if finding.is_flaw and trials_left and (probes := list(probes_for(benches, finding))):
            remedies, trials_left = _first_that_help(probes), trials_left - 1
        if finding.is_flaw and not remedies:
            remedies = _untried(benches.usual.game, finding)
        results.append(finding.model_copy(update={"remedies": remedies[:MOST_REMEDIES]}))
    return results


def _first_that_help(probes: Sequence[Probe]) -> list[Remedy]:
    bench = probes[0].bench
    seed = derive_seed(bench.brief.seed, "remedy")
    pace = Pace(bench.game, [each.player for each in probes if each.needs_pace], seed)
    trials = [_Trials(each, seed) for each in probes]
    for number, each in enumerate(trials):
        if remedies := _tried(each, pace, others=trials[number + 1 :]):
            return remedies
    return []


def _untried(game: Game, flaw: Finding) -> list[Remedy]:
    costs, facts = game.definition.costs, flaw.facts
    if flaw.case == "card" and costs and costs.table:
        value = None if facts["fair_cost"] == facts["cost"] else facts["fair_cost"]
        return [remedy(game, f"{costs.table}.{flaw.subject}.cost", value=value)]
    if flaw.case == "snowball":
        return settings_that_mention(game, flaw.subject.split()[-1])
    if flaw.case == "degenerate" and (option := facts["habit"]["option"]):
        prices = [remedy(game, each) for each in game.definition.prices]
        return rules_switched_off(game) + settings_that_mention(game, option) + prices
    if flaw.case in ("degenerate", "dominance"):
        return rules_switched_off(game)
    return settings_that_mention(game, flaw.subject) if flaw.kind == "dead-option" else []


class _Trials:
    """One probe's games: a few to screen a change, and more on fresh deals to confirm it."""

    def __init__(self, probe: Probe, seed: int) -> None:
        self.probe, self._seed, bench = probe, seed, probe.bench
        self._confirmed: dict[tuple[str, str], Estimate] = {}
        work = WORK_IN_A_TRIAL * bench.brief.effort.work
        self._games = bench.matches.size(bench.game, [probe.player], work)[0]

    def miss(self, figure: float) -> float:
        lowest, highest = self.probe.healthy
        return max(lowest - figure, figure - highest, 0)

    def shows_the_flaw(self, figure: Estimate) -> bool:
        lowest, highest = self.probe.healthy
        return figure.high < lowest or figure.low > highest

    def screened(self, game: Game) -> Estimate:
        return self.probe.measure(game, self._games, self._seed)

    def confirmed(self, change: SmallChange) -> Estimate:
        """It is kept, because it may both refute another player and serve this one's search."""
        key = change.setting, repr(change.value)
        if key not in self._confirmed:
            self._confirmed[key] = self._on_fresh_deals(change.game)
        return self._confirmed[key]

    def _on_fresh_deals(self, game: Game) -> Estimate:
        return self.probe.measure(game, MORE_TO_CONFIRM * self._games, self._seed + 1)

    @functools.cached_property
    def before(self) -> Estimate:
        return self._on_fresh_deals(self.probe.bench.game)

    def contradict(self, change: SmallChange) -> bool:
        """Whether this player surely still shows the flaw, and nearly as much as it did."""
        try:
            after = self.confirmed(change)
        except InputError:  # The player does not fit those rules.
            return False
        is_unmoved = self.miss(after.mean) > MOST_LEFT_FOR_ANOTHER * self.miss(self.before.mean)
        return self.shows_the_flaw(after) and is_unmoved


def _tried(trials: _Trials, pace: Pace, others: Sequence[_Trials]) -> list[Remedy]:
    """Every small change is screened, and the best are measured again on fresh deals.

    A change may seem to help only because it derails one player, so the others can refute it.
    """
    probe, before, miss = trials.probe, trials.before, trials.miss
    game = probe.bench.game
    if not trials.shows_the_flaw(before):
        return []
    screened: list[tuple[float, SmallChange]] = []
    for change in small_changes(game, probe.settings)[:MOST_CHANGES]:
        try:
            screened.append((miss(trials.screened(change.game).mean), change))
        except InputError:  # The player does not fit those rules.
            continue
    screened.sort(key=lambda each: (each[0], each[1].size))
    allowed = (change for _, change in screened if pace.is_kept_by(change.game))
    helpful = []
    for change in itertools.islice(allowed, MOST_CONFIRMED):
        after = trials.confirmed(change)
        has_moved = after.low > before.high or after.high < before.low
        helps = has_moved and miss(after.mean) <= miss(before.mean) / 2
        if helps and not any(each.contradict(change) for each in others):
            helpful.append((miss(after.mean), change.size, change, after.mean))
    best = dict[str, Remedy]()
    for _, _, change, figure in sorted(helpful, key=lambda each: each[:2]):
        figures = {"player": probe.player.name, "before": before.mean, "after": figure}
        found = remedy(game, change.setting, value=change.value, **figures)
        best.setdefault(change.setting, found)
    return list(best.values())
