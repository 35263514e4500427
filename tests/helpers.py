"""Ways to build games and settings that several test files share."""

import dataclasses
import subprocess
import sys
from pathlib import Path

from hypothesis import assume
from hypothesis import strategies as st

from deckwright import InputError, kit, load_game
from deckwright.engine.settings import bounds, choices
from deckwright.engine.tabletop.places import kind_of
from deckwright.evaluation.audit.effort import Effort
from deckwright.games import builtin_ids, environment_id
from deckwright.games.loading import builtin
from deckwright.games.magicians.settings import TRAITS
from deckwright.games.tarot_academy.settings import HEROES
from deckwright.training.strategies.referee import SearchEffort

ROOT = Path(__file__).parent.parent
RING = ROOT / "benchmarks" / "ring.py"  # Small and fair, with settings that plant flaws.
DECK_BUILDER = ROOT / "benchmarks" / "deck_builder" / "deck_builder.py"
TINY = Effort(
    name="tiny",
    most_positions=60_000,
    training_steps=2_000,
    self_play_steps=2_000,
    further_steps=2_000,
    rounds=2,
    search=SearchEffort(generations=4, work=100_000, most_games=20_000, choices=1_000, tries=300),
    work=3_000_000,
    most_games=1_000,
)
# Enough for agents to master a very small game, which is never solved.
SMALL = dataclasses.replace(
    TINY,
    most_positions=0,
    training_steps=100_000,
    self_play_steps=300_000,
    further_steps=40_000,
    work=12_000_000,
    most_games=3_000,
)

GAMES = builtin_ids()
WuxiaCard = type(builtin("wuxia-pian").settings().cards[0])
ENVIRONMENTS = [environment_id(game) for game in GAMES]

# Limits on a game's length are kept low, so that each example is quick.
SHORT = {"checks": 12, "max_turns": 30, "max_rounds": 12, "missions": 3}


# Each of the further rules, alone and in the combinations most likely to clash.
FURTHER_RULES = [
    *(
        ("tarot-academy", {"hero_0": hero, "hero_1": "thief", "power_uses": 3})
        for hero in HEROES[2:]
    ),
    ("tarot-academy", {"hero_0": "magician", "hero_1": "hierophant", "power_uses": 9}),
    (
        "tarot-academy",
        {"hero_0": "high-priestess", "hero_1": "death", "top_value": 3, "power_uses": 9},
    ),
    (
        "tarot-academy",
        {"hero_0": "high-priestess", "hero_1": "diviner", "open_hands": True, "power_uses": 9},
    ),
    ("tarot-academy", {"hero_0": "draft", "hero_1": "random", "hero_health": "printed"}),
    ("tarot-academy", {"refill": "choice", "hero_0": "hanged-man", "hanged_man": "refill"}),
    ("tarot-academy", {"refill": "choice", "scoring": "elements", "empty_deck": "end"}),
    ("wuxia-pian", {"warrior_0": "draft", "warrior_1": "random", "max_rounds": 8}),
    ("wuxia-pian", {"winner_keeps_cards": True, "blocks_wear_out": True, "max_rounds": 12}),
    ("wuxia-pian", {"deck_0": {"Jab": 2, "Draw Cut": 1}, "max_rounds": 8}),
    ("tarot-spread", {"team_0": "random", "fool_targets": "any", "spread": 10}),
    ("mage-tarot", {"arete": 6, "replace_majors": True, "arcana": "orientation"}),
    ("mage-tarot", {"checks": 12, "opposition_draw": 4, "opposition_first": False}),
    ("mage-tarot", {"pool": "spread", "checks": 90}),
    ("mage-tarot", {"pool": "keep-all"}),
    ("mage-tarot", {"pool": "attribute"}),
    *(
        ("magicians", {"checks": 6, "skills": "spells,cool", **rules})
        for rules in (
            {"bust_at": 21, "jokers": 2, "lethal_damage": True, "fail_damage": 20, "mc": "bluff"},
            {"mc": "highest", "opposed": 0.5, "hand_limit": 50, "life_force": False},
            {"mc": "player", "class": "augur", "opposed": 0.5, "allies": 1},
            {"mc": "player", "class": "wizard", "missions": 2},
            {"duel": True, "class": "elementalist", "bust_at": 15},
            {"duel": True, "class": "augur", "hand_limit": 1},
            {"allies": 2, "separate_allies": True, "class": "augur", "trait_points": 30},
            {"allies": 3, "missions": 3, "class": "wizard", "fail_damage": 52, "recovery": 4},
        )
    ),
]


def names_in(table, place):
    """The names of the cards in one of the table's places."""
    names = list(table.game.card_faces)
    return [names[kind_of(each)] for each in kit.cards_in(place).tolist()]


def card(name, style="any", copies=1, **stats):
    return {"name": name, "style": style, "copies": copies, **stats}


def warrior(name, style="any", life=10, chi=10, speed=1, damage=1):
    return {
        "name": name,
        "style": style,
        "life": life,
        "chi": chi,
        "speed": speed,
        "damage": damage,
    }


@st.composite
def _wuxia_tables(draw):
    stat, style = st.integers(0, 3) | st.just(1000), st.sampled_from(["any", "crane", "tiger"])
    stats = ["cost", "attack", "defence", "damage", "draw", "refresh"]
    cards = [
        card(
            f"Card {row}",
            draw(style),
            draw(st.integers(0, 4)),
            actions=draw(st.integers(0, 3)),
            **{name: draw(stat) for name in stats},
        )
        for row in range(draw(st.integers(1, 8)))
    ]
    warriors = [
        warrior(name, draw(style), 1 + draw(st.integers(0, 5)), draw(stat), draw(stat), draw(stat))
        for name in ("Monk", "Samurai")
    ]
    listed = st.dictionaries(st.sampled_from([each["name"] for each in cards]), stat, max_size=3)
    sides = st.sampled_from(["Monk", "Samurai", "draft", "random"])
    return {
        "cards": cards,
        "warriors": warriors,
        **{f"deck_{seat}": draw(listed) for seat in range(2)},
        **{f"warrior_{seat}": draw(sides) for seat in range(2)},
    }


@st.composite
def varied_settings(draw, game):
    """Valid settings: each is left alone, set near its default, or set anywhere in its range."""
    values = draw(st.just({}) | _wuxia_tables()) if game == "wuxia-pian" else {}
    values = dict(values)
    for name, field in builtin(game).settings.model_fields.items():
        if name in SHORT:
            values[name] = draw(st.integers(1, SHORT[name]))
        elif draw(st.booleans()):
            continue
        elif limits := bounds(field):
            low, high = limits
            near = st.integers(low, min(high, int(2 * field.default) + 2))
            anywhere = st.floats(low, high) if field.annotation is float else st.integers(low, high)
            values[name] = draw(near | st.sampled_from(limits) | anywhere)
        elif field.annotation is bool or choices(field):
            values[name] = draw(st.sampled_from(choices(field) or (True, False)))
    if game == "creature-duel":
        heroes = st.sampled_from(["Warden", "Pyromancer", "draft", "random"])
        values |= {f"hero_{seat}": draw(heroes) for seat in range(2)}
        values["deck_1"] = draw(st.sampled_from([{}, {"Archer": 3, "Pack Call": 4, "Dragon": 1}]))
    if game == "dominion":
        values["cards.Witch.cost"], values["cards.Militia.cost"] = draw(st.integers(0, 5)), 2
    if game == "tarot-academy":  # These three limit each other.
        values["hand_size"] = min(values.get("hand_size", 5), 2 * values.get("top_value", 10))
        values["refill_at"] = min(values.get("refill_at", 3), values["hand_size"] - 1)
    if game == "magicians":
        values["skills"] = draw(st.lists(st.sampled_from(TRAITS), max_size=5))
        for name in ("allies", "missions", "opposed", "mc") if values.get("duel") else ():
            values.pop(name, None)
    if game == "mage-tarot" and values.get("pool", "draw-keep") != "draw-keep":
        spread = ("opposition_draw", "replace_majors") if values["pool"] == "spread" else ()
        for name in ("arete", *spread):
            values.pop(name, None)
    try:
        load_game(game, values)
    except InputError:
        assume(False)
    return values


def run_python(*arguments, **options):
    return subprocess.run(
        [sys.executable, *map(str, arguments)], capture_output=True, text=True, **options
    )
