"""Magicians' checks and missions. docs/games/magicians.md has them in words, with our readings.

The designer gives no score: the reward is 1 for each success, less a penalty for being Taken Out,
so that spending the deck has a price.
"""

from deckwright.engine import cards
from deckwright.engine.chance import choose, pick
from deckwright.engine.contract import NOBODY, win
from deckwright.engine.jit import rare_rule, rule
from deckwright.engine.records import Record
from deckwright.games.magicians import character, extras, mc
from deckwright.games.magicians.character import PLAYABLE, off_suit_cap
from deckwright.games.magicians.settings import FIRST_CARD, MC_RANKS, TRAITS
from deckwright.games.magicians.state import (
    ACCEPT_PUSH,
    ALLY_STREAM,
    ARRANGING,
    BEGINNING,
    COVERING,
    DEALING,
    DECK_STREAM,
    DECLINE_PUSH,
    DISCARDING,
    HITTING,
    MC_DECK_SIZE,
    NAMING,
    NO_CARD,
    OPPOSED_STREAM,
    PREPARING,
    PUSHED,
    SHOWING,
    SPELLS,
    STAND,
    TIDYING,
    TRAIT_STREAM,
)


@rule
def ask(s: Record, r: Record, step: int, actor: int) -> None:
    s.step, s.actor, s.mover = step, actor, actor if r.duel else 0


@rule
def pay(s: Record, r: Record, amount: float) -> None:
    if not r.duel:
        s.reward[0] += amount
        s.reward[1] -= amount if r.mc.player else 0


@rule
def defences(s: Record, r: Record) -> cards.Cards:
    """The cards that a duel's defender could play under the caps."""
    suit = character.check_suit(s, r, s.party[1 - s.checker])
    playable: cards.Cards = PLAYABLE[suit, off_suit_cap(s, r)]
    return playable


@rule
def can_cover(s: Record, r: Record) -> bool:
    if not r.duel:
        return cards.count(s.mc_hand) > 0
    hand = s.party[1 - s.checker].hand
    return (cards.count_common(hand, defences(s, r)) if s.tied else cards.count(hand)) > 0


@rule
def cover(s: Record, r: Record, chance: Record) -> None:
    """The other side plays a face-down card."""
    ask(s, r, HITTING, s.checker)
    if r.duel:
        if can_cover(s, r):
            ask(s, r, COVERING, 1 - s.checker)
    elif r.mc.player:
        s.step, s.mover = COVERING, 1
    else:
        s.face_down = mc.take_by_style(s, r, chance, False)


@rule
def begin_check(s: Record, r: Record, chance: Record) -> None:
    s.checker = (s.checker + 1) % r.party_size
    while s.party[s.checker].taken_out:
        s.checker = (s.checker + 1) % r.party_size
    c = s.party[s.checker]
    if not r.duel:
        mc.draw_up(s, r, chance)
    s.trait, s.actor = pick(chance, TRAIT_STREAM, len(TRAITS)), s.checker
    s.suit = character.check_suit(s, r, c)
    character.begin_total(s, r, c)
    s.opposed = r.duel or (r.opposed > 0 and choose(chance, OPPOSED_STREAM, r.opposed_odds) == 1)
    s.shown = r.npc_trait if s.opposed else 0
    if r.duel:
        character.begin_total(s, r, s.party[1 - s.checker])
        s.shown = s.party[1 - s.checker].total
    elif not s.opposed and r.mc.player:
        s.step, s.mover = SHOWING, 1
        return
    elif not s.opposed:
        mc.show(s, r, mc.take_by_style(s, r, chance, True))
    cover(s, r, chance)


@rare_rule
def settle(s: Record, r: Record, chance: Record, c: Record, succeeded: bool, loss: int) -> None:
    if character.settle(r, c, chance, succeeded, loss):
        pay(s, r, -r.taken_out_penalty)


@rule
def conclude(s: Record, r: Record, chance: Record, c: Record, won: bool, cost: int) -> None:
    """The end of a check for one who made it, or who defended in a duel."""
    c.successes += 1 if won else 0
    if s.trait == SPELLS and not won:
        cards.pour(c.pile, c.discards)
        c.pile_run = 0
    settle(s, r, chance, c, won, cost + (0 if won else r.fail_damage))


@rule
def finish_check(s: Record, r: Record, chance: Record, succeeded: bool) -> None:
    c, cost = s.party[s.checker], r.spell_cost if s.trait == SPELLS else 0
    s.last_result[0], s.last_result[2] = succeeded, s.shown
    s.last_result[1], s.last_result[3] = character.standing_total(r, c), s.last_shown
    pay(s, r, 1.0 if succeeded else 0.0)
    conclude(
        s, r, chance, c, succeeded, cost + (r.push_cost if succeeded and s.step == PUSHED else 0)
    )
    if r.duel:
        conclude(s, r, chance, s.party[1 - s.checker], not succeeded, 0)
    elif s.helper:
        settle(s, r, chance, extras.ally(s, r, int(s.helper)), succeeded, 0)
    mc.clear_table(s, not succeeded)
    s.tied = s.has_hit = s.used_skill = s.used_class = False
    s.turn, s.check, s.helper, s.step = s.turn + 1, s.check + 1, 0, TIDYING


@rare_rule
def show_defence(s: Record, r: Record) -> None:
    defender = s.party[1 - s.checker]
    suit = character.check_suit(s, r, defender)
    s.last_hidden = character.worth_of(s, r, defender, s.face_down, suit)
    character.add_to_total(defender, s.face_down, s.last_hidden)
    character.lay_down(defender, s.face_down)
    s.shown = character.standing_total(r, defender)


@rule
def stand(s: Record, r: Record, chance: Record) -> int:
    """Show the face-down card. It gives 1 for a success, -1 for a failure, or 0 if play goes on."""
    c, s.last_shown = s.party[s.checker], s.face_down
    if not r.duel:
        s.last_hidden = mc.show(s, r, s.face_down)
    elif s.face_down != NO_CARD:
        show_defence(s, r)
    s.face_down, margin = NO_CARD, character.standing_total(r, c) - s.shown
    if character.is_bust(r, c):
        return -1
    if margin > 0 or (r.duel and character.is_bust(r, s.party[1 - s.checker])):
        return 1
    if margin < 0:
        return -1
    s.tied = True
    if not s.opposed:
        s.step = PUSHED
    elif can_cover(s, r):
        cover(s, r, chance)
    else:
        return 1
    return 0


@rule
def anyone_is_in(s: Record, r: Record) -> bool:
    found = False
    for place in range(r.party_size):
        found |= not s.party[place].taken_out
    return found


@rare_rule
def end_duel(s: Record) -> None:
    first, second = s.party[0], s.party[1]
    lead = first.successes - second.successes
    if first.taken_out or second.taken_out:
        lead = int(second.taken_out) - int(first.taken_out)
    s.mover = NOBODY
    if lead:
        win(s, 0 if lead > 0 else 1)


@rule
def tidy(s: Record, r: Record, chance: Record) -> None:
    """After a check: any discarding, then the next check, the next mission or the end."""
    c = s.party[s.checker]
    if r.duel and (s.party[0].taken_out or s.party[1].taken_out or s.check == r.checks):
        end_duel(s)
    elif cards.count(c.hand) > r.hand_limit and not c.taken_out:
        ask(s, r, DISCARDING, s.checker)
    elif s.check < r.checks and anyone_is_in(s, r):
        s.step = BEGINNING
    elif s.mission + 1 == r.missions:
        s.mover = NOBODY
    else:
        for place in range(r.party_size):
            character.rest(r, s.party[place], chance)
        s.mission, s.check, s.actor, s.step = s.mission + 1, 0, 0, DEALING


@rare_rule
def deal(s: Record, r: Record, chance: Record, ready: bool) -> None:
    """The actor's first hand of a mission, once they are ready, and then the next character's."""
    c = s.party[s.actor]
    if r.wizard and not ready and not c.taken_out:
        spare = cards.count(c.shuffled) - r.hand_limit
        if cards.count(c.prepared) < r.prepared and spare > 0:
            ask(s, r, PREPARING, s.actor)
            return
    if not c.taken_out:
        character.draw(r, c, chance, r.hand_limit)
    if s.actor + 1 < r.party_size:
        s.actor, s.step = s.actor + 1, DEALING
    else:
        s.checker, s.step = r.party_size - 1, TIDYING


@rare_rule
def go_on(s: Record, r: Record, chance: Record) -> None:
    """Through the steps that need no decision."""
    while s.mover != NOBODY and s.step >= DEALING:
        if s.step == TIDYING:
            tidy(s, r, chance)
        elif s.step == BEGINNING:
            begin_check(s, r, chance)
        else:
            deal(s, r, chance, False)


def start(s: Record, r: Record, chance: Record) -> None:
    for place in range(r.party_size):
        cards.fill(s.party[place].shuffled, r.deck_size)
        s.party[place].stream = ALLY_STREAM + place - 1 if place else DECK_STREAM
    cards.fill(s.mc_deck, MC_DECK_SIZE)
    s.face_down, s.step = NO_CARD, DEALING
    go_on(s, r, chance)


@rare_rule
def offer_in_other_steps(s: Record, r: Record, options: Record) -> None:
    c = s.party[s.actor]
    if s.step == PUSHED:
        cards.offer(options, ACCEPT_PUSH)
        cards.offer(options, DECLINE_PUSH)
    elif s.step in (ARRANGING, NAMING):
        extras.offer_omens(s, options)
    elif s.step == PREPARING:
        cards.offer_each(options, FIRST_CARD, c.shuffled)
        cards.offer(options, r.first.ready)
    elif s.step == DISCARDING:
        cards.offer_each(options, FIRST_CARD, c.hand)
    elif r.duel:
        cards.offer_common(options, FIRST_CARD, c.hand, defences(s, r))
        if options.count == 0:
            cards.offer_each(options, FIRST_CARD, c.hand)
    else:
        for rank in range(MC_RANKS):
            held = cards.count_common(s.mc_hand, mc.OF_RANK[rank])
            cards.offer(options, r.first.mc + rank, held > 0)


def legal(s: Record, r: Record, options: Record) -> None:
    if s.step != HITTING:
        offer_in_other_steps(s, r, options)
        return
    cards.offer(options, STAND)
    playable = PLAYABLE[s.suit, off_suit_cap(s, r)]
    cards.offer_common(options, FIRST_CARD, s.party[s.checker].hand, playable)
    if r.has_extras:
        extras.offer_extras(s, r, options)


@rare_rule
def play_in_other_steps(s: Record, r: Record, chance: Record, action: int) -> None:
    c, card = s.party[s.actor], action - FIRST_CARD
    if s.step in (ARRANGING, NAMING):
        extras.play_omen(s, r, chance, card)
    elif s.step == PREPARING:
        if card < r.deck_size:
            cards.move(card, c.shuffled, c.prepared)
        deal(s, r, chance, card >= r.deck_size)
    elif s.step == DISCARDING:
        cards.move(card, c.hand, c.discards)
        cards.remove(c.known, card)
        s.step = TIDYING
    elif s.step == SHOWING:
        mc.show(s, r, mc.take_rank(s, action - r.first.mc))
        s.step = COVERING
    else:
        if r.duel:
            cards.remove(c.hand, card)
        s.face_down = card if r.duel else mc.take_rank(s, action - r.first.mc)
        ask(s, r, HITTING, s.checker)


def play(s: Record, r: Record, chance: Record, action: int) -> None:
    if action < FIRST_CARD:
        result = stand(s, r, chance) if action == STAND else 1 if action == ACCEPT_PUSH else -1
        if result:
            finish_check(s, r, chance, result > 0)
    elif s.step != HITTING:
        play_in_other_steps(s, r, chance, action)
    elif action >= r.first.skill:
        extras.play_extra(s, r, chance, action)
    else:
        c, card, s.has_hit = s.party[s.checker], action - FIRST_CARD, True
        character.add_to_total(c, card, character.worth_of(s, r, c, card, s.suit))
        character.lay_down(c, card)
        return
    go_on(s, r, chance)
