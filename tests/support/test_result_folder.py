"""The folder that every command writes through."""

import errno
import json
import os
import shutil

import pytest

from deckwright import InputError
from deckwright.support.folders.result_folder import RECORD, open_folder

OLD = {"report.html": b"old page", "agent/old.bin": b"old weights", "old/only.toml": b"old"}
NEW = {"report.html": b"new page", "agent/new.bin": b"new weights", "new/only.toml": b"new"}
MINE = {"agent/notes.txt": b"mine"}
PART = {"unfinished/part": b"half"}


def visible(folder):
    names = [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]
    return {name: (folder / name).read_bytes() for name in names if not name.startswith(".")}


def write(path, files, command="audit", **options):
    with open_folder(path, command) as folder:
        folder.claim(files, **{"overwrite": True, **options})
        folder.save(files, spent=folder.working_files("unfinished/*"))


@pytest.fixture
def out(tmp_path):
    """It holds a result, a part of the next run, and a file of the user's."""
    write(tmp_path / "out", OLD)
    with open_folder(tmp_path / "out", "audit") as folder:
        folder.keep("unfinished/part", b"half")
    (tmp_path / "out/agent/notes.txt").write_bytes(b"mine")
    return tmp_path / "out"


def before_each_change(patch, act):
    def wrapped(change):
        def call(*arguments, **options):
            act()
            return change(*arguments, **options)

        return call

    for name in ("replace", "rename", "unlink", "rmdir", "link", "symlink", "fsync"):
        patch.setattr(os, name, wrapped(getattr(os, name)))


def as_killed(out, monkeypatch):
    """A copy of the folder as a kill would leave it, at each step of saving."""
    copies, is_copying = [], False

    def copy():
        nonlocal is_copying
        if not is_copying:
            is_copying = True
            copies.append(shutil.copytree(out, out.with_name(str(len(copies))), symlinks=True))
            is_copying = False

    with monkeypatch.context() as patch:
        before_each_change(patch, copy)
        write(out, NEW)
    return copies


def settled(path):
    with open_folder(path, "audit"):
        assert not any(each.is_symlink() for each in path.rglob("*"))
        return visible(path)


def test_a_kill_at_any_step_leaves_the_old_result_or_the_new(out, monkeypatch):
    copies = as_killed(out, monkeypatch)
    found = [visible(each) for each in copies]
    turn = found.index(NEW | MINE)
    assert turn > 5
    assert found == [OLD | PART | MINE] * turn + [NEW | MINE] * (len(found) - turn)
    assert [settled(each) for each in copies] == found
    for each in copies:
        write(each, {"report.html": b"third"})
        assert visible(each) == {"report.html": b"third"} | MINE
        assert not any(each.glob(".deckwright/earlier*"))


def test_without_links_the_next_run_finishes_a_killed_change(out, monkeypatch):
    def unsupported(*arguments, **options):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "symlink", unsupported)
    found = [settled(each) for each in as_killed(out, monkeypatch)]
    turn = found.index(NEW | MINE)
    assert found == [OLD | PART | MINE] * turn + [NEW | MINE] * (len(found) - turn)


def test_a_file_saved_after_a_kill_is_not_replaced(out, monkeypatch):
    copies = [each for each in as_killed(out, monkeypatch) if (each / "report.html").is_symlink()]
    for each in copies[0], copies[-1]:
        (each / "report.html").unlink()
        (each / "report.html").write_bytes(b"edited")
        assert settled(each)["report.html"] == b"edited"


@pytest.mark.parametrize("failing", range(0, 40, 3))
def test_a_failure_at_any_step_leaves_the_old_result_or_the_new(out, monkeypatch, failing):
    steps = iter(range(1000))

    def fail():
        if next(steps) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")

    with open_folder(out, "audit") as folder, monkeypatch.context() as patch:
        before_each_change(patch, fail)
        try:
            folder.save(NEW, spent=PART)
        except OSError as error:
            assert str(error) == f"{out} could not be written: No space left on device."
    assert visible(out) in (OLD | PART | MINE, NEW | MINE)


def test_a_file_that_cannot_be_replaced_is_found_before_any_is(out, monkeypatch):
    def replace(source, target, replace=os.replace):
        if str(source).endswith("only.toml"):
            raise PermissionError(errno.EACCES, "In use", str(source))
        replace(source, target)

    monkeypatch.setattr(os, "replace", replace)
    with pytest.raises(PermissionError, match=r"only\.toml is open in another program"):
        write(out, NEW)
    assert visible(out) == OLD | PART | MINE


def test_an_edited_result_is_kept_whole_and_the_place_is_named(out, caplog):
    (out / "report.html").write_bytes(b"edited")
    with pytest.raises(InputError, match=r"report\.html has been edited"):
        write(out, NEW, overwrite=False, resume=True)
    write(out, NEW)
    assert visible(out) == NEW | MINE
    assert visible(out / ".deckwright/earlier-1") == OLD | {"report.html": b"edited"}
    assert "earlier-1. report.html was edited" in caplog.text


@pytest.mark.parametrize(
    "plant",
    [
        lambda new: (new.mkdir(), (new / "only.toml").write_text("mine")),
        lambda new: (new / "only.toml").mkdir(parents=True),
        lambda new: (new.mkdir(), (new / "only.toml").symlink_to("nowhere")),
        lambda new: new.write_text("mine"),
        lambda new: new.symlink_to(new.parent.parent),
    ],
)
def test_what_is_in_the_way_is_refused_even_if_it_came_during_the_run(out, plant):
    with open_folder(out, "audit") as folder:
        folder.claim(NEW, overwrite=True)
        plant(out / "new")
        with pytest.raises(InputError, match="which Deckwright did not write"):
            folder.save(NEW)
    with pytest.raises(InputError, match="which Deckwright did not write"):
        write(out, NEW)
    assert (out / "report.html").read_bytes() == b"old page"


def test_two_commands_share_a_folder_but_not_a_file(out):
    write(out, {"rules.toml": b"rules"}, "init")
    with pytest.raises(InputError, match=r"rules\.toml, which `init` wrote"):
        write(out, {"rules.toml": b"tuned"}, "tune")
    write(out, NEW)
    assert visible(out) == NEW | MINE | {"rules.toml": b"rules"}


def test_a_record_cannot_name_a_file_outside_its_folder(out):
    (out.parent / "precious").write_text("mine")
    (out / RECORD).write_text(json.dumps({"results": {"audit": {"../precious": None}}}))
    write(out, {"other.html": b"new"})
    assert (out.parent / "precious").read_text() == "mine"


def test_a_run_that_writes_nothing_leaves_no_folder(tmp_path):
    with pytest.raises(KeyboardInterrupt), open_folder(tmp_path / "a/b", "audit"):
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == []
