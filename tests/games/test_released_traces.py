"""Seeded games as a release showed them. A later release may add names, but change none."""

import pytest
from released import STORED, TRACED, WITH_AGENTS, position, read_trace

import deckwright


def on_released_names(now, then):
    if isinstance(then, dict):
        return {name: on_released_names(now[name], each) for name, each in then.items()}
    if isinstance(then, list) and then and isinstance(then[0], dict):
        return [on_released_names(*pair) for pair in zip(now, then, strict=True)]
    return now


@pytest.mark.parametrize("name", TRACED)
def test_a_game_and_its_stored_agent_repeat_their_released_trace(name):
    game, trace = deckwright.load_game(TRACED[name]), read_trace(name)
    agent = deckwright.load_player(game, STORED / "agents" / name) if name in WITH_AGENTS else None
    assert game.action_names[: len(trace["action_names"])] == trace["action_names"]
    starts = {each: game.layout[each].start for each in trace["slice_starts"]}
    assert starts == trace["slice_starts"]
    for seed, played in enumerate(trace["games"]):
        table = deckwright.Table(game, seed=seed)
        for then, action in zip(played["positions"], [*played["actions"], None], strict=True):
            now = position(table, agent)
            assert now.pop("odds", {}) == pytest.approx(then.pop("odds", {}), abs=1e-4)
            assert on_released_names(now, then) == then
            if action is not None:
                table.play(action)
