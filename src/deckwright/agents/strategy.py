"""A readable strategy: ordered rules over a game's named numbers, and how it reads in English."""

import operator
from collections.abc import Mapping, Set
from dataclasses import dataclass

MOST_RULES = 64
MOST_CONDITIONS = 8
MOST_PREFERENCES = 8
MOST_TERMS = 8
LARGEST_WEIGHT = 1_000_000

COMPARISONS = {
    "<": "is under",
    "<=": "is at most",
    "==": "is",
    "!=": "is not",
    ">=": "is at least",
    ">": "is over",
}
TESTS = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


@dataclass(frozen=True)
class Sum:
    """Named numbers with whole weights, plus a constant."""

    weights: Mapping[str, int]
    constant: int = 0

    def __add__(self, other: "Sum") -> "Sum":
        weights = {
            name: self.weights.get(name, 0) + other.weights.get(name, 0)
            for name in (*self.weights, *other.weights)
        }
        return Sum(weights, self.constant + other.constant)

    def __mul__(self, factor: int) -> "Sum":
        weights = {name: weight * factor for name, weight in self.weights.items()}
        return Sum(weights, self.constant * factor)

    def of(self, numbers: Mapping[str, int]) -> int:
        return self.constant + sum(weight * numbers[name] for name, weight in self.weights.items())

    def without(self, names: Set[str]) -> "Sum":
        return Sum(
            {n: weight for n, weight in self.weights.items() if n not in names}, self.constant
        )

    @property
    def flag(self) -> str:
        """How it reads as a yes or no, if it is one named number alone."""
        if list(self.weights.values()) != [1] or self.constant:
            return ""
        [name] = self.weights
        return f'"{spoken(name[3:])}"' if name.startswith("is_") else spoken(name)

    def english(self) -> str:
        return self.formula(times="x").replace("_", " ")

    def formula(self, times: str = "*") -> str:
        terms = [
            (weight, name if abs(weight) == 1 else f"{abs(weight)} {times} {name}")
            for name, weight in self.weights.items()
        ]
        if self.constant or not terms:
            terms.append((self.constant, str(abs(self.constant))))
        text = " ".join(f"{'-' if weight < 0 else '+'} {term}" for weight, term in terms)
        return text[2:] if text.startswith("+") else f"-{text[2:]}"


@dataclass(frozen=True)
class Condition:
    left: Sum
    comparison: str
    right: Sum

    @property
    def difference(self) -> Sum:
        return self.left + self.right * -1

    def formula(self) -> str:
        if self.left.flag and self.right == Sum({}) and self.comparison in ("==", "!="):
            return f"{'not ' * (self.comparison == '==')}{self.left.formula()}"
        return f"{self.left.formula()} {self.comparison} {self.right.formula()}"

    def english(self) -> str:
        if self.left.flag and self.right == Sum({}) and self.comparison in ("==", "!="):
            return self.left.flag if self.comparison == "!=" else f"not {self.left.flag}"
        return f"{self.left.english()} {COMPARISONS[self.comparison]} {self.right.english()}"


@dataclass(frozen=True)
class Preference:
    measure: Sum
    highest: bool

    def english(self) -> str:
        if self.measure.flag.startswith('"'):
            return self.measure.flag if self.highest else f"anything but {self.measure.flag}"
        return f"the {'highest' if self.highest else 'lowest'} {self.measure.english()}"


@dataclass(frozen=True)
class Rule:
    """It applies if its situation holds and some option passes its filters."""

    situation: tuple[Condition, ...] = ()
    filters: tuple[Condition, ...] = ()
    preferences: tuple[Preference, ...] = ()
    random_ties: bool = False
    option: str = ""  # If it is given, only options of this name can pass.

    def applies(self, option: str, numbers: Mapping[str, int]) -> bool:
        """Whether the option of this name, with these named numbers, passes its conditions."""
        if self.option and option != self.option:
            return False
        tests = (*self.situation, *self.filters)
        return all(TESTS[each.comparison](each.difference.of(numbers), 0) for each in tests)

    def without(self, zeros: Set[str]) -> "Rule | None":
        """The rule where these numbers are always 0, or None if it can then never apply."""
        kept: tuple[list[Condition], list[Condition]] = [], []
        for tests, live in zip((self.situation, self.filters), kept, strict=True):
            for each in tests:
                test = Condition(
                    each.left.without(zeros), each.comparison, each.right.without(zeros)
                )
                if test.difference.weights:
                    live.append(test)
                elif not TESTS[test.comparison](test.difference.constant, 0):
                    return None
        keys = [Preference(each.measure.without(zeros), each.highest) for each in self.preferences]
        preferences = tuple(each for each in keys if each.measure.weights)
        return Rule(tuple(kept[0]), tuple(kept[1]), preferences, self.random_ties, self.option)

    def english(self) -> str:
        action = "; ".join(self._clauses()) or "take the first option"
        if not self.situation:
            return f"{action[0].upper()}{action[1:]}."
        return f"When {' and '.join(each.english() for each in self.situation)}, {action}."

    def _clauses(self) -> list[str]:
        filters = [f'"{self.option}"'] if self.option else []
        filters += [each.english() for each in self.filters]
        kinds = [each for each in filters if each.startswith('"')]  # Such as "hit".
        others = " and ".join(each for each in filters if each not in kinds)
        clauses = []
        if kinds:
            clauses.append(f"choose {' and '.join(kinds)}" + (f" if {others}" if others else ""))
        elif others:
            clauses.append(f"keep to the options where {others}, if any")
        if keys := ", then ".join(each.english() for each in self.preferences):
            clauses.append(f"prefer {keys}".replace("prefer anything but", "avoid"))
        if self.random_ties:
            clauses.append("break ties at random" if clauses else "pick at random")
        elif others and not kinds and not keys:
            clauses.append("take the first")
        return clauses


def spoken(name: int | str) -> str:
    return str(name).replace("_", " ")
