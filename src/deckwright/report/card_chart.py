"""Every card's strength against its cost, with the curve that it is judged by."""

import warnings
from collections.abc import Collection

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Bbox

from deckwright.evaluation.audit.report import CardScale
from deckwright.report.charts import ACCENT, FAIR, INK, MUTED, STRONG, as_svg, in_units, new_axes

MOST_LABELS = 30
LONGEST_LABEL = 22
WIDEST_SPREAD = 0.3  # Cards of one cost stand side by side, within this much of a step in cost.
# Where a label may go, in points from its dot. The first that is clear of the others is taken.
PLACES = [(side * 5, up) for up in (0, 6, -6, 12, -12, 18, -18) for side in (1, -1)]


def strength_against_cost(
    scale: CardScale, margin: float, strong: Collection[str], weak: Collection[str]
) -> str:
    """A strong or weak card has a colour, and its label gives the cost that would be fair."""
    costs = sorted({card.cost for card in scale.cards})
    step = min(np.diff(costs), default=1)
    with new_axes(4.4, "Cost (shaded: fair for that cost)") as axes:
        labels = []
        for card in scale.cards:
            peers = sorted(each.name for each in scale.cards if each.cost == card.cost)
            across = card.cost + step * WIDEST_SPREAD * (
                (peers.index(card.name) + 0.5) / len(peers) - 0.5
            )
            colour = STRONG if card.name in strong else ACCENT if card.name in weak else INK
            strength, label = card.strength, card.name[:LONGEST_LABEL]
            axes.plot(
                [across] * 2, [strength.low, strength.high], color=colour, linewidth=2, alpha=0.25
            )
            axes.plot(across, strength.mean, "o", color=colour, markersize=4)
            if colour != INK and card.fair_cost is not None:
                label += f" \N{RIGHTWARDS ARROW} {card.fair_cost:.0f}"
            labels.append(
                (colour == INK, -abs(card.excess.mean), label, across, strength.mean, colour)
            )
        reach = max(step, np.ptp(costs) / 4) * 0.7
        ends = np.array([costs[0] - reach, costs[-1] + reach])
        curve = scale.level + scale.slope * ends
        axes.fill_between(ends, curve - margin, curve + margin, color=FAIR, zorder=0)
        axes.plot(ends, curve, color=MUTED, linestyle="--", linewidth=1)
        axes.set_xlim(*ends)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        in_units(axes.yaxis, "points")
        axes.set_ylabel("Points that a copy is worth")
        _place_labels(axes, [each[2:] for each in sorted(labels)[:MOST_LABELS]])
        return as_svg(axes)


def _place_labels(axes: Axes, labels: list[tuple[str, float, float, str]]) -> None:
    """A label that has no clear place is left out. The table below the chart has every card."""
    figure = axes.get_figure(root=True)
    assert figure is not None
    figure.draw_without_rendering()
    frame, taken = axes.get_window_extent(), list[Bbox]()
    for text, across, up, colour in labels:
        for offset in PLACES:
            label = axes.annotate(
                text,
                (across, up),
                offset,
                textcoords="offset points",
                ha="left" if offset[0] > 0 else "right",
                va="center",
                fontsize=7,
                color=colour,
                in_layout=False,
            )
            with warnings.catch_warnings():  # The browser sets the text, in fonts of its own.
                warnings.filterwarnings("ignore", "Glyph")
                box = label.get_window_extent()
            if frame.x0 <= box.x0 and box.x1 <= frame.x1 and not box.count_overlaps(taken):
                taken.append(box)
                break
            label.remove()
