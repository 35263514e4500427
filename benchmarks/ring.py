"""Ring: a small duel that is fair by construction, and into which a flaw can be planted.

Five cards lie in a ring, each beating the next two. Both players draw three from their own copy of
the deck, and a target is turned up. Twice, both play a card face down: beating the other's card
scores, and so does beating the target. The seats are alike, the cards are alike, and the best play
mixes its choices, so none of the flaws is there until a setting plants it.
"""

from deckwright.kit import (
    Card,
    CardGame,
    Count,
    Deck,
    Hand,
    Pile,
    Settings,
    card_in,
    deal,
    end_in_stalemate,
    fill,
    happens,
    higher_wins,
    move,
    move_all,
    offer_cards,
    put,
    setting,
    win,
)

RING = 5
ASH, DUD, SMASH = 0, RING, RING + 1


class Rules(Settings):
    duel_points: int = setting(1, "For beating the other card.", 1, 9)
    target_points: int = setting(2, "For beating the target.", 1, 9)
    seat_bonus: int = setting(0, "Games in 100 that seat 0 wins outright.", 0, 100)
    stalls: int = setting(0, "Games in 100 that reach the limit.", 0, 100)
    cheap_ash: int = setting(
        0, "Games in 100 in which Ash scores 3 more, at the same cost.", 0, 100
    )
    dud: bool = setting(False, "Whether each hand has a fourth card, which loses to everything.")
    smash: bool = setting(False, "Whether each hand has a card that beats all, and comes back.")


game = CardGame(
    settings=Rules,
    cards=[
        *(Card(name, cost=1) for name in ("Ash", "Birch", "Cedar", "Elm", "Fir")),
        Card("Dud"),
        Card("Smash"),
    ],
    state={
        "deck": Deck(each=True),
        "hand": Hand(drawn_from="deck"),
        "bid": Hand(drawn_from="hand"),
        "spent": Pile(each=True),
        "targets": Deck(),
        "target": Pile(),
        "ash_bonus": Count(),
        "clashes": Count(),
        "points": Count(each=True),
    },
    lead="points",
)


def start(s, r, chance):
    fill(s.targets, RING)
    deal(chance, s.targets, s.target)
    for seat in range(2):
        fill(s.deck[seat], RING)
        deal(chance, s.deck[seat], s.hand[seat], 3)
        if r.dud:
            put(DUD, s.hand[seat])
        if r.smash:
            put(SMASH, s.hand[seat])
    s.ash_bonus = 3 * happens(chance, r.cheap_ash, 100)
    if happens(chance, r.seat_bonus, 100):
        win(s, 0)
    if happens(chance, r.stalls, 100):
        end_in_stalemate(s)


def legal(s, r, options):
    offer_cards(options, s.hand[s.mover])


def beats(card, other):
    if max(card, other) >= RING:
        return card != other and (card == SMASH or other == DUD)
    return 1 <= (other - card) % RING <= 2


def play(s, r, chance, action):
    me, s.mover = s.mover, 1 - s.mover
    move(action, s.hand[me], s.bid[me])
    if me == 0:
        return
    bids = card_in(s.bid[0]), card_in(s.bid[1])
    for seat in range(2):
        s.points[seat] += r.duel_points * beats(bids[seat], bids[1 - seat])
        s.points[seat] += r.target_points * beats(bids[seat], card_in(s.target))
        s.points[seat] += s.ash_bonus * (bids[seat] == ASH)
        move_all(s.bid[seat], s.hand[seat] if bids[seat] == SMASH else s.spent[seat])
    s.clashes += 1
    if s.clashes == 2:
        higher_wins(s, s.points)


@game.option
def beats_target(s, r, action):
    """1 if it beats the target"""
    return beats(action, card_in(s.target))


@game.option
def steps_from_target(s, r, action):
    """how far round the ring from the target it lies"""
    return (card_in(s.target) - action) % RING if action < RING else 0


game.bot("hunter", "Goes for the target.", {"prefer": "highest beats_target", "ties": "random"})
game.bot("far", "Plays the card furthest from the target.", {"prefer": "highest steps_from_target"})
