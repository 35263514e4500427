"""What translated rules call to put a choice to a seat, list its options and take its answer."""

import numpy as np

from deckwright.compiler.decorators import inline, noinline
from deckwright.compiler.faults import RulesError
from deckwright.compiler.intrinsics import address_of
from deckwright.engine.definition import MOST_ACTIONS
from deckwright.engine.records import Record
from deckwright.engine.tabletop import cards, events, knowledge, places
from deckwright.kit import actions
from deckwright.kit.actions import CARD, NOTHING, NUMBER, POSITION, SEAT, TYPE, VALUE
from deckwright.kit.addresses import place_of
from deckwright.kit.seating import check_seat, is_in
from deckwright.kit.steps import note_choice
from deckwright.kit.verbs.offering import offer
from deckwright.kit.verbs.reading import NO_CARD

# The columns of `s.sealed_`. The first three are stored plus 1, so that zeros mean no answer.
SEALED_ACTION, SEALED_ANSWER, SEALED_SEEN, SEALED_IS_PRIVATE = range(4)


@inline
def begin_choice(s: Record, seat: int, choice: int) -> None:
    check_seat(s, seat)
    s.mover, s.choice_, s.is_private_, s.market_ = seat, choice, 0, 0


@inline
def look_at(s: Record, place: Record) -> int:
    """To choose a card by its name, the mover must see the place. It gives the number of cards."""
    if place.form < places.ROW and place.seen_by != places.EVERYONE:
        s.is_private_ = 1
        if not knowledge.sees(place.seen_by, s.mover):
            knowledge.show_all(place, 1 << s.mover)
    if place.form == places.MARKET and s.market_ == 0:
        s.market_ = (address_of(place) - address_of(s)) // 8
    return int(place.size)


@inline
def pause(s: Record, site: int, size: int, is_sealed: int) -> bool:
    """A choice is skipped only where everyone can see that there are no cards to choose from.

    Otherwise it is asked even if it has one option, since to skip it would give that away.
    """
    s.answer_ = NO_CARD
    if size > 0:
        s.site_, s.is_sealed_ = site, is_sealed
    return bool(size > 0 or s.ended_)


@inline
def offer_place(options: Record, s: Record, r: Record, choice: int, place: Record) -> None:
    if place.form >= places.ROW:
        _offer_row(options, s, r, choice, place)
        return
    first, offered = r.first_card_[choice], options.count
    if offered + r.cards > MOST_ACTIONS:
        raise RulesError("More than 1,024 options were offered at once.")
    if r.is_listed_in_order_:
        if r.cards <= cards.WORD:
            cards.offer_each(options, first, places.first_word_of(place))
        else:
            cards.offer_each(options, first, places.kinds_of(place))
        return
    bag = places.bag_of(place)
    for listed in range(r.cards):  # In rising order, and with no branch.
        options.actions[np.uint64(offered)] = first + listed
        offered += int(bag[np.uint64(r.listed_cards_[np.uint64(listed)])] > 0)
    options.count = offered


@noinline
def _offer_row(options: Record, s: Record, r: Record, choice: int, place: Record) -> None:
    action = r.first_action_[choice, POSITION]
    row = place_of(s, r, r.actions_[action, actions.ROW], s.mover)
    while row.index != place.index:
        action += int(row.room)
        row = place_of(s, r, r.actions_[action, actions.ROW], s.mover)
    is_by_name = address_of(place) == address_of(s) + 8 * s.market_
    for position in range(place.lined):
        card = places.card_at(place, position)
        if is_by_name and card == actions.first_copy(place, places.kind_of(card)):
            offer(options, r.first_card_[choice] + r.listed_at_[places.kind_of(card)])
        else:
            offer(options, action + position)


@inline
def offered_card(options: Record, r: Record, choice: int, at: int) -> int:
    """`offered_value` in a choice from places that are no rows."""
    listed = options.actions[np.uint64(at)] - r.first_card_[choice]
    return int(listed if r.is_listed_in_order_ else r.listed_cards_[np.uint64(listed)])


@inline
def offered_value(options: Record, s: Record, r: Record, at: int) -> int:
    """What the option in this position stands for, to be tested by `where`."""
    action = np.uint64(options.actions[np.uint64(at)])
    if r.actions_[action, TYPE] == CARD and s.market_ == 0:
        return int(r.actions_[action, VALUE])
    return _value_of(s, r, options.actions[at])


@noinline
def _value_of(s: Record, r: Record, action: int) -> int:
    return actions.option_value(s, r, action)


@inline
def offer_again(options: Record, at: int, is_legal: bool) -> None:
    options.actions[np.uint64(options.count)] = options.actions[np.uint64(at)]
    options.count += int(is_legal)


@inline
def offer_if_most(options: Record, first: int, at: int, duty: int, most: int) -> int:
    """Keep only the options with the most duty so far, and give that. It has no branch."""
    options.count = first + (options.count - first) * int(duty <= most)
    offer_again(options, at, duty >= most)
    return max(duty, most)


@inline
def is_telling(s: Record, place: Record) -> bool:
    """Whether knowledge is being kept, and a card has just been chosen from this hidden place."""
    is_hidden = place.form < places.ROW and place.seen_by != places.EVERYONE
    return bool(s.tabletop_.tracks and is_hidden and s.answer_ >= 0)


@inline
def no_kinds(s: Record) -> np.ndarray:
    return np.zeros(int(s.tabletop_.set_words), np.int64)


@inline
def include_if(kinds: np.ndarray, kind: int, is_included: bool) -> None:
    if is_included:
        cards.add(kinds, kind)


@inline
def show_lacking(place: Record, kinds: np.ndarray) -> None:
    if cards.count(kinds):
        knowledge.show_count(place, kinds)


@inline
def offer_type(options: Record, s: Record, r: Record, kind: int) -> None:
    """Each of the choice's actions of one type, but for absent cards and seats that are out."""
    first = r.first_action_[s.choice_, kind]
    for action in range(first, first + r.action_counts_[s.choice_, kind]):
        if kind == CARD:
            offer(options, action, r.copies_[r.actions_[action, VALUE]] > 0)
        else:
            offer(options, action, kind != SEAT or is_in(s, actions.option_value(s, r, action)))


@inline
def offer_numbers(options: Record, s: Record, r: Record, low: int, high: int) -> None:
    first = max(r.first_action_[s.choice_, NUMBER], 0)
    lowest = r.actions_[first, VALUE]
    if low <= high and (low < lowest or high >= lowest + r.action_counts_[s.choice_, NUMBER]):
        raise RulesError("choose_number offered a number under 0 or over its `most`.")
    for number in range(low, high + 1):
        offer(options, first + number - lowest)


@inline
def offer_move(options: Record, r: Record, choice: int, move: int, is_legal: bool) -> None:
    options.actions[np.uint64(options.count)] = r.move_actions_[choice, move]
    options.count += int(is_legal)


@inline
def offer_nothing(options: Record, r: Record, choice: int, is_optional: bool) -> None:
    if (is_optional or options.count == 0) and r.action_counts_[choice, NOTHING]:
        offer(options, r.first_action_[choice, NOTHING])


@inline
def _answer_of(s: Record, r: Record, action: int) -> int:
    """For a position it is the true card, even one that the mover cannot see."""
    if r.actions_[action, TYPE] == POSITION:
        row = place_of(s, r, r.actions_[action, actions.ROW], s.mover)
        return places.card_at(row, r.actions_[action, VALUE])
    return actions.option_value(s, r, action)


@inline
def _tell(s: Record, action: int, seen_by: int, is_sealed: int) -> None:
    knowledge.witness(s.tabletop_, seen_by, events.CHOSE << 16 | s.mover, action, 1)
    events.report(events.CHOSE, s.mover, events.NOWHERE, action, is_sealed, seen_by)


@inline
def _announce(s: Record, action: int, answer: int, seen: int, is_private: int) -> None:
    note_choice(s, answer if answer < places.PIECE else NO_CARD)
    _tell(s, action, 1 << s.mover if is_private else places.EVERYONE, 0)
    if len(s.last_answers_) > 1:
        s.last_answers_[s.choice_] = seen + 1


@inline
def _is_private(s: Record, r: Record, action: int) -> int:
    return int(s.is_private_) if r.actions_[action, TYPE] == CARD else 0


@inline
def _answer_as_seen(s: Record, r: Record, action: int) -> int:
    """What a spectator sees of the answer, which is all that `last_choice` may give."""
    if r.actions_[action, TYPE] == POSITION:
        row = place_of(s, r, r.actions_[action, actions.ROW], s.mover)
        return actions.card_as_seen(row, r.actions_[action, VALUE], s.seats_)
    return NO_CARD if _is_private(s, r, action) else actions.option_value(s, r, action)


@noinline
def seal(s: Record, r: Record, action: int) -> None:
    sealed = s.sealed_[s.mover]
    sealed[SEALED_ACTION], sealed[SEALED_ANSWER] = action + 1, _answer_of(s, r, action) + 1
    sealed[SEALED_SEEN] = _answer_as_seen(s, r, action) + 1
    sealed[SEALED_IS_PRIVATE] = _is_private(s, r, action)


@noinline
def unseal(s: Record, seat: int, choice: int) -> int:
    sealed = s.sealed_[seat]
    action, answer = sealed[SEALED_ACTION] - 1, sealed[SEALED_ANSWER] - 1
    if action >= 0:
        s.mover, s.choice_ = seat, choice
        _announce(s, action, answer, sealed[SEALED_SEEN] - 1, sealed[SEALED_IS_PRIVATE])
    for column in range(len(sealed)):
        sealed[column] = 0
    return int(answer)


@inline
def take_plain_answer(s: Record, r: Record, action: int) -> None:
    """`take_answer` in a game with no rows, no choices of seats and no answers to keep."""
    if s.tabletop_.route < places.BARE or events.is_heard():
        take_answer(s, r, action)
    else:
        s.answer_, s.use_ = (
            r.actions_[np.uint64(action), VALUE],
            r.actions_[np.uint64(action), actions.USE],
        )
        s.site_ = 0


@noinline
def take_answer(s: Record, r: Record, action: int) -> None:
    if s.is_sealed_:
        seal(s, r, action)
        _tell(s, action, 1 << s.mover, 1)
    else:
        s.answer_, s.use_ = _answer_of(s, r, action), actions.option_use(r, action)
        seen = _answer_as_seen(s, r, action) if len(s.last_answers_) > 1 else NO_CARD
        _announce(s, action, s.answer_, seen, _is_private(s, r, action))
    s.site_ = s.is_sealed_ = 0
