"""Magicians, as the engine knows it."""

from collections.abc import Sequence
from pathlib import Path

from deckwright.engine.cards import listed
from deckwright.engine.contract import Definition, Picture, bots_in
from deckwright.engine.levers import Reading, by_rank
from deckwright.engine.records import Record
from deckwright.games.magicians import rules, state, text, view
from deckwright.games.magicians.numbers import NUMBERS
from deckwright.games.magicians.settings import FIRST_CARD, MC_RANKS, PLAIN_CARDS, MagiciansSettings


def action_names(settings: MagiciansSettings) -> list[str]:
    deck = [text.card_name(card) for card in range(settings.deck_size)]
    further = {
        "skill": ["draw by the skill"],
        "augury": ["read the omens"],
        "ready": ["prepare no more"],
        "element": [f"pile {name}" for name in deck[:PLAIN_CARDS]],
        "help": [
            f"ally {ally + 1} adds {name}" for ally in range(settings.allies) for name in deck
        ],
        "mc": [f"MC's {rank}" for rank in text.RANKS],
    }
    more = [
        name for kind, size in settings.action_blocks().items() for name in further[kind][:size]
    ]
    return ["stand", "accept the push", "decline the push", *deck, *more]


def most_options(settings: MagiciansSettings) -> int:
    held = settings.hand_limit + bool(settings.skills)
    in_a_check = 1 + held + bool(settings.skills) + settings.allies * settings.hand_limit
    if settings.has_class("wizard"):
        return max(in_a_check + settings.prepared, settings.deck_size + 1)
    in_a_check += held * settings.has_class("elementalist") + settings.has_class("augur")
    return max(in_a_check, min(2 * settings.hand_limit, MC_RANKS) * (settings.mc == "player"))


def reward_range(settings: MagiciansSettings) -> tuple[float, float]:
    if settings.duel:
        return -1.0, 1.0
    penalties = settings.taken_out_penalty * settings.party_size * settings.life_force
    worst, best = penalties * settings.missions, float(settings.checks * settings.missions)
    return (-max(worst, best), max(worst, best)) if settings.seats == 2 else (0 - worst, best)


def every_card(s: Record, r: Record) -> list[str]:
    def in_line(line: Record) -> list[int]:
        return [state.card_at(line, place) for place in range(line.size + line.in_play)]

    face_down = [] if s.face_down == state.NO_CARD else [int(s.face_down)]
    mcs = [card for place in (s.mc_deck, s.mc_hand, s.mc_discards) for card in listed(place)]
    found = [f"the MC's card {n}" for n in mcs + in_line(s.mc_under) + face_down * (not r.duel)]
    for place, c in enumerate(s.party[: r.party_size]):
        held = [
            n for each in (c.hand, c.discards, c.shuffled, c.pile, c.prepared) for n in listed(each)
        ]
        held += in_line(c.under) + c.top[: c.top_size].tolist()
        held += face_down * bool(r.duel and place != s.checker)
        found += [f"character {place}'s {text.card_name(card)}" for card in held]
    return found


def option_groups(settings: MagiciansSettings, names: Sequence[str]) -> dict[str, list[str]]:
    pushes = [] if settings.duel or settings.opposed == 1 else names[1:FIRST_CARD]
    start = FIRST_CARD + settings.deck_size
    groups = by_rank([names[0], *pushes, *names[FIRST_CARD:start]])
    called = {
        "skill": "the skill",
        "augury": "augury",
        "element": "the element pile",
        "help": "help",
    }
    for kind, size in settings.action_blocks().items():
        if size and kind in called:
            groups[called[kind]] = list(names[start : start + size])
        start += size
    return groups


DEFINITION = Definition(
    id="magicians",
    title="Magicians: Urban Fantasy",
    summary="A mission of blackjack-like Trait checks, in which your deck is also your life.",
    rules_version=1,
    seats=lambda settings: settings.seats,
    turn_name="check",
    settings=MagiciansSettings,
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
    reward_range=reward_range,
    describe=text.describe,
    cards=every_card,
    bots=bots_in(Path(__file__).parent / "bots"),
    prices=["taken_out_penalty"],
    pictures=[Picture("Hits, rather than Stand", "total", "mc_shown", {"is_hit": 1})],
    last_field_length=lambda settings: settings.party_size,
    card_faces=text.card_faces,
    option_groups=option_groups,
    own_numbers={*NUMBERS.names} - {"mc_shown", "lead", "lead_after"},
    choices={"is_hit": "Hit or Stand"},
    intended=("stand",),
    equal_seats=lambda settings: settings.duel,
    readings=lambda settings: [
        Reading("hand_limit", 7, "Is the hand larger, say 7?"),
        Reading("fail_damage", 4, "Does a failure cost more, say 4 cards?"),
        Reading("checks", 40, "Is a mission longer, say 40 checks?"),
        *[Reading("mc", "highest", "Does the MC play its best cards?")] * (settings.seats == 1),
    ],
)
