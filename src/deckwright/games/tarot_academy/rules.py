"""Tarot Academy's core rules. docs/games/tarot-academy.md has them in words, with our readings.

An action is the card to play. Cards are numbered by value, then element, so that the lowest action
among equals is the earlier element. A win is +1, a loss -1 and a draw 0.
"""

from deckwright.engine import cards
from deckwright.engine.cards import card_set
from deckwright.engine.contract import NOBODY, end_in_stalemate, state_record, win
from deckwright.engine.jit import rule
from deckwright.engine.records import Record
from deckwright.games.tarot_academy.settings import HIGHEST_TOP_VALUE

ELEMENTS = ("cups", "torches", "swords", "pentacles")
MOST_CARDS = 4 * HIGHEST_TOP_VALUE
NO_CARD = -1

DECK_STREAM = 0

STATE = state_record(
    attack=int,  # The card that waits for a defence.
    health=(int, 2),
    last_played=(int, 2),
    hand=card_set(MOST_CARDS, 2),
    deck=card_set(MOST_CARDS),
    discards=card_set(MOST_CARDS),
    exposed=card_set(MOST_CARDS),  # Cards in hand that the opponent can work out.
)


@rule
def value_of(card: int) -> int:
    return card // 4 + 1


@rule
def element_of(card: int) -> int:
    return card % 4


@rule
def restrains(card: int, other: int) -> bool:
    return element_of(other) == (element_of(card) + 1) % 4


@rule
def attacker(s: Record) -> int:
    return int(s.turn % 2)


@rule
def losses(r: Record, attack: int, defence: int) -> tuple[int, int]:
    """The health that the attacker loses, and the health that the defender loses."""
    a, d = value_of(attack), value_of(defence)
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
def draw_up(s: Record, r: Record, chance: Record, seat: int) -> None:
    for _ in range(r.hand_size - cards.count(s.hand[seat])):
        if cards.count(s.deck) == 0:
            if r.empty_deck.end:
                return
            cards.pour(s.discards, s.deck)
        cards.add(s.hand[seat], cards.draw(chance, DECK_STREAM, s.deck))
        if cards.count(s.deck) == 0:  # Now every unseen card must be in the other hand.
            cards.add_all(s.exposed, s.hand[0])
            cards.add_all(s.exposed, s.hand[1])


@rule
def end_on_health(s: Record) -> None:
    if s.health[0] == s.health[1]:
        s.mover = NOBODY
    else:
        win(s, 0 if s.health[0] > s.health[1] else 1)


@rule
def finish_turn(s: Record, r: Record, chance: Record, defence: int) -> None:
    defender = s.mover
    attacker_loss, defender_loss = losses(r, s.attack, defence)
    s.health[1 - defender] -= attacker_loss
    s.health[defender] -= defender_loss
    cards.add(s.discards, s.attack)
    cards.add(s.discards, defence)
    s.attack = NO_CARD
    s.turn += 1
    if min(s.health[0], s.health[1]) <= 0:
        end_on_health(s)
        return
    for seat in (1 - defender, defender):
        if cards.count(s.hand[seat]) <= r.refill_at:
            draw_up(s, r, chance, seat)
    if cards.count(s.hand[0]) == 0 or cards.count(s.hand[1]) == 0:
        end_on_health(s)
    elif s.turn >= r.max_turns:
        end_in_stalemate(s)


def start(s: Record, r: Record, chance: Record) -> None:
    cards.fill(s.deck, 4 * r.top_value)
    s.attack = NO_CARD
    for seat in range(2):
        s.health[seat] = r.health
        s.last_played[seat] = NO_CARD
        draw_up(s, r, chance, seat)


def legal(s: Record, r: Record, options: Record) -> None:
    cards.offer_each(options, 0, s.hand[s.mover])


def play(s: Record, r: Record, chance: Record, card: int) -> None:
    cards.remove(s.hand[s.mover], card)
    cards.remove(s.exposed, card)
    s.last_played[s.mover] = card
    if s.attack == NO_CARD:
        s.attack = card
        s.mover = 1 - s.mover
    else:
        finish_turn(s, r, chance, card)  # The defender attacks next, so the mover stays.
