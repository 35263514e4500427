"""A short strategy as a record of whole numbers, and the small changes that a search makes to one.

A rule has up to two conditions with three named numbers between them, and prefers by a sum of up
to three. Rule 0 has no conditions, and each later rule is tried before the one below it.
"""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from deckwright.agents.strategy import Condition, Preference, Rule, Sum
from deckwright.engine.chance import roll
from deckwright.engine.jit import rare_rule, rule
from deckwright.engine.records import Record, record

MOST_RULES = MOST_TERMS = 3
MOST_CONDITIONS = 2
LARGEST_WEIGHT = 5

# It holds if sense * (number + weight * second - limit) >= 0, so a sense of 0 is no condition.
TEST = record(sense=int, number=int, weight=int, second=int, limit=int)
GENE = record(tests=(TEST, MOST_CONDITIONS), number=(int, MOST_TERMS), weight=(int, MOST_TERMS))
GENOME = record(length=int, random_ties=int, rules=(GENE, MOST_RULES))


class Vocabulary(NamedTuple):
    values: np.ndarray  # Sampled ones, by named number and option.
    testable: np.ndarray  # The numbers that vary,
    preferable: np.ndarray  # and those that vary among the options of one decision.
    flags: np.ndarray  # By named number: whether it means yes or no.


@rule
def _one_of(items: np.ndarray, chance: Record) -> int:
    return int(items[roll(chance, 0, len(items))])


@rule
def _sign(chance: Record) -> int:
    return 2 * roll(chance, 0, 2) - 1


@rule
def _weight(chance: Record) -> int:
    """Small ones are likelier."""
    return _sign(chance) * (1 + roll(chance, 0, 1 + roll(chance, 0, LARGEST_WEIGHT)))


@rare_rule
def _new_limit(test: Record, words: Vocabulary, chance: Record) -> None:
    option = roll(chance, 0, words.values.shape[1])
    test.limit = int(
        words.values[test.number, option] + test.weight * words.values[test.second, option]
    )


@rare_rule
def _new_test(test: Record, words: Vocabulary, chance: Record) -> None:
    test.sense, test.number, test.weight = _sign(chance), _one_of(words.testable, chance), 0
    _new_limit(test, words, chance)


@rare_rule
def _new_preference(gene: Record, words: Vocabulary, chance: Record) -> None:
    gene.number[0], gene.weight[0] = _one_of(words.preferable, chance), _sign(chance)
    gene.weight[1] = gene.weight[2] = 0


@rare_rule
def _change_tests(gene: Record, words: Vocabulary, chance: Record) -> None:
    which, change = roll(chance, 0, MOST_CONDITIONS), roll(chance, 0, 8)
    test = gene.tests[which]
    if change == 0 or test.sense == 0:
        _new_test(test, words, chance)
    elif change == 1:
        test.sense = test.weight = 0
    elif change == 2:
        test.second, test.weight = _one_of(words.testable, chance), _weight(chance)
        gene.tests[1 - which].weight = 0
        if roll(chance, 0, 2):
            _new_limit(test, words, chance)
    elif change == 3 and test.weight:
        test.weight = min(max(test.weight + _sign(chance), -LARGEST_WEIGHT), LARGEST_WEIGHT)
    elif change == 4:
        _new_limit(test, words, chance)
    else:
        test.limit += _sign(chance)
    if test.second == test.number:
        test.weight = 0


@rare_rule
def _change_preference(gene: Record, words: Vocabulary, chance: Record) -> None:
    term, change = roll(chance, 0, MOST_TERMS), roll(chance, 0, 8)
    if change == 0:
        _new_preference(gene, words, chance)
    elif change == 1:
        gene.weight[term] = 0
    elif change < 5 or gene.weight[term] == 0:
        number = _one_of(words.preferable, chance)
        for other in range(MOST_TERMS):
            gene.weight[other] *= gene.number[other] != number
        gene.number[term], gene.weight[term] = number, _weight(chance)
    else:
        stepped = gene.weight[term] + _sign(chance)
        gene.weight[term] = min(max(stepped, -LARGEST_WEIGHT), LARGEST_WEIGHT)
    if gene.weight[0] == 0 and gene.weight[1] == 0 and gene.weight[2] == 0:
        _new_preference(gene, words, chance)


@rare_rule
def mutate(genome: Record, most_rules: int, words: Vocabulary, chance: Record) -> None:
    at, change = roll(chance, 0, genome.length), roll(chance, 0, 20)
    last = genome.length - 1
    if change < 4 and genome.length < most_rules:
        genome.rules[genome.length] = genome.rules[at]
        genome.length += 1
        gene = genome.rules[last + 1]
        gene.tests[1].sense = gene.tests[1].weight = 0
        _new_test(gene.tests[0], words, chance)
        if change < 3:
            _new_preference(gene, words, chance)
        else:
            _change_preference(gene, words, chance)
    elif change == 4 and last > 0:
        genome.rules[at] = genome.rules[last] if at else genome.rules[0]
        genome.length -= 1
    elif change == 5:
        genome.random_ties = 1 - genome.random_ties
    elif change < 13 and at > 0:
        _change_tests(genome.rules[at], words, chance)
    else:
        _change_preference(genome.rules[at], words, chance)


@rule
def complexity(genome: Record) -> float:
    """About how many things a person has to keep in mind."""
    total = 0.1 * genome.random_ties
    for at in range(genome.length):
        gene = genome.rules[at]
        for which in range(MOST_CONDITIONS):
            test = gene.tests[which]
            total += abs(test.sense) * (2 if test.weight else 1)
        for term in range(MOST_TERMS):
            total += 0.9 + 0.1 * abs(gene.weight[term]) if gene.weight[term] else 0.0
    return float(total)


def simpler(genome: np.ndarray) -> Iterator[np.ndarray]:
    """Each way to leave one thing out, or to lower a weight. A genome is an array of one."""
    length = int(genome[0].length)
    if genome[0].random_ties:
        plainer = genome.copy()
        plainer[0].random_ties = 0
        yield plainer
    for at in range(length):
        gene = genome[0].rules[at]
        if at > 0:
            shorter = genome.copy()
            shorter[0].rules[at], shorter[0].length = genome[0].rules[length - 1], length - 1
            yield shorter
        for which in np.flatnonzero(gene.tests["sense"]):
            for field in ("sense", "weight") if gene.tests[which].weight else ("sense",):
                plainer = genome.copy()
                plainer[0].rules[at].tests[which][field] = 0
                yield plainer
        for term in np.flatnonzero(abs(gene.weight) > 1):
            plainer = genome.copy()
            plainer[0].rules[at].weight[term] -= np.sign(gene.weight[term])
            yield plainer
        for term in (
            np.flatnonzero(gene.weight) if np.count_nonzero(gene.weight) > (at == 0) else ()
        ):
            plainer = genome.copy()
            plainer[0].rules[at].weight[term] = 0
            yield plainer


def with_plain_tests(genome: np.ndarray, words: Vocabulary) -> np.ndarray:
    """Each condition as a flag or a single number, if that passes the same sampled options."""
    genome, values = genome.copy(), words.values
    flags_first = sorted(words.testable, key=lambda number: not words.flags[number])
    for gene in genome[0].rules[1 : genome[0].length]:
        for which in np.flatnonzero(gene.tests["sense"]):
            test = gene.tests[which]
            reached = _passes(gene.tests[1 - which], values)
            passed = _passes(test, values)[reached]
            if passed.all() or not passed.any():
                continue
            for sense, number in itertools.product((1, -1), flags_first):
                signed, is_flag = sense * values[number, reached], words.flags[number]
                improves = test.weight or (
                    is_flag and (not words.flags[test.number] or sense > test.sense)
                )
                if improves and signed[passed].min() > signed[~passed].max():
                    test.sense, test.number, test.weight = sense, number, 0
                    test.limit = sense * signed[passed].min()
    return genome


def _passes(test: Record, values: np.ndarray) -> np.ndarray:
    measure = values[test.number] + test.weight * values[test.second]
    return np.asarray(test.sense * (measure - test.limit) >= 0)


def as_rules(
    genome: np.ndarray, names: list[str], situations: int, words: Vocabulary
) -> list[Rule]:
    """In the order in which they are tried. The first `situations` names are the situation's."""
    rules: list[Rule] = []
    for gene in genome[0].rules[: genome[0].length]:
        tests = [(_condition(each, names, words), each) for each in gene.tests if each.sense]
        filters = [c for c, t in tests if max(t.number, t.second if t.weight else 0) >= situations]
        terms = sorted(
            zip(gene.number.tolist(), gene.weight.tolist(), strict=True),
            key=lambda t: (t[1] < 0, t[0]),
        )
        highest = max(gene.weight) > 0
        divisor = math.gcd(*gene.weight.tolist()) * (1 if highest else -1)
        measure = Sum({names[number]: weight // divisor for number, weight in terms if weight})
        situation = tuple(each for each, _ in tests if each not in filters)
        if not tests:
            rules.clear()  # Nothing below it could apply.
        rules.append(
            Rule(
                situation,
                tuple(filters),
                (Preference(measure, bool(highest)),) * bool(measure.weights),
                bool(genome[0].random_ties),
            )
        )
    return rules[::-1]


def _condition(test: Record, names: list[str], words: Vocabulary) -> Condition:
    measure, limit = Sum({names[test.number]: 1}), int(test.limit)
    if test.weight:
        measure += Sum({names[test.second]: int(test.weight)})
    elif words.flags[test.number] and limit == (test.sense > 0):
        return Condition(measure, "!=" if limit else "==", Sum({}))
    return Condition(measure, ">=" if test.sense > 0 else "<=", Sum({}, limit))
