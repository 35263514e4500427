"""Audits, claims and studies at tables of more than two, or of partners."""

import dataclasses

import pytest
from helpers import ROOT, SMALL

import deckwright
from deckwright import InputError, load_game
from deckwright.evaluation.audit.brief import Brief
from deckwright.evaluation.audit.claims.reading import read_claims
from deckwright.evaluation.audit.pipeline import examine
from deckwright.report.findings.sentences import with_sentences

HIGH_CARD = ROOT / "tests" / "data" / "high_card.py"
BRIEFLY = dataclasses.replace(
    SMALL, training_steps=30_000, self_play_steps=60_000, further_steps=10_000, most_games=8_000
)


def seat_findings(**settings):
    brief = Brief(load_game(HIGH_CARD, settings), BRIEFLY, seed=0, threads=2)
    return {each.subject: each for each in examine(brief, ["seat-advantage"]).findings}


def test_an_advantage_for_one_seat_is_found_at_each_size_and_is_one_flaw_there():
    found = seat_findings(bonus=1)
    assert len(found) == 4 + 3
    assert {name for name, each in found.items() if each.is_flaw} == {"seat 2", "seat 2 of 3"}
    assert found["seat 2"].margins == [0.23, 0.27]
    assert with_sentences(found["seat 2"]).summary.startswith("With 4 players, ")


def test_with_the_first_player_drawn_by_lot_no_seat_has_one():
    verdicts = [each.verdict for each in seat_findings(bonus=1, by_lot=True).values()]
    assert "confirmed" not in verdicts
    assert verdicts.count("ruled-out") >= 4


def test_a_free_for_all_report_tells_of_leaders_and_judges_by_the_fair_share(tmp_path):
    claims = ["every seat scores 10 to 40% with random", "random scores under 25%"]
    report = deckwright.audit(HIGH_CARD, tmp_path, effort="tiny", claims=claims)
    assert (report.claims[0].verdict, len(report.claims[0].parts)) == ("held", 4)
    assert report.claims[1].figures[""].high < 0.25
    assert report.company.halfway_leaders_score.low > 0.25
    assert sum(each.mean for each in report.scores_by_seat[3]) == pytest.approx(1)
    [luck] = [each for each in report.findings if each.kind == "luck-dominated"]
    assert luck.margins == [pytest.approx(0.3)]
    assert "need not reach an equilibrium" in (tmp_path / "report.html").read_text()


def test_time_spent_eliminated_is_measured(tmp_path):
    phrase = "an eliminated player sits out 1 to 8 turns"
    [point] = deckwright.sweep("love-letter", measures=[phrase], effort="tiny", threads=1).points
    assert 1 < point.results[phrase].figures[""].mean < 8


def test_a_cooperative_report_has_wins_and_strangers_and_no_dominant_strategy(tmp_path):
    report = deckwright.audit(
        "hanabi", tmp_path, effort="tiny", claims=["the table wins under 5% with careful"]
    )
    verdicts = {each.kind: each.verdict for each in report.findings}
    assert verdicts["dominant-strategy"] == verdicts["seat-advantage"] == "not-tested"
    assert report.claims[0].verdict == "held"
    assert 0 <= report.company.reward_among_strangers.mean <= 25
    assert "Wins, at each level of skill" in (tmp_path / "report.html").read_text()


def test_a_sweep_may_vary_the_number_of_players():
    phrase = "every seat scores 10 to 40% with random"
    result = deckwright.sweep(HIGH_CARD, ["players"], measures=[phrase], effort="tiny", threads=1)
    assert [len(each.results[phrase].figures) for each in result.points] == [3, 4]


@pytest.mark.parametrize(
    ("game", "claim", "need"),
    [
        ("hearts", "seat 4 scores over 20%", "a seat from 0 to 3"),
        ("hanabi", "seat 0 scores over 20%", "a game with opponents"),
        ("hearts", "the table wins over 20%", "a cooperative game"),
        ("hearts", "an eliminated player sits out under 2 turns", "eliminates players"),
    ],
)
def test_a_claim_that_does_not_fit_the_table_is_refused(game, claim, need):
    with pytest.raises(InputError, match=need):
        read_claims(load_game(game), [claim])


def test_a_game_with_many_numbers_to_count_gets_less_work_and_a_usual_one_all_of_it():
    assert SMALL.fitted_to(load_game(HIGH_CARD)) == SMALL
    fitted = SMALL.fitted_to(load_game("dominion"))
    assert SMALL.work / 2 < fitted.work < SMALL.work * 0.7
    assert (fitted.name, fitted.search) == (SMALL.name, SMALL.search)
