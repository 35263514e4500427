"""A character's cards: what they are worth, and the deck that is also a life. `c` is one."""

import numpy as np

from deckwright.engine import cards
from deckwright.engine.jit import rare_rule, rule
from deckwright.engine.records import Record
from deckwright.games.magicians.state import (
    ACE,
    JACK,
    JOKER,
    MOST_CARDS,
    SPELLS,
    card_in_play,
    put_in_play,
    put_under,
    rank_of,
    suit_of,
    take_first,
)

HIGHEST_CAP = 11


def _playable(suit: int, cap: int) -> cards.Cards:
    over_the_cap = range(max(cap - 1, 0), JACK)  # Ranks: the number n has rank n - 2.
    allowed = (c for c in range(MOST_CARDS) if suit_of(c) == suit or rank_of(c) not in over_the_cap)
    return cards.set_of(allowed, MOST_CARDS)


# By the trait's suit and the cap on the other suits.
PLAYABLE = np.array([[_playable(suit, cap) for cap in range(HIGHEST_CAP + 1)] for suit in range(4)])


@rule
def off_suit_cap(s: Record, r: Record) -> int:
    return max(int(r.trait_score[s.trait]) - 1, 2) if r.suit_restriction else HIGHEST_CAP


@rule
def worth_under(r: Record, card: int, cap: int) -> int:
    """What the card adds under this cap, or 0 if it cannot be played."""
    rank = rank_of(card)
    if rank == ACE:
        return 11 if cap == HIGHEST_CAP else 1
    if rank >= JACK:
        return min(int(r.level), cap)
    return rank + 2 if rank + 2 <= cap else 0


@rule
def is_on_suit(c: Record, card: int, suit: int) -> bool:
    return suit_of(card) == suit or rank_of(card) == JOKER or cards.holds(c.prepared, card)


@rule
def worth_of(s: Record, r: Record, c: Record, card: int, suit: int) -> int:
    return worth_under(r, card, HIGHEST_CAP if is_on_suit(c, card, suit) else off_suit_cap(s, r))


@rule
def check_suit(s: Record, r: Record, c: Record) -> int:
    if s.trait == SPELLS and c.pile_run:
        return suit_of(int(c.pile_top))
    return int(r.trait_suit[s.trait])


@rule
def begin_total(s: Record, r: Record, c: Record) -> None:
    c.total = r.trait_score[s.trait] + (int(c.pile_run) if s.trait == SPELLS else 0)
    c.soft_aces = c.slack = 0


@rule
def lowest_worth(card: int, worth: int) -> int:
    if rank_of(card) == ACE:
        return min(worth, 1)
    return min(worth, 2) if rank_of(card) >= JACK else worth


@rule
def add_to_total(c: Record, card: int, worth: int) -> None:
    c.total += worth
    if rank_of(card) == ACE:
        c.soft_aces += 1 if worth == 11 else 0
    else:
        c.slack += worth - lowest_worth(card, worth)


@rule
def lowest_total(c: Record) -> int:
    return int(c.total - 10 * c.soft_aces - c.slack)


@rule
def is_bust(r: Record, c: Record) -> bool:
    return bool(0 < r.bust_at < lowest_total(c))


@rule
def standing_total(r: Record, c: Record) -> int:
    """The highest total that does not bust, or failing that the lowest."""
    if r.bust_at == 0:
        return int(c.total)
    for lowered in range(c.soft_aces + 1):
        if c.total - 10 * lowered - c.slack <= r.bust_at:
            return int(min(c.total - 10 * lowered, r.bust_at))
    return lowest_total(c)


@rule
def lay_down(c: Record, card: int) -> None:
    if cards.holds(c.prepared, card):
        cards.move(card, c.prepared, c.cast)
    cards.remove(c.hand, card)
    cards.remove(c.known, card)
    put_in_play(c.under, card)


@rule
def deck_size(c: Record) -> int:
    return int(c.top_size) + cards.count(c.shuffled) + int(c.under.size)


@rule
def take_below_omens(c: Record, chance: Record) -> int:
    if cards.count(c.shuffled) > 0:
        return cards.draw(chance, int(c.stream), c.shuffled)
    card = take_first(c.under)
    cards.add(c.known, card)
    return card


@rule
def take_top_card(c: Record, chance: Record) -> int:
    if c.top_size == 0:
        return take_below_omens(c, chance)
    card = int(c.top[0])
    c.top[0], c.top[1], c.top[2] = c.top[1], c.top[2], 0
    c.top_size -= 1
    return card


@rule
def burn(c: Record, chance: Record) -> int:
    card = take_top_card(c, chance)
    cards.add(c.discards, card)
    cards.remove(c.known, card)
    return card


@rule
def cards_to_draw(r: Record, c: Record) -> int:
    return deck_size(c) + (0 if r.life_force else cards.count(c.discards))


@rule
def draw(r: Record, c: Record, chance: Record, wanted: int) -> None:
    for _ in range(min(wanted, cards_to_draw(r, c))):
        if deck_size(c) == 0:
            if cards.count(c.prepared) == 0:  # Or some of the unseen cards might be those.
                cards.add_all(c.known, c.hand)
            cards.pour(c.discards, c.shuffled)
        cards.add(c.hand, take_top_card(c, chance))


@rule
def settle(r: Record, c: Record, chance: Record, succeeded: bool, loss: int) -> bool:
    """Clear the cards in play, pay the loss and draw up. It is true if that Takes Out."""
    played, first, c.under.in_play = c.under.in_play, c.under.size, 0
    for place in range(first, first + played):
        card = card_in_play(c.under, place - c.under.size)
        if succeeded and not cards.holds(c.cast, card):
            put_under(c.under, card)
        else:
            cards.add(c.discards, card)
    c.cast[0] = 0
    lethal = r.lethal_damage and loss > deck_size(c)
    for _ in range(min(loss, deck_size(c)) if r.life_force else 0):
        burn(c, chance)
    draw(r, c, chance, r.hand_limit - cards.count(c.hand))
    c.taken_out = r.life_force and (lethal or cards.count(c.hand) < r.hand_limit)
    return bool(c.taken_out)


@rare_rule
def rest(r: Record, c: Record, chance: Record) -> None:
    """Downtime, as far as the new hand."""
    cards.pour(c.hand, c.shuffled)
    cards.pour(c.pile, c.shuffled)
    cards.pour(c.prepared, c.shuffled)
    for place in range(c.top_size):
        cards.add(c.shuffled, int(c.top[place]))
    while c.under.size:
        cards.add(c.shuffled, take_first(c.under))
    c.known[0] = c.top_size = c.pile_run = 0
    if cards.count(c.discards) <= r.recovery:
        cards.pour(c.discards, c.shuffled)
    for _ in range(min(r.recovery, cards.count(c.discards))):
        cards.add(c.shuffled, cards.draw(chance, int(c.stream), c.discards))
    c.taken_out = r.life_force and cards.count(c.shuffled) < r.hand_limit
