"""Mage tarot, as the engine knows it."""

from pathlib import Path

from deckwright.engine.cards import listed
from deckwright.engine.contract import Definition, Merging, OddsTable, Picture
from deckwright.engine.records import Record
from deckwright.games.mage_tarot import merging, rules, view
from deckwright.games.mage_tarot.numbers import NUMBERS
from deckwright.games.mage_tarot.optimal import optimal
from deckwright.games.mage_tarot.settings import MageTarotSettings

PRICES = "boon", "complication", "extra_success", "extra_failure"


def action_names(settings: MageTarotSettings) -> list[str]:
    return ["and", "but", *map(view.card_name, range(rules.MINOR_ARCANA))]


def most_options(settings: MageTarotSettings) -> int:
    return max(2, settings.attribute + settings.ability)


def reward_range(settings: MageTarotSettings) -> tuple[float, float]:
    keep, pool = settings.attribute, settings.attribute + settings.ability
    # Of the pool, each card that is not kept can be a major arcanum.
    worst = max(
        settings.extra_failure * kept + settings.complication * (pool - kept) for kept in (0, keep)
    )
    best = max(
        (1 + settings.extra_success * (kept - 1) if kept else 0) + settings.boon * (pool - kept)
        for kept in (0, 1, keep)
    )
    return -worst, best


def every_card(s: Record, r: Record) -> list[int]:
    places = s.deck, s.hand, s.kept, s.majors, s.opposition
    return [card for place in places for card in listed(place)]


DEFINITION = Definition(
    id="mage-tarot",
    title="Mage tarot",
    summary='One draw-and-keep check with a tarot deck; each major arcanum is "and" or "but".',
    rules_version=1,
    seats=1,
    turn_name="check",
    settings=MageTarotSettings,
    state=rules.STATE,
    start=rules.start,
    legal=rules.legal,
    play=rules.play,
    observe=view.observe,
    redeal=None,
    numbers=NUMBERS,
    slices=view.slices,
    action_names=action_names,
    most_options=most_options,
    reward_range=reward_range,
    describe=view.describe,
    cards=every_card,
    bot_folder=Path(__file__).parent / "bots",
    code_bots={"optimal": optimal},
    prices=PRICES,
    pictures=[Picture('Declaring "and"', "highest_number", "difficulty", {"is_and": 1})],
    merging=Merging(merging.position, merging.option, merging.openings),
    odds_table=OddsTable(
        "The chance of a net success, playing for nothing else",
        fixed=dict.fromkeys(PRICES, 0),
        axes={"attribute": range(1, 6), "ability": range(6), "difficulty": range(3, 10)},
    ),
)
