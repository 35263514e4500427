"""Wuxia Pian's rules. docs/games/wuxia-pian.md has them in words, with our readings.

A *kind* is a row of the card table, and each place holds a count of each kind. A win is +1, a
loss -1 and a stalemate 0.
"""

import numpy as np

from deckwright.engine import cards
from deckwright.engine.chance import choose, pick
from deckwright.engine.contract import end_in_stalemate, state_record, win
from deckwright.engine.jit import rare_rule, rule
from deckwright.engine.records import Record
from deckwright.games.wuxia_pian.settings import FOR_ANY_STYLE, TO_DRAFT, TO_DRAW
from deckwright.games.wuxia_pian.tables import MOST_KINDS

PASS, REST, DO_NOT_CONVERT, CONVERT, FIRST_CARD = range(5)  # The warriors follow the cards.
COIN_STREAM, WARRIOR_STREAM = 2, 3  # Streams 0 and 1 are the seats' decks.

PLACES = 6
# KNOWN is no place of its own: it counts the cards in hand that the opponent can work out.
DECK, HAND, FACE_UP, FACE_DOWN, DISCARDS, KNOWN = range(PLACES)

STATE = state_record(
    drafting=bool,
    converting=bool,
    has_played=bool,  # In this turn.
    first_round=bool,  # Of this combat.
    faster=int,
    initiative=int,
    actions=int,
    warrior=(int, 2),  # Its row of the warrior table.
    life=(int, 2),
    chi=(int, 2),
    points=(int, 2),
    # Sums over each seat's face-up cards.
    attack=(int, 2),
    defence=(int, 2),
    damage=(int, 2),
    size=(np.int16, 2, PLACES),  # By seat and place.
    bags=(np.int16, 2 * PLACES * MOST_KINDS),  # Packed to the table's size: see `bag`.
)


@rule
def bag(s: Record, r: Record, seat: int, place: int) -> np.ndarray:
    """The copies of each kind in one of a seat's places."""
    return cards.packed_bag(s.bags, PLACES * seat + place, r.kinds)


@rule
def move(s: Record, r: Record, seat: int, kind: int, source: int, target: int, copies: int) -> None:
    bag(s, r, seat, source)[kind] -= copies
    bag(s, r, seat, target)[kind] += copies
    s.size[seat, source] -= copies
    s.size[seat, target] += copies
    if source == FACE_UP or target == FACE_UP:
        change = copies if target == FACE_UP else -copies
        s.attack[seat] += change * r.card.attack[kind]
        s.defence[seat] += change * r.card.defence[kind]
        s.damage[seat] += change * r.card.damage[kind]


@rule
def move_all(s: Record, r: Record, seat: int, source: int, target: int) -> None:
    """Empty one place into the deck or the discards."""
    cards.pour_bag(bag(s, r, seat, source), bag(s, r, seat, target))
    s.size[seat, target] += s.size[seat, source]
    s.size[seat, source] = 0
    if source == FACE_UP:
        s.attack[seat] = s.defence[seat] = s.damage[seat] = 0


@rule
def cards_to_draw(s: Record, seat: int) -> int:
    return int(s.size[seat, DECK]) + int(s.size[seat, DISCARDS])


@rule
def draw(s: Record, r: Record, chance: Record, seat: int, wanted: int) -> None:
    for _ in range(min(wanted, cards_to_draw(s, seat))):
        if s.size[seat, DECK] == 0:
            move_all(s, r, seat, DISCARDS, DECK)
        move(s, r, seat, choose(chance, seat, bag(s, r, seat, DECK)), DECK, HAND, 1)
        if s.size[seat, DECK] == 0:  # Now every unseen card must be in the hand.
            for kind in range(r.kinds):
                bag(s, r, seat, KNOWN)[kind] = bag(s, r, seat, HAND)[kind]


@rule
def highest(held: np.ndarray, column: np.ndarray) -> int:
    """The kind in the bag that is highest in this column; of equals, the earlier row."""
    best, best_number = 0, -1
    for kind in range(len(held)):
        if held[kind] > 0 and column[kind] > best_number:
            best, best_number = kind, column[kind]
    return best


@rule
def refresh(s: Record, r: Record, seat: int, wanted: int) -> None:
    for _ in range(min(wanted, int(s.size[seat, FACE_DOWN]))):
        move(s, r, seat, highest(bag(s, r, seat, FACE_DOWN), r.card.damage), FACE_DOWN, FACE_UP, 1)


@rule
def hit_damage(s: Record, r: Record, seat: int) -> int:
    return int(r.warrior.damage[s.warrior[seat]] + s.damage[seat])


@rule
def bring_fresh_warrior(s: Record, r: Record, seat: int) -> None:
    s.life[seat], s.chi[seat] = r.warrior.life[s.warrior[seat]], r.warrior.chi[s.warrior[seat]]


@rule
def begin_turn(s: Record, seat: int) -> None:
    s.mover, s.converting, s.actions, s.has_played = seat, False, 1, False


@rule
def offer_convert(s: Record, r: Record, already_asked: int) -> None:
    """Go on through the Convert step in initiative order, and after it to the first turn."""
    if r.convert.round or (r.convert.combat and s.first_round):
        for order in range(already_asked, 2):
            seat = s.initiative ^ order
            if s.chi[seat] >= 1 and cards_to_draw(s, seat) > 0:
                s.mover, s.converting = seat, True
                return
    begin_turn(s, s.initiative)


@rule
def begin_combat(s: Record, r: Record, chance: Record) -> None:
    edge = r.warrior.speed[s.warrior[1]] - r.warrior.speed[s.warrior[0]]
    s.faster = pick(chance, COIN_STREAM, 2) if edge == 0 else int(edge > 0)
    s.initiative, s.first_round = s.faster, True
    offer_convert(s, r, 0)


@rule
def hits(r: Record, attack: int, defence: int) -> bool:
    return bool(attack >= r.min_attack and defence <= attack)


@rule
def strike(s: Record, r: Record, seat: int) -> bool:
    """Whether the target falls."""
    target = 1 - seat
    if not hits(r, s.attack[seat], s.defence[target]):
        if r.blocks_wear_out and s.attack[seat] >= r.min_attack:
            block = highest(bag(s, r, target, FACE_UP), r.card.defence)
            move(s, r, target, block, FACE_UP, FACE_DOWN, 1)
        return False
    s.life[target] -= hit_damage(s, r, seat)
    if s.damage[seat] > 0:
        for kind in range(r.kinds):
            if r.card.damage[kind] > 0:
                move(s, r, seat, kind, FACE_UP, FACE_DOWN, int(bag(s, r, seat, FACE_UP)[kind]))
    return bool(s.life[target] <= 0)


@rule
def clear_after_fall(s: Record, r: Record, winner: int) -> None:
    for seat in range(2):
        if seat != winner or not r.winner_keeps_cards:
            move_all(s, r, seat, FACE_UP, DISCARDS)
            move_all(s, r, seat, FACE_DOWN, DISCARDS)
        if seat != winner or not r.winner_stays:
            bring_fresh_warrior(s, r, seat)


@rule
def finish_round(s: Record, r: Record, chance: Record) -> None:
    s.turn += 1
    fall = False
    for seat in (s.faster, 1 - s.faster):
        if strike(s, r, seat):
            s.points[seat] += 1
            if s.points[seat] == r.victory_points:
                win(s, seat)
                return
            clear_after_fall(s, r, seat)
            fall = True
            break
    if s.turn >= r.max_rounds:
        end_in_stalemate(s)
    elif fall:
        begin_combat(s, r, chance)
    else:
        s.initiative, s.first_round = 1 - s.initiative, False
        offer_convert(s, r, 0)


@rule
def play_card(s: Record, r: Record, chance: Record, kind: int) -> None:
    seat = s.mover
    s.chi[seat] -= r.card.cost[kind]
    move(s, r, seat, kind, HAND, FACE_UP, 1)
    bag(s, r, seat, KNOWN)[kind] = max(bag(s, r, seat, KNOWN)[kind] - 1, 0)
    s.has_played = True
    s.actions += r.card.actions[kind] if r.extra_actions else 0
    draw(s, r, chance, seat, r.card.draw[kind])
    refresh(s, r, seat, r.card.refresh[kind])


@rule
def copies_in_deck(s: Record, r: Record, seat: int, kind: int) -> int:
    if r.list_size[seat]:
        return int(r.deck_list[seat, kind])
    style = r.card.style[kind]
    in_style = (style == FOR_ANY_STYLE) | (style == r.warrior.style[s.warrior[seat]])
    return int(r.card.copies[kind]) if in_style else 0


@rare_rule
def seat_warriors(s: Record, r: Record, chance: Record) -> None:
    """Go on through the draft, and after it deal."""
    for seat in range(2):
        if s.warrior[seat] == TO_DRAW:
            s.warrior[seat] = pick(chance, WARRIOR_STREAM, r.warrior_count)
        s.mover, s.drafting = seat, s.warrior[seat] == TO_DRAFT
        if s.drafting:
            return
    for seat in range(2):
        for kind in range(r.kinds):
            bag(s, r, seat, DECK)[kind] = copies = copies_in_deck(s, r, seat, kind)
            s.size[seat, DECK] += copies
        bring_fresh_warrior(s, r, seat)
        draw(s, r, chance, seat, r.hand_size)
    begin_combat(s, r, chance)


def start(s: Record, r: Record, chance: Record) -> None:
    s.warrior[0], s.warrior[1] = r.warrior_row[0], r.warrior_row[1]
    seat_warriors(s, r, chance)


def legal(s: Record, r: Record, options: Record) -> None:
    if s.drafting:
        for warrior in range(r.warrior_count):
            cards.offer(options, FIRST_CARD + r.kinds + warrior)
        return
    if s.converting:
        cards.offer(options, DO_NOT_CONVERT)
        cards.offer(options, CONVERT)
        return
    cards.offer(options, PASS)
    cards.offer(options, REST, r.rest and (r.rest_after_play or not s.has_played))
    if s.size[s.mover, HAND] > 0:
        hand = bag(s, r, s.mover, HAND)
        cards.offer_affordable(options, FIRST_CARD, hand, r.card.cost, s.chi[s.mover])


def play(s: Record, r: Record, chance: Record, action: int) -> None:
    seat = s.mover
    if s.drafting:
        s.warrior[seat] = action - FIRST_CARD - r.kinds
        seat_warriors(s, r, chance)
        return
    if s.converting:
        if action == CONVERT:
            s.chi[seat] -= 1
            draw(s, r, chance, seat, 1)
        offer_convert(s, r, 1 if seat == s.initiative else 2)
        return
    s.actions = 0 if action == PASS else s.actions - 1
    if action == REST:
        s.chi[seat] += 1
    elif action >= FIRST_CARD:
        play_card(s, r, chance, action - FIRST_CARD)
    if s.actions > 0:
        return
    if seat == s.initiative:
        begin_turn(s, 1 - seat)
    else:
        finish_round(s, r, chance)
