"""Verdicts on made-up standings whose right answers are plain."""

import itertools

import pytest

from deckwright.evaluation.findings.dominance import dominant_strategies
from deckwright.evaluation.findings.evidence import Evidence
from deckwright.evaluation.findings.seats import seat_advantage
from deckwright.evaluation.findings.stalemates import stalemate
from deckwright.evaluation.match import Meeting
from deckwright.evaluation.statistics import Estimate
from deckwright.evaluation.tournament import Standings

PLAYERS = ["agent", "rush", "wait", "random"]
RUSH_RULES = {"agent rush": 0.5, "agent wait": 0.8, "agent random": 0.9}
RUSH_RULES |= {"rush wait": 0.8, "rush random": 0.9, "wait random": 0.6}
AGENT_RULES = RUSH_RULES | {"agent rush": 0.7}


def about(mean, reach=0.005):
    return Estimate(mean=mean, low=mean - reach, high=mean + reach)


def evidence(meetings, seats, **more):
    standings = Standings.model_construct(players=PLAYERS, meetings=meetings)
    more = {"exploited": ["rush", "wait"], **more}
    return Evidence(seats, standings, ["rush", "wait"], ["agent"], "agent", **more)


def duel(scores, stalls=None, reach=0.005, **more):
    meetings = [
        Meeting.model_construct(
            players=list(pair),
            score=about(scores.get(" ".join(pair), 0.5), reach),
            stalemates=about((stalls or {}).get(" ".join(pair), 0.0), reach),
        )
        for pair in itertools.combinations_with_replacement(PLAYERS, 2)
    ]
    return evidence(meetings, 2, **more)


def alone(*rewards):
    meetings = [
        Meeting.model_construct(players=[player], **dict(about(reward)))
        for player, reward in zip(PLAYERS, rewards, strict=True)
    ]
    return evidence(meetings, 1)


@pytest.mark.parametrize(
    ("case", "verdict", "reason"),
    [
        (duel(RUSH_RULES), "confirmed", "dominates"),
        (duel(AGENT_RULES), "ruled-out", "it scores 30.0% against `agent`"),
        (duel(RUSH_RULES | {"agent random": 0.95}), "ruled-out", "against `random`"),
        (duel(RUSH_RULES, reach=0.03), "inconclusive", "crosses"),
        (duel(RUSH_RULES, exploited=[]), "inconclusive", "no exploiter"),
        (duel(RUSH_RULES | {"agent rush": 0.3}), "inconclusive", "too weak"),
        (duel({}), "inconclusive", "nowhere clearly better"),
        (alone(10, 9.95, 5, 0), "confirmed", "dominates"),
        (alone(10, 9.5, 5, 0), "ruled-out", "5.0 points better"),
        (alone(1, 1, 1, 1), "not-tested", "random play"),
    ],
)
def test_dominance(case, verdict, reason):
    rush, wait = dominant_strategies(case)
    assert (rush.subject, rush.verdict) == ("rush", verdict)
    assert reason in rush.summary
    assert wait.verdict != "confirmed"


@pytest.mark.parametrize(
    ("score", "verdict"),
    [(0.53, "confirmed"), (0.47, "confirmed"), (0.52, "inconclusive"), (0.51, "ruled-out")],
)
def test_seat_advantage(score, verdict):
    finding = seat_advantage(duel(AGENT_RULES | {"agent agent": score}))
    assert (finding.verdict, finding.estimate) == (verdict, score)


def test_a_strong_side_is_not_a_seat_advantage():
    swapped = dict.fromkeys(PLAYERS, about(0.5)) | {"agent": about(0.3)}
    case = duel(AGENT_RULES | {"agent agent": 0.7}, sides=("Fox", "Owl"), swapped_sides=swapped)
    finding = seat_advantage(case)
    assert finding.verdict == "ruled-out"
    assert "Fox scores 70.0%" in finding.summary


@pytest.mark.parametrize(
    ("rate", "verdict"), [(0.02, "confirmed"), (0.01, "inconclusive"), (0.0, "ruled-out")]
)
def test_stalemates(rate, verdict):
    assert stalemate(duel(AGENT_RULES, {"agent agent": rate})).verdict == verdict


def test_weaker_play_that_gives_another_answer_is_mentioned():
    case = duel(AGENT_RULES | {"rush rush": 0.3}, {"wait wait": 0.4, "random random": 0.9})
    assert "30.0% with `rush`" in seat_advantage(case).notes[0]
    assert "40.0% of games between `wait` and `wait`" in stalemate(case).notes[0]


def test_a_game_is_never_cleared_by_a_player_that_fails_to_beat_the_bots():
    case = duel(RUSH_RULES)
    assert seat_advantage(case).verdict == stalemate(case).verdict == "inconclusive"
