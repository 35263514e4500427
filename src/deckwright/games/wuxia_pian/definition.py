"""Wuxia Pian, as the engine knows it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from deckwright.engine.contract import Definition, Picture, bots_in, win_or_lose
from deckwright.engine.levers import Costs, Lead, Reading, Sides
from deckwright.engine.records import Record
from deckwright.games.wuxia_pian import rules, view
from deckwright.games.wuxia_pian.numbers import NUMBERS
from deckwright.games.wuxia_pian.settings import CARD_STATS, WuxiaPianSettings

OTHER_ACTIONS = ("pass", "rest", "do not convert", "convert")


def action_names(settings: WuxiaPianSettings) -> list[str]:
    names = list(OTHER_ACTIONS)
    tables = {"card": settings.cards, "warrior": settings.warriors * settings.warriors_vary}
    for noun, rows in tables.items():
        for row in rows:
            name = row.name
            while name in names:
                name += f" ({noun})"
            names.append(name)
    return names


def most_options(settings: WuxiaPianSettings) -> int:
    kinds = max(int(np.count_nonzero(settings.decks(seat), axis=1).max()) for seat in range(2))
    return max(2 + kinds, len(settings.warriors) * settings.warriors_vary)


def card_notes(settings: WuxiaPianSettings) -> dict[str, str]:
    return {
        card.name: ", ".join(f"{stat} {n}" for stat in CARD_STATS if (n := getattr(card, stat)))
        for card in settings.cards
    }


def bag_places(settings: WuxiaPianSettings) -> int:
    return 2 * rules.PLACES * len(settings.cards)


def every_card(s: Record, r: Record) -> list[tuple[int, int]]:
    return [
        (seat, kind)
        for seat in range(2)
        for place in range(rules.KNOWN)
        for kind, copies in enumerate(rules.bag(s, r, seat, place))
        for _ in range(copies)
    ]


def point_lead(s: Record, r: Record) -> int:
    return int(s.points[0] - s.points[1])


def reverse_fall(s: Record, r: Record) -> None:
    """The other warrior won the combat, and is as worn as the winner was."""
    winner = 0 if s.points[0] > s.points[1] else 1
    life, chi = s.life[winner] / r.warrior.life[s.warrior[winner]], s.chi[winner]
    s.points[0], s.points[1] = s.points[1], s.points[0]
    if r.winner_stays:
        rules.bring_fresh_warrior(s, r, winner)
        s.life[1 - winner] = max(round(life * r.warrior.life[s.warrior[1 - winner]]), 1)
        s.chi[1 - winner] = max(chi, int(s.converting and s.mover != winner))


def card_costs(settings: WuxiaPianSettings) -> dict[str, int]:
    names = action_names(settings)[rules.FIRST_CARD :]
    return {name: card.cost for name, card in zip(names, settings.cards, strict=False)}


def exchange(s: Record, r: Record, seat: int, out: int, into: int) -> int:
    out, into = out - rules.FIRST_CARD, into - rules.FIRST_CARD
    unknown = rules.bag(s, r, seat, rules.HAND)[out] - rules.bag(s, r, seat, rules.KNOWN)[out]
    if unknown == 0 or rules.bag(s, r, seat, rules.DECK)[into] == 0:
        return 0
    rules.move(s, r, seat, out, rules.HAND, rules.DECK, 1)
    rules.move(s, r, seat, into, rules.DECK, rules.HAND, 1)
    return 1


def reprice(r: Record, action: int, cost: int) -> None:
    r.card.cost[action - rules.FIRST_CARD] = cost


def copies_in_a_deck(settings: WuxiaPianSettings) -> dict[str, int]:
    most = np.concatenate([settings.decks(0), settings.decks(1)]).max(0)
    return dict(zip(card_costs(settings), most.tolist(), strict=True))


def option_groups(settings: WuxiaPianSettings, names: Sequence[str]) -> dict[str, list[str]]:
    """Passing and not converting are the want of an option, and no mechanic of their own."""
    mechanics = ["rest"] * settings.rest + ["convert"] * (settings.convert != "off")
    in_decks = np.concatenate([settings.decks(0), settings.decks(1)]).sum(0)
    listed = bool(settings.deck_0 or settings.deck_1)
    cards = zip(card_costs(settings), settings.cards, in_decks, strict=True)
    return {
        name: [name]
        for name in (
            *mechanics,
            *(n for n, card, used in cards if used or (card.copies and not listed)),
        )
    }


DEFINITION = Definition(
    id="wuxia-pian",
    title="Wuxia Pian",
    summary="A martial-arts duel in which played cards stay on the table and give extra actions.",
    rules_version=1,
    seats=2,
    turn_name="round",
    settings=WuxiaPianSettings,
    state=rules.STATE,
    start=rules.start,
    legal=rules.legal,
    play=rules.play,
    observe=view.observe,
    redeal=view.redeal,
    numbers=NUMBERS,
    slices=view.slices,
    action_names=action_names,
    most_options=most_options,
    reward_range=win_or_lose,
    describe=view.describe,
    cards=every_card,
    bots=bots_in(Path(__file__).parent / "bots"),
    pictures=[
        Picture("Converting", "my_chi", "my_cards", {"is_convert": 1}),
        Picture("Resting", "my_chi", "my_cards", {"is_rest": 1}),
    ],
    last_field_length=bag_places,
    sides=Sides(
        "warrior",
        ("warrior_0", "warrior_1"),
        lambda settings: [warrior.name for warrior in settings.warriors],
        "warrior_row",
        "warriors",
    ),
    lead=Lead("the first fall", point_lead, reverse_fall),
    costs=Costs(card_costs, exchange, "cards", reprice, copies_in_a_deck),
    option_groups=option_groups,
    own_numbers=(
        *("converting", "actions_left", "am_faster", "have_initiative", "my_chi", "my_cards"),
        *("my_face_down", "my_damage", "is_play", "is_rest", "is_pass", "is_convert"),
        *CARD_STATS,
        "affordable_after",
    ),
    intended=("rest", "convert"),
    can_stall=True,
    readings=lambda settings: [
        Reading("rest_after_play", False, "Is resting the whole turn?"),
        Reading("min_attack", 0, "Can a warrior strike with no attack at all?"),
        Reading("hand_size", 7, "Is the opening hand larger, say 7?"),
        Reading("victory_points", 3, "Does a win take more falls, say 3?"),
    ],
    card_notes=card_notes,
    card_faces=lambda settings: {card.name: card.style for card in settings.cards},
)
