"""What an audit may change in a declared game: who leads, which card is in hand, and its cost."""

from collections.abc import Callable
from typing import Any

from deckwright.compiler.decorators import inline
from deckwright.engine.audit_hooks import Costs, Lead, Sides, by_rank
from deckwright.engine.records import Record
from deckwright.engine.tabletop import knowledge, places
from deckwright.kit import actions
from deckwright.kit.actions import VALUE
from deckwright.kit.addresses import OF_SEAT, count_at, place_of, words_at
from deckwright.kit.blueprint import Blueprint
from deckwright.kit.parts import Deck, Hand
from deckwright.kit.sequential.program import is_supply
from deckwright.kit.setup import Setup
from deckwright.kit.tabled_cards import CARDS, TabledCards
from deckwright.kit.verbs.reading import holds

COST = "cost"
SetupOf = Callable[[Any], Setup]


def lead_in(blueprint: Blueprint, lead: str) -> Lead:
    """`lead` names a count, after a minus sign if less is better."""
    name, sign = lead.removeprefix("-"), -1 if lead.startswith("-") else 1
    part, is_by_seat = blueprint.reference(name), blueprint.owners(name) == OF_SEAT

    @inline
    def standing(s: Record, r: Record, seat: int) -> int:
        team, total = seat % s.teams_, 0
        for member in range(team, s.seats_ if is_by_seat else team + 1, s.teams_):
            total += count_at(s, r, part, member)
        return sign * total

    @inline
    def exchange(s: Record, r: Record, seat: int, other: int) -> None:
        for first in range(0, s.seats_ if is_by_seat else 1, s.teams_):
            own = words_at(s, r, part, first + seat, 1)
            theirs = words_at(s, r, part, first + other, 1)
            own[0], theirs[0] = theirs[0], own[0]

    def size(s: Record, r: Record) -> int:
        return standing(s, r, 0) - standing(s, r, 1)

    def reverse(s: Record, r: Record) -> None:
        exchange(s, r, 0, 1)

    return Lead(f"a lead in {name.replace('_', ' ')}", size, reverse, standing, exchange)


def heroes_in(cards: TabledCards) -> Sides:
    def names(settings: Any) -> list[str]:
        return [hero.name for hero in cards.hero_rows(settings)]

    return Sides(cards.hero_noun, cards.hero_settings, names, "hero_lots_", cards.hero_table)


def costs_in(blueprint: Blueprint, setup_of: SetupOf) -> Costs:
    column = list(blueprint.cards.meanings).index(COST)

    def reprice(r: Record, action: int, cost: int) -> None:
        card = r.actions_[action, VALUE]
        r.cost[card] = r.stats_[card, column] = cost

    def of_cards(settings: Any) -> dict[str, int]:
        layout = setup_of(settings).layout
        return {layout.names[card]: layout.kinds.stats[COST][card] for card in layout.kinds.priced}

    def copies(settings: Any) -> dict[str, int]:
        layout = setup_of(settings).layout
        in_a_deck = layout.kinds.copies_in_a_deck or layout.kinds.copies
        return dict(zip(layout.names, in_a_deck, strict=True)) if blueprint.has_copies else {}

    return Costs(
        of_cards,
        _exchange(blueprint),
        table=CARDS if isinstance(blueprint.cards, TabledCards) else "",
        reprice=reprice,
        copies=copies,
        actions=(lambda settings: _plays(setup_of(settings))) if blueprint.program else None,
    )


def _plays(setup: Setup) -> dict[str, list[int]]:
    """By card, the actions of the choice that best stands for using it."""
    program, found = setup.layout.blueprint.program, dict[str, list[int]]()
    assert program is not None
    playing = program.playing_choice(setup.layout.blueprint.parts)
    for number, action in enumerate(setup.actions):
        if action.type == actions.CARD and action.choice == playing:
            found.setdefault(action.card, []).append(number)
    return found


def option_groups(setup: Setup) -> dict[str, list[str]]:
    """The options of sequential rules that could have no use: named moves, and uses of cards.

    Where cards have costs, all the ways to take one from a supply are one option, and to discard
    it or give it up is none.
    """
    blueprint, program = setup.layout.blueprint, setup.layout.blueprint.program
    assert program is not None
    playing, picking = (
        program.playing_choice(blueprint.parts),
        program.picking_choices(blueprint.parts),
    )
    is_priced, single, picks = COST in blueprint.cards.stat_names, [], dict[str, list[str]]()
    for action in setup.actions:
        if action.type == actions.CARD and is_priced and action.choice in picking:
            picks.setdefault(action.card, []).append(action.name)
        elif (
            action.type == actions.CARD and (action.choice == playing or not is_priced)
        ) or action.type in (actions.WORD, actions.YES):
            single.append(action.name)
    return by_rank(dict.fromkeys(single)) | {
        each[0]: list(dict.fromkeys(each)) for each in picks.values()
    }


def picks_in(blueprint: Blueprint) -> Callable[[Record, Record, int], bool]:
    """A card is picked if it lies in a face-up place that belongs to no seat."""
    shared = [name for name, part in blueprint.parts.items() if is_supply(part)]
    picking = blueprint.program.picking_choices(blueprint.parts) if blueprint.program else [0]

    def is_pick(s: Record, r: Record, action: int) -> bool:
        kind, choice, card, _ = r.actions_[action].tolist()
        is_offered = kind == actions.CARD and choice in picking
        return is_offered and any(holds(s[name], card) for name in shared)

    return is_pick


def _exchange(blueprint: Blueprint) -> Callable[[Record, Record, int, int, int], int] | None:
    """Cards are swapped into the first hand that is drawn from a deck."""
    hands, decks = blueprint.of_kind(Hand), blueprint.of_kind(Deck)
    pairs = [(name, hand.drawn_from) for name, hand in hands.items() if hand.drawn_from in decks]
    if not pairs and blueprint.program:
        pairs = [(hand, deck) for hand in hands for deck in decks]
    if not pairs:
        return None
    hand, deck = map(blueprint.reference, pairs[0])

    def exchange(s: Record, r: Record, seat: int, out: int, into: int) -> int:
        held, left = place_of(s, r, hand, seat), place_of(s, r, deck, seat)
        out, into = r.actions_[out, VALUE], r.actions_[into, VALUE]
        has_room = s.tabletop_.bag_words > 0 or not (holds(held, into) or holds(left, out))
        if out == into or not has_room or not holds(held, out):
            return 0
        if places.shuffled_copies(left, into) == 0:
            return 0
        s.tabletop_.tracks = s.tracks_knowledge_
        knowledge.exchange_as_if_dealt(out, held, into, left)
        s.tabletop_.tracks = 0
        return 1

    return exchange
