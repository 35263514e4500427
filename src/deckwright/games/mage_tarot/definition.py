"""Mage tarot, as the engine knows it."""

from pathlib import Path

from deckwright.engine.cards import listed
from deckwright.engine.contract import Definition, Merging, OddsTable, Picture, bots_in
from deckwright.engine.levers import Reading
from deckwright.engine.records import Record
from deckwright.games.mage_tarot import merging, rules, view
from deckwright.games.mage_tarot.numbers import NUMBERS
from deckwright.games.mage_tarot.optimal import optimal
from deckwright.games.mage_tarot.settings import MINOR_ARCANA, MageTarotSettings

PRICES = "boon", "complication", "extra_success", "extra_failure"


def action_names(settings: MageTarotSettings) -> list[str]:
    names = ["and", "but", *map(view.card_name, range(MINOR_ARCANA))]
    return [*names, "attempt", "hold back"] if settings.pool == "spread" else names


def reward_range(settings: MageTarotSettings) -> tuple[float, float]:
    def majors(kept: int) -> int:  # Each card that is not kept can be one.
        return settings.most_majors - (0 if settings.replace_majors else kept)

    worst = max(
        settings.extra_failure * kept + settings.complication * majors(kept)
        for kept in (0, settings.kept)
    )
    best = max(
        (1 + settings.extra_success * (kept - 1) if kept else 0) + settings.boon * majors(kept)
        for kept in (0, 1, settings.kept)
    )
    return -worst * settings.checks, best * settings.checks


def every_card(s: Record, r: Record) -> list[int]:
    places = s.deck, s.next_deck, s.spent, s.hand, s.kept, s.majors, s.opposition
    return [card for place in places for card in listed(place)] + [int(s.past)] * int(s.weighing)


DEFINITION = Definition(
    id="mage-tarot",
    title="Mage tarot",
    summary='A draw-and-keep check with a tarot deck; each major arcanum is "and" or "but".',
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
    most_options=lambda settings: max(2, settings.drawn),
    reward_range=reward_range,
    describe=view.describe,
    cards=every_card,
    bots=bots_in(Path(__file__).parent / "bots"),
    code_bots={"optimal": optimal},
    prices=PRICES,
    pictures=[Picture('Declaring "and"', "highest_number", "difficulty", {"is_and": 1})],
    merging=Merging(
        merging.position,
        merging.option,
        merging.openings,
        lambda settings: not settings.counts_cards,
    ),
    card_faces=view.card_faces,
    own_numbers={*NUMBERS.names} - {"opposing_successes"},
    choices={"is_and": '"and" or "but"', "is_attempt": "attempt or hold back"},
    intended=("but", "hold back"),
    readings=lambda settings: [
        Reading("boon", 0.05, "Is a boon worth little beside a success?"),
        Reading("complication", 0.05, "Does a complication cost little?"),
        *[Reading("opposition_first", False, "Does the storyteller draw last?")]
        * (settings.opposition_draw > 0),
    ],
    odds_table=OddsTable(
        "The chance of a net success, playing for nothing else",
        fixed=dict.fromkeys(PRICES, 0),
        axes={"attribute": range(1, 6), "ability": range(6), "difficulty": range(3, 10)},
    ),
)
