"""Wuxia Pian, as the engine knows it."""

from pathlib import Path

import numpy as np

from deckwright.engine.contract import Definition, Picture, Sides, bots_in, win_or_lose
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
    ),
    card_notes=card_notes,
    card_faces=lambda settings: {card.name: card.style for card in settings.cards},
)
