"""A seat at the table, in the terminal. It prints only what that seat may know."""

from collections.abc import Mapping

from rich.columns import Columns
from rich.console import Console
from rich.text import Text

from deckwright.playing.hints import Coach
from deckwright.playing.sitting import PlayResult, Sitting
from deckwright.report.faces import Faces
from deckwright.report.figures import counted
from deckwright.report.page import reflowed
from deckwright.support.errors import nearest


class TerminalTable:
    def __init__(self, sitting: Sitting, coach: Coach) -> None:
        self._sitting, self._coach, self._faces = sitting, coach, Faces(sitting.game)
        self._console = Console(markup=False, highlight=False, emoji=False)

    def play(self) -> PlayResult:
        sitting, game = self._sitting, self._sitting.game
        names = sitting.result().opponent
        beside = "against" if game.scoring.is_competitive else "with"
        against = f", in seat {sitting.seat} {beside} {names}" if names else ""
        self._say(f"{game.definition.title}{against}.", "bold")
        self._narrate()
        while not sitting.table.over and (action := self._ask()) is not None:
            sitting.play(action)
            self._narrate()
        self._sum_up(result := sitting.result())
        return result

    def _text(self, text: str, style: str = "") -> Text:
        pieces = self._faces.pieces(text.replace("`", ""))
        return Text.assemble(
            *((piece, f"bold {face.colour}" if face else "") for piece, face in pieces), style=style
        )

    def _say(self, text: str, style: str = "") -> None:
        self._console.print(self._text(text, style))

    def _narrate(self) -> None:
        for step in self._sitting.latest:
            if step.told:
                self._say(" ".join(step.told), "italic")

    def _show_table(self) -> None:
        self._console.rule(style="dim")
        heading, _, rest = self._sitting.table.describe(self._sitting.seat).partition("\n")
        self._say(heading, "bold")
        self._say(rest)

    def _ask(self) -> int | None:
        """The person's action, or None if they leave."""
        game = self._sitting.game
        options = {str(n): action for n, action in enumerate(self._sitting.table.legal(), start=1)}
        self._show_table()
        self._console.print()
        labels = [self._label(number, a) for number, a in options.items()]
        self._console.print(Columns(labels, padding=(0, 3), column_first=True))
        named = {game.action_names[action].casefold(): action for action in options.values()}
        named |= {
            self._sitting.table.label(action).casefold(): action for action in options.values()
        }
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
                self._say(reflowed(game.definition.rules_text))
            else:
                guess = f" Did you mean {near}?" if (near := nearest(typed, named)) else ""
                self._say(f"Type a number from 1 to {len(options)}.{guess}")

    def _label(self, number: str, action: int) -> Text:
        game = self._sitting.game
        label, card = self._sitting.table.label(action), game.action_cards[action]
        if not card and label != game.action_names[action]:  # It names a card in a row.
            card = game.card_named_in(label)
        note = game.card_notes.get(card)
        return self._text(f"{number:>2}. {label}" + (f" ({note})" if note else ""))

    def _give_hint(self, options: Mapping[str, int]) -> None:
        hint = self._coach.hint(self._sitting.table)
        number = next(number for number, each in options.items() if each == hint.action)
        self._sitting.hints += 1
        self._say(f"Hint: {number}, {self._sitting.table.label(hint.action)}. {hint.reason}")
        for line in hint.lines:
            self._say(line)

    def _sum_up(self, result: PlayResult) -> None:
        if result.finished:
            self._show_table()
        self._console.rule(style="dim")
        length = counted(result.turns, self._sitting.game.definition.turn_name)
        outcome = (
            f"Your reward is {result.reward + 0:+g}" if result.finished else "You left the game"
        )
        self._say(f"{outcome}, after {length}.", "bold")
        effort = (
            counted(len(result.moves), "decision"),
            counted(result.hints, "hint"),
        )
        seat = f" --seat {result.seat}" if result.opponent else ""
        self._say(
            f"You made {effort[0]}, with {effort[1]}. "
            f"For this deal again: --seed {result.seed}{seat}"
        )
