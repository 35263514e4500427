"""Whose turn it is, who is still in the game, and how the game ends, for any number of seats."""

import math
from collections.abc import Iterator

import numpy as np

from deckwright.compiler.decorators import inline_checked
from deckwright.compiler.faults import RulesError
from deckwright.compiler.intrinsics import count_bits
from deckwright.engine.definition import NOBODY
from deckwright.engine.records import Record
from deckwright.engine.tabletop import events
from deckwright.engine.tabletop.places import EVERYONE
from deckwright.support.errors import InputError

NO_LIMIT = -1


@inline_checked
def check_seat(s: Record, seat: int) -> None:
    if not 0 <= seat < s.seats_:
        raise RulesError("That is not one of the seats. Test a choice for NOBODY before using it.")


@inline_checked
def is_in(s: Record, seat: int) -> bool:
    """Whether the seat has not been knocked out."""
    return 0 <= seat < s.seats_ and not s.out_ >> seat & 1


@inline_checked
def knock_out(s: Record, seat: int) -> None:
    """The seat takes no more turns, and cannot be chosen or win."""
    check_seat(s, seat)
    s.out_ |= 1 << seat
    events.report(events.KNOCKED_OUT, seat, events.NOWHERE, 0, 0, EVERYONE)


def seats_out(s: Record, r: Record) -> int:
    return int(s.out_)


@inline_checked
def next_seat(s: Record, seat: int) -> int:
    """The next round the table that is still in. With two seats, it is the opponent."""
    following = seat
    for _ in range(1, s.seats_):
        following = following + 1 if following + 1 < s.seats_ else 0
        if is_in(s, following):
            return int(following)
    return int((seat + 1) % s.seats_)


@inline_checked
def team_of(s: Record, seat: int) -> int:
    """Partners sit apart, so the teams take turns."""
    return int(seat if seat < s.teams_ else seat % s.teams_)  # Dividing is slow.


@inline_checked
def _round_the_table(s: Record, first: int, places: int) -> np.ndarray:
    listed, found = np.empty(places, np.int64), 0
    for step in range(places):
        listed[found] = (first + step) % s.seats_
        found += int(is_in(s, listed[found]))
    return listed[:found]


@inline_checked
def seats(s: Record, first: int = 0) -> np.ndarray:
    """A list of the seats that are still in, once round the table."""
    return _round_the_table(s, first, s.seats_)


@inline_checked
def others(s: Record, seat: int) -> np.ndarray:
    """The same without this seat, starting after it."""
    return _round_the_table(s, seat + 1, s.seats_ - 1)


def turns(s: Record, first: int = 0, limit: int = NO_LIMIT) -> Iterator[int]:
    """For a `for` loop: round and round the table, past those who are out, until one team is left.

    After `limit` turns for each seat, the game ends in a stalemate.
    """
    raise InputError("Use turns in a game that has `rules`, as in: for me in turns(s):")


@inline_checked
def new_turn(s: Record, seat: int = NOBODY) -> None:
    """Count a turn, in a game that does not use `turns`."""
    s.turn += 1
    s.turn_seat_ = seat
    events.report(events.TURN, seat, events.NOWHERE, 0, s.turn, EVERYONE)


@inline_checked
def end_turn(s: Record) -> None:
    """The same once a turn is over, so that `s.turn` is the number of turns finished."""
    s.turn += 1


@inline_checked
def begin_turns(s: Record, first: int) -> None:
    check_seat(s, first)
    s.turn_seat_ = (first - 1) % s.seats_


@inline_checked
def next_turn(s: Record, limit: int) -> int:
    """The seat whose turn now begins, or NOBODY."""
    if s.ended_ or (s.out_ and count_bits(_teams_still_in(s)) < min(s.teams_, 2)):
        return NOBODY
    if limit != NO_LIMIT and s.turn >= limit * s.seats_:
        end_in_stalemate(s)
        return NOBODY
    new_turn(s, next_seat(s, s.turn_seat_))
    return int(s.turn_seat_)


@inline_checked
def finish(s: Record) -> None:
    """End the game with the rewards as they stand. The first ending stands, whatever follows it."""
    s.mover, s.ended_ = NOBODY, 1


@inline_checked
def _share_the_win(s: Record, winners: int, amount: float) -> None:
    """A fair share of the win is worth 0, and all of it `amount`. `winners` has a bit a team."""
    if not s.ended_ and 0 < count_bits(winners) < s.teams_:
        won, lost = float(amount), -float(amount)
        if s.teams_ > 2:
            won = amount * (s.teams_ * (1 / count_bits(winners)) - 1) / (s.teams_ - 1)
            lost = -amount / (s.teams_ - 1)
        for seat in range(max(s.seats_, s.teams_)):
            s.reward[seat] = won if winners >> team_of(s, seat) & 1 else lost
    finish(s)


@inline_checked
def _decide(s: Record, seat: int, wins: bool, amount: float) -> None:
    if not 0 <= seat < max(s.seats_, s.teams_):
        raise RulesError("The winner or loser is not one of the seats.")
    if s.teams_ == 1 and not s.ended_:
        s.reward[0] = amount if wins else -amount
    team = 1 << team_of(s, seat)
    _share_the_win(s, team if wins else (1 << s.teams_) - 1 - team, amount)


@inline_checked
def win(s: Record, seat: int, amount: float = 1.0) -> None:
    """The seat wins, with its team."""
    _decide(s, seat, True, amount)


@inline_checked
def lose(s: Record, seat: int, amount: float = 1.0) -> None:
    """The seat loses, with its team. Any others share the win."""
    _decide(s, seat, False, amount)


@inline_checked
def _teams_still_in(s: Record) -> int:
    teams = 0
    for seat in range(max(s.seats_, s.teams_)):
        teams |= (1 - (s.out_ >> seat & 1)) << team_of(s, seat)
    return int(teams)


@inline_checked
def _team_total(s: Record, scores: np.ndarray, team: int) -> float:
    """The scores may be by team or by seat."""
    total = float(scores[team])
    for partner in range(team + s.teams_, min(len(scores), s.seats_), s.teams_):
        total += scores[partner]
    return total


@inline_checked
def _highest(s: Record, teams: int, scores: np.ndarray) -> int:
    best = -math.inf
    for team in range(s.teams_):
        if teams >> team & 1:
            best = max(best, _team_total(s, scores, team))
    for team in range(s.teams_):
        if teams >> team & 1 and _team_total(s, scores, team) < best:
            teams &= ~(1 << team)
    return teams


@inline_checked
def higher_wins(s: Record, scores: np.ndarray, tie_break: np.ndarray | None = None) -> None:
    """Of those still in, the highest score wins, then the highest `tie_break`. Ties are shared."""
    if s.teams_ == 1:
        raise RulesError(
            "A cooperative game has no highest player. End it with win, lose or finish."
        )
    winners = _highest(s, _teams_still_in(s), scores)
    if tie_break is not None:
        winners = _highest(s, winners, tie_break)
    _share_the_win(s, winners, 1.0)


@inline_checked
def survivors_win(s: Record) -> None:
    """Those who are still in share the win."""
    if not s.ended_:
        _share_the_win(s, _teams_still_in(s), 1.0)


@inline_checked
def end_in_stalemate(s: Record) -> None:
    s.stalemate |= s.ended_ == 0
    finish(s)


ENDINGS = finish, win, lose, higher_wins, survivors_win, end_in_stalemate, next_turn
