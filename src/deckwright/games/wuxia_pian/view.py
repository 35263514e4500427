"""What a Wuxia Pian player can see, and what they cannot."""

import numpy as np

from deckwright.engine.cards import show_bag
from deckwright.engine.chance import choose
from deckwright.engine.contract import NOBODY, Slice
from deckwright.engine.records import Record
from deckwright.engine.text import bag_list, win_or_loss
from deckwright.games.wuxia_pian.rules import (
    DECK,
    DISCARDS,
    FACE_DOWN,
    FACE_UP,
    HAND,
    KNOWN,
    PLACES,
    bag,
    hit_damage,
    move,
)
from deckwright.games.wuxia_pian.settings import WuxiaPianSettings


def slices(settings: WuxiaPianSettings) -> list[Slice]:
    kinds, warriors = len(settings.cards), [*settings.candidates(0), *settings.candidates(1)]
    decks = np.concatenate([settings.decks(0), settings.decks(1)])
    copies, deck_size = int(decks.max()), int(decks.sum(1).max())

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
        ).only_if(settings.warriors_vary),
    ]


def observe(s: Record, r: Record, seat: int, observation: np.ndarray, at: Record) -> None:
    # Four places lie end to end in the state, just as their slices do, so each run is one copy.
    mine, theirs = (PLACES * seat + DECK) * r.kinds, (PLACES * (1 - seat) + FACE_UP) * r.kinds
    show_bag(observation, at.my_deck, s.bags[mine : mine + 4 * r.kinds])
    show_bag(observation, at.their_face_up, s.bags[theirs : theirs + 4 * r.kinds])
    for side in range(2):
        player = seat ^ side
        observation[at.life + side] = s.life[player]
        observation[at.chi + side] = s.chi[player]
        observation[at.points + side] = s.points[player]
        observation[at.attack + side] = s.attack[player]
        observation[at.defence + side] = s.defence[player]
        observation[at.damage + side] = s.damage[player]
        observation[at.cards_in_hand + side] = s.size[player, HAND]
        observation[at.cards_in_deck + side] = s.size[player, DECK]
        warrior = s.warrior[player]
        if warrior >= 0:
            observation[at.fresh_life + side] = r.warrior.life[warrior]
            observation[at.fresh_chi + side] = r.warrior.chi[warrior]
            observation[at.own_damage + side] = r.warrior.damage[warrior]
            if r.warriors_vary:
                observation[at.warriors + side * r.warrior_count + warrior] = 1
    observation[at.faster] = s.faster == seat
    observation[at.initiative] = s.initiative == seat
    observation[at.first_round] = s.first_round
    observation[at.converting] = s.converting
    observation[at.actions] = s.actions
    observation[at.has_played] = s.has_played and not s.converting
    observation[at.round] = s.turn


def redeal(s: Record, r: Record, chance: Record, seat: int) -> None:
    other, held = 1 - seat, int(s.size[1 - seat, HAND])
    for kind in range(r.kinds):
        unknown = int(bag(s, r, other, HAND)[kind] - bag(s, r, other, KNOWN)[kind])
        move(s, r, other, kind, HAND, DECK, unknown)
    while s.size[other, HAND] < held:
        move(s, r, other, choose(chance, other, bag(s, r, other, DECK)), DECK, HAND, 1)


def describe(s: Record, r: Record, settings: WuxiaPianSettings, seat: int) -> str:
    if s.drafting:
        return _draft(s, settings, seat)
    names = [card.name for card in settings.cards]

    def side(player: int, who: str, hand: str) -> list[str]:
        marks = ", faster" * int(s.faster == player) + ", initiative" * int(s.initiative == player)
        return [
            f"{who} ({settings.warriors[s.warrior[player]].name}{marks}): life {s.life[player]}, "
            f"chi {s.chi[player]}, points {s.points[player]}, attack {s.attack[player]}, "
            f"defence {s.defence[player]}, damage {hit_damage(s, r, player)}",
            f"  Hand: {hand}",
            f"  Face up: {bag_list(bag(s, r, player, FACE_UP), names)}",
            f"  Face down: {bag_list(bag(s, r, player, FACE_DOWN), names)}",
            f"  Deck: {s.size[player, DECK]} cards; "
            f"discards: {bag_list(bag(s, r, player, DISCARDS), names)}",
        ]

    known = bag(s, r, 1 - seat, KNOWN)
    their_hand = f"{s.size[1 - seat, HAND]} cards"
    their_hand += f", among them {bag_list(known, names)}" if known.any() else ""
    mover = "you" if s.mover == seat else "the opponent"
    step = "may convert" if s.converting else f"may act; actions left: {s.actions}"
    return "\n".join(
        [
            win_or_loss(s, seat) if s.mover == NOBODY else f"Round {s.turn + 1}: {mover} {step}.",
            *side(seat, "You", bag_list(bag(s, r, seat, HAND), names)),
            *side(1 - seat, "Opponent", their_hand),
        ]
    )


def _draft(s: Record, settings: WuxiaPianSettings, seat: int) -> str:
    lines = ["Choose your warrior." if s.mover == seat else "The opponent chooses a warrior."]
    for row, each in enumerate(settings.warriors):
        takers = [who for who, p in (("yours", seat), ("theirs", 1 - seat)) if s.warrior[p] == row]
        lines.append(
            f"  {each.name}: life {each.life}, chi {each.chi}, speed {each.speed}, "
            f"damage {each.damage}" + "".join(f" ({who})" for who in takers)
        )
    return "\n".join(lines)
