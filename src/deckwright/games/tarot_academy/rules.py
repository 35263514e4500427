"""Tarot Academy's turns. docs/games/tarot-academy.md has them in words, with our readings.

A win is +1, a loss -1 and a draw 0.
"""

from deckwright.engine import cards
from deckwright.engine.chance import pick
from deckwright.engine.contract import NOBODY, end_in_stalemate, win
from deckwright.engine.jit import rare_rule, rule
from deckwright.engine.records import Record
from deckwright.games.tarot_academy import powers
from deckwright.games.tarot_academy.settings import HEROES
from deckwright.games.tarot_academy.state import (
    DRAFTING,
    DRAW,
    FIRST_HERO,
    HERO_STREAM,
    NO_CARD,
    PLAYING,
    POWER,
    attacker,
    cards_to_draw,
    discard,
    draw,
    restrains,
    value_now,
)

HERO_COUNT = len(HEROES)
TO_DRAFT, BY_LOT = HERO_COUNT, HERO_COUNT + 1  # In place of a hero.
DRAWN_BY_CHOICE = 2


@rule
def defence_value(s: Record, r: Record, card: int) -> int:
    if s.powered and powers.power_of(s, s.mover) == powers.EMPEROR:
        return int(s.attack_value)
    return value_now(s, r, card)


@rule
def losses(s: Record, r: Record, defence: int) -> tuple[int, int]:
    """The health that the attacker loses, and the health that the defender loses."""
    attack, a, d = s.attack, s.attack_value, defence_value(s, r, defence)
    if r.scoring.elements:
        return int(restrains(defence, attack)), int(restrains(attack, defence))
    if restrains(attack, defence):
        return 0, a
    if restrains(defence, attack):
        return (0, max(a - d, 0)) if r.restraining_defence.soak else (max(d - a, 0), 0)
    if r.neutral_defence.ignored:
        return 0, a
    if r.neutral_defence.cancels:
        return 0, 0
    return max(d - a, 0), max(a - d, 0)


@rule
def refill(s: Record, r: Record, chance: Record, seat: int, most: int) -> None:
    if s.hanged[seat] and r.hanged_man.refill and cards_to_draw(s, r) > 0:
        s.hanged[seat] = 0
    else:
        draw(s, r, chance, seat, min(most, r.hand_size - cards.count(s.hand[seat])))


@rule
def can_draw(s: Record, r: Record) -> bool:
    return bool(cards.count(s.hand[s.mover]) < r.hand_size and cards_to_draw(s, r) > 0)


@rule
def end_on_health(s: Record) -> None:
    if s.health[0] == s.health[1]:
        s.mover = NOBODY
    else:
        win(s, 0 if s.health[0] > s.health[1] else 1)


@rule
def end_turn(s: Record, r: Record, chance: Record) -> None:
    while True:
        s.turn += 1
        s.mover = attacker(s)
        if min(s.health[0], s.health[1]) <= 0:
            end_on_health(s)
        elif r.refill.auto:
            for seat in (1 - attacker(s), attacker(s)):
                if cards.count(s.hand[seat]) <= r.refill_at:
                    refill(s, r, chance, seat, r.hand_size)
            if cards.count(s.hand[0]) == 0 or cards.count(s.hand[1]) == 0:
                end_on_health(s)
        if s.mover == NOBODY:
            return
        skipped = s.hanged[s.mover] and r.hanged_man.attack
        if not skipped and cards.count(s.hand[s.mover]) == 0 and not can_draw(s, r):
            end_on_health(s)
        elif s.turn >= r.max_turns:
            end_in_stalemate(s)
        elif skipped:
            s.hanged[s.mover] = 0
            continue
        return


@rule
def attack_with(s: Record, r: Record, card: int) -> None:
    seat = s.mover
    cards.remove(s.hand[seat], card)
    s.attack, s.attack_value, s.mover = card, value_now(s, r, card), 1 - seat
    s.face_down = s.powered and powers.power_of(s, seat) == powers.HIGH_PRIESTESS
    if not s.face_down:
        cards.remove(s.exposed, card)
        s.last_played[seat], s.last_value[seat] = card, s.attack_value


@rule
def defend_with(s: Record, r: Record, card: int) -> None:
    seat, other = s.mover, 1 - s.mover
    if card == NO_CARD:
        s.health[seat] -= 1 if r.scoring.elements else s.attack_value
        s.last_value[seat] = 0
    else:
        attacker_loss, defender_loss = losses(s, r, card)
        s.health[other] -= attacker_loss
        s.health[seat] -= defender_loss
        s.last_value[seat] = defence_value(s, r, card)
        cards.remove(s.hand[seat], card)
        discard(s, r, card)
    s.last_played[seat], s.last_played[other], s.last_value[other] = card, s.attack, s.attack_value
    discard(s, r, s.attack)
    cards.fill(s.arrived, 0)
    s.attack, s.attack_value, s.face_down = NO_CARD, 0, False


@rare_rule
def seat_heroes(s: Record, r: Record, chance: Record) -> None:
    """Go on through the draft, and after it deal."""
    for seat in range(2):
        if s.hero[seat] == BY_LOT:
            s.hero[seat] = pick(chance, HERO_STREAM, HERO_COUNT)
        if s.hero[seat] == TO_DRAFT:
            s.mover, s.step = seat, DRAFTING
            return
    s.mover, s.step = 0, PLAYING
    for seat in range(2):
        s.health[seat], s.uses[seat] = r.starting_health[seat, s.hero[seat]], r.power_uses
        draw(s, r, chance, seat, r.hand_size)


def start(s: Record, r: Record, chance: Record) -> None:
    cards.fill(s.deck, r.deck_size)
    s.attack = NO_CARD
    for seat in range(2):
        s.last_played[seat], s.hero[seat] = NO_CARD, r.hero[seat]
    seat_heroes(s, r, chance)


def legal(s: Record, r: Record, options: Record) -> None:
    if s.step == PLAYING:
        cards.offer_each(options, 0, s.hand[s.mover])
        if r.refill.choice and s.attack == NO_CARD and not s.powered:
            cards.offer(options, r.deck_size + DRAW, can_draw(s, r))
        if r.has_powers:
            cards.offer(options, r.deck_size + POWER, powers.can_use(s, r))
    elif s.step == DRAFTING:
        for hero in range(HERO_COUNT):
            cards.offer(options, r.deck_size + FIRST_HERO + hero)
    else:
        powers.offer_targets(s, options)


def play(s: Record, r: Record, chance: Record, action: int) -> None:
    if s.step == DRAFTING:
        s.hero[s.mover] = action - r.deck_size - FIRST_HERO
        seat_heroes(s, r, chance)
    elif s.step != PLAYING:
        powers.choose_target(s, r, chance, action)
    elif action == r.deck_size + POWER:
        powers.use(s, r, chance)
    else:
        if action == r.deck_size + DRAW:
            refill(s, r, chance, s.mover, DRAWN_BY_CHOICE)
        elif s.attack != NO_CARD:
            defend_with(s, r, action)
        else:
            attack_with(s, r, action)
            if cards.count(s.hand[s.mover]) == 0:
                defend_with(s, r, NO_CARD)
        s.powered = False
        if s.attack == NO_CARD:
            end_turn(s, r, chance)
