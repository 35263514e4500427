"""Do verdicts hold on other seeds of real games? python benchmarks/verdicts.py [PART [DIR]]

A part is seeds, broken or fair. Finished audits are kept in DIR (runs/reports), and not run again.
"""

import sys
from pathlib import Path

from common import Results
from reports import audit, is_affordable
from unseen import GAME as DECK_BUILDER

import deckwright
from deckwright.report.spreadsheets import table_csv

GAMES = "mage-tarot", "magicians", "tarot-academy", "wuxia-pian", DECK_BUILDER
SEEDS, FRESH_SEEDS = range(3), (102, 103)
BROKEN = "Dragon Fist"
BROKEN_ROW = f"{BROKEN},any,2,0,4,0,4,1,0,0\n"  # Free, with more attack and damage than any other.


def decided(findings):
    tested = [each["verdict"] for each in findings if each["verdict"] != "not-tested"]
    return 1 - tested.count("inconclusive") / len(tested)


def overpowered_cards(report):
    return [each for each in report["findings"] if each["topic"].startswith("overpowered card")]


def add_row(results, label, effort, audits, text, target, holds):
    reports, costs = [each[1] for each in audits], [each[2] for each in audits]
    shares = [decided(each["findings"]) for each in reports]
    results.row(
        label,
        ", ".join(f"{seconds:.0f}" for seconds, _ in costs),
        f"{max(megabytes for _, megabytes in costs):.0f}",
        f"{sum(each['is_sound'] for each in reports)} of {len(reports)}",
        ", ".join(f"{each:.0%}" for each in shares),
        text,
        target=target,
        holds=holds
        and all(is_affordable(effort, *each) for each in costs)
        and (effort == "quick" or min(shares) >= 0.5),
    )


def seeds(results, folder):
    for game in GAMES:
        audits, verdicts = [audit(game, "quick", folder, seed) for seed in SEEDS], {}
        for _, report, _ in audits:
            for each in report["findings"]:
                verdicts.setdefault(each["topic"], set()).add(each["verdict"])
        opposite = [
            topic for topic, given in verdicts.items() if given >= {"confirmed", "ruled-out"}
        ]
        text = " ".join([f"{len(opposite)} opposite verdicts in {len(verdicts)}.", *opposite])
        add_row(results, f"{Path(game).stem}, quick", "quick", audits, text, "none", not opposite)


def broken(results, folder):
    folder.mkdir(parents=True, exist_ok=True)
    cards = table_csv(deckwright.load_game("wuxia-pian").settings.cards)
    (folder / "broken.csv").write_bytes(cards + BROKEN_ROW.encode())
    (rules := folder / "broken.toml").write_text(
        'game = "wuxia-pian"\n[rules]\ncards = "broken.csv"'
    )
    audited = audit(rules, "standard", folder)
    first = audited[1]["findings"][0]
    others = decided([each for each in overpowered_cards(audited[1]) if each["subject"] != BROKEN])
    text = f"first is {first['topic']}, at {100 * first['estimate']:.0f} points; "
    text += f"{others:.0%} of the other cards decided"
    holds = first["subject"] == BROKEN and first["is_flaw"] and others >= 2 / 3
    label = "wuxia-pian with a broken card, standard"
    add_row(results, label, "standard", [audited], text, "first; two thirds", holds)


def fair(results, folder):
    for seed in FRESH_SEEDS:
        audited = audit("wuxia-pian-fair", "standard", folder, seed)
        report = audited[1]
        styles, stalls = (
            [each["mean"] for each in claim["figures"].values()] for claim in report["claims"]
        )
        cards = [each["verdict"] for each in overpowered_cards(report)]
        text = (
            f"styles {min(styles):.1%} to {max(styles):.1%}; stalls at most {max(stalls):.1%}; "
            f"overpowered confirmed for {cards.count('confirmed')} of {len(cards)} cards, "
            f"and ruled out for {cards.count('ruled-out')}"
        )
        holds = (
            report["is_sound"]
            and min(styles) >= 0.45
            and max(styles) <= 0.55
            and max(stalls) < 0.01
        )
        holds &= "confirmed" not in cards and cards.count("ruled-out") >= 2 / 3 * len(cards)
        label, target = f"wuxia-pian-fair, standard, seed {seed}", "in range; none; two thirds"
        add_row(results, label, "standard", [audited], text, target, holds)


if __name__ == "__main__":
    parts = {"seeds": seeds, "broken": broken, "fair": fair}
    table = Results("Audit", "Seconds", "MB", "Sound", "Decided", "Result")
    for name in sys.argv[1:2] or parts:
        parts[name](table, Path((sys.argv[2:3] or ["runs/reports"])[0]))
    table.finish()
