"""Writing the statements that list the options of one call that asks."""

import ast

from deckwright.compiler.syntax import expression, statements
from deckwright.kit import actions
from deckwright.kit.card_game import CardGame
from deckwright.kit.card_sources import LARGEST_STAT
from deckwright.kit.sequential import asking
from deckwright.kit.sequential.asks import OPTION, Ask
from deckwright.kit.sequential.program import Choice

Block = list[ast.stmt]

_TYPES = {
    asking.choose_card: actions.CARD,
    asking.choose_seat: actions.SEAT,
    asking.choose_whether: actions.YES,
    asking.choose_hero: actions.HERO,
}


class OfferWriter:
    def __init__(self, game: CardGame, choices: list[Choice]) -> None:
        self._game, self._choices = game, choices

    def number_of(self, ask: Ask) -> int:
        return [each.name for each in self._choices].index(ask.name)

    def statements(self, ask: Ask) -> Block:
        like, has_own_order = ask.call, self._game.own_actions is not None
        offers = self._tested(ask)
        moves = [] if ask.function is asking.choose_move else self._moves(ask)
        # An author's own actions usually begin with the moves, and sorting is then soon done.
        lines = [*moves, *offers] if has_own_order else [*offers, *moves]
        for use in ask.uses:
            when = use.given.get("when") or expression("True", like)
            lines += statements("if WHEN:\n    BODY", like, WHEN=when, BODY=self._tested(use))
        if ask.is_optional or ask.may_lack_options:
            optional = ask.given.get("optional") or expression(str(ask.is_optional), like)
            template = f"offer_nothing_(options_, r, {self.number_of(ask)}, bool(OPTIONAL))"
            lines += statements(template, like, OPTIONAL=optional)
        # One place that is no row gives its cards in the order of their actions.
        if has_own_order or len(ask.places) > 1 or self._has_rows(ask) or ask.moves or ask.uses:
            lines += statements("sort_options_(options_)", like)
        if has_own_order:
            lines += statements("check_numbered_(options_, r)", like)
        return lines

    def _has_rows(self, ask: Ask) -> bool:
        return bool(self._choices[self.number_of(ask)].rows(self._game.parts))

    def _moves(self, ask: Ask) -> Block:
        number, lines = self.number_of(ask), list[ast.stmt]()
        for name, is_legal in ask.moves.items():
            move = self._choices[number].words.index(name)
            template = f"offer_move_(options_, r, {number}, {move}, bool(TEST))"
            lines += statements(template, ask.call, TEST=is_legal)
        return lines

    def _candidates(self, ask: Ask) -> Block:
        """Its options before `where` and `if_able` have narrowed them."""
        like = ask.call
        if ask.function is asking.choose_move:
            return self._moves(ask)
        if ask.function is asking.choose_number:
            ends = {"LOW": ask.given["low"], "HIGH": ask.given["high"]}
            return statements("offer_numbers_(options_, s, r, LOW, HIGH)", like, **ends)
        if not ask.places:
            return statements(f"offer_type_(options_, s, r, {_TYPES[ask.function]})", like)
        template = f"offer_place_(options_, s, r, {self.number_of(ask)}, PLACE)"
        return [line for place in ask.places for line in statements(template, like, PLACE=place)]

    def _tested(self, ask: Ask) -> Block:
        lines = [*statements("first_ = options_.count", ask.call), *self._candidates(ask)]
        value = "offered_value_(options_, s, r, at_)"
        if ask.places and not self._has_rows(ask):
            value = f"offered_card_(options_, r, {self.number_of(ask)}, at_)"
        if test := ask.test:
            template = f"""
                offered_, options_.count = options_.count, first_
                for at_ in range(first_, offered_):
                    {OPTION} = {value}
                    offer_again_(options_, at_, bool(TEST))
            """
            lines += statements(template, ask.call, TEST=test)
        if duty := ask.duty:
            template = f"""
                offered_, options_.count, most_ = options_.count, first_, {-LARGEST_STAT}
                for at_ in range(first_, offered_):
                    {OPTION} = {value}
                    most_ = offer_if_most_(options_, first_, at_, int(DUTY), most_)
            """
            lines += statements(template, ask.call, DUTY=duty)
        return lines
