"""Every card that has a cost, on one scale: its strength, against the curve for its cost."""

import functools
from collections.abc import Callable

import numpy as np

from deckwright.engine.chance import derive_seed
from deckwright.evaluation.audit import contestants
from deckwright.evaluation.audit.contestants import Sample
from deckwright.evaluation.audit.curve import (
    errors_of_excesses,
    excesses,
    fit_curve,
    has_slope,
)
from deckwright.evaluation.audit.figures import Figure
from deckwright.evaluation.audit.measurements import CardMethod, Cards, CardWorth, NotTested
from deckwright.evaluation.audit.measuring import fair_costs
from deckwright.evaluation.audit.measuring.bench import Bench
from deckwright.evaluation.audit.measuring.bought_cards import BoughtCards
from deckwright.evaluation.audit.measuring.drawn_cards import DrawnCards, SolvedCards
from deckwright.evaluation.audit.measuring.swapped_cards import SwappedCards
from deckwright.evaluation.audit.subjects import PricedCard
from deckwright.evaluation.matches.statistics import Estimate, critical_value

# As shares of the tournament's work: each round of games, of which the later ones are played only
# for cards that are still open; and the games that show what a point of cost is worth.
ROUNDS, WORK_FOR_PRICES = (1.0, 1.0, 1.5), 0.5
WORK_FOR_A_COST, MOST_REPRICED = 0.1, 3  # The strongest cards are also tried at other costs.
FEWEST_CARDS = 3
MOST_GAMES = 50  # In a round, as a multiple of the most in a meeting.

Trials = DrawnCards | BoughtCards | SwappedCards
METHODS: dict[type, CardMethod] = {
    DrawnCards: "drawn",
    SolvedCards: "drawn",
    BoughtCards: "bought",
    SwappedCards: "swapped",
}


def measure_cards(bench: Bench) -> Cards | NotTested:
    return bench.arena.once("cards", functools.partial(_measure, bench))


def card_excess(bench: Bench, name: str) -> Figure:
    """How far it is over the curve. Nothing is known of a card that is not on the scale."""
    cards = measure_cards(bench)
    known = {each.name: each.excess for each in cards.each} if isinstance(cards, Cards) else {}
    return known.get(name, Figure(mean=0, low=-1, high=1))


def _measure(bench: Bench, seed: int) -> Cards | NotTested:
    priced = bench.subjects.cards
    trials = _trials(bench) if priced else NotTested("no-costs")
    if isinstance(trials, NotTested):
        return trials
    costs, on_curve = _costs(trials), _on_curve(trials)
    if on_curve.sum() < FEWEST_CARDS:
        return NotTested("too-few-cards")
    # A free copy is worth more the dearer it is, so a level line would be no curve for it.
    if isinstance(trials, BoughtCards) and np.ptp(costs) > 0 and not has_slope(costs[on_curve]):
        return NotTested("too-few-costs")

    agent, margin = bench.roster.yardstick, bench.brief.margins.card / 100
    samples, is_open = bench.matches.samples(agent), np.ones(len(trials.cards), np.bool_)
    halfway = [contestants.halfway(len(samples))] if agent.halfway else []
    played = np.zeros(len(trials.cards), np.int64)
    for number, share in enumerate(ROUNDS):
        if not isinstance(trials, SolvedCards):
            played += is_open * _games(bench, share)
        for sample in (*samples, *halfway):
            games = round(_games(bench, share) * sample.share)
            trials.play(sample, games, derive_seed(seed, number, sample.name), is_open)
        over_the_curve = _figures(bench, functools.partial(_excesses, trials))
        is_open = np.array([each.needs_games([-margin, margin]) for each in over_the_curve])
        if not is_open.any():
            break

    strengths = _figures(bench, trials.strengths)
    means = np.array([each.mean for each in strengths])
    level, slope = fit_curve(costs[on_curve], means[on_curve])
    fair = _fair_costs(bench, trials, over_the_curve, slope, seed)
    rows = zip(
        trials.cards, strengths, over_the_curve, fair, trials.copies_in_a_game, played, strict=True
    )
    return Cards(
        each=[
            CardWorth(
                name=card.name,
                cost=card.cost,
                strength=strength,
                excess=excess.model_copy(update={"games": int(games)}),
                fair_cost=fair_cost,
                copies_in_a_game=float(copies),
                is_meant_to_be_bad=card.is_meant_to_be_bad,
                is_bought_anyway=isinstance(trials, BoughtCards) and trials.is_bought_anyway(card),
            )
            for card, strength, excess, fair_cost, copies, games in rows
        ],
        method=METHODS[type(trials)],
        curve=(level, slope),
        not_tested={
            card.name: _reason_not_tested(card, METHODS[type(trials)])
            for card in priced
            if card not in trials.cards
        },
    )


def _fair_costs(
    bench: Bench, trials: Trials, over_the_curve: list[Figure], slope: float, seed: int
) -> list[float | None]:
    worth = trials.worth_of_a_cost(_games(bench, WORK_FOR_PRICES), seed)
    fair = [
        fair_costs.by_a_straight_line(card.cost, excess.mean, worth, slope)
        for card, excess in zip(trials.cards, over_the_curve, strict=True)
    ]
    if not isinstance(trials, DrawnCards):
        return fair
    margin, games = bench.brief.margins.card / 100, _games(bench, WORK_FOR_A_COST)

    def is_fair_at(at: int, cost: int) -> bool:
        loss = trials.loss_at_a_cost(at, cost, games, seed)
        expected_gain = slope * (cost - trials.cards[at].cost)
        return over_the_curve[at].mean - loss - expected_gain <= margin / 2

    strongest_first = sorted(range(len(fair)), key=lambda at: -over_the_curve[at].mean)
    for at in strongest_first[:MOST_REPRICED]:
        guess = fair[at]
        if guess is not None and over_the_curve[at].low > margin:
            cost = trials.cards[at].cost
            fair[at] = fair_costs.by_trying(cost, guess, functools.partial(is_fair_at, at))
    return fair


def _trials(bench: Bench) -> Trials | NotTested:
    """One scale needs one method, so it is the one that suits most of the cards."""
    priced, is_solved = bench.subjects.cards, bench.roster.solver is not None
    bought = [card for card in priced if card.is_bought]
    if 2 * len(bought) < len(priced):
        dealt = [card for card in priced if not card.is_bought]
        drawn = SolvedCards(bench, dealt) if is_solved else DrawnCards(bench, dealt)
        return SwappedCards(bench, dealt) if len(drawn.unavoidable) > len(drawn.cards) else drawn
    if is_solved:
        return NotTested("solved-market")
    # Agents have not learnt to use a card that they could never buy.
    return BoughtCards(bench, [card for card in bought if card.is_within_reach])


def _reason_not_tested(card: PricedCard, method: CardMethod) -> str:
    return "out-of-reach" if method == "bought" and card.is_bought else f"not-{method}"


def _games(bench: Bench, share_of_work: float) -> int:
    effort, player = bench.brief.effort, bench.roster.yardstick.first
    work_in_a_game = bench.matches.size(bench.game, [player], effort.work)[1]
    return round(share_of_work * min(effort.work / work_in_a_game, MOST_GAMES * effort.most_games))


def _costs(trials: Trials) -> np.ndarray:
    return np.array([card.cost for card in trials.cards], float)


def _on_curve(trials: Trials) -> np.ndarray:
    return np.array([not card.is_meant_to_be_bad for card in trials.cards], np.bool_)


def _excesses(trials: Trials, sample: Sample) -> tuple[np.ndarray, np.ndarray]:
    """Each training has a curve of its own."""
    costs, on_curve, (strengths, errors) = (
        _costs(trials),
        _on_curve(trials),
        trials.strengths(sample),
    )
    return excesses(costs, strengths, on_curve), errors_of_excesses(
        costs, strengths, errors, on_curve
    )


def _figures(
    bench: Bench, of_each: Callable[[Sample], tuple[np.ndarray, np.ndarray]]
) -> list[Figure]:
    """A figure for each card, from a sample's means and standard errors."""
    agent, of_each = bench.roster.yardstick, functools.cache(of_each)
    reach = critical_value(bench.arena.family)

    def estimate(at: int, sample: Sample) -> Estimate:
        mean, error = (float(each[at]) for each in of_each(sample))
        return Estimate(mean=mean, low=mean - reach * error, high=mean + reach * error)

    count = len(of_each(bench.matches.samples(agent)[0])[0])
    return [bench.matches.figure(functools.partial(estimate, at), agent) for at in range(count)]
