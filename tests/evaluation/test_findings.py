"""Verdicts on made-up measurements whose right answers are plain."""

import dataclasses

import numpy as np
import pytest

from deckwright.engine.scoring import SOLO
from deckwright.evaluation.audit.changes import changes
from deckwright.evaluation.audit.curve import excesses
from deckwright.evaluation.audit.figures import Figure, across_trainings
from deckwright.evaluation.audit.findings import evidence
from deckwright.evaluation.audit.findings.judging import judge, with_another_audit
from deckwright.evaluation.audit.margins import Margins
from deckwright.evaluation.audit.measurements import (
    Candidate,
    Candidates,
    Cards,
    CardWorth,
    Measurements,
    Options,
    OptionUse,
    Seat,
    Sides,
    SidesNotCompared,
    Skill,
    Stalemates,
)
from deckwright.evaluation.audit.subjects import Option, PricedCard
from deckwright.evaluation.matches.statistics import Estimate
from deckwright.report.findings.sentences import with_sentences


def about(mean, reach=0.005, **more):
    return Figure(mean=mean, low=mean - reach, high=mean + reach, **more)


def trained(*means, halfway=None, crossed=None):
    extras = {"halfway": halfway, "crossed": crossed}
    extras = {name: about(mean).interval for name, mean in extras.items() if mean is not None}
    return across_trainings([about(each).interval for each in means], family=1, **extras)


def findings(kind=None, margins=None, **measured):
    found = judge(Measurements(**measured), margins or Margins())
    return [each for each in with_sentences(found) if kind in (None, each.kind)]


def rush(reach=0.005, **scores):
    """A bot that scores half against the trained players, unless `scores` says otherwise."""
    scores = {"random": 0.9, "wait": 0.8, "agent": 0.5, "exploiter": 0.5} | scores
    bot = Candidate(
        "rush",
        lines=2,
        scores={name: about(score, reach) for name, score in scores.items() if score is not None},
        exploiter="exploiter" if scores["exploiter"] else None,
    )
    return Candidates([bot], bots=["random", "rush", "wait"], strong=["agent"], rough=["search"])


@pytest.mark.parametrize(
    ("candidates", "verdict", "reason"),
    [
        (rush(), "confirmed", "Nothing beats the bot `rush`"),
        (rush(agent=0.3), "ruled-out", "30 games in 100 against its hardest opponent, the trained"),
        (rush(wait=0.4), "ruled-out", "opponent, the bot `wait`"),
        (rush(exploiter=0.45), "ruled-out", "opponent, a player trained to beat"),
        (rush(search=0.2), "ruled-out", "opponent, the player that looks ahead"),
        (rush(search=0.48), "confirmed", "Nothing beats the bot `rush`"),
        (rush(reach=0.03), "inconclusive", "It is not settled"),
        (rush(exploiter=None), "inconclusive", "No player was trained to beat it"),
        (rush(wait=0.5), "inconclusive", "does not clearly beat the other bots"),
        (rush(agent=0.7, exploiter=0.7), "inconclusive", "too weak"),
    ],
)
def test_dominance(candidates, verdict, reason):
    [finding] = findings("dominant-strategy", candidates=candidates)
    assert (finding.subject, finding.verdict) == ("rush", verdict)
    assert reason in " ".join([finding.summary, *finding.notes])


@pytest.mark.parametrize("against_the_strong", [0.51, 0.6, 0.99])
def test_a_bot_that_beats_everyone_is_not_cleared_by_one_that_routs_the_weak(against_the_strong):
    """Case A3."""
    money = rush(random=0.6, wait=0.55, agent=against_the_strong, exploiter=against_the_strong)
    scores = {"random": about(1), "rush": about(0.45), "agent": about(0.99)}
    both = dataclasses.replace(money, each=[*money.each, Candidate("wait", 2, scores=scores)])
    verdicts = {
        each.subject: each.verdict for each in findings("dominant-strategy", candidates=both)
    }
    assert verdicts["rush"] != "ruled-out" and verdicts["wait"] == "ruled-out"


@pytest.mark.parametrize(("against_a_bot", "verdict"), [(0.3, "ruled-out"), (0.6, "inconclusive")])
def test_where_the_agents_are_too_weak_only_a_bot_can_refute_dominance(against_a_bot, verdict):
    candidates = rush(wait=against_a_bot)
    candidates.each[0].scores["agent"] = about(0.2, is_sound=False)
    [finding] = findings("dominant-strategy", candidates=candidates)
    assert finding.verdict == verdict
    assert ("the bot `wait`" in finding.summary) == (verdict == "ruled-out")


def test_a_lone_players_best_strategy_is_a_note_and_no_flaw():
    alone = Candidates([Candidate("basic", 3, way=about(0.99))], scoring=SOLO)
    found = {each.kind: (each.verdict, each.is_flaw) for each in findings(candidates=alone)}
    assert found["dominant-strategy"] == ("not-tested", False)
    assert found["simple-strategy"] == ("confirmed", False)


@pytest.mark.parametrize(
    ("score", "verdict", "note"),
    [
        (about(0.53), "confirmed", None),
        (about(0.47), "confirmed", None),
        (about(0.52), "inconclusive", None),
        (about(0.51), "ruled-out", None),
        (about(0.6, is_sound=False), "inconclusive", evidence.TOO_WEAK),
        (about(0.5, is_sound=False), "inconclusive", evidence.TOO_WEAK),
        (trained(0.54, 0.55, 0.56), "confirmed", None),
        (trained(0.5, 0.57, 0.58), "inconclusive", evidence.DISAGREEMENT),
        (trained(0.55, 0.55, 0.55, crossed=0.5), "inconclusive", None),
        (trained(0.55, 0.55, 0.55, halfway=0.6), "inconclusive", evidence.STILL_MOVING),
        (trained(0.55, 0.55, 0.55, halfway=0.5), "confirmed", None),
    ],
)
def test_seat_advantage(score, verdict, note):
    [finding] = findings(seats=[Seat("agent", score)])
    assert (finding.verdict, finding.estimate) == (verdict, score.mean)
    assert finding.doubts == ([note] if note else [])


def test_a_finding_is_a_plain_sentence_with_its_certainty_and_a_setting_to_try():
    [finding] = findings(seats=[Seat("agent", about(0.437, games=96_200))])
    tried = {"player": "3-line strategy", "before": 0.44, "after": 0.495}
    remedies = [evidence.Remedy(setting="health", was=20, value=21, **tried)]
    finding = with_sentences(finding.model_copy(update={"remedies": remedies}))
    assert finding.summary == (
        "Going second is an advantage: the first player wins about 44 games in 100."
    )
    assert finding.certainty.startswith("Sure. 96,000 games show between 43.2 and 44.2 wins in 100")
    assert "Give the first player something" in finding.advice
    assert "Set `health` to 21, from 20" in finding.advice


def test_a_flaw_is_not_called_mended_by_rules_under_which_it_was_not_tested():
    [flaw] = [each for each in findings("dominant-strategy", candidates=rush()) if each.is_flaw]
    excuse = evidence.untested("dominant-strategy", "the game", "luck-decides")
    assert changes([flaw], [excuse])[0].change == "unclear"
    assert changes([flaw], [])[0].change == "vanishes"


def test_where_wins_differ_in_size_a_finding_speaks_of_the_reward():
    [finding] = findings(stakes=2.0, seats=[Seat("solution", about(0.45))])
    assert finding.summary.endswith("the first player loses about 0.2 a game.")


def test_a_margin_can_be_changed():
    [finding] = findings(margins=Margins(seat=5), seats=[Seat("agent", about(0.53))])
    assert finding.verdict == "ruled-out"


@pytest.mark.parametrize(
    ("rate", "verdict"), [(0.02, "confirmed"), (0.01, "inconclusive"), (0.0, "ruled-out")]
)
def test_stalemates(rate, verdict):
    found = findings(stalemates=Stalemates("agent", about(rate), about(0)))
    assert {each.topic: each.verdict for each in found}["stalemate"] == verdict


def test_weaker_play_that_gives_another_answer_is_mentioned():
    seats = [Seat("agent", about(0.5), {"rush": about(0.3), "wait": about(0.5)})]
    stalls = Stalemates("agent", about(0), about(0), {("wait", "wait"): about(0.4)})
    notes = {each.topic: each.notes for each in findings(seats=seats, stalemates=stalls)}
    assert notes["seat-advantage"] == [
        "Among weaker players it is different: the first player has 30 wins in 100 "
        "with the bot `rush` in every seat."
    ]
    assert "40 games in 100 stall between the bot `wait` and" in notes["stalemate"][0]


def warriors(stalls):
    names = "Monk", "Samurai", "Guardian"
    pairs = [(first, second) for at, first in enumerate(names) for second in names[at:]]
    return Sides(
        "warrior",
        scores={name: {other: about(0.5) for other in names if other != name} for name in names},
        against_the_rest=dict.fromkeys(names, about(0.5)),
        stalemates={pair: about(stalls.get(pair, 0)) for pair in pairs},
    )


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
    [finding] = findings("stalemate", sides=warriors(stalls))
    assert (finding.verdict, finding.subject) == (verdict, subject)
    others = ["These stall too: Samurai against Guardian (30 in 100)."]
    assert finding.notes == (others if verdict == "confirmed" else [])


def test_sides_that_cannot_be_compared_are_cleared_of_nothing():
    found = findings(sides=SidesNotCompared("warrior", can_stall=True))
    assert [each.verdict for each in found] == ["not-tested"] * 2


def use(cost, gain=-0.1, chosen=0.0, paid=True, playing=None):
    card = PricedCard("Ogre", 3, (0,), 2, (9,), False, True) if playing is not None else None
    return OptionUse(
        Option("Ogre", (0,), True, paid, card),
        chosen,
        cost,
        gain_if_obliged=None if gain is None else about(gain),
        gain_from_playing=None if playing is None else about(playing),
    )


@pytest.mark.parametrize(
    ("option", "verdict", "note"),
    [
        (use(about(0)), "confirmed", "did no better"),
        (use(about(0.05)), "ruled-out", ""),
        (use(about(-0.051)), "inconclusive", "A ban helps the players"),  # Case A7.
        (use(trained(0.001, 0.001, -0.025)), "inconclusive", "A ban helps the players"),
        (use(about(0), gain=None), "inconclusive", "No player was made to use it"),
        (use(about(0), gain=0.08), "inconclusive", "use it did better"),
        (use(about(0), gain=0.008), "inconclusive", "not shown to do worse"),
        (use(about(0), chosen=0.5), "inconclusive", "often chosen"),
        (use(about(0), playing=0.06), "inconclusive", "useful once it is owned"),
        (use(about(0), playing=0), "confirmed", "did no better"),
    ],
)
def test_an_option_is_dead_only_if_players_who_were_made_to_use_it_agree(option, verdict, note):
    [finding] = findings(options=Options([option]))
    assert (finding.verdict, finding.is_flaw) == (verdict, verdict == "confirmed")
    assert note in " ".join(finding.notes)


def test_a_useless_move_that_nobody_pays_for_is_a_note_with_no_advice():
    [finding] = findings(options=Options([use(about(0), paid=False)]))
    assert (finding.verdict, finding.is_flaw, finding.advice) == ("confirmed", False, "")


def worth(name, excess, copies=1, **more):
    return CardWorth(name, 3, about(0.05 + excess), about(excess), 3 + 50 * excess, copies, **more)


def test_flaws_are_ranked_by_how_far_they_pass_their_margin_and_notes_follow():
    cards = [
        worth("Imp", 0.12, copies=2),
        worth("Ogre", -0.05),
        worth("Curse", -0.2, is_meant_to_be_bad=True),
    ]
    found = findings(
        skill=Skill("agent", about(0.9)),
        seats=[Seat("agent", about(0.56))],
        sides=warriors({("Guardian", "Guardian"): 1}),
        cards=Cards(cards, method="drawn", curve=(0.05, 0)),
        options=Options([use(about(0))]),
    )
    assert [(each.topic, each.is_flaw) for each in found if each.verdict == "confirmed"] == [
        ("overpowered card Imp", True),
        ("stalemate by warrior", True),
        ("seat-advantage", True),
        ("dead-option Ogre", True),
        ("underpowered card Ogre", False),  # It is the same flaw as the one before.
    ]
    assert found[0].advice == "Raise the cost of Imp from 3 to about 9, or weaken it."


def test_plain_money_is_not_overpowered_for_standing_beside_junk():
    rows = {
        "Copper": (0, -0.17, 0.06),
        "Witch": (5, 0.25, 0.24),
        "Gold": (6, 0.12, 0),
        "Province": (8, 0.2, 0.05),
    }
    cards = [
        CardWorth(name, cost, about(strength), about(excess), None, 1)
        for name, (cost, strength, excess) in rows.items()
    ]
    found = findings("overpowered", cards=Cards(cards, method="bought", curve=(-0.2, 0.05)))
    assert [each.subject for each in found if each.is_flaw] == ["Witch"]


def test_a_card_that_is_bought_at_every_chance_is_called_neither_fair_nor_weak():
    cards = [worth("Market", -0.1, is_bought_anyway=True), worth("Moat", -0.1)]
    found = findings(cards=Cards(cards, method="bought", curve=(0.05, 0)))
    assert {each.topic: each.verdict for each in found if " card " in each.topic} == {
        "overpowered card Market": "inconclusive",
        "underpowered card Market": "not-tested",
        "overpowered card Moat": "ruled-out",
        "underpowered card Moat": "confirmed",
    }


def test_the_curve_is_moved_by_neither_a_broken_card_nor_weak_neighbours():
    costs = np.array([0, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5], float)
    planted = np.array([30, 0, 0, -6, -6, 0, 0, 0, 0, 0, 0], float)
    found = excesses(costs, 2 + 1.5 * costs + planted, np.ones(len(costs), bool))
    assert found == pytest.approx(planted)


def test_the_curve_does_not_run_through_the_only_card_of_its_cost():
    costs, planted = np.array([0, 1, 1, 1, 1, 1.0]), np.array([60, 0, 0, 0, 0, 0.0])
    assert excesses(costs, 1 + planted, np.ones(6, bool)) == pytest.approx(planted)


@pytest.mark.parametrize(("earlier", "verdict"), [(0.57, "confirmed"), (0.5, "inconclusive")])
def test_an_earlier_audit_counts_as_one_more_training(earlier, verdict):
    [finding] = with_another_audit(
        findings(seats=[Seat("agent", trained(0.55, 0.55, 0.55))]),
        findings(seats=[Seat("agent", about(earlier))]),
    )
    assert (finding.verdict, finding.is_flaw, len(finding.trainings)) == (
        verdict,
        verdict == "confirmed",
        4,
    )
    assert finding.low <= earlier <= finding.high


def test_an_interval_spans_every_training():
    """Case A4: these were once four verdicts, each within 2 points."""
    means = 0.287, 0.393, 0.431, 0.472
    estimates = [Estimate(mean=each, low=each - 0.02, high=each + 0.02) for each in means]
    figure = across_trainings(estimates, family=1)
    assert (figure.low, figure.mean, figure.high) == pytest.approx((0.267, np.mean(means), 0.492))
