"""Are the audit's verdicts right? python benchmarks/calibration.py [PART [DIR]]

A part is fair, planted, mirrors or solved. Each audit has a seed of its own, and its findings are
kept in DIR (runs/calibration), so a run that was stopped goes on where it was.

All but the last part turn solving off, so that the verdicts rest on trained players. They use a
fifth of a quick audit's training and search, which makes the players weaker than a user's.
"""

import dataclasses
import hashlib
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from common import Results

import deckwright
from deckwright.engine.provenance import Result
from deckwright.evaluation.audit.brief import Brief
from deckwright.evaluation.audit.effort import QUICK
from deckwright.evaluation.audit.findings.evidence import KINDS, Finding
from deckwright.evaluation.audit.pipeline import examine
from deckwright.support.files import write_atomically

RING = str(Path(__file__).with_name("ring.py"))
LIGHT = dataclasses.replace(
    QUICK,
    training_steps=QUICK.training_steps // 5,
    self_play_steps=QUICK.self_play_steps // 5,
    further_steps=QUICK.further_steps // 5,
    search=dataclasses.replace(
        QUICK.search,
        work=QUICK.search.work // 5,
        most_games=QUICK.search.most_games // 5,
        generations=8,
    ),
)
TRAINED = dataclasses.replace(LIGHT, most_positions=0)
# Each is a game with no flaw, as its solution shows, and how often it is audited.
FAIR = {
    "Ring": (RING, {}, 8),
    "Ring, target 3": (RING, {"target_points": 3}, 8),
    "Ring, duel 2 and target 3": (RING, {"duel_points": 2, "target_points": 3}, 8),
    "Blackjack": ("blackjack", {}, 3),
    "Mage tarot": ("mage-tarot", {}, 3),
}
# Ring's settings, the topic of the finding that should come first, and the size that was planted.
PLANTED = {
    "A seat bonus": ({"seat_bonus": 8}, "seat-advantage", "54%"),
    "A too-cheap card": ({"cheap_ash": 16}, "overpowered card Ash", "7 points"),
    "A useless card": ({"dud": True}, "dead-option Dud", "0 points"),
    "A stall": ({"stalls": 2}, "stalemate", "2%"),
    "A one-rule win": ({"smash": True}, "degenerate-strategy", "50%"),
}
FOR_EACH_FLAW, MIRRORS = 6, 4
# Two warriors who are alike, so that neither they nor the seats can differ. The cards can.
TWINS = {
    "warriors": [
        {"name": name, "style": "monk", "life": 8, "chi": 8, "speed": 3, "damage": 1}
        for name in ("Monk", "Twin")
    ],
    "warrior_0": "random",
    "warrior_1": "random",
}


class Job(NamedTuple):
    game: str
    settings: dict
    seed: int
    effort: object = TRAINED
    kinds: tuple = KINDS


class Audited(Result):
    findings: list[Finding]
    is_sound: bool

    @property
    def flaws(self):
        return [each for each in self.findings if each.is_flaw]


def audit(job, folder):
    name = repr(job._replace(game=Path(job.game).name))
    kept = folder / f"{hashlib.sha256(name.encode()).hexdigest()[:20]}.json"
    if not kept.exists():
        brief = Brief(deckwright.load_game(job.game, job.settings), job.effort, job.seed)
        examined = examine(brief, job.kinds)
        audited = Audited(findings=examined.findings, is_sound=examined.rosters.is_sound)
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(kept, audited.model_dump_json())
    return Audited.model_validate_json(kept.read_bytes())


def audit_all(jobs, folder):
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        return list(pool.map(audit, jobs, [folder] * len(jobs)))


def cells(label, audits):
    tested = [f for each in audits for f in each.findings if f.verdict != "not-tested"]
    decided = mean(each.verdict != "inconclusive" for each in tested)
    return label, str(len(audits)), str(sum(each.is_sound for each in audits)), f"{decided:.0%}"


def fair(table, folder, effort=TRAINED, label="Fair"):
    cases = [(game, settings) for game, settings, count in FAIR.values() for _ in range(count)]
    audits = audit_all([Job(*case, 1_000 + n, effort) for n, case in enumerate(cases)], folder)
    alarms = [each.flaws[0].topic for each in audits if each.flaws]
    result = " ".join([f"{len(alarms)} confirm a flaw.", *alarms])
    table.row(*cells(label, audits), result, target="at most 1", holds=len(alarms) <= 1)


def planted(table, folder, effort=TRAINED, label="Planted"):
    cases = [
        (settings, topic) for settings, topic, _ in PLANTED.values() for _ in range(FOR_EACH_FLAW)
    ]
    audits = audit_all([Job(RING, case[0], n, effort) for n, case in enumerate(cases)], folder)
    firsts = [
        bool(each.flaws) and each.flaws[0].topic == topic
        for each, (_, topic) in zip(audits, cases, strict=True)
    ]
    for index, (flaw, (_, topic, size)) in enumerate(PLANTED.items()):
        part = slice(index * FOR_EACH_FLAW, (index + 1) * FOR_EACH_FLAW)
        estimate = mean(
            f.estimate or 0 for each in audits[part] for f in each.findings if f.topic == topic
        )
        result = f"{sum(firsts[part])} rank it first; measured {100 * estimate:.1f}"
        table.row(*cells(f"{flaw}, of {size}", audits[part]), result)
    result = f"{sum(firsts)} rank it first"
    table.row(*cells(label, audits), result, target="at least 27", holds=sum(firsts) >= 27)


def mirrors(table, folder):
    kinds = "seat-advantage", "overpowered"
    audits = audit_all(
        [Job("wuxia-pian", TWINS, n, TRAINED, kinds) for n in range(MIRRORS)], folder
    )
    alarms = sum(any(" card " not in flaw.topic for flaw in each.flaws) for each in audits)
    result = f"{alarms} confirm a flaw of a seat or a warrior"
    table.row(*cells("Wuxia Pian's Monk mirror", audits), result, target="none", holds=not alarms)


def solved(table, folder):
    fair(table, folder, LIGHT, "Fair, solved")
    planted(table, folder, LIGHT, "Planted, solved")


if __name__ == "__main__":
    parts = {"fair": fair, "planted": planted, "mirrors": mirrors, "solved": solved}
    results = Results("Game", "Audits", "Sound", "Decided", "Result")
    for name in sys.argv[1:2] or parts:
        parts[name](results, Path((sys.argv[2:3] or ["runs/calibration"])[0]))
    results.finish()
