"""One game in progress, a move at a time from Python: for tests, debugging and small analyses."""

import copy
from collections.abc import Callable, Iterator, Sequence
from typing import Self

import numpy as np

from deckwright.compiler.jit import Kernel, headers
from deckwright.engine import moves
from deckwright.engine.chance import (
    CHANCE,
    LONGEST_SCRIPT,
    MOST_OUTCOMES,
    SCRIPT,
    begin_deal,
    derive_seed,
    seat_stream,
)
from deckwright.engine.definition import NOBODY, OPTIONS, STATE_HEADER
from deckwright.engine.game import Game
from deckwright.engine.players.player import Lineup, Player, PythonPlayer, decide, sample
from deckwright.engine.players.python_players import ask
from deckwright.engine.records import Record
from deckwright.engine.scene import Scene
from deckwright.support.errors import InputError


class Table:
    """A `script` gives chance's answers in order, such as cards. Then the seed takes over."""

    def __init__(self, game: Game, seed: int = 0, script: Sequence[int] = ()) -> None:
        if not isinstance(game, Game):
            raise InputError(f"A Table takes a Game, such as load_game({game!r}).")
        self.game = game
        self._states = np.zeros(1, game.state_type)
        self._chances = np.zeros(1, CHANCE)
        _seed(self._chances, derive_seed("table", seed), 0)
        self._step(moves.OPENING, script)

    @classmethod
    def of_deal(cls, game: Game, seed: int, deal: int) -> Self:
        """The opening of one of the deals that the engine's loops make from a seed."""
        table = cls(game)
        table._states = np.zeros(1, game.state_type)
        _seed(table._chances, seed, deal)
        table._step(moves.OPENING, ())
        return table

    @classmethod
    def openings(cls, game: Game) -> Iterator[tuple[float, "Table"]]:
        """Every opening deal, with its probability."""
        return _enumerate(lambda script: cls(game, script=script))

    @property
    def state(self) -> Record:
        """The whole state, hidden cards included."""
        return self._states[0]

    @property
    def states(self) -> np.ndarray:
        """The same in an array of one, as the engine's loops take it."""
        return self._states

    @property
    def mover(self) -> int:
        return int(self.state.mover)

    @property
    def over(self) -> bool:
        return self.mover == NOBODY

    @property
    def is_formality(self) -> bool:
        """Whether sequential rules ask only so that others cannot tell that there is one option."""
        return self.game.definition.is_sequential and len(self.legal()) == 1

    @property
    def rewards(self) -> list[float]:
        """Each seat's total so far."""
        return [float(total) for total in self.state.reward[: self.game.seats]]

    @property
    def first_unscripted(self) -> dict[int, float]:
        """The odds of each answer to the last step's first question that its script left open."""
        script = self._scripts[0]
        weights = script.weights[: script.outcomes]
        return {int(at): float(weights[at] / weights.sum()) for at in np.flatnonzero(weights)}

    def recall(self, seat: int) -> int:
        """A key for everything that the seat has seen and done, in order."""
        return int(self.state.recall[self._seat(seat)])

    def label(self, option: int | str) -> str:
        """A legal option's name, with the card that it means here if its name does not say."""
        game, action = self.game, self._legal_action(option)
        return game.definition.label_option(self.state, game.rules, game.settings, action)

    def narration(self, seat: int) -> list[str]:
        """What the seat saw happen in the latest step."""
        game, (states, chances, action, script) = self.game, self._latest_step
        states, chances, scripts = states.copy(), chances.copy(), _scripted(script)
        chances["script"] = scripts.ctypes.data
        telling = game.rules, game.settings, chances[0], action, self._seat(seat)
        return game.definition.narrate(states[0], *telling)

    @property
    def latest_action(self) -> int:
        """The one that led here. It is negative at the opening."""
        return self._latest_step[2]

    def copy(self) -> Self:
        return copy.deepcopy(self)

    def legal(self) -> list[int]:
        options = np.zeros(1, OPTIONS)
        _list_options(self.game.linked, self._headers, options)
        return [int(action) for action in options[0].actions[: options[0].count]]

    def legal_names(self) -> list[str]:
        return [self.game.action_names[action] for action in self.legal()]

    def play(self, option: int | str, script: Sequence[int] = ()) -> None:
        """Play an action, given by its number or its name."""
        self._step(self._legal_action(option), script)

    def outcomes(self, option: int | str) -> Iterator[tuple[float, "Table"]]:
        """Every way that chance can answer this action, with its probability."""

        def replay(script: Sequence[int]) -> "Table":
            table = self.copy()
            table.play(option, script)
            return table

        return _enumerate(replay)

    def ask(self, player: Player | Lineup) -> int:
        """The action that this player takes here. A lineup of one is quicker to ask often."""
        return self._consult(player)[0]

    def odds(self, player: Player) -> dict[int, float]:
        """The chance of each action that this player might take here."""
        options = self._consult(player)[1]
        return {
            int(action): float(options.odds[place] if options.weighted else 1 / options.count)
            for place, action in enumerate(options.actions[: options.count])
        }

    def observe(self, seat: int) -> np.ndarray:
        observation = np.empty(self.game.observation_size, np.float32)
        _observe(self.game.linked, self._headers, self._seat(seat), observation)
        return observation

    def describe(self, seat: int) -> str:
        game = self.game
        return game.definition.describe(self.state, game.rules, game.settings, self._seat(seat))

    def scene(self, seat: int) -> Scene:
        """What the seat knows, to be drawn. Once the game is over, every hand is face up."""
        game, legal = self.game, self.legal() if self.mover == seat else []
        return game.definition.scene(self.state, game.rules, game.settings, self._seat(seat), legal)

    def numbers(self, option: int | str) -> dict[str, int]:
        """The named numbers of the mover's situation and of this legal option."""
        names = self.game.numbers.names
        values = np.zeros(len(names), np.int64)
        _count(self.game.linked, self._headers, self._legal_action(option), values)
        return dict(zip(names, values.tolist(), strict=True))

    def reseeded(self, seed: int) -> Self:
        """A copy with the same cards, in which all later chance is fresh."""
        table = self.copy()
        _seed(table._chances, derive_seed("redeal", seed), 0)
        return table

    def redealt(self, seat: int, seed: int) -> Self:
        """A copy in which whatever the seat cannot see, future draws too, is dealt afresh."""
        self.game.compile_redeal()
        table = self.reseeded(seed)
        _redeal(self.game.linked, table._headers, table._chances, self._seat(seat))
        return table

    @property
    def _headers(self) -> np.ndarray:
        return headers(self._states, STATE_HEADER)

    def _consult(self, asked: Player | Lineup) -> tuple[int, Record]:
        if self.over:
            raise InputError("The game is over, so there is nothing to decide.")
        lineup = asked if isinstance(asked, Lineup) else Lineup(self.game, [asked])
        player, options = lineup.players[0], np.zeros(1, OPTIONS)
        if isinstance(player, PythonPlayer):
            [odds] = ask(self.game, player, self._states)
            taken, chosen = np.flatnonzero(odds), options[0]
            chosen.count, chosen.weighted = len(taken), True
            chosen.actions[: len(taken)], chosen.odds[: len(taken)] = taken, odds[taken]
            return int(taken[_sample(options, self._chances, seat_stream(self.mover))]), chosen
        action = _decide(self.game.linked, self._headers, self._chances, lineup.records, options)
        return int(action), options[0]

    def _seat(self, seat: int) -> int:
        if seat not in range(self.game.seats):
            raise InputError(f"{self.game.id} has no seat {seat!r}.")
        return int(seat)

    def _legal_action(self, option: int | str) -> int:
        action = self.game.action(option) if isinstance(option, str) else int(option)
        legal = self.legal()
        if action not in legal and isinstance(option, str):  # Several actions may share a name.
            action = next((n for n in legal if self.game.option_names[n] == option), action)
        if action not in legal:
            offered = ", ".join(self.legal_names()) or "none, because the game is over"
            raise InputError(f"{option!r} is not legal now. The options are: {offered}.")
        return action

    def _step(self, action: int, script: Sequence[int]) -> None:
        if len(script) > LONGEST_SCRIPT or not all(0 <= each < MOST_OUTCOMES for each in script):
            raise InputError(f"A script is up to {LONGEST_SCRIPT} numbers under {MOST_OUTCOMES}.")
        # A step works on copies, so that a bad script leaves the table as it was.
        states, chances = self._states.copy(), self._chances.copy()
        scripts = _scripted(script)
        chances["script"] = scripts.ctypes.data
        _advance(self.game.linked_with_recall, headers(states, STATE_HEADER), chances, action)
        chances["script"] = 0
        if (asked := scripts[0].asked) < len(script):
            raise InputError(f"The script has {len(script)} answers; {asked} were needed.")
        self._latest_step = self._states, self._chances.copy(), action, tuple(script)
        self._states, self._chances, self._scripts = states, chances, scripts


def _scripted(script: Sequence[int]) -> np.ndarray:
    scripts = np.zeros(1, SCRIPT)
    scripts["length"], scripts["answers"][0, : len(script)] = len(script), script
    return scripts


def _enumerate(
    replay: Callable[[Sequence[int]], Table], script: tuple[int, ...] = (), odds: float = 1.0
) -> Iterator[tuple[float, Table]]:
    table = replay(script)
    if not table.first_unscripted:
        yield odds, table
    for answer, share in table.first_unscripted.items():
        yield from _enumerate(replay, (*script, answer), odds * share)


@Kernel
def _seed(chances: np.ndarray, seed: int, deal: int) -> None:
    begin_deal(chances[0], seed, deal)


@Kernel
def _advance(games: np.ndarray, states: np.ndarray, chances: np.ndarray, action: int) -> None:
    moves.advance(games[0], states[0], chances[0], action)


@Kernel
def _list_options(games: np.ndarray, states: np.ndarray, options: np.ndarray) -> None:
    moves.list_options(games[0], states[0], options[0])


@Kernel
def _decide(
    games: np.ndarray,
    states: np.ndarray,
    chances: np.ndarray,
    players: np.ndarray,
    options: np.ndarray,
) -> int:
    return decide(players[0], games[0], states[0], chances[0], options[0])


@Kernel
def _sample(options: np.ndarray, chances: np.ndarray, stream: int) -> int:
    return sample(options[0], chances[0], stream)


@Kernel
def _observe(games: np.ndarray, states: np.ndarray, seat: int, observation: np.ndarray) -> None:
    moves.observe(games[0], states[0], seat, observation)


@Kernel
def _count(games: np.ndarray, states: np.ndarray, action: int, values: np.ndarray) -> None:
    for index in range(len(values)):
        values[index] = moves.named_number(games[0], states[0], index, action)


@Kernel
def _redeal(games: np.ndarray, states: np.ndarray, chances: np.ndarray, seat: int) -> None:
    moves.redeal(games[0], states[0], chances[0], seat)
