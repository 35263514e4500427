"""What people call a seat. Flags, claims and JSON count seats from 0."""

from deckwright.engine.scoring import Scoring

ORDINALS = "first", "second", "third", "fourth", "fifth", "sixth"


def player_name(scoring: Scoring, seat: int, viewer: int) -> str:
    """As the player in the viewer's seat would say it."""
    if seat == viewer:
        return "you"
    if scoring.seats == 2 * scoring.teams and scoring.team_of(seat) == scoring.team_of(viewer):
        return "your partner"
    return "the opponent" if scoring.seats <= 2 else f"the {ORDINALS[seat]} player"
