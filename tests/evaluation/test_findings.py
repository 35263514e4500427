"""Verdicts on made-up results whose right answers are plain."""

from types import SimpleNamespace

import pytest
from deckwright.evaluation.lab import Lab

from deckwright import load_game
from deckwright.evaluation.audit.arena import LOOKS, Arena
from deckwright.evaluation.audit.findings.dominance import dominance
from deckwright.evaluation.audit.findings.seats import seat_advantage
from deckwright.evaluation.audit.findings.stalemates import stalemates, stalling_sides
from deckwright.evaluation.audit.margins import Margins
from deckwright.evaluation.match import Meeting
from deckwright.evaluation.statistics import Estimate


class Named:
    samples = False

    def __init__(self, name):
        self.name = name


PLAYERS = AGENT, RANDOM, RUSH, WAIT = [Named(name) for name in ("agent", "random", "rush", "wait")]
RUSH_RULES = {"agent rush": 0.5, "agent wait": 0.8, "agent random": 0.9}
RUSH_RULES |= {"rush wait": 0.8, "random rush": 0.1, "random wait": 0.4}
AGENT_RULES = RUSH_RULES | {"agent rush": 0.7}


class MadeUp(Lab):
    def __init__(
        self, results, stalls=None, reach=0.005, exploited=("rush", "wait"), game="tarot-academy"
    ):
        self.game, self.margins, self.arena = load_game(game), Margins(), Arena(0, 1)
        self.duel, self._reach = self.game.seats == 2, reach
        self._results, self._stalls = results, stalls or {}
        self.pool = SimpleNamespace(
            solver=None,
            strongest=AGENT,
            staller=WAIT,
            random=RANDOM,
            yardsticks=[AGENT],
            bots=PLAYERS[1:],
            heuristics=PLAYERS[2:],
            exploiters=dict.fromkeys(exploited, AGENT),
        )

    def meeting(self, *players, label="", game=None):
        names = sorted(each.name for each in players)
        key = " ".join([label, *names]).strip()

        def about(mean):
            return Estimate(mean=mean, low=mean - self._reach, high=mean + self._reach)

        result = about(self._results.get(key, 0.5))
        stalls = about(self._stalls.get(key, 0))
        return Meeting.model_construct(
            **dict(result), players=names, score=result, stalemates=stalls
        )


def alone(agent, rush):
    return MadeUp({"agent": agent, "rush": rush, "wait": 5, "random": 0}, game="magicians")


@pytest.mark.parametrize(
    ("lab", "verdict", "reason"),
    [
        (MadeUp(RUSH_RULES), "confirmed", "dominates"),
        (MadeUp(AGENT_RULES), "ruled-out", "it scores 30.0% against `agent`"),
        (MadeUp(RUSH_RULES | {"agent random": 0.95}), "ruled-out", "against `random`"),
        (MadeUp(RUSH_RULES, reach=0.03), "inconclusive", "crosses"),
        (MadeUp(RUSH_RULES, exploited=[]), "inconclusive", "no exploiter"),
        (MadeUp(RUSH_RULES | {"agent rush": 0.3}), "inconclusive", "too weak"),
        (MadeUp({}), "inconclusive", "nowhere clearly better"),
        (alone(10, 9.95), "confirmed", "dominates"),
        (alone(10, 9.5), "ruled-out", "5 points better"),
        (alone(9, 10), "inconclusive", "too weak"),
    ],
)
def test_dominance(lab, verdict, reason):
    finding = dominance(lab, RUSH, PLAYERS)
    assert (finding.subject, finding.verdict) == ("rush", verdict)
    assert reason in finding.summary
    assert dominance(lab, WAIT, PLAYERS).verdict != "confirmed"


@pytest.mark.parametrize(
    ("score", "verdict"),
    [(0.53, "confirmed"), (0.47, "confirmed"), (0.52, "inconclusive"), (0.51, "ruled-out")],
)
def test_seat_advantage(score, verdict):
    finding = seat_advantage(MadeUp(AGENT_RULES | {"agent agent": score}), PLAYERS)
    assert (finding.verdict, finding.estimate) == (verdict, score)


def test_a_strong_side_is_not_a_seat_advantage():
    lab = MadeUp(AGENT_RULES | {"agent agent": 0.7, "swapped agent agent": 0.3}, game="wuxia-pian")
    assert seat_advantage(lab, PLAYERS).verdict == "ruled-out"


def test_a_margin_can_be_changed():
    lab = MadeUp(AGENT_RULES | {"agent agent": 0.53})
    lab.margins = Margins(seat=5)
    assert seat_advantage(lab, PLAYERS).verdict == "ruled-out"


@pytest.mark.parametrize(
    ("rate", "verdict"), [(0.02, "confirmed"), (0.01, "inconclusive"), (0.0, "ruled-out")]
)
def test_stalemates(rate, verdict):
    assert stalemates(MadeUp(AGENT_RULES, {"agent agent": rate}), [AGENT])[0].verdict == verdict


@pytest.mark.parametrize(
    ("stalls", "verdict", "subject"),
    [
        ({}, "ruled-out", "Monk against Monk"),
        ({("Monk", "Guardian"): 0.012}, "inconclusive", "Monk against Guardian"),
        (
            {("Guardian", "Guardian"): 0.9, ("Samurai", "Guardian"): 0.3},
            "confirmed",
            "Guardian against Guardian",
        ),
    ],
)
def test_a_pair_of_sides_can_stall_where_the_usual_pair_does_not(stalls, verdict, subject):
    lab = MadeUp(AGENT_RULES, game="wuxia-pian-styles")
    lab.sides = ["Monk", "Samurai", "Guardian"]

    def side_stalemates(*pair):
        rate = stalls.get(pair, 0)
        return Estimate(mean=rate, low=rate - 0.005, high=rate + 0.005)

    lab.side_stalemates = side_stalemates
    [finding] = stalling_sides(lab)
    assert (finding.verdict, finding.subject) == (verdict, subject)
    others = ["These stall too: Samurai against Guardian (30.0%)."]
    assert finding.notes == (others if verdict == "confirmed" else [])


def test_weaker_play_that_gives_another_answer_is_mentioned():
    lab = MadeUp(AGENT_RULES | {"rush rush": 0.3}, {"wait wait": 0.4})
    assert "30.0% with `rush`" in seat_advantage(lab, PLAYERS).notes[0]
    assert "40.0% of games between `wait` and `wait`" in stalemates(lab, PLAYERS)[0].notes[0]


def test_a_game_is_never_cleared_by_a_player_that_fails_to_beat_the_bots():
    lab = MadeUp(RUSH_RULES)
    assert (
        seat_advantage(lab, PLAYERS).verdict
        == stalemates(lab, PLAYERS)[0].verdict
        == "inconclusive"
    )


@pytest.mark.parametrize(
    ("margin", "allowed", "games"),
    [(9, 1e9, [10]), (0.04, 1e9, [10, 40]), (0, 50, [10, 40]), (0, 1e9, [10, 40, 160, 640])],
)
def test_only_an_open_question_gets_more_games_and_always_fresh_ones(margin, allowed, games):
    arena, runs = Arena(seed=0, measurements=5), {}

    def run(count, seed):
        runs[seed] = count
        return Estimate(mean=0, low=-1 / count, high=1 / count)

    arena.allow(allowed)
    arena.settled(lambda: arena.trial("one", run, lambda: (10, 1)), margin)
    assert ([*runs.values()], arena.family) == (games, 5 * LOOKS)


def test_sides_that_cannot_be_compared_are_not_cleared_of_stalling():
    lab = MadeUp(AGENT_RULES, game="wuxia-pian")
    lab.sides = [f"Warrior {number}" for number in range(21)]
    assert [each.verdict for each in stalling_sides(lab)] == ["not-tested"]
