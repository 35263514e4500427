"""Whole audits by trained players, of small games whose truth is known."""

import dataclasses
import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from helpers import DECK_BUILDER, RING, SMALL, TINY, card, warrior

import deckwright
from deckwright import Table, load_game, load_player
from deckwright.evaluation.audit.brief import Brief, Needs
from deckwright.evaluation.audit.effort import EFFORTS
from deckwright.evaluation.audit.findings.evidence import TOO_WEAK
from deckwright.evaluation.audit.pipeline import examine
from deckwright.evaluation.audit.players.challenges import challenged
from deckwright.evaluation.audit.players.recruiting import find_players
from deckwright.evaluation.audit.remedies import search
from deckwright.evaluation.audit.remedies.pace import Pace
from deckwright.evaluation.audit.remedies.probes import probes_for
from deckwright.evaluation.audit.subjects import card_actions, find_subjects
from deckwright.support.progress import SILENT, ignore

STAND_INS = Path(__file__).with_name("stand_ins")
UNTRAINED = dataclasses.replace(TINY, training_steps=100, self_play_steps=100, further_steps=100)
GREENING = """
[[rule]]
option = "buy Province"

[[rule]]
option = "buy Duchy"
when = ["province_in_supply < 5"]

[[rule]]
prefer = ["highest worth"]
"""


@pytest.fixture
def audit(tmp_path, monkeypatch):
    def run(game, effort=SMALL, **options):
        monkeypatch.setitem(EFFORTS, "tiny", effort)
        return deckwright.audit(game, tmp_path / "audit", effort="tiny", threads=1, **options)

    return run


def flaws(report):
    return [each.topic for each in report.findings if each.is_flaw]


def finding(report, topic):
    return next(each for each in report.findings if each.topic == topic)


def test_a_deck_builder_finds_its_best_card_and_calls_no_useful_one_dead(audit, tmp_path):
    """Cases A1 and A2."""
    rules = tmp_path / "rules.toml"
    game = (STAND_INS / "market.py").as_posix()
    rules.write_text(f'game = "{game}"\nmeant_to_be_bad = ["curse"]')
    report = audit(rules)
    assert report.is_sound and flaws(report)[0] == "overpowered card Witch"
    assert report.card_scale.method == "bought" and report.card_scale.cards[0].fair_cost > 6
    assert finding(report, "dead-option buy Witch").verdict == "ruled-out"
    assert finding(report, "dead-option buy Smithy").verdict != "confirmed"
    curse = finding(report, "dead-option buy Curse")
    assert (curse.verdict, curse.is_flaw, curse.advice) == ("confirmed", False, "")
    assert not any("Curse" in topic for topic in flaws(report))
    assert not any("(" in each.subject for each in report.findings)


def test_the_real_deck_builder_has_one_subject_for_each_card():
    game = load_game(DECK_BUILDER)
    subjects = find_subjects(game, [load_player(game, "random")], ())
    assert len(subjects.cards) == 12 and all(each.is_bought for each in subjects.cards)
    paid = [each.name for each in subjects.options if each.should_be_useful]
    assert paid == [f"buy {each.name}" for each in subjects.cards]
    assert [each.name for each in subjects.options if each.name not in paid] == ["done"]


def test_a_card_that_nobody_can_afford_is_out_of_reach():
    usual = load_game(DECK_BUILDER)
    game = usual.repriced(dict.fromkeys(card_actions(usual)["Witch"], 99))
    money = load_player(game, Path(DECK_BUILDER).with_name("big-money.toml"))
    cards = find_subjects(game, [money], ()).cards
    assert [each.name for each in cards if not each.is_within_reach] == ["Witch"]


def test_a_card_that_is_never_an_option_is_not_tested(audit):
    """Case A2."""
    report = audit(STAND_INS / "draw_poker.py", TINY)
    ranks = [each for each in report.findings if "of any suit" in each.subject]
    assert [each.verdict for each in ranks] == ["not-tested"] * 3
    assert flaws(report) == []


def test_a_far_too_cheap_creature_ranks_first_and_the_weak_ones_are_named(audit, tmp_path):
    """Cases A8 and A9."""
    report = audit(STAND_INS / "duel.py")
    assert flaws(report)[0] == "overpowered card Imp"
    assert [each for each in flaws(report) if each.startswith("over")] == ["overpowered card Imp"]
    weak = {
        each.subject
        for each in report.findings
        if each.kind == "underpowered" and each.verdict == "confirmed"
    }
    assert weak == {"Slug", "Snail"}
    assert finding(report, "dead-option end turn").advice == ""
    fair = {each.name: each.fair_cost for each in report.card_scale.cards}
    assert fair["Imp"] > 3 and fair["Snail"] < 2 and abs(fair["Bear"] - 3) < 1
    assert "Imp \N{RIGHTWARDS ARROW}" in (tmp_path / "audit" / "report.html").read_text()


def test_discarding_the_princess_is_a_note_and_the_written_strategy_is_the_measured_one(
    audit, tmp_path
):
    """Cases A9, A10 and A11."""
    game = load_game(STAND_INS / "letters.py")
    report = audit(game)
    princess = finding(report, "dead-option Princess")
    assert (princess.verdict, princess.is_flaw, princess.advice) == ("confirmed", False, "")
    assert not any(each.startswith("dead") for each in flaws(report))

    path = tmp_path / "audit" / "strategy.toml"
    played, measured = (
        deckwright.match(game, path, "random").score,
        report.score(report.strategy, "random"),
    )
    assert measured.low < played.mean < measured.high
    bot, fired = load_player(game, path), set()
    for seed in range(300):
        table = Table(game, seed)
        while not table.over:
            fired.add(bot.deciding_rule(table))
            table.play(table.ask(bot))
    assert fired >= {*range(len(bot.rules))}

    for each in report.entrants:
        if each.name.endswith("-line strategy"):
            assert each.name == f"{sum(len(group.lines) for group in each.groups)}-line strategy"
    assert report.ladder[0].player == report.strongest


def test_a_broken_card_is_found_where_every_card_must_be_played(audit, tmp_path):
    source = (STAND_INS / "duel.py").read_text()
    source = source.replace("offer(options, END_TURN)", "offer(options, END_TURN, s.mana == 0)")
    source = source.replace("r.cost[card] <= s.mana", "s.mana > 0").replace(
        "-= r.cost[action]", "-= 1"
    )
    (path := tmp_path / "forced.py").write_text(source.replace("s.turns == 6", "s.turns == 2"))
    examined = examine(Brief(load_game(path), SMALL, seed=0), ["overpowered"])
    assert examined.measurements.cards.method == "swapped"
    assert [each.subject for each in examined.findings if each.is_flaw] == ["Imp"]


def test_a_game_with_no_early_lead_is_not_cleared_of_snowballing():
    game = load_game("wuxia-pian", {"victory_points": 1, "max_rounds": 10})
    [snowball] = examine(Brief(game, TINY, seed=0), ["snowball"]).findings
    assert snowball.verdict == "not-tested"


def test_a_broken_card_in_wuxia_pian_ranks_first():
    """Case A6."""
    cards = [
        *(card(name, copies=3, cost=1, attack=1) for name in ("Jab", "Kick", "Chop")),
        *(card(name, copies=3, cost=1, defence=1) for name in ("Block", "Parry")),
        card("Dragon", copies=2, attack=4, damage=6),
    ]
    warriors = [warrior("Monk", life=7)]
    rules = {
        "cards": cards,
        "warriors": warriors,
        "warrior_1": "Monk",
        "victory_points": 1,
        "max_rounds": 30,
    }
    kinds = "overpowered", "seat-advantage", "stalemate"
    first, *rest = examine(Brief(load_game("wuxia-pian", rules), SMALL, seed=0), kinds).findings
    assert (first.topic, first.is_flaw, len(first.trainings)) == (
        "overpowered card Dragon",
        True,
        3,
    )
    assert not any(each.is_flaw for each in rest if each.kind == "overpowered")


def test_with_almost_no_training_the_players_are_too_weak_for_verdicts(audit, tmp_path):
    claims = ["seat 0 scores over 30%", "greedy beats random"]
    report = audit("tarot-academy", UNTRAINED, claims=claims)
    assert not report.is_sound
    tested = [each for each in report.findings if each.verdict != "not-tested"]
    # One bot's defeat by another rests on no agent.
    by_bots = [each for each in tested if each.kind == "dominant-strategy" and not each.trainings]
    rest = [each for each in tested if not (each in by_bots and each.verdict == "ruled-out")]
    assert {each.verdict for each in rest} == {"inconclusive"}
    assert all(TOO_WEAK in each.doubts for each in rest)
    assert [each.verdict for each in report.claims] == ["undecided", "held"]
    assert {each.round for each in report.challenges if each.won} == {1, 2}
    assert "players were too weak to judge" in (tmp_path / "audit" / "report.html").read_text()


def test_weak_players_are_found_out_in_a_game_that_has_no_bots(audit):
    assert not audit(
        STAND_INS / "duel.py", dataclasses.replace(UNTRAINED, most_positions=0)
    ).is_sound


def test_agents_go_on_from_exploiters_that_are_simply_stronger():
    """With no steps of their own to speak of, that is the only way for them to become sound."""
    effort = dataclasses.replace(UNTRAINED, most_positions=0, further_steps=100_000)
    brief = Brief(load_game(STAND_INS / "duel.py"), effort, seed=0)
    roster = examine(brief, ["seat-advantage"]).rosters.usual
    assert {each.round for each in roster.challenges if each.won} == {1}
    assert roster.is_sound


def test_agents_imitate_a_bot_that_beats_them():
    """They get far too few steps to learn deck-building by play."""
    game = load_game(DECK_BUILDER)
    bot = load_player(game, Path(DECK_BUILDER).with_name("big-money.toml"))
    brief = Brief(game, UNTRAINED, seed=0, players=(bot,))
    roster = find_players(brief, Needs(strongest=True), SILENT).usual
    longer = dataclasses.replace(UNTRAINED, self_play_steps=300_000)
    roster = challenged(dataclasses.replace(brief, effort=longer), roster, ignore)
    first, second = [
        each.lead.mean
        for each in roster.challenges
        if (each.challenger, each.target) == (bot.name, "agent")
    ]
    assert first > 0.35 and second < 0.2


def test_seeds_and_efforts_give_no_opposite_verdicts(monkeypatch):
    """Case A4. The claim's edge is the true figure, where luck has most say."""
    claim, verdicts = "seat 0 scores over 55%", set()
    for seed, effort in ((0, SMALL), (1, SMALL), (2, UNTRAINED)):
        monkeypatch.setitem(EFFORTS, "tiny", dataclasses.replace(effort, most_positions=0))
        swept = deckwright.sweep(
            RING, measures=[claim], settings={"seat_bonus": 10}, effort="tiny", seed=seed, threads=1
        )
        result = swept.points[0].results[claim]
        assert result.trainings == 3 and result.figures[""].low < 0.55 < result.figures[""].high
        verdicts.add(result.verdict)
    assert verdicts == {"undecided"}


def test_the_advice_for_a_planted_flaw_names_the_setting_that_planted_it(audit):
    [flaw, *_] = audit(RING, settings={"seat_bonus": 30}).findings
    assert (flaw.kind, flaw.remedies[0].setting) == ("seat-advantage", "seat_bonus")
    assert flaw.advice.startswith("Set `seat_bonus` to 0, from 30")


def test_a_change_that_does_nothing_for_the_next_player_is_no_remedy(audit, monkeypatch):
    def with_an_unmoved_player(benches, flaw):
        first = next(probes_for(benches, flaw))
        usual = first.bench.game
        return first, first._replace(measure=lambda _, *rest: first.measure(usual, *rest))

    monkeypatch.setattr(search, "probes_for", with_an_unmoved_player)
    [flaw, *_] = audit(RING, settings={"seat_bonus": 30}).findings
    assert (flaw.kind, flaw.remedies) == ("seat-advantage", [])


def test_a_change_that_leaves_the_game_hopeless_cures_no_strategy():
    """A bust punishes a list that never met one. But at 1, nobody can pass a check."""
    game = load_game("magicians")
    benches = examine(Brief(game, TINY, seed=0), ["degenerate-strategy"]).benches
    flaw = SimpleNamespace(case="degenerate", subject="blind strategy", facts={})
    [probe] = probes_for(benches, flaw)
    hopeless, fair = (probe.measure(load_game(game, {"bust_at": n}), 500, 0) for n in (1, 21))
    assert hopeless.high < probe.healthy[0] < fair.low


@pytest.mark.parametrize(("provinces", "is_allowed"), [(2, False), (6, True), (16, True)])
def test_a_remedy_for_a_seat_may_not_cut_the_game_short(provinces, is_allowed):
    game = load_game("dominion")
    changed = load_game(game, {"provinces": provinces})
    assert Pace(game, [load_player(game, "big-money")], seed=0).is_kept_by(changed) == is_allowed


def test_a_list_that_a_change_derails_does_not_hide_that_the_game_is_cut_short(tmp_path):
    """With two Provinces it takes Duchies from the start, and so its own games stay long."""
    (path := tmp_path / "greening.toml").write_text(GREENING)
    game = load_game("dominion")
    changed = load_game(game, {"provinces": 2})
    derailed, money = load_player(game, path), load_player(game, "big-money")
    assert Pace(game, [derailed], seed=0).is_kept_by(changed)
    assert not Pace(game, [derailed, money], seed=0).is_kept_by(changed)


def test_a_remedy_for_a_seat_may_not_make_the_game_stall():
    game = load_game(RING)
    pace = Pace(game, [load_player(game, "random")], seed=0)
    assert pace.is_kept_by(load_game(game, {"seat_bonus": 10}))
    assert not pace.is_kept_by(load_game(game, {"stalls": 50}))


def test_a_fair_game_has_no_flaw_and_most_of_it_is_decided(audit, tmp_path):
    report = audit(RING)
    assert (report.is_sound, report.trainings, flaws(report)) == (True, 3, [])
    tested = [each.verdict for each in report.findings if each.verdict != "not-tested"]
    assert tested.count("ruled-out") > len(tested) / 2
    written = json.loads((tmp_path / "audit" / "report.json").read_text())
    assert all(each["is_flaw"] is False for each in written["findings"])
