"""Tarot Academy, as the engine knows it."""

from pathlib import Path

from deckwright.engine.cards import listed
from deckwright.engine.contract import Definition, Picture, Sides, bots_in, win_or_lose
from deckwright.engine.records import Record
from deckwright.games.tarot_academy import rules, state, text, view
from deckwright.games.tarot_academy.numbers import NUMBERS
from deckwright.games.tarot_academy.settings import HEROES, TarotAcademySettings


def action_names(settings: TarotAcademySettings) -> list[str]:
    names = list(card_faces(settings))
    if settings.refill == "choice" or settings.has_powers:
        names += ["draw in place of attacking", "use the power"]
    return [*names, *HEROES] if settings.heroes_vary else names


def card_faces(settings: TarotAcademySettings) -> dict[str, str]:
    deck = range(4 * settings.top_value)
    return {text.card_name(card): state.ELEMENTS[state.element_of(card)] for card in deck}


def most_options(settings: TarotAcademySettings) -> int:
    in_a_turn = settings.hand_size + (settings.refill == "choice") + settings.has_powers
    return max(in_a_turn, state.DIVINED * settings.has_powers, len(HEROES) * settings.heroes_vary)


def every_card(s: Record, r: Record) -> list[int]:
    on_table = [] if s.attack == state.NO_CARD else [int(s.attack)]
    return on_table + [card for place in (*s.hand, s.deck, s.discards) for card in listed(place)]


DEFINITION = Definition(
    id="tarot-academy",
    title="Tarot Academy",
    summary="A two-player duel of attack and defence, with four elements and hidden hands.",
    rules_version=1,
    seats=2,
    turn_name="turn",
    settings=TarotAcademySettings,
    state=state.STATE,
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
    describe=text.describe,
    cards=every_card,
    bots=bots_in(Path(__file__).parent / "bots"),
    pictures=[
        Picture("Attacks", "value", "same_element_in_hand", {"attacking": 1}),
        Picture("Defences that restrain", "value", "attack_value", {"restrains_attack": 1}),
        Picture("Other defences", "value", "attack_value", {"defending": 1, "restrains_attack": 0}),
    ],
    last_field_length=lambda settings: 4 * settings.top_value if settings.has_powers else 1,
    sides=Sides("hero", ("hero_0", "hero_1"), lambda settings: HEROES),
    card_faces=card_faces,
)
