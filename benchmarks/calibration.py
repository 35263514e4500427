"""Are the audit's verdicts right? python benchmarks/calibration.py [FAIR_AUDITS FOR_EACH_FLAW]

Quick audits of Ring (ring.py), each with a seed of its own: as it is, where any confirmed flaw
counts as a false alarm, and with one flaw planted at twice its margin.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import mean

from common import Results

import deckwright
from deckwright.evaluation.audit import Audit
from deckwright.evaluation.effort import EFFORTS
from deckwright.evaluation.lab import Lab

RING = Path(__file__).with_name("ring.py")
FAIR = [{"duel_points": duel, "target_points": target} for duel, target in ((1, 2), (1, 3), (2, 3))]
# The settings, the topic of the finding that should be confirmed, and the size that was planted.
PLANTED = {
    "A seat bonus": ({"seat_bonus": 8}, "seat-advantage", "54%"),
    "A too-cheap card": ({"cheap_ash": 16}, "overpowered card Ash", "6 points"),
    "A useless card": ({"dud": True}, "dead-option Dud", "0 points"),
    "A stall": ({"stalls": 2}, "stalemate", "2%"),
    "A one-rule win": ({"smash": True}, "degenerate-strategy", "50%"),
}


def audit(job):
    settings, seed = job
    return Audit(Lab(deckwright.load_game(RING, settings), EFFORTS["quick"], seed, 1)).findings()


if __name__ == "__main__":
    fair_audits, for_each_flaw = map(int, sys.argv[1:] or (102, 20))
    table = Results("Game", "Audits", "Planted", "Mean estimate", "Result")
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        for flaw, (settings, topic, size) in PLANTED.items():
            reports = pool.map(audit, [(settings, seed) for seed in range(for_each_flaw)])
            found = [next(each for each in report if each.topic == topic) for report in reports]
            hits = sum(each.verdict == "confirmed" for each in found)
            cells = (
                flaw,
                str(len(found)),
                size,
                f"{100 * mean(each.estimate for each in found):.1f}",
            )
            table.row(*cells, f"{hits} find it", target="90%", holds=hits >= 0.9 * len(found))
        jobs = [(FAIR[n % len(FAIR)], 1_000 + n) for n in range(fair_audits)]
        alarms = [
            [each.summary for each in report if each.is_flaw] for report in pool.map(audit, jobs)
        ]
        wrong = sum(map(bool, alarms))
        cells = "Fair", str(len(jobs)), "nothing", "", f"{wrong} confirm a flaw"
        table.row(*cells, target="at most 5%", holds=wrong <= 0.05 * len(jobs))
    print(*(summary for each in alarms for summary in each), sep="\n")
    table.finish()
