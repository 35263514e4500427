"""Sentences about a match, and about what it is like at the table."""

from deckwright.engine.scoring import Scoring
from deckwright.evaluation.audit.report import AuditReport
from deckwright.evaluation.matches.match import Meeting
from deckwright.report.figures import counted
from deckwright.report.findings.voice import Voice


def every_seat(scoring: Scoring) -> str:
    return "both seats" if scoring.seats == 2 else "every seat"


def beside_fair_share(scoring: Scoring) -> str:
    """The end of a sentence that gives a score, if a fair share is not a half."""
    return f", where {scoring.fair_share:.0%} is a fair share" if scoring.is_free_for_all else ""


def seating(meeting: Meeting) -> tuple[str, str]:
    """Who played, and how they took their seats."""
    scoring, (first, *others) = meeting.scoring, meeting.players
    link = "against" if scoring.is_competitive else "with"
    if not others:
        return first, "" if scoring.is_solo else ", in every seat"
    if len(meeting.players) == scoring.seats:
        who = f"{first} {link} {', '.join(others)}"
    elif scoring.is_two_sided:
        who = f"A team of {first} against a team of {others[0]}"
    else:
        who = f"{first} {link} a table of {others[0]}"
    if not meeting.seats_swapped:
        return who, ", in fixed seats"
    return who, f", each deal from {every_seat(scoring)}"


def mixture(scoring: Scoring) -> str:
    """In a free-for-all it is the best against a table of any one player, but no equilibrium."""
    return "Safest mixture" if scoring.is_free_for_all else "Nash mixture"


def company(report: AuditReport) -> list[str]:
    found, length, sentences = report.company, report.length, []
    if score := found.halfway_leaders_score:
        result = Voice(report.scoring.teams, stakes=None).result(score.mean)
        sentences.append(f"Whoever leads halfway through {result}.")
    if found.share_sitting_out and found.turns_sat_out:
        sentences.append(
            f"{found.share_sitting_out.mean:.0%} of players are out before the end. They then "
            f"wait for {counted(found.turns_sat_out.mean, length.unit)}, in a game of "
            f"{counted(length.mean, length.unit)}."
        )
    if found.reward_together and found.reward_among_strangers:
        together, apart = found.reward_together, found.reward_among_strangers
        sentences.append(
            f"Players who learnt the game together average a reward of {together.mean:.3g}. With "
            f"partners who learnt it apart, they average {apart.mean:.3g}."
        )
        if apart.high < together.low:
            sentences.append("So part of their skill lies in conventions that a stranger lacks.")
    return sentences


def invitation(scoring: Scoring) -> str:
    """It introduces the command that seats the reader with the audit's strategy."""
    if scoring.is_solo:
        return "To play with its hints"
    return "To play beside it" if scoring.is_cooperative else "To play against it"


def strategy_result(report: AuditReport) -> str:
    """How good the best short strategy is. It follows "It"."""
    size = next(each for each in report.captured if each.player == report.strategy)
    if not report.scoring.is_competitive:
        return f"gets {size.way.mean:.0%} of what skill can gain over random play."
    result = Voice(report.scoring.teams, report.stakes).result(size.result.mean)
    if report.strongest == report.strategy:
        return f"{result} against the trained player, and is the strongest player found."
    return f"{result} against the strongest player."
