"""Each seat's own deck, in a game whose cards come from a table."""

from deckwright.compiler.faults import RulesError
from deckwright.engine.jit import rare_rule
from deckwright.engine.records import Record
from deckwright.kit.tabled_cards import ANY_HERO
from deckwright.kit.verbs import put


@rare_rule
def build_deck(s: Record, r: Record, seat: int, deck: Record) -> None:
    """The seat's deck list, or else the table's copies of every card that its hero may have."""
    for card in range(r.cards):
        if r.has_list_[seat]:
            put(card, deck, r.deck_lists_[seat, card])
        elif r.owners_[card] in (ANY_HERO, s.hero_[seat]):
            put(card, deck, r.copies_[card])
    if deck.size == 0:
        raise RulesError("A seat's deck has no cards. Check the copies of its hero's cards.")
