import types

from deckwright.support import shell


def test_a_command_is_quoted_for_the_users_shell(monkeypatch):
    words = "audit", r"games\mine.toml", "--claim", 'seat 0 scores "over" 48%', "a<b"
    assert shell.pasteable(*words[2:]) == """--claim 'seat 0 scores "over" 48%' 'a<b'"""
    monkeypatch.setattr(shell, "os", types.SimpleNamespace(name="nt"))
    assert shell.pasteable(*words) == (
        r'audit games\mine.toml --claim "seat 0 scores ""over"" 48%" "a<b"'
    )
