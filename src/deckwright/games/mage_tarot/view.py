"""What a Mage player sees, which is everything."""

import numpy as np

from deckwright.engine import cards
from deckwright.engine.contract import NOBODY, Slice
from deckwright.engine.jit import rule
from deckwright.engine.records import Record
from deckwright.engine.text import card_list
from deckwright.games.mage_tarot.rules import (
    difficulty_now,
    extra_failures,
    is_major,
    kept_successes,
)
from deckwright.games.mage_tarot.settings import DECK_SIZE, MINOR_ARCANA, MageTarotSettings

SUITS = ("cups", "pentacles", "staves", "swords")
RANKS = ("ace", *map(str, range(2, 11)), "page", "knight", "queen", "king")
MAJOR_ARCANA = (
    *("The Fool", "The Magician", "The High Priestess", "The Empress", "The Emperor"),
    *("The Hierophant", "The Lovers", "The Chariot", "Strength", "The Hermit", "Wheel of Fortune"),
    *("Justice", "The Hanged Man", "Death", "Temperance", "The Devil", "The Tower", "The Star"),
    *("The Moon", "The Sun", "Judgement", "The World"),
)


def slices(settings: MageTarotSettings) -> list[Slice]:
    pool, counts = settings.most_majors, settings.counts_cards
    return [
        Slice("hand", "1 for each card that I may keep, in the order of the actions", MINOR_ARCANA),
        Slice("hand_ranks", "cards of each rank that I may keep, from ace to king", len(RANKS), 4),
        Slice("kept_ranks", "kept cards of each rank", len(RANKS), 4),
        Slice("undeclared", "major arcana still to declare", high=pool),
        Slice("ands", 'major arcana declared "and"', high=pool),
        Slice("buts", 'major arcana declared "but"', high=pool),
        Slice("difficulty", "the difficulty now, shown from 0 to 11", high=11),
        Slice("keeps_left", "cards still to keep", high=settings.kept),
        Slice("opposing_successes", "the storyteller's successes", high=settings.opposition_keep),
        Slice("out", "cards of each rank that cannot be drawn next", len(RANKS), 4).only_if(counts),
        Slice("majors_out", "major arcana that cannot", high=len(MAJOR_ARCANA)).only_if(counts),
        Slice("checks_left", "checks left, with this one", high=settings.checks).only_if(counts),
        Slice(
            "past", "before an attempt, 1 for Past's rank, or last for a major", len(RANKS) + 1
        ).only_if(settings.pool == "spread"),
    ]


@rule
def show_ranks(observation: np.ndarray, start: int, held: np.ndarray) -> None:
    card = cards.next_card(held, 0)
    while card >= 0:
        observation[start + card // 4] += 1
        card = cards.next_card(held, card + 1)


def observe(s: Record, r: Record, seat: int, observation: np.ndarray, at: Record) -> None:
    cards.show_set(observation, at.hand, s.hand)
    show_ranks(observation, at.hand_ranks, s.hand)
    show_ranks(observation, at.kept_ranks, s.kept)
    observation[at.undeclared] = s.undeclared
    observation[at.ands] = s.ands
    observation[at.buts] = s.buts
    observation[at.difficulty] = difficulty_now(s, r)
    observation[at.keeps_left] = r.kept - cards.count(s.kept)
    observation[at.opposing_successes] = s.opposing_successes
    if r.counts_cards:
        observation[at.checks_left] = r.checks - s.turn
        for card in range(DECK_SIZE):
            if not cards.holds(s.deck, card):
                observation[at.majors_out if is_major(card) else at.out + card // 4] += 1
    if s.weighing:
        observation[at.past + min(int(s.past) // 4, len(RANKS))] = 1


def card_name(card: int) -> str:
    if is_major(card):
        return MAJOR_ARCANA[card - MINOR_ARCANA]
    return f"{RANKS[card // 4]} of {SUITS[card % 4]}"


def card_faces(settings: MageTarotSettings) -> dict[str, str]:
    deck = range(DECK_SIZE)
    return {card_name(card): "major" if is_major(card) else SUITS[card % 4] for card in deck}


def describe(s: Record, r: Record, settings: MageTarotSettings, seat: int) -> str:
    def names(place: np.ndarray) -> str:
        return card_list(cards.listed(place), card_name)

    if s.mover == NOBODY:
        task = f"Successes: {kept_successes(s, r)}; extra failures: {extra_failures(s, r)}."
    elif s.weighing:
        task = f"Past is {card_name(int(s.past))}. Attempt the check, or hold back."
    elif s.undeclared:
        task = f'Declare "and" or "but": {s.undeclared} to go.'
    else:
        task = f"Keep a card: {r.kept - cards.count(s.kept)} to go."
    lines = [
        task,
        f"Difficulty: {difficulty_now(s, r)}"
        + (", after your ability" if r.pool.attribute else ""),
        f'Major arcana: {names(s.majors)} ({s.ands} "and", {s.buts} "but")',
        f"Hand: {names(s.hand)}",
        f"Kept: {names(s.kept)}",
    ]
    if cards.count(s.opposition):
        lines.append(f"Storyteller: {names(s.opposition)} (successes: {s.opposing_successes})")
    elif r.opposition_draw:
        lines.append(f"Storyteller: will draw {r.opposition_draw}")
    if r.checks > 1:
        last = f"; the last gave {s.last_reward:+g}" if s.turn else ""
        lines += [f"Checks finished: {s.turn} of {r.checks}{last}", f"Out: {names(s.spent)}"]
    return "\n".join(lines)
