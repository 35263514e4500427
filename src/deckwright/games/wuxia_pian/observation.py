"""Wuxia Pian's actions and observation, as its environments give them."""

from deckwright import kit
from deckwright.games.wuxia_pian.rules import game
from deckwright.games.wuxia_pian.settings import WuxiaPianSettings
from deckwright.kit import Record, Slice, count, observe_cards

MOVES = "pass", "rest", "do not convert", "convert"


def option_names(settings: WuxiaPianSettings) -> tuple[list[str], list[str]]:
    """The cards' and the warriors'. A name that is taken says which of those it is."""
    names = list(MOVES)
    for noun, rows in {"card": settings.cards, "warrior": settings.warriors}.items():
        for row in rows:
            name = row.name
            while name in names:
                name += f" ({noun})"
            names.append(name)
    first_warrior = len(MOVES) + len(settings.cards)
    return names[len(MOVES) : first_warrior], names[first_warrior:]


def actions(settings: WuxiaPianSettings) -> list[str | kit.Options]:
    cards, warriors = option_names(settings)
    drafted = warriors if settings.decks.heroes_vary else []
    return [*MOVES, kit.Options("play", cards), kit.Options("play as", drafted)]


def most_options(settings: WuxiaPianSettings) -> int:
    kinds = int((settings.decks.possible() > 0).sum(axis=1).max())
    return max(2 + kinds, len(settings.warriors) if settings.decks.heroes_vary else 0)


game.actions(actions, most_options)


def slices(settings: WuxiaPianSettings) -> list[Slice]:
    decks, kinds = settings.decks.possible(), len(settings.cards)
    copies, deck_size = int(decks.max()), int(decks.sum(axis=1).max())
    warriors = [
        settings.warriors[row] for seat in range(2) for row in settings.decks.possible_heroes(seat)
    ]

    def table_total(stat: str) -> int:
        return int((decks @ [getattr(card, stat) for card in settings.cards]).max())

    def most(stat: str) -> int:
        return int(max(getattr(warrior, stat) for warrior in warriors))

    def by_kind(name: str, meaning: str) -> Slice:
        return Slice(name, f"copies of each card {meaning}", kinds, copies)

    def both(name: str, meaning: str, high: int) -> Slice:
        return Slice(name, f"mine, then theirs: {meaning}", 2, high)

    chi_shown = 2 * max(most("chi"), *(card.cost for card in settings.cards)) + 10
    return [
        by_kind("my_deck", "in my deck, in the order of the card table"),
        by_kind("my_hand", "in my hand"),
        by_kind("my_face_up", "that I have face up"),
        by_kind("my_face_down", "that I have face down"),
        by_kind("their_face_up", "that they have face up"),
        by_kind("their_face_down", "that they have face down"),
        by_kind("their_discards", "in their discards"),
        by_kind("their_known", "that must be in their hand"),
        both("life", "life", most("life")),
        both("chi", "chi, up to 10 more than twice the largest chi or cost", chi_shown),
        both("points", "points", settings.victory_points),
        both("attack", "face-up attack", table_total("attack")),
        both("defence", "face-up defence", table_total("defence")),
        both("damage", "face-up damage", table_total("damage")),
        both("cards_in_hand", "cards in hand", deck_size),
        both("cards_in_deck", "cards in the deck", deck_size),
        both("fresh_life", "a fresh warrior's life", most("life")),
        both("fresh_chi", "a fresh warrior's chi", most("chi")),
        both("own_damage", "the warrior's own damage", most("damage")),
        Slice("faster", "1 if I am faster"),
        Slice("initiative", "1 if I have the initiative"),
        Slice("first_round", "1 in a combat's first round"),
        Slice("converting", "1 in the Convert step"),
        Slice("actions", "the mover's actions left, up to 10", high=10),
        Slice("has_played", "1 if the mover has played a card this turn"),
        Slice("round", "rounds finished", high=settings.max_rounds),
        Slice(
            "warriors", "1 for my warrior's row, then for theirs", 2 * len(settings.warriors)
        ).only_if(settings.decks.heroes_vary),
    ]


@game.observation(slices)
def observe(s: Record, r: Record, seat: int, observation: Record, at: Record) -> None:
    them, is_converting = 1 - seat, kit.is_asked(s, "prepare")
    observe_cards(observation, at.my_deck, s.deck[seat])
    observe_cards(observation, at.my_hand, s.hand[seat])
    observe_cards(observation, at.my_face_up, s.face_up[seat])
    observe_cards(observation, at.my_face_down, s.face_down[seat])
    observe_cards(observation, at.their_face_up, s.face_up[them])
    observe_cards(observation, at.their_face_down, s.face_down[them])
    observe_cards(observation, at.their_discards, s.discards[them])
    kit.observe_tally(observation, at.their_known, s.hand[them], s.known[them])
    for side in range(2):
        observe_player(s, r, seat ^ side, side, observation, at)
    observation[at.faster] = s.faster == seat
    observation[at.initiative] = s.initiative == seat
    observation[at.first_round] = s.first_round
    observation[at.converting] = is_converting
    observation[at.actions] = s.actions_left
    observation[at.has_played] = s.has_played and not is_converting
    observation[at.round] = s.turn


def observe_player(
    s: Record, r: Record, player: int, side: int, observation: Record, at: Record
) -> None:
    observation[at.life + side] = s.life[player]
    observation[at.chi + side] = s.chi[player]
    observation[at.points + side] = s.points[player]
    observation[at.attack + side] = s.attack[player]
    observation[at.defence + side] = s.defence[player]
    observation[at.damage + side] = s.damage[player]
    observation[at.cards_in_hand + side] = count(s.hand[player])
    observation[at.cards_in_deck + side] = count(s.deck[player])
    warrior = kit.hero_of(s, player)
    if warrior >= 0:
        observation[at.fresh_life + side] = r.heroes.life[warrior]
        observation[at.fresh_chi + side] = r.heroes.chi[warrior]
        observation[at.own_damage + side] = r.heroes.damage[warrior]
        if r.warriors_vary:
            observation[at.warriors + side * r.warrior_count + warrior] = 1
