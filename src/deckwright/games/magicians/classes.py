"""What the three classes may do."""

from deckwright import kit
from deckwright.games.magicians import cards
from deckwright.games.magicians.cards import OMENS, SPELLS
from deckwright.games.magicians.settings import JOKER
from deckwright.kit import Record, count


def may_pile(s: Record, r: Record) -> bool:
    return bool(r.elementalist and not s.used_class and not s.has_hit)


def fits_the_pile(s: Record, r: Record, seat: int, card: int) -> bool:
    top = kit.top_card(s.element_pile[s.checker])
    matches = top == kit.NO_CARD or r.suit[card] == r.suit[top] or r.rank[card] == r.rank[top]
    return bool(matches and r.rank[card] != JOKER)


def add_to_the_pile(s: Record, r: Record, me: int, card: int) -> None:
    is_in_the_run = r.suit[card] == r.suit[kit.top_card(s.element_pile[me])]
    s.run[me] = s.run[me] + 1 if is_in_the_run else 1
    kit.move(card, s.hand[me], s.element_pile[me])
    s.suit, s.used_class = cards.suit_for(s, r, me), True
    cards.begin_total(s, r, me)


def prepare_cards(s: Record, r: Record, me: int) -> None:
    while count(s.prepared_cards[me]) < r.prepared and count(s.deck[me]) > r.hand_limit:
        card = kit.choose_card(s, r.seat_of[me], "prepare", s.deck[me], moves=["prepare no more"])
        if card == "prepare no more":
            break
        kit.move(card, s.deck[me], s.prepared_cards[me])


def may_read_the_omens(s: Record, r: Record, me: int) -> bool:
    is_the_time = r.augur and s.trait == SPELLS and not s.used_class
    return bool(is_the_time and cards.deck_size(s, r, me) >= OMENS)


def read_the_omens(s: Record, r: Record, chance: Record, me: int) -> None:
    s.used_class = True
    kit.shuffle(s.omens[me])
    cards.take_below_omens(s, r, chance, me, s.omens[me], OMENS - count(s.omens[me]))
    kit.show(s.omens[me], to=r.seat_of[me])
    for omen in kit.kinds_in(s.omens[me]):
        s.known[me][omen] = r.mc.player
    if r.mc.player:
        arrange_the_omens(s, r, me)
    named = kit.choose_card(
        s, r.seat_of[me], "name", where=lambda card: kit.holds(s.omens[me], card)
    )
    if kit.deal(chance, s.omens[me], s.discards[me], stream=cards.OMEN_STREAM) == named:
        s.total[me] += r.augury_bonus


def arrange_the_omens(s: Record, r: Record, me: int) -> None:
    held = s.omens_to_arrange[r.party_size]
    kit.move_all(s.omens[me], held)
    while count(held) > 1:
        kit.put_at_bottom(kit.choose_card(s, 1, "put next", held), held, s.omens[me])
    kit.put_at_bottom(kit.card_in(held), held, s.omens[me])
