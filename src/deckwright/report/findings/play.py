"""Sentences about how the game goes: luck, seats, stalemates and an early lead."""

from typing import Any

from deckwright.engine.seat_names import ORDINALS
from deckwright.evaluation.audit.findings.evidence import Finding
from deckwright.report import names
from deckwright.report.figures import listed
from deckwright.report.findings.voice import Voice, Words, between, by_verdict, estimate_of, in_100
from deckwright.support.names import sentence

END_STALEMATES = "Add something that runs down every turn, or let the score settle a long game."


def luck(finding: Finding) -> Words:
    voice, figure, [margin] = Voice.of(finding), estimate_of(finding), finding.margins
    opening = by_verdict(
        finding, "Luck decides the game", "Skill matters", "It is not clear that skill matters"
    )
    if voice.teams > 1:
        size = f"against random moves, the best play {voice.result(figure)}"
        span = f"{voice.scores(finding)}, where skill needs {voice.score(margin)}"
    else:
        times = "over 100" if figure > 100 else f"{figure:.2g}"
        size = f"playing well, and not at random, is worth {times} times the usual swing of luck"
        span = f"a gain of {between(finding)}% of that swing, where skill needs {100 * margin:g}%"
    rests_on_training = finding.verdict == "confirmed" and finding.trainings
    return Words(
        f"{opening}: {size}.",
        span,
        "Give players something to know or to plan: more cards to choose from, or fewer swings "
        "of chance.",
        ["A stronger player might find more."] if rests_on_training else [],
    )


def seat(
    finding: Finding,
    number: int,
    seats: int,
    teams: int,
    is_usual_size: bool,
    moves_in_seat_order: bool,
    differing: dict[str, float],
    sides: list[str],
) -> Words:
    voice, score = Voice.of(finding), estimate_of(finding)
    is_favoured = score > 1 / teams

    def holder(seat: int) -> str:
        name = (
            f"the {ORDINALS[seat]} player" if moves_in_seat_order else f"the {ORDINALS[seat]} seat"
        )
        return f"{name}'s team" if seats > teams else name

    def position(seat: int) -> str:
        return f"{'going' if moves_in_seat_order else 'sitting'} {ORDINALS[seat]}"

    if teams == 2:
        flaw, losers = f"{position(int(not is_favoured))} is an advantage", holder(int(is_favoured))
        opening = by_verdict(finding, flaw, "the seats are fair", "the seats may not be fair")
    else:
        flaw = f"{position(number)} is {'an advantage' if is_favoured else 'a disadvantage'}"
        losers = "the other players" if is_favoured else holder(number)
        opening = by_verdict(
            finding, flaw, f"{position(number)} is fair", f"{position(number)} may not be fair"
        )
    if not is_usual_size or seats > 2:
        opening = f"with {seats} players, {opening}"
    notes = []
    if differing:
        others = [f"{voice.score(each)} with {names.player(by)}" for by, each in differing.items()]
        notes.append(
            f"Among weaker players it is different: {holder(number)} has {listed(others)} in "
            "every seat."
        )
    if sides:
        notes.append(f"{listed(sides)} took turns in each seat.")
    low, high = finding.margins
    return Words(
        sentence(f"{opening}: {holder(number)} {voice.result(score)}."),
        f"{voice.scores(finding)}, where fair is {voice.span(low, high)}",
        f"Give {losers} something to make up for it, or change seats between games.",
        notes,
    )


def _rates(finding: Finding) -> str:
    return f"{between(finding)} games in 100, where over {in_100(finding.margins[0])} is a flaw"


def _reach_the_limit(finding: Finding, whose: str = "") -> str:
    if not estimate_of(finding):
        return f"no game{whose} ran into the limit on length"
    return f"about {in_100(estimate_of(finding))} games in 100{whose} run into the limit on length"


def stalemate(finding: Finding, differing: list[Any] | None) -> Words:
    opening = by_verdict(finding, "Games stall", "Games finish", "Games may stall")
    notes = []
    if differing:
        first, second, rate = differing
        notes.append(
            f"Weaker play gives another answer: {in_100(rate)} games in 100 stall between "
            f"{names.player(first)} and {names.player(second)}."
        )
    summary = f"{opening}: {_reach_the_limit(finding, ' between strong players')}."
    return Words(summary, _rates(finding), END_STALEMATES, notes)


def forced_stalemate(finding: Finding) -> Words:
    opening = by_verdict(
        finding,
        "A player can force a stalemate",
        "Nobody can force a stalemate",
        "A player may be able to force a stalemate",
    )
    summary = f"{opening}: when one aims for nothing else, {_reach_the_limit(finding)}."
    return Words(summary, _rates(finding), END_STALEMATES)


def stalling_pair(finding: Finding, noun: str, pair: list[str], others: dict[str, float]) -> Words:
    pairing = " against ".join(pair)
    summary = by_verdict(
        finding,
        f"Games of {pairing} stall: {_reach_the_limit(finding)}.",
        f"Every {noun} can finish a game against every other.",
        f"It is not clear yet that every {noun} can finish a game against every other. In the "
        f"worst pairing, {pairing}, {_reach_the_limit(finding)}.",
    )
    also = [f"{each} ({in_100(rate)} in 100)" for each, rate in others.items()]
    notes = [f"These stall too: {listed(also)}."] if also else []
    return Words(summary, _rates(finding), END_STALEMATES, notes)


def snowball(finding: Finding) -> Words:
    voice = Voice(finding.teams, stakes=None)  # A lead is measured by the wins alone.
    opening = by_verdict(
        finding,
        "An early lead decides the game",
        "A player who falls behind can come back",
        "An early lead may decide the game",
    )
    return Words(
        f"{opening}: whoever first gets {finding.subject} {voice.result(estimate_of(finding))}.",
        f"{voice.scores(finding)}, where over {voice.score(finding.margins[0])} is a flaw",
        "Give the player who is behind something, such as a card or the next move, or make the "
        "game longer.",
        ["Close games were replayed with that lead given to each side in turn."],
    )
