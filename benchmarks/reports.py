"""Rebuilds the reports, and times them: python benchmarks/reports.py [EFFORT [DIR [GAME...]]]

It also checks what each audit should find, with no knowledge of the game in the audit itself.
"""

import json
import math
import sys
from pathlib import Path

from common import Results, cost_of_command

import deckwright

GAMES = (
    "tarot-academy",
    "wuxia-pian",
    "magicians",
    "mage-tarot",
    "magicians-first-draft",
    "blackjack",
)
MOST_MEGABYTES = 2_000
MOST_SECONDS = {"quick": 240, "standard": 900}
COST = "seconds-and-megabytes.json"


def audit(game, effort, folder, seed=0):
    """The audit's folder and report, with the seconds and megabytes of the whole command.

    An audit that the folder already holds is not run again, so a stopped benchmark goes on.
    """
    out = folder / f"{Path(game).stem}-{effort}-{seed}"
    if not (out / COST).exists():
        deckwright.load_game(game).compile()  # The first compile is timed by startup.py.
        options = f"--effort={effort}", f"--out={out}", f"--seed={seed}"
        cost = cost_of_command(["audit", game, *options, "--overwrite", "--no-readings"])
        (out / COST).write_text(json.dumps(cost))
    return out, *(json.loads((out / each).read_text()) for each in ("report.json", COST))


def is_affordable(effort, seconds, megabytes):
    return megabytes < MOST_MEGABYTES and seconds < MOST_SECONDS.get(effort, math.inf)


def in_either_order(game, strategy):
    """The strategy's score against its shortest rival, with the table of cards turned over too."""
    rival, cards = (
        min(strategy.parent.glob("strategies/*-line.toml")),
        deckwright.load_game(game).settings.cards,
    )
    usual, turned = (
        deckwright.match(game, strategy, rival, games=100_000, settings=settings).score
        for settings in ({}, {"cards": [card.model_dump() for card in reversed(cards)]})
    )
    text = f"strategy.toml scores {usual.mean:.1%} against {rival.name}, "
    text += f"and {turned.mean:.1%} with the options reversed"
    return text, "the same", usual.low <= turned.high and turned.low <= usual.high


def expected(game, report, strategy):
    """The result, the target and whether it is met."""
    verdicts = {each["topic"]: each["verdict"] for each in report["findings"]}
    if game == "tarot-academy":
        lead = deckwright.match(game, strategy, "greedy", games=100_000)
        text = f"strategy.toml {lead.mean:+.3f} ± {lead.high - lead.mean:.3f} against `greedy`"
        return text, "+0.25", lead.low >= 0.25
    if game == "wuxia-pian":
        return in_either_order(game, strategy)
    if game == "magicians-first-draft":
        ours, dump = (deckwright.match(game, each).mean for each in (strategy, "dump"))
        text = (
            f"degenerate {verdicts['degenerate-strategy']}; strategy.toml {ours:.2f}, "
            f"`dump` {dump:.2f}"
        )
        return text, "confirmed", verdicts["degenerate-strategy"] == "confirmed"
    if game == "blackjack":
        five_lines = max(strategy.parent.glob("strategies/[1-5]-line.toml"))
        gap = deckwright.solve(game, players=[five_lines]).players[five_lines.stem].exploitability
        called = verdicts["simple-strategy"], verdicts["degenerate-strategy"]
        text = (
            f"{five_lines.name} {gap:.4f} under optimal; simple {called[0]}, degenerate {called[1]}"
        )
        return text, "0.003", gap <= 0.003 and called == ("confirmed", "ruled-out")
    if claims := [each["verdict"] for each in report["claims"]]:
        return f"{claims.count('held')} of {len(claims)} claims held", "all", {*claims} == {"held"}
    return "", "", True


if __name__ == "__main__":
    effort, folder = (
        (sys.argv[1:2] or ["standard"])[0],
        Path((sys.argv[2:3] or ["runs/reports"])[0]),
    )
    table = Results("Audit", "Seconds", "MB", "Result")
    for game in sys.argv[3:] or GAMES:
        out, report, (seconds, megabytes) = audit(game, effort, folder)
        text, target, holds = expected(game, report, out / "strategy.toml")
        cells = f"{game}, {effort}", f"{seconds:.0f}", f"{megabytes:.0f}", text
        table.row(*cells, target=target, holds=holds and is_affordable(effort, seconds, megabytes))
    table.finish()
