import operator

import pytest
from helpers import GAMES
from hypothesis import given
from hypothesis import strategies as st

from deckwright import InputError, load_game, load_player
from deckwright.agents.rule_bot import RuleBot
from deckwright.agents.strategy import COMPARISONS, Condition, Preference, Rule, Sum
from deckwright.evaluation.conformance.conformance import random_game

TAROT = load_game("tarot-academy")
OPERATORS = dict(
    zip(
        COMPARISONS,
        [getattr(operator, name) for name in ("lt", "le", "eq", "ne", "ge", "gt")],
        strict=True,
    )
)


def bot(tmp_path, text):
    (tmp_path / "mine.toml").write_text(text)
    return load_player(TAROT, tmp_path / "mine.toml")


def slow_twin(rules, table):
    """The options that the rules leave, worked out the obvious way."""
    numbers = {action: table.numbers(action) for action in table.legal()}

    def value(measure, action):
        return measure.constant + sum(w * numbers[action][n] for n, w in measure.weights.items())

    def holds(test, action):
        return OPERATORS[test.comparison](value(test.left, action), value(test.right, action))

    for rule in rules:
        left = [a for a in numbers if all(holds(test, a) for test in rule.situation + rule.filters)]
        if not left:
            continue
        for key in rule.preferences:
            best = (max if key.highest else min)(value(key.measure, action) for action in left)
            left = [action for action in left if value(key.measure, action) == best]
        return left if rule.random_ties else left[:1]
    return list(numbers)


def strategies(numbers):
    def sums(names):
        weights = st.dictionaries(st.sampled_from(list(names)), st.integers(-3, 3), max_size=2)
        return st.builds(Sum, weights, st.integers(-5, 5))

    def tests(names):
        one = st.builds(Condition, sums(names), st.sampled_from(list(COMPARISONS)), sums(names))
        return st.lists(one, max_size=2).map(tuple)

    keys = st.lists(st.builds(Preference, sums(numbers.of_option), st.booleans()), max_size=2)
    rule = st.builds(
        Rule, tests(numbers.of_situation), tests(numbers.names), keys.map(tuple), st.booleans()
    )
    return st.lists(rule, max_size=3)


@pytest.mark.parametrize("game_id", GAMES)
@given(data=st.data(), seed=st.integers(0, 1000))
def test_the_interpreter_agrees_with_its_slow_twin(game_id, data, seed):
    game = load_game(game_id)
    rules = data.draw(strategies(game.numbers))
    for _, table in zip(range(12), random_game(game, seed), strict=False):
        if not table.over:
            expected = slow_twin(rules, table)
            odds = table.odds(RuleBot("any", "", rules))
            assert odds == {action: 1 / len(expected) for action in expected}


def test_a_bot_reads_as_english():
    assert load_player(TAROT, "greedy").english(TAROT) == [
        "When attacking, prefer the highest value.",
        "When defending, prefer the highest swing, then the lowest value.",
    ]


def test_formulas_as_people_type_them(tmp_path):
    mine = bot(
        tmp_path,
        """[[rule]]
        when = "Not Attacking and 2 < my_health <= their_health - 1 and not my_cards > 2"
        prefer = " Highest 2*(swing - value) + value*3 "
        ties = "random"
        """,
    )
    assert mine.english(TAROT) == [
        "When not attacking and 2 is under my health and my health is at most their health - 1 "
        "and my cards is at most 2, "
        "prefer the highest 2 x swing + value; break ties at random."
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('prefer = ["highest swng"]', "mine.toml, rule 1: 'swng'.*Did you mean 'swing'"),
        ('prefer = ["value"]', "must start with 'highest' or 'lowest'"),
        ('prefer = ["highest my_health"]', "same for every option"),
        ('prefer = ["highest value * swing"]', "not a weighted sum"),
        ('prefer = ["highest 0.5 * value"]', "not a weighted sum"),
        ('prefer = ["highest 10000000 * value"]', "past the limits"),
        ('when = ["value = 3"]', "cannot be read.*=="),
        ('when = ["attacking or defending"]', "a rule for each case"),
        ("when = [\"__import__('os').getcwd()\"]", "not a weighted sum"),
        ('perfer = ["highest value"]', "rule 1 perfer is not known. Did you mean 'prefer'"),
        ('when = ["value < 1,000"]', "comma in a figure"),
        (f'when = ["{"-" * 480}1 * value * value"]', "too many parts"),
        ('when = "attacking"\nWhen = "defending"', "'when' and 'When' are the same"),
        ('ties = "last"', "'first' or 'random'"),
        ("[[rule]]\n" * 64, "at most 64"),
    ],
)
def test_a_bad_bot_is_explained(tmp_path, line, message):
    with pytest.raises(InputError, match=message):
        bot(tmp_path, f"[[rule]]\n{line}")


@pytest.mark.parametrize(
    "text",
    [
        '[rule]\nWhen = "attacking, 2 \u00d7 value \u2265 4"\nTies = "Random"\n'
        'Prefer = "highest swing, then lowest value"\nOption = "OPTION"',
        '[[rules]]\nwhen = ["ATTACKING", "2*value\u00a0>= 4"]\nties = "random"\n'
        'prefer = "highest swing, lowest value"\noption = " OPTION "\ndescription = "Mine."',
    ],
)
def test_a_bot_file_as_people_type_it(tmp_path, text):
    option = TAROT.option_names[0]
    clean = bot(
        tmp_path,
        f'[[rule]]\noption = "{option}"\nwhen = ["attacking", "2 * value >= 4"]\n'
        'prefer = ["highest swing", "lowest value"]\nties = "random"',
    )
    assert bot(tmp_path, text.replace("OPTION", option.upper())).rules_in(TAROT) == list(
        clean.rules
    )


def test_an_unknown_player_gets_a_suggestion():
    with pytest.raises(InputError, match="Did you mean 'greedy'"):
        load_player(TAROT, "gredy")
