"""The heroes' powers. Each is used just before its owner plays a card."""

from deckwright import kit
from deckwright.games.tarot_academy import cards
from deckwright.games.tarot_academy.cards import DIVINED, cards_in_the_deck, discard, draw, power_of
from deckwright.kit import Record, count


def can_use_power(s: Record, r: Record, me: int) -> bool:
    if s.uses_left[me] == 0 or count(s.hand[me]) == 0:
        return False
    power, theirs, in_deck = power_of(s, me), count(s.hand[1 - me]), cards_in_the_deck(s)
    if power == cards.FOOL:  # What is discarded can be shuffled straight back.
        return bool(r.empty_deck.reshuffle or in_deck > 0)
    if power == cards.MAGICIAN:
        return theirs > 0
    if power == cards.HIGH_PRIESTESS:
        return not cards.is_under_attack(s)
    if power in (cards.EMPRESS, cards.EMPEROR):
        return count(s.attack) > 0
    if power == cards.HANGED_MAN:
        return not s.hanged[1 - me]
    if power == cards.DEATH:
        return bool(theirs > 0 and (r.empty_deck.reshuffle or in_deck >= theirs))
    if power == cards.DIVINER:
        return in_deck > 0
    return power == cards.HIEROPHANT


def use_power(s: Record, r: Record, chance: Record, me: int) -> None:
    """The high priestess, the emperor and the hierophant act when the card is played."""
    power, them = power_of(s, me), 1 - me
    s.powered = True
    s.uses_left[me] -= 1
    if s.hero[me] == cards.THIEF and s.uses_left[them] > 0:
        s.uses_left[them] -= 1
    if power == cards.FOOL:
        discard(s, r, kit.choose_card(s, me, "discard", s.hand[me]), s.hand[me])
        draw(s, r, chance, me, 1)
    elif power == cards.MAGICIAN:
        given = kit.choose_card(s, me, "give away", s.hand[me])
        taken = kit.deal(chance, s.hand[them], s.hand[me], stream=cards.POWER_STREAM)
        kit.move(given, s.hand[me], s.hand[them])
        s.exposed[taken] = s.exposed[given] = 1
    elif power == cards.EMPRESS:
        s.attack_value = cards.nth_value(s, r, me, 0)
    elif power == cards.HANGED_MAN:
        s.hanged[them] = True
    elif power == cards.DEATH:
        held = count(s.hand[them])
        for card in kit.cards_in(s.hand[them]):
            discard(s, r, card, s.hand[them])
        draw(s, r, chance, them, held)
    elif power == cards.DIVINER:
        divine(s, r, chance, me)


def divine(s: Record, r: Record, chance: Record, me: int) -> None:
    s.diviner = me
    for order in range(DIVINED, DIVINED - min(DIVINED, cards_in_the_deck(s)), -1):
        source = s.top_of_deck if count(s.top_of_deck) else s.deck
        s.order[kit.deal(chance, source, s.divined_cards[me], stream=cards.DECK_STREAM)] = order
    card = kit.choose_card(s, me, "take", s.divined_cards[me])
    s.taking[card] = 1
    swap_with_the_deck(s, r, me, kit.choose_card(s, me, "put back", s.hand[me]))
    order = DIVINED
    while order > DIVINED + 1 - count(s.divined_cards[me]):
        card = kit.choose_card(
            s,
            me,
            "put next",
            s.divined_cards[me],
            where=lambda card: s.order[card] <= order,  # noqa: B023
        )
        displaced = marked(s.divined_cards[me], s.order, order)
        s.order[displaced], s.order[card] = s.order[card], order
        order -= 1
    for order in range(DIVINED + 1 - count(s.divined_cards[me]), DIVINED + 1):
        card = marked(s.divined_cards[me], s.order, order)
        kit.put_on_top(card, s.divined_cards[me], s.top_of_deck)
        s.order[card] = 0


def marked(place: Record, marks: Record, mark: int) -> int:
    for card in kit.kinds_in(place):
        if marks[card] == mark:
            return int(card)
    return kit.NO_CARD


def swap_with_the_deck(s: Record, r: Record, me: int, given: int) -> None:
    taken = marked(s.divined_cards[me], s.taking, 1)
    s.order[given], s.order[taken], s.taking[taken], s.exposed[given] = s.order[taken], 0, 0, 0
    kit.move(given, s.hand[me], s.divined_cards[me])
    kit.move(taken, s.divined_cards[me], s.hand[me])
    for card in kit.kinds_in(s.hand[me]):  # The opponent cannot tell which card left a closed hand.
        s.exposed[card] = r.open_hands
    if r.open_hands:
        kit.show(s.hand[me])
