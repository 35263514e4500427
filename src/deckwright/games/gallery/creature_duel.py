"""Two heroes summon creatures and cast spells until one has no life left.

Each deck has the shared cards and its hero's own. The second player starts with an extra card.

1. Your mana is refilled to one more than last turn, up to 10, and you draw a card. Each draw from
   an empty deck costs one more life than the last.
2. Play any cards that your mana covers. A creature joins your board, which has room for five,
   and a spell is discarded. Then the card's effect happens.
3. Each creature that began the turn on your board may attack the other hero or a creature. If
   they have a guard, it must attack a guard. Two creatures that fight deal their attack to each
   other. Damage stays, and a creature dies when its damage reaches its health.

An effect that deals damage hits the other hero or one of their creatures, and a blast hits all of
their creatures. Healing cannot take a hero above the life that it began with.
"""

from deckwright import kit
from deckwright.kit import NO_CARD, CardCount, Count, Deck, Hand, Pile, Row, choose_card, count

BOARD, MOST_MANA = 5, 10


class Rules(kit.Settings):
    second_player_cards: int = kit.setting(1, "Extra cards for the second player.", 0, 5)


game = kit.CardGame(
    settings=Rules,
    cards=kit.table(
        "creature_duel_cards.csv",
        hero=kit.Hero,
        type=["creature", "spell"],
        cost=int,
        attack=int,
        health=int,
        guard=bool,
        effect=kit.Effect,
    ),
    heroes=kit.table("creature_duel_heroes.csv", life=range(1, 201), opening_hand=int),
    state={
        "deck": Deck(each=True),
        "hand": Hand(),
        "board": Row(BOARD, each=True),
        "discards": Pile(each=True),
        "life": Count("life", each=True),
        "mana": Count("mana left"),
        "fatigue": Count(each=True),
        "damage": CardCount(),
        "ready": CardCount(),
    },
    lead="life",
)


def rules(s, r, chance):
    for me in kit.seats(s):
        hero = kit.hero_of(s, me)
        s.life[me] = r.heroes.life[hero]
        kit.build_deck(s, r, me, s.deck[me])
        draw(s, r, chance, me, r.heroes.opening_hand[hero] + me * r.second_player_cards)
    for me in kit.turns(s):
        s.mana = min((s.turn + 1) // 2, MOST_MANA)
        draw(s, r, chance, me, 1)
        for creature in kit.cards_in(s.board[me]):
            s.ready[creature] = 1
        play_cards(s, r, chance, me)
        fight(s, r, me, 1 - me)


def play_cards(s, r, chance, me):
    while (card := choose_card(s, me, "play", s.hand[me], may_play, optional=True)) != NO_CARD:
        s.mana -= r.cost[card]
        kit.move(card, s.hand[me], s.board[me] if r.type[card] == "creature" else s.discards[me])
        kit.resolve(s, r, chance, me, r.effect[card])


def may_play(s, r, me, card):
    return r.cost[card] <= s.mana and (r.type[card] == "spell" or count(s.board[me]) < BOARD)


def fight(s, r, me, them):
    while (mine := choose_card(s, me, "send", s.board[me], is_ready, optional=True)) != NO_CARD:
        s.ready[mine] = 0
        hero = kit.count_of(s.board[them], r.guard, True) == 0
        target = choose_card(s, me, "attack", s.board[them], is_open, moves={"hit the hero": hero})
        hurt(s, r, them, target, r.attack[mine])
        if target != "hit the hero":
            hurt(s, r, me, mine, r.attack[target])


def is_ready(s, r, me, creature):
    return s.ready[creature] == 1


def is_open(s, r, me, creature):
    return r.guard[creature] == 1 or kit.count_of(s.board[1 - me], r.guard, True) == 0


def lose_life(s, seat, life):
    s.life[seat] -= life
    if s.life[seat] <= 0:
        kit.win(s, 1 - seat)


def hurt(s, r, owner, target, damage):
    if target == "hit the hero":
        lose_life(s, owner, damage)
    else:
        s.damage[target] += damage
        if s.damage[target] >= r.health[target]:
            kit.move(target, s.board[owner], s.discards[owner])


@game.verb
def draw(s, r, chance, me, cards):
    for _ in range(cards):
        if kit.deal(chance, s.deck[me], s.hand[me]) == NO_CARD:
            s.fatigue[me] += 1
            lose_life(s, me, s.fatigue[me])


@game.verb
def deal(s, r, chance, me, damage):
    hurt(s, r, 1 - me, choose_card(s, me, "aim at", s.board[1 - me], moves="hit the hero"), damage)


@game.verb
def blast(s, r, chance, me, damage):
    for creature in kit.cards_in(s.board[1 - me]):
        hurt(s, r, 1 - me, creature, damage)


@game.verb
def heal(s, r, chance, me, life):
    s.life[me] = min(s.life[me] + life, r.heroes.life[kit.hero_of(s, me)])


@game.verb
def summon(s, r, chance, me, card):
    if count(s.board[me]) < BOARD:
        kit.put(card, s.board[me])


@game.option(of="attack")
def kills(s, r, target):
    """1 if the attack would kill the creature"""
    left = r.health[target] - s.damage[target]
    return 0 < left <= r.attack[kit.last_choice(s, "send")]


PLAY = {"when": ["to_play", "not is_nothing"], "prefer": "highest cost"}
SEND = {"when": ["to_send", "not is_nothing"], "prefer": "highest attack"}
KILL = {"when": "kills", "prefer": "highest cost"}
game.bot("rush", "Plays its dearest card, and hits the hero.", PLAY, SEND, "hit the hero")
game.bot("trader", "Plays its dearest card, and kills what it can.", PLAY, SEND, KILL)
