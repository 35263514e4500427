import dataclasses
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time

import optuna
import pytest
from helpers import RING, ROOT, card, warrior

import deckwright
from deckwright import InputError, load_game
from deckwright.evaluation.audit.effort import EFFORTS
from deckwright.evaluation.studies.candidates import probes
from deckwright.evaluation.studies.jobs import Measuring
from deckwright.evaluation.studies.variation import read_variations

TINY = {"effort": "tiny", "threads": 1}
AND_OR_BUT = {"measures": ["`always-and` beats `always-but`"], "settings": {"complication": 0}}


@pytest.mark.parametrize(
    ("game", "text", "values"),
    [
        ("magicians", "level=1..4", (1, 2, 3, 4)),
        ("magicians", "checks = 10..40:15", (10, 25, 40)),
        ("magicians", "life_force", (False, True)),
        ("magicians", "mc=Bluff, highest", ("bluff", "highest")),
        ("mage-tarot", "boon=0..0.3:0.1", (0, 0.1, 0.2, 0.3)),
        ("wuxia-pian", "cards.Jab.defence=0,2", (0, 2)),
    ],
)
def test_what_to_vary(game, text, values):
    assert read_variations(load_game(game), [text], points=7)[0].values == values


def test_a_sweep_finds_the_price_at_which_and_overtakes_but(tmp_path):
    result = deckwright.sweep("mage-tarot", ["boon=0..0.6:0.2"], tmp_path, **AND_OR_BUT, **TINY)
    [turn] = result.turns
    rules = {"complication": 0, "boon": turn.at}
    rewards = [
        deckwright.match("mage-tarot", bot, settings=rules, games=300_000).mean
        for bot in ("always-and", "always-but")
    ]
    assert turn.low < turn.at < turn.high
    assert rewards[0] == pytest.approx(rewards[1], abs=0.02)
    assert (tmp_path / "sweep.html").read_text().count("<svg") == 1
    assert len((tmp_path / "sweep.csv").read_text().splitlines()) == 5


def test_a_killed_study_loses_no_finished_trial(tmp_path, monkeypatch):
    line = (
        "-m deckwright sweep mage-tarot --vary difficulty=1..20:1 --vary ability --threads 1 --out"
    )
    measure = "`optimal` averages"
    with subprocess.Popen(
        [sys.executable, *line.split(), tmp_path, "--measure", measure]
    ) as process:
        while len([*tmp_path.glob("trials/*.json")]) < 2:
            assert process.poll() is None
            time.sleep(0.01)
        process.kill()
    finished = {path: path.stat().st_mtime_ns for path in tmp_path.glob("trials/*.json")}
    again = "mage-tarot", ["difficulty=1..20:1", "ability"], tmp_path
    with pytest.raises(InputError, match="Add --resume"):
        deckwright.sweep(*again, measures=[measure])

    ran, run = [], Measuring.run

    def three_more(job, *how):
        if len(ran) == 3:
            raise KeyboardInterrupt
        ran.append(job)
        return run(job, *how)

    monkeypatch.setattr(Measuring, "run", three_more)
    with pytest.raises(KeyboardInterrupt):
        deckwright.sweep(*again, measures=[measure], resume=True, threads=1)
    assert len([*tmp_path.glob("trials/*.json")]) == len(finished) + 3
    assert all(path.stat().st_mtime_ns == stamp for path, stamp in finished.items())


def test_the_study_of_format_1_resumes_with_nothing_to_run(tmp_path, monkeypatch):
    folder = shutil.copytree(ROOT / "tests" / "data" / "stored" / "study-1", tmp_path / "study")
    monkeypatch.delattr(Measuring, "run")
    result = deckwright.sweep(
        "mage-tarot", ["boon=0,0.5"], folder, **AND_OR_BUT, effort="quick", resume=True, threads=1
    )
    assert result.turns[0].at == pytest.approx(0.284, abs=0.01)


def test_a_released_trial_of_one_training_counts_as_one_of_three(tmp_path, monkeypatch):
    monkeypatch.setitem(EFFORTS, "quick", dataclasses.replace(EFFORTS["tiny"], name="quick"))
    stored = ROOT / "tests" / "data" / "stored" / "study-1-trained"
    folder = shutil.copytree(stored, tmp_path / "study")
    [path] = folder.glob("trials/*.json")
    [old] = json.loads(path.read_text())["outcome"]["results"].values()
    swept = deckwright.sweep(
        "tarot-academy", (), folder, measures=[old["claim"]], resume=True, threads=1
    )
    new, earlier = swept.points[0].results[old["claim"]], old["figures"][""]
    assert new.trainings == 3
    assert new.figures[""].low <= earlier["low"] and earlier["high"] <= new.figures[""].high
    assert path.read_bytes() == (stored / "trials" / path.name).read_bytes()


def test_tune_can_aim_at_a_finding_with_players_who_adapt():
    claim = "there is no dominant strategy"
    result = deckwright.tune(
        "tarot-academy", ["health=5,6"], claims=[claim], rounds=1, trials=1, **TINY
    )
    assert (result.found, result.trials > 0, result.claims[0].is_sound) == (False, True, False)


def test_a_cluster_gives_the_local_numbers_even_when_a_worker_is_killed(tmp_path):
    from distributed import LocalCluster

    # Workers get the game from the client, so its file can be gone.
    game = load_game(shutil.copy(RING, tmp_path / "gone.py"))
    sweep = {
        "vary": ["seat_bonus=0..35:5"],
        "measures": ["seat 0 scores 48 to 52%"],
        "effort": "tiny",
    }
    local = deckwright.sweep(game, threads=2, **sweep)
    (tmp_path / "gone.py").unlink()

    def kill_a_worker():
        while not [*tmp_path.glob("trials/*.json")]:
            time.sleep(0.01)
        os.kill(victim.pid, signal.SIGKILL)
        finished_by_then.append(len([*tmp_path.glob("trials/*.json")]))

    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        victim, finished_by_then = cluster.workers[0], []
        threading.Thread(target=kill_a_worker, daemon=True).start()
        remote = deckwright.sweep(game, out=tmp_path, cluster=cluster.scheduler_address, **sweep)
    assert finished_by_then[0] < len(remote.points)
    assert remote == local


def test_compare_shows_what_appears_vanishes_and_stays(tmp_path):
    result = deckwright.compare(
        RING,
        out=tmp_path,
        settings={"seat_bonus": 30, "stalls": 10},
        change={"seat_bonus": 0, "dud": True},
        claims=["seat 0 scores 45 to 55%"],
        effort="quick",
        threads=1,
    )
    changed = {each.topic: each.change for each in result.findings if each.change != "absent"}
    assert changed == {
        "dead-option Dud": "appears",
        "seat-advantage": "vanishes",
        "stalemate": "stays",
    }
    assert (result.claims[0].before.verdict, result.claims[0].after.verdict) == ("failed", "held")
    assert "B mends this flaw of A" in (tmp_path / "compare.html").read_text()


def test_tune_makes_the_one_change_that_is_needed_and_writes_it(tmp_path):
    claim, log_level = "the strongest averages 1.0 to 1.2", optuna.logging.get_verbosity()
    result = deckwright.tune(
        "mage-tarot", ["difficulty=3..10", "ability=2,9"], tmp_path, claims=[claim], **TINY
    )
    assert (result.found, result.changes) == (True, {"difficulty": 7})
    assert optuna.logging.get_verbosity() == log_level == optuna.logging.INFO
    assert [each.claims[0].verdict for each in result.attacks] == ["failed", "held"]
    [held] = deckwright.audit(tmp_path / "rules.toml", tmp_path / "report", **TINY).claims
    assert (held.claim, held.verdict) == (claim, "held")


def test_tune_says_when_nothing_works(tmp_path, command):
    line = (
        "tune mage-tarot --vary difficulty=5..7 --rounds 1 --trials 2 --effort tiny "
        "--threads 1 --out here --claim"
    )
    code, out, _ = command(line, "the strongest averages over 9")
    assert (code, "Nothing worked" in out, (tmp_path / "here" / "rules.toml").exists()) == (
        1,
        True,
        False,
    )


def test_tune_changes_a_cell_with_players_who_adapt():
    rules = {
        "warriors.Samurai.style": "monk",
        "warriors.Samurai.life": 1,
        "victory_points": 1,
        "max_rounds": 20,
    }
    claim = "Samurai scores over 35% against Monk"
    result = deckwright.tune(
        "wuxia-pian",
        ["warriors.Samurai.life=1,8,12"],
        claims=[claim],
        settings=rules,
        trials=1,
        **TINY,
    )
    assert (result.found, [*result.changes]) == (True, ["warriors.Samurai.life"])


def test_a_stat_is_priced_by_adding_a_point():
    cards = [
        card("Jab", copies=3, attack=1),
        card("Kick", "monk", 3, attack=1),
        card("Chop", "samurai", 3, attack=1),
    ]
    warriors = [warrior(name, name.lower(), life=4) for name in ("Monk", "Samurai")]
    rules = {"cards": cards, "warriors": warriors, "victory_points": 1, "max_rounds": 20}
    prices = {
        (each.table, each.column): each
        for each in deckwright.prices("wuxia-pian", settings=rules, **TINY).prices
    }
    assert [*prices["cards", "damage"].by_row] == ["Kick", "Chop"]  # A shared card would help both.
    assert prices["warriors", "damage"].points.low > 0.1
    assert prices["cards", "refresh"].points.low < 0 < prices["cards", "refresh"].points.high


@pytest.mark.parametrize(
    "text", ["difficulty=4...8", "boon=0\N{HORIZONTAL ELLIPSIS}1", "difficulty=1.." + "9" * 400]
)
def test_a_range_that_could_be_misread_is_refused(text):
    with pytest.raises(InputError, match=text.partition("=")[0]):
        read_variations(load_game("mage-tarot"), [text], 7)


def test_a_study_replaces_no_other_work(tmp_path):
    (tmp_path / "sweep.csv").write_text("mine")
    with pytest.raises(InputError, match=r"already holds sweep\.csv"):
        deckwright.sweep("blackjack", (), tmp_path, **TINY)
    (tmp_path / "sweep.csv").unlink()
    deckwright.sweep("blackjack", (), tmp_path, **TINY)
    deckwright.sweep("blackjack", (), tmp_path, resume=True, **TINY)
    kept = {path: path.read_bytes() for path in tmp_path.rglob("[!.]*.*")}

    with pytest.raises(InputError, match="holds another study"):
        deckwright.sweep("mage-tarot", (), tmp_path, resume=True, **TINY)
    with pytest.raises(InputError, match=r"other work \(sweep\.json"):
        deckwright.compare("mage-tarot", None, tmp_path, change={"boon": 1}, overwrite=True, **TINY)
    assert {path: path.read_bytes() for path in tmp_path.rglob("[!.]*.*")} == kept


def test_tune_attacks_a_trial_that_held_before_a_smaller_one_that_missed():
    vary = ["difficulty=3..9", "ability=0..3", "attribute=2..4"]
    claim = "the strongest averages 1.48 to 1.51"
    assert deckwright.tune("mage-tarot", vary, claims=[claim], **TINY).found


def test_every_choice_is_probed_and_numbers_are_probed_under_the_present_one():
    texts = ["pool", "difficulty", "ability", "boon", "attribute"]
    tried = probes(read_variations(load_game("mage-tarot"), texts, 7))
    pools = [candidate[0] for candidate in tried]
    assert sorted(pools) == ["attribute", *["draw-keep"] * 8, "keep-all", "spread"]


def test_a_figure_needs_a_measure_and_takes_one_without_brackets(tmp_path):
    text = 'game = "blackjack"\n[[question]]\nasks = "Why?"\n[[question.figure]]\n'
    (path := tmp_path / "study.toml").write_text(text)
    with pytest.raises(InputError, match="needs either a `measure`"):
        deckwright.study(path, **TINY)
    path.write_text(text + 'measure = "dealer averages"')
    [figure] = deckwright.study(path, **TINY).answers[0].figures
    assert figure.sweep.phrases == ["dealer averages"]
