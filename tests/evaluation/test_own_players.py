"""A designer's own players in an audit, and going on with one that was stopped."""

import dataclasses

import numpy as np
import pytest
from helpers import RING, TINY

import deckwright
from deckwright import InputError
from deckwright.evaluation.audit.effort import EFFORTS
from deckwright.evaluation.audit.players import lists, trainings

OPTIONS = {"effort": "tiny", "threads": 1}
SMASH = '[[rule]]\noption = "Smash"\n'
MODEL = "def policy(observations, masks):\n    return masks.argmax(1)\n"


def test_a_rules_file_names_players_beside_it_and_claims_may_name_them(tmp_path):
    (folder := tmp_path / "design").mkdir()
    (folder / "smasher.toml").write_text(SMASH)
    (folder / "model.py").write_text(MODEL)
    (rules := folder / "rules.toml").write_text(
        f'game = "{RING.as_posix()}"\nclaims = "smasher scores over 80% against random"\n'
        '[rules]\nsmash = true\nplayers = ["smasher.toml", "model.py:policy", "hunter"]\n'
    )
    report = deckwright.audit(rules, tmp_path / "out", **OPTIONS)
    assert {"smasher", "model.py:policy"} < {each.player for each in report.ladder}
    assert [each.verdict for each in report.claims] == ["held"]
    assert "dominant-strategy smasher" in [each.topic for each in report.findings if each.is_flaw]
    [result] = deckwright.sweep(rules, **OPTIONS).points[0].results.values()
    assert result.verdict == "held"


def test_a_player_that_beats_the_agents_shows_that_they_are_weak(tmp_path, trained):
    def first_legal(observations, masks):
        return np.argmax(masks, 1)

    claims = ["`pupil` beats `first_legal`"]
    report = deckwright.audit(
        "tarot-academy",
        tmp_path / "out",
        players=[trained.out, first_legal],
        claims=claims,
        **OPTIONS,
    )
    assert not report.is_sound and report.claims[0].verdict == "held"
    assert "pupil" in {each.challenger for each in report.challenges if each.won}


def test_a_name_that_is_taken_is_changed_and_a_wrong_player_is_refused_at_once(tmp_path, command):
    (tmp_path / "strategy.toml").write_text('[[rule]]\noption = "hit"\n')
    line = "audit blackjack --effort tiny --threads 1 --out out --player"
    code, _, error = command(line, "nobody.toml")
    assert (code, "'nobody.toml' is not a bot" in error, (tmp_path / "out").exists()) == (
        2,
        True,
        False,
    )
    assert (
        command(line, "strategy.toml", "--claim", "dealer beats `my strategy`", "--fail-on-claims")[
            0
        ]
        == 0
    )
    assert "--player strategy.toml" in (tmp_path / "out" / "report.html").read_text()


def test_a_model_that_chooses_by_chance_is_sampled_in_a_solved_game(tmp_path):
    generator = np.random.default_rng(0)

    def coin(observations, masks):
        return generator.integers(2, size=len(masks))

    report = deckwright.audit("blackjack", tmp_path, players=coin, **OPTIONS)
    rungs = {each.player: each for each in report.ladder}
    assert rungs["coin"].low < rungs["random"].mean < rungs["coin"].high


def test_an_edited_player_is_measured_again_when_a_study_resumes(tmp_path):
    (rules := tmp_path / "rules.toml").write_text('game = "blackjack"\nplayers = "mine.toml"')
    means = []
    for option in ("hit", "stand"):
        (tmp_path / "mine.toml").write_text(f'[[rule]]\noption = "{option}"')
        again = {"resume": bool(means), "overwrite": True}
        swept = deckwright.sweep(
            rules, (), tmp_path / "out", measures=["mine averages"], **again, **OPTIONS
        )
        means.append(swept.points[0].results["mine averages"].figures[""].mean)
    assert means[0] == pytest.approx(-1) and means[1] > -0.3


def test_a_stopped_audit_goes_on_with_no_finished_training_lost(tmp_path, monkeypatch):
    monkeypatch.setitem(EFFORTS, "tiny", dataclasses.replace(TINY, most_positions=0))
    train, seeds, stops_at = trainings.train_agent, [], None

    def counted(plan, *arguments, **options):
        if len(seeds) == stops_at:
            raise KeyboardInterrupt
        seeds.append(plan.seed)
        return train(plan, *arguments, **options)

    monkeypatch.setattr(trainings, "train_agent", counted)
    whole = deckwright.audit(RING, tmp_path / "whole", effort="tiny", threads=2)
    every_training, stops_at = sorted(seeds), 4
    seeds.clear()
    with pytest.raises(KeyboardInterrupt):
        deckwright.audit(RING, tmp_path, **OPTIONS)
    with pytest.raises(InputError, match=r"unfinished audit\. Add --resume"):
        deckwright.audit(RING, tmp_path, **OPTIONS)
    with pytest.raises(InputError, match="differs in its settings, seed"):
        deckwright.audit(RING, tmp_path, resume=True, seed=1, settings={"dud": True}, **OPTIONS)

    stops_at = None
    monkeypatch.delattr(lists, "StrategySearch")
    resumed = deckwright.audit(RING, tmp_path, resume=True, **OPTIONS)
    assert sorted(seeds) == every_training
    assert resumed == whole.model_copy(update={"threads": 1})
    assert not (tmp_path / "unfinished").exists()
    with pytest.raises(InputError, match="no unfinished audit to resume"):
        deckwright.audit(RING, tmp_path, resume=True, **OPTIONS)
