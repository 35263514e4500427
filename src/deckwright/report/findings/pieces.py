"""Sentences about a game's heroes, cards and options."""

from deckwright.evaluation.audit.findings.evidence import Finding
from deckwright.report.findings.voice import Voice, Words, between, by_verdict, estimate_of, in_100

A_COPY = {
    "drawn": "each copy that a player draws",
    "bought": "a free copy",
    "swapped": "a copy in the opening hand",
}


def side(finding: Finding, noun: str, answer: str, average: float) -> Words:
    voice, name = Voice.of(finding), finding.subject
    verdict = by_verdict(finding, "is too strong", "is not too strong", "may be too strong")
    return Words(
        f"The {noun} {name} {verdict}: it {voice.result(estimate_of(finding))} against {answer}, "
        "who does best against it.",
        f"{voice.scores(finding)}, where over {voice.score(finding.margins[0])} is a flaw",
        f"Weaken {name}, or give another {noun} an answer to it.",
        [f"Against all of the others it {voice.result(average)}."],
    )


def card(finding: Finding, method: str, cost: int, fair_cost: int | None) -> Words:
    voice, name, excess = Voice.of(finding), finding.subject, estimate_of(finding)
    is_strong = finding.kind == "overpowered"
    fault = "too good" if is_strong else "too weak"
    verdict = by_verdict(finding, f"is {fault}", f"is not {fault}", f"may be {fault}")
    if is_strong:
        price = f" from {cost} to about {fair_cost}" if fair_cost and fair_cost > cost else ""
        advice = f"Raise the cost of {name}{price}, or weaken it."
    elif fair_cost is not None and fair_cost < cost:
        advice = f"Make {name} stronger, or lower its cost from {cost} to about {fair_cost}."
    else:
        advice = f"Make {name} stronger."
    return Words(
        f"{name} {verdict} for its cost of {cost}: beside a usual card of that cost, "
        f"{A_COPY[method]} {'adds' if excess >= 0 else 'loses'} about {voice.gap(abs(excess))}.",
        f"a difference of {voice.gaps(finding)}, where a fair card is within "
        f"{voice.gap(abs(finding.margins[0]))} either way",
        advice,
    )


def option(finding: Finding, chosen: float, was_forced_on_players: bool) -> Words:
    voice, cost = Voice.of(finding), estimate_of(finding)
    verdict = by_verdict(finding, "is not needed", "has its use", "may not be needed")
    size = "only about" if finding.verdict == "confirmed" else "about"
    loss = f"{size} {voice.gap(cost)}" if cost >= 0.0005 else "nothing that could be measured"
    habit = f"Strong players take it {in_100(chosen)} times in 100 that it is offered"
    if finding.verdict == "confirmed" and chosen >= 0.01:
        habit += ", but other options serve them as well"
    is_tested = was_forced_on_players and finding.verdict == "confirmed"
    return Words(
        f"The option `{finding.subject}` {verdict}: a player who may never take it loses {loss}.",
        f"a loss of {voice.gaps(finding)}, where under {voice.gap(finding.margins[0])} is no use",
        "Make it stronger or cheaper, give it a situation in which it is best, or cut it.",
        [
            f"{habit}.",
            *(["Players who were made to use it did no better."] if is_tested else []),
        ],
    )


def never_legal(finding: Finding) -> Words:
    return Words(
        f"`{finding.subject}` is never available: it was never legal in {finding.games:,} games.",
        f"that it is offered in {between(finding)} games in 100",
        "Look at its cost and conditions.",
    )
