"""What a card adds when it is swapped into an opening hand, which a claim may ask."""

import functools

import numpy as np

from deckwright.engine.chance import derive_seed
from deckwright.engine.players.player import Lineup
from deckwright.engine.simulation.counterfactuals import swapped_openings
from deckwright.evaluation.audit.contestants import Sample
from deckwright.evaluation.audit.figures import Figure
from deckwright.evaluation.audit.measuring.bench import Bench
from deckwright.evaluation.audit.subjects import card_actions, card_costs
from deckwright.evaluation.matches.statistics import Estimate

WORK_FOR_OPENINGS = 0.05
FEWEST_PAIRS = 10


def opening_gain(bench: Bench, card: str) -> Figure:
    """What it adds in an opening hand, in place of another card from the same deck."""
    game, agent, peers = bench.game, bench.roster.yardstick, _peers(bench, card)

    def gains(sample: Sample, games: int, seed: int) -> Estimate:
        found = [np.zeros(0)]
        for number, (player, _) in enumerate(sample.players(agent, agent) if peers else []):
            lineup, pairs = Lineup(game, [player]), games // (2 * len(sample.seatings)) + 1
            twins = swapped_openings(
                game, lineup, card_actions(game)[card][0], peers, pairs, derive_seed(seed, number)
            )
            found.append(np.diff(twins.rewards(game, lineup, bench.brief.threads))[:, 0])
        return bench.in_points(np.concatenate(found))

    def measure(sample: Sample) -> Estimate:
        work = sample.share * WORK_FOR_OPENINGS * bench.brief.effort.work
        size = functools.partial(bench.matches.size, game, [agent.first], work)
        return bench.arena.trial(
            ("opening", card, sample.name), functools.partial(gains, sample), size
        )

    return bench.matches.figure(measure, agent)


def _peers(bench: Bench, card: str) -> list[int]:
    """The cards of its cost, or if its deck has no other such, of the next dearer."""
    game = bench.game
    costs, actions = card_costs(game), card_actions(game)
    action = actions[card][0]

    def find(seed: int) -> list[int]:
        lineup = Lineup(game, [bench.roster.random.first])
        for cost in sorted({each for each in costs.values() if each >= costs[card]}):
            others = [each for each in costs if costs[each] == cost and each != card]
            peers = [peer for each in others for peer in actions[each]]
            if (
                peers
                and len(
                    swapped_openings(game, lineup, action, peers, 10 * FEWEST_PAIRS, seed).seats
                )
                >= FEWEST_PAIRS
            ):
                return peers
        return []

    return bench.arena.once(("peers", card), find)
