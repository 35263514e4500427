"""Is a card better than the others of its cost?"""

import functools
from collections.abc import Mapping

import numpy as np

from deckwright.engine.player import Lineup
from deckwright.engine.twins import swapped_openings
from deckwright.evaluation.arena import Question
from deckwright.evaluation.findings.evidence import (
    Finding,
    by_verdict,
    guarded,
    if_over,
    judged,
    untested,
)
from deckwright.evaluation.lab import Lab
from deckwright.evaluation.statistics import Estimate
from deckwright.evaluation.units import points

SHARE_OF_WORK = 0.3
FEWEST_PAIRS = 10


def overpowered_cards(lab: Lab) -> list[Finding]:
    if lab.game.definition.costs is None:
        return []
    costs, margin = _costs(lab), lab.margins.card / 100
    subjects = _first_copies(lab)
    tested = [card for card in subjects if card_gain(lab, card) is not None]
    lab.arena.settle([Question(functools.partial(_gain, lab, card), [margin]) for card in tested])
    return [_judge(lab, card, costs[card], margin) for card in subjects]


def card_gain(lab: Lab, card: str) -> Estimate | None:
    """What it adds in an opening hand, in place of another card from the same deck."""
    game, player, peers = lab.game, lab.pool.strongest, _peers(lab, card)[1]

    def run(games: int, seed: int) -> Estimate:
        lineup = Lineup(game, [player])
        twins = swapped_openings(game, lineup, game.action(card), peers, games // 2, seed)
        return lab.in_points(np.diff(twins.rewards(game, lineup, lab.threads))[:, 0])

    work = SHARE_OF_WORK * lab.effort.work / len(_first_copies(lab))
    return (
        lab.arena.trial(("card", card), run, lambda: lab.size(game, [player], work))
        if peers
        else None
    )


def _costs(lab: Lab) -> Mapping[str, int]:
    assert lab.game.definition.costs is not None
    return lab.game.definition.costs.of_cards(lab.game.settings)


def _first_copies(lab: Lab) -> list[str]:
    """The first copy of a card stands for them all."""
    return [card for card in _costs(lab) if card in lab.game.option_names]


def _peers(lab: Lab, card: str) -> tuple[int, list[int]]:
    """A cost and its cards: the card's own, or if its deck has no other such, the next dearer."""
    game, costs = lab.game, _costs(lab)

    def find(seed: int) -> tuple[int, list[int]]:
        lineup, action = Lineup(game, [lab.pool.random]), game.action(card)
        for cost in sorted({each for each in costs.values() if each >= costs[card]}):
            priced = [game.action(each) for each in costs if costs[each] == cost]
            peers = [
                each for each in priced if game.option_names[each] != game.option_names[action]
            ]
            if not peers:
                continue
            twins = swapped_openings(game, lineup, action, peers, 10 * FEWEST_PAIRS, seed)
            if len(twins.seats) >= FEWEST_PAIRS:
                return cost, peers
        return costs[card], []

    return lab.arena.once(("peers", card), find)


def _gain(lab: Lab, card: str) -> Estimate:
    gain = card_gain(lab, card)
    assert gain is not None
    return gain


def _judge(lab: Lab, card: str, cost: int, margin: float) -> Finding:
    topic = f"overpowered card {card}"
    if (gain := card_gain(lab, card)) is None:
        reason = (
            f"{card} could not be swapped for another card of cost {cost} or more from its deck."
        )
        return untested("overpowered", card, reason, topic)
    verdict, notes = guarded(if_over(gain, margin), lab.is_sound)
    opening = by_verdict(
        verdict,
        "is too good for its cost",
        "is not too good for its cost",
        "may be too good for its cost",
    )
    return judged(
        "overpowered",
        card,
        verdict,
        gain,
        measure="what it adds to an opening hand",
        unit="points",
        margins=[margin],
        summary=f"{card} {opening}: swapped in for another card of cost {_peers(lab, card)[0]}, it "
        f"{'adds' if gain.mean >= 0 else 'loses'} {points(abs(gain.mean))}.",
        notes=notes,
        advice=f"Raise the cost of {card}, or take a point off it.",
        topic=topic,
    )
