"""Is a card much stronger or weaker than the curve for its cost?"""

import statistics

from deckwright.evaluation.audit.findings.evidence import (
    Finding,
    if_over,
    if_under,
    judged,
    untested,
)
from deckwright.evaluation.audit.margins import Margins
from deckwright.evaluation.audit.measurements import Cards, CardWorth, NotTested

MEASURE = "its strength over the curve for its cost"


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
    verdict, doubts = if_over(card.excess, margin), []
    if verdict == "confirmed" and cards.method == "bought" and not _beats_dearer_cards(cards, card):
        verdict, doubts = "inconclusive", ["dearer-cards-are-better"]
    if verdict != "confirmed" and card.is_bought_anyway:
        verdict, doubts = "inconclusive", ["bought-anyway"]
    return judged(
        "overpowered",
        card.name,
        verdict,
        card.excess,
        measure=MEASURE,
        unit="points",
        margins=[margin],
        case="card",
        facts=_facts(cards, card),
        doubts=doubts,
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
        return untested("underpowered", card.name, "meant-to-be-bad", topic)
    if card.is_bought_anyway:
        return untested("underpowered", card.name, "always-bought", topic)
    return judged(
        "underpowered",
        card.name,
        if_under(card.excess, -margin),
        card.excess,
        measure=MEASURE,
        unit="points",
        margins=[-margin],
        case="card",
        facts=_facts(cards, card),
        topic=topic,
        weight=card.copies_in_a_game,
    )


def _facts(cards: Cards, card: CardWorth) -> dict[str, object]:
    fair_cost = None if card.fair_cost is None else round(card.fair_cost)
    return {"method": cards.method, "cost": card.cost, "fair_cost": fair_cost}
