"""What each side of a Magicians table can see, and what it cannot."""

import numpy as np

from deckwright.engine import cards
from deckwright.engine.contract import NOBODY, Slice
from deckwright.engine.jit import rare_rule, rule
from deckwright.engine.records import Record
from deckwright.games.magicians import extras, mc, rules
from deckwright.games.magicians.character import deck_size, lowest_total, standing_total
from deckwright.games.magicians.settings import MC_RANKS, TRAITS, MagiciansSettings
from deckwright.games.magicians.state import (
    DEALING,
    DECK_STREAM,
    DISCARDING,
    MC_DECK_SIZE,
    MC_DECK_STREAM,
    NO_CARD,
    OMENS,
    PREPARING,
    PUSHED,
    card_at,
    card_in_play,
)

HIGHEST_TOTAL_SHOWN = 60  # Where ties or a bust make high totals differ.


def slices(settings: MagiciansSettings) -> list[Slice]:
    deck, others, limit = settings.deck_size, settings.party_size - 1, settings.hand_limit
    contested, mc_plays = settings.duel or settings.opposed > 0, settings.mc == "player"
    card_high = max(11, settings.difficulty, settings.npc_level * contested)
    shown_high = HIGHEST_TOTAL_SHOWN if contested else card_high
    total_high = max(2 * card_high + 1, HIGHEST_TOTAL_SHOWN * contested, settings.bust_at + 1)
    has_steps = settings.seats == 2 or any(settings.action_blocks().values())
    return [
        Slice("hand", "1 for each card in hand, in the order of the actions", deck),
        Slice("discards", "1 for each of my discards", deck),
        Slice(
            "under_deck",
            "for each card put under the deck, or on its way there from this check, "
            "its place from the top",
            deck,
            deck,
        ),
        Slice(
            "mc_discards",
            "the MC's discards of each rank, from 2 to king, ace and joker",
            MC_RANKS,
            8,
        ),
        Slice("trait", "1 for the check's trait: tough, cool, quick, charm, spells", len(TRAITS)),
        Slice("total", "my total, up to one more than the MC can reach", high=total_high),
        Slice("mc_shown", "what the other side shows", high=shown_high),
        Slice("mc_last_hidden", "the worth of the face-down card last shown", high=card_high),
        Slice("push", "1 if I must answer a Push"),
        Slice("cards_played", "cards played in this check", high=limit),
        Slice("cards_in_deck", "cards in my deck", high=deck),
        Slice("checks_left", "checks left, with this one", high=settings.checks),
        Slice("lowest_total", "my total at its lowest", high=total_high).only_if(settings.bust_at),
        Slice("opposed", "1 in an opposed check, then 1 after a tie", 2).only_if(contested),
        Slice(
            "mc_under",
            "for each of the MC's cards under its deck, its place from the top",
            MC_DECK_SIZE,
            MC_DECK_SIZE,
        ).only_if(settings.opposed),
        Slice("mc_known", "cards of each rank that the MC must hold", MC_RANKS, 8).only_if(
            settings.opposed
        ),
        Slice("missions_left", "missions after this one", high=settings.missions).only_if(
            settings.missions > 1
        ),
        Slice("step", "1 for what is being decided", DEALING).only_if(has_steps),
        Slice("used", "1 once this check has had a skill, a class's power, help", 3).only_if(
            has_steps
        ),
        Slice("checking", "1 if the check is mine, and not the MC's or the other player's").only_if(
            has_steps
        ),
        Slice("mc_hand", "for the MC, its cards of each rank", MC_RANKS, 8).only_if(mc_plays),
        Slice("mc_table", "for the MC, its cards in play of each rank", MC_RANKS, 8).only_if(
            mc_plays
        ),
        Slice(
            "face_down", "for its player, 1 for the face-down card or the MC's rank", deck
        ).only_if(settings.seats == 2),
        Slice(
            "successes", "checks won by me, then by the other player", 2, settings.checks
        ).only_if(settings.duel),
        Slice(
            "class_cards",
            "for each character from me on: 3 for the pile's top and 1 for its other cards, 1 for "
            "a prepared card, or 1 for an omen (for the MC, 3 for the first, 2 or 1)",
            deck * (1 + others),
            OMENS,
        ).only_if(not settings.has_class("none")),
        Slice("pile_run", "each character's bonus to Spells", 1 + others, 13).only_if(
            settings.has_class("elementalist")
        ),
        Slice(
            "other_hands",
            "for each other character, the cards that I know them to hold",
            deck * others,
        ),
        Slice("other_discards", "their discards", deck * others),
        Slice("other_under", "the places of the cards under their decks", deck * others, deck),
        Slice("other_decks", "cards in their decks", others, deck),
        Slice("others_out", "1 for each who is Taken Out", others),
    ]


@rule
def viewpoint(s: Record, r: Record, seat: int) -> int:
    """The character whom the seat calls "me". The MC looks at the one who is in play."""
    return seat if r.duel else int(s.actor)


@rule
def is_mc(r: Record, seat: int) -> bool:
    return bool(seat == 1 and not r.duel)


@rule
def sees_hand(r: Record, seat: int, place: int) -> bool:
    return place == seat if r.duel else seat == 0


@rule
def in_a_check(s: Record) -> bool:
    return bool(s.mover != NOBODY and s.step != DISCARDING and s.step != PREPARING)


@rule
def against_me(s: Record, r: Record, me: int) -> int:
    """What the other side shows. In a Push, the face-down card is given apart."""
    if r.duel and me != s.checker:
        return standing_total(r, s.party[s.checker])
    return int(s.shown - (s.last_hidden if s.step == PUSHED else 0))


@rule
def is_known_in_hand(s: Record, r: Record, place: int, card: int) -> bool:
    """A face-down card counts as in hand, or its leaving would show what it is."""
    c, face_down = s.party[place], r.duel and place != s.checker and card == s.face_down
    return cards.holds(c.known, card) and (cards.holds(c.hand, card) or face_down)


@rare_rule
def show_known(s: Record, r: Record, place: int, observation: np.ndarray, start: int) -> None:
    for card in range(r.deck_size):
        observation[start + card] = is_known_in_hand(s, r, place, card)


@rule
def show_line(observation: np.ndarray, start: int, line: Record, above: int) -> None:
    for place in range(line.size + line.in_play):
        observation[np.uint64(start + card_at(line, place))] = above + place + 1


@rule
def show_ranks(observation: np.ndarray, start: int, mc_cards: np.ndarray) -> None:
    for rank in range(MC_RANKS):
        observation[start + rank] = cards.count_common(mc_cards, mc.OF_RANK[rank])


@rare_rule
def show_party(s: Record, r: Record, seat: int, observation: np.ndarray, at: Record) -> None:
    for order in range(r.party_size):
        place = (viewpoint(s, r, seat) + order) % r.party_size
        c, own, start = s.party[place], sees_hand(r, seat, place), order * r.deck_size
        cards.show_set(observation, at.class_cards + start, c.pile)
        if c.pile_run:
            observation[at.class_cards + start + int(c.pile_top)] = OMENS
            observation[at.pile_run + order] = c.pile_run
        if own:
            cards.show_set(observation, at.class_cards + start, c.prepared)
        for omen in range(c.top_size if own or is_mc(r, seat) else 0):
            observation[at.class_cards + start + int(c.top[omen])] = 1 if own else OMENS - omen
        if order == 0:
            continue
        start -= r.deck_size
        if own:
            cards.show_set(observation, at.other_hands + start, c.hand)
        else:
            show_known(s, r, place, observation, at.other_hands + start)
        cards.show_set(observation, at.other_discards + start, c.discards)
        show_line(observation, at.other_under + start, c.under, deck_size(c) - c.under.size)
        observation[at.other_decks + order - 1] = deck_size(c)
        observation[at.others_out + order - 1] = c.taken_out


@rare_rule
def show_further(s: Record, r: Record, seat: int, observation: np.ndarray, at: Record) -> None:
    me = viewpoint(s, r, seat)
    if r.bust_at and in_a_check(s):
        observation[at.lowest_total] = lowest_total(s.party[me])
    if r.duel or r.opposed:
        observation[at.opposed], observation[at.opposed + 1] = s.opposed, s.tied
    if r.opposed:
        show_line(observation, at.mc_under, s.mc_under, cards.count(s.mc_deck))
        show_ranks(observation, at.mc_known, s.mc_known)
    if r.missions > 1:
        observation[at.missions_left] = r.missions - s.mission - 1
    if r.duel:
        for side in range(2):
            observation[at.successes + side] = s.party[seat ^ side].successes
        if seat != s.checker and s.face_down != NO_CARD:
            observation[at.face_down + s.face_down] = 1
    if is_mc(r, seat):
        show_ranks(observation, at.mc_hand, s.mc_hand)
        for place in range(s.mc_under.in_play):
            observation[at.mc_table + mc.rank_of(card_in_play(s.mc_under, place))] += 1
        if s.face_down != NO_CARD:
            observation[at.face_down + mc.rank_of(s.face_down)] = 1
    if (r.has_extras or r.duel) and s.mover != NOBODY:
        observation[at.step + s.step] = 1
        observation[at.used], observation[at.used + 1] = s.used_skill, s.used_class
        observation[at.used + 2] = s.helper > 0
        observation[at.checking] = me == s.checker and not is_mc(r, seat)
        show_party(s, r, seat, observation, at)


def observe(s: Record, r: Record, seat: int, observation: np.ndarray, at: Record) -> None:
    me = viewpoint(s, r, seat)
    c = s.party[me]
    if is_mc(r, seat):
        show_known(s, r, me, observation, at.hand)
    else:
        cards.show_set(observation, at.hand, c.hand)
    cards.show_set(observation, at.discards, c.discards)
    show_line(observation, at.under_deck, c.under, deck_size(c) - c.under.size)
    show_ranks(observation, at.mc_discards, s.mc_discards)
    if in_a_check(s):
        observation[at.trait + s.trait] = 1
        observation[at.total] = standing_total(r, c)
        observation[at.mc_shown] = against_me(s, r, me)
    observation[at.mc_last_hidden] = s.last_hidden
    observation[at.push] = s.step == PUSHED
    observation[at.cards_played] = c.under.in_play
    observation[at.cards_in_deck] = deck_size(c)
    observation[at.checks_left] = r.checks - s.check
    if len(observation) > at.lowest_total:
        show_further(s, r, seat, observation, at)


@rule
def _put_back(held: np.ndarray, known: np.ndarray, deck: np.ndarray) -> int:
    """Return the cards that are not known to the deck, and count them."""
    returned = cards.count(held) - cards.count_common(held, known)
    for word in range(len(held)):
        deck[word] |= held[word] & ~known[word]
        held[word] &= known[word]
    return returned


@rule
def _deal(chance: Record, stream: int, deck: np.ndarray, held: np.ndarray, wanted: int) -> None:
    for _ in range(wanted):
        cards.add(held, cards.draw(chance, stream, deck))


@rule
def _redeal_mc(s: Record, r: Record, chance: Record) -> None:
    if s.face_down != NO_CARD:
        cards.add(s.mc_hand, s.face_down)
    shown = 0
    if (r.mc.highest or r.mc.bluff) and s.mc_under.in_play and not s.opposed:
        shown = mc.worth_of_rank(s, r, mc.rank_of(card_in_play(s.mc_under, 0)))
    wanted = _put_back(s.mc_hand, s.mc_known, s.mc_deck)
    while wanted:
        card = cards.draw(chance, MC_DECK_STREAM, s.mc_deck)
        # The face-up card was its highest, or its lowest.
        beyond = (mc.worth_of_rank(s, r, mc.rank_of(card)) - shown) * (1 if r.mc.highest else -1)
        if shown and beyond > 0:
            cards.add(s.mc_deck, card)
        else:
            cards.add(s.mc_hand, card)
            wanted -= 1
    if s.face_down != NO_CARD:
        s.face_down = mc.take_by_style(s, r, chance, False)


@rare_rule
def _redeal_character(s: Record, r: Record, chance: Record, place: int) -> None:
    c, covered = s.party[place], r.duel and place != s.checker and s.face_down != NO_CARD
    omens = int(c.top_size) if r.duel else 0
    if covered:
        cards.add(c.hand, s.face_down)
    for omen in range(omens):
        cards.add(c.shuffled, int(c.top[omen]))
    held, prepared = _put_back(c.hand, c.known, c.shuffled), cards.count(c.prepared)
    cards.pour(c.prepared, c.shuffled)
    _deal(chance, DECK_STREAM, c.shuffled, c.hand, held)
    _deal(chance, DECK_STREAM, c.shuffled, c.prepared, prepared)
    for omen in range(omens):
        c.top[omen] = cards.draw(chance, DECK_STREAM, c.shuffled)
    if covered:
        playable = rules.defences(s, r)
        s.face_down = cards.draw(chance, DECK_STREAM, c.hand)
        while not cards.holds(playable, s.face_down) and cards.count_common(c.hand, playable):
            cards.add(c.hand, s.face_down)
            s.face_down = cards.draw(chance, DECK_STREAM, c.hand)


def redeal(s: Record, r: Record, chance: Record, seat: int) -> None:
    if seat == 0 and not r.duel:
        _redeal_mc(s, r, chance)
    for place in range(r.party_size):
        if sees_hand(r, seat, place):
            extras.shuffle_omens(s.party[place], chance)
        else:
            _redeal_character(s, r, chance, place)
