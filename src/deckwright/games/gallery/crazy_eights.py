"""Be the first to shed your cards, by matching the top card of the pile.

Crazy Eights is a traditional game. A dealer is drawn by lot. Each player gets five cards, or seven
if there are two, and six players use two decks. A card that is not an 8 starts the pile.

On your turn you may draw up to five cards, one at a time, and then play a card of the wanted suit
or of the top card's rank. An 8 can always be played, and its player names the suit. You may pass
only after five draws, or when the deck is empty.

The game ends when a hand is empty, after 100 cards have been played, or when the deck is empty and
the passes have gone round the table and one further. The cards that are left count against you: 50
for an 8, and 10 for a jack, queen, king or ace. The others count their place in the sorted deck:
2 for the 2 of clubs, and so on to 37 for the 10 of spades. The lowest penalty wins.
"""

from deckwright import kit
from deckwright.kit import SUITS, Count, Deck, Hand, Pile, count, top_card


class Rules(kit.Settings):
    reshuffle: bool = kit.setting(False, "Whether the pile refills an empty deck.")
    face_values: bool = kit.setting(False, "Whether the cards from 2 to 10 count just their rank.")
    max_draws: int = kit.setting(5, "Cards that a player may draw in a turn.", 1, 52)
    max_plays: int = kit.setting(100, "Cards that are played before the game ends.", 1, 1000)


game = kit.CardGame(
    seats=range(2, 7),
    players=5,
    settings=Rules,
    cards=lambda r: kit.playing_cards(copies=2 if r.players == 6 else 1),
    state={
        "deck": Deck(),
        "hand": Hand(),
        "pile": Pile(ordered=True),
        "wanted": Count(one_of=SUITS),
        "draws": Count("cards that I have drawn this turn"),
        "plays": Count(),
        "passes": Count(),
        "final_penalty": Count(each=True),
    },
    lead="-final_penalty",
)


def rules(s, r, chance):
    first = kit.next_seat(s, kit.draw_seat(s, chance))
    kit.fill(s.deck, r.cards)
    for me in kit.seats(s, first):
        kit.deal(chance, s.deck, s.hand[me], 7 if r.players == 2 else 5)
    while r.rank[kit.deal(chance, s.deck, s.pile)] == 8:
        kit.move_all(s.pile, s.deck)
    s.wanted = r.suit[top_card(s.pile)]
    for me in kit.turns(s, first):
        s.draws = 0
        while (card := choose(s, r, me)) == "draw":
            kit.deal(chance, s.deck, s.hand[me])
            s.draws, s.passes = s.draws + 1, 0
            refill(s, r)
        if card != "pass":
            play(s, r, me, card)
        elif count(s.deck) == 0:
            s.passes += 1
            if s.passes > r.players:
                score(s, r)


def choose(s, r, me):
    return kit.choose_card(
        s,
        me,
        "play",
        s.hand[me],
        matches,
        moves={"draw": may_draw(s, r), "pass": not may_draw(s, r)},
    )


def may_draw(s, r):
    return count(s.deck) > 0 and s.draws < r.max_draws


def matches(s, r, me, card):
    return r.suit[card] == s.wanted or r.rank[card] in (8, r.rank[top_card(s.pile)])


def play(s, r, me, card):
    kit.move(card, s.hand[me], s.pile)
    s.wanted, s.plays, s.passes = r.suit[card], s.plays + 1, 0
    if count(s.hand[me]) == 0 or s.plays == r.max_plays:
        score(s, r)
    refill(s, r)
    if r.rank[card] == 8:
        s.wanted = kit.choose_move(s, me, "name a suit", SUITS)


def refill(s, r):
    if r.reshuffle and count(s.deck) == 0:
        top = top_card(s.pile)
        kit.move_all(s.pile, s.deck)
        kit.move(top, s.deck, s.pile)


def score(s, r):
    for me in kit.seats(s):
        kit.show(s.hand[me])
        for card in kit.cards_in(s.hand[me]):
            s.final_penalty[me] += penalty(s, r, card)
    kit.higher_wins(s, -s.final_penalty)


@game.option
def penalty(s, r, card):
    """what the card counts if it is left in my hand"""
    if r.rank[card] == 8:
        return 50
    if r.rank[card] > 10:
        return 10
    return r.rank[card] if r.face_values else card + 2


@game.option
def is_eight(s, r, card):
    """1 if it is an 8"""
    return r.rank[card] == 8


@game.option(of="name a suit")
def held(s, r, suit):
    """cards of that suit in my hand"""
    return kit.count_of(s.hand[s.mover], r.suit, suit)


SHED = {"when": "penalty > 0", "prefer": "highest penalty"}
LONG = {"when": ["penalty > 0", "not is_eight"], "prefer": "highest same_suit_in_hand"}
NAME = {"prefer": "highest held"}
game.bot("shedder", "Plays the card that would cost it most.", SHED, NAME)
game.bot("saver", "Plays from its longest suit, and keeps its 8s for last.", LONG, SHED, NAME)
