"""The gallery's games against their rules, outside figures and OpenSpiel."""

import io
import math
import random
from pathlib import Path

import pyspiel
import pytest
from openspiel_replays import CASES, replay

import deckwright
from deckwright import InputError, Table, load_game
from deckwright.agents.loading import load_player
from deckwright.engine.chance import CHANCE
from deckwright.games import gallery
from deckwright.kit import cards_in, count

FOLDER = Path(gallery.__file__).parent


@pytest.mark.parametrize(
    ("name", "limit"),
    [
        ("dominion", 220),
        ("love_letter", 150),
        ("creature_duel", 150),
        ("goofspiel", 60),
        ("hearts", 100),
        ("hanabi", 150),
        ("euchre", 150),
        ("crazy_eights", 150),
        ("pick_and_pass", 100),
        ("kuhn_poker", 100),
    ],
)
def test_a_game_is_short_and_uses_the_public_kit_alone(name, limit):
    lines = [each for each in (FOLDER / f"{name}.py").read_text().splitlines() if each]
    imports = {each.split()[1] for each in lines if each.startswith(("from ", "import "))}
    assert len(lines) < limit
    assert imports == {"deckwright", "deckwright.kit"}


@pytest.mark.parametrize(
    ("bots", "score", "error"),
    [
        (["big-money", "big-money"], 0.4119, 0.0020),
        (["smithy", "big-money"], 0.6614, 0.0019),
        (["big-money", "smithy"], 0.1836, 0.0015),
        (["witch", "smithy"], 0.9092, 0.0014),
        (["smithy"] * 3, 0.3188, 0.0021),
    ],
)
def test_dominion_agrees_with_a_separate_implementation(bots, score, error):
    games = 20_000
    result = deckwright.match(
        "dominion", *bots, fixed_seats=True, games=games, settings={"players": len(bots)}
    )
    ours = math.sqrt(score * (1 - score) / games)
    assert abs(result.score.mean - score) < 4 * math.hypot(error, ours)


def test_games_between_bots_go_the_same_whether_or_not_knowledge_is_kept():
    game = load_game("dominion")
    players = [load_player(game, name) for name in ("witch", "random")]
    quick = deckwright.match(game, *players, games=300)
    game.linked_without_knowledge = game.linked
    slow = deckwright.match(game, *players, games=300)
    assert (quick.mean, quick.decisions) == (slow.mean, slow.decisions)


@pytest.mark.parametrize(("name", "settings"), CASES, ids=str)
def test_openspiels_random_games_have_the_same_moves_and_points(name, settings):
    assert replay(name, settings, games=40 if len(settings) == 0 else 4) > 0


def test_a_player_who_takes_every_point_shoots_the_moon():
    suits = [card for suit in range(4) for card in range(suit, 52, 4)]
    table = Table(load_game("hearts"), script=[0, *suits])  # Seat 0 has every club.
    while not table.over:
        table.play(table.legal()[0])
    assert (table.state.points.tolist(), table.rewards[0]) == ([0, 26, 26, 26], 1)


def test_a_suit_that_was_not_followed_is_void_in_every_redeal():
    hands = [[*range(0, 48, 4), 1], [*range(5, 52, 4), 2], [48, *range(6, 52, 4)], range(3, 52, 4)]
    table = Table(load_game("hearts"), script=[0, *(card for hand in hands for card in hand)])
    table.play("play 2 of clubs")
    table.play("play 3 of diamonds")  # Seat 0 cannot see the ace of clubs, but seat 1 lacks it.
    redeals = [table.redealt(0, seed).state for seed in range(40)]
    assert {next(n for n in range(4) if count(s.hand[n], 48)) for s in redeals} == {2, 3}


def test_a_partners_hand_is_as_hidden_as_a_rivals():
    table = Table(load_game("euchre"))
    assert "Your partner's hand: 5 cards\n" in table.describe(0)
    assert len({tuple(cards_in(table.redealt(0, n).state.hand[2])) for n in range(10)}) > 5


def test_in_hanabi_a_player_knows_its_own_cards_only_by_hints():
    red, yellow = range(5), range(5, 10)
    table = Table(load_game("hanabi"), script=[*yellow, *red])
    assert "Your partner's hand: red 1, red 2" in table.describe(0)
    assert "yellow 1" not in table.describe(0)
    for move in ("play nothing", "hint my partner", "ones"):
        table.play(move)
    chances = [table.numbers(f"play card {n} of my hand")["chance_playable"] for n in range(1, 6)]
    assert chances == [100, 0, 0, 0, 0]
    assert len({cards_in(table.redealt(1, n).state.hand[1])[0] for n in range(40)}) == 5


def test_love_letter_goes_on_past_those_who_are_out():
    game = load_game("love-letter")
    deal = numbers_of(game, "Priest", "Guard", "King", "Baron", "Countess", "Handmaid")
    table = Table(game, script=deal)
    for move in ("play Guard", "target the player 1 after me"):
        table.play(move)
    table.play("guess King", numbers_of(game, "Guard"))
    table.play("play Baron")
    assert table.legal_names() == ["target the player 1 after me", "target the player 2 after me"]
    table.play("target the player 1 after me")  # Its Guard loses to the Countess.
    assert (table.mover, table.over) == (3, False)
    assert "Out of the game: the second player, the third player" in table.describe(0)


def test_a_draft_passes_hands_on_and_scores_sets_growth_and_majorities():
    game = load_game("pick-and-pass", {"players": 3, "rounds": 1})
    hands = [["Berry"] * 9, ["Honey"] * 9, ["Fern"] * 8 + ["Truffle"]]
    table = Table(game, script=numbers_of(game, *(card for hand in hands for card in hand)))
    table.play("keep Berry")
    assert "Berry" not in table.describe(1)  # The pick is sealed.
    table.play("keep Honey")
    table.play("keep Truffle")
    assert "Second player's hand: 8 cards; namely Berry" in table.describe(0)
    while not table.over:
        table.play(*table.legal())
    # Each has a pair of Berries (5) and three Honeys (6). Two split the majority of three Ferns.
    assert table.state.score[:3].tolist() == [16, 16, 16]
    assert table.rewards == [0, 0, 0]


def test_goofspiel_replays_openspiels_games():
    game, theirs, draw = load_game("goofspiel"), pyspiel.load_game("goofspiel"), random.Random(0)
    for _ in range(50):
        state, prizes, rounds = theirs.new_initial_state(), [], []
        while not state.is_terminal():
            prizes.append(draw.choice(state.legal_actions()))
            state.apply_action(prizes[-1])
            options = [state.legal_actions(seat) for seat in range(2)]
            rounds.append((options, [draw.choice(each) for each in options]))
            state.apply_actions(rounds[-1][1])
        prizes += {*range(13)} - {*prizes}
        table = Table(game, script=prizes[:1])
        for (options, bids), next_prize in zip(rounds, prizes[1:], strict=True):
            assert table.legal() == options[0]
            table.play(bids[0])
            assert table.legal() == options[1]
            table.play(bids[1], [next_prize])
        while not table.over:  # OpenSpiel plays the last cards itself.
            table.play(*table.legal())
        assert table.rewards == state.returns()
        assert f"Points: {table.state.points[0]} {table.state.points[1]}" in str(state)


def test_matching_the_prize_beats_random_bids_by_28_points():
    game, leads = load_game("goofspiel"), []
    for seed in range(300):
        table, draw = Table(game, seed), random.Random(seed)
        while not table.over:
            table.play(cards_in(table.state.prize)[0])
            table.play(draw.choice(table.legal()))
        leads.append(table.state.points[0] - table.state.points[1])
    assert sum(leads) / len(leads) == pytest.approx(28, abs=3)


def numbers_of(game, *names):
    """What a script calls these cards."""
    cards = {
        game.action_cards[n]: int(row[2])
        for n, row in enumerate(game.rules.actions_[: len(game.action_cards)])
    }
    return [cards[name] for name in names]


def love_letter(mine, theirs, drawn):
    game = load_game("love-letter", {"players": 2})
    return Table(
        game, script=numbers_of(game, "Guard", "Guard", "Guard", "Priest", mine, theirs, drawn)
    )


@pytest.mark.parametrize(
    ("mine", "theirs", "drawn", "moves", "reward"),
    [
        ("Guard", "King", "Baron", ["play Guard", "target the opponent", "guess King"], 1),
        ("Baron", "King", "Countess", ["play Baron", "target the opponent"], 1),
        ("Baron", "King", "Guard", ["play Baron", "target the opponent"], -1),
        ("Prince", "Princess", "Guard", ["play Prince", "target the opponent"], 1),
        ("Prince", "Guard", "Princess", ["play Prince", "target myself"], -1),
        ("Princess", "Guard", "Baron", ["play Princess"], -1),
    ],
)
def test_love_letter_knocks_players_out(mine, theirs, drawn, moves, reward):
    table = love_letter(mine, theirs, drawn)
    for move in moves:
        table.play(move)
    assert (table.over, table.rewards[0]) == (True, reward)


def test_the_countess_must_be_played_and_a_handmaid_protects():
    assert love_letter("Countess", "Guard", "King").legal_names() == ["play Countess"]
    table = love_letter("Handmaid", "Prince", "King")
    table.play("play Handmaid", numbers_of(table.game, "Guard"))
    guard = table.copy()
    guard.play("play Guard")
    table.play("play Prince")
    assert (guard.legal_names(), table.legal_names()) == (["target nobody"], ["target myself"])


def test_a_priests_look_is_told_to_one_seat_and_holds_in_every_redeal():
    table = love_letter("Priest", "Princess", "Guard")
    table.play("play Priest")
    table.play("target the opponent")
    assert "Princess in the opponent's hand is shown to you." in table.narration(0)
    assert "Opponent's hand: 2 cards; among them Princess" in table.describe(0)
    assert "Guard" not in " ".join(table.narration(1)[:2])
    [princess] = numbers_of(table.game, "Princess")
    assert all(count(table.redealt(0, seed).state.hand[1], princess) for seed in range(30))


def dominion(*hand):
    """Seat 0 is about to act, with these cards added to its hand."""
    table = Table(load_game("dominion"), seed=1)
    for card in numbers_of(table.game, *hand):
        deckwright.kit.put(card, table.state.hand[0])
    return table


def test_dominions_cards_do_what_their_effects_say():
    table = dominion("Village", "Market", "Workshop", "Militia")
    for move in ("play Village", "play Market", "play Workshop"):
        table.play(move)
    assert ("gain Smithy" in table.legal_names(), "gain Duchy" in table.legal_names()) == (
        True,
        False,
    )
    table.play("gain Estate")
    table.play("play Militia")
    while table.mover == 1:
        table.play(table.legal()[0])
    s = table.state
    assert (count(s.hand[1]), s.buys, s.points[0], s.actions) == (3, 2, 4, 0)
    assert s.coins == 3 + count(s.played[0], *numbers_of(table.game, "Copper"))


def test_a_moat_turns_a_witch_away():
    cursed, safe = dominion("Witch"), dominion("Witch")
    deckwright.kit.put(*numbers_of(safe.game, "Moat"), safe.state.hand[1])
    for table in (cursed, safe):
        table.play("play Witch")
    assert (cursed.state.points[1], safe.state.points[1]) == (2, 3)


def duel():
    """Both decks hold only Wolves and Shieldbearers, which are free."""
    deck = {"Wolf": 20, "Shieldbearer": 20}
    free = {f"cards.{name}.cost": 0 for name in deck}
    game = load_game(
        "creature-duel",
        {"deck_0": deck, "deck_1": deck, "hero_0": "Warden", "hero_1": "Warden", **free},
    )
    return Table(game, script=numbers_of(game, *["Wolf"] * 3, *["Shieldbearer"] * 4, "Wolf"))


def test_twins_in_a_row_carry_their_own_damage_and_a_guard_must_be_attacked():
    table = duel()
    for move in ("play Wolf", "play Wolf", "play nothing", "send nothing"):
        table.play(move)
    for move in ("play Shieldbearer", "play Shieldbearer", "play nothing", "send nothing"):
        table.play(move)
    table.play("play nothing")
    table.play("send card 2 of my board")
    assert table.legal_names() == ["attack card 1 of their board", "attack card 2 of their board"]
    table.play("attack card 2 of their board")
    assert "Your board: Wolf (ready 1), Wolf (damage 1)" in table.describe(0)
    assert "Opponent's board: Shieldbearer, Shieldbearer (damage 3)" in table.describe(0)
    table.play("send card 1 of my board")
    assert [table.numbers(each)["kills"] for each in table.legal()] == [0, 1]
    table.play("attack card 2 of their board")
    assert "Opponent's discards: Shieldbearer" in table.describe(0)


def test_a_figure_in_an_effect_is_a_setting_and_changes_no_compiled_code():
    usual, stronger = load_game("dominion"), load_game("dominion", {"cards.Smithy.draw": 5})
    assert stronger.card_notes["Smithy"].endswith("draw 5")
    assert stronger.linked["play"] == usual.linked["play"]


@pytest.mark.parametrize(
    "effect",
    ["Draw a card. Add coins 2.", "+1 draw, +2 Add Coins", "draw 1 card;add_coins 2 coins"],
)
def test_an_effect_may_be_worded_as_on_a_card(effect):
    game = load_game("dominion", {"cards.Smithy.effect": effect})
    assert game.card_notes["Smithy"].endswith("draw 1; add coins 2")


@pytest.mark.parametrize(
    ("effect", "message"),
    [
        ("drow 3", "'drow' is not one of the game's verbs. Did you mean 'draw'"),
        ("__import__('os').getcwd()", "not one of the game's verbs"),
        ("draw", "should be written 'draw CARDS'"),
        ("others gain Curze", "no card 'Curze'. Did you mean 'Curse'"),
    ],
)
def test_a_wrong_effect_is_refused_with_its_row(tmp_path, effect, message):
    path = tmp_path / "cards.csv"
    path.write_text((FOLDER / "dominion.csv").read_text().replace("draw 3", effect))
    with pytest.raises(InputError, match=f"(?s)(row 15|Smithy).*{message}"):
        load_game("dominion", {"cards": str(path)})


def test_a_copy_has_its_own_tables_and_an_edit_to_one_compiles_nothing(command, tmp_path):
    assert command("new my-duel --like creature_duel")[0] == 0
    table = tmp_path / "my-duel_cards.csv"
    before = load_game("my-duel.py")
    assert before.card_notes == load_game("creature-duel").card_notes
    assert deckwright.match(before, "trader", "random", games=200).low > 0
    table.write_text(table.read_text().replace("Ogre,2", "Troll,1,,creature,5,5,5,,heal 2\nOgre,3"))
    after = load_game("my-duel.py")
    assert "play Troll" in after.action_names
    assert not after.callback(after.definition.play, CHANCE, int).needs_compiling
    code, _, error = command("new my-duel --like creature-duel")
    assert (code, "exists" in error, "Troll" in table.read_text()) == (2, True, True)
    assert "Did you mean 'dominion'" in command("new other --like dominon")[2]


def test_a_small_goofspiel_is_solved_and_is_fair():
    result = deckwright.solve("goofspiel", players=["one-up"], settings={"ranks": 3})
    assert result.value == pytest.approx(0, abs=1e-4)
    assert result.players["one-up"].exploitability > 0.1


def test_prices_cover_the_columns_and_the_figures_of_effects(tmp_path):
    result = deckwright.prices("creature-duel", tmp_path, effort="tiny", threads=1)
    prices = {(each.table, each.column): each for each in result.prices}
    assert prices["cards", "cost"].points.mean < 0 < prices["heroes", "opening_hand"].points.mean
    assert prices["cards", "deal"].by_row.keys() == {"Spark", "Fireball", "Thorns"}


def test_the_table_tells_what_happened_and_states_the_rules(command, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("r\nbid card 1\nq\n"))
    code, out, _ = command("play goofspiel --against mirror --seat 1 --seed 1")
    told = " ".join(out.split())
    assert code == 0
    assert "The higher bid scores the prize's rank" in told
    assert told.index("The opponent chooses in secret.") < told.index("The opponent chooses: bid")
