import math

import pytest
from helpers import RING, TINY

from deckwright import InputError, load_game
from deckwright.api.expectations import read_expectations
from deckwright.evaluation.audit.brief import Brief
from deckwright.evaluation.audit.claims.reading import read_claims
from deckwright.evaluation.audit.pipeline import examine
from deckwright.report.findings.sentences import with_sentences

INF = math.inf


@pytest.mark.parametrize(
    ("game", "text", "low", "high"),
    [
        ("tarot-academy", "seat 0 scores 48 to 52%", 0.48, 0.52),
        ("tarot-academy", "Seat 1 scores between 48% and 52%.", 0.48, 0.52),
        ("tarot-academy", "seat 0 scores 48\N{EN DASH}52 % with greedy", 0.48, 0.52),
        ("tarot-academy", "the game ends within 30 turns", 0.99, INF),
        ("tarot-academy", "the game lasts 10 to 20 turns", 10, 20),
        ("tarot-academy", "`greedy` scores at most 45% against the strongest", -INF, 0.45),
        ("tarot-academy", "greedy beats bait", 0, INF),
        ("tarot-academy", "banning `1 of any suit` costs over 2 points", 0.02, INF),
        ("tarot-academy", "`greedy` is within 5% of the best", 0.45, INF),
        ("magicians", "`dump` is not within 5% of the best", -INF, 0.95),
        ("magicians", "dump gets under 80% of the way from random to the strongest", -INF, 0.8),
        ("tarot-academy", "\u201cgreedy\u201d scores under 0.5 per cent", -INF, 0.005),
        ("magicians", "dealer averages about 10", 9.5, 10.5),
        ("blackjack", "the strongest averages -0.05 to 0", -0.05, 0),
        ("blackjack", "the strongest averages \N{MINUS SIGN}.5 to -.25", -0.5, -0.25),
        ("wuxia-pian", "the game lasts under 9 rounds on average with aggro", -INF, 9),
        ("wuxia-pian", "there is no snowballing", -INF, INF),
        ("wuxia-pian", "there are no overpowered cards", -INF, INF),
        ("wuxia-pian", "monk scores 45-55% against Samurai", 0.45, 0.55),
        ("wuxia-pian", "every pair of styles stalls under 1%", -INF, 0.01),
        ("wuxia-pian", "there are no underpowered cards", -INF, INF),
        ("wuxia-pian", "every card is under 3 points over the curve", -INF, 0.03),
        ("wuxia-pian", "there are no dead options", -INF, INF),
    ],
)
def test_claims_as_designers_put_them(game, text, low, high):
    [claim] = read_claims(load_game(game), [text])
    assert (claim.low, claim.high) == pytest.approx((low, high))


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        ("magicians", "`dumb` averages over 3", "Did you mean 'dump'"),
        ("magicians", "dump gets over 5% of the way from stand to dealer", "nothing that can be"),
        ("magicians", "seat 0 scores 48 to 52%", "needs a game with opponents"),
        ("magicians", "the game is fun over 90%", "nothing that can be measured"),
        ("magicians", "there is no snowbal", "Did you mean 'snowball'"),
        ("mage-tarot", "the game ends within 1 moves", "counted: checks"),
        ("mage-tarot", "the game lasts 1 to 2 decisions", "counted: checks"),
        ("mage-tarot", "there is no dead option except but", "no finding"),
        ("mage-tarot", "the strongest averages over 50%", "no percentage"),
        ("tarot-academy", "every hero scores 45 to 55%", "sides in play"),
        ("tarot-academy", "seat 0 scores 0.48 to 0.52", "Write a half as 50%"),
        ("tarot-academy", f"seat 0 scores over {'9' * 400}%", "needs a range"),
        ("tarot-academy", "greedy beats " * 50, "limit of 500 characters"),
        ("tarot-academy", "seat 0 scores well", "needs a range"),
    ],
)
def test_a_claim_that_cannot_be_read(game, text, message):
    with pytest.raises(InputError, match=message):
        read_claims(load_game(game), [text])


def test_claims_about_a_game_whose_figures_are_known():
    expected = {
        "seat 0 scores 55 to 65%": "held",
        "seat 1 scores over 48%": "failed",
        "seat 0 scores over 60%": "undecided",
        "the game ends within 4 moves": "held",
        "the game lasts about 3.2 moves": "held",
        "stalemates are under 1%": "held",
        "a staller reaches the limit in under 5%": "held",
        "the strongest beats random": "held",
        "Ash is chosen 30 to 50%": "held",
        "banning Ash costs under 1 point": "failed",
        "Ash adds under 10 points": "held",
        "Ash is -3 to 3 points over the curve": "held",
        "every card is under 3 points over the curve": "held",
        "`my_hand_size == 3` holds at the start 70 to 90%": "held",
    }
    game = load_game(RING, {"seat_bonus": 20})
    results = examine(Brief(game, TINY, seed=0), (), read_claims(game, list(expected))).claims
    assert {each.claim: each.verdict for each in results} == expected


def test_only_what_was_computed_exactly_is_called_exact():
    game = load_game("mage-tarot")
    texts = [
        "the strongest averages over 1",
        "the game lasts at most 1",
        "optimal gets over 90% of the way",
    ]
    results = with_sentences(
        examine(Brief(game, TINY, seed=0), (), read_claims(game, texts)).claims
    )
    assert [("exact" in each.summary, each.verdict) for each in results] == [
        (True, "held"),
        (False, "held"),
        (False, "held"),
    ]


def test_a_rules_file_inherits_claims_and_margins(tmp_path):
    """Case B7."""
    base = 'game = "kuhn-poker"\nclaims = "the game lasts under 9"\n[margins]\nseat = 9\ncard = 9'
    (tmp_path / "base.toml").write_text(base)
    (path := tmp_path / "mine.toml").write_text(
        'game = "base.toml"\nclaims = "honest beats random"\n[margins]\ncard = 4'
    )
    beliefs = read_expectations(path, load_game(path))
    assert [each.text for each in beliefs.claims] == [
        "the game lasts under 9",
        "honest beats random",
    ]
    assert (beliefs.margins.seat, beliefs.margins.card) == (9, 4)


def test_a_claim_from_two_files_away_fails_the_command(tmp_path, command):
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "first.toml").write_text(
        'game = "kuhn-poker"\nclaims = "the game lasts over 9"'
    )
    (tmp_path / "old" / "second.toml").write_text('game = "first.toml"')
    (tmp_path / "third.toml").write_text('game = "old/second.toml"')
    code, _, error = command("audit third.toml --out out --effort tiny --fail-on-claims")
    assert code == 1 and "Claim failed: the game lasts over 9" in error


def test_a_claim_names_a_card_whatever_its_apostrophe():
    game = load_game("wuxia-pian", {"cards.Jab.name": "Monk\u2019s Fist"})
    for name in ("Monk's Fist", "monk\u2019s fist"):
        [claim] = read_claims(game, [f"{name} is chosen over 5%"])
        assert claim.low == 0.05


def test_failing_on_claims_needs_some(command):
    code, _, error = command("audit kuhn-poker --out out --fail-on-claims")
    assert (code, "no claims" in error) == (2, True)
