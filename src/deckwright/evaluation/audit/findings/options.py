"""Is there an option that nobody would miss?"""

from deckwright.evaluation.audit.findings.evidence import (
    Finding,
    by_verdict,
    if_under,
    judged,
    untested,
)
from deckwright.evaluation.audit.margins import Margins
from deckwright.evaluation.audit.measurements import NeverLegal, Options, OptionUse
from deckwright.evaluation.audit.subjects import Option
from deckwright.evaluation.audit.units import points

OFTEN = 0.2  # An option that is chosen more often may be there to keep the opponent guessing.


def dead_options(options: Options, margins: Margins) -> list[Finding]:
    margin = margins.dead_option / 100
    return [
        *(_flaw_or_note(each.option, _judge(each, options, margin)) for each in options.used),
        *(_flaw_or_note(each.option, _never_legal(each, margin)) for each in options.never_legal),
        *(
            untested("dead-option", name, reason, f"dead-option {name}")
            for name, reason in options.not_tested.items()
        ),
    ]


def _flaw_or_note(option: Option, finding: Finding) -> Finding:
    return finding if option.should_be_useful else finding.as_note()


def _judge(use: OptionUse, options: Options, margin: float) -> Finding:
    name, cost = use.option.name, use.ban_cost
    verdict, notes = if_under(cost, margin), []
    if verdict == "confirmed" and not options.is_solved:
        if doubt := _doubt(use, options.scoring.is_competitive, margin):
            verdict, notes = "inconclusive", [doubt]
        else:
            notes = ["Players who were made to use it did no better."]
    opening = by_verdict(verdict, "is never useful", "has its use", "may have no use")
    finding = judged(
        "dead-option",
        name,
        verdict,
        cost,
        measure="the cost of banning it",
        unit="points",
        margins=[margin],
        summary=f"`{name}` {opening}: it is chosen {use.chosen:.0%} of the times that it is "
        f"offered, and banning it costs {points(cost.mean)}.",
        notes=notes,
        advice="Make it stronger or cheaper, give it a situation in which it is best, or cut it.",
        topic=f"dead-option {name}",
    )
    # A ban cannot truly help, so one that seems to makes the option no deader.
    return finding.model_copy(update={"severity": min(finding.severity, margin)})


def _doubt(use: OptionUse, has_opponents: bool, margin: float) -> str:
    """Why a cheap ban may say more about the agents than about the option, if there is a reason."""
    if use.ban_cost.mean < -margin or any(each.high < -margin for each in use.ban_cost.trainings):
        return "A ban helps the players, which shows that they have not learnt when to use it."
    if has_opponents and use.chosen > OFTEN:
        return "It is often chosen, so an opponent who knew of the ban might punish it."
    gain, playing = use.gain_if_obliged, use.gain_from_playing
    if gain is None:
        return "No player was made to use it."
    if gain.low > margin:
        return f"Players who were made to use it gained {points(gain.mean)}."
    if gain.high >= margin:
        return "Players who were made to use it were not shown to do worse."
    # A bought card changes the rest of the game, in ways that a brief training may not master.
    if playing and playing.high >= margin:
        return "The card may be useful once it is owned, so it may only be outclassed or too dear."
    return ""


def _never_legal(never: NeverLegal, margin: float) -> Finding:
    name = never.option.name
    return judged(
        "dead-option",
        name,
        if_under(never.share, margin),
        never.share,
        measure="games in which it is offered",
        margins=[margin],
        summary=f"`{name}` is never available: it was not once legal in {never.games:,} games.",
        advice="Look at its cost and conditions.",
        topic=f"dead-option {name}",
    )
