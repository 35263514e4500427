"""Cards, heroes and deck lists from tables: their settings, and what the rules read of them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from deckwright.engine import table_settings
from deckwright.engine.audit_hooks import BY_LOT, DRAFT
from deckwright.engine.records import record
from deckwright.engine.settings import Settings, setting
from deckwright.engine.table_settings import MOST_ROWS, row_named
from deckwright.kit.card_sources import CardNumber, CardSource, Kinds, padded, word_flag
from deckwright.kit.decks import (
    ANY_STYLE,
    TO_DRAFT,
    TO_DRAW,
    SeatDecks,
    check_styles,
    deck_list,
)
from deckwright.kit.effects import MOST_FIGURES, Effect, Verb
from deckwright.kit.tables import GameRow, Hero, ListedCard, Style, Table, row_model
from deckwright.kit.words import Words
from deckwright.support.errors import InputError, suggest
from deckwright.support.names import Names
from deckwright.support.tables import read_table

CARDS, HERO, HEROES = "cards", "hero", "heroes"
MOST_EFFECT_STEPS = 4_000
ANY_HERO = -1
_FOR_ALL = {"", "-", "*", "all", "any", "anyone", "both", "everyone", "neutral", "shared"}


class TabledCards(CardSource):
    """The cards that the rules name get the first numbers, so no edit of the table moves them."""

    def __init__(
        self, cards: Table, heroes: Table | None, verbs: list[Verb], most_seats: int
    ) -> None:
        self._seats = range(most_seats)
        self._latest: tuple[Settings, Kinds] | None = None
        self.table, self.heroes, self.verbs, self.named = cards, heroes, verbs, []
        self.stat_names = cards.columns_of(int, bool, list, Effect, Hero)
        self.hero_noun = (heroes and heroes.noun) or HERO
        # The settings that hold the heroes' table, and each seat's hero.
        self.hero_table = f"{self.hero_noun}s" if self.hero_noun != HERO else HEROES
        self.hero_settings = tuple(f"{self.hero_noun}_{seat}" for seat in self._seats)
        self.word_stats = cards.columns_of(list)
        self.hero_word_stats = heroes.columns_of(list) if heroes else ()
        self.plain_stats, self.family_stats = cards.columns_of(int, bool), [*self.word_stats]
        self.family_stats += [each for each in ("suit", "rank") if each in self.plain_stats]
        if cards.columns_of(Hero) and heroes is None:
            raise InputError("A column of heroes needs their table too: heroes=table(...).")
        if cards.columns_of(Style) and not (heroes and heroes.columns_of(Style)):
            raise InputError("A column of styles needs one in the table of heroes too.")

    def number_of(self, name: str) -> CardNumber:
        self.named += [name] if name not in self.named else []
        return CardNumber(self.named.index(name))

    def new_words(self) -> Words:
        words = Words({})
        for each in filter(None, (self.table, self.heroes)):
            for column in each.columns_of(list):
                words.add(each.columns[column])
        return words

    def settings_fields(self, folder: Path, has_decks: bool, announced: bool) -> dict[str, Any]:
        """It reads the tables, so the game's verbs must all be known by now."""
        self._card_row = row_model(self.table, "card", self.verbs, has_copies=True)
        self._has_decks = has_decks
        self._name_numbers()
        fields = {CARDS: _table_field(folder, self.table, self._card_row, announced)}
        self._usual_cards = fields[CARDS][1].default
        if self.heroes:
            row = row_model(self.heroes, self.hero_noun, self.verbs, has_copies=False)
            fields[self.hero_table] = _table_field(folder, self.heroes, row, announced)
        for seat, name in enumerate(self.hero_settings if self.heroes else ()):
            meaning = f'Seat {seat}\'s {self.hero_noun}: a name, "{DRAFT}" or "{BY_LOT}".'
            fields[name] = str, setting(BY_LOT, meaning)
        listed = Annotated[tuple[ListedCard, ...], *table_settings.table(ListedCard, lists=CARDS)]
        for seat in self._seats if has_decks else ():
            meaning = f"Seat {seat}'s own deck list, in place of the card table's copies."
            fields[f"deck_{seat}"] = listed, setting((), meaning)
        return fields

    def _name_numbers(self) -> None:
        self.meanings = {name: f"the card's {name}, or 0" for name in self.plain_stats}
        self.meanings |= {name: f"1 if the card has {name}" for name in self.table.columns_of(bool)}
        self._flags: dict[str, tuple[str, str]] = {}
        for column in self.table.columns_of(list):
            for word in self.table.columns[column]:
                name = word_flag(column, word, self.meanings)
                self._flags[name] = column, word
                self.meanings[name] = f"1 if the card's {column} is {word}"
        for verb in self.verbs if self.table.columns_of(Effect) else ():
            meaning = f'the figure of "{verb.name}" in its effect, or 0'
            if not verb.figures or verb.figures[0].name == "card":
                meaning = f'1 if its effect has "{verb.name}"'
            self.meanings.setdefault(self._card_row.figure_name(verb), meaning)

    def hero_rows(self, settings: Settings) -> tuple[GameRow, ...]:
        return getattr(settings, self.hero_table) if self.heroes else ()

    def under(self, settings: Settings, words: Words, keeps_numbers: bool) -> Kinds:
        """An author's functions of the settings may ask often, so the latest answer is kept."""
        latest = self._latest
        if latest is None or latest[0] is not settings:
            self._latest = latest = settings, self._read(settings, words)
        return latest[1]

    def _read(self, settings: Settings, words: Words) -> Kinds:
        listed = getattr(settings, CARDS)
        rows, effects = self._by_number(listed), _Effects(self.verbs)
        names, heroes = [row.name for row in rows], self.hero_rows(settings)
        reader = _Reader(words, effects, Names(names), [hero.name for hero in heroes])
        stats = {name: reader.column(self.table, rows, name) for name in self.stat_names}
        copies = [self.table.copies or dict(row)["copies"] for row in rows]
        decks = SeatDecks(
            self._decks_by_hero(rows, heroes, stats, copies),
            self._lots(settings),
            [deck_list(settings, seat, names) for seat in self._seats],
        )
        if self.table.columns_of(Style):
            check_styles(
                self._styles(self.table, rows),
                self._styles(self.heroes, heroes),
                decks,
                self.hero_noun,
                self._usual_cards,
            )
        if self._has_decks:
            decks.check_sizes([hero.name for hero in heroes])
        more = decks.rules()
        if self.heroes:
            more |= self._hero_rules(settings, reader)
        order = [names.index(row.name) for row in listed]
        return Kinds(
            names=names,
            order=order,
            priced=order,
            copies=copies,
            stats=stats,
            numbers={name: [self._number(row, name) for row in rows] for name in self.meanings},
            notes=[self._note(row) for row in rows],
            families=[
                next((getattr(r, c) for c in self.table.columns_of(list, Hero, Style)), "")
                for r in rows
            ],
            more_rules=more | {"effects_": effects.packed()},
            copies_in_a_deck=decks.most_copies(),
            decks=decks,
        )

    def _lots(self, settings: Settings) -> list[int]:
        """Each seat's row of the heroes, TO_DRAFT or TO_DRAW."""
        if self.heroes is None:
            return [0] * len(self._seats)
        rows, lots = self.hero_rows(settings), {DRAFT: TO_DRAFT, BY_LOT: TO_DRAW}
        found = []
        for name, given in ((each, getattr(settings, each)) for each in self.hero_settings):
            row = row_named(rows, given)
            if row is None and (row := lots.get(given.strip().casefold())) is None:
                hint = suggest(given, [*(hero.name for hero in rows), DRAFT, BY_LOT])
                raise InputError(
                    f"{name} is {given!r}, who is not in the {self.hero_noun} table. {hint}"
                )
            found.append(row)
        return found

    def _styles(self, table: Table | None, rows: Sequence[GameRow]) -> dict[GameRow, str]:
        columns = table.columns_of(Style) if table else []
        return {row: getattr(row, columns[0]) for row in rows} if columns else {}

    def _decks_by_hero(
        self,
        rows: list[GameRow],
        heroes: Sequence[GameRow],
        stats: dict[str, list[int]],
        copies: list[int],
    ) -> np.ndarray:
        """By hero and card: the copies in its deck. A game with no heroes has one row."""
        decks = np.tile(copies, (max(len(heroes), 1), 1))
        for column in self.table.columns_of(Hero)[:1]:
            owners = np.array(stats[column])
            decks *= (owners == ANY_HERO) | (owners == np.arange(len(decks))[:, None])
        if self.table.columns_of(Style):
            styles = np.array([*self._styles(self.table, rows).values()])
            own = np.array([*self._styles(self.heroes, heroes).values()])
            decks *= (styles == ANY_STYLE) | (styles == own[:, None])
        return decks

    def _by_number(self, rows: tuple[GameRow, ...]) -> list[GameRow]:
        places = [row_named(rows, name) for name in self.named]
        if None in places:
            name = self.named[places.index(None)]
            hint = suggest(name, [row.name for row in rows])
            raise InputError(f"The rules name the card {name!r}, which the table lacks. {hint}")
        first = [rows[at] for at in places if at is not None]
        return [*first, *(row for at, row in enumerate(rows) if at not in places)]

    def _hero_rules(self, settings: Settings, reader: "_Reader") -> dict[str, Any]:
        assert self.heroes is not None
        rows = self.hero_rows(settings)
        names = self.heroes.columns_of(int, bool, list, Effect)
        columns = np.zeros((), record(**dict.fromkeys([*names, "unused_"], (int, MOST_ROWS))))
        for name in names:
            columns[name][: len(rows)] = reader.column(self.heroes, rows, name)
        plain = [columns[name] for name in self.heroes.columns_of(int, bool)]
        return {
            HEROES: columns,
            "hero_stats_": np.array([*plain, columns["unused_"]]),
            "hero_count_": len(rows),
            "hero_lots_": np.array(self._lots(settings)),
        }

    def _number(self, row: GameRow, name: str) -> int:
        if name in self.plain_stats:
            return int(getattr(row, name))
        if name in self._flags:
            column, word = self._flags[name]
            return int(getattr(row, column) == word)
        steps = [step for column in row.effect_columns_ for step in row.steps(column)]
        firsts = [(*s.figures, "")[0] for s in steps if row.figure_name(s.verb) == name]
        figures = [each for each in firsts if isinstance(each, int)]
        return sum(figures) if figures else int(bool(firsts))

    def _note(self, row: GameRow) -> str:
        parts = []
        for column in self.table.columns_of(int, bool, list, Effect, str):
            value = getattr(row, column)
            if value and column in row.effect_columns_[1:]:
                parts.append(f"{column.replace('_', ' ')}: {value}")
            elif isinstance(value, bool | str):
                parts += [column.replace("_", " ") if value is True else value] if value else []
            elif value or column == "cost":
                parts.append(f"{column.replace('_', ' ')} {value}")
        return ", ".join(parts)


class _Effects:
    """Every effect's steps end to end, each run closed by a row of zeros. 0 is the empty effect."""

    def __init__(self, verbs: list[Verb]) -> None:
        self._verbs, self._starts = verbs, {"": 0}
        self._rows = [[0] * (1 + MOST_FIGURES)]

    def start_of(self, row: GameRow, column: str, cards: Names) -> int:
        text = getattr(row, column)
        if text not in self._starts:
            self._starts[text] = len(self._rows)
            for step in row.steps(column):
                figures = [self._figure(each, row, column, cards) for each in step.figures]
                self._rows.append([self._verbs.index(step.verb) + 1, *figures])
            self._rows.append([])
        return self._starts[text]

    def _figure(self, figure: int | str, row: GameRow, column: str, cards: Names) -> int:
        if isinstance(figure, int):
            return figure
        if (name := cards.find(figure)) is None:
            raise InputError(
                f"In the row {row.name!r}, column {column!r}: there is no card {figure!r}. "
                + suggest(figure, cards.all)
            )
        return cards.all.index(name)

    def packed(self) -> np.ndarray:
        if len(self._rows) > MOST_EFFECT_STEPS:
            raise InputError(
                f"The effects have more than the limit of {MOST_EFFECT_STEPS:,} steps."
            )
        rows = [(row + [0] * 4)[: 1 + MOST_FIGURES] for row in self._rows]
        return padded(rows, MOST_EFFECT_STEPS, np.int16)


class _Reader:
    """From a table's cells to the numbers that the rules read."""

    def __init__(self, words: Words, effects: _Effects, cards: Names, heroes: list[str]) -> None:
        self._words, self._effects, self._cards, self._heroes = words, effects, cards, heroes

    def column(self, table: Table, rows: Any, name: str) -> list[int]:
        if table.columns[name] is Effect:
            return [self._effects.start_of(row, name, self._cards) for row in rows]
        if table.columns[name] is Hero:
            return [self._owner(row, name) for row in rows]
        cells = [getattr(row, name) for row in rows]
        return [self._words[each] if isinstance(each, str) else int(each) for each in cells]

    def _owner(self, row: GameRow, column: str) -> int:
        cell = getattr(row, column)
        if hero := Names(self._heroes).find(cell):
            return self._heroes.index(hero)
        if cell.casefold() in _FOR_ALL:
            return ANY_HERO
        raise InputError(
            f"In the row {row.name!r}, column {column!r}: there is no hero {cell!r}. "
            f"{suggest(cell, self._heroes)} Leave it empty for a card that every hero has."
        )


def _table_field(
    folder: Path, source: Table, row: type[GameRow], announced: bool
) -> tuple[Any, Any]:
    rows = tuple(read_table(folder / source.path, row, MOST_ROWS, announced=announced))
    kind = Annotated[tuple[row, ...], Field(min_length=1), *table_settings.table(row)]  # type: ignore[valid-type]
    description = f"The {row.model_config.get('title')} table."
    return kind, Field(rows, description=description, validate_default=True)
