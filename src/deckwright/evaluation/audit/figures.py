"""Figures whose intervals cover the luck of training as well as of the deals."""

from collections.abc import Iterable, Sequence

from deckwright.evaluation.matches.statistics import (
    Estimate,
    critical_value,
    independent_average,
    smallest,
)


class Figure(Estimate):
    """An estimate, with what is known of the players that it rests on."""

    trainings: tuple[Estimate, ...] = ()  # Each one's own 95% interval. Empty if it rests on none.
    steady: Estimate | None = None  # If it is still moving, its interval without the way ahead.
    is_sound: bool = True  # Whether the players that it rests on withstood their challengers.
    games: int = 0  # That were played for it.

    @property
    def interval(self) -> Estimate:
        return Estimate(mean=self.mean, low=self.low, high=self.high)

    def crosses(self, margins: Iterable[float]) -> bool:
        return any(self.low <= margin <= self.high for margin in margins)

    def is_moving_over(self, margins: Sequence[float]) -> bool:
        """Whether it would be clear of the margins, if it were not still moving."""
        if self.steady is None or not self.crosses(margins):
            return False
        return not any(self.steady.low <= margin <= self.steady.high for margin in margins)

    def trainings_disagree(self, margins: Iterable[float]) -> bool:
        """Whether one training is clearly over a margin, and another clearly under it."""
        return any(
            any(each.low > margin for each in self.trainings)
            and any(each.high < margin for each in self.trainings)
            for margin in margins
        )

    def needs_games(self, margins: Sequence[float]) -> bool:
        """Whether it is open in a way that more games might settle."""
        return self.is_sound and self.crosses(margins) and not self.trainings_disagree(margins)

    def mapped(self, factor: float, offset: float = 0.0) -> "Figure":
        """The figure of `factor * x + offset`."""

        def convert(each: Estimate) -> Estimate:
            low, high = sorted((each.low * factor + offset, each.high * factor + offset))
            return Estimate(mean=each.mean * factor + offset, low=low, high=high)

        return Figure(
            **dict(convert(self)),
            trainings=tuple(map(convert, self.trainings)),
            steady=self.steady and convert(self.steady),
            is_sound=self.is_sound,
            games=self.games,
        )

    def within(self, lowest: float, highest: float) -> "Figure":
        """With the way ahead cut off at the limits of what is possible."""
        ends = {"low": max(self.low, min(lowest, self.mean))}
        return self.model_copy(update=ends | {"high": min(self.high, max(highest, self.mean))})


def least(figures: Sequence[Figure]) -> Figure:
    is_moving = any(each.steady for each in figures)
    return Figure(
        **dict(smallest([each.interval for each in figures])),
        trainings=min(figures, key=lambda each: each.mean).trainings,
        steady=smallest([each.steady or each.interval for each in figures]) if is_moving else None,
        is_sound=all(each.is_sound for each in figures),
        games=min(figures, key=lambda each: each.mean).games,
    )


def greatest(figures: Sequence[Figure]) -> Figure:
    return least([each.mapped(-1) for each in figures]).mapped(-1)


def across_trainings(
    estimates: Sequence[Estimate],
    family: int,
    *,
    crossed: Estimate | None = None,
    halfway: Estimate | None = None,
) -> Figure:
    """One figure from each training's estimate. They share no deals, and are of this family.

    The interval spans the family's interval for their mean, each one's own 95% interval, and that
    of the games in which they were `crossed` with each other. If the figure has clearly moved since
    the players were `halfway` trained, the interval also reaches as far again in that direction.
    """
    own = tuple(_on_its_own(each, family) for each in estimates)
    mean = independent_average(list(estimates))
    spanned = [mean, *own, *([_on_its_own(crossed, family)] if crossed else [])]
    low, high = min(each.low for each in spanned), max(each.high for each in spanned)
    drift = _clear_gap(_on_its_own(mean, family), _on_its_own(halfway, family)) if halfway else 0
    return Figure(
        mean=mean.mean,
        low=low + min(drift, 0),
        high=high + max(drift, 0),
        trainings=own,
        steady=Estimate(mean=mean.mean, low=low, high=high) if drift else None,
    )


def with_one_more(figure: Estimate, trainings: int, other: Estimate) -> Estimate:
    """A figure that rests on this many trainings, widened to span another's."""
    return Estimate(
        mean=(trainings * figure.mean + other.mean) / (trainings + 1),
        low=min(figure.low, other.low),
        high=max(figure.high, other.high),
    )


def _on_its_own(estimate: Estimate, family: int) -> Estimate:
    share, mean = critical_value(1) / critical_value(family), estimate.mean
    return Estimate(
        mean=mean,
        low=mean - share * (mean - estimate.low),
        high=mean + share * (estimate.high - mean),
    )


def _clear_gap(later: Estimate, earlier: Estimate) -> float:
    """How far apart the two intervals are, with the sign of the change."""
    return max(later.low - earlier.high, 0) - max(earlier.low - later.high, 0)
