"""Audits of a deck-builder that has no bots: python benchmarks/unseen.py [PART [DIR]]

A part is quick, standard or kingdoms. The two rivals are written from the known strategy, and the
audit never meets them.
"""

import sys
from collections import Counter
from pathlib import Path

from common import Results
from reports import audit, is_affordable

import deckwright

FOLDER = Path(__file__).parent / "deck_builder"
GAME = FOLDER / "deck_builder.py"
SEEDS = range(5)
KINGDOM = "Smithy", "Village", "Chapel", "Witch", "Market"
# New costs, and the card that they make the best.
KINGDOMS = {"Market": {"Witch": 20, "Market": 2}, "Smithy": {"Witch": 20, "Market": 8}}


def score(game, player, rival):
    result = deckwright.match(game, player, FOLDER / f"{rival}.toml", games=10_000).score
    return result, f"{result.mean:.1%} ± {(result.high - result.low) / 2:.1%}"


def favourite(game, player):
    """The kingdom card that it buys most in games against itself, and how many in a game."""
    loaded, bought, games = deckwright.load_game(game), Counter(), 30
    player = deckwright.load_player(loaded, player)
    for seed in range(games):
        table = deckwright.Table(loaded, seed)
        while not table.over:
            action = table.ask(player)
            bought[loaded.action_names[action]] += 1
            table.play(action)
    card = max(KINGDOM, key=lambda name: bought[f"buy {name}"])
    return card, bought[f"buy {card}"] / games / 2


def audited(results, label, game, effort, folder, seed, judge, target):
    """`judge` gives a player's text, and whether it meets the target."""
    out, _, (seconds, megabytes) = audit(game, effort, folder, seed)
    texts, met = zip(*(judge(out / each) for each in ("strategy.toml", "agent")), strict=True)
    holds = all(met) and is_affordable(effort, seconds, megabytes)
    results.row(label, f"{seconds:.0f}", f"{megabytes:.0f}", *texts, target=target, holds=holds)


def quick(results, folder):
    def judge(player):
        result, text = score(GAME, player, "big-money")
        return text, result.low >= 0.85

    for seed in SEEDS:
        target = "85% against big-money"
        audited(results, f"quick, seed {seed}", GAME, "quick", folder, seed, judge, target)


def standard(results, folder):
    def judge(player):
        result, text = score(GAME, player, "big-money-witch")
        return text, player.name != "agent" or result.low >= 0.55

    target = "agent 55% against big-money-witch"
    audited(results, "standard, seed 0", GAME, "standard", folder, 0, judge, target)


def kingdoms(results, folder):
    for best, costs in KINGDOMS.items():
        source, game = GAME.read_text(), folder / best / GAME.name
        for card, cost in costs.items():
            assert f'("{card}", 10, 5,' in source
            source = source.replace(f'("{card}", 10, 5,', f'("{card}", 10, {cost},')
        game.parent.mkdir(parents=True, exist_ok=True)
        game.write_text(source)

        def judge(player, game=game, best=best):
            (card, count), (result, text) = (
                favourite(game, player),
                score(game, player, "big-money"),
            )
            return f"{text}; buys {count:.1f} of {card}", card == best and result.low > 0.5

        label = "quick, " + ", ".join(f"{card} at {cost}" for card, cost in costs.items())
        audited(results, label, game, "quick", game.parent, 0, judge, f"buys {best}")


if __name__ == "__main__":
    parts = {"quick": quick, "standard": standard, "kingdoms": kingdoms}
    table = Results("Audit", "Seconds", "MB", "strategy.toml", "agent")
    for name in sys.argv[1:2] or parts:
        parts[name](table, Path((sys.argv[2:3] or ["runs/reports"])[0]))
    table.finish()
