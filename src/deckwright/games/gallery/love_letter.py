"""Keep the highest card to the end of one round, or knock everyone else out.

Love Letter is by Seiji Kanai. One card is set aside face down, and with two players three more
face up. Each player holds one card. On your turn, draw a second and play one of the two.

- Guard: name a card other than a Guard. A rival who holds it is out.
- Priest: look at a rival's card.
- Baron: compare cards with a rival in private. The lower is out.
- Handmaid: nobody can choose you until your next turn.
- Prince: any player, you included, discards and draws. An empty deck gives the card set aside.
- King: trade cards with a rival.
- Countess: you must play her if your other card is the King or a Prince.
- Princess: whoever plays or discards her is out.

A card that has no rival to choose does nothing. If the deck is empty after a turn, the highest
card wins, and then the highest total of discards.
"""

from deckwright import kit
from deckwright.kit import NOBODY, Count, Deck, Hand, Pile, card_in, count, deal, move_all, show

game = kit.CardGame(
    seats=range(2, 5),
    players=4,
    cards=kit.table("love_letter.csv", rank=int, effect=kit.Effect),
    state={
        "deck": Deck(),
        "aside": Deck(),
        "removed": Pile(),
        "hand": Hand(),
        "discards": Pile(each=True),
        "safe": Count("protection by a Handmaid", each=True),
        "final_rank": Count(each=True),
        "discard_total": Count(each=True),
    },
    meant_to_be_bad=["Princess"],
)
GUARD, PRINCE, KING = game.cards("Guard", "Prince", "King")
COUNTESS, PRINCESS = game.cards("Countess", "Princess")


def rules(s, r, chance):
    kit.fill(s.deck, r.cards)
    deal(chance, s.deck, s.aside)
    if len(kit.seats(s)) == 2:
        deal(chance, s.deck, s.removed, 3)
    for me in kit.seats(s):
        deal(chance, s.deck, s.hand[me])
    for me in kit.turns(s):
        s.safe[me] = 0
        deal(chance, s.deck, s.hand[me])
        card = kit.choose_card(s, me, "play", s.hand[me], where=may_play)
        kit.move(card, s.hand[me], s.discards[me])
        if card == PRINCESS:
            eliminate(s, me)
        kit.resolve(s, r, chance, me, r.effect[card])
        if count(s.deck) == 0:
            break
    for me in kit.seats(s):
        show(s.hand[me])
        s.final_rank[me] = kit.total(s.hand[me], r.rank)
        s.discard_total[me] = kit.total(s.discards[me], r.rank)
    kit.higher_wins(s, s.final_rank, s.discard_total)


def may_play(s, r, me, card):
    return card not in (KING, PRINCE) or not kit.holds(s.hand[me], COUNTESS)


def choose_rival(s, me):
    return kit.choose_seat(s, me, "target", where=lambda seat: seat != me and not s.safe[seat])


def eliminate(s, seat):
    move_all(s.hand[seat], s.discards[seat])
    kit.knock_out(s, seat)


@game.verb
def guess(s, r, chance, me):
    if (them := choose_rival(s, me)) != NOBODY:
        named = kit.choose_card(s, me, "guess", where=lambda card: card != GUARD)
        if kit.show_count(s.hand[them], r.rank, r.rank[named]) > 0:
            eliminate(s, them)


@game.verb
def look(s, r, chance, me):
    if (them := choose_rival(s, me)) != NOBODY:
        show(s.hand[them], to=me)


@game.verb
def compare(s, r, chance, me):
    if (them := choose_rival(s, me)) != NOBODY:
        show(s.hand[them], to=me)
        show(s.hand[me], to=them)
        mine, theirs = r.rank[card_in(s.hand[me])], r.rank[card_in(s.hand[them])]
        if mine != theirs:
            eliminate(s, me if mine < theirs else them)


@game.verb
def protect(s, r, chance, me):
    s.safe[me] = 1


@game.verb
def force_discard(s, r, chance, me):
    seat = kit.choose_seat(s, me, "target", where=lambda seat: not s.safe[seat])
    move_all(s.hand[seat], s.discards[seat])
    if kit.holds(s.discards[seat], PRINCESS):
        eliminate(s, seat)
    else:
        deal(chance, s.deck if count(s.deck) > 0 else s.aside, s.hand[seat])


@game.verb
def trade(s, r, chance, me):
    if (them := choose_rival(s, me)) != NOBODY:
        kit.swap(s.hand[me], s.hand[them])


@game.option(of="guess")
def chance_in_their_hand(s, r, card):
    """the chance, out of 100, that the target holds this card"""
    return kit.chance_in(s, s.hand[kit.last_choice(s, "target")], card)


@game.option(of="target")
def surest_guess(s, r, seat):
    """the chance, out of 100, of that player's likeliest card other than a Guard"""
    best = 0
    for card in range(r.cards if seat != s.mover else 0):
        best = max(best, 0 if card == GUARD else kit.chance_in(s, s.hand[seat], card))
    return best


game.bot(
    "keep-high",
    "Plays its lower card at a rival, and guesses at random.",
    {"when": "to_play", "prefer": "lowest rank"},
    {"when": ["to_target", "not is_mine"], "ties": "random"},
)
game.bot(
    "counter",
    "Plays its lower card at the rival that it knows best, and guesses the likeliest card.",
    {"when": "to_play", "prefer": "lowest rank"},
    {"when": "to_guess", "prefer": ["highest chance_in_their_hand", "highest rank"]},
    {"when": ["to_target", "not is_mine"], "prefer": "highest surest_guess", "ties": "random"},
)
