import json
import re

import pytest
from helpers import warrior

import deckwright
from deckwright.evaluation.audit import EFFORTS, AuditReport, Effort


@pytest.fixture
def audit(tmp_path, monkeypatch):
    def run(game, steps, games=2000, **options):
        monkeypatch.setitem(EFFORTS, "tiny", Effort("tiny", steps, 2000, 2000, games))
        return deckwright.audit(game, tmp_path, effort="tiny", threads=1, **options)

    return run


def verdicts(report, kind):
    return {each.subject: each.verdict for each in report.findings if each.kind == kind}


def test_tarot_academy(audit, tmp_path):
    report = audit("tarot-academy", 250_000)
    assert report.strongest == "agent"
    assert report.score("agent", "greedy").low > 0.5
    assert set(verdicts(report, "dominant-strategy").values()) == {"ruled-out"}
    assert verdicts(report, "stalemate") == {"agent": "ruled-out"}

    text = (tmp_path / "report.json").read_text()
    assert AuditReport.model_validate_json(text) == report
    for finding in json.loads(text)["findings"]:
        assert {"kind", "subject", "verdict", "estimate", "low", "high", "summary"} <= set(finding)
    page = (tmp_path / "report.html").read_text()
    assert page.count("<svg") == 5
    assert not re.search(r'<script|(src|href)="[^#]', page)
    assert deckwright.match("tarot-academy", tmp_path / "agent", "greedy").low > 0


def test_playing_the_whole_hand_dominates_the_first_draft_of_magicians(audit):
    report = audit("magicians-first-draft", 500_000, games=8000)
    assert verdicts(report, "dominant-strategy") == {
        "dump": "confirmed",
        "dealer": "ruled-out",
        "stand": "ruled-out",
    }
    assert report.findings[0].subject == "dump"
    assert verdicts(report, "seat-advantage") == {"seat 0": "not-tested"}


def test_a_planted_stalemate_is_confirmed_and_suspects_meet_exploiters(audit):
    report = audit("tarot-academy", 2000, settings={"max_turns": 1})
    assert set(verdicts(report, "stalemate").values()) == {"confirmed"}
    assert "confirmed" not in verdicts(report, "dominant-strategy").values()
    assert any(player.startswith("anti-") for player in report.players)


def test_a_strong_warrior_is_no_seat_advantage_and_its_name_stays_text(audit, tmp_path):
    name = "<img src=x> $1 & $2"
    warriors = [warrior(name, "monk", life=30), warrior("Samurai", "samurai", life=3)]
    report = audit(
        "wuxia-pian", 2000, settings={"warriors": warriors, "warrior_0": name, "victory_points": 1}
    )
    assert report.meeting(report.strongest).score.low > 0.7
    assert verdicts(report, "seat-advantage") != {"seat 0": "confirmed"}
    page = (tmp_path / "report.html").read_text()
    assert "&lt;img src=x&gt; $1 &amp; $2 scores" in page
    assert "<img" not in page


def test_a_seed_reproduces_a_report_which_is_replaced_only_when_asked(audit):
    report = audit("mage-tarot", 2000)
    assert set(verdicts(report, "dominant-strategy")) == {"always-and", "always-but"}
    [prices] = next(each.notes for each in report.findings if each.subject == "always-and")
    turning = float(re.search(r"`extra_success` = ([\d.]+\d)", prices)[1])
    rules = {"extra_success": turning}
    rewards = [
        deckwright.match("mage-tarot", bot, settings=rules, games=200_000).mean
        for bot in ("always-and", "always-but")
    ]
    assert rewards[0] == pytest.approx(rewards[1], abs=0.02)
    with pytest.raises(deckwright.InputError, match=r"already holds report.html"):
        audit("mage-tarot", 2000)
    assert audit("mage-tarot", 2000, overwrite=True) == report
