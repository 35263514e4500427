"""Build five fireworks together, from hands that only the other players can see.

Hanabi is by Antoine Bauza. Each colour has three 1s, two each of 2, 3 and 4, and one 5. Each player
holds five cards, or four if there are four or five players. On your turn, do one of these:

- Play a card. If it is the next of its colour, it scores 1, and a 5 returns a hint token.
  Otherwise it is discarded, and burns one of three fuses. Then draw.
- Spend one of eight hint tokens to tell a player which of their cards have a colour or a number.
  They must have at least one.
- Discard a card to get a spent token back. Then draw.

Once the deck is empty, each player has one more turn. If the last fuse burns, the score is 0.
"""

from deckwright import kit
from deckwright.kit import NO_CARD, NOBODY, CardCount, Count, Deck, Pile, Row, cards_in, count

COLOURS = "red", "yellow", "green", "white", "blue"
NUMBERS = "ones", "twos", "threes", "fours", "fives"
HEADINGS, TOKENS = COLOURS + NUMBERS, 8

game = kit.CardGame(
    seats=range(2, 6),
    cooperative=True,
    rewards=(0, 25),
    cards=kit.table("hanabi.csv", colour=list(COLOURS), number=list(NUMBERS), rank=int),
    state={
        "deck": Deck(),
        "hand": Row(5, each=True, seen_by="others"),
        "firework": {colour: Pile() for colour in COLOURS},
        "discards": Pile(),
        "tokens": Count("hint tokens left"),
        "fuses": Count("fuses left"),
        "score": Count("the score"),
        "last_turns": Count(),
        "hinted": CardCount("how many hints have pointed at it"),
        "just_hinted": CardCount("1 if a hint has pointed at it since my last turn"),
    },
    lead="score",
)


def rules(s, r, chance):
    kit.fill(s.deck, r.cards)
    s.tokens, s.fuses = TOKENS, 3
    for me in kit.seats(s):
        kit.deal(chance, s.deck, s.hand[me], 5 if r.players < 4 else 4)
    for me in kit.turns(s):
        s.last_turns += count(s.deck) == 0
        if (card := kit.choose_card(s, me, "play", s.hand[me], optional=True)) != NO_CARD:
            play(s, r, me, card)
        elif s.tokens == 0 or not gives_a_hint(s, r, me):
            kit.move(kit.choose_card(s, me, "discard", s.hand[me]), s.hand[me], s.discards)
            s.tokens += 1
        s.reward[0] = s.score if s.fuses > 0 else 0
        if s.fuses == 0 or s.score == 25 or s.last_turns == r.players:
            kit.finish(s)
        for card in cards_in(s.hand[me]):
            s.just_hinted[card] = 0
        kit.deal(chance, s.deck, s.hand[me], (5 if r.players < 4 else 4) - count(s.hand[me]))


def play(s, r, me, card):
    if gap(s, r, card) == 1:
        kit.move(card, s.hand[me], s.firework[r.colour[card]])
        s.score, s.tokens = s.score + 1, min(s.tokens + (r.rank[card] == 5), TOKENS)
    else:
        kit.move(card, s.hand[me], s.discards)
        s.fuses -= 1


def gives_a_hint(s, r, me):
    them = kit.choose_seat(s, me, "hint", lambda seat: seat != me, optional=s.tokens < TOKENS)
    if them == NOBODY:
        return False
    topic = kit.choose_move(
        s, me, "point out", HEADINGS, lambda each: newest(s, r, them, each) >= 0
    )
    kit.show_count(s.hand[them], r.colour if topic in COLOURS else r.number, topic)
    for card in cards_in(s.hand[them]):
        if topic in (r.colour[card], r.number[card]):
            s.hinted[card], s.just_hinted[card] = s.hinted[card] + 1, 1
    s.tokens -= 1
    return True


def gap(s, r, card):
    return r.rank[card] - count(s.firework[r.colour[card]])


def newest(s, r, seat, topic):
    found = NO_CARD
    for card in cards_in(s.hand[seat]):
        found = card if topic in (r.colour[card], r.number[card]) else found
    return found


def chance_of_gap(s, r, card, low, high):
    odds, total = kit.odds_of(s, s.hand[s.mover], card), 0.0
    for kind in range(r.cards):
        total += odds[kind] if odds[kind] > 0 and low <= gap(s, r, kind) <= high else 0.0
    return round(100 * total)


@game.option
def chance_playable(s, r, card):
    """the chance, out of 100, that it can be played now"""
    return chance_of_gap(s, r, card, 1, 1)


@game.option
def chance_useless(s, r, card):
    """the chance, out of 100, that a card like it has been played already"""
    return chance_of_gap(s, r, card, -5, 0)


@game.option(of="hint")
def playable_cards(s, r, seat):
    """cards of that player's that can be played now, and that no hint has just pointed at"""
    return sum(gap(s, r, card) == 1 and not s.just_hinted[card] for card in cards_in(s.hand[seat]))


@game.option(of="point out")
def newest_gap(s, r, topic):
    """how far the newest card that it points at is above its firework: 1 if it can be played"""
    return gap(s, r, newest(s, r, kit.last_choice(s, "hint"), topic))


SURE = {"when": ["to_play", "chance_playable == 100"]}
HINTED = ["to_play", "just_hinted", "chance_playable > 0", "fuses > 1"]
TRUST = {"when": HINTED, "prefer": "highest position"}
REST = (
    "play nothing",
    {"when": "playable_cards > 0"},
    "hint nobody",
    {"when": "newest_gap == 1", "ties": "random"},
    {"when": "chance_useless == 100"},
    {"when": "to_discard", "prefer": ["lowest hinted", "lowest position"]},
)
game.bot("careful", "Plays only what it is sure of, and hints at playable cards.", SURE, *REST)
game.bot("trusting", "Also plays the newest card that a hint points at.", SURE, TRUST, *REST)
