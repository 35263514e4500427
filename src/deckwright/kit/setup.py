"""A declared game under particular settings: its layout, actions and view, and its packed rules."""

import functools
from typing import Any

import numpy as np

from deckwright.engine.definition import MOST_ACTIONS, MOST_SLICES
from deckwright.engine.settings import Settings
from deckwright.kit import actions, view
from deckwright.kit.actions import Action
from deckwright.kit.additions import OwnActions, OwnObservation
from deckwright.kit.blueprint import Blueprint
from deckwright.kit.card_sources import MOST_CARDS, padded, told_apart
from deckwright.kit.layout import MOST_PLACES, Layout
from deckwright.kit.sequential.numbering import number_actions
from deckwright.kit.words import MOST_WORDS
from deckwright.support.errors import InputError, check_range

# A stat has a 0 for NO_CARD, for an unseen card and for each word, which counts from the end.
STAT_LENGTH = actions.UNSEEN_CARD + 3 + MOST_WORDS


class Setup:
    def __init__(
        self,
        blueprint: Blueprint,
        settings: Settings,
        observation: OwnObservation | None,
        own_actions: OwnActions | None,
    ) -> None:
        self.layout = layout = Layout(blueprint, settings)
        self._own_actions = own_actions
        self._choice_rules: dict[str, Any] = {}
        if blueprint.program:
            listed = own_actions.listed(settings) if own_actions else None
            self.actions, self._choice_rules = number_actions(blueprint.program, layout, listed)
        else:
            cards = enumerate(layout.kinds.names)
            self.actions = [Action(name, actions.CARD, value=n, card=name) for n, name in cards]
            self.actions += [Action(name, actions.WORD) for name in blueprint.moves]
        if len(self.actions) > MOST_ACTIONS:
            raise InputError(
                f"The game has {len(self.actions):,} options in all, over the limit of "
                f"{MOST_ACTIONS:,}. Choices of the same name share theirs, so use fewer names."
            )
        self.option_names = [each.name for each in self.actions]
        self.action_names = told_apart(self.option_names)
        if observation is None:
            self.slices, self._view = view.plan_view(layout)
        else:
            slices = observation.slices
            self.slices, self._view = list(slices(settings) if callable(slices) else slices), []
        check_range("The number of parts of the observation", len(self.slices), 1, MOST_SLICES)
        check_range("The number of things to observe", len(self._view), 0, view.MOST_VIEW_ROWS)

    @property
    def most_options(self) -> int:
        program, own = self.layout.blueprint.program, self._own_actions
        if own and own.most_at_once:
            return own.most_at_once(self.layout.settings)
        if program is None:
            return len(self.actions)
        sizes = self._choice_rules["action_counts_"].sum(axis=1)
        uses = sum(size for size, each in zip(sizes, program.choices, strict=True) if each.is_a_use)
        return min(int(sizes.max() + uses), len(self.actions))

    @functools.cached_property
    def rules(self) -> dict[str, Any]:
        """What the rules read besides the author's settings. No shape depends on a table."""
        layout, blueprint, kinds = self.layout, self.layout.blueprint, self.layout.kinds
        length = STAT_LENGTH if blueprint.program else len(self.actions) + 1
        numbers = [*kinds.numbers.values(), [0] * layout.size]
        families = [
            *(kinds.stats[name] for name in blueprint.cards.family_stats),
            [0] * layout.size,
        ]
        copies = padded(kinds.copies, length)
        is_named = "copies" not in type(layout.settings).model_fields
        return {
            **{name: padded(values, length) for name, values in kinds.stats.items()},
            **({"copies": copies} if is_named else {}),
            **kinds.more_rules,
            **self._choice_rules,
            **self._place_rules(),
            "cards": layout.size,
            "copies_": copies,
            "has_twins_": view.has_twins(layout),
            "is_listed_in_order_": kinds.order == sorted(kinds.order),
            "listed_cards_": padded(kinds.order, MOST_CARDS),
            "listed_at_": padded(layout.listed_at, MOST_CARDS),
            "stats_": padded(np.transpose(numbers), length, np.int32),
            "plain_stats_": len(blueprint.cards.plain_stats),
            "families_": padded(np.transpose(families), MOST_CARDS, np.int32),
            "action_count_": len(self.actions),
            "actions_": padded([each.packed() for each in self.actions], MOST_ACTIONS),
            "view_rows_": len(self._view),
            "view_": padded(np.reshape(self._view, (-1, 3)), view.MOST_VIEW_ROWS),
            "owner_of_": layout.owner_table(),
            "tally_offsets_": layout.tally_offsets(),
            "blank_": layout.blank(),
        }

    def _place_rules(self) -> dict[str, Any]:
        layout = self.layout
        owners = [
            sum(1 << seat for seat in layout.owning_seats(spot.name, spot.owner))
            for spot in layout.spots
        ]
        return {
            "place_count_": len(layout.spots),
            "place_offsets_": padded([spot.offset for spot in layout.spots], MOST_PLACES),
            "place_owners_": padded(owners, MOST_PLACES),
        }
