"""A mission of blackjack-like Trait checks, in which your deck is also your life.

You have a 52-card deck, a hand, a level and five traits: Tough (clubs), Cool (spades), Quick
(diamonds), Charm (hearts) and Spells. The MC has two decks with four jokers, and holds twice as
many cards. It replaces what it plays, and reshuffles when its deck runs out.

A check tests one trait at random. The MC plays one card face up and one face down. Your total
starts at the trait's score. You Hit (play a card) as often as you like, and then Stand.

A card of the trait's suit has a cap of 11. Any other has a cap of the trait's score less 1, but at
least 2. A number is worth itself, and cannot be played if that is over the cap. A jack, queen or
king is worth your level, up to the cap. An ace is worth 11 if the cap is 11, and otherwise 1. The
MC's aces are worth 11, and its face cards and jokers are worth the `difficulty`.

The face-down card is then shown. A higher total succeeds, and your cards go under your deck, to be
drawn in the order played. A lower total fails, and they are discarded. A tie is a Push: you may
succeed at a cost, or fail.

Cards then come off the top of your deck, face up: `fail_damage` for a failure, `push_cost` for an
accepted Push, and `spell_cost` more for any Spells check. You draw up to the hand limit, even after
the last check. If you cannot, you are Taken Out, which ends the mission. The reward is 1 for each
success, less `taken_out_penalty` for being Taken Out.
"""

from deckwright import kit
from deckwright.games.magicians import cards, classes, defence
from deckwright.games.magicians.cards import SPELLS, draw, standing_total, worth_in_the_check
from deckwright.games.magicians.settings import (
    HIGHEST_SCORE,
    LOWEST_SCORE,
    MOST_ALLIES,
    TRAITS,
    MagiciansSettings,
)
from deckwright.kit import Record, count, use

TRAIT_COUNT = len(TRAITS)
SKILL, AUGURY = "draw by the skill", "read the omens"
ACCEPT, DECLINE = "accept the push", "decline the push"
HELP = "have ally 1 add", "have ally 2 add", "have ally 3 add"
FAILURE, TIE, SUCCESS = range(3)


def reward_range(settings: MagiciansSettings) -> tuple[float, float]:
    if settings.duel:
        return -1, 1
    penalties = settings.taken_out_penalty * settings.party_size if settings.life_force else 0
    return -penalties * settings.missions, settings.checks * settings.missions


game = kit.CardGame(
    title="Magicians: Urban Fantasy",
    cards=cards.cards_of,
    state=cards.STATE,
    settings=MagiciansSettings,
    seats=range(1, MOST_ALLIES + 2),
    players=lambda settings: settings.seats,
    cooperative=lambda settings: settings.has_a_party_of_players,
    characters=kit.Characters(MOST_ALLIES + 2, MagiciansSettings.characters),
    rewards=reward_range,
    turn_name="check",
    intended=["stand"],
    choices={"is_hit": "Hit or Stand"},
    free_numbers=False,
    pictures=[kit.Picture("Hits, rather than Stand", "total", "mc_shown", {"is_hit": 1})],
)


def rules(s: Record, r: Record, chance: Record) -> None:
    set_up(s, r)
    for me in range(r.party_size if r.trait_points else 0):
        buy_traits(s, r, me)
    while True:
        draw_first_hands(s, r, chance)
        while s.check < r.checks and anyone_is_in(s, r):
            make_a_check(s, r, chance)
        if s.mission + 1 == r.missions:
            kit.finish(s)
        for me in range(r.party_size):
            cards.rest(s, r, chance, me)
        s.mission, s.check = s.mission + 1, 0


def set_up(s: Record, r: Record) -> None:
    for me in range(r.party_size):
        kit.fill(s.deck[me], r.deck_size)
    for card in range(r.deck_size, r.deck_size if r.duel else r.cards):
        kit.put(card, s.deck[r.party_size], r.copies[card])


def buy_traits(s: Record, r: Record, me: int) -> None:
    s.actor, s.points_left = me, r.trait_points
    for trait in range(TRAIT_COUNT):
        s.trait, later = trait, TRAIT_COUNT - 1 - trait
        low = max(LOWEST_SCORE, s.points_left - later * HIGHEST_SCORE)
        high = min(HIGHEST_SCORE, s.points_left - later * LOWEST_SCORE)
        score = kit.choose_number(s, r.seat_of[me], "buy a score of", low, high, most=HIGHEST_SCORE)
        (s.tough, s.cool, s.quick, s.charm, s.spells)[trait][me] = score
        s.points_left -= score


def draw_first_hands(s: Record, r: Record, chance: Record) -> None:
    for me in range(r.party_size):
        s.actor = me
        if not s.taken_out[me]:
            if r.wizard:
                classes.prepare_cards(s, r, me)
            draw(s, r, chance, me, r.hand_limit)
    s.checker = r.party_size - 1


def anyone_is_in(s: Record, r: Record) -> bool:
    out = 0
    for me in range(r.party_size):
        out += s.taken_out[me]
    return bool(out < r.party_size)


def ally(s: Record, r: Record, places_after: int) -> int:
    return int((s.checker + places_after) % r.party_size) if r.party_size > 1 else 0


def make_a_check(s: Record, r: Record, chance: Record) -> None:
    begin_check(s, r, chance)
    if not s.opposed:
        defence.play_face_up(s, r, chance)
    result, cost = TIE, 0
    while result == TIE:
        if r.duel or r.mc.player:
            defence.play_face_down(s, r)
        while hit_or_stand(s, r, chance, s.checker):
            pass
        if r.is_a_party:
            ask_for_help(s, r)
        result = show_down(s, r, chance)
        if result == TIE and not s.opposed:
            is_accepted = (
                kit.choose_move(s, r.seat_of[s.checker], "answer a Push", (ACCEPT, DECLINE))
                == ACCEPT
            )
            result, cost = (SUCCESS, r.push_cost) if is_accepted else (FAILURE, 0)
        elif result == TIE and not defence.can_cover_a_tie(s, r):
            result = SUCCESS
    finish_check(s, r, chance, result == SUCCESS, cost)
    while count(s.hand[s.checker]) > r.hand_limit and not s.taken_out[s.checker]:
        card = kit.choose_card(s, r.seat_of[s.checker], "discard", s.hand[s.checker])
        kit.move(card, s.hand[s.checker], s.discards[s.checker])


def begin_check(s: Record, r: Record, chance: Record) -> None:
    s.checker = ally(s, r, 1)
    while s.taken_out[s.checker]:
        s.checker = ally(s, r, 1)
    me, them = s.checker, defence.defender_of(s, r)
    if not r.duel:
        draw(s, r, chance, them, 2 * r.hand_limit - count(s.hand[them]))
    s.trait, s.actor = kit.pick(chance, TRAIT_COUNT, cards.TRAIT_STREAM), me
    s.suit, s.cap = cards.suit_for(s, r, me), cards.cap_for(s, r, me)
    cards.begin_total(s, r, me)
    s.opposed = r.duel or (
        r.opposed > 0 and kit.pick_weighted(chance, r.opposed_odds, cards.OPPOSED_STREAM) == 1
    )
    s.against = r.npc_trait if s.opposed else 0
    if r.duel:
        cards.begin_total(s, r, them)
        s.against = s.total[them]


def is_playable(s: Record, r: Record, seat: int, card: int) -> bool:
    # The bars join these with no branch, which is quicker here.
    return bool((r.suit[card] == s.suit) | (r.rank[card] <= s.cap) | (r.rank[card] > 10))


def can_help(s: Record, r: Record, places_after: int) -> bool:
    return not s.helper and not s.taken_out[ally(s, r, places_after)]


def hit_or_stand(s: Record, r: Record, chance: Record, me: int) -> bool:
    """It is false once the character Stands."""
    choice = kit.choose_card(
        s,
        r.seat_of[me],
        "play",
        s.hand[me],
        where=is_playable,
        moves={
            "stand": True,
            SKILL: r.skilled[s.trait] and not s.used_skill and cards.cards_to_draw(s, r, me) > 0,
            AUGURY: classes.may_read_the_omens(s, r, me),
        },
        also=[
            use("cast", s.prepared_cards[me], when=r.wizard and s.trait == SPELLS),
            use("pile", s.hand[me], classes.fits_the_pile, when=classes.may_pile(s, r)),
            use(
                "have ally 1 add",
                s.hand[ally(s, r, 1)],
                is_playable,
                r.helpers >= 1 and can_help(s, r, 1),
            ),
            use(
                "have ally 2 add",
                s.hand[ally(s, r, 2)],
                is_playable,
                r.helpers >= 2 and can_help(s, r, 2),
            ),
            use(
                "have ally 3 add",
                s.hand[ally(s, r, 3)],
                is_playable,
                r.helpers >= 3 and can_help(s, r, 3),
            ),
        ],
    )
    if choice == "stand":
        return False
    if choice == SKILL:
        s.used_skill = True
        draw(s, r, chance, me, 1)
    elif choice == AUGURY:
        classes.read_the_omens(s, r, chance, me)
    elif kit.chosen_use(s) == "pile":
        classes.add_to_the_pile(s, r, me, choice)
    else:
        hit(s, r, helper_in(kit.chosen_use(s)), choice)
    return True


def helper_in(chosen_use: Record) -> int:
    """How far after the checker the ally sits who adds the card, or 0 if it is no help."""
    return HELP.index(chosen_use) + 1 if chosen_use in HELP else 0


def ask_for_help(s: Record, r: Record) -> None:
    for places_after in range(1, r.party_size):
        if can_help(s, r, places_after):
            s.actor = me = ally(s, r, places_after)
            choice = kit.choose_card(s, me, "help with", s.hand[me], is_playable, moves=["stand"])
            if choice != "stand":
                hit(s, r, places_after, choice)
    s.actor = s.checker


def hit(s: Record, r: Record, places_after: int, card: int) -> None:
    """The checker or an ally adds a card to the check."""
    me = ally(s, r, places_after)
    cards.add_to_total(s, r, s.checker, card, worth_in_the_check(s, r, me, card))
    s.has_hit, s.helper = True, s.helper or places_after
    is_prepared = r.wizard and kit.holds(s.prepared_cards[me], card)
    kit.move(card, s.prepared_cards[me] if is_prepared else s.hand[me], s.cards_in_play[me])
    if is_prepared:
        s.cast[card] = 1


def show_down(s: Record, r: Record, chance: Record) -> int:
    defence.turn_up_the_card(s, r, chance)
    margin = standing_total(s, r, s.checker) - s.against
    if cards.is_bust(s, r, s.checker):
        return FAILURE
    if margin > 0 or (r.duel and cards.is_bust(s, r, 1 - s.checker)):
        return SUCCESS
    s.tied = s.tied or margin == 0
    return TIE if margin == 0 else FAILURE


def finish_check(s: Record, r: Record, chance: Record, succeeded: bool, cost: int) -> None:
    them = defence.defender_of(s, r)
    s.successes += succeeded
    pay(s, r, 1 if succeeded else 0)
    conclude(s, r, chance, s.checker, succeeded, cost + (r.spell_cost if s.trait == SPELLS else 0))
    if r.duel:
        s.duel_lead += 1 if succeeded == (s.checker == 0) else -1
        conclude(s, r, chance, them, not succeeded, 0)
    else:
        keeps_them = s.opposed and not succeeded
        kit.move_all(
            s.cards_in_play[them], s.bottom_of_deck[them] if keeps_them else s.discards[them]
        )
    if s.helper:
        settle(s, r, chance, ally(s, r, s.helper), succeeded, 0)
    s.tied = s.has_hit = s.used_skill = s.used_class = s.helper = 0
    s.check += 1
    kit.end_turn(s)
    if r.duel and (s.taken_out[0] or s.taken_out[1] or s.check == r.checks):
        end_the_duel(s)


def pay(s: Record, r: Record, amount: float) -> None:
    if not r.duel:
        s.reward[0] += amount
        s.reward[1] -= amount if r.mc.player else 0


def conclude(s: Record, r: Record, chance: Record, me: int, won: bool, cost: int) -> None:
    """The end of a check for the one who made it, or who defended in a duel."""
    if s.trait == SPELLS and not won:
        kit.move_all(s.element_pile[me], s.discards[me])
        s.run[me] = 0
    settle(s, r, chance, me, won, cost + (0 if won else r.fail_damage))


def settle(s: Record, r: Record, chance: Record, me: int, won: bool, loss: int) -> None:
    """Clear the cards in play, pay the loss and draw up."""
    if r.wizard and me == s.checker:
        discard_what_was_cast(s, r, me)
    kit.move_all(s.cards_in_play[me], s.bottom_of_deck[me] if won else s.discards[me])
    is_lethal = r.lethal_damage and loss > cards.deck_size(s, r, me)
    if r.life_force and loss > 0:
        cards.take_from_deck(s, r, chance, me, s.discards[me], loss)
    draw(s, r, chance, me, r.hand_limit - count(s.hand[me]))
    s.taken_out[me] = r.life_force and (is_lethal or count(s.hand[me]) < r.hand_limit)
    if s.taken_out[me]:
        pay(s, r, -r.taken_out_penalty)


def discard_what_was_cast(s: Record, r: Record, me: int) -> None:
    for card in kit.cards_in(s.cards_in_play[me]):
        if s.cast[card]:
            kit.move(card, s.cards_in_play[me], s.discards[me])
            s.cast[card] = 0


def end_the_duel(s: Record) -> None:
    is_by_life = s.taken_out[0] or s.taken_out[1]
    lead = s.taken_out[1] - s.taken_out[0] if is_by_life else s.duel_lead
    if lead != 0:
        kit.win(s, 0 if lead > 0 else 1)
    kit.finish(s)
