"""What lies on a Magicians table, what its cards are worth, and the deck that is also a life.

`me` is a character: one of the party, a duellist or the MC. Cards are listed by suit, then rank,
which is the order in which the bots break ties. The MC's suits never matter, so it has its own.
"""

from deckwright import kit
from deckwright.games.magicians.settings import (
    ACE,
    HIGHEST_CAP,
    JACK,
    JOKER,
    SUITS,
    TRAITS,
    MagiciansSettings,
)
from deckwright.kit import Card, Count, Deck, Hand, Pile, Record, Tally, count

SPELLS, OMENS, MC_DECK_SIZE, MC_COPIES = TRAITS.index("spells"), 3, 108, 8
MC_NAMES = *map(str, range(2, 11)), "jack", "queen", "king", "ace", "joker"
DECK_STREAM, MC_DECK_STREAM, MC_PLAY_STREAM, TRAIT_STREAM = range(4)
OPPOSED_STREAM, OMEN_STREAM, ALLY_STREAM = range(4, 7)  # And one more for each further ally.


def cards_of(settings: MagiciansSettings) -> list[Card]:
    deck = sorted(kit.playing_cards(suits=SUITS), key=lambda card: card.stats["suit"])
    jokers = [Card(f"{colour} joker", rank=JOKER, suit=len(SUITS)) for colour in ("black", "red")]
    mcs = [Card(f"MC's {name}", copies=4 if name == "joker" else MC_COPIES) for name in MC_NAMES]
    return [*deck, *jokers[: settings.jokers], *mcs]


def of_class(name: str) -> kit.Condition:
    return lambda settings: settings.has_class(name)


def most_under_a_deck(settings: MagiciansSettings) -> int:
    return MC_DECK_SIZE if settings.opposed else settings.deck_size


def most_in_play(settings: MagiciansSettings) -> int:
    return 2 * settings.hand_limit + 1 + (settings.prepared if settings.has_class("wizard") else 0)


STATE = {
    "mission": Count(only_if=lambda settings: settings.missions > 1, shown=False),
    "check": Count(shown=False),  # Checks finished in this mission.
    "trait": Count(names=[trait.title() for trait in TRAITS]),
    "suit": Count(names=SUITS),
    "cap": Count(),  # On the worth of a card of another suit.
    "opposed": Count(names=("no", "yes"), only_if=lambda settings: settings.opposed),
    "checker": Count(shown=False),  # The character who makes this check,
    "actor": Count(shown=False),  # and the one who decides now.
    "against": Count(shown=False),  # What the other side's cards in sight add up to.
    "last_hidden": Count(shown=False),  # The worth of the face-down card that was last turned up.
    "tied": Count(shown=False),
    "has_hit": Count(shown=False),
    "used_skill": Count(shown=False),
    "used_class": Count(shown=False),
    "helper": Count(shown=False),  # 0, or how far after the checker the ally who helped sits.
    "successes": Count(),
    "duel_lead": Count(shown=False),  # The first duellist's successes less the second's.
    "points_left": Count(only_if=lambda settings: settings.trait_points),
    **{
        trait: Count(each="character", only_if=lambda settings: settings.trait_points)
        for trait in TRAITS
    },
    "total": Count(each="character", shown=False),  # With aces and face cards at their most.
    "soft_aces": Count(each="character", shown=False),
    "slack": Count(each="character", shown=False),  # How far the face cards could come down.
    "taken_out": Count(each="character", shown=False),
    "run": Count(each="character", only_if=of_class("elementalist")),
    "hand": Hand(each="character"),
    "cards_in_play": Pile(each="character", ordered=True, most=most_in_play),
    "face_down_card": Hand(each="character", only_if=lambda settings: settings.has_two_sides),
    # From the top, a deck is any omens, the shuffled cards, and those that were put under it.
    "omens": Deck(each="character", ordered=True, most=OMENS, only_if=of_class("augur")),
    "deck": Deck(each="character"),
    "bottom_of_deck": Pile(each="character", ordered=True, most=most_under_a_deck),
    "discards": Pile(each="character"),
    "element_pile": Pile(each="character", ordered=True, only_if=of_class("elementalist")),
    "prepared_cards": Hand(each="character", only_if=of_class("wizard")),
    "omens_to_arrange": Hand(each="character", only_if=of_class("augur")),
    "cast": Tally(only_if=of_class("wizard")),  # 1 for a prepared card that is in play.
    "known": Tally(each="character"),  # Cards that the others saw on their way to the hand.
}


def is_mc(r: Record, me: int) -> bool:
    return bool(me == r.party_size)


def score_in(s: Record, r: Record, me: int, trait: int) -> int:
    if r.trait_points:
        return int((s.tough, s.cool, s.quick, s.charm, s.spells)[trait][me])
    return int(r.trait_score[trait])


def cap_for(s: Record, r: Record, me: int) -> int:
    return max(score_in(s, r, me, s.trait) - 1, 2) if r.suit_restriction else HIGHEST_CAP


def suit_for(s: Record, r: Record, me: int) -> int:
    if s.trait == SPELLS and s.run[me]:
        return int(r.suit[kit.top_card(s.element_pile[me])])
    return int(r.trait_suit[s.trait])


def worth_under(r: Record, card: int, cap: int) -> int:
    """What the card adds under this cap, or 0 if it cannot be played."""
    rank = int(r.rank[card])
    if rank == ACE:
        return 11 if cap == HIGHEST_CAP else 1
    if rank >= JACK:
        return min(int(r.level), cap)
    return rank if rank <= cap else 0


def is_on_suit(s: Record, r: Record, me: int, card: int, suit: int) -> bool:
    is_prepared = r.wizard and kit.holds(s.prepared_cards[me], card)
    return bool(r.suit[card] == suit or r.rank[card] == JOKER or is_prepared)


def worth_in_the_check(s: Record, r: Record, me: int, card: int) -> int:
    return worth_under(r, card, HIGHEST_CAP if is_on_suit(s, r, me, card, s.suit) else s.cap)


def own_worth(s: Record, r: Record, me: int, card: int) -> int:
    """The same by my own trait and suit, which may differ from the checker's."""
    on_suit = is_on_suit(s, r, me, card, suit_for(s, r, me))
    return worth_under(r, card, HIGHEST_CAP if on_suit else cap_for(s, r, me))


def begin_total(s: Record, r: Record, me: int) -> None:
    s.total[me] = score_in(s, r, me, s.trait) + (s.run[me] if s.trait == SPELLS else 0)
    s.soft_aces[me] = s.slack[me] = 0


def lowest_worth(r: Record, card: int, worth: int) -> int:
    if r.rank[card] == ACE:
        return min(worth, 1)
    return min(worth, 2) if r.rank[card] >= JACK else worth


def add_to_total(s: Record, r: Record, me: int, card: int, worth: int) -> None:
    s.total[me] += worth
    if r.rank[card] == ACE:
        s.soft_aces[me] += 1 if worth == 11 else 0
    else:
        s.slack[me] += worth - lowest_worth(r, card, worth)


def lowest_total(s: Record, me: int) -> int:
    return int(s.total[me] - 10 * s.soft_aces[me] - s.slack[me])


def is_bust(s: Record, r: Record, me: int) -> bool:
    return bool(0 < r.bust_at < lowest_total(s, me))


def standing_total(s: Record, r: Record, me: int) -> int:
    """The highest total that does not bust, or failing that the lowest."""
    if r.bust_at == 0:
        return int(s.total[me])
    for lowered in range(s.soft_aces[me] + 1):
        if s.total[me] - 10 * lowered - s.slack[me] <= r.bust_at:
            return int(min(s.total[me] - 10 * lowered, r.bust_at))
    return lowest_total(s, me)


def deck_size(s: Record, r: Record, me: int) -> int:
    size = count(s.deck[me]) + count(s.bottom_of_deck[me])
    if r.augur:
        size += count(s.omens[me])
        size += count(s.omens_to_arrange[r.party_size]) if me == s.checker else 0
    return size


def stream_of(r: Record, me: int) -> int:
    if is_mc(r, me):
        return MC_DECK_STREAM
    return ALLY_STREAM + me - 1 if me else DECK_STREAM


def take_below_omens(
    s: Record, r: Record, chance: Record, me: int, target: Record, wanted: int
) -> None:
    left = wanted - count(s.deck[me])
    kit.deal(chance, s.deck[me], target, wanted, stream=stream_of(r, me))
    for _ in range(min(left, count(s.bottom_of_deck[me]))):
        card = kit.move(kit.card_in(s.bottom_of_deck[me]), s.bottom_of_deck[me], target)
        s.known[me][card] = s.known[me][card] + 1 if is_mc(r, me) else 1


def take_from_deck(
    s: Record, r: Record, chance: Record, me: int, target: Record, wanted: int
) -> None:
    while wanted > 0 and count(s.omens[me]) > 0:
        kit.deal(chance, s.omens[me], target, stream=OMEN_STREAM)
        wanted -= 1
    take_below_omens(s, r, chance, me, target, wanted)


def cards_to_draw(s: Record, r: Record, me: int) -> int:
    can_reshuffle = is_mc(r, me) or not r.life_force
    return deck_size(s, r, me) + (count(s.discards[me]) if can_reshuffle else 0)


def draw(s: Record, r: Record, chance: Record, me: int, wanted: int) -> None:
    wanted = min(wanted, cards_to_draw(s, r, me))
    while wanted > 0:
        if deck_size(s, r, me) == 0:
            reshuffle(s, r, me)
        drawn = min(wanted, deck_size(s, r, me))
        take_from_deck(s, r, chance, me, s.hand[me], drawn)
        wanted -= drawn


def reshuffle(s: Record, r: Record, me: int) -> None:
    if not is_mc(r, me):
        for card in kit.kinds_in(s.discards[me]):
            s.known[me][card] = 0
        if count(s.prepared_cards[me]) == 0:  # Then every unseen card must be in the hand.
            for card in kit.kinds_in(s.hand[me]):
                s.known[me][card] = 1
    kit.move_all(s.discards[me], s.deck[me])


def rest(s: Record, r: Record, chance: Record, me: int) -> None:
    """Downtime, as far as the new hand."""
    for place in (s.hand, s.element_pile, s.prepared_cards, s.omens, s.bottom_of_deck):
        kit.move_all(place[me], s.deck[me])
    s.known[me][:], s.run[me] = 0, 0
    if count(s.discards[me]) <= r.recovery:
        kit.move_all(s.discards[me], s.deck[me])
    kit.deal(chance, s.discards[me], s.deck[me], r.recovery, stream=stream_of(r, me))
    s.taken_out[me] = r.life_force and count(s.deck[me]) < r.hand_limit
