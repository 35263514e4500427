"""From an author's declaration and functions to the engine's whole contract."""

import contextlib
import inspect
from collections.abc import Callable
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, Self

from pydantic import create_model, model_validator

from deckwright.compiler.routines import reachable_functions
from deckwright.engine import moves
from deckwright.engine.contract import (
    MOST_NUMBERS,
    Definition,
    Knowledge,
    Numbers,
    check_players,
)
from deckwright.engine.places import kind_of
from deckwright.engine.records import Record
from deckwright.engine.settings import Settings
from deckwright.kit import levers, seating, text, verbs, view
from deckwright.kit.addresses import place_at
from deckwright.kit.blueprint import Blueprint
from deckwright.kit.card_game import CardGame
from deckwright.kit.card_sources import ListedCards
from deckwright.kit.decks import build_deck
from deckwright.kit.narration import narrate
from deckwright.kit.numbers import CHOSEN, DerivedNumbers
from deckwright.kit.parts import Count, Place, Row
from deckwright.kit.redeal import contradicted_place, redeal_cards
from deckwright.kit.sequential.running import option_number, sequential_steps
from deckwright.kit.sequential.translation import RULES, translate
from deckwright.kit.setup import Setup
from deckwright.kit.slips import check_for_slips
from deckwright.kit.steps import STEP_FUNCTIONS, Steps, authors_function, checked_steps
from deckwright.kit.tabled_cards import TabledCards
from deckwright.support.errors import InputError, check_range, suggest
from deckwright.support.user_code import is_users

Running = Callable[[], contextlib.AbstractContextManager[Any]]

KEPT_SETUPS = 32
_READING = {verbs.chance_in, verbs.odds_of}
_SHOWING = {verbs.show, verbs.show_card, verbs.show_count, verbs.show_holder, verbs.peek, *_READING}


def define(
    module: ModuleType, game_id: str, running: Running = contextlib.nullcontext
) -> Definition:
    """The author's setup code is called inside `running`, where it finds its helpers and files."""
    games = [each for each in vars(module).values() if isinstance(each, CardGame)]
    if len(dict.fromkeys(games)) != 1:
        raise InputError("The file should make one CardGame. Start from: deckwright new NAME")
    return _Definer(games[0], module, running).definition(game_id)


class _Definer:
    def __init__(self, game: CardGame, module: ModuleType, running: Running) -> None:
        self._running = running
        self._game, self._module, self._file = game, module, str(module.__file__)
        functions = vars(module)
        self._is_sequential = not all(name in functions for name in STEP_FUNCTIONS) and (
            RULES in functions or "start" not in functions
        )
        needed = {RULES: "s, r, chance"} if self._is_sequential else STEP_FUNCTIONS
        roots = [authors_function(functions, *each) for each in needed.items()]
        roots += [*game.situation_numbers.values(), *(f for f, _ in game.option_numbers.values())]
        if game.own_observation:
            roots.append(game.own_observation.write)
        self._used = reachable_functions(
            [*roots, *(verb.function for verb in game.verbs)], self._is_authors
        )
        authors = [each for each in self._used if self._is_authors(each)]
        check_for_slips(authors, game, self._is_sequential)
        self._blueprint = self._draw_up(roots[0], authors)
        self._setups = dict[str, Setup]()

    def _is_authors(self, function: FunctionType) -> bool:
        filename = function.__code__.co_filename
        return filename == self._file or is_users(filename) is not None

    def _draw_up(self, rules: FunctionType, authors: list[FunctionType]) -> Blueprint:
        game, source = self._game, self._game.source
        words, parts = source.new_words(), game.parts.values()
        words.add(word for part in parts if isinstance(part, Count) for word in part.one_of)
        words.add(key for keys in game.families.values() for key in keys if isinstance(key, str))
        if not self._is_sequential:
            self._check_plain_steps()
        elif game.moves:
            raise InputError("With `rules`, a move is named where it is asked. Leave out `moves`.")
        is_intricate = any(
            (isinstance(part, Place) and part.ordered) or getattr(part, "seen_by", "") == "others"
            for part in parts
        )
        shows_knowledge = self._is_sequential or is_intricate or bool(_SHOWING & {*self._used})
        has_twins = isinstance(source, ListedCards) and any(c.copies != 1 for c in source.usual)
        is_read = not game.own_observation or game.free_numbers or bool(_READING & {*self._used})
        return Blueprint(
            parts=game.parts,
            seat_counts=game.seat_counts,
            teams=game.teams,
            cards=source,
            moves=game.moves,
            words=words,
            program=translate(game, rules, authors, words) if self._is_sequential else None,
            has_heroes=isinstance(source, TabledCards) and source.heroes is not None,
            has_copies=shows_knowledge or has_twins,
            shows_knowledge=shows_knowledge,
            observes_knowledge=shows_knowledge and is_read,
        )

    def _check_plain_steps(self) -> None:
        game = self._game
        has_rows = any(isinstance(p, Row) or getattr(p, "one_of", ()) for p in game.parts.values())
        if (
            isinstance(game.source, TabledCards)
            or has_rows
            or game.families
            or any(of for _, of in game.option_numbers.values())
        ):
            raise InputError(
                "Tables, rows, words and named choices need the game to be written as one function "
                "rules(s, r, chance), in place of start, legal and play."
            )

    def _setup(self, settings: Settings) -> Setup:
        """The setups of the latest few settings are kept, because each is asked for many times."""
        key = settings.model_dump_json()
        if (setup := self._setups.get(key)) is None:
            with self._running():
                own = self._game.own_observation
                setup = Setup(self._blueprint, settings, own.slices if own else None)
            self._setups = dict([*self._setups.items()][-KEPT_SETUPS:]) | {key: setup}
        return setup

    def _settings_class(self) -> type[Settings]:
        game, setup = self._game, self._setup
        blueprint, fields = self._blueprint, dict[str, Any]()
        if isinstance(game.source, TabledCards):
            folder, has_decks = Path(self._file).parent, build_deck in self._used
            fields |= game.source.settings_fields(
                folder, has_decks, is_users(self._file) is not None
            )

        class WithCards(game.settings):  # type: ignore[name-defined, misc]
            @model_validator(mode="after")
            def _can_be_set_up(self) -> Self:
                check_players(blueprint.seats(self), game.seat_counts)
                setup(self)
                return self

            def derived(self) -> dict[str, Any]:
                if isinstance(game.source, ListedCards):
                    # A file that `cards` reads is part of the identity, so it is read again.
                    game.source.under(self, blueprint.words)
                return {**super().derived(), **setup(self).rules}

        made: type[Settings] = create_model(game.settings.__name__, __base__=WithCards, **fields)
        return made

    def _numbers(self) -> Numbers:
        game, program, numbers = self._game, self._blueprint.program, Numbers()
        for function in game.situation_numbers.values():
            numbers.situation(program.functions[function] if program else function)
        for function, choices in game.option_numbers.values():
            numbers.option(option_number(program, function, choices) if program else function)
        if _READING & {*self._used}:
            numbers.from_knowledge = frozenset(numbers.names)
        if game.free_numbers:
            DerivedNumbers(numbers, self._blueprint).add()
        check_range("The number of named numbers", len(numbers.names), 1, MOST_NUMBERS)
        return numbers

    def _reward_range(self, settings: Settings) -> tuple[float, float]:
        rewards = self._game.rewards
        low, high = rewards(settings) if callable(rewards) else rewards
        rivals = self._blueprint.scoring(settings).teams - 1
        if rivals:  # What one team gains, the others lose between them.
            low, high = min(low, -high / rivals), max(high, -low / rivals)
        return float(low), float(high)

    def _observer(self) -> Callable[..., None]:
        own, program = self._game.own_observation, self._blueprint.program
        if own:
            return program.functions[own.write] if program else own.write
        return view.observe_knowledge if self._blueprint.shows_knowledge else view.observe_parts

    def _hides_cards(self) -> bool:
        """With one hidden place and no order, a seat can always tell what that place holds."""
        blueprint, program = self._blueprint, self._blueprint.program
        hidden = [part for part in blueprint.of_kind(Place).values() if part.seen_by != "everyone"]
        is_plain = len(hidden) <= 1 and not any(part.each or part.ordered for part in hidden)
        return not is_plain or bool(program and program.has_sealed_choices)

    def _every_card(self, s: Record, r: Record) -> list[Any]:
        """By name where the names are fixed, or else by number."""
        source = self._blueprint.cards
        lying = (place_at(s, offset) for offset in r.place_offsets_[: r.place_count_].tolist())
        found = [kind_of(card) for place in lying for card in verbs.cards_in(place).tolist()]
        return [source.names[card] for card in found] if isinstance(source, ListedCards) else found

    def _narrator(self, steps: Steps) -> Callable[..., list[str]]:
        def tell(
            s: Record, r: Record, settings: Any, chance: Record, action: int, seat: int
        ) -> list[str]:
            def step() -> None:
                if action == moves.OPENING:
                    steps.start(s, r, chance)
                else:
                    steps.play(s, r, chance, action)

            setup = self._setup(settings)
            return narrate(setup.layout, setup.actions, s, r, seat, step)

        return tell

    def _check_names(self, usual: Setup, numbers: Numbers) -> None:
        for name in (*self._game.own_numbers, *self._game.choices):
            if name not in numbers.names:
                raise InputError(f"There is no number {name!r}. {suggest(name, numbers.names)}")
        known = [*usual.action_names, *usual.layout.names]
        for name in (*self._game.intended, *self._game.meant_to_be_bad):
            if name not in known:
                raise InputError(f"There is no card or move {name!r}. {suggest(name, known)}")

    def _own_numbers(self, numbers: Numbers) -> set[str]:
        game, program = self._game, self._blueprint.program
        if game.seat_counts[-1] == 1:
            return {*numbers.names}
        authors = {*game.situation_numbers, *game.option_numbers}
        flags = {choice.flag for choice in program.choices} if program else set()
        return {*game.own_numbers} | {
            name
            for name in {*numbers.names} - authors - numbers.from_knowledge
            if name.startswith("my_") or name in numbers.of_option or name in flags
            if not name.startswith(CHOSEN)
        }

    def definition(self, game_id: str) -> Definition:
        game, blueprint, setup = self._game, self._blueprint, self._setup
        settings, program, numbers = self._settings_class(), blueprint.program, self._numbers()
        self._check_names(setup(settings.parse({})), numbers)
        steps = (
            sequential_steps(program)
            if program
            else checked_steps(vars(self._module), redeal_cards)
        )
        statement = inspect.getdoc(self._module) or ""
        summary, _, details = statement.partition("\n")

        def by_card(settings: Settings, values: Callable[[Any], list[str]]) -> dict[str, str]:
            layout = setup(settings).layout
            return {layout.names[card]: values(layout.kinds)[card] for card in layout.kinds.order}

        def label_option(s: Record, r: Record, settings: Settings, action: int) -> str:
            made = setup(settings)
            option = made.actions[action]._replace(name=made.action_names[action])
            return text.label_option(made.layout, s, r, option, int(s.mover))

        return Definition(
            id=game_id,
            title=game.title or game_id.replace("-", " ").title(),
            summary=summary,
            rules_text=statement if details else "",
            rules_version=game.rules_version,
            seats=blueprint.seats,
            teams=game.teams,
            seat_counts=game.seat_counts if len(game.seat_counts) > 1 else (),
            turn_name="turn" if program and program.counts_turns else "move",
            settings=settings,
            state=blueprint.state,
            start=steps.start,
            legal=steps.legal,
            play=steps.play,
            is_sequential=program is not None,
            observe=self._observer(),
            redeal=steps.redeal if self._hides_cards() else None,
            numbers=numbers,
            slices=lambda settings: setup(settings).slices,
            action_names=lambda settings: setup(settings).action_names,
            option_names=lambda settings: setup(settings).option_names,
            action_cards=lambda settings: [each.card for each in setup(settings).actions],
            most_options=lambda settings: setup(settings).most_options,
            reward_range=self._reward_range,
            describe=lambda s, r, settings, seat: text.describe(setup(settings).layout, s, seat),
            narrate=self._narrator(steps),
            label_option=label_option,
            cards=self._every_card,
            conserves_cards=program is None,
            last_field_length=lambda settings: setup(settings).layout.storage_words,
            keyed_words=lambda settings: setup(settings).layout.keyed_words(),
            knowledge=Knowledge(
                lambda settings: setup(settings).layout.knowledge_words,
                blueprint.observes_knowledge,
                lambda s, redealt, settings, seat: contradicted_place(
                    setup(settings).layout, s, redealt, seat
                ),
            ),
            card_notes=lambda settings: by_card(settings, lambda kinds: kinds.notes),
            card_faces=lambda settings: by_card(settings, lambda kinds: kinds.families),
            bots=game.bots,
            pictures=game.pictures,
            **self._for_audits(numbers),
        )

    def _for_audits(self, numbers: Numbers) -> dict[str, Any]:
        game, blueprint, program, setup = (
            self._game,
            self._blueprint,
            self._blueprint.program,
            self._setup,
        )
        has_turn_limit = program is not None and program.has_turn_limit
        fields = {
            "intended": game.intended,
            "choices": game.choices,
            "meant_to_be_bad": game.meant_to_be_bad,
            "is_pick": levers.picks_in(blueprint),
            "own_numbers": self._own_numbers(numbers),
            "can_stall": has_turn_limit or seating.end_in_stalemate in self._used,
        }
        if blueprint.has_heroes:
            fields["sides"] = levers.heroes_in(blueprint)
        if seating.knock_out in self._used:
            fields["knocked_out"] = seating.seats_out
        if game.lead:
            fields["lead"] = levers.lead_in(blueprint, game.lead)
        if levers.COST in blueprint.cards.plain_stats:
            fields["costs"] = levers.costs_in(blueprint, setup)
        if program:
            fields["option_groups"] = lambda settings, names: levers.option_groups(setup(settings))
        return fields
