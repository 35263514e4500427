"""Tarot Academy's table, and what its cards are worth."""

from deckwright import kit
from deckwright.games.tarot_academy.settings import HEROES, TarotAcademySettings
from deckwright.kit import Count, Deck, Hand, Pile, Record, Tally, count

ELEMENTS = "cups", "torches", "swords", "pentacles"
DIVINED = 3  # The cards that the diviner sees.
SUN, MOON, FOOL, MAGICIAN, HIGH_PRIESTESS, EMPRESS, EMPEROR, HIEROPHANT = range(8)
HANGED_MAN, DEATH, DIVINER, THIEF, TO_DRAFT, TO_DRAW = range(8, 14)
DECK_STREAM, POWER_STREAM, HERO_STREAM = range(3)


def with_powers(settings: TarotAcademySettings) -> bool:
    return settings.has_powers


STATE = {
    "hero": Count(each=True, names=HEROES, only_if=with_powers),
    "uses_left": Count(each=True, only_if=with_powers),
    "hanged": Count(each=True, names=("no", "yes"), only_if=with_powers),
    "health": Count(each=True),
    "hand": Hand(),
    "attack": Pile(),
    "face_down_attack": Hand(only_if=with_powers),
    "attack_value": Count(),  # It stays 0 while the attack is face down.
    "deck": Deck(),
    "top_of_deck": Deck(ordered=True, most=DIVINED, only_if=with_powers),
    "divined_cards": Hand(only_if=with_powers),
    "discards": Pile(),
    "worth": Tally(on_cards=True, only_if=with_powers),  # A card's changed value, or 0.
    "order": Tally(on_cards=True, secret=True, only_if=with_powers),  # 3 for the top divined card.
    "taking": Tally(on_cards=True, secret=True, shown=False, only_if=with_powers),
    "exposed": Tally(),  # 1 for a hidden card that the opponent can work out.
    "diviner": Count(shown=False),  # The seat that ordered the top of the deck.
    "powered": Count(shown=False),  # 1 if the mover has used a power, and must now play a card.
    "last_played": Count(each=True, shown=False),
    "last_value": Count(each=True, shown=False),
}


def restrains(r: Record, card: int, other: int) -> bool:
    return bool(r.suit[other] == (r.suit[card] + 1) % len(ELEMENTS))


def power_of(s: Record, me: int) -> int:
    return int(s.hero[1 - me] if s.hero[me] == THIEF else s.hero[me])


def is_using(s: Record, me: int, power: int) -> bool:
    return bool(s.powered and power_of(s, me) == power)


def marked_value(s: Record, r: Record, card: int) -> int:
    return int(s.worth[card] if r.has_powers and s.worth[card] else r.rank[card])


def nth_value(s: Record, r: Record, me: int, lower: int) -> int:
    """The value in my hand that has this many others before it, from the lowest."""
    for value in range(1, r.top_value):
        reached = 0
        for card in kit.kinds_in(s.hand[me]):
            reached += int(marked_value(s, r, card) <= value)
        if reached > lower:
            return value
    return int(r.top_value)


def median_value(s: Record, r: Record, me: int) -> int:
    held = count(s.hand[me])
    return (nth_value(s, r, me, (held - 1) // 2) + nth_value(s, r, me, held // 2)) // 2


def value_now(s: Record, r: Record, me: int, card: int) -> int:
    """The hierophant's median is a secret until a card is played, so it is marked only then."""
    if is_using(s, me, HIEROPHANT):
        return median_value(s, r, me)
    return int(s.attack_value) if is_using(s, me, EMPEROR) else marked_value(s, r, card)


def is_face_down(s: Record) -> bool:
    return count(s.face_down_attack[s.turn & 1]) > 0


def is_under_attack(s: Record) -> bool:
    return count(s.attack) > 0 or is_face_down(s)


def cards_in_the_deck(s: Record) -> int:
    divined = count(s.divined_cards[0]) + count(s.divined_cards[1])
    return count(s.deck) + count(s.top_of_deck) + divined


def cards_to_draw(s: Record, r: Record) -> int:
    return cards_in_the_deck(s) + (count(s.discards) if r.empty_deck.reshuffle else 0)


def discard(s: Record, r: Record, card: int, source: Record) -> None:
    kit.move(card, source, s.discards)
    s.exposed[card] = 0
    if r.has_powers:
        s.worth[card] = 0


def draw(s: Record, r: Record, chance: Record, me: int, wanted: int) -> None:
    if wanted < count(s.deck) and count(s.top_of_deck) == 0 and not r.open_hands:
        kit.deal(chance, s.deck, s.hand[me], wanted, stream=DECK_STREAM)
    else:
        draw_one_by_one(s, r, chance, me, wanted)


def draw_one_by_one(s: Record, r: Record, chance: Record, me: int, wanted: int) -> None:
    """For a draw that may tell the opponent something."""
    for _ in range(min(wanted, cards_to_draw(s, r))):
        if cards_in_the_deck(s) == 0:
            kit.move_all(s.discards, s.deck)
        if count(s.top_of_deck) == 0:
            kit.deal(chance, s.deck, s.hand[me], stream=DECK_STREAM)
        else:
            s.exposed[kit.deal(chance, s.top_of_deck, s.hand[me])] = me != s.diviner
        if r.open_hands:
            kit.show(s.hand[me])
        # With the deck empty, every unseen card must be in the other hand.
        if r.open_hands or cards_in_the_deck(s) == 0:
            for place in (s.hand[0], s.hand[1], s.face_down_attack[s.turn & 1]):
                for card in kit.kinds_in(place):
                    s.exposed[card] = 1
