"""Draft a woodland harvest: keep one card, pass the rest on, and collect sets and majorities.

Each round, every player is dealt 12 cards less the number of players. All choose a card at once,
and lay it face up in their basket. Then each passes their hand to the left, until none are left.

A card's `set size` copies make a set, which scores its `points`. Each further set of that card
scores its `growth` more than the last. Whoever has the most of a card also scores its `majority`,
and a tie splits that, rounded down. Baskets are emptied between rounds. The most points win.
"""

from deckwright import kit
from deckwright.kit import Count, Deck, Hand, Pile, count


class Rules(kit.Settings):
    rounds: int = kit.setting(2, "Hands that are dealt and drafted.", 1, 2)


game = kit.CardGame(
    title="Pick and Pass",
    seats=range(2, 6),
    players=4,
    settings=Rules,
    cards=kit.table(
        "pick_and_pass.csv", set_size=range(1, 11), points=int, growth=int, majority=int
    ),
    state={
        "deck": Deck(),
        "hand": Hand(),
        "passing": Hand(),
        "basket": Pile(each=True),
        "scored": Pile(),
        "score": Count("points", each=True),
    },
    lead="score",
)


def rules(s, r, chance):
    kit.fill(s.deck, r.cards)
    for _ in range(r.rounds):
        size = min(12 - r.players, count(s.deck) // r.players)
        for me in kit.seats(s):
            kit.deal(chance, s.deck, s.hand[me], size)
        while count(s.hand[0]) > 0:
            pick_and_pass(s, r)
        award_majorities(s, r)
        for me in kit.seats(s):
            kit.move_all(s.basket[me], s.scored)
    kit.higher_wins(s, s.score)


def pick_and_pass(s, r):
    kit.new_turn(s)
    for me in kit.at_once(s):
        card = kit.choose_card(s, me, "keep", s.hand[me])
        s.score[me] += next_worth(s, r, me, card)
        kit.move(card, s.hand[me], s.basket[me])
        kit.move_all(s.hand[me], s.passing[me])
    for me in kit.seats(s):
        kit.move_all(s.passing[me], s.hand[kit.next_seat(s, me)])


def next_worth(s, r, me, card):
    held = count(s.basket[me], card)
    if (held + 1) % r.set_size[card] != 0:
        return 0
    return r.points[card] + r.growth[card] * (held // r.set_size[card])


def award_majorities(s, r):
    for card in range(r.cards):
        most = max([count(s.basket[me], card) for me in kit.seats(s)])
        leaders = [me for me in kit.seats(s) if count(s.basket[me], card) == most]
        for me in leaders:
            s.score[me] += r.majority[card] // len(leaders) if most > 0 else 0


@game.option
def worth(s, r, card):
    """the points that it would add at once"""
    return next_worth(s, r, s.mover, card)


@game.option
def in_basket(s, r, card):
    """copies of it in my basket"""
    return count(s.basket[s.mover], card)


@game.option
def most_elsewhere(s, r, card):
    """the most copies of it in any other basket"""
    most = 0
    for other in kit.others(s, s.mover):
        most = max(most, count(s.basket[other], card))
    return most


GREEDY = {"prefer": "highest worth", "ties": "random"}
COLLECT = {"when": ["in_basket > 0", "set_size > 1", "my_hand_size > 2"], "prefer": "highest worth"}
START = {"when": ["set_size > 1", "my_hand_size > 5"], "prefer": "highest copies_in_hand"}
game.bot("greedy", "Keeps the card that adds the most points at once.", GREEDY)
game.bot(
    "collector", "Starts sets early and adds to them, and is greedy late.", COLLECT, START, GREEDY
)
