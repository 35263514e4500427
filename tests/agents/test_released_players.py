"""Players stored by a release. Every later release must open them and play them as well as then."""

from pathlib import Path

import pytest

import deckwright

STORED = Path(__file__).parent.parent / "data" / "stored"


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
