"""Players stored by a release. Every later release must open them and play them as well as then."""

import json

import pytest
from released import STORED

import deckwright
from deckwright.evaluation.audit.report import AuditReport


def test_the_agent_of_format_1():
    assert deckwright.match("tarot-academy", STORED / "agent-1", "greedy").low > 0.2


@pytest.mark.parametrize("game", ["kuhn-poker", "blackjack"])
def test_the_solutions_of_format_1(game):
    [strength] = deckwright.solve(game, players=[STORED / f"{game}-solution-1"]).players.values()
    assert strength.exploitability < 1e-4


def test_the_merged_solution_of_format_1():
    solution, optimal = (
        deckwright.match("mage-tarot", each)
        for each in (STORED / "mage-tarot-solution-1", "optimal")
    )
    assert solution.mean == pytest.approx(optimal.mean)


def test_the_rules_and_bot_files_of_format_1():
    theirs, ours = (
        deckwright.match(STORED / "rules-1.toml", bot) for bot in (STORED / "bot-1.toml", "dealer")
    )
    assert (theirs.mean, theirs.settings["life_force"]) == (ours.mean, False)


def test_the_report_of_format_2_and_its_strategy():
    text = (STORED / "report-2" / "report.json").read_text()
    report = AuditReport.model_validate_json(text)
    whole = report.model_dump_json(
        exclude_unset=True, exclude={"findings": {"__all__": {"is_flaw"}}}
    )
    assert json.loads(whole) == json.loads(text)
    assert [each.is_flaw for each in report.findings] == [
        each.verdict == "confirmed" and each.kind != "simple-strategy" for each in report.findings
    ]
    result = deckwright.match("kuhn-poker", STORED / "report-2" / "strategy.toml", "random")
    reported = report.meeting(report.strategy, "random").reward_of(report.strategy)
    assert result.mean == pytest.approx(reported.mean, abs=0.1)
