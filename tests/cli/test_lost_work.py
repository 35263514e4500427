"""No command loses a user's file, an input or an earlier result."""

import csv
import resource
import shutil
import subprocess
import sys

import openpyxl
import pytest
from helpers import WuxiaCard as Card
from released import STORED

import deckwright
from deckwright import InputError, load_game, load_player
from deckwright.evaluation.studies.jobs import Measuring
from deckwright.evaluation.studies.tune import Tuner

TINY = {"effort": "tiny", "threads": 1}
HOLDS, CANNOT_HOLD = "always-and averages over 0", "always-and averages over 9"


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    named = {path.relative_to(folder).as_posix(): path for path in files}
    return {name: path.read_bytes() for name, path in named.items() if not name.startswith(".")}


def plant(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text('{"mine": true}')
    return dict.fromkeys(names, b'{"mine": true}').items()


def sweep(out, values="3,4", **options):
    vary, measures = [f"difficulty={values}"], ["always-and averages"]
    return deckwright.sweep("mage-tarot", vary, out, measures=measures, **TINY, **options)


def tune(game, out, claim, **options):
    how = {"claims": [claim], "rounds": 1, "trials": 1, **TINY, **options}
    return deckwright.tune(game, ["difficulty=5..7"], out, **how)


def card(name, **stats):
    return dict(Card(name=name, style="any", copies=9, **stats))


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_overwriting_a_study_replaces_only_its_own_trials(tmp_path):
    mine = plant(tmp_path, "trials/playtest.json", f"trials/{'a' * 20}.json")
    sweep(tmp_path)
    sweep(tmp_path, "5,6,7", overwrite=True)
    assert contents(tmp_path).items() >= mine
    assert len(list(tmp_path.glob("trials/*"))) == 2 + 3


def test_overwriting_an_agent_or_an_audit_spares_files_with_names_like_ours(tmp_path):
    names = "tensorboard/events.out.tfevents.1.mine", "strategies/2-rule.toml", "unfinished/idea"
    deckwright.train("blackjack", tmp_path, steps=500)
    deckwright.audit("kuhn-poker", tmp_path, **TINY)
    mine = plant(tmp_path, *names, "weights-0123456789abcdef.safetensors")
    deckwright.train("blackjack", tmp_path, steps=500, seed=1, overwrite=True)
    deckwright.audit("kuhn-poker", tmp_path, overwrite=True, **TINY)
    assert contents(tmp_path).items() >= mine
    assert len([*tmp_path.glob("weights-*"), *tmp_path.glob("tensorboard/*")]) == 2 + 2


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("audit kuhn-poker --out", "report.json"),
        ("audit kuhn-poker --out", "strategies/blind.toml"),
        ("train blackjack --out", "checkpoint.safetensors"),
        ("solve kuhn-poker --out", "policy.svg"),
        ("sweep blackjack --out", "sweep.csv"),
        ("init wuxia-pian", "cards.csv"),
    ],
)
def test_a_users_file_of_the_same_name_is_never_replaced(command, tmp_path, line, name):
    mine = plant(tmp_path / "out", name)
    code, _, err = command(f"{line} out --overwrite")
    assert (code, f"{name}, which Deckwright did not write" in err) == (2, True)
    assert contents(tmp_path / "out").items() == mine


def test_tune_and_init_never_replace_their_input(tmp_path):
    deckwright.init("mage-tarot", tmp_path)
    rules, before = tmp_path / "rules.toml", contents(tmp_path)
    for game in rules, load_game(rules):
        with pytest.raises(InputError, match=r"rules\.toml is an input"):
            tune(game, tmp_path, HOLDS, overwrite=True)
        with pytest.raises(InputError, match=r"rules\.toml is an input"):
            deckwright.init(game, tmp_path, overwrite=True)
    assert contents(tmp_path) == before


def test_a_table_or_a_player_is_an_input_by_any_path(command, tmp_path):
    command("init wuxia-pian out")
    command("solve kuhn-poker --out solved")
    (tmp_path / "alias").symlink_to("out")
    before = contents(tmp_path)
    for line in (
        "init wuxia-pian out --set cards=alias/cards.csv",
        "solve kuhn-poker --player solved --out solved",
    ):
        code, _, err = command(f"{line} --overwrite")
        assert (code, "is an input" in err) == (2, True)
    assert contents(tmp_path) == before


def test_a_tuned_table_keeps_the_users_other_columns(tmp_path, monkeypatch):
    jab, kick = card("Jab", attack=1), card("Kick", attack=2)
    notes = ['Weak, "too"\nweak', "=see Jab"]
    with (tmp_path / "mine.csv").open("w", newline="") as file:
        lines = [[note, *row.values(), "-3"] for note, row in zip(notes, (jab, kick), strict=True)]
        csv.writer(file).writerows([["Notes", *jab, "Tier"], *lines])
    run = Tuner.run

    def finds_a_change(*arguments):
        found = {"changes": {"cards.Kick.attack": 3}, "was": {"cards.Kick.attack": 2}}
        return run(*arguments).model_copy(update=found)

    monkeypatch.setattr(Tuner, "run", finds_a_change)
    settings = {"cards": tmp_path / "mine.csv", "victory_points": 1, "max_rounds": 5}
    vary, claims = ["cards.Kick.attack=2,3"], ["aggro scores over 1% against random"]
    deckwright.tune("wuxia-pian", vary, tmp_path / "out", claims=claims, settings=settings, **TINY)
    written = [(r["attack"], r["Notes"], r["Tier"]) for r in rows(tmp_path / "out/cards.csv")]
    assert written == [("1", notes[0], "-3"), ("3", "'=see Jab", "-3")]

    deckwright.init(tmp_path / "out/rules.toml", tmp_path / "again")
    assert rows(tmp_path / "again/cards.csv") == rows(tmp_path / "out/cards.csv")


def test_init_keeps_the_notes_of_a_workbook_and_a_deck_list(tmp_path):
    book, jab = openpyxl.Workbook(), card("Jab")
    for line in [*jab, "Art"], ["Attacks"], [*jab.values(), "jab.png"]:
        book.active.append(line)
    book.save(tmp_path / "cards.xlsx")
    (tmp_path / "deck.csv").write_text("Qty,Card,Why\n8,Jab,speed\n4,jab,filler\n")
    settings = {"cards": tmp_path / "cards.xlsx", "deck_0": tmp_path / "deck.csv"}
    game = load_game("wuxia-pian", settings)
    deckwright.init(game, tmp_path / "out", settings={"deck_0.Jab.copies": 10})
    assert rows(tmp_path / "out/cards.csv")[0]["Art"] == "jab.png"
    assert rows(tmp_path / "out/deck_0.csv") == [
        {"name": "Jab", "copies": "10", "Why": "speed; filler"}
    ]


def test_a_failed_tune_leaves_no_rules_of_an_earlier_one(tmp_path):
    assert tune("mage-tarot", tmp_path, HOLDS).found
    assert (tmp_path / "rules.toml").exists()
    assert not tune("mage-tarot", tmp_path, CANNOT_HOLD, overwrite=True).found
    assert {path.name for path in tmp_path.glob("[!.]*")} == {
        "trials",
        *(f"tune.{each}" for each in ("json", "md", "html")),
    }


def test_init_leaves_no_tables_of_an_earlier_game(tmp_path):
    deckwright.init("wuxia-pian", tmp_path)
    deckwright.init("blackjack", tmp_path, overwrite=True)
    assert sorted(contents(tmp_path)) == ["my-bot.toml", "rules.toml"]


def test_a_second_run_is_refused_while_the_first_has_the_folder(tmp_path, monkeypatch):
    run, refusals = Measuring.run, []

    def meanwhile(*arguments):
        with pytest.raises(InputError, match="in use by another run") as refusal:
            sweep(tmp_path, "8", overwrite=True)
        refusals.append(refusal)
        return run(*arguments)

    monkeypatch.setattr(Measuring, "run", meanwhile)
    assert len(sweep(tmp_path).points) == len(refusals) == 2


def test_another_process_holds_the_folder_until_it_is_killed(command, tmp_path):
    script = (
        "from deckwright.support.folders.result_folder import open_folder\n"
        "with open_folder('out', 'train'): input('held\\n')"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as holder:
        holder.stdout.readline()
        code, _, err = command("init blackjack out --overwrite")
        holder.kill()
    assert (code, "in use by another run" in err) == (2, True)
    assert command("init blackjack out")[0] == 0


def test_a_full_disk_leaves_the_old_audit_whole_and_the_new_one_can_resume(tmp_path):
    deckwright.audit("blackjack", tmp_path, **TINY)
    deckwright.audit("kuhn-poker", tmp_path / "whole", **TINY)
    before, usual = contents(tmp_path), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(before["whole/report.html"]) // 2, usual[1]))
    try:
        with pytest.raises(OSError, match="could not be written: File too large"):
            deckwright.audit("kuhn-poker", tmp_path, overwrite=True, **TINY)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert contents(tmp_path).items() > before.items()
    assert deckwright.audit("kuhn-poker", tmp_path, resume=True, **TINY).game == "kuhn-poker"
    assert len(list(tmp_path.glob("agent/weights-*"))) == 1


def test_a_stopped_overwrite_leaves_the_old_study_with_its_trials(tmp_path, monkeypatch):
    sweep(tmp_path)
    before, run, allowed = contents(tmp_path), Measuring.run, [1]

    def once(*arguments):
        if not allowed:
            raise KeyboardInterrupt
        allowed.pop()
        return run(*arguments)

    monkeypatch.setattr(Measuring, "run", once)
    with pytest.raises(KeyboardInterrupt):
        sweep(tmp_path, "5,6", overwrite=True)
    assert contents(tmp_path).items() > before.items()
    allowed.append(1)
    assert len(sweep(tmp_path, "5,6", overwrite=True, resume=True).points) == 2
    assert len(list(tmp_path.glob("trials/*"))) == 2


def test_a_released_audit_is_replaced_and_kept_because_it_may_have_been_edited(tmp_path):
    out = shutil.copytree(STORED / "report-2", tmp_path / "out")
    shutil.copytree(STORED / "agent-1", out / "agent")
    plant(out, "strategies/2-rule.toml")
    released, mine = contents(out), plant(out, "strategies/mine.toml", "agent/policy.txt")
    with pytest.raises(InputError, match="add --overwrite"):
        deckwright.audit("kuhn-poker", out, **TINY)
    deckwright.audit("kuhn-poker", out, overwrite=True, **TINY)
    assert contents(out).items() >= mine
    assert contents(out).keys() & released.keys() == {"report.json", "strategy.toml"}
    assert contents(out / ".deckwright/earlier-1") == released
    assert load_player("kuhn-poker", out / "agent").name == "agent"


def test_a_released_study_is_replaced_around_the_users_files(tmp_path):
    out = shutil.copytree(STORED / "study-1", tmp_path / "out")
    released, mine = contents(out), plant(out, "trials/playtest.json")
    with pytest.raises(InputError, match="Add --resume"):
        sweep(out)
    sweep(out, overwrite=True)
    assert contents(out).items() >= mine
    assert not contents(out).keys() & released.keys()


def test_a_result_that_was_copied_without_its_record_is_recognised(tmp_path):
    tune("mage-tarot", tmp_path, HOLDS)
    shutil.rmtree(tmp_path / ".deckwright")
    mine = plant(tmp_path, "cards.csv")
    tune("mage-tarot", tmp_path, CANNOT_HOLD, overwrite=True)
    assert contents(tmp_path).items() >= mine
    assert not (tmp_path / "rules.toml").exists()


def test_new_and_picture_keep_a_copy_of_a_file_that_is_not_as_they_wrote_it(command, tmp_path):
    for line in "new mine", "picture kuhn-poker honest --out mine.svg":
        assert [command(each)[0] for each in (line, line, f"{line} --overwrite")] == [0, 2, 0]
        assert not (tmp_path / ".deckwright").exists()
    (tmp_path / "mine.py").write_text("An evening's work")
    assert ".deckwright/earlier-1/mine.py" in command("new mine --overwrite")[2]
    assert (tmp_path / ".deckwright/earlier-1/mine.py").read_text() == "An evening's work"
