"""A move and its effects, in the words of one seat."""

from deckwright.engine.seat_names import player_name
from deckwright.engine.table import Table
from deckwright.support.names import mentions, sentence

REDEALS = 12


def play_and_tell(table: Table, action: int, seat: int) -> list[str]:
    """Play the action, and give what the seat saw of it."""
    told = [] if table.game.definition.is_sequential else [_choice(table, action, seat)]
    table.play(action)
    return told + table.narration(seat)


def _choice(table: Table, action: int, seat: int) -> str:
    """Only sequential rules say who sees a choice, so in other games that is worked out."""
    name = table.game.action_names[action]
    if table.mover == seat:
        return f"You choose: {name}."
    player = sentence(player_name(table.game.scoring, table.mover, seat))
    if is_seen(table, action, seat):
        return f"{player} chooses: {name}."
    return f"{player} chooses in secret."


def is_seen(before: Table, action: int, seat: int) -> bool:
    """Whether this seat can tell that the mover took this action, from what it sees afterwards."""

    def sight(table: Table, option: int) -> tuple[bytes, str]:
        after = table.copy()
        after.play(option)
        return after.observe(seat).tobytes(), after.describe(seat)

    seen, always_legal = sight(before, action), True
    for table in (before, *(before.redealt(seat, seed) for seed in range(REDEALS))):
        options = table.legal()
        always_legal &= action in options
        alike = {seen, sight(table, action)} if action in options else {seen}
        if any(sight(table, other) in alike for other in options if other != action):
            return False
    # To name a card that was hidden would show it, unless it is now in sight.
    card = before.game.card_named_in(before.game.action_names[action])
    return always_legal or not card or mentions(seen[1], card)


def result_in_words(table: Table, seat: int) -> str:
    """For a game that is over. The reward is given where it says more than who won."""
    game, outcome = table.game, table.scene(seat).heading
    if game.scoring.is_competitive and game.reward_range == (-1, 1):
        return outcome
    return f"{outcome} Your reward is {table.rewards[seat] + 0:+g}."
