"""Tarot Academy, as the engine knows it."""

from collections.abc import Sequence
from pathlib import Path

from deckwright.engine.cards import listed
from deckwright.engine.contract import Definition, Picture, bots_in, win_or_lose
from deckwright.engine.jit import rule
from deckwright.engine.levers import Lead, Reading, Sides, by_rank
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


@rule
def health_lead(s: Record, r: Record) -> int:
    """Counted from the start, because heroes and seats may begin with different health."""
    first, second = (r.starting_health[0, s.hero[0]], r.starting_health[1, s.hero[1]])
    return int(s.health[0] - s.health[1] - first + second) if s.turn else 0


def swap_health(s: Record, r: Record) -> None:
    lead = health_lead(s, r)
    s.health[0], s.health[1] = max(s.health[0] - lead, 1), max(s.health[1] + lead, 1)


def option_groups(settings: TarotAcademySettings, names: Sequence[str]) -> dict[str, list[str]]:
    further = zip(
        names[4 * settings.top_value :],
        (settings.refill == "choice", settings.has_powers),
        strict=False,
    )
    return by_rank([*card_faces(settings), *(name for name, in_use in further if in_use)])


def readings(settings: TarotAcademySettings) -> list[Reading]:
    with_powers = [
        Reading("power_uses", 3, "Can a power be used several times, say 3?"),
        Reading("hanged_man", "refill", "Does the hanged man take a refill, not an attack?"),
    ]
    return [
        Reading("restraining_defence", "soak", "Does a restraining defence only soak damage?"),
        Reading("neutral_defence", "ignored", "Is a neutral defence ignored?"),
        Reading("neutral_defence", "cancels", "Does a neutral defence cancel the attack?"),
        Reading("empty_deck", "end", "Does an empty deck stay empty?"),
        *with_powers * settings.has_powers,
    ]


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
    sides=Sides(
        "hero",
        ("hero_0", "hero_1"),
        lambda settings: HEROES * settings.has_powers,
        "hero",
        "heroes",
    ),
    lead=Lead("a lead in health or points", health_lead, swap_health),
    option_groups=option_groups,
    own_numbers=(
        *("attacking", "defending", "my_health", "my_cards", "my_uses", "giving_up_a_card"),
        *("is_power", "is_draw", "value", "same_element_in_hand", "opposite_element_in_hand"),
        *("higher_in_hand", "best_other_value"),
    ),
    choices={"is_draw": "attack or draw"},
    can_stall=True,
    readings=readings,
    card_faces=card_faces,
)
