"""What was measured of a frozen roster: plain values, from which the verdicts follow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from deckwright.engine.scoring import DUEL, Scoring
from deckwright.evaluation.audit.figures import Figure
from deckwright.evaluation.audit.subjects import Option
from deckwright.evaluation.matches.statistics import Estimate

# What a card's strength is of: a copy that is drawn, a free copy of one that is bought, or a copy
# that is swapped into an opening hand.
CardMethod = Literal["drawn", "bought", "swapped"]


@dataclass(frozen=True)
class NotTested:
    reason: str  # A key of REASONS in report/findings/reasons.py.


@dataclass(frozen=True)
class Skill:
    player: str
    # The best score against random play. With no opponents, the gain in standard deviations.
    figure: Figure
    scoring: Scoring = DUEL


@dataclass(frozen=True)
class Seat:
    player: str
    score: Figure  # With that player in every seat.
    with_others: Mapping[str, Estimate] = field(default_factory=dict)
    sides: tuple[str, ...] | None = None  # If they differ, they went round the table.
    number: int = 0
    scoring: Scoring = DUEL
    is_usual_size: bool = True  # Whether the settings call for this number of players.
    moves_in_seat_order: bool = True  # Whether seat 0 makes the first move of every game.


@dataclass(frozen=True)
class Stalemates:
    player: str
    rate: Figure  # With that player in every seat.
    forced: Figure  # With a staller against it.
    between_others: Mapping[tuple[str, str], Estimate] = field(default_factory=dict)
    scoring: Scoring = DUEL


@dataclass(frozen=True)
class Lead:
    meaning: str
    score: Figure  # The score of the side that is given the lead.
    scoring: Scoring = DUEL
    share_of_games: float = 1.0  # Those that have an early lead.


@dataclass(frozen=True)
class Habit:
    """A way of playing that takes no thought."""

    kind: Literal["blind", "always", "never", "stalling"]
    option: str = ""  # What it always or never takes,
    choice: str = ""  # and the intended choice that this is one side of.


BLINDNESS = Habit("blind")


@dataclass(frozen=True)
class TurningPrices:
    """The prices in a reward at which the game's two best bots would be level."""

    bots: tuple[str, ...]
    levels: Mapping[str, float]  # By setting.


@dataclass(frozen=True)
class Candidate:
    """A readable bot or list, which might be dominant, simple or degenerate."""

    name: str
    lines: float  # It is endless if its rules are too much to keep in mind.
    is_found: bool = False  # Whether the search found it.
    rules: Sequence[str] = ()  # In English.
    habit: Habit | None = None  # What would make it degenerate, if it were strong and short.
    # Its score against each other player, and the name of its own exploiter among them. In a
    # free-for-all the exploiter is the one who sits alone, and what it gains counts as a shortfall.
    scores: Mapping[str, Figure] = field(default_factory=dict)
    exploiter: str | None = None
    # With no opponents: its share of the way from random play to the strongest. And if it is blind,
    # how much better a list as short does that looks at the other side.
    way: Figure | None = None
    loss_to_sighted: Figure | None = None


@dataclass(frozen=True)
class Candidates:
    each: Sequence[Candidate]  # The plainest first.
    scoring: Scoring = DUEL
    best_found: str | None = None
    bots: Sequence[str] = ()  # `random` and the game's own.
    strong: Sequence[str] = ()  # The agent or the solution, and the strongest.
    rough: Sequence[str] = ()  # Players too slow to play many games.
    prices: TurningPrices | None = None


@dataclass(frozen=True)
class Sides:
    noun: str
    scores: Mapping[str, Mapping[str, Figure]]  # Each side's against each other.
    against_the_rest: Mapping[str, Figure]
    stalemates: Mapping[tuple[str, str], Figure]  # Empty if the game has no limit on length.
    scoring: Scoring = DUEL


@dataclass(frozen=True)
class SidesNotCompared:
    noun: str
    can_stall: bool
    has_opponents: bool = True


@dataclass(frozen=True)
class CardWorth:
    name: str
    cost: int
    strength: Figure
    excess: Figure  # Its strength less the curve's, at its cost.
    fair_cost: float | None  # None if cost has no clear effect.
    copies_in_a_game: float  # That a player draws, or 1 if it is bought.
    is_meant_to_be_bad: bool = False
    is_bought_anyway: bool = False  # Then its strength is too low, and can only confirm an excess.


@dataclass(frozen=True)
class Cards:
    each: Sequence[CardWorth]
    method: CardMethod
    curve: tuple[float, float]  # The strength at cost 0, and what each point of cost adds.
    not_tested: Mapping[str, str] = field(default_factory=dict)  # The reason, by card.


@dataclass(frozen=True)
class OptionUse:
    option: Option
    chosen: float  # The share of the times that it is offered.
    ban_cost: Figure
    # The next two are measured only if the ban is cheap, and never in a solved game.
    gain_if_obliged: Figure | None = None  # From being made to use it, at its best moment.
    gain_from_playing: Figure | None = None  # The card that it buys, once that is owned.


@dataclass(frozen=True)
class NeverLegal:
    option: Option
    games: int
    share: Figure  # Of games in which it is offered.


@dataclass(frozen=True)
class Options:
    used: Sequence[OptionUse]
    never_legal: Sequence[NeverLegal] = ()
    not_tested: Mapping[str, str] = field(default_factory=dict)  # The reason, by option.
    is_solved: bool = False
    scoring: Scoring = DUEL


@dataclass(frozen=True)
class Measurements:
    """A part is None if nobody asked about it."""

    scoring: Scoring = DUEL
    stakes: float | None = None  # What a win is usually worth, if wins differ in size.
    skill: Skill | None = None
    seats: Sequence[Seat] | NotTested | None = None
    stalemates: Stalemates | NotTested | None = None
    lead: Lead | NotTested | None = None
    candidates: Candidates | None = None
    sides: Sides | SidesNotCompared | None = None
    cards: Cards | NotTested | None = None
    options: Options | None = None
