"""Seeded properties of the parsers that we wrote. benchmarks/fuzz_parsers.py runs far more."""

import collections
import random

import pytest
import tomlkit
from hypothesis import given
from hypothesis import strategies as st
from parser_inputs import LINES, PARSERS, bot_file, read_bot_file, read_deck_list

from deckwright import InputError, load_game
from deckwright.agents.bot_file import bot_content
from deckwright.evaluation.audit.claims.reading import read_claims
from deckwright.evaluation.studies.variation import read_variations
from deckwright.support.names import folded, tidy


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("parser", PARSERS)
def test_any_input_is_read_or_refused(parser, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (draw, read), outcomes = PARSERS[parser], collections.Counter()
    for seed in range(150):
        try:
            read(tmp_path, *draw(random.Random(seed)))
            outcomes["read"] += 1
        except InputError:
            outcomes["refused"] += 1
    assert min(outcomes["read"], outcomes["refused"]) >= 10  # Or the inputs would test little.


def test_a_long_run_of_accents_is_left_as_it_is():
    """Sorting them would take seconds."""
    accents = "a" + "\u0301\u0316" * 1_000
    assert tidy(accents) == folded(accents) == accents


def test_a_bot_that_is_written_out_reads_the_same(tmp_path):
    compared = 0
    for seed in range(1_000, 1_100):
        game, data = bot_file(random.Random(seed))
        try:
            bot = read_bot_file(tmp_path, game, data)
        except InputError:
            continue
        written = tomlkit.dumps(bot_content(bot.description, bot.rules)).encode()
        assert read_bot_file(tmp_path, game, written).rules == bot.rules
        compared += 1
    assert compared >= 10


NAMES = [
    "Jab",
    "100 Fists",
    "Kick, Low",
    "Mk 2",
    "X Factor",
    "#1 Fan",
    "Deck",
    "Count",
    "Ki: Focus",
]


@given(
    st.dictionaries(st.sampled_from(NAMES), st.integers(1, 40), min_size=1),
    st.sampled_from(LINES),
)
def test_a_deck_is_the_same_in_every_form(tmp_path, deck, form):
    game = load_game(
        "wuxia-pian", {"cards": [{"name": n, "style": "any", "copies": 1} for n in NAMES]}
    )
    counted = "\n".join(form.format(name, copies) for name, copies in deck.items())
    one_on_each_line = "".join(f"{name}\n" * copies for name, copies in deck.items())
    for text in (counted, one_on_each_line):
        copies = read_deck_list(tmp_path, game, text.encode()).settings.decks.lists[0]
        assert copies == [deck.get(name, 0) for name in NAMES]


@given(
    st.integers(0, 1000),
    st.integers(0, 1000),
    st.sampled_from(["{} to {}%", "{}%-{}%", "between {} and {} percent", "from {} % to {} %"]),
)
def test_a_claim_has_the_range_that_it_names(first, second, form):
    text = f"seat 0 scores {form.format(first / 10, second / 10)} with honest"
    [claim] = read_claims(load_game("kuhn-poker"), [text])
    assert [claim.low, claim.high] == pytest.approx(sorted([first / 1000, second / 1000]))


@given(st.integers(0, 1000), st.integers(0, 1000), st.sampled_from(["", ":1", ":7", ":2000"]))
def test_a_range_is_varied_from_end_to_end(first, second, step):
    text = f"cards.Jab.cost={first // 2}..{second // 2}{step}"
    [varied] = read_variations(load_game("wuxia-pian"), [text], 7)
    assert [varied.values[0], varied.values[-1]] == sorted([first // 2, second // 2])
    assert list(varied.values) == sorted(set(varied.values))
