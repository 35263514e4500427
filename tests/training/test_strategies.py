import numpy as np
import pytest
from helpers import TINY

from deckwright import load_game, load_player
from deckwright.agents.bot_file import bot_content, parse_bot
from deckwright.agents.rule_bot import RuleBot
from deckwright.engine.player import Lineup
from deckwright.engine.sampling import wander
from deckwright.engine.survey import player_odds
from deckwright.training.strategies.genome import as_rules
from deckwright.training.strategies.imitation import Imitation, first_genome
from deckwright.training.strategies.search import StrategySearch

GAME = load_game("tarot-academy")
GREEDY = load_player(GAME, "greedy")


@pytest.fixture(scope="module")
def imitation():
    return Imitation(GAME, GREEDY, 2_000, seed=0)


def as_bot(genome, words):
    return RuleBot(
        "", "", as_rules(genome, GAME.numbers.names, len(GAME.numbers.of_situation), words)
    )


def test_annealing_recovers_a_short_teacher(imitation):
    words = imitation.vocabulary(GAME.numbers.names)
    states = np.concatenate(
        [each.states for each in wander(GAME, GREEDY, 1_000, 0, seed=1)], dtype=GAME.state_type
    )
    found = [
        as_bot(imitation.anneal(first_genome(words), words, 2, 8_000, seed), words)
        for seed in range(3)
    ]
    theirs, *ours = (player_odds(GAME, Lineup(GAME, [bot]), states) for bot in (GREEDY, *found))
    assert max((each * theirs).sum() / theirs.sum() for each in ours) > 0.97


def test_every_strategy_is_short_and_survives_its_file(imitation):
    words = imitation.vocabulary(GAME.numbers.names)
    genome = first_genome(words)
    for seed in range(200):
        genome = imitation.mutants(genome, words, 3, 8, seed)[-1:] if seed % 9 else genome
        bot = as_bot(genome, words)
        assert parse_bot("", bot_content("", bot.rules), GAME.numbers, "").rules == bot.rules
        assert len(bot.rules) <= 3
        for rule in bot.rules:
            tested = [each.left.weights for each in (*rule.situation, *rule.filters)]
            preferred = [
                weight for each in rule.preferences for weight in each.measure.weights.values()
            ]
            assert (len(tested) <= 2, sum(map(len, tested)) <= 3, len(preferred) <= 3) == (
                True,
            ) * 3
            assert max(map(abs, preferred), default=0) <= 5


def test_the_blind_strategy_uses_nothing_of_the_other_side():
    found = StrategySearch(GAME, GREEDY, [GREEDY], 0.02, TINY.search, seed=0, threads=1).run()
    assert {*found.blind.numbers_used(GAME)} <= {*GAME.definition.own_numbers}
    assert [len(each.rules) <= n for n, each in enumerate(found.by_length, start=1)] == [True] * 3
