"""What a player may do in a check besides Hit and Stand: skills, help and the classes."""

from deckwright.engine import cards
from deckwright.engine.chance import pick
from deckwright.engine.jit import rare_rule, rule
from deckwright.engine.records import Record
from deckwright.games.magicians import character
from deckwright.games.magicians.settings import FIRST_CARD, PLAIN_CARDS
from deckwright.games.magicians.state import (
    ARRANGING,
    HITTING,
    NAMING,
    OMEN_STREAM,
    OMENS,
    SPELLS,
    rank_of,
    suit_of,
)


@rule
def ally(s: Record, r: Record, places_after: int) -> Record:
    return s.party[(s.checker + places_after) % r.party_size]


@rule
def help_given(r: Record, action: int) -> tuple[int, int]:
    """How many places after the checker the ally sits, and their card."""
    return 1 + (action - r.first.help) // r.deck_size, (action - r.first.help) % r.deck_size


@rule
def fits_pile(c: Record, card: int) -> bool:
    top = int(c.pile_top)
    return bool(c.pile_run == 0 or suit_of(card) == suit_of(top) or rank_of(card) == rank_of(top))


@rare_rule
def offer_extras(s: Record, r: Record, options: Record) -> None:
    c = s.party[s.checker]
    if s.trait == SPELLS and cards.count(c.prepared):
        cards.offer_each(options, FIRST_CARD, c.prepared)
        cards.sort_options(options)
    if r.skilled[s.trait] and not s.used_skill:
        cards.offer(options, r.first.skill, character.cards_to_draw(r, c) > 0)
    if r.augur and s.trait == SPELLS and not s.used_class:
        cards.offer(options, r.first.augury, character.deck_size(c) >= OMENS)
    if r.elementalist and not s.used_class and not s.has_hit:
        for card in range(PLAIN_CARDS):
            cards.offer(
                options, r.first.element + card, cards.holds(c.hand, card) and fits_pile(c, card)
            )
    playable = character.PLAYABLE[s.suit, character.off_suit_cap(s, r)]
    for place in range(r.allies if s.helper == 0 else 0):
        friend = ally(s, r, place + 1)
        if not friend.taken_out:
            cards.offer_common(options, r.first.help + place * r.deck_size, friend.hand, playable)


@rule
def _swap_omens(c: Record, first: int, second: int) -> None:
    c.top[first], c.top[second] = c.top[second], c.top[first]


@rare_rule
def shuffle_omens(c: Record, chance: Record) -> None:
    for place in range(int(c.top_size) - 1):
        _swap_omens(c, place, place + pick(chance, OMEN_STREAM, int(c.top_size) - place))


@rule
def _read_omens(s: Record, r: Record, chance: Record, c: Record) -> None:
    for place in range(c.top_size, OMENS):
        c.top[place] = character.take_below_omens(c, chance)
    c.top_size = OMENS
    for place in range(OMENS):  # In an order that shows nothing of the old one.
        for later in range(place + 1, OMENS):
            if c.top[later] < c.top[place]:
                _swap_omens(c, place, later)
        if r.mc.player:
            cards.add(c.known, int(c.top[place]))
        else:
            cards.remove(c.known, int(c.top[place]))
    if r.mc.player:
        s.step, s.mover, s.arranged = ARRANGING, 1, 0
    else:
        shuffle_omens(c, chance)
        s.step = NAMING


@rare_rule
def play_extra(s: Record, r: Record, chance: Record, action: int) -> None:
    c = s.party[s.checker]
    if action >= r.first.help:
        places_after, card = help_given(r, action)
        friend = ally(s, r, places_after)
        s.helper, s.has_hit = places_after, True
        character.add_to_total(c, card, character.worth_of(s, r, friend, card, s.suit))
        character.lay_down(friend, card)
    elif action >= r.first.element:
        card = action - r.first.element
        c.pile_run = c.pile_run + 1 if suit_of(card) == suit_of(int(c.pile_top)) else 1
        c.pile_top, s.used_class = card, True
        cards.move(card, c.hand, c.pile)
        cards.remove(c.known, card)
        s.suit = character.check_suit(s, r, c)
        character.begin_total(s, r, c)
    elif action >= r.first.augury:
        s.used_class = True
        _read_omens(s, r, chance, c)
    else:
        s.used_skill = True
        character.draw(r, c, chance, 1)


@rare_rule
def offer_omens(s: Record, options: Record) -> None:
    c = s.party[s.checker]
    for place in range(s.arranged if s.step == ARRANGING else 0, OMENS):
        cards.offer(options, FIRST_CARD + int(c.top[place]))
    cards.sort_options(options)


@rare_rule
def play_omen(s: Record, r: Record, chance: Record, card: int) -> None:
    c = s.party[s.checker]
    if s.step == NAMING:
        c.total += r.augury_bonus if character.burn(c, chance) == card else 0
        s.step = HITTING
        return
    for place in range(OMENS):
        if c.top[place] == card:
            _swap_omens(c, place, int(s.arranged))
    s.arranged += 1
    if s.arranged == OMENS - 1:
        s.step, s.mover = NAMING, 0
