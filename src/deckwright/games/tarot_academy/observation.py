"""Tarot Academy's actions and observation, as its environments give them."""

from deckwright import kit
from deckwright.games.tarot_academy import cards
from deckwright.games.tarot_academy.cards import DIVINED, is_face_down
from deckwright.games.tarot_academy.rules import DRAW, POWER, game
from deckwright.games.tarot_academy.settings import HEROES, TarotAcademySettings
from deckwright.kit import NO_CARD, Record, Slice, count, is_asked

HERO_COUNT = len(HEROES)
PLAYS = "attack with", "defend with", "discard", "give away", "take", "put back", "put next"


def card_names(settings: TarotAcademySettings) -> list[str]:
    return [card.name for card in kit.deck_of(range(1, settings.top_value + 1), cards.ELEMENTS)]


def actions(settings: TarotAcademySettings) -> list[str | kit.Options]:
    moves = [DRAW, POWER] if settings.refill == "choice" or settings.has_powers else []
    heroes = HEROES if settings.heroes_vary else []
    return [kit.Options(PLAYS, card_names(settings)), *moves, kit.Options("play as", heroes)]


def most_options(settings: TarotAcademySettings) -> int:
    in_a_turn = settings.hand_size + int(settings.refill == "choice")
    if not settings.has_powers:
        return in_a_turn
    return max(in_a_turn + 1, HERO_COUNT if settings.heroes_vary else DIVINED)


game.actions(actions, most_options)


def slices(settings: TarotAcademySettings) -> list[Slice]:
    deck, top = 4 * settings.top_value, settings.top_value
    health = max(
        health
        for seat in range(2)
        for hero, health in zip(HEROES, settings.starting_health(seat), strict=True)
        if settings.heroes_vary or hero in (settings.hero_0, settings.hero_1)
    )
    with_powers = [
        Slice("my_hero", "1 for my hero, in the order of `hero_0`'s values", HERO_COUNT),
        Slice("their_hero", "1 for their hero", HERO_COUNT),
        Slice("uses", "mine, then theirs: uses of the power left", 2, settings.power_uses),
        Slice("hanged", "mine, then theirs: 1 under the hanged man's power", 2),
        Slice("step", "1 for a draft, or for each of the five steps of powers", 6),
        Slice("powered", "1 if the mover has used a power this turn"),
        Slice("face_down", "1 if the attack is face down"),
        Slice("attack_card", "1 for the attack's card, if I can see it", deck),
        Slice("values", "the changed value of each card that I can see in a hand", deck, top),
        Slice("divined", "each card that I know to be on top of the deck: 4 if I am taking it, "
              "or else 3 for the first, 2 or 1", deck, DIVINED + 1),
    ]  # fmt: skip
    return [
        Slice("my_hand", "1 for each card in my hand, in the order of the actions", deck),
        Slice("discards", "1 for each card in the discard pile", deck),
        Slice("their_known", "1 for each card that must be in their hand, or face down", deck),
        Slice("attack", "the value of the attack on the table, in its element's place", 4, top),
        Slice("their_last", "the value of their last card, in its element's place", 4, top),
        Slice("attacking", "1 if I am this turn's attacker"),
        Slice("my_health", "my health", high=health),
        Slice("their_health", "their health", high=health),
        Slice("my_cards", "cards in my hand", high=settings.hand_size),
        Slice("their_cards", "cards in their hand", high=settings.hand_size),
        Slice("cards_in_deck", "cards in the deck", high=deck),
        Slice("turn", "turns finished", high=settings.max_turns),
        *(part.only_if(settings.has_powers) for part in with_powers),
    ]


@game.observation(slices)
def observe(s: Record, r: Record, seat: int, observation: Record, at: Record) -> None:
    them, attacker = 1 - seat, s.turn & 1
    kit.observe_cards(observation, at.my_hand, s.hand[seat])
    kit.observe_cards(observation, at.discards, s.discards)
    kit.observe_tally(observation, at.their_known, s.hand[them], s.exposed)
    if count(s.attack):
        observation[at.attack + r.suit[s.last_played[attacker]]] = s.attack_value
    if s.last_played[them] != NO_CARD:
        observation[at.their_last + r.suit[s.last_played[them]]] = s.last_value[them]
    observation[at.attacking] = attacker == seat
    observation[at.my_health] = s.health[seat]
    observation[at.their_health] = s.health[them]
    observation[at.my_cards] = count(s.hand[seat])
    observation[at.their_cards] = count(s.hand[them])
    observation[at.cards_in_deck] = cards.cards_in_the_deck(s)
    observation[at.turn] = s.turn
    if r.has_powers:
        observe_heroes(s, seat, observation, at)
        observe_changed_cards(s, r, seat, observation, at)


def observe_heroes(s: Record, seat: int, observation: Record, at: Record) -> None:
    for side in range(2):
        player = seat ^ side
        if s.hero[player] < HERO_COUNT:
            observation[at.my_hero + side * HERO_COUNT + s.hero[player]] = 1
        observation[at.uses + side] = s.uses_left[player]
        observation[at.hanged + side] = s.hanged[player]
    observation[at.step] = is_asked(s, "play as")
    observation[at.step + 1] = is_asked(s, "discard")
    observation[at.step + 2] = is_asked(s, "give away")
    observation[at.step + 3] = is_asked(s, "take")
    observation[at.step + 4] = is_asked(s, "put back")
    observation[at.step + 5] = is_asked(s, "put next")
    observation[at.powered] = s.powered
    observation[at.face_down] = is_face_down(s)


def observe_changed_cards(s: Record, r: Record, seat: int, observation: Record, at: Record) -> None:
    kit.observe_cards(observation, at.attack_card, s.attack)
    for card in kit.kinds_in(s.face_down_attack[seat]):
        observation[at.attack_card + card] = 1
        observation[at.attack + r.suit[card]] = cards.marked_value(s, r, card)
    kit.observe_tally(observation, at.their_known, s.face_down_attack[1 - seat], s.exposed)
    is_levelling = s.mover == seat and cards.is_using(s, seat, cards.HIEROPHANT)
    for card in kit.kinds_in(s.hand[seat]):
        observation[at.values + card] = (
            cards.median_value(s, r, seat) if is_levelling else s.worth[card]
        )
    for card in kit.kinds_in(s.hand[1 - seat]):
        observation[at.values + card] = s.worth[card] if s.exposed[card] else 0
    for card in kit.kinds_in(s.divined_cards[seat]):
        observation[at.divined + card] = DIVINED + 1 if s.taking[card] else s.order[card]
    for depth in range(count(s.top_of_deck) if s.diviner == seat else 0):
        card = kit.card_at(s.top_of_deck, count(s.top_of_deck) - 1 - depth)
        observation[at.divined + card] = DIVINED - depth
