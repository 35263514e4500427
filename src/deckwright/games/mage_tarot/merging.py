"""Which Mage positions are alike. Ten cards make 10^12 hands, but only thousands that differ.

Suits never matter, and a number matters only by the difficulties still possible that it reaches.
"""

import functools
import itertools
import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence

from deckwright import kit
from deckwright.engine.definition import Merging
from deckwright.engine.tabletop.cards import WORD
from deckwright.games.mage_tarot import rules
from deckwright.games.mage_tarot.rules import NUMBER_CARDS, PRICES, UPRIGHT, game
from deckwright.games.mage_tarot.settings import DECK_SIZE, MINOR_ARCANA, MageTarotSettings
from deckwright.kit import Record, mix
from deckwright.support.errors import InputError

FIRST_CARD = 2  # Its action follows "and" and "but".
LARGEST_DRAW = 10
COURTS, MAJORS = range(NUMBER_CARDS, MINOR_ARCANA), range(MINOR_ARCANA, DECK_SIZE)


def position(s: Record, r: Record) -> int:
    key = mix(mix(mix(s.undeclared, s.ands), s.buts), s.opposing_successes)
    now = rules.difficulty_now(s, r)
    for held in (s.hand, s.kept_cards):
        key = mix(mix(key, kit.count(held)), kit.count_among(held, rules.COURTS))
        for difficulty in range(now - s.undeclared, now + s.undeclared + 1, 2):
            key = mix(key, rules.high_numbers(held, difficulty))
    return key


def option(s: Record, r: Record, action: int) -> int:
    if action < FIRST_CARD:
        return action
    if action - FIRST_CARD >= NUMBER_CARDS:
        return FIRST_CARD
    return FIRST_CARD + 1 + int(r.rank[action - FIRST_CARD] >= rules.difficulty_now(s, r))


def exact_position(s: Record, r: Record) -> int:
    """For where the deck matters. Stored solutions depend on these numbers and their order."""
    key = mix(s.turn, s.mover)
    for number in (s.undeclared, s.ands, s.buts, s.opposing_successes):
        key = mix(key, number)
    key = mix(mix(key, as_bits(s.hand, 0)), as_bits(s.kept_cards, 0))
    for place in (s.major_arcana, s.storytellers_cards, s.deck, s.spent_cards):
        key = mix(mix(key, as_bits(place, 0)), as_bits(place, 1))
    spread = int(kit.is_asked(s, "meet the check")) | s.past << 8 | s.present << 16
    key = mix(mix(key, s.last_reward), spread)
    return mix(mix(key, as_bits(s.next_deck, 0)), as_bits(s.next_deck, 1))


def as_bits(place: Record, word: int) -> int:
    bits = 0
    for card in kit.kinds_in(place):
        bits |= 1 << card % WORD if card // WORD == word else 0
    return bits


def openings(settings: MageTarotSettings) -> Iterator[tuple[float, Sequence[int]]]:
    """The order of draws cannot change their odds, so the player's hand is counted first."""
    pool, against = settings.drawn, settings.opposition_draw
    if max(pool, against) > LARGEST_DRAW:
        raise InputError(
            f"mage-tarot is too large to solve: it draws {pool} cards against {against}. Lower "
            f"the pool, and opposition_draw, to {LARGEST_DRAW} or fewer."
        )
    for mine in range(settings.most_majors + 1):
        minors = pool if settings.replace_majors else pool - mine
        deals: float = math.comb(DECK_SIZE, minors + mine)
        deals *= math.comb(DECK_SIZE - minors - mine, against)
        if settings.replace_majors:  # The last card drawn is never a major arcanum.
            deals *= (minors + mine) / minors
        odds: dict[tuple[int, ...], float] = defaultdict(float)
        scripts: dict[tuple[int, ...], list[int]] = {}
        reachable = sorted(
            {_first_card(settings.own_difficulty - mine + 2 * ands) for ands in range(mine + 1)}
        )
        for theirs in range(against + 1):
            majors = math.comb(len(MAJORS), mine) * math.comb(len(MAJORS) - mine, theirs)
            if not majors:
                continue
            cut = _first_card(settings.difficulty - theirs)
            edges = sorted({0, cut, *reachable, NUMBER_CARDS, MINOR_ARCANA})
            for hand, ways in _hands(edges, minors):
                low, numbers = bisect_left(hand, cut), bisect_left(hand, NUMBER_CARDS)
                left = (
                    cut - low,
                    NUMBER_CARDS - cut - numbers + low,
                    len(COURTS) - len(hand) + numbers,
                )
                kinds = tuple(bisect_left(hand, edge) for edge in (*reachable, NUMBER_CARDS))
                for successes, (their_ways, counts) in _storytellers(
                    left, against - theirs, settings.opposition_keep
                ).items():
                    key = successes, *kinds
                    odds[key] += majors * ways * their_ways / deals
                    if key not in scripts:
                        ends = cut, NUMBER_CARDS, MINOR_ARCANA
                        opposition = _highest_free(hand, ends, counts)
                        opposition += MAJORS[mine : mine + theirs]
                        scripts[key] = [*opposition, *hand]
        for share, drawn in _majors_drawn(settings, mine):
            for key, script in scripts.items():
                yield share * odds[key], [*script[:against], *drawn, *script[against:]]


def _majors_drawn(settings: MageTarotSettings, majors: int) -> Iterator[tuple[float, list[int]]]:
    """Scripts for the player's major arcana, with their orientations if those are by chance."""
    if settings.arcana == "choose":
        yield 1.0, list(MAJORS[:majors])
        return
    for ands in range(majors + 1):
        script = [
            each
            for n in range(majors)
            for each in (MAJORS[n], UPRIGHT if n < ands else 1 - UPRIGHT)
        ]
        yield math.comb(majors, ands) / 2**majors, script


def _first_card(difficulty: int) -> int:
    """The lowest card that reaches this difficulty."""
    return 4 * (min(max(difficulty, 1), 11) - 1)


def _hands(edges: Sequence[int], size: int) -> Iterator[tuple[list[int], int]]:
    """A sorted hand for each way to share cards among the runs between edges, and its count."""
    if len(edges) == 1:
        yield from [([], 1)] if size == 0 else []
        return
    start, run = edges[0], edges[1] - edges[0]
    for taken in range(min(size, run) + 1) if len(edges) > 2 else [size] * (size <= run):
        for rest, ways in _hands(edges[1:], size - taken):
            yield [*range(start, start + taken), *rest], ways * math.comb(run, taken)


@functools.lru_cache(maxsize=100_000)
def _storytellers(
    left: tuple[int, int, int], size: int, keep: int
) -> dict[int, tuple[int, tuple[int, int, int]]]:
    """By successes: the ways to draw from the low, high and court cards left, and one such draw."""
    results: dict[int, tuple[int, tuple[int, int, int]]] = {}
    for high, courts in itertools.product(range(size + 1), repeat=2):
        counts = size - high - courts, high, courts
        if counts[0] >= 0 and (ways := math.prod(map(math.comb, left, counts))):
            successes = rules.successes_from(high, courts, keep)
            results[successes] = ways + results.get(successes, (0,))[0], counts
    return results


def _highest_free(hand: list[int], ends: Sequence[int], counts: Sequence[int]) -> list[int]:
    """So many cards from just below each end, that are not in the hand."""
    chosen: list[int] = []
    for end, count in zip(ends, counts, strict=True):
        chosen += itertools.islice(
            (card for card in reversed(range(end)) if card not in hand), count
        )
    return chosen


game.for_solving(
    position=exact_position,
    merging=Merging(position, option, openings, lambda settings: not settings.counts_cards),
    odds_table=kit.OddsTable(
        "The chance of a net success, playing for nothing else",
        fixed=dict.fromkeys(PRICES, 0),
        axes={"attribute": range(1, 6), "ability": range(6), "difficulty": range(3, 10)},
    ),
)
