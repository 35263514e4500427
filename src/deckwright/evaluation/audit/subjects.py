"""The options and priced cards of a game that an audit tests. Copies of a card are one subject."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from deckwright.engine.audit_hooks import by_rank
from deckwright.engine.definition import flag_for
from deckwright.engine.game import Game
from deckwright.engine.players.player import Player
from deckwright.engine.simulation.sampling import wander
from deckwright.engine.simulation.survey import count_offers
from deckwright.engine.table import Table

DECISIONS_SAMPLED = 3_000
DECISIONS_INSPECTED = 600  # In plain Python, which is slow.


@dataclass(frozen=True)
class PricedCard:
    name: str
    cost: int
    actions: tuple[int, ...]  # Its own, and those of its copies.
    copies: int
    paid_by: tuple[int, ...]  # The actions that its price makes legal or not.
    is_meant_to_be_bad: bool
    is_within_reach: bool  # Whether any player was offered a move that pays for it.

    @property
    def is_bought(self) -> bool:
        """Whether a move such as "buy Gold" pays for it, and not the playing of the card."""
        return bool(self.paid_by) and not {*self.paid_by} & {*self.actions}


@dataclass(frozen=True)
class Option:
    name: str
    actions: tuple[int, ...]
    is_card: bool
    # Whether a player picks it or pays for it, or the game means it to be a choice. Only then is
    # it a flaw for it to have no use.
    should_be_useful: bool
    card: PricedCard | None  # The card whose price decides whether it is legal.


@dataclass(frozen=True)
class Subjects:
    options: list[Option]
    cards: list[PricedCard]


def option_groups(game: Game) -> dict[str, list[int]]:
    """The actions that are banned together, under each name that a claim may use."""
    grouping, copies = game.definition.option_groups, _copies(game)
    kinds = grouping(game.settings, list(copies)) if grouping else by_rank(copies)
    in_play = {*game.definition.cards(Table(game).state, game.rules, game.settings)}
    # Where a game lists its cards by name, one that the settings leave in the box is no option.
    lists_by_name = in_play and in_play <= game.card_faces.keys()
    boxed = game.card_faces.keys() - in_play if lists_by_name else set()
    groups = {
        group: [action for name in names for action in copies[name]]
        for group, names in kinds.items()
    }
    # A deck may be filled after the deal, so a card with a price is never taken for boxed.
    boxed -= card_costs(game).keys()
    return {
        name: actions
        for name, actions in groups.items()
        if {game.action_cards[each] or game.action_names[each] for each in actions} - boxed
    }


def card_actions(game: Game) -> dict[str, list[int]]:
    """The actions that play each card that has a cost. Cards that share a name are copies."""
    costs = game.definition.costs
    if costs is None:
        return {}
    actions = costs.actions(game.settings) if costs.actions else _copies(game)
    return {name: list(actions[name]) for name in costs.of_cards(game.settings) if name in actions}


def card_costs(game: Game) -> dict[str, int]:
    """The first copy of a card stands for them all."""
    costs = game.definition.costs.of_cards(game.settings) if game.definition.costs else {}
    return {name: costs[name] for name in card_actions(game)}


def costs_in_play(game: Game) -> dict[str, int]:
    """Without the cards of which no deck has a copy."""
    in_a_deck = game.definition.costs.copies(game.settings) if game.definition.costs else {}
    return {name: cost for name, cost in card_costs(game).items() if in_a_deck.get(name, 1)}


def find_subjects(game: Game, players: Sequence[Player], bad: Collection[str]) -> Subjects:
    """They are told from the positions that these players reach."""
    bad = {*bad, *game.definition.meant_to_be_bad}
    moments = [each for player in players for each in wander(game, player, DECISIONS_SAMPLED, 0, 0)]
    states = np.concatenate([each.states for each in moments], dtype=game.state_type)
    offered = np.concatenate([each.counted.actions for each in moments])
    cards, picked = _priced_cards(game, states, offered, bad), _picked(game, states, offered)
    paid = {action: card for card in cards for action in card.paid_by}
    # The move that buys a card is that card's test. Playing it or giving it up is no subject.
    owned = {action for card in cards if card.is_bought for action in card.actions}
    options = []
    for name, actions in option_groups(game).items():
        if {*actions} <= owned:
            continue
        names = {game.option_names[each] for each in actions}
        card = next((paid[each] for each in actions if each in paid), None)
        faces = {game.action_cards[each] for each in actions} - {""}
        is_card = bool(faces)
        is_intended = any(
            each in game.definition.intended or flag_for(each) in game.definition.choices
            for each in names | faces
        )
        is_chosen = bool(card or (is_card and cards) or picked & {*actions} or is_intended)
        is_bad = (
            names <= bad
            or (is_card and faces <= bad)
            or (card is not None and card.is_meant_to_be_bad)
        )
        options.append(Option(name, tuple(actions), is_card, is_chosen and not is_bad, card))
    return Subjects(options, cards)


def _copies(game: Game) -> dict[str, list[int]]:
    copies: dict[str, list[int]] = {}
    for action, name in enumerate(game.option_names):
        copies.setdefault(name, []).append(action)
    return copies


def _priced_cards(
    game: Game, states: np.ndarray, offered: np.ndarray, bad: Collection[str]
) -> list[PricedCard]:
    if game.definition.costs is None:
        return []
    costs, actions = costs_in_play(game), card_actions(game)
    in_a_deck = game.definition.costs.copies(game.settings)
    dearest = max([*costs.values(), 1])
    paying = {name: _paying_actions(game, actions[name], dearest, states) for name in costs}
    # A move such as "buy the first card on offer" pays for many cards, and so stands for none.
    users = Counter(action for each in paying.values() for action in each)
    return [
        PricedCard(
            name=name,
            cost=cost,
            actions=tuple(actions[name]),
            copies=in_a_deck.get(name, len(actions[name])),
            paid_by=tuple(each for each in paying[name] if users[each] == 1),
            is_meant_to_be_bad=name in bad,
            is_within_reach=bool(np.isin(paying[name], offered).any()),
        )
        for name, cost in costs.items()
    ]


def _paying_actions(game: Game, card: list[int], dearest: int, states: np.ndarray) -> list[int]:
    """Those that are legal more often when the card is free than when it is the dearest."""
    assert game.definition.costs is not None
    if game.definition.costs.reprice is None:
        return []
    free, dear = (
        count_offers(game.repriced(dict.fromkeys(card, cost)), states) for cost in (0, dearest)
    )
    return [int(each) for each in np.flatnonzero(free > dear)]


def _picked(game: Game, states: np.ndarray, offered: np.ndarray) -> set[int]:
    picked: set[int] = set()
    for at in np.random.default_rng(0).permutation(len(states))[:DECISIONS_INSPECTED]:
        for action in {*offered[at].tolist()} - picked - {-1}:
            if game.definition.is_pick(states[at], game.rules, action):
                picked.add(action)
    return picked
