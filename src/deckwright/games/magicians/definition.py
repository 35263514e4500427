"""Magicians, as the engine knows it."""

from pathlib import Path

from deckwright.engine.cards import listed
from deckwright.engine.contract import Definition, Picture
from deckwright.engine.records import Record
from deckwright.games.magicians import rules, view
from deckwright.games.magicians.numbers import NUMBERS
from deckwright.games.magicians.settings import MagiciansSettings


def action_names(settings: MagiciansSettings) -> list[str]:
    hits = [view.card_name(card) for card in range(rules.DECK_SIZE)]
    return ["stand", "accept the push", "decline the push", *hits]


def most_options(settings: MagiciansSettings) -> int:
    return settings.hand_limit + 1


def reward_range(settings: MagiciansSettings) -> tuple[float, float]:
    return -settings.taken_out_penalty if settings.life_force else 0.0, float(settings.checks)


def every_card(s: Record, r: Record) -> list[str]:
    mine = [card for place in (s.hand, s.discards, s.shuffled) for card in listed(place)]
    mine += [rules.under_card(s, place) for place in range(s.under_size)]
    mine += s.played[: s.played_size].tolist()
    mcs = [card for place in (s.mc_deck, s.mc_hand, s.mc_discards) for card in listed(place)]
    mcs += [card for card in (s.face_up, s.face_down) if card != rules.NO_CARD]
    return [*map(view.card_name, mine), *(f"the MC's card {card}" for card in mcs)]


DEFINITION = Definition(
    id="magicians",
    title="Magicians: Urban Fantasy",
    summary="A mission of blackjack-like Trait checks, in which your deck is also your life.",
    rules_version=1,
    seats=1,
    turn_name="check",
    settings=MagiciansSettings,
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
    reward_range=reward_range,
    describe=view.describe,
    cards=every_card,
    bot_folder=Path(__file__).parent / "bots",
    prices=["taken_out_penalty"],
    pictures=[Picture("Hits, rather than Stand", "total", "mc_shown", {"is_hit": 1})],
)
