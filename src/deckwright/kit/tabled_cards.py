"""Cards, heroes and deck lists from tables: their settings, and what the rules read of them."""

from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from deckwright.engine import table_settings
from deckwright.engine.levers import BY_LOT, DRAFT
from deckwright.engine.records import record
from deckwright.engine.settings import Settings, setting
from deckwright.engine.table_settings import MOST_ROWS, row_named
from deckwright.kit.card_sources import MOST_CARDS, CardNumber, CardSource, Kinds, padded, word_flag
from deckwright.kit.effects import MOST_FIGURES, Effect, Verb
from deckwright.kit.tables import GameRow, Hero, ListedCard, Table, row_model
from deckwright.kit.words import Words
from deckwright.support.errors import InputError, suggest
from deckwright.support.names import Names
from deckwright.support.tables import read_table

CARDS, HEROES = "cards", "heroes"
MOST_HEROES, MOST_EFFECT_STEPS, LARGEST_DECK = 100, 4_000, 5_000
TO_DRAFT, TO_DRAW = -1, -2  # In place of a hero's row.
ANY_HERO = -1
_FOR_ALL = {"", "-", "*", "all", "any", "anyone", "both", "everyone", "neutral", "shared"}


class TabledCards(CardSource):
    """The cards that the rules name get the first numbers, so no edit of the table moves them."""

    def __init__(
        self, cards: Table, heroes: Table | None, verbs: list[Verb], most_seats: int
    ) -> None:
        self._seats = range(most_seats)
        self.table, self.heroes, self.verbs, self.named = cards, heroes, verbs, []
        self.stat_names = cards.columns_of(int, bool, list, Effect, Hero)
        self.plain_stats, self.family_stats = cards.columns_of(int, bool), cards.columns_of(list)
        self.family_stats += [each for each in ("suit", "rank") if each in self.plain_stats]
        if cards.columns_of(Hero) and heroes is None:
            raise InputError("A column of heroes needs their table too: heroes=table(...).")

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
        self._name_numbers()
        fields = {CARDS: _table_field(folder, self.table, self._card_row, MOST_ROWS, announced)}
        if self.heroes:
            row = row_model(self.heroes, "hero", self.verbs, has_copies=False)
            fields[HEROES] = _table_field(folder, self.heroes, row, MOST_HEROES, announced)
        for seat in self._seats if self.heroes else ():
            meaning = f'Seat {seat}\'s hero: a name, "{DRAFT}" or "{BY_LOT}".'
            fields[f"hero_{seat}"] = str, setting(BY_LOT, meaning)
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

    def under(self, settings: Settings, words: Words) -> Kinds:
        listed = getattr(settings, CARDS)
        rows, effects = self._by_number(listed), _Effects(self.verbs)
        names, heroes = [row.name for row in rows], getattr(settings, HEROES, ())
        reader = _Reader(words, effects, Names(names), [hero.name for hero in heroes])
        stats = {name: reader.column(self.table, rows, name) for name in self.stat_names}
        copies = [self.table.copies or dict(row)["copies"] for row in rows]
        owners = next((stats[name] for name in self.table.columns_of(Hero)), [ANY_HERO] * len(rows))
        lists = [_deck_list(settings, seat, names) for seat in self._seats]
        more = {"deck_lists_": np.array([padded(each, MOST_CARDS) for each in lists])}
        more |= {
            "owners_": padded(owners, MOST_CARDS),
            "has_list_": np.array([any(each) for each in lists], np.int64),
        }
        if self.heroes:
            more |= self._hero_rules(settings, reader)
        order = [names.index(row.name) for row in listed]
        most = np.max([each if any(each) else copies for each in lists], axis=0)
        return Kinds(
            names=names,
            order=order,
            priced=order,
            copies=copies,
            stats=stats,
            numbers={name: [self._number(row, name) for row in rows] for name in self.meanings},
            notes=[self._note(row) for row in rows],
            families=[
                next((getattr(r, c) for c in self.table.columns_of(list, Hero)), "") for r in rows
            ],
            more_rules=more | {"effects_": effects.packed()},
            copies_in_a_deck=most.tolist(),
        )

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
        rows = getattr(settings, HEROES)
        if len(rows) > MOST_HEROES:
            raise InputError(f"The hero table has more than the limit of {MOST_HEROES} rows.")
        names = self.heroes.columns_of(int, bool, list, Effect)
        columns = np.zeros((), record(**dict.fromkeys([*names, "unused_"], (int, MOST_HEROES))))
        for name in names:
            columns[name][: len(rows)] = reader.column(self.heroes, rows, name)
        plain = [columns[name] for name in self.heroes.columns_of(int, bool)]
        lots = [_hero_row(settings, seat) for seat in self._seats]
        return {
            HEROES: columns,
            "hero_stats_": np.array([*plain, columns["unused_"]]),
            "hero_count_": len(rows),
            "hero_lots_": np.array(lots),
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
    folder: Path, source: Table, row: type[GameRow], most: int, announced: bool
) -> tuple[Any, Any]:
    rows = tuple(read_table(folder / source.path, row, most, announced=announced))
    kind = Annotated[tuple[row, ...], Field(min_length=1), *table_settings.table(row)]  # type: ignore[valid-type]
    description = f"The {row.model_config.get('title')} table."
    return kind, Field(rows, description=description, validate_default=True)


def _hero_row(settings: Settings, seat: int) -> int:
    name, rows = getattr(settings, f"hero_{seat}"), getattr(settings, HEROES)
    if (row := row_named(rows, name)) is not None:
        return row
    if chosen := {DRAFT: TO_DRAFT, BY_LOT: TO_DRAW}.get(name.strip().casefold()):
        return chosen
    hint = suggest(name, [*(hero.name for hero in rows), DRAFT, BY_LOT])
    raise InputError(f"hero_{seat} is {name!r}, who is not in the hero table. {hint}")


def _deck_list(settings: Settings, seat: int, names: list[str]) -> list[int]:
    """The copies of each card, which are all 0 if the seat has no list of its own."""
    copies, known, listed = (
        dict.fromkeys(names, 0),
        Names(names),
        getattr(settings, f"deck_{seat}", ()),
    )
    for entry in listed:
        if (name := known.find(entry.name)) is None:
            hint = suggest(entry.name, names)
            raise InputError(f"deck_{seat} has {entry.name!r}, which is no card. {hint}")
        copies[name] += entry.copies
    if listed and not 1 <= (size := sum(copies.values())) <= LARGEST_DECK:
        raise InputError(f"deck_{seat} has {size:,} cards, not 1 to {LARGEST_DECK:,}.")
    return list(copies.values())
