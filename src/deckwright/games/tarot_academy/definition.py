"""Tarot Academy, as the engine knows it."""

from pathlib import Path

from deckwright.engine.cards import listed
from deckwright.engine.contract import Definition, Picture, win_or_lose
from deckwright.engine.records import Record
from deckwright.games.tarot_academy import rules, view
from deckwright.games.tarot_academy.numbers import NUMBERS
from deckwright.games.tarot_academy.settings import TarotAcademySettings


def action_names(settings: TarotAcademySettings) -> list[str]:
    return [view.card_name(card) for card in range(4 * settings.top_value)]


def most_options(settings: TarotAcademySettings) -> int:
    return settings.hand_size


def every_card(s: Record, r: Record) -> list[int]:
    on_table = [] if s.attack == rules.NO_CARD else [int(s.attack)]
    return on_table + [card for place in (*s.hand, s.deck, s.discards) for card in listed(place)]


DEFINITION = Definition(
    id="tarot-academy",
    title="Tarot Academy",
    summary="A two-player duel of attack and defence, with four elements and hidden hands.",
    rules_version=1,
    seats=2,
    turn_name="turn",
    settings=TarotAcademySettings,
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
    bot_folder=Path(__file__).parent / "bots",
    pictures=[
        Picture("Attacks", "value", "same_element_in_hand", {"attacking": 1}),
        Picture("Defences that restrain", "value", "attack_value", {"restrains_attack": 1}),
        Picture("Other defences", "value", "attack_value", {"defending": 1, "restrains_attack": 0}),
    ],
)
