"""Two teams bid for trumps, and the makers must take three of five tricks.

Euchre is a traditional game, with the cards from 9 to ace. Partners sit opposite. A dealer is
drawn by lot, each player gets five cards, and one more is turned up.

1. From the dealer's left, each player may pass, or bid the turned suit as trumps. After a bid the
   dealer discards a card face down, and takes the turned one.
2. If all pass, each may bid another suit, and this time the dealer must.
3. The bidder may go alone, and then the partner sits out.

The player on the dealer's left leads. Follow suit if you can. The best trump takes the trick, or
else the best card of the led suit. The best trump is the jack, and the next is the other jack of
its colour, which counts as a trump in every way.

The makers score 1 for three or four tricks, and 2 for all five, or 4 if alone. With fewer than
three, the other team scores 2. What one team scores, the other loses.
"""

from deckwright import kit
from deckwright.kit import SUITS, Count, Deck, Hand, Pile, card_in, next_seat, team_of

JACK, TRUMP = 11, 20  # A trump's power is over TRUMP.
BIDS = "pass", *SUITS

game = kit.CardGame(
    seats=4,
    teams=2,
    rewards=(-4, 4),
    cards=kit.playing_cards(lowest=9),
    state={
        "deck": Deck(),
        "hand": Hand(),
        "buried": Hand(),
        "turned": Pile(),
        "trick": Pile(),
        "taken": Pile(),
        "dealer": Count(each=True),
        "passes": Count("passes so far"),
        "trump": Count(one_of=(*SUITS, "nothing")),
        "led": Count(one_of=(*SUITS, "nothing")),
        "best": Count("the power of the best card in the trick"),
        "makers": Count(each="team"),
        "winning": Count(each="team"),
        "tricks": Count("tricks", each="team"),
    },
    lead="tricks",
    intended=["pass", "go alone"],
)


def rules(s, r, chance):
    dealer = kit.draw_seat(s, chance)
    s.dealer[dealer], s.trump, s.led = 1, "nothing", "nothing"
    kit.fill(s.deck, r.cards)
    for me in kit.seats(s, dealer):
        kit.deal(chance, s.deck, s.hand[me], 5)
    kit.deal(chance, s.deck, s.turned)
    maker = bid_for_trumps(s, r, dealer)
    if kit.choose_whether(s, maker, "go alone"):
        kit.knock_out(s, (maker + 2) % 4)
    leader = next_seat(s, dealer)
    for _ in range(5):
        kit.new_turn(s, leader)
        leader = play_trick(s, r, leader)
    tricks = s.tricks[team_of(s, maker)]
    if tricks < 3:
        kit.lose(s, maker, 2)
    elif tricks < 5:
        kit.win(s, maker, 1)
    else:
        kit.win(s, maker, 2 if kit.is_in(s, (maker + 2) % 4) else 4)


def bid_for_trumps(s, r, dealer):
    me = next_seat(s, dealer)
    while (bid := kit.choose_move(s, me, "bid", BIDS, where=may_bid)) == "pass":
        s.passes += 1
        me = next_seat(s, me)
    s.trump, s.makers[team_of(s, me)] = bid, 1
    if s.passes < 4:
        kit.choose_cards(s, dealer, "discard", s.hand[dealer], to=s.buried[dealer], exactly=1)
        kit.move_all(s.turned, s.hand[dealer])
    return me


def may_bid(s, r, me, bid):
    if bid == "pass":
        return s.passes < 7
    return (bid == r.suit[card_in(s.turned)]) == (s.passes < 4)


def play_trick(s, r, me):
    winner = me
    while kit.count(s.trick) < len(kit.seats(s)):
        card = kit.choose_card(s, me, "play", s.hand[me], if_able=follows_suit)
        kit.move(card, s.hand[me], s.trick)
        if s.led == "nothing":
            s.led = suit_of(r, card, s.trump)
        if is_winning(s, r, card):
            winner, s.best = me, power(s, r, card)
            s.winning[team_of(s, me)], s.winning[team_of(s, me + 1)] = 1, 0
        me = next_seat(s, me)
    kit.move_all(s.trick, s.taken)
    s.tricks[team_of(s, winner)] += 1
    s.led, s.best, s.winning[team_of(s, winner)] = "nothing", 0, 0
    return winner


def suit_of(r, card, trump):
    """The suits of one colour are numbered 0 and 3, or 1 and 2."""
    return trump if r.rank[card] == JACK and r.suit[card] + trump == 3 else r.suit[card]


def follows_suit(s, r, me, card):
    return suit_of(r, card, s.trump) == s.led


def power_under(r, card, trump):
    if suit_of(r, card, trump) != trump:
        return r.rank[card]
    if r.rank[card] == JACK:
        return TRUMP + (16 if r.suit[card] == trump else 15)
    return TRUMP + r.rank[card]


def worth_under(r, card, trump):
    power = power_under(r, card, trump)
    return 3 if power > TRUMP + 14 else 2 if power > TRUMP else int(power == 14)


@game.option
def power(s, r, card):
    """its rank, or from 29 to 36 for a trump"""
    return power_under(r, card, s.trump)


@game.option(of="play")
def is_winning(s, r, card):
    """1 if it would be the best card of the trick so far"""
    counts = s.led == "nothing" or suit_of(r, card, s.trump) in (s.led, s.trump)
    return counts and power(s, r, card) > s.best


@game.option(of=["bid", "go alone"])
def strength(s, r, bid):
    """my hand with these trumps: 3 for each jack of trumps, 2 for another trump, 1 for an ace"""
    trump, total = bid if s.trump == "nothing" else s.trump, 0
    if trump == "pass":
        return 0
    for card in kit.cards_in(s.hand[s.mover]):
        total += worth_under(r, card, trump)
    if s.trump == "nothing" and s.passes == 3:  # The dealer would take the turned card.
        total += worth_under(r, card_in(s.turned), trump)
    return total


def bidder(name, description, least):
    game.bot(
        name,
        description,
        {"when": ["to_bid", f"strength >= {least}"], "prefer": "highest strength"},
        "pass",
        {"when": "to_bid", "prefer": "highest strength"},
        {"option": "go alone", "when": "strength >= 11"},
        "do not go alone",
        {"when": ["to_play", "led_is_nothing"], "prefer": "highest power"},
        {"when": ["is_winning", "my_winning == 0"], "prefer": "lowest power"},
        {"prefer": "lowest power"},
    )


bidder("steady", "Bids with a strength of 7, leads high, and wins tricks cheaply.", 7)
bidder("bold", "The same, but bids with a strength of 5.", 5)
