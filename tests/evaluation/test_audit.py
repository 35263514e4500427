"""Whole audits, of games whose flaws are known."""

import dataclasses
import json
import re
from types import SimpleNamespace

import pytest
from helpers import RING, TINY, warrior

import deckwright
from deckwright.evaluation.audit.claims.reading import read_phrase
from deckwright.evaluation.audit.effort import EFFORTS
from deckwright.evaluation.audit.findings.evidence import Kind
from deckwright.evaluation.audit.report import AuditReport
from deckwright.evaluation.studies.goal import Goal


@pytest.fixture
def audit(tmp_path, monkeypatch):
    def run(game, settings=None, overwrite=False, readings=None, claims=(), **effort):
        monkeypatch.setitem(EFFORTS, "tiny", dataclasses.replace(TINY, **effort))
        options = {"settings": settings, "overwrite": overwrite, "readings": readings}
        return deckwright.audit(game, tmp_path, effort="tiny", threads=1, claims=claims, **options)

    return run


def verdicts(report, kind):
    return {each.subject: each.verdict for each in report.findings if each.kind == kind}


@pytest.mark.parametrize(
    ("planted", "flaws"),
    [
        ({}, set()),
        ({"seat_bonus": 20}, {"seat-advantage"}),
        ({"cheap_ash": 50}, {"overpowered card Ash"}),
        ({"dud": True}, {"dead-option Dud"}),
        ({"stalls": 5}, {"stalemate"}),
    ],
)
def test_a_planted_flaw_is_found_and_nothing_else(audit, planted, flaws):
    report = audit(RING, planted, work=10_000_000)
    assert {each.topic for each in report.findings if each.is_flaw} == flaws
    assert {each.kind for each in report.findings} == {*Kind.__args__}


def test_a_one_rule_win_is_degenerate_and_is_written_as_a_player(audit, tmp_path):
    report = audit(RING, {"smash": True})
    assert verdicts(report, "degenerate-strategy") == {"1-line strategy": "confirmed"}
    solved = deckwright.solve(RING, players=[tmp_path / "strategy.toml"], settings={"smash": True})
    assert solved.players["strategy"].exploitability < 0.001


def test_luck_replaces_the_findings_about_strategies(audit):
    report = audit(RING, {"seat_bonus": 95})
    assert verdicts(report, "luck-dominated") == {"solution": "confirmed"}
    assert verdicts(report, "dominant-strategy") == {"strategy": "not-tested"}


def test_a_lead_that_cannot_be_caught_is_a_snowball(audit, tmp_path):
    bonus = (
        "    s.points[0] *= 20\n    s.points[1] *= 20\n"  # The first clash outweighs the second.
    )
    (path := tmp_path / "runaway.py").write_text(
        RING.read_text().replace("    bids = ", f"{bonus}    bids = ")
    )
    [runaway], [even] = (
        [each for each in audit(game, overwrite=True).findings if each.kind == "snowball"]
        for game in (path, RING)
    )
    assert (runaway.estimate, runaway.verdict, even.verdict) == (1, "confirmed", "ruled-out")


def test_a_lead_that_best_play_never_gives_is_no_snowball(audit):
    """Both play the card that beats all, so only a blunder puts one of them ahead."""
    report = audit(RING, settings={"smash": True}, claims=["the lead decides under 80%"])
    assert report.findings[0].kind == "degenerate-strategy"
    assert verdicts(report, "snowball") == {"the lead": "not-tested"}
    [claim] = report.claims
    assert (claim.verdict, claim.figures) == ("undecided", {})
    assert claim.summary == "It was not tested. Almost no game had an early lead."


@pytest.mark.parametrize("phrase", ["the lead decides", "the lead decides under 80%"])
def test_a_sweep_gives_no_figure_where_there_is_no_early_lead(phrase, tmp_path, monkeypatch):
    monkeypatch.setitem(EFFORTS, "tiny", TINY)
    options = {"measures": [phrase], "effort": "tiny", "threads": 1}
    result = deckwright.sweep(RING, ["smash=true,false"], tmp_path, **options)
    tested = {each.values["smash"]: bool(each.results[phrase].figures) for each in result.points}
    assert tested == {True: False, False: True}
    page = (tmp_path / "sweep.html").read_text()
    assert "Almost no game had an early lead" in page and page.count("<svg") == 1


def test_tuning_counts_a_claim_that_was_not_tested_as_missed(audit):
    text = "the lead decides under 80%"
    [result] = audit(RING, settings={"smash": True}, claims=[text]).claims
    goal = Goal([read_phrase(deckwright.load_game(RING), text)], [])
    assert not goal.is_met(goal.figures(SimpleNamespace(results={text: result})))


def test_blackjack_is_simple_and_not_degenerate(audit, tmp_path):
    """Play that ignores the dealer gets 95.02% of the way, but looking gains 4.7 points more."""
    report = audit("blackjack", search=EFFORTS["quick"].search)
    assert not any(each.is_flaw for each in report.findings)  # Case A5.
    assert [*verdicts(report, "simple-strategy").values()] == ["confirmed"]
    assert [*verdicts(report, "degenerate-strategy").values()] == ["ruled-out"]
    [found] = deckwright.solve("blackjack", players=[tmp_path / "strategy.toml"]).players.values()
    assert found.exploitability < 0.003


def test_a_choice_that_is_always_made_one_way_is_degenerate(audit):
    report = audit("mage-tarot", {"boon": 5}, work=10_000_000)
    [finding] = [each for each in report.findings if each.kind == "degenerate-strategy"]
    assert (finding.verdict, finding.subject) == ("confirmed", "always-and")
    assert 'always chooses "and"' in finding.summary
    assert verdicts(report, "dead-option")["but"] == "confirmed"


def test_tarot_academy_with_trained_players(audit, tmp_path):
    search = dataclasses.replace(TINY.search, work=1_000_000, most_games=100_000)
    report = audit("tarot-academy", training_steps=250_000, self_play_steps=100_000, search=search)
    assert {"greedy", report.strategy, "exploiter"} < {
        each.challenger for each in report.challenges
    }
    assert report.ladder[0].player == report.strongest  # Case A11.
    assert report.score("agent", "greedy").mean > 0.5
    assert deckwright.match("tarot-academy", tmp_path / "strategy.toml", "greedy").low > 0
    assert deckwright.match("tarot-academy", tmp_path / "agent", "greedy").low > 0

    text = (tmp_path / "report.json").read_text()
    assert AuditReport.model_validate_json(text) == report
    for finding in json.loads(text)["findings"]:
        assert {"kind", "subject", "verdict", "estimate", "low", "high", "summary"} <= set(finding)
    assert not re.search(r'(src|href)="(?!#|data:)', (tmp_path / "report.html").read_text())


def test_a_staller_is_found_where_equals_finish(audit):
    small = {"top_value": 2, "hand_size": 2, "refill_at": 0, "health": 2, "max_turns": 1}
    report = audit("tarot-academy", small)
    assert verdicts(report, "stalemate")["staller"] == "confirmed"


def test_a_strong_warrior_is_no_seat_advantage_and_its_name_stays_text(audit, tmp_path):
    name = "<img src=x> $1 & $2"
    warriors = [warrior(name, "monk", life=30), warrior("Samurai", "samurai", life=2)]
    report = audit(
        "wuxia-pian",
        {"warriors": warriors, "warrior_0": name, "victory_points": 1, "max_rounds": 30},
        training_steps=60_000,
        self_play_steps=100_000,
    )
    assert verdicts(report, "overpowered")[name] == "confirmed"
    assert verdicts(report, "seat-advantage") != {"seat 0": "confirmed"}
    page = (tmp_path / "report.html").read_text()
    assert "The warrior &lt;img src=x&gt; $1 &amp; $2 is too strong" in page
    assert "<img" not in page


def test_a_seed_reproduces_a_report_which_is_replaced_only_when_asked(audit):
    report = audit("mage-tarot")
    [prices] = next(each.notes for each in report.findings if each.kind == "simple-strategy")
    rules = {"extra_success": float(re.search(r"`extra_success` = ([\d.]+\d)", prices)[1])}
    rewards = [
        deckwright.match("mage-tarot", bot, settings=rules, games=200_000).mean
        for bot in ("always-and", "always-but")
    ]
    assert rewards[0] == pytest.approx(rewards[1], abs=0.05)
    with pytest.raises(deckwright.InputError, match=r"already holds report.html"):
        audit("mage-tarot")
    assert audit("mage-tarot", overwrite=True) == report


def test_a_reading_that_turns_a_verdict_is_reported(audit, monkeypatch):
    monkeypatch.setitem(EFFORTS, "quick", dataclasses.replace(TINY, work=10_000_000))
    report = audit("mage-tarot", {"boon": 5}, readings=True, work=10_000_000)
    turned = {each.setting: {change.topic for change in each.changes} for each in report.readings}
    assert "degenerate-strategy" in turned["boon"]
    assert not turned["complication"]
