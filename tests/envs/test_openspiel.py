import pyspiel
import pytest
from helpers import GAMES
from open_spiel.python.algorithms.exploitability import exploitability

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


def test_a_public_observer_and_a_sampling_player_are_refused():
    game = make_openspiel_game("kuhn-poker")
    public = pyspiel.IIGObservationType(
        perfect_recall=False, private_info=pyspiel.PrivateInfoType.NONE
    )
    with pytest.raises(InputError, match="own view"):
        game.make_py_observer(public)
    with pytest.raises(InputError, match="no fixed odds"):
        make_openspiel_policy(game, "search")


def test_a_learner_is_never_given_an_empty_tensor():
    state = make_openspiel_game("kuhn-poker").new_initial_state()
    with pytest.raises(InputError, match="no information-state tensor"):
        state.information_state_tensor(0)
