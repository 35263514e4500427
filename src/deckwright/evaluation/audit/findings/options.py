"""Is there an option that nobody would miss?"""

from deckwright.evaluation.audit.findings.evidence import (
    Finding,
    if_under,
    judged,
    untested,
)
from deckwright.evaluation.audit.margins import Margins
from deckwright.evaluation.audit.measurements import NeverLegal, Options, OptionUse
from deckwright.evaluation.audit.subjects import Option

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
    verdict, doubts = if_under(cost, margin), []
    needs_more = verdict == "confirmed" and not options.is_solved
    if needs_more and (doubt := _doubt(use, options.scoring.is_competitive, margin)):
        verdict, doubts = "inconclusive", [doubt]
    finding = judged(
        "dead-option",
        name,
        verdict,
        cost,
        measure="the cost of banning it",
        unit="points",
        margins=[margin],
        case="option",
        facts={"chosen": use.chosen, "was_forced_on_players": needs_more},
        doubts=doubts,
        topic=f"dead-option {name}",
    )
    # A ban cannot truly help, so one that seems to makes the option no deader.
    return finding.model_copy(update={"severity": min(finding.severity, margin)})


def _doubt(use: OptionUse, has_opponents: bool, margin: float) -> str:
    """Why a cheap ban may say more about the agents than about the option, if there is a reason."""
    if use.ban_cost.mean < -margin or any(each.high < -margin for each in use.ban_cost.trainings):
        return "ban-helps"
    if has_opponents and use.chosen > OFTEN:
        return "often-chosen"
    gain, playing = use.gain_if_obliged, use.gain_from_playing
    if gain is None:
        return "never-forced"
    if gain.low > margin:
        return "gains-when-forced"
    if gain.high >= margin:
        return "no-worse-when-forced"
    # A bought card changes the rest of the game, in ways that a brief training may not master.
    if playing and playing.high >= margin:
        return "useful-once-owned"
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
        case="never_legal",
        topic=f"dead-option {name}",
    )
