"""Charts as SVG text, narrow enough to read on a phone."""

import io
import textwrap
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator, PercentFormatter

from deckwright.evaluation.audit.findings.evidence import Unit
from deckwright.evaluation.matches.match import Length
from deckwright.evaluation.matches.statistics import Estimate
from deckwright.evaluation.players.pictures import PolicyChart
from deckwright.evaluation.studies.sweep import SweepResult
from deckwright.training.plan import CurvePoint

INK, MUTED, ACCENT, FAIR = "#22252a", "#8a919c", "#1f5fa8", "#dcefe0"
GRID, STRONG = "#e6e8ec", "#b3261e"
FEWEST_OFFERS = 5  # A cell seen less often stays blank.
MOST_CELLS = 30  # Along each side; the commonest values are kept.

_STYLE: Any = {
    "font.size": 10,
    "text.parse_math": False,  # A player's name is text, dollar signs and all.
    "svg.fonttype": "none",
    "svg.hashsalt": "deckwright",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": MUTED,
    "axes.axisbelow": True,
    "grid.color": GRID,
    **dict.fromkeys(["text.color", "axes.labelcolor", "xtick.color", "ytick.color"], INK),
}


@contextmanager
def new_axes(height: float, label: str) -> Iterator[Axes]:
    with matplotlib.rc_context(_STYLE):
        axes = Figure(figsize=(4.6, height), layout="constrained").subplots()
        axes.set_xlabel(label)
        yield axes


def as_svg(axes: Axes) -> str:
    text = io.StringIO()
    figure = axes.get_figure(root=True)
    assert figure is not None
    with warnings.catch_warnings():  # The browser sets the text, in fonts that we need not have.
        warnings.filterwarnings("ignore", "Glyph")
        figure.savefig(
            text, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"])
        )
    return text.getvalue()[text.getvalue().index("<svg") :]


def themed(svg: str) -> str:
    """With the page's colours in place of ours, so that it can be read in the dark."""
    colours = {INK: "ink", MUTED: "soft", ACCENT: "blue", FAIR: "fair", GRID: "line", STRONG: "red"}
    for colour, name in (colours | {"#ffffff": "paper"}).items():
        svg = svg.replace(f": {colour}", f": var(--{name})")
    return svg


def in_units(axis: Axis, unit: Unit) -> None:
    axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    if unit in ("%", "points"):
        sign = "%" if unit == "%" else ""
        axis.set_major_formatter(lambda share, _: f"{round(100 * share, 6) + 0:g}{sign}")


def lengths(length: Length) -> str:
    with new_axes(2.3, f"{length.unit.capitalize()}s in a game") as axes:
        shortest, total = min(length.games), sum(length.games.values())
        width = (length.longest - shortest) // 60 + 1
        edges = [edge - 0.5 for edge in range(shortest, length.longest + width + 1, width)]
        shares = [games / total for games in length.games.values()]
        axes.hist(list(length.games), edges, weights=shares, color=ACCENT, rwidth=0.85)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.set_ylabel("Games")
        axes.grid(axis="y")
        return as_svg(axes)


def learning_curve(curve: Sequence[CurvePoint]) -> str:
    with new_axes(2.3, "Decisions learnt from") as axes:
        steps, rewards = [point.steps for point in curve], [point.reward for point in curve]
        axes.plot(steps, rewards, color=ACCENT, marker="o" if len(curve) < 10 else "")
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.set_ylabel("Mean reward")
        axes.grid(axis="y")
        return as_svg(axes)


def policy(pictures: Sequence[PolicyChart]) -> str:
    """Each picture as a grid, one above the other, darker where the option is taken more."""
    grids = [_grid(each) for each in pictures]
    heights = [1.2 + 0.2 * max(len(rows), 2) for rows, _, _ in grids]
    with matplotlib.rc_context(_STYLE):
        figure = Figure(figsize=(4.6, sum(heights)), layout="constrained")
        panels = figure.subplots(len(pictures), squeeze=False, height_ratios=heights)[:, 0]
        for axes, picture, (rows, columns, shares) in zip(panels, pictures, grids, strict=True):
            axes.set_title(f"{picture.title}: % taken when offered", loc="left", fontsize=10)
            axes.set_xlabel(picture.columns.replace("_", " "))
            axes.set_ylabel(picture.rows.replace("_", " "))
            axes.set_xticks(np.arange(len(columns)) + 0.5, map(str, columns), fontsize=8)
            axes.set_yticks(np.arange(len(rows)) + 0.5, map(str, rows), fontsize=8)
            axes.tick_params(length=0)
            axes.spines[:].set_visible(False)
            if not rows:
                axes.text(0.5, 0.5, "No such option came up.", ha="center")
                continue
            axes.pcolormesh(
                shares, cmap="Blues", vmin=-0.1, vmax=1.1, edgecolors="white", linewidth=0.5
            )
            for row, column in np.argwhere(~np.isnan(shares)):
                share = shares[row, column]
                axes.text(
                    *(column + 0.5, row + 0.45, f"{100 * share:.0f}"),
                    color="white" if share > 0.6 else INK,
                    fontsize=min(8, 110 / len(columns)),
                    ha="center",
                    va="center",
                )
        return as_svg(panels[0])


def _grid(picture: PolicyChart) -> tuple[list[int], list[int], np.ndarray]:
    cells = [cell for cell in picture.cells if cell.offered >= FEWEST_OFFERS]

    def commonest(side: str) -> list[int]:
        offers: Counter[int] = Counter()
        for cell in cells:
            offers[getattr(cell, side)] += cell.offered
        return sorted(value for value, _ in offers.most_common(MOST_CELLS))

    rows, columns = commonest("row"), commonest("column")
    taken = {(cell.row, cell.column): cell.taken for cell in cells}
    shares = [[taken.get((row, column), np.nan) for column in columns] for row in rows]
    return rows, columns, np.array(shares)


def sweep(result: SweepResult, phrase: str) -> str:
    """A line with its band for each value of the second setting, and each part."""
    across, *others = result.varied
    lines: dict[str, list[tuple[Any, Estimate]]] = {}
    for point in result.points:
        for part, figure in point.results[phrase].figures.items():
            label = ", ".join(
                filter(None, [part, *(f"{name} {point.values[name]}" for name in others)])
            )
            value = point.values[across]
            lines.setdefault(label, []).append(
                (value if type(value) in (int, float) else str(value), figure)
            )
    first = result.points[0].results[phrase]
    with new_axes(2.9 + 0.12 * len(lines), across) as axes:
        handles = []
        for line in lines.values():
            is_ordered = not isinstance(line[0][0], str)
            xs, figures = zip(
                *(sorted(line, key=lambda each: each[0]) if is_ordered else line), strict=True
            )
            colour: dict[str, Any] = {"color": ACCENT} if len(lines) == 1 else {}
            handles += axes.plot(
                xs,
                [each.mean for each in figures],
                "o-" if is_ordered else "o",
                markersize=4,
                **colour,
            )
            band: Any = axes.fill_between if is_ordered else axes.vlines
            band(
                xs,
                [each.low for each in figures],
                [each.high for each in figures],
                color=handles[-1].get_color(),
                alpha=0.2,
                linewidth=0 if is_ordered else 6,
            )
        for edge in first.edges:
            axes.axhline(edge, color=MUTED, linestyle="--", linewidth=1)
        for turn in (
            each for each in result.turns if each.phrase == phrase and each.setting == across
        ):
            axes.plot(turn.at, turn.edge, "D", color=INK, markersize=5)
        if all(type(point.values[across]) is int for point in result.points):
            axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        in_units(axes.yaxis, first.unit)
        units = {"%": "Percent", "points": "Points", "reward": "Reward"}
        axes.set_ylabel(units.get(first.unit, f"{first.turn_name or 'turn'}s".capitalize()))
        axes.set_title(textwrap.fill(phrase.replace("`", ""), 55), loc="left", fontsize=10)
        axes.grid(axis="y")
        if len(lines) > 1:
            axes.legend(
                handles,
                list(lines),
                fontsize=8,
                frameon=False,
                ncols=2,
                loc="upper center",
                bbox_to_anchor=(0.5, -0.2),
            )
        return as_svg(axes)
