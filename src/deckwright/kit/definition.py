"""From an author's declaration and functions to the engine's whole contract."""

import contextlib
import dataclasses
import inspect
from collections.abc import Callable, Sequence
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, Self

from pydantic import create_model, model_validator

from deckwright.compiler.routines import Routine, reachable_functions
from deckwright.compiler.syntax import calls_in
from deckwright.engine import moves
from deckwright.engine.audit_hooks import Lead
from deckwright.engine.definition import (
    MOST_NUMBERS,
    Definition,
    Knowledge,
    Numbers,
)
from deckwright.engine.records import Record
from deckwright.engine.scene import Scene
from deckwright.engine.settings import Settings
from deckwright.engine.tabletop.places import kind_of
from deckwright.kit import audit_hooks, seating, text, view
from deckwright.kit.additions import OwnNumber
from deckwright.kit.blueprint import Blueprint
from deckwright.kit.card_game import CardGame
from deckwright.kit.card_sources import ListedCards
from deckwright.kit.decks import build_deck
from deckwright.kit.marks import redeal_for
from deckwright.kit.narration import narrate
from deckwright.kit.numbers import CHOSEN, DerivedNumbers
from deckwright.kit.parts import Count, Deck, Place, Row, Tally
from deckwright.kit.redeal import contradicted_place, redeal_cards
from deckwright.kit.scenery import draw_scene
from deckwright.kit.sequential.running import option_number, scoring_bot, sequential_steps
from deckwright.kit.sequential.translation import RULES, translate
from deckwright.kit.setup import Setup
from deckwright.kit.slips import check_for_slips
from deckwright.kit.steps import STEP_FUNCTIONS, Steps, authors_function, checked_steps
from deckwright.kit.tabled_cards import TabledCards
from deckwright.kit.verbs import moving, reading, showing
from deckwright.support.errors import InputError, check_range, suggest
from deckwright.support.names import sentence
from deckwright.support.user_code import is_users

Running = Callable[[], contextlib.AbstractContextManager[Any]]

KEPT_SETUPS = 32
_READING = {reading.chance_in, reading.odds_of}
_SHOWING = {
    showing.show,
    showing.show_card,
    showing.show_count,
    showing.show_holder,
    showing.peek,
    *_READING,
}


def define(
    module: ModuleType, game_id: str, running: Running = contextlib.nullcontext
) -> Definition:
    """The author's setup code is called inside `running`, where it finds its helpers and files."""
    games = [each for each in vars(module).values() if isinstance(each, CardGame)]
    if len(dict.fromkeys(games)) != 1:
        raise InputError("The file should make one CardGame. Start from: deckwright new NAME")
    return _Definer(games[0], module, running).definition(game_id)


def _fills_once(rules: FunctionType, authors: list[FunctionType]) -> bool:
    """Whether cards enter the game on just one line, which `rules` runs once."""
    bringing = moving.fill, moving.put, build_deck
    calls = [
        (routine, call)
        for routine in map(Routine, authors)
        for call in calls_in(routine.tree)
        if any(routine.value_of(call.func) is each for each in bringing)
    ]
    if len(calls) != 1:
        return False
    [(routine, call)] = calls
    is_a_line_of_its_own = any(getattr(line, "value", None) is call for line in routine.tree.body)
    return (
        routine.function is rules
        and is_a_line_of_its_own
        and routine.value_of(call.func) is moving.fill
    )


class _Definer:
    def __init__(self, game: CardGame, module: ModuleType, running: Running) -> None:
        self._running = running
        self._game, self._module, self._file = game, module, str(module.__file__)
        # A built-in game with a folder of its own has its rules in rules.py there.
        self._package = Path(self._file).parent if module.__name__.endswith(f".{RULES}") else None
        functions = vars(module)
        self._is_sequential = not all(name in functions for name in STEP_FUNCTIONS) and (
            RULES in functions or "start" not in functions
        )
        needed = {RULES: "s, r, chance"} if self._is_sequential else STEP_FUNCTIONS
        roots = [authors_function(functions, *each) for each in needed.items()]
        self._used = reachable_functions([*roots, *game.functions], self._is_authors)
        authors = [each for each in self._used if self._is_authors(each)]
        check_for_slips(authors, game, self._is_sequential)
        self._blueprint = self._draw_up(roots[0], authors)
        self._setups = dict[str, Setup]()

    def _is_authors(self, function: FunctionType) -> bool:
        filename = function.__code__.co_filename
        is_beside = self._package is not None and Path(filename).parent == self._package
        return filename == self._file or is_beside or is_users(filename) is not None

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
        has_twins = not isinstance(source, ListedCards) or any(c.copies != 1 for c in source.usual)
        is_read = not game.own_observation or game.free_numbers or bool(_READING & {*self._used})
        has_own_decks = any(isinstance(part, Deck) and part.each is True for part in parts)
        fills_once = self._is_sequential and _fills_once(rules, authors)
        program = translate(game, rules, authors, words) if self._is_sequential else None
        counts_turns = program is not None and program.counts_turns
        return Blueprint(
            parts=game.parts,
            seat_counts=game.seat_counts,
            teams=game.teams,
            cards=source,
            moves=game.moves,
            words=words,
            scoring=game.scoring,
            characters=game.characters,
            turn_name=game.turn_name or ("turn" if counts_turns else "move"),
            program=program,
            fills_once=fills_once,
            counts_owned=game.free_numbers and shows_knowledge and has_own_decks,
            has_heroes=isinstance(source, TabledCards) and source.heroes is not None,
            has_copies=(shows_knowledge and not fills_once) or has_twins,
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
            or any(isinstance(part, Tally) for part in game.parts.values())
            or any(each.choices for each in game.own_numbers_by_name.values())
            or game.own_actions
            or game.scoring_bots
        ):
            raise InputError(
                "Tables, rows, tallies, words and named choices need the game to be written as "
                "one function rules(s, r, chance), in place of start, legal and play."
            )

    def _setup(self, settings: Settings) -> Setup:
        """The setups of the latest few settings are kept, because each is asked for many times."""
        key = settings.model_dump_json()
        if (setup := self._setups.get(key)) is None:
            with self._running():
                game = self._game
                setup = Setup(self._blueprint, settings, game.own_observation, game.own_actions)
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

        # The author may declare any of those settings, to give it a place or a default.
        declared = game.settings.model_fields
        fields = {
            name: each
            for name, each in fields.items()
            if name not in declared or declared[name].default is None
        }

        class WithCards(game.settings):  # type: ignore[name-defined, misc]
            @model_validator(mode="after")
            def _can_be_set_up(self) -> Self:
                setup(self)
                return self

            def seat_decks(self) -> Any:
                return blueprint.cards.under(self, blueprint.words, False).decks

            def derived(self) -> dict[str, Any]:
                if isinstance(game.source, ListedCards):
                    # A file that `cards` reads is part of the identity, so it is read again.
                    game.source.under(self, blueprint.words, blueprint.program is None)
                return {**super().derived(), **setup(self).rules}

        made: type[Settings] = create_model(game.settings.__name__, __base__=WithCards, **fields)
        return made

    def _translated(self, function: Any) -> Any:
        """One of the functions that the author gave the game, or None for None."""
        program = self._blueprint.program
        return program.functions[function] if program and function else function

    def _numbers(self) -> Numbers:
        game, program, numbers = self._game, self._blueprint.program, Numbers()
        derived = DerivedNumbers(numbers, self._blueprint)
        for own in game.situation_numbers.values():
            numbers.situation(self._translated(own.function))
        for name, each in game.option_numbers.items():
            if not isinstance(each, OwnNumber):
                derived.add_stat(name)
            elif program:
                numbers.option(option_number(program, each.function, each.choices))
            else:
                numbers.option(each.function)
        for name, own in game.own_numbers_by_name.items():
            numbers.hard_to_track |= {name} if own.needs_counting else set()
            numbers.conditions |= {name: own.only_if} if own.only_if else {}
        if _READING & {*self._used}:
            numbers.from_knowledge = frozenset(numbers.names)
        if game.free_numbers:
            derived.add()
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
        if own := self._game.own_observation:
            observe: Callable[..., None] = self._translated(own.write)
            return observe
        return view.observe_knowledge if self._blueprint.shows_knowledge else view.observe_parts

    def _hides_cards(self) -> bool:
        """With one hidden place and no order, a seat can always tell what that place holds."""
        blueprint, program = self._blueprint, self._blueprint.program
        hidden = [part for part in blueprint.of_kind(Place).values() if part.seen_by != "everyone"]
        is_plain = len(hidden) <= 1 and not any(part.each or part.ordered for part in hidden)
        return not is_plain or bool(program and program.has_sealed_choices)

    def _every_card(self, s: Record, r: Record, settings: Settings) -> list[Any]:
        """By name where the cards are listed in the game's file, or else by number."""
        layout = self._setup(settings).layout
        lying = (reading.cards_in(layout.place(s, spot)).tolist() for spot in layout.spots)
        found = [kind_of(card) for cards in lying for card in cards]
        is_listed = isinstance(self._blueprint.cards, ListedCards)
        return [layout.names[card] for card in found] if is_listed else found

    def _shown_numbers(self, s: Record, r: Record, settings: Settings, seat: int) -> dict[str, int]:
        return {
            sentence(text.spoken(name)): int(self._translated(own.function)(s, r))
            for name, own in self._game.situation_numbers.items()
            if s.mover == seat and own.shown and (own.only_if is None or own.only_if(settings))
        }

    def _describe(self, s: Record, r: Record, settings: Settings, seat: int) -> str:
        numbers = self._shown_numbers(s, r, settings, seat)
        described = text.describe(self._setup(settings).layout, s, r, seat)
        return "\n".join([described, *(f"{name}: {value}" for name, value in numbers.items())])

    def _scene(
        self, s: Record, r: Record, settings: Settings, seat: int, legal: Sequence[int]
    ) -> Scene:
        setup, numbers = self._setup(settings), self._shown_numbers(s, r, settings, seat)
        options = {action: setup.actions[action] for action in legal}
        return draw_scene(setup.layout, s, r, seat, options, numbers)

    def _labeller(self, numbers: Numbers) -> Callable[[Record, Record, Settings, int], str]:
        shown = [name for name, own in self._game.own_numbers_by_name.items() if own.shown]
        of_option = {name: each for name, each in numbers.of_option.items() if name in shown}

        def label(s: Record, r: Record, settings: Settings, action: int) -> str:
            setup = self._setup(settings)
            option = setup.actions[action]._replace(name=setup.action_names[action])
            name = text.label_option(setup.layout, s, r, option, int(s.mover))
            values = {each: int(number(s, r, action)) for each, number in of_option.items()}
            notes = [f"{text.spoken(each)} {value}" for each, value in values.items() if value]
            return f"{name} ({', '.join(notes)})" if notes else name

        return label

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
        program = self._blueprint.program
        moves = [word for choice in program.choices for word in choice.words] if program else []
        known = [*usual.action_names, *usual.layout.names, *moves]
        for name in (*self._game.intended, *self._game.meant_to_be_bad):
            if name not in known:
                raise InputError(f"There is no card or move {name!r}. {suggest(name, known)}")

    def _own_numbers(self, numbers: Numbers) -> set[str]:
        game, program = self._game, self._blueprint.program
        if game.seat_counts[-1] == 1 and not game.own_numbers:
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
            sequential_steps(program, redeal_for(blueprint))
            if program
            else checked_steps(vars(self._module), redeal_cards)
        )
        statement = inspect.getdoc(self._module) or ""
        summary, _, details = statement.partition("\n")

        def by_card(settings: Settings, values: Callable[[Any], list[str]]) -> dict[str, str]:
            layout = setup(settings).layout
            return {layout.names[card]: values(layout.kinds)[card] for card in layout.kinds.order}

        return Definition(
            id=game_id,
            title=game.title or game_id.replace("-", " ").title(),
            summary=summary,
            rules_text=statement if details else "",
            rules_version=game.rules_version,
            scoring=game.scoring,
            seat_counts=game.seat_counts if game.has_players_setting else (),
            turn_name=blueprint.turn_name,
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
            describe=self._describe,
            scene=self._scene,
            narrate=self._narrator(steps),
            label_option=self._labeller(numbers),
            cards=self._every_card,
            storage_words=lambda settings: setup(settings).layout.storage_words,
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
            code_bots={
                name: scoring_bot(program, function)
                for name, function in game.scoring_bots.items()
                if program
            },
            **self._for_solving(),
            **self._for_audits(numbers),
        )

    def _for_solving(self) -> dict[str, Any]:
        hooks, merging = self._game.solver_hooks, self._game.solver_hooks.merging
        if merging:
            position, option = map(self._translated, (merging.position, merging.option))
            merging = dataclasses.replace(merging, position=position, option=option)
        key = self._translated(hooks.position)
        return {"state_key": key, "odds_table": hooks.odds_table, "merging": merging}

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
            "is_pick": audit_hooks.picks_in(blueprint),
            "own_numbers": self._own_numbers(numbers),
            "can_stall": has_turn_limit or seating.end_in_stalemate in self._used,
        }
        hooks = game.audit_hooks
        fields |= {"readings": hooks.readings, "equal_seats": hooks.equal_seats}
        fields |= {"prices": hooks.prices, "sides": hooks.sides}
        if isinstance(blueprint.cards, TabledCards) and blueprint.has_heroes:
            fields["sides"] = audit_hooks.heroes_in(blueprint.cards)
        if seating.knock_out in self._used:
            fields["knocked_out"] = seating.seats_out
        if lead := hooks.lead:
            functions = lead.size, lead.reverse, lead.standing, lead.exchange
            fields["lead"] = Lead(lead.meaning, *map(self._translated, functions))
        elif game.lead:
            fields["lead"] = audit_hooks.lead_in(blueprint, game.lead)
        if audit_hooks.COST in blueprint.cards.plain_stats:
            fields["costs"] = audit_hooks.costs_in(blueprint, setup)
        if own_groups := hooks.option_groups:
            fields["option_groups"] = lambda settings, names: own_groups(settings)
        elif program:
            fields["option_groups"] = lambda settings, names: audit_hooks.option_groups(
                setup(settings)
            )
        return fields
