"""Sentences about strategies that are dominant, simple or mindless."""

from typing import Any

from deckwright.evaluation.audit.findings.evidence import Finding
from deckwright.evaluation.audit.players.roster import EXPLOITER
from deckwright.report import names
from deckwright.report.figures import listed
from deckwright.report.findings.voice import Voice, Words, between, by_verdict, estimate_of, in_100
from deckwright.support.names import sentence

Facts = dict[str, Any]


def _worst_result(
    voice: Voice, hardest: str, score: float, is_exploiter_alone: bool, is_of_all: bool = False
) -> str:
    """It follows the strategy's name. Only dominance is judged against all the players."""
    is_its_own = hardest.startswith(f"{EXPLOITER} of ")
    opponent = "a player trained to beat it" if is_its_own else names.player(hardest)
    if is_exploiter_alone:
        result = voice.result(2 / voice.teams - score)
        return f"holds its own in all the other seats, where even {opponent} only {result}"
    against = "at a table of" if voice.teams > 2 else "against"
    opponent = f"its hardest opponent, {opponent}" if is_of_all else opponent
    return f"{voice.result(score)} {against} {opponent}"


def _strength(finding: Finding, worst: Facts | None) -> tuple[str, str]:
    """Its strength in words that follow its name, and the range of that."""
    voice, [margin] = Voice.of(finding), finding.margins
    if worst is None:
        return (
            f"gets {in_100(estimate_of(finding))}% of what skill can gain over random play",
            f"{between(finding)}%, where {in_100(margin)}% counts as mastering the game",
        )
    span = f"{voice.scores(finding)}, where {voice.score(margin)} counts as mastering the game"
    return _worst_result(voice, **worst), span


def dominance(finding: Finding, **worst: Any) -> Words:
    voice, name = Voice.of(finding), names.player(finding.subject)
    opening = by_verdict(
        finding,
        f"Nothing beats {name}, so a player who knows it need never vary",
        sentence(f"{name} can be beaten"),
        f"It is not settled whether {name} can be beaten",
    )
    return Words(
        f"{opening}: it {_worst_result(voice, **worst, is_of_all=True)}.",
        f"that it is behind by {voice.gaps(finding)}, where under "
        f"{voice.gap(finding.margins[0])} is a flaw",
        "Put a price on what it relies on, or reward an answer to it.",
    )


def simple(finding: Finding, worst: Facts | None, lines: int, prices: Facts | None) -> Words:
    size, span = _strength(finding, worst)
    subject = {0: "Picking at random plays", 1: "One line of advice plays"}
    opening = by_verdict(
        finding,
        f"{subject.get(lines, f'{lines} lines of advice play')} the game about as well as anything",
        "No short strategy that was found masters the game",
        "It is not settled whether a short strategy masters the game",
    )
    notes = [_turning_prices(**prices)] if prices else []
    if finding.verdict == "confirmed":
        notes.append("For more depth, make the best move depend on more.")
    return Words(f"{opening}: {names.player(finding.subject)} {size}.", span, notes=notes)


def _turning_prices(bots: list[str], levels: dict[str, float]) -> str:
    pair = f"`{bots[0]}` and `{bots[1]}`"
    if not levels:
        return f"The reward's prices are a choice, but no one price alone can make {pair} level."
    turns = [f"`{name}` = {level:.2f}" for name, level in levels.items()]
    return f"The reward's prices are a choice: {pair} are level at about {listed(turns, 'or')}."


def _habit(kind: str, option: str, choice: str) -> str:
    if kind == "blind":
        return "pays no attention to the other side"
    if kind == "stalling":
        return "plays for the limit on length"
    return f'{kind} chooses "{option}" when the choice is {choice}'


def degenerate(finding: Finding, worst: Facts | None, habit: Facts, rules: list[str]) -> Words:
    size, span = _strength(finding, worst)
    if not finding.subject.endswith(" strategy"):
        who = f"{names.player(finding.subject)} {_habit(**habit)}, and it"
    else:
        who = f"the best short strategy that {_habit(**habit)}"
    summary = by_verdict(
        finding,
        f"Mindless play is as good as any: {who} still {size}.",
        f"Mindless play is punished: {who} {size}.",
        f"It is not settled whether mindless play is enough: {who} {size}.",
    )
    advice = {
        "blind": "Let what the other side shows or does change which move is best.",
        "stalling": "Make a stalemate costly for the player who brings it about.",
        "always": f'Put a price on "{habit["option"]}", or make the other choice pay more.',
        "never": f'Make "{habit["option"]}" pay more, or put a price on the other choice.',
    }
    first_that_applies = f"That player follows the first of these that it can: {' '.join(rules)}"
    notes = [] if finding.verdict == "ruled-out" else [first_that_applies]
    return Words(summary, span, advice[habit["kind"]], notes)


def nothing_short_is_strong(finding: Finding, worst: Facts | None) -> Words:
    size, span = _strength(finding, worst)
    return Words(f"Mindless play is punished: even the best short strategy only {size}.", span)


def looking_pays(finding: Finding) -> Words:
    voice = Voice.of(finding)
    loss = voice.gap(estimate_of(finding))
    summary = f"Mindless play is punished: to ignore the other side loses {loss}."
    return Words(summary, voice.gaps(finding))
