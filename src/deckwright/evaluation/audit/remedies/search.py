"""For each of the worst flaws, the changes that moved it most in trial games.

The players do not adapt to a change, so a remedy is a lead for `compare`, and never a verdict.
"""

from collections.abc import Sequence

from deckwright.engine.chance import derive_seed
from deckwright.engine.game import Game
from deckwright.evaluation.audit.findings.evidence import Finding, Remedy
from deckwright.evaluation.audit.measuring.bench import Benches
from deckwright.evaluation.audit.remedies.changes import (
    SmallChange,
    is_long_enough,
    mean_length,
    remedy,
    rules_switched_off,
    settings_that_mention,
    small_changes,
)
from deckwright.evaluation.audit.remedies.probes import Probe, probes_for
from deckwright.evaluation.matches.statistics import Estimate
from deckwright.support.errors import InputError

MOST_FLAWS_PROBED, MOST_CHANGES, MOST_CONFIRMED, MOST_REMEDIES = 3, 100, 5, 2
WORK_IN_A_TRIAL = 0.01  # As a share of the tournament's.
MORE_TO_CONFIRM = 6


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
    for probe in probes:
        if remedies := _tried(probe):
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


def _tried(probe: Probe) -> list[Remedy]:
    """Every small change is screened, and the best are measured again on fresh deals."""
    bench, (lowest, highest) = probe.bench, probe.healthy
    work, seed = WORK_IN_A_TRIAL * bench.brief.effort.work, derive_seed(bench.brief.seed, "remedy")
    games = bench.matches.size(bench.game, [probe.player], work)[0]

    def miss(figure: float) -> float:
        return max(lowest - figure, figure - highest, 0)

    def confirmed(game: Game) -> Estimate:
        return probe.measure(game, MORE_TO_CONFIRM * games, seed + 1)

    before = confirmed(bench.game)
    if not min(miss(before.low), miss(before.high)):  # This player does not show the flaw.
        return []
    usual_length = mean_length(bench.game, probe.player, seed)
    screened: list[tuple[float, SmallChange]] = []
    for change in small_changes(bench.game, probe.settings)[:MOST_CHANGES]:
        try:
            if probe.may_shorten or is_long_enough(usual_length, change.game, probe.player, seed):
                screened.append((miss(probe.measure(change.game, games, seed).mean), change))
        except InputError:  # The player does not fit those rules.
            continue
    screened.sort(key=lambda each: (each[0], each[1].size))
    helpful = []
    for _, change in screened[:MOST_CONFIRMED]:
        after = confirmed(change.game)
        has_moved = after.low > before.high or after.high < before.low
        if has_moved and miss(after.mean) <= miss(before.mean) / 2:
            helpful.append((miss(after.mean), change.size, change, after.mean))
    best = dict[str, Remedy]()
    for _, _, change, figure in sorted(helpful, key=lambda each: each[:2]):
        figures = {"player": probe.player.name, "before": before.mean, "after": figure}
        found = remedy(bench.game, change.setting, value=change.value, **figures)
        best.setdefault(change.setting, found)
    return list(best.values())
