import copy
import pickle

import numpy as np
import pyspiel
import pytest
from helpers import GAMES
from open_spiel.python.algorithms import generate_playthrough, ismcts, mcts
from open_spiel.python.algorithms.exploitability import exploitability
from open_spiel.python.algorithms.get_all_states import get_all_states
from open_spiel.python.pytorch import deep_cfr

from deckwright import InputError, Table, load_game, load_player
from deckwright.agents.exact.solver import Solver
from deckwright.envs.openspiel import make_openspiel_game, make_openspiel_policy

SHORT = {
    "magicians": {"checks": 2},
    "tarot-academy": {"max_turns": 3},
    "wuxia-pian": {"max_rounds": 2},
}


@pytest.mark.parametrize("game", GAMES)
def test_openspiels_own_test_passes(game):
    adapted = make_openspiel_game(game, **SHORT.get(game, {}))
    pyspiel.random_sim_test(adapted, num_sims=2, serialize=False, verbose=False)
    assert pyspiel.load_game(str(adapted)).game.settings == adapted.game.settings


@pytest.mark.parametrize(
    ("game", "settings", "player"),
    [
        ("kuhn-poker", {}, None),
        ("kuhn-poker", {}, "honest"),
        (
            "tarot-academy-small",
            {
                "top_value": 1,
                "health": 1,
                "refill_at": 1,
                "empty_deck": "reshuffle",
                "max_turns": 2,
            },
            "random",
        ),
    ],
)
def test_openspiels_exploitability_agrees_with_ours(game, settings, player):
    adapted = make_openspiel_game(game, **settings)
    solver = Solver(adapted.game)
    player = load_player(adapted.game, player) if player else solver.solve(target=0.01)[0]
    ours = solver.measure(player).exploitability
    assert ours > 0
    assert exploitability(adapted, make_openspiel_policy(adapted, player)) == pytest.approx(ours)


@pytest.mark.parametrize("name", ["kuhn-poker", "leduc-poker"])
def test_our_poker_is_openspiels_move_for_move(name):
    recalls = {}

    def after(table, action, state):
        """Each of OpenSpiel's next decisions or endings, with ours for the same cards."""
        pending = [(state, ())]
        while pending:
            state, cards = pending.pop()
            if state.is_chance_node():
                pending += [(state.child(c), (*cards, c)) for c, _ in state.chance_outcomes()]
                continue
            ours = table.copy() if table else Table(load_game(name), script=cards)
            if table:
                ours.play(action, cards)
            assert (ours.legal(), ours.rewards) == (state.legal_actions(), state.returns())
            if not ours.over:
                assert ours.mover == state.current_player()
                known = recalls.setdefault(
                    state.information_state_string(), ours.recall(ours.mover)
                )
                assert known == ours.recall(ours.mover)
            for option in ours.legal():
                after(ours, option, state.child(option))

    after(None, None, pyspiel.load_game(name.replace("-", "_")).new_initial_state())
    assert len(set(recalls.values())) == len(recalls)


def test_a_sampling_player_is_no_policy():
    with pytest.raises(InputError, match="no fixed odds"):
        make_openspiel_policy(make_openspiel_game("kuhn-poker"), "search")


def test_information_state_tensors_tell_apart_just_what_the_strings_do():
    tensors = {}
    for state in get_all_states(
        make_openspiel_game("kuhn-poker"), include_terminals=False
    ).values():
        tensor = tuple(state.information_state_tensor())
        assert tensors.setdefault(state.information_state_string(), tensor) == tensor
    assert len({*tensors.values()}) == len(tensors) == 12


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_games_policies_and_states_can_be_copied(clone):
    game = make_openspiel_game("kuhn-poker")
    policy = make_openspiel_policy(game, "honest")
    assert exploitability(clone(game), clone(policy)) == exploitability(game, policy)
    state = dealt(game, 2, 0)
    assert (
        clone(state).child(1).information_state_string()
        == state.child(1).information_state_string()
    )
    assert clone(make_openspiel_game("kuhn-poker", players=3)).num_players() == 3


def dealt(game, *cards):
    state = game.new_initial_state()
    for card in cards:
        state.apply_action(card)
    return state


def test_a_resampled_state_keeps_the_players_view_and_nothing_of_the_true_cards():
    game, sampler = make_openspiel_game("kuhn-poker"), pyspiel.UniformProbabilitySampler(0, 0, 1)
    theirs = []
    for true_card in (0, 1):
        state = dealt(game, 2, true_card)
        samples = [state.resample_from_infostate(0, sampler) for _ in range(30)]
        assert {each.information_state_string(0) for each in samples} == {
            state.information_state_string(0)
        }
        theirs.append({(str(each), each.information_state_string(1)) for each in samples})
    assert theirs[0] == theirs[1] and len(theirs[0]) == 2


def test_python_ismcts_calls_a_bet_with_the_best_card():
    game, generator = make_openspiel_game("kuhn-poker"), np.random.RandomState(0)
    evaluator = mcts.RandomRolloutEvaluator(1, generator)
    bot = ismcts.ISMCTSBot(game, evaluator, 2, 60, random_state=generator)
    assert bot.step(dealt(game, 0, 2, 1)) == game.game.action("bet")


def test_deep_cfr_learns_not_to_call_with_the_worst_card():
    game = make_openspiel_game("kuhn-poker")
    solver = deep_cfr.DeepCFRSolver(
        game,
        policy_network_layers=(32,),
        advantage_network_layers=(32,),
        num_iterations=4,
        num_traversals=40,
        learning_rate=0.02,
        batch_size_advantage=32,
        batch_size_strategy=32,
        policy_network_train_steps=100,
        advantage_network_train_steps=40,
    )
    solver.solve()
    calls = [solver.action_probabilities(dealt(game, 1, card, 1))[1] for card in (0, 2)]
    assert calls[0] + 0.3 < calls[1]


def test_a_playthrough_is_generated():
    text = generate_playthrough.playthrough(str(make_openspiel_game("leduc-poker")), None, seed=0)
    assert "IsTerminal() = True" in text and "InformationStateTensor(0).recall" in text
