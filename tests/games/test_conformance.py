"""One suite for every game, and proof that each of its checks can fail."""

import dataclasses
import json
import os
import subprocess
import sys

import fingerprints
import pytest
from helpers import FURTHER_RULES, GAMES, varied_settings
from hypothesis import given, settings
from hypothesis import strategies as st

from deckwright import kit, load_game
from deckwright.compiler.decorators import noinline
from deckwright.engine.definition import Numbers
from deckwright.engine.game import Game
from deckwright.engine.moves import OPENING
from deckwright.engine.tabletop import places
from deckwright.evaluation.conformance import conformance
from deckwright.evaluation.conformance.conformance import ConformanceError, check_game
from deckwright.games import gallery_ids
from deckwright.games.loading import builtin

seeds = st.integers(0, 2**32)


@pytest.mark.parametrize("game", [each for each in GAMES if each not in gallery_ids()])
@settings(max_examples=10)
@given(data=st.data(), seed=seeds)
def test_conforms_under_varied_settings(game, data, seed):
    seen = check_game(load_game(game, data.draw(varied_settings(game))), range(seed, seed + 2))
    assert seen.redeals >= 2


@pytest.mark.parametrize("game", gallery_ids())
@settings(max_examples=5)  # Their games are longer.
@given(data=st.data(), seed=seeds)
def test_the_gallery_conforms_under_varied_settings(game, data, seed):
    seen = check_game(load_game(game, data.draw(varied_settings(game))), range(seed, seed + 1))
    assert seen.redeals >= 2


@pytest.mark.parametrize(("game", "rules"), FURTHER_RULES, ids=str)
def test_each_further_rule_conforms(game, rules):
    loaded = load_game(game, rules)
    seen = check_game(loaded, range(3))
    assert (seen.redeals_that_changed_cards > 0) == (game != "mage-tarot")


@pytest.mark.parametrize("game", GAMES)
def test_redeals_change_the_hidden_cards(game):
    loaded = load_game(game)
    seen = check_game(loaded, range(1 if game in ("dominion", "creature-duel") else 5))
    share = seen.redeals_that_changed_cards / seen.redeals
    # With one unseen card, as in Kuhn poker, half of all redeals give the same hand.
    assert share > 0.3 if loaded.definition.redeal else share == 0


@pytest.mark.parametrize("game", GAMES)
def test_a_state_has_no_padding_that_a_copy_could_fill_with_rubbish(game):
    kind = load_game(game).state_type
    assert sum(kind[name].itemsize for name in kind.names) == kind.itemsize


@pytest.fixture(scope="module")
def plain_process():
    """Asks a process in which nothing is compiled, and any warning (an overflow) is an error."""
    command = [sys.executable, "-W", "error::RuntimeWarning", fingerprints.__file__]
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment
    ) as process:

        def ask(*question):
            print(json.dumps(question), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield ask


@pytest.mark.parametrize("game", GAMES)
def test_compiled_and_uncompiled_play_agree(plain_process, game):
    @settings(max_examples=2 if game in gallery_ids() else 10)
    @given(values=varied_settings(game), seed=seeds)
    def agree(values, seed):
        assert plain_process(game, values, seed) == fingerprints.fingerprints(game, values, seed)

    agree()


def altered(game, **parts):
    return Game(dataclasses.replace(builtin(game), **{"numbers": Numbers(), **parts}))


def shows_their_hand(s, r, seat, observation, at):
    kit.observe_cards(observation, at.their_known, s.hand[1 - seat])


def shows_the_mc_hand(s, r, seat, observation, at):
    observation[at.mc_discards] = kit.card_in(s.hand[1]) - r.deck_size


def offers_by_their_hand(s, r, options):
    hand, theirs = kit.cards_in(s.hand[s.mover]), kit.card_in(s.hand[1 - s.mover])
    kit.offer(options, hand[theirs % len(hand)])


peeking = Numbers()


@peeking.situation
def their_lowest(s, r):
    return kit.card_in(s.hand[1 - s.mover])


def describes_the_deck(s, r, settings, seat):
    return str(kit.cards_in(s.deck))


def loses_a_card(s, r, chance, seat):
    places.change_copies(s.deck, kit.card_in(s.deck), -1)


honest_play = noinline(builtin("tarot-academy").play)


def never_moves_on(s, r, chance, card):
    if card == OPENING:
        honest_play(s, r, chance, card)


def offers_nothing(s, r, options):
    pass


@pytest.mark.parametrize(
    ("game", "fault", "message"),
    [
        ("tarot-academy", {"observe": shows_their_hand}, "leak.*their_known"),
        ("magicians", {"observe": shows_the_mc_hand}, "leak.*mc_discards"),
        ("wuxia-pian", {"observe": shows_their_hand}, "leak.*their_known"),
        ("tarot-academy", {"legal": offers_by_their_hand}, "leak.*mask"),
        ("tarot-academy", {"numbers": peeking}, "leak.*their_lowest"),
        ("tarot-academy", {"describe": describes_the_deck}, "leak.*text"),
        ("tarot-academy", {"redeal": loses_a_card}, "Cards were lost"),
        ("tarot-academy", {"play": never_moves_on}, "had not ended"),
        ("tarot-academy", {"legal": offers_nothing}, "no legal option"),
        ("tarot-academy", {"reward_range": lambda _: (0, 1)}, "outside"),
    ],
)
def test_a_planted_fault_is_caught(game, fault, message, monkeypatch):
    monkeypatch.setattr(conformance, "LONGEST_GAME", 500)
    with pytest.raises(ConformanceError, match=message):
        check_game(altered(game, **fault), range(3))
