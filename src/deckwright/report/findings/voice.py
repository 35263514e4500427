"""What a finding's sentences are made of, and how a figure is said to a designer."""

from dataclasses import dataclass, field
from typing import NamedTuple

from deckwright.evaluation.audit.findings.evidence import Finding


@dataclass(frozen=True)
class Words:
    summary: str
    range: str  # Where the true figure lies, and where it would be healthy.
    advice: str = ""  # It is given only for a flaw.
    notes: list[str] = field(default_factory=list)


def by_verdict(finding: Finding, confirmed: str, ruled_out: str, otherwise: str) -> str:
    return {"confirmed": confirmed, "ruled-out": ruled_out}.get(finding.verdict, otherwise)


def in_100(share: float) -> str:
    """A whole number, unless that would hide how near it is to none or all."""
    hundredths = 100 * share
    is_near_an_end = min(abs(hundredths), abs(100 - hundredths)) < 9.5
    return f"{round(hundredths, 1 if is_near_an_end else None) + 0:g}"


def between(finding: Finding, factor: float = 100) -> str:
    assert finding.low is not None and finding.high is not None
    low, high = (round(factor * each, 1) + 0 for each in (finding.low, finding.high))
    return f"{low:g}" if low == high else f"between {low:g} and {high:g}"


class Voice(NamedTuple):
    """A score is said as games won, or where wins differ in size as the reward of a game."""

    teams: int
    stakes: float | None

    @classmethod
    def of(cls, finding: Finding) -> "Voice":
        return cls(finding.facts.get("teams", finding.teams), finding.stakes)

    def _reward(self, gap: float) -> float:
        assert self.stakes is not None
        return float(f"{gap * self.stakes * self.teams / (self.teams - 1):.2g}") + 0

    def result(self, score: float) -> str:
        """It follows a player's name."""
        if self.stakes:
            reward = self._reward(score - 1 / self.teams)
            return f"{'gains' if reward >= 0 else 'loses'} about {abs(reward):g} a game"
        fair = f" (a fair share is {in_100(1 / self.teams)})" if self.teams > 2 else ""
        return f"wins about {in_100(score)} games in 100{fair}"

    def score(self, score: float) -> str:
        if self.stakes:
            return f"{self._reward(score - 1 / self.teams):+g} a game"
        return f"{round(100 * score, 1):g} wins in 100"

    def span(self, start: float, end: float) -> str:
        return f"from {self.score(start).split()[0]} to {self.score(end)}"

    def scores(self, finding: Finding) -> str:
        """The interval of a finding about a score."""
        assert finding.low is not None and finding.high is not None
        if self.stakes:
            low, high = (
                self._reward(each - 1 / self.teams) for each in (finding.low, finding.high)
            )
            return f"{low:+g} a game" if low == high else f"between {low:+g} and {high:+g} a game"
        return f"{between(finding)} wins in 100"

    def gap(self, share: float) -> str:
        """A difference between two results."""
        if self.teams == 1:
            return f"{in_100(share)}% of what skill can gain"
        if self.stakes:
            return f"{self._reward(share):g} a game"
        return f"{in_100(share)} {'win' if in_100(share) == '1' else 'wins'} in 100 games"

    def gaps(self, finding: Finding) -> str:
        """The interval of a finding about a difference."""
        assert finding.low is not None and finding.high is not None
        if self.teams == 1:
            return f"{between(finding)}% of what skill can gain"
        if self.stakes:
            return f"between {self._reward(finding.low):g} and {self.gap(finding.high)}"
        return f"{between(finding)} wins in 100 games"


def estimate_of(finding: Finding) -> float:
    assert finding.estimate is not None
    return finding.estimate
