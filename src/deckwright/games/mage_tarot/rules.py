"""A draw-and-keep check with a tarot deck; each major arcanum is "and" or "but".

The deck has four suits of ten numbers and four court cards, and 22 major arcana.

1. If the check is opposed, the storyteller draws first, openly. Each major arcanum lowers the
   storyteller's own difficulty by 1, and they keep their best `opposition_keep` cards.
2. The player draws `attribute` + `ability` cards from the same deck.
3. The player declares each major arcanum: "and" (a boon) raises the difficulty by 1, and "but" (a
   complication) lowers it by 1, without limit. Major arcana are not replaced or kept.
4. The player keeps `attribute` of the other cards, one at a time. If there are no more than that,
   all are kept.
5. Each kept number at or over the difficulty is a success. Each kept court card is another if there
   is at least one, and an extra failure if there is none.
6. The storyteller's successes come off the player's. Extra failures are judged before that.

The reward is 1 for a net success or more, plus `extra_success` for each further one, plus `boon`
for each "and", less `complication` for each "but" and `extra_failure` for each extra failure.
"""

import numpy as np

from deckwright import kit
from deckwright.games.mage_tarot.settings import DECK_SIZE, MINOR_ARCANA, MageTarotSettings
from deckwright.kit import Card, Count, Deck, Hand, Pile, Record, count, count_among

SUITS = "cups", "pentacles", "staves", "swords"
FACES = {1: "ace", 11: "page", 12: "knight", 13: "queen", 14: "king"}
MAJOR_ARCANA = (
    *("The Fool", "The Magician", "The High Priestess", "The Empress", "The Emperor"),
    *("The Hierophant", "The Lovers", "The Chariot", "Strength", "The Hermit", "Wheel of Fortune"),
    *("Justice", "The Hanged Man", "Death", "Temperance", "The Devil", "The Tower", "The Star"),
    *("The Moon", "The Sun", "Judgement", "The World"),
)
CARDS = [*kit.deck_of(range(1, 15), SUITS, faces=FACES), *map(Card, MAJOR_ARCANA)]
NUMBER_CARDS = 40
COURTS = kit.card_set(range(NUMBER_CARDS, MINOR_ARCANA))
MAJORS = kit.card_set(range(MINOR_ARCANA, DECK_SIZE))
# The number cards at or above each difficulty from 1 to 11.
AT_LEAST = np.array([kit.card_set(range(4 * lower, NUMBER_CARDS)) for lower in range(11)])
PRICES = "boon", "complication", "extra_success", "extra_failure"
UPRIGHT, ORIENTATION_STREAM = 0, 1


def reward_range(settings: MageTarotSettings) -> tuple[float, float]:
    def majors(kept: int) -> int:  # Each card that is not kept can be one.
        return settings.most_majors - (0 if settings.replace_majors else kept)

    worst = max(
        settings.extra_failure * kept + settings.complication * majors(kept)
        for kept in (0, settings.kept)
    )
    best = max(
        (1 + settings.extra_success * (kept - 1) if kept else 0) + settings.boon * majors(kept)
        for kept in (0, 1, settings.kept)
    )
    return -worst * settings.checks, best * settings.checks


def is_opposed(settings: MageTarotSettings) -> bool:
    return settings.opposition_draw > 0


def has_a_spread(settings: MageTarotSettings) -> bool:
    return settings.pool == "spread"


game = kit.CardGame(
    title="Mage tarot",
    seats=1,
    cards=CARDS,
    settings=MageTarotSettings,
    state={
        "deck": Deck(),
        "hand": Hand(each=False, seen_by="everyone"),
        "kept_cards": Pile(),
        "major_arcana": Pile(),
        "undeclared": Count(),
        "ands": Count(),
        "buts": Count(),
        "storytellers_cards": Pile(only_if=is_opposed),
        "opposing_successes": Count(only_if=is_opposed),
        "spent_cards": Pile(only_if=lambda settings: settings.counts_cards),
        # The spread's face-down cards stay in the deck until they are turned up.
        "spread": Pile(only_if=has_a_spread),
        "next_deck": Pile(only_if=has_a_spread),  # It waits for the old deck's face-down cards.
        "past": Count(shown=False),
        "present": Count(shown=False),
        "last_reward": Count(shown=False),  # As the bits of a float, for merging.py.
    },
    rewards=reward_range,
    turn_name="check",
    intended=["but", "hold back"],
    choices={"is_and": '"and" or "but"', "is_attempt": "attempt or hold back"},
    free_numbers=False,
    pictures=[kit.Picture('Declaring "and"', "highest_number", "difficulty", {"is_and": 1})],
)


def readings(settings: MageTarotSettings) -> list[kit.Reading]:
    of_opposition = [kit.Reading("opposition_first", False, "Does the storyteller draw last?")]
    return [
        kit.Reading("boon", 0.05, "Is a boon worth little beside a success?"),
        kit.Reading("complication", 0.05, "Does a complication cost little?"),
        *(of_opposition if is_opposed(settings) else []),
    ]


game.for_audits(prices=PRICES, readings=readings)


def rules(s: Record, r: Record, chance: Record) -> None:
    kit.fill(s.deck, r.cards)
    while True:
        if r.pool.spread:
            shift_the_spread(s, r, chance)
            choice = kit.choose_move(s, 0, "meet the check", ("attempt", "hold back"))
            turn_up_present(s, r, chance, choice == "attempt")
        else:
            draw_the_pool(s, r, chance)
        while s.undeclared > 0:
            is_boon = kit.choose_move(s, 0, "declare", ("and", "but")) == "and"
            s.undeclared -= 1
            declare(s, is_boon)
        while count(s.kept_cards) < r.kept < count(s.kept_cards) + count(s.hand):
            kit.move(kit.choose_card(s, 0, "keep", s.hand), s.hand, s.kept_cards)
        finish_check(s, r, chance)


def is_major(card: int) -> bool:
    return card >= MINOR_ARCANA


def draw(s: Record, chance: Record, target: Record) -> int:
    if count(s.deck) == 0:
        kit.move_all(s.next_deck if count(s.next_deck) else s.spent_cards, s.deck)
    return kit.deal(chance, s.deck, target)


def draw_the_pool(s: Record, r: Record, chance: Record) -> None:
    if r.opposition_draw and r.opposition_first:
        storyteller_draws(s, r, chance)
    wanted = r.drawn
    while wanted > 0:
        card = draw(s, chance, s.hand)
        if is_major(card):
            set_aside(s, r, chance, card)
        if not (r.replace_majors and is_major(card)):
            wanted -= 1


def set_aside(s: Record, r: Record, chance: Record, major: int) -> None:
    kit.move(major, s.hand, s.major_arcana)
    if r.arcana.choose:
        s.undeclared += 1
    else:
        declare(s, kit.pick(chance, 2, ORIENTATION_STREAM) == UPRIGHT)


def declare(s: Record, is_boon: bool) -> None:
    s.ands += int(is_boon)
    s.buts += int(not is_boon)


def storyteller_draws(s: Record, r: Record, chance: Record) -> None:
    for _ in range(r.opposition_draw):
        draw(s, chance, s.storytellers_cards)
    difficulty = r.difficulty - count_among(s.storytellers_cards, MAJORS)
    s.opposing_successes = most_successes(s.storytellers_cards, difficulty, r.opposition_keep)


def shift_the_spread(s: Record, r: Record, chance: Record) -> None:
    if s.turn == 0:
        s.past = draw(s, chance, s.spread)
        return
    s.past = kit.move(s.present, s.spent_cards, s.spread)
    if count(s.deck) == 1:  # That card is Present, so the new Future finds no deck.
        kit.move_all(s.spent_cards, s.next_deck)


def turn_up_present(s: Record, r: Record, chance: Record, is_attempted: bool) -> None:
    s.present = draw(s, chance, s.spread)
    kit.move_all(s.spread, s.hand if is_attempted else s.spent_cards)
    for card in (s.past, s.present):
        if is_attempted and is_major(card):
            set_aside(s, r, chance, card)


def difficulty_now(s: Record, r: Record) -> int:
    return int(r.own_difficulty + s.ands - s.buts)


def high_numbers(place: Record, difficulty: int) -> int:
    return count_among(place, AT_LEAST[min(max(difficulty, 1), 11) - 1])


def successes_from(high: int, courts: int, keep: int) -> int:
    return min(high + courts, keep) if high > 0 else 0


def most_successes(place: Record, difficulty: int, keep: int) -> int:
    """The most successes that `keep` of these cards can give."""
    return successes_from(high_numbers(place, difficulty), count_among(place, COURTS), keep)


def kept_successes(s: Record, r: Record) -> int:
    return most_successes(s.kept_cards, difficulty_now(s, r), r.kept)


def extra_failures(s: Record, r: Record) -> int:
    return count_among(s.kept_cards, COURTS) if kept_successes(s, r) == 0 else 0


def reward_for(r: Record, net: int, failures: int, ands: int, buts: int) -> float:
    earned = 1 + r.extra_success * (net - 1) if net >= 1 else 0.0
    return float(earned + r.boon * ands - r.complication * buts - r.extra_failure * failures)


def finish_check(s: Record, r: Record, chance: Record) -> None:
    if count(s.kept_cards) < r.kept:
        kit.move_all(s.hand, s.kept_cards)
    if r.opposition_draw and not r.opposition_first:
        storyteller_draws(s, r, chance)
    net = kept_successes(s, r) - s.opposing_successes
    reward = reward_for(r, net, extra_failures(s, r), s.ands, s.buts)
    s.reward[0] += reward
    s.last_reward = np.float64(reward).view(np.int64)
    kit.end_turn(s)
    if s.turn == r.checks:
        kit.finish(s)
    for place in (s.hand, s.kept_cards, s.major_arcana, s.storytellers_cards):
        kit.move_all(place, s.spent_cards)
    s.ands = s.buts = s.opposing_successes = 0
