"""What a Magicians player can see, and what they cannot."""

import numpy as np

from deckwright.engine import cards
from deckwright.engine.contract import NOBODY, Slice
from deckwright.engine.records import Record
from deckwright.engine.text import bag_list, card_list
from deckwright.games.magicians.rules import (
    DECK_SIZE,
    MC_DECK_SIZE,
    MC_DECK_STREAM,
    NO_CARD,
    deck_size,
    mc_rank,
    mc_worth,
    rank_of,
    suit_of,
    under_card,
    worth_of,
)
from deckwright.games.magicians.settings import SUITS, TRAITS, MagiciansSettings

RANKS = (*map(str, range(2, 11)), "jack", "queen", "king", "ace", "joker")
MC_OF_RANK = np.array(
    [
        cards.set_of((card for card in range(MC_DECK_SIZE) if mc_rank(card) == rank), MC_DECK_SIZE)
        for rank in range(len(RANKS))
    ]
)


def slices(settings: MagiciansSettings) -> list[Slice]:
    mc_best = max(11, settings.difficulty)
    return [
        Slice("hand", "1 for each card in hand, in the order of the actions", DECK_SIZE),
        Slice("discards", "1 for each of my discards", DECK_SIZE),
        Slice(
            "under_deck",
            "for each card put under the deck, or on its way there from this check, "
            "its place from the top",
            DECK_SIZE,
            DECK_SIZE,
        ),
        Slice(
            "mc_discards",
            "the MC's discards of each rank, from 2 to king, ace and joker",
            len(RANKS),
            8,
        ),
        Slice("trait", "1 for the check's trait: tough, cool, quick, charm, spells", len(TRAITS)),
        Slice("total", "my total, up to one more than the MC can reach", high=2 * mc_best + 1),
        Slice("mc_shown", "the worth of the MC's face-up card", high=mc_best),
        Slice("mc_last_hidden", "the worth of the face-down card last shown", high=mc_best),
        Slice("push", "1 if I must answer a Push"),
        Slice("cards_played", "cards played in this check", high=settings.hand_limit),
        Slice("cards_in_deck", "cards in my deck", high=DECK_SIZE),
        Slice("checks_left", "checks left, with this one", high=settings.checks),
    ]


def observe(s: Record, r: Record, seat: int, observation: np.ndarray, at: Record) -> None:
    cards.show_set(observation, at.hand, s.hand)
    cards.show_set(observation, at.discards, s.discards)
    above = cards.count(s.shuffled) + 1
    for place in range(s.under_size):
        observation[np.uint64(at.under_deck + under_card(s, place))] = above + place
    for place in range(s.played_size):
        observation[at.under_deck + int(s.played[place])] = above + s.under_size + place
    for rank in range(len(MC_OF_RANK)):
        observation[at.mc_discards + rank] = cards.count_common(s.mc_discards, MC_OF_RANK[rank])
    if s.mover != NOBODY:
        observation[at.trait + s.trait] = 1
        observation[at.total] = s.total
        observation[at.mc_shown] = mc_worth(r, s.face_up)
    shown = s.face_down if s.pushed else s.last_face_down
    if shown != NO_CARD:
        observation[at.mc_last_hidden] = mc_worth(r, shown)
    observation[at.push] = s.pushed
    observation[at.cards_played] = s.played_size
    observation[at.cards_in_deck] = deck_size(s)
    observation[at.checks_left] = r.checks - s.turn


def redeal(s: Record, r: Record, chance: Record, seat: int) -> None:
    held = cards.count(s.mc_hand)
    cards.pour(s.mc_hand, s.mc_deck)
    if s.face_down != NO_CARD and not s.pushed:
        cards.add(s.mc_deck, s.face_down)
        s.face_down = cards.draw(chance, MC_DECK_STREAM, s.mc_deck)
    for _ in range(held):
        cards.add(s.mc_hand, cards.draw(chance, MC_DECK_STREAM, s.mc_deck))


def card_name(card: int) -> str:
    return f"{RANKS[rank_of(card)]} of {SUITS[suit_of(card)]}"


def describe(s: Record, r: Record, settings: MagiciansSettings, seat: int) -> str:
    under = [under_card(s, place) for place in range(s.under_size)]
    mc_discards = [cards.count_common(s.mc_discards, of_rank) for of_rank in MC_OF_RANK]
    ending = "You are Taken Out." if s.taken_out else "The mission is over."
    return "\n".join(
        [
            *([ending] if s.mover == NOBODY else _check(s, r)),
            f"Successes: {s.successes} in {s.turn} checks",
            f"Deck: {deck_size(s)} cards"
            + (f", ending with {card_list(under, card_name)}" if under else ""),
            f"Your discards: {card_list(cards.listed(s.discards), card_name)}",
            f"The MC's discards: {bag_list(mc_discards, RANKS)}",
        ]
    )


def _check(s: Record, r: Record) -> list[str]:
    def with_worth(card: int) -> str:
        return f"{card_name(card)} ({worth_of(s, r, card) or 'over the cap'})"

    def mc_card(card: int) -> str:
        return f"{RANKS[mc_rank(card)]} ({mc_worth(r, card)})"

    trait = f"{TRAITS[s.trait].title()} {r.trait_score[s.trait]}, {SUITS[r.trait_suit[s.trait]]}"
    played = card_list(s.played[: s.played_size].tolist(), card_name)
    second = f"{mc_card(s.face_down)}: a Push" if s.pushed else "a face-down card"
    return [
        f"Check {s.turn + 1} of {r.checks}: {trait}.",
        f"The MC shows: {mc_card(s.face_up)} and {second}",
        f"Your total: {s.total}; played: {played}",
        f"Your hand: {card_list(cards.listed(s.hand), with_worth)}",
    ]
