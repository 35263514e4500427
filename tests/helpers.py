"""Ways to build games and settings that several test files share."""

import subprocess
import sys

from hypothesis import assume
from hypothesis import strategies as st

from deckwright import InputError, load_game
from deckwright.engine.settings import bounds, choices
from deckwright.games import builtin_ids, environment_id
from deckwright.games.loading import builtin

GAMES = builtin_ids()
ENVIRONMENTS = [environment_id(game) for game in GAMES]

# Limits on a game's length are kept low, so that each example is quick.
SHORT = {"checks": 12, "max_turns": 30, "max_rounds": 12}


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
    return {"cards": cards, "warriors": warriors}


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
    if game == "tarot-academy":  # These three limit each other.
        values["hand_size"] = min(values.get("hand_size", 5), 2 * values.get("top_value", 10))
        values["refill_at"] = min(values.get("refill_at", 3), values["hand_size"] - 1)
    try:
        load_game(game, values)
    except InputError:
        assume(False)
    return values


def run_python(*arguments, **options):
    return subprocess.run(
        [sys.executable, *map(str, arguments)], capture_output=True, text=True, **options
    )
