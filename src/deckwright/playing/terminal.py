"""A seat at the table, in the terminal. It prints only what that seat may know."""

from collections.abc import Mapping, Sequence

from rich.columns import Columns
from rich.console import Console
from rich.text import Text

from deckwright.engine.players.player import Player
from deckwright.engine.provenance import Provenance, provenance
from deckwright.engine.table import Table
from deckwright.playing.hints import Coach, is_seen
from deckwright.report import wording
from deckwright.report.colours import CardColours
from deckwright.support.errors import nearest


class PlayResult(Provenance):
    seat: int
    opponent: str | None  # The players of the other seats, if there are any.
    finished: bool
    reward: float
    turns: int
    moves: list[str]  # The person's own.
    hints: int


class Seat:
    """`others` have the other seats, round the table from this one."""

    def __init__(self, table: Table, seat: int, others: Sequence[Player], coach: Coach) -> None:
        self._table, self._seat, self._others, self._coach = table, seat, others, coach
        self._console = Console(markup=False, highlight=False, emoji=False)
        self._colours = CardColours(table.game.card_faces)
        self._moves: list[str] = []
        self._hints = 0

    def play(self, seed: int) -> PlayResult:
        table, game = self._table, self._table.game
        names = ", ".join(dict.fromkeys(each.name for each in self._others))
        beside = "against" if game.scoring.is_competitive else "with"
        against = f", in seat {self._seat} {beside} {names}" if names else ""
        self._say(f"{game.definition.title}{against}.", "bold")
        self._narrate()
        while not table.over:
            if steps := (table.mover - self._seat) % game.seats:
                self._others_move(self._others[steps - 1])
            elif table.is_formality:
                table.play(table.legal()[0])
            elif (action := self._ask()) is None:
                break
            else:
                self._moves.append(game.action_names[action])
                table.play(action)
            self._narrate()
        result = PlayResult(
            **provenance(game, seed),
            seat=self._seat,
            opponent=names or None,
            finished=table.over,
            reward=table.rewards[self._seat],
            turns=int(table.state.turn),
            moves=self._moves,
            hints=self._hints,
        )
        self._sum_up(result)
        return result

    def _text(self, text: str, style: str = "") -> Text:
        pieces = self._colours.pieces(text.replace("`", ""))
        return Text.assemble(
            *((piece, colour and f"bold {colour}") for piece, colour in pieces), style=style
        )

    def _say(self, text: str, style: str = "") -> None:
        self._console.print(self._text(text, style))

    def _others_move(self, player: Player) -> None:
        table = self._table
        action = table.ask(player)
        if not table.game.definition.is_sequential:
            seen = is_seen(table, action, self._seat)
            move = table.game.action_names[action] if seen else "a choice that you cannot see"
            where = f", in seat {table.mover}," if len(self._others) > 1 else ""
            self._say(f"{player.name}{where} chose: {move}", "italic")
        table.play(action)

    def _narrate(self) -> None:
        if sentences := self._table.narration(self._seat):
            self._say(" ".join(sentences), "italic")

    def _show_table(self) -> None:
        self._console.rule(style="dim")
        heading, _, rest = self._table.describe(self._seat).partition("\n")
        self._say(heading, "bold")
        self._say(rest)

    def _ask(self) -> int | None:
        """The person's action, or None if they leave."""
        game = self._table.game
        options = {str(n): action for n, action in enumerate(self._table.legal(), start=1)}
        self._show_table()
        self._console.print()
        labels = [self._label(number, a) for number, a in options.items()]
        self._console.print(Columns(labels, padding=(0, 3), column_first=True))
        named = {game.action_names[action].casefold(): action for action in options.values()}
        named |= {self._table.label(action).casefold(): action for action in options.values()}
        rules = ", r for the rules" if game.definition.rules_text else ""
        while True:
            try:
                typed = self._console.input(
                    Text(f"Your move (a number, h for a hint{rules}, q to quit): ")
                )
            except EOFError:
                self._console.print()
                return None
            typed = " ".join(typed.casefold().split()).rstrip(".")
            if (action := (named | options).get(typed)) is not None:
                return action
            if not typed and len(options) == 1:
                return options["1"]
            if typed in ("q", "quit", "exit"):
                return None
            if typed in ("h", "hint", "?"):
                self._give_hint(options)
            elif rules and typed in ("r", "rules"):
                self._say(game.definition.rules_text)
            else:
                guess = f" Did you mean {near}?" if (near := nearest(typed, named)) else ""
                self._say(f"Type a number from 1 to {len(options)}.{guess}")

    def _label(self, number: str, action: int) -> Text:
        game = self._table.game
        label, card = self._table.label(action), game.action_cards[action]
        if not card and label != game.action_names[action]:  # It names a card in a row.
            card = max((each for each in game.card_notes if each in label), key=len, default="")
        note = game.card_notes.get(card)
        return self._text(f"{number:>2}. {label}" + (f" ({note})" if note else ""))

    def _give_hint(self, options: Mapping[str, int]) -> None:
        action, reason = self._coach.hint(self._table)
        number = next(number for number, each in options.items() if each == action)
        self._hints += 1
        self._say(f"Hint: {number}, {self._table.label(action)}. {reason}")

    def _sum_up(self, result: PlayResult) -> None:
        if result.finished:
            self._show_table()
        self._console.rule(style="dim")
        length = wording.counted(result.turns, self._table.game.definition.turn_name)
        outcome = (
            f"Your reward is {result.reward + 0:+g}" if result.finished else "You left the game"
        )
        self._say(f"{outcome}, after {length}.", "bold")
        effort = (
            wording.counted(len(result.moves), "decision"),
            wording.counted(result.hints, "hint"),
        )
        seat = f" --seat {result.seat}" if result.opponent else ""
        self._say(
            f"You made {effort[0]}, with {effort[1]}. "
            f"For this deal again: --seed {result.seed}{seat}"
        )
