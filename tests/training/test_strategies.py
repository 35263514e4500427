"""The search for priority lists."""

import dataclasses

import numpy as np
import pytest
from helpers import DECK_BUILDER, TINY

import deckwright
from deckwright import load_game, load_player
from deckwright.agents.bot_file import bot_content, parse_bot
from deckwright.agents.list_bot import ListBot
from deckwright.agents.priority_list import Line, Ranking, groups_of, is_so, length
from deckwright.engine.players.player import Lineup
from deckwright.engine.simulation.sampling import wander
from deckwright.engine.simulation.survey import player_odds
from deckwright.evaluation.audit.effort import QUICK
from deckwright.training.strategies.advantages import Advantages
from deckwright.training.strategies.edits import Editor
from deckwright.training.strategies.search import StrategySearch
from deckwright.training.strategies.trials import Payoff, Trials
from deckwright.training.strategies.vocabulary import Vocabulary

SMALL = dataclasses.replace(TINY.search, generations=6, work=1_000_000, most_games=100_000)

# The lucky charm is told from the rest by its name alone, and the cards can come in any order.
CHARMS = """
from deckwright.kit import *

game = CardGame(
    seats=1,
    cards=[Card(name) for name in {names!r}],
    state={{"deck": Deck(), "hand": Hand(drawn_from="deck")}},
    rewards=(0, 1),
)
CHARMS = game.action("Charm"), game.action("Charm (2)")

def start(s, r, chance):
    fill(s.deck, r.cards)
    deal(chance, s.deck, s.hand[0], 3)

def legal(s, r, options):
    offer_cards(options, s.hand[0])

def play(s, r, chance, action):
    s.reward[0] = action in CHARMS
    finish(s)
"""


def search(game, effort=SMALL, bots=(), seed=0, threads=1):
    return StrategySearch(
        game, [load_player(game, each) for each in bots], 1, effort, seed, threads
    )


def sampled(game, repeats=1):
    random = load_player(game, "random")
    return Trials(game, 1).branch(
        random,
        [random] * (game.seats - 1),
        Payoff(1),
        0,
        choices=300,
        repeats=repeats,
        choices_in_a_game=5,
    )


def random_lists(game, branches, count):
    words = Vocabulary.from_samples(game, [branches], game.numbers.names)
    advantages = Advantages(game, branches, 1)
    editor, lines = Editor(words, [*map(advantages.example, range(advantages.size))], 8, 0), ()
    return [lines := editor.edited(lines) for _ in range(count)]


@pytest.mark.parametrize("game_id", ["tarot-academy", "magicians", DECK_BUILDER])
def test_every_list_keeps_to_the_form_and_survives_its_file(game_id):
    game = load_game(game_id)
    for lines in random_lists(game, sampled(game), 400):
        bot = ListBot("", "", lines, game.numbers)
        assert parse_bot("", bot_content("", bot.rules), game.numbers, "").rules == bot.rules
        assert length(lines) == sum(len(group.lines) for group in bot.groups()) <= 8
        headings = [group.heading for group in groups_of(lines)]
        assert len({*headings}) == len(headings)
        for line in lines:
            assert bool(line.flag) + bool(line.option) + bool(line.rankings) == 1
            assert len(line.tests) <= 2 and len(line.rankings) <= 2
        assert all(rule.random_ties for rule in bot.rules)


@pytest.mark.parametrize("game_id", ["wuxia-pian", DECK_BUILDER])
def test_a_lists_score_is_what_its_rules_would_have_gained(game_id):
    game = load_game(game_id)
    branches = sampled(game)
    lists, firsts = random_lists(game, branches, 60), branches.counts.cumsum() - branches.counts

    def gain(rules, situation, options):
        numbers = [
            dict(zip(game.numbers.names, [*situation, *each], strict=True))
            for each in branches.numbers[options]
        ]
        names = [game.option_names[each] for each in branches.actions[options]]
        for rule in rules:
            if kept := [at for at in range(len(names)) if rule.applies(names[at], numbers[at])]:
                for key in rule.preferences:
                    best = (max if key.highest else min)(key.measure.of(numbers[at]) for at in kept)
                    kept = [at for at in kept if key.measure.of(numbers[at]) == best]
                return branches.payoffs[options][kept].mean() - branches.payoffs[options].mean()
        return 0

    choices = [
        (situation, slice(first, first + count))
        for situation, first, count in zip(
            branches.situations, firsts, branches.counts, strict=True
        )
    ]
    for lines, score in zip(lists, Advantages(game, branches, 1).score(lists), strict=True):
        rules = ListBot("", "", lines, game.numbers).rules
        expected = np.mean([gain(rules, *each) for each in choices]) * branches.choices_in_a_game
        assert score.gain == pytest.approx(expected, abs=1e-3)


def test_a_line_that_never_fires_is_dropped():
    game = load_game("tarot-academy")
    first, shadowed = (
        Line(is_so("attacking"), rankings=(Ranking("value", each),)) for each in (True, False)
    )
    assert Advantages(game, sampled(game), 1).score([(first, shadowed)])[0].lines == (first,)


def test_it_beats_the_best_bot_without_ever_meeting_it():
    game = load_game("tarot-academy")
    found = search(game).strategies()
    assert deckwright.match(game, found.best, "greedy").low > 0.05
    assert [bot.name for bot in found.by_length] == [
        f"{length(bot.lines)}-line strategy" for bot in found.by_length
    ]
    lengths = [bot.length for bot in found.by_length]
    assert lengths == sorted({*lengths})
    for bot in found.blind:
        assert {*bot.numbers_used(game)} <= {*game.definition.own_numbers}
    assert found.blind[-1].length <= 3

    # Every line fires: without it, some sampled choice goes another way.
    moments = wander(game, found.best, 20_000, 0, seed=1)
    states = np.concatenate([each.states for each in moments], dtype=game.state_type)
    lines, odds = found.best.lines, player_odds(game, Lineup(game, [found.best]), states)
    for at in range(len(lines)):
        shorter = ListBot("", "", lines[:at] + lines[at + 1 :], game.numbers)
        assert (player_odds(game, Lineup(game, [shorter]), states) != odds).any()


def test_it_finds_money_in_a_deck_builder_with_no_bots():
    game = load_game(DECK_BUILDER)
    found = search(game, dataclasses.replace(QUICK.search, generations=8)).champion()
    rival = DECK_BUILDER.with_name("big-money.toml")
    assert deckwright.match(game, found, rival, games=1_000).score.low > 0.6


def test_a_seed_gives_one_list_at_any_number_of_threads():
    game = load_game("tarot-academy")
    one, two, other = (
        search(game, TINY.search, ["greedy"], seed, threads).champion().lines
        for seed, threads in ((0, 1), (0, 2), (1, 1))
    )
    assert one == two != other


def test_it_names_a_card_and_so_scores_the_same_in_any_order_of_the_options(tmp_path):
    names, games = ["Charm", "Charm", "Rock", "Stick", "Leaf", "Bone"], []
    for folder, order in (("first", names), ("last", names[::-1])):
        (path := tmp_path / folder / "charms.py").parent.mkdir()
        path.write_text(CHARMS.format(names=order))
        games.append(load_game(path))
    found = search(games[0], TINY.search).champion()
    assert found.english(games[0]) == ["Charm."]
    for game in games:
        assert deckwright.solve(game, players=[found]).players[found.name].value == pytest.approx(
            0.8
        )


def test_a_game_with_no_choices_has_no_strategy():
    assert (
        search(
            load_game(
                "mage-tarot",
                {"pool": "keep-all", "attribute": 1, "ability": 0, "arcana": "orientation"},
            )
        ).strategies()
        is None
    )
