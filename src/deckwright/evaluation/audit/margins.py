"""How large an effect must be to count as a flaw. A rules file may change these under [margins]."""

from pydantic import BaseModel, ConfigDict, Field

from deckwright.engine.scoring import Scoring


class Margins(BaseModel):
    """In points, or in percent of score or of games. docs/audit.md says what each means."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    dominance: float = Field(default=2, gt=0, lt=100)
    simple_score: float = Field(default=47, gt=0, lt=100)
    simple_way: float = Field(default=95, gt=0, le=100)
    luck_score: float = Field(default=55, gt=50, lt=100)
    luck_gain: float = Field(default=10, gt=0, le=1000)  # In percent of a standard deviation.
    seat: float = Field(default=2, gt=0, lt=50)
    stalemate: float = Field(default=1, gt=0, lt=100)
    forced_stalemate: float = Field(default=50, gt=0, lt=100)
    side: float = Field(default=55, gt=50, lt=100)
    card: float = Field(default=3, gt=0, lt=100)
    dead_option: float = Field(default=1, gt=0, lt=100)
    snowball: float = Field(default=80, gt=50, lt=100)

    def snowball_at(self, scoring: Scoring) -> float:
        """The score that is as far along the way from a fair share to a sure win as in a duel."""
        share = self.snowball / 100
        return share + (2 * scoring.fair_share - 1) * (1 - share)
