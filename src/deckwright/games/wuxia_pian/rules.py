"""A martial-arts duel in which played cards stay on the table and give extra actions.

Your deck has every copy of the cards of your warrior's style and of the style "any". Draw a hand,
and after that only as the rules say. An empty deck is rebuilt from the discards.

A combat lasts until a warrior falls. The warrior with more speed is faster; a coin settles a tie
for that combat. The faster player has the initiative in the first round, and then it alternates.
A round has three steps.

1. Convert. In initiative order, a player with chi and a card to draw may pay 1 chi to draw one.
2. Act. In initiative order, each player has a turn with 1 action. An action plays a card for its
   cost in chi, or rests to gain 1 chi. Passing ends the turn. A played card goes face up, adds its
   actions, draws its draw, and turns its refresh of face-down cards up again (most damage first,
   then the earlier row) without repeating their one-time effects.
3. Strike. The faster warrior strikes, then the other if still standing. Attack, defence and damage
   are summed over face-up cards. A strike needs an attack of `min_attack`, and hits unless the
   defence is higher. A hit takes the warrior's damage plus the cards' damage, and each card that
   added damage turns face down at once.

At 0 life or less the striker scores, and the round ends. Both tables are discarded and hands are
kept. The loser brings a fresh warrior; the winner goes on with the life and chi that are left. The
first to `victory_points` wins. After `max_rounds` rounds in all, the match is a stalemate.
"""

from deckwright import kit
from deckwright.games.wuxia_pian.settings import WuxiaPianSettings
from deckwright.kit import Count, Deck, Hand, Pile, Record, Style, Tally, count, hero_of

CARD_STATS = "cost", "attack", "defence", "damage", "actions", "draw", "refresh"
COIN_STREAM = 2  # Streams 0 and 1 are the seats' decks.

game = kit.CardGame(
    cards=kit.table(
        "cards.csv",
        style=Style,
        copies=int,
        **dict.fromkeys(CARD_STATS, int) | {"defence": kit.Column(int, headings=("defense",))},
    ),
    heroes=kit.table(
        "warriors.csv", "warrior", style=Style, life=range(1, 1001), chi=int, speed=int, damage=int
    ),
    settings=WuxiaPianSettings,
    state={
        "life": Count(each=True),
        "chi": Count(each=True),
        "points": Count(each=True),
        "hand": Hand(),
        "face_up": Pile(each=True),
        "face_down": Pile(each=True),
        "attack": Count(each=True),  # This and the next two are sums over the face-up cards.
        "defence": Count(each=True),
        "damage": Count(each=True),
        "deck": Deck(each=True),
        "discards": Pile(each=True),
        "known": Tally(each=True),  # The cards in hand that the opponent can work out.
        "faster": Count(is_seat=True),
        "initiative": Count(is_seat=True),
        "actions_left": Count(),
        "has_played": Count(shown=False),  # In this turn.
        "first_round": Count(shown=False),  # Of this combat.
    },
    turn_name="round",
    intended=["rest", "convert"],
    own_numbers=[
        *("converting", "actions_left", "am_faster", "have_initiative", "my_chi", "my_cards"),
        *("my_face_down", "my_damage", "is_play", "is_rest", "is_pass", "is_convert"),
        *(*CARD_STATS, "affordable_after"),
    ],
    free_numbers=False,
    pictures=[
        kit.Picture("Converting", "my_chi", "my_cards", {"is_convert": 1}),
        kit.Picture("Resting", "my_chi", "my_cards", {"is_rest": 1}),
    ],
)


def rules(s: Record, r: Record, chance: Record) -> None:
    for me in range(2):
        kit.build_deck(s, r, me, s.deck[me])
        bring_fresh_warrior(s, r, me)
        draw(s, r, chance, me, r.hand_size)
    begin_combat(s, r, chance)
    while True:
        for order in range(2):
            me = s.initiative ^ order
            if may_convert(s, r, me):
                choice = kit.choose_move(s, me, "prepare", ("do not convert", "convert"))
                if choice == "convert":
                    s.chi[me] -= 1
                    draw(s, r, chance, me, 1)
        for order in range(2):
            me = s.initiative ^ order
            s.actions_left, s.has_played = 1, False
            while s.actions_left > 0:
                choice = kit.choose_card(
                    s,
                    me,
                    "play",
                    s.hand[me],
                    where=can_pay_for,
                    moves={"pass": True, "rest": may_rest(s, r)},
                )
                act(s, r, chance, me, choice)
        finish_round(s, r, chance)


def bring_fresh_warrior(s: Record, r: Record, me: int) -> None:
    s.life[me], s.chi[me] = r.heroes.life[hero_of(s, me)], r.heroes.chi[hero_of(s, me)]


def cards_to_draw(s: Record, me: int) -> int:
    return count(s.deck[me]) + count(s.discards[me])


def draw(s: Record, r: Record, chance: Record, me: int, wanted: int) -> None:
    for _ in range(min(wanted, cards_to_draw(s, me))):
        if count(s.deck[me]) == 0:
            kit.move_all(s.discards[me], s.deck[me])
        kit.deal(chance, s.deck[me], s.hand[me], stream=me)
        if count(s.deck[me]) == 0:  # Now every unseen card must be in the hand.
            for card in kit.kinds_in(s.hand[me]):
                s.known[me][card] = count(s.hand[me], card)


def begin_combat(s: Record, r: Record, chance: Record) -> None:
    edge = r.heroes.speed[hero_of(s, 1)] - r.heroes.speed[hero_of(s, 0)]
    s.faster = kit.draw_seat(s, chance, COIN_STREAM) if edge == 0 else int(edge > 0)
    s.initiative, s.first_round = s.faster, True


def may_convert(s: Record, r: Record, me: int) -> bool:
    is_the_time = r.convert.round or (r.convert.combat and s.first_round == 1)
    return bool(is_the_time and s.chi[me] >= 1 and cards_to_draw(s, me) > 0)


def may_rest(s: Record, r: Record) -> bool:
    return bool(r.rest and (r.rest_after_play or not s.has_played))


def can_pay_for(s: Record, r: Record, me: int, card: int) -> bool:
    return bool(r.cost[card] <= s.chi[me])


def act(s: Record, r: Record, chance: Record, me: int, choice: Record) -> None:
    s.actions_left -= 1
    if choice == "pass":
        s.actions_left = 0
    elif choice == "rest":
        s.chi[me] += 1
    else:
        play(s, r, chance, me, choice)


def play(s: Record, r: Record, chance: Record, me: int, card: int) -> None:
    turn_up(s, r, me, card, s.hand[me])
    s.known[me][card] = max(s.known[me][card] - 1, 0)
    s.chi[me] -= r.cost[card]
    s.has_played = True
    s.actions_left += r.actions[card] if r.extra_actions else 0
    draw(s, r, chance, me, r.draw[card])
    for _ in range(min(r.refresh[card], count(s.face_down[me]))):
        turn_up(s, r, me, kit.highest(s.face_down[me], r.damage), s.face_down[me])


def turn_up(s: Record, r: Record, me: int, card: int, source: Record) -> None:
    kit.move(card, source, s.face_up[me])
    add_to_sums(s, r, me, card, 1)


def turn_down(s: Record, r: Record, me: int, card: int) -> None:
    kit.move(card, s.face_up[me], s.face_down[me])
    add_to_sums(s, r, me, card, -1)


def add_to_sums(s: Record, r: Record, me: int, card: int, copies: int) -> None:
    s.attack[me] += copies * r.attack[card]
    s.defence[me] += copies * r.defence[card]
    s.damage[me] += copies * r.damage[card]


def finish_round(s: Record, r: Record, chance: Record) -> None:
    kit.end_turn(s)
    winner = kit.NOBODY
    for me in (s.faster, 1 - s.faster):
        strike(s, r, me)
        if s.life[1 - me] <= 0:
            winner = me
            score_a_fall(s, r, winner)
            break
    if s.turn >= r.max_rounds:
        kit.end_in_stalemate(s)
    if winner == kit.NOBODY:
        s.initiative, s.first_round = 1 - s.initiative, False
    else:
        begin_combat(s, r, chance)


def hits(r: Record, attack: int, defence: int) -> bool:
    return bool(attack >= r.min_attack and defence <= attack)


def hit_damage(s: Record, r: Record, me: int) -> int:
    return int(r.heroes.damage[hero_of(s, me)] + s.damage[me])


def strike(s: Record, r: Record, me: int) -> None:
    them = 1 - me
    if hits(r, s.attack[me], s.defence[them]):
        s.life[them] -= hit_damage(s, r, me)
        while s.damage[me] > 0:
            turn_down(s, r, me, kit.highest(s.face_up[me], r.damage))
    elif r.blocks_wear_out and s.attack[me] >= r.min_attack:
        turn_down(s, r, them, kit.highest(s.face_up[them], r.defence))


def score_a_fall(s: Record, r: Record, winner: int) -> None:
    s.points[winner] += 1
    if s.points[winner] == r.victory_points:
        kit.win(s, winner)
    for me in range(2):
        if me != winner or not r.winner_keeps_cards:
            kit.move_all(s.face_up[me], s.discards[me])
            kit.move_all(s.face_down[me], s.discards[me])
            s.attack[me] = s.defence[me] = s.damage[me] = 0
        if me != winner or not r.winner_stays:
            bring_fresh_warrior(s, r, me)
