"""Build a deck from a shared supply, and own the most points when the supply runs low.

Dominion is by Donald X. Vaccarino. Each player starts with seven Coppers and three Estates, and a
hand of five. When you must draw from an empty deck, shuffle your discards into it.

1. Act. You have one action, with which you may play an action card. Cards can give more.
2. Buy. Your treasures play themselves. You have one buy, with which you may take a card of the
   supply that your coins cover. It goes to your discards.
3. Clean up. Discard your hand and the cards that you played, and draw five.

To sift is to discard any number of cards and then draw as many. A player who shows a Moat is not
touched by what a card does to the others.

The game ends after a turn that leaves no Provinces, or three empty piles. The most points win,
and then the fewest turns.
"""

from deckwright import kit
from deckwright.kit import NO_CARD, Count, Deck, Hand, Pile, choose_card, count, move, move_all


class Rules(kit.Settings):
    provinces: int = kit.setting(0, "Provinces in the supply, or 0 for the usual number.", 0, 100)
    max_turns: int = kit.setting(100, "Turns for each player before a stalemate.", 1, 1000)


game = kit.CardGame(
    seats=range(2, 5),
    settings=Rules,
    cards=kit.table(
        "dominion.csv",
        type=["treasure", "victory", "curse", "action"],
        cost=int,
        worth=int,
        points=range(-100, 101),
        effect=kit.Effect,
    ),
    state={
        "supply": Pile(),
        "trash": Pile(),
        "deck": Deck(each=True),
        "hand": Hand(),
        "played": Pile(each=True),
        "discards": Pile(each=True),
        "actions": Count("actions left"),
        "buys": Count("buys left"),
        "coins": Count("coins to spend"),
        "empty_piles": Count("empty piles in the supply"),
        "points": Count("points", each=True),
        "turns_taken": Count(each=True),
    },
    lead="points",
    meant_to_be_bad=["Curse", "Copper", "Estate"],
)
COPPER, ESTATE, PROVINCE, MOAT = game.cards("Copper", "Estate", "Province", "Moat")


def rules(s, r, chance):
    set_up(s, r, chance)
    for me in kit.turns(s, limit=r.max_turns):
        s.actions, s.buys, s.coins = 1, 1, 0
        act(s, r, chance, me)
        buy(s, r, me)
        move_all(s.played[me], s.discards[me])
        move_all(s.hand[me], s.discards[me])
        draw(s, r, chance, me, 5)
        s.turns_taken[me] += 1
        if count(s.supply, PROVINCE) == 0 or s.empty_piles >= 3:
            kit.higher_wins(s, s.points, -s.turns_taken)


def set_up(s, r, chance):
    players = len(kit.seats(s))
    for card in range(r.cards):
        kit.put(card, s.supply, pile_size(r, card, players))
    for me in kit.seats(s):
        kit.put(COPPER, s.deck[me], 7)
        kit.put(ESTATE, s.deck[me], 3)
        s.points[me] = 7 * r.points[COPPER] + 3 * r.points[ESTATE]
        draw(s, r, chance, me, 5)


def pile_size(r, card, players):
    if card == PROVINCE and r.provinces > 0:
        return r.provinces
    if card == COPPER:
        return r.copies[card] - 7 * players
    if r.type[card] == "curse":
        return r.copies[card] * (players - 1)
    if r.type[card] == "victory" and players > 2:
        return r.copies[card] * 3 // 2
    return r.copies[card]


def act(s, r, chance, me):
    while s.actions > 0:
        card = choose_card(s, me, "play", s.hand[me], where=is_playable, optional=True)
        if card == NO_CARD:
            break
        move(card, s.hand[me], s.played[me])
        s.actions -= 1
        kit.resolve(s, r, chance, me, r.effect[card])


def is_playable(s, r, me, card):
    return r.type[card] == "action"


def buy(s, r, me):
    kit.move_matching(s.hand[me], s.played[me], r.type, "treasure")
    s.coins += kit.total(s.played[me], r.worth)
    while s.buys > 0:
        card = choose_card(s, me, "buy", s.supply, where=is_affordable, optional=True)
        if card == NO_CARD:
            break
        s.buys -= 1
        s.coins -= r.cost[card]
        gain(s, r, me, card)


def is_affordable(s, r, me, card):
    return r.cost[card] <= s.coins


def gain(s, r, me, card):
    if kit.holds(s.supply, card):
        move(card, s.supply, s.discards[me])
        s.points[me] += r.points[card]
        if not kit.holds(s.supply, card):
            s.empty_piles += 1


def shows_moat(s, seat):
    has_moat = kit.holds(s.hand[seat], MOAT)
    if has_moat:
        kit.show_card(MOAT, s.hand[seat])
    return has_moat


@game.verb
def draw(s, r, chance, me, cards):
    missing = cards - count(s.deck[me])
    kit.deal(chance, s.deck[me], s.hand[me], cards)
    if missing > 0:
        move_all(s.discards[me], s.deck[me])
        kit.deal(chance, s.deck[me], s.hand[me], missing)


@game.verb
def add_actions(s, r, chance, me, actions):
    s.actions += actions


@game.verb
def add_buys(s, r, chance, me, buys):
    s.buys += buys


@game.verb
def add_coins(s, r, chance, me, coins):
    s.coins += coins


@game.verb
def sift(s, r, chance, me):
    discarded = kit.choose_cards(s, me, "discard", s.hand[me], to=s.discards[me])
    draw(s, r, chance, me, discarded)


@game.verb
def trash_up_to(s, r, chance, me, cards):
    for _ in range(cards):
        card = choose_card(s, me, "trash", s.hand[me], optional=True)
        if card == NO_CARD:
            break
        move(card, s.hand[me], s.trash)
        s.points[me] -= r.points[card]


@game.verb
def gain_costing(s, r, chance, me, most):
    gain(s, r, me, choose_card(s, me, "gain", s.supply, where=lambda card: r.cost[card] <= most))


@game.verb
def others_discard_to(s, r, chance, me, size):
    for them in kit.others(s, me):
        if not shows_moat(s, them):
            extra = count(s.hand[them]) - size
            kit.choose_cards(s, them, "discard", s.hand[them], to=s.discards[them], exactly=extra)


@game.verb
def others_gain(s, r, chance, me, card):
    for them in kit.others(s, me):
        if not shows_moat(s, them):
            gain(s, r, them, card)


def money_bot(name, description, *buys):
    play_an_action = {"when": ["to_play", "is_action"]}
    discard_the_least = {"when": "to_discard", "prefer": ["lowest worth", "lowest is_action"]}
    game.bot(name, description, play_an_action, *buys, "buy nothing", discard_the_least)


money_bot("big-money", "Buys Provinces and money.", "buy Province", "buy Gold", "buy Silver")
money_bot(
    "smithy",
    "Buys Provinces, money and one Smithy.",
    "buy Province",
    "buy Gold",
    {"option": "buy Smithy", "when": "owned == 0"},
    "buy Silver",
)
money_bot(
    "witch",
    "Buys Provinces, two Witches and money.",
    "buy Province",
    {"option": "buy Witch", "when": "owned < 2"},
    "buy Gold",
    "buy Silver",
)
