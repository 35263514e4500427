"""Play one hand of thirteen tricks, and take as few hearts as you can.

Hearts is a traditional game. By lot, each player passes three cards to the left, across or to the
right, or none are passed. The 2 of clubs leads. Follow suit if you can, and the highest card of the
led suit takes the trick and leads next. If you have another card, you may not play points on the
first trick, or lead a heart before any points have been played.

Each heart is 1 point and the queen of spades is 13. A player who takes all 26 scores 0, and the
others score 26. The fewest points win.
"""

from deckwright import kit
from deckwright.kit import Count, Deck, Hand, Pile, count

game = kit.CardGame(
    seats=4,
    cards=kit.playing_cards(),
    state={
        "deck": Deck(),
        "hand": Hand(),
        "passed": Hand(),
        "trick": Pile(),
        "taken": Pile(),
        "direction": Count(),  # How many seats to the left the cards are passed.
        "led": Count(one_of=(*kit.SUITS, "nothing")),
        "high": Count("the rank that is winning the trick"),
        "at_stake": Count("points in the trick"),
        "broken": Count("1 if points have been played"),
        "points": Count("points", each=True),
    },
    lead="-points",
)
TWO_OF_CLUBS, QUEEN = game.cards("2 of clubs", "queen of spades")


def rules(s, r, chance):
    s.direction, s.led = kit.roll_die(chance, 4) - 1, "nothing"
    kit.fill(s.deck, r.cards)
    for me in range(4):
        kit.deal(chance, s.deck, s.hand[me], 13)
    for me in range(4 if s.direction > 0 else 0):
        kit.choose_cards(s, me, "pass", s.hand[me], to=s.passed[me], exactly=3)
    for me in range(4):
        kit.move_all(s.passed[me], s.hand[(me + s.direction) % 4])
    me = winner = kit.show_holder(s.hand, TWO_OF_CLUBS)
    while count(s.hand[me]) > 0:
        if count(s.trick) == 0:
            kit.new_turn(s, me)
        card = kit.choose_card(s, me, "play", s.hand[me], if_able=duty)
        kit.move(card, s.hand[me], s.trick)
        if is_winning(s, r, card):
            winner, s.led, s.high = me, r.suit[card], r.rank[card]
        s.at_stake += penalty(s, r, card)
        s.broken |= s.at_stake > 0
        me = kit.next_seat(s, me)
        if count(s.trick) == 4:
            kit.move_all(s.trick, s.taken)
            s.points[winner] += s.at_stake
            me, s.led, s.high, s.at_stake = winner, "nothing", 0, 0
    if s.points.max() == 26:
        s.points[:] = 26 - s.points
    kit.higher_wins(s, -s.points)


def duty(s, r, me, card):
    if s.led != "nothing":
        return 2 * (r.suit[card] == s.led) + (s.turn == 1 and penalty(s, r, card) == 0)
    return int(card == TWO_OF_CLUBS if s.turn == 1 else s.broken == 1 or r.suit[card] != "hearts")


@game.option
def penalty(s, r, card):
    """the card's points"""
    return 13 if card == QUEEN else int(r.suit[card] == "hearts")


@game.option
def is_winning(s, r, card):
    """1 if it would be the best card of the trick so far"""
    return s.led == "nothing" or (r.suit[card] == s.led and r.rank[card] > s.high)


PASS = {"when": "to_pass", "prefer": "highest rank"}
DUCK = {"when": "not is_winning", "prefer": ["highest penalty", "highest rank"]}
LOW = {"prefer": "lowest rank"}
game.bot("low", "Passes its highest cards, and plays its lowest.", PASS, LOW)
game.bot("duck", "Like `low`, but sheds its worst card that cannot win the trick.", PASS, DUCK, LOW)
