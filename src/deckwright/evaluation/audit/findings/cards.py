"""Is a card much stronger or weaker than the curve for its cost?"""

import statistics

from deckwright.evaluation.audit.findings.evidence import (
    Finding,
    by_verdict,
    if_over,
    if_under,
    judged,
    untested,
)
from deckwright.evaluation.audit.margins import Margins
from deckwright.evaluation.audit.measurements import Cards, CardWorth, NotTested
from deckwright.evaluation.audit.units import points

MEASURE = "its strength over the curve for its cost"
A_COPY = {"drawn": "a copy drawn", "bought": "a free copy", "swapped": "a copy in the opening hand"}


def card_findings(cards: Cards | NotTested, margins: Margins) -> list[Finding]:
    if isinstance(cards, NotTested):
        return [untested(kind, "cards", cards.reason) for kind in ("overpowered", "underpowered")]
    margin = margins.card / 100
    return [
        *(_overpowered(cards, card, margin) for card in cards.each),
        *(_underpowered(cards, card, margin) for card in cards.each),
        *(
            untested("overpowered", name, reason, f"overpowered card {name}")
            for name, reason in cards.not_tested.items()
        ),
    ]


def _overpowered(cards: Cards, card: CardWorth, margin: float) -> Finding:
    verdict, notes = if_over(card.excess, margin), []
    if verdict == "confirmed" and cards.method == "bought" and not _beats_dearer_cards(cards, card):
        verdict, notes = (
            "inconclusive",
            ["It is over the curve, but was not shown to beat the cards that cost more."],
        )
    opening = by_verdict(
        verdict,
        "is too good for its cost",
        "is not too good for its cost",
        "may be too good for its cost",
    )
    fair = _whole_fair_cost(card)
    price = f" from {card.cost} to about {fair}" if fair and fair > card.cost else ""
    return judged(
        "overpowered",
        card.name,
        verdict,
        card.excess,
        measure=MEASURE,
        unit="points",
        margins=[margin],
        summary=f"{card.name} {opening}: {_size(cards, card)}.",
        notes=notes,
        advice=f"Raise the cost of {card.name}{price}, or weaken it.",
        topic=f"overpowered card {card.name}",
        weight=card.copies_in_a_game,
    )


def _beats_dearer_cards(cards: Cards, card: CardWorth) -> bool:
    """A market holds junk and cards for the endgame, beside which plain money is over the curve."""
    dearer = [each.strength.mean for each in cards.each if each.cost > card.cost]
    if len({each.cost for each in cards.each}) == 1:
        return True
    return bool(dearer) and card.strength.low > statistics.median(dearer)


def _underpowered(cards: Cards, card: CardWorth, margin: float) -> Finding:
    topic = f"underpowered card {card.name}"
    if card.is_meant_to_be_bad:
        return untested("underpowered", card.name, "The card is meant to be bad.", topic)
    verdict, fair = if_under(card.excess, -margin), _whole_fair_cost(card)
    opening = by_verdict(
        verdict,
        "is too weak for its cost",
        "is not too weak for its cost",
        "may be too weak for its cost",
    )
    advice = f"Make {card.name} stronger"
    if fair is not None and fair < card.cost:
        advice += f", or lower its cost from {card.cost} to about {fair}"
    return judged(
        "underpowered",
        card.name,
        verdict,
        card.excess,
        measure=MEASURE,
        unit="points",
        margins=[-margin],
        summary=f"{card.name} {opening}: {_size(cards, card)}.",
        advice=f"{advice}.",
        topic=topic,
        weight=card.copies_in_a_game,
    )


def _size(cards: Cards, card: CardWorth) -> str:
    more = "more" if card.excess.mean >= 0 else "less"
    return (
        f"{A_COPY[cards.method]} is worth {points(abs(card.excess.mean))} {more} than is usual "
        f"for a card of cost {card.cost}"
    )


def _whole_fair_cost(card: CardWorth) -> int | None:
    return None if card.fair_cost is None else round(card.fair_cost)
