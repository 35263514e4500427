"""Rows of estimates on one scale. The page sets them as text and bars, so they fit any width."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from matplotlib.ticker import MaxNLocator

from deckwright.evaluation.audit.findings.evidence import Unit
from deckwright.evaluation.matches.statistics import Estimate
from deckwright.report.figures import digits


class Row(NamedTuple):
    label: str
    estimate: Estimate
    is_marked: bool = False
    few_games: int = 0  # The games of a figure that has far fewer than the others.


@dataclass(frozen=True)
class Scale:
    rows: Sequence[Row]
    caption: str
    unit: Unit = "%"
    band: tuple[float, float] | None = None  # What is fair.
    lines: Sequence[float] = ()

    @property
    def ticks(self) -> list[float]:
        values = [end for row in self.rows for end in (row.estimate.low, row.estimate.high)]
        values += [*(self.band or ()), *self.lines]
        lowest, highest = min(values), max(*values, min(values) + 0.01)
        ticks = MaxNLocator(3, steps=[1, 2, 5, 10]).tick_values(lowest, highest)
        return [float(each) for each in ticks]

    def place(self, value: float) -> float:
        """In percent of the scale's width."""
        first, *_, last = self.ticks
        return round(100 * (value - first) / (last - first), 2)

    def figure(self, value: float) -> str:
        return digits(value, self.unit) + ("%" if self.unit == "%" else "")

    def tick(self, value: float) -> str:
        if self.unit == "reward":
            return f"{round(value, 6) + 0:g}"
        return f"{round(100 * value, 6) + 0:g}{'%' if self.unit == '%' else ''}"
