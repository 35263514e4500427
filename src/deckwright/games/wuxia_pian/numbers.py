"""Wuxia Pian's named numbers."""

import numpy as np

from deckwright.engine.contract import Numbers
from deckwright.engine.jit import rule
from deckwright.engine.records import Record
from deckwright.games.wuxia_pian.rules import (
    CONVERT,
    FACE_DOWN,
    FIRST_CARD,
    HAND,
    PASS,
    REST,
    bag,
    hit_damage,
    hits,
)

NUMBERS = Numbers()


@rule
def printed(s: Record, column: np.ndarray, action: int) -> int:
    return int(column[action - FIRST_CARD]) if action >= FIRST_CARD and not s.drafting else 0


@NUMBERS.situation
def converting(s: Record, r: Record) -> int:
    """1 in the Convert step"""
    return int(s.converting)


@NUMBERS.situation
def actions_left(s: Record, r: Record) -> int:
    """actions left in my turn"""
    return int(s.actions)


@NUMBERS.situation
def am_faster(s: Record, r: Record) -> int:
    """1 if I strike first"""
    return int(s.faster == s.mover)


@NUMBERS.situation
def have_initiative(s: Record, r: Record) -> int:
    """1 if I act first in this round"""
    return int(s.initiative == s.mover)


@NUMBERS.situation
def point_lead(s: Record, r: Record) -> int:
    """my points minus the opponent's"""
    return int(s.points[s.mover] - s.points[1 - s.mover])


@NUMBERS.situation
def my_life(s: Record, r: Record) -> int:
    """my life"""
    return int(s.life[s.mover])


@NUMBERS.situation
def their_life(s: Record, r: Record) -> int:
    """the opponent's life"""
    return int(s.life[1 - s.mover])


@NUMBERS.situation
def my_chi(s: Record, r: Record) -> int:
    """my chi"""
    return int(s.chi[s.mover])


@NUMBERS.situation
def their_chi(s: Record, r: Record) -> int:
    """the opponent's chi"""
    return int(s.chi[1 - s.mover])


@NUMBERS.situation
def my_cards(s: Record, r: Record) -> int:
    """cards in my hand"""
    return int(s.size[s.mover, HAND])


@NUMBERS.situation
def their_cards(s: Record, r: Record) -> int:
    """cards in the opponent's hand"""
    return int(s.size[1 - s.mover, HAND])


@NUMBERS.situation
def my_face_down(s: Record, r: Record) -> int:
    """my face-down cards"""
    return int(s.size[s.mover, FACE_DOWN])


@NUMBERS.situation
def attack_margin(s: Record, r: Record) -> int:
    """my attack minus their defence; 0 is enough to hit"""
    return int(s.attack[s.mover] - s.defence[1 - s.mover])


@NUMBERS.situation
def defence_margin(s: Record, r: Record) -> int:
    """my defence minus their attack; 1 is enough to block"""
    return int(s.defence[s.mover] - s.attack[1 - s.mover])


@NUMBERS.situation
def my_damage(s: Record, r: Record) -> int:
    """life that my hit would take"""
    return 0 if s.drafting else hit_damage(s, r, s.mover)


@NUMBERS.situation
def their_damage(s: Record, r: Record) -> int:
    """life that their hit would take"""
    return 0 if s.drafting else hit_damage(s, r, 1 - s.mover)


@NUMBERS.option
def is_play(s: Record, r: Record, action: int) -> int:
    """1 if it plays a card"""
    return int(action >= FIRST_CARD and not s.drafting)


@NUMBERS.option
def is_rest(s: Record, r: Record, action: int) -> int:
    """1 for resting"""
    return int(action == REST)


@NUMBERS.option
def is_pass(s: Record, r: Record, action: int) -> int:
    """1 for passing"""
    return int(action == PASS)


@NUMBERS.option
def is_convert(s: Record, r: Record, action: int) -> int:
    """1 for paying 1 chi to draw a card"""
    return int(action == CONVERT)


@NUMBERS.option
def cost(s: Record, r: Record, action: int) -> int:
    """the card's printed cost, or 0"""
    return printed(s, r.card.cost, action)


@NUMBERS.option
def attack(s: Record, r: Record, action: int) -> int:
    """the card's printed attack, or 0"""
    return printed(s, r.card.attack, action)


@NUMBERS.option
def defence(s: Record, r: Record, action: int) -> int:
    """the card's printed defence, or 0"""
    return printed(s, r.card.defence, action)


@NUMBERS.option
def damage(s: Record, r: Record, action: int) -> int:
    """the card's printed damage, or 0"""
    return printed(s, r.card.damage, action)


@NUMBERS.option
def actions(s: Record, r: Record, action: int) -> int:
    """the card's printed actions, or 0"""
    return printed(s, r.card.actions, action)


@NUMBERS.option
def draw(s: Record, r: Record, action: int) -> int:
    """the card's printed draw, or 0"""
    return printed(s, r.card.draw, action)


@NUMBERS.option
def refresh(s: Record, r: Record, action: int) -> int:
    """the card's printed refresh, or 0"""
    return printed(s, r.card.refresh, action)


@NUMBERS.option
def damage_dealt(s: Record, r: Record, action: int) -> int:
    """life that I would take if I struck with the card's numbers added"""
    lands = hits(r, s.attack[s.mover] + attack(s, r, action), s.defence[1 - s.mover])
    return my_damage(s, r) + damage(s, r, action) if lands else 0


@NUMBERS.option
def damage_taken(s: Record, r: Record, action: int) -> int:
    """life that I would lose if they struck with the card's numbers added"""
    lands = hits(r, s.attack[1 - s.mover], s.defence[s.mover] + defence(s, r, action))
    return their_damage(s, r) if lands else 0


@NUMBERS.option
def affordable_after(s: Record, r: Record, action: int) -> int:
    """other cards now in my hand that I could still pay for"""
    chi = my_chi(s, r) - cost(s, r, action) + is_rest(s, r, action) - is_convert(s, r, action)
    affordable = 0
    for kind in range(r.kinds):
        others = int(bag(s, r, s.mover, HAND)[kind]) - (1 if action == FIRST_CARD + kind else 0)
        affordable += others if r.card.cost[kind] <= chi else 0
    return affordable
