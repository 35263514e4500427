"""Scripted checks of Magicians."""

from helpers import names_in

from deckwright import Table, load_game, load_player
from deckwright.games.magicians.cards import MC_NAMES, deck_size
from deckwright.games.magicians.settings import TRAITS


class Check(Table):
    """The MC picks its face-down cards as they are shown, so those are scripted at each Stand."""

    face_down = ()

    def play(self, option, script=()):
        if option == "stand" and self.face_down and not script:
            script, self.face_down = self.face_down[:1], self.face_down[1:]
        super().play(option, script)


def numbers_of(game, cards):
    return [
        list(game.card_faces).index(f"MC's {each}" if each in MC_NAMES else each) for each in cards
    ]


def check(hand, trait="tough", mc=("5", "5"), others=(), **settings):
    """A first check. The MC holds these ranks and then kings, and by chance plays them in order."""
    game = load_game("magicians", {"hand_limit": len(hand), **settings})
    rules = game.settings
    held = [] if rules.duel else numbers_of(game, [*mc, *["king"] * 8][: 2 * len(hand)])
    script = [*numbers_of(game, [*hand, *others]), *held, TRAITS.index(trait)]
    played = held[: len(mc)] if rules.mc == "random" else []
    table = Check(game, script=script + ([1] if rules.opposed else played[:1]))
    table.face_down = played if rules.opposed else played[1:]
    return table


def play(table, *options, draws=()):
    """Chance answers the last of the options with these cards."""
    for option in options[:-1]:
        table.play(option)
    table.play(options[-1], numbers_of(table.game, draws))
    return table


def names(table, place, character=0):
    return names_in(table, table.state[place][character])


def cards_in_deck(table):
    return deck_size(table.state, table.game.rules, 0)


def choice(table, bot):
    return table.game.action_names[table.ask(load_player(table.game, bot))]
