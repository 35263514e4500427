"""OpenSpiel's random games, played again on our tables with the same cards and moves.

Each function replays one game, and fails if a legal move or a point differs.
"""

import random

import pyspiel
from open_spiel.python.policy import TabularPolicy

from deckwright import Table, load_game

RANKS = [*map(str, range(2, 11)), "jack", "queen", "king", "ace"]
SUITS = "clubs", "diamonds", "hearts", "spades"
COLOURS = "red", "yellow", "green", "white", "blue"
NUMBERS = "ones", "twos", "threes", "fours", "fives"


def card_name(card, lowest=2):
    return f"{RANKS[card // 4 + lowest - 2]} of {SUITS[card % 4]}"


def chance_answers(state, draw):
    answers = []
    while state.is_chance_node():
        outcomes, odds = zip(*state.chance_outcomes(), strict=True)
        answers += draw.choices(outcomes, odds)
        state.apply_action(answers[-1])
    return answers


def by_hand(cards, seats):
    """Cards that were dealt round the table, as they would come if dealt a hand at a time."""
    return [card for seat in range(seats) for card in cards[seat::seats]]


def follow(table, state, draw, name_of):
    while not state.is_terminal():
        actions = state.legal_actions()
        names = [name_of(each) for each in actions]
        assert (table.mover, sorted(table.legal_names())) == (state.current_player(), sorted(names))
        chosen = draw.randrange(len(actions))
        state.apply_action(actions[chosen])
        table.play(names[chosen], chance_answers(state, draw))
    assert table.over


def hearts(game, state, draw):
    direction, *cards = chance_answers(state, draw)
    table = Table(game, script=[direction, *by_hand(cards, 4)])

    def name_of(card):
        is_passing = direction > 0 and len(state.history()) < 1 + 52 + 12
        return f"{'pass' if is_passing else 'play'} {card_name(card)}"

    follow(table, state, draw, name_of)
    assert (26 - table.state.points).tolist() == state.returns()


def euchre(game, state, draw):
    dealer, *cards, turned = chance_answers(state, draw)
    table = Table(game, script=[dealer, *by_hand(cards, 4), turned])
    words = "pass", *SUITS, "go alone", "do not go alone"

    def name_of(action):
        if action >= 24:
            return words[action - 24]
        is_discarding = state.current_phase() == pyspiel.euchre.Phase.DISCARD
        return f"{'discard' if is_discarding else 'play'} {card_name(action, lowest=9)}"

    follow(table, state, draw, name_of)
    assert table.rewards == state.returns()


def crazy_eights(game, state, draw):
    dealer, *cards = chance_answers(state, draw)
    dealt = game.seats * (7 if game.seats == 2 else 5)
    table = Table(game, script=[dealer - 52, *by_hand(cards[:dealt], game.seats), *cards[dealt:]])
    words = "draw", "pass", *SUITS
    follow(table, state, draw, lambda n: words[n - 52] if n >= 52 else f"play {card_name(n)}")
    assert (-table.state.final_penalty[: game.seats]).tolist() == state.returns()


def kuhn_poker(game, state, draw):
    table = Table(game, script=chance_answers(state, draw))
    follow(table, state, draw, ["pass", "bet"].__getitem__)
    assert table.rewards == state.returns()


def whole_turns(table):
    """Hanabi's turn is a few choices here. Each way to finish it, by the last choices' names."""
    turns, pending = {}, [(table, [])]
    while pending:
        before, made = pending.pop()
        for name in before.legal_names():
            if name == "play nothing" or name.startswith("hint "):
                after = before.copy()
                after.play(name)
                pending.append((after, [*made, name]))
            else:
                turns[(made[-1], name) if name in COLOURS + NUMBERS else name] = [*made, name]
    return turns


def hanabi(game, state, draw):
    table = Table(game, script=chance_answers(state, draw))

    def key_of(action):
        verb, *words = state.action_to_string(action).strip("()").split()
        if verb != "Reveal":
            return f"{verb.lower()} card {int(words[0]) + 1} of my hand"
        _, steps, trait, value = words
        topic = NUMBERS[int(value) - 1] if trait == "rank" else COLOURS["RYGWB".index(value)]
        whom = "my partner" if game.seats == 2 else f"the player {int(steps)} after me"
        return f"hint {whom}", topic

    # Random play burns the fuses in a few turns, so every other game is played well enough to last.
    is_careful = draw.random() < 0.5
    while not state.is_terminal():
        ours, theirs = whole_turns(table), {key_of(n): n for n in state.legal_actions()}
        assert (table.mover, ours.keys()) == (state.current_player(), theirs.keys())
        key = draw.choice(list(theirs))
        while is_careful and burns_a_fuse(state, state.child(theirs[key])):
            key = draw.choice(list(theirs))
        state.apply_action(theirs[key])
        for name in ours[key][:-1]:
            table.play(name)
        table.play(ours[key][-1], chance_answers(state, draw))
    assert (table.over, table.rewards) == (True, state.returns())


def burns_a_fuse(before, after):
    return str(before).partition("\n")[0] != str(after).partition("\n")[0]


REPLAYS = {
    "hearts": hearts,
    "euchre": euchre,
    "crazy-eights": crazy_eights,
    "hanabi": hanabi,
    "kuhn-poker": kuhn_poker,
}
CASES = [
    ("hearts", {}),
    ("euchre", {}),
    *(("crazy-eights", {"players": n, "reshuffle": r}) for n in range(2, 7) for r in (False, True)),
    *(("hanabi", {"players": n}) for n in range(2, 6)),
    *(("kuhn-poker", {"players": n}) for n in (2, 3)),
]


def replay(name, settings, games):
    """It gives the number of moves that were compared."""
    game, theirs = load_game(name, settings), pyspiel.load_game(name.replace("-", "_"), settings)
    draw, moves = random.Random(0), 0
    for _ in range(games):
        state = theirs.new_initial_state()
        REPLAYS[name](game, state, draw)
        moves += sum(each.player >= 0 for each in state.full_history())
    return moves


def kuhn_in_openspiel(game, player):
    """OpenSpiel's own Kuhn poker, and our player as a policy for it."""
    theirs = pyspiel.load_game("kuhn_poker", {"players": game.seats})
    policy = TabularPolicy(theirs)
    for state, row in zip(policy.states, policy.action_probability_array, strict=True):
        table = Table(game, script=state.history()[: game.seats])
        for action in state.history()[game.seats :]:
            table.play(action)
        odds = table.odds(player)
        row[:] = [odds.get(action, 0) for action in range(2)]
    return theirs, policy
