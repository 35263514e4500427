"""Mage tarot's actions and observation, as its environments give them."""

from deckwright import kit
from deckwright.games.mage_tarot.rules import CARDS, MAJOR_ARCANA, difficulty_now, game, is_major
from deckwright.games.mage_tarot.settings import MINOR_ARCANA, MageTarotSettings
from deckwright.kit import Record, Slice

RANKS = 14


def actions(settings: MageTarotSettings) -> list[str | kit.Options]:
    cards = kit.Options("keep", [card.name for card in CARDS[:MINOR_ARCANA]])
    return ["and", "but", cards, *(["attempt", "hold back"] if settings.pool == "spread" else [])]


game.actions(actions, most_at_once=lambda settings: max(2, settings.drawn))


def slices(settings: MageTarotSettings) -> list[Slice]:
    pool, counts = settings.most_majors, settings.counts_cards
    return [
        Slice("hand", "1 for each card that I may keep, in the order of the actions", MINOR_ARCANA),
        Slice("hand_ranks", "cards of each rank that I may keep, from ace to king", RANKS, 4),
        Slice("kept_ranks", "kept cards of each rank", RANKS, 4),
        Slice("undeclared", "major arcana still to declare", high=pool),
        Slice("ands", 'major arcana declared "and"', high=pool),
        Slice("buts", 'major arcana declared "but"', high=pool),
        Slice("difficulty", "the difficulty now, shown from 0 to 11", high=11),
        Slice("keeps_left", "cards still to keep", high=settings.kept),
        Slice("opposing_successes", "the storyteller's successes", high=settings.opposition_keep),
        Slice("out", "cards of each rank that cannot be drawn next", RANKS, 4).only_if(counts),
        Slice("majors_out", "major arcana that cannot", high=len(MAJOR_ARCANA)).only_if(counts),
        Slice("checks_left", "checks left, with this one", high=settings.checks).only_if(counts),
        Slice(
            "past", "before an attempt, 1 for Past's rank, or last for a major", RANKS + 1
        ).only_if(settings.pool == "spread"),
    ]


@game.observation(slices)
def observe(s: Record, r: Record, seat: int, observation: Record, at: Record) -> None:
    kit.observe_cards(observation, at.hand, s.hand)
    for card in kit.kinds_in(s.hand):
        observation[at.hand_ranks + r.rank[card] - 1] += 1
    for card in kit.kinds_in(s.kept_cards):
        observation[at.kept_ranks + r.rank[card] - 1] += 1
    observation[at.undeclared] = s.undeclared
    observation[at.ands] = s.ands
    observation[at.buts] = s.buts
    observation[at.difficulty] = difficulty_now(s, r)
    observation[at.keeps_left] = r.kept - kit.count(s.kept_cards)
    observation[at.opposing_successes] = s.opposing_successes
    if r.counts_cards:
        observation[at.checks_left] = r.checks - s.turn
        for card in range(r.cards):
            if not kit.holds(s.deck, card):
                observation[at.majors_out if is_major(card) else at.out + r.rank[card] - 1] += 1
    if kit.is_asked(s, "meet the check"):
        observation[at.past + (RANKS if is_major(s.past) else r.rank[s.past] - 1)] = 1
