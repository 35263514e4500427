import deckwright


def test_self_play_settles_on_a_mixed_strategy(tmp_path):
    deckwright.train("kuhn-poker", tmp_path, opponent="self", steps=8_000_000, threads=1)
    players = deckwright.solve("kuhn-poker", players=[tmp_path]).players
    assert players[tmp_path.name].exploitability < 0.05  # Any pure strategy gives away 1/6 or more.
