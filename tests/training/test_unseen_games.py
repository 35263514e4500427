"""The learner and the strategy search, on kit games of awkward shapes."""

import pytest
from helpers import TINY

import deckwright
from deckwright.agents.list_phrases import Phrases
from deckwright.agents.priority_list import is_so
from deckwright.engine.definition import Numbers
from deckwright.training.scales import measure_scales
from deckwright.training.strategies.search import StrategySearch

# One choice among many moves, with no cards that matter. Its numbers are large.
MANY_MOVES = '''
from deckwright.kit import *

game = CardGame(
    seats=1,
    cards=[Card("Token", HP=1)],
    moves=[*(f"bet {n}" for n in range(60)), "bet ½ pot"],
    state={"pot": Count()},
    rewards=(0, 1),
)

def start(s, r, chance):
    s.pot = roll_die(chance, 3) * 5_000_000

def legal(s, r, options):
    for action in range(1, 62):
        offer(options, action)

def play(s, r, chance, action):
    s.reward[0] = action == 61
    finish(s)

@game.option
def half(s, r, action):
    """half the move's number, rounded down"""
    return action // 2
'''

# Each seat takes a point or not, six times over. Whoever has FEWER wins, whatever `lead` says.
MISERE = """
from deckwright.kit import *

game = CardGame(
    cards=[Card("Token")],
    moves=["take", "leave"],
    state={"points": Count(each=True)},
    lead="points",
)

def start(s, r, chance):
    pass

def legal(s, r, options):
    offer(options, 1)
    offer(options, 2)

def play(s, r, chance, action):
    s.points[s.mover] += action == 1
    s.mover = 1 - s.mover
    if s.turn == 12:
        higher_wins(s, -s.points)
"""


def written(tmp_path, source):
    (path := tmp_path / "odd.py").write_text(source, encoding="utf-8")
    return deckwright.load_game(path)


def test_many_named_numbers_and_odd_names(tmp_path):
    game = written(tmp_path, MANY_MOVES)
    report = deckwright.audit(game, tmp_path / "audit", effort="tiny", threads=1)
    assert report.entrant(report.strategy).rules == ["Bet ½ pot."]
    assert deckwright.match(game, tmp_path / "audit" / "strategy.toml").mean == 1
    deckwright.train(game, tmp_path / "agent", steps=30_000)
    assert deckwright.match(game, tmp_path / "agent").mean == 1
    (bot := tmp_path / "bot.toml").write_text('[[rule]]\nprefer = ["highest half + HP"]')
    assert deckwright.match(game, bot).mean == 0  # The moves 60 and 61 tie, and 60 is first.


def test_a_lead_that_goes_against_the_result_is_ignored(tmp_path):
    game = written(tmp_path, MISERE)
    assert measure_scales(game).lead_weight == 0
    assert measure_scales(deckwright.load_game("tarot-academy")).lead_weight > 0
    found = StrategySearch(game, [], 1, TINY.search, seed=0, threads=1).champion()
    deckwright.train(game, tmp_path / "agent", steps=60_000)
    for player in (found, tmp_path / "agent"):
        assert deckwright.match(game, player, "random").mean > 0.9


def test_more_threads_than_there_are_games_to_share(tmp_path):
    assert deckwright.train("kuhn-poker", tmp_path, steps=1_000, threads=3).steps >= 1_000


@pytest.mark.parametrize(
    ("meaning", "heading"),
    [
        ("1 if I lead", "When I lead"),
        ("1 if I lead else 0", "When I lead"),
        ("1 if I lead, or else 0.", "When I lead"),
        ("1 if I lead; 0 when following", "When I lead"),
        ("1 if I lead, else -1", "When first is not 0"),
        ("1 for each trick", "When first is not 0"),
        ("1 for a jack, 2 for a queen", "When first is not 0"),
        ("", "When first is not 0"),
    ],
)
def test_a_meaning_is_quoted_only_if_it_is_a_yes_or_no(meaning, heading):
    def first(s, r):
        return 0

    first.__doc__, numbers = meaning, Numbers()
    numbers.situation(first)
    assert Phrases(numbers).heading(is_so("first")) == heading
