"""How far a seat is ahead. `address` is the game's `lead_address`."""

from deckwright.compiler.decorators import inline
from deckwright.compiler.intrinsics import call
from deckwright.engine.definition import NOBODY
from deckwright.engine.records import Record


@inline
def lead_of(game: Record, state: Record, address: int, seat: int) -> float:
    """Over the mean of the other teams. A cooperative table's lead is its progress."""
    if address == 0:
        return 0.0
    if game.teams == 2:
        return float(call(address, (state, game.rules)) * (1 - 2 * (seat % 2)))
    own, others = call(address, (state, game.rules, seat)), 0
    for step in range(1, game.teams):
        others += call(address, (state, game.rules, (seat + step) % game.teams))
    return float(own - others / max(game.teams - 1, 1))


@inline
def sole_leader(game: Record, state: Record, address: int) -> tuple[int, int]:
    """A seat of the team that is ahead of all the others, or NOBODY; and its lead over the next."""
    if game.teams == 2:
        lead = call(address, (state, game.rules))
        return NOBODY if lead == 0 else int(lead < 0), abs(lead)
    leader, highest, gap = 0, call(address, (state, game.rules, 0)), 0
    for team in range(1, game.teams):
        standing = call(address, (state, game.rules, team))
        if standing > highest:
            leader, highest, gap = team, standing, standing - highest
        elif team == 1 or highest - standing < gap:
            gap = highest - standing
    return leader if gap else NOBODY, gap
