"""A two-player duel of attack and defence, with four elements and hidden hands.

The deck has one card of each value in four elements. Cups restrain torches, torches restrain
swords, swords restrain pentacles, and pentacles restrain cups. The first player attacks first. In a
turn the attacker shows a card, the defender answers with one, and both are discarded face up. Then
the roles swap.

- If the attack restrains the defence, the defender loses the attack's value.
- If the defence restrains the attack, the attacker loses whatever the defence is higher by.
- Otherwise the lower card's player loses the difference.

After the turn, a player at 0 health or less loses. Then, attacker first, a player who is down to
`refill_at` cards draws back to a full hand. If a hand is still empty, the higher health wins. After
`max_turns` turns the game is a stalemate.
"""

from deckwright import kit
from deckwright.games.tarot_academy import cards
from deckwright.games.tarot_academy.cards import (
    cards_to_draw,
    discard,
    draw,
    is_using,
    marked_value,
    restrains,
    value_now,
)
from deckwright.games.tarot_academy.powers import can_use_power, use_power
from deckwright.games.tarot_academy.settings import HEROES, TarotAcademySettings
from deckwright.kit import NO_CARD, Record, count

DRAW, POWER = "draw in place of attacking", "use the power"
DRAWN_BY_CHOICE, LAST_HERO = 2, len(HEROES) - 1

game = kit.CardGame(
    cards=lambda settings: kit.deck_of(range(1, settings.top_value + 1), cards.ELEMENTS),
    state=cards.STATE,
    settings=TarotAcademySettings,
    choices={"is_draw": "attack or draw"},
    own_numbers=[
        *("attacking", "defending", "my_health", "my_cards", "my_uses", "giving_up_a_card"),
        *("is_power", "is_draw", "value", "same_element_in_hand", "opposite_element_in_hand"),
        *("higher_in_hand", "best_other_value"),
    ],
    free_numbers=False,
    pictures=[
        kit.Picture("Attacks", "value", "same_element_in_hand", {"attacking": 1}),
        kit.Picture("Defences that restrain", "value", "attack_value", {"restrains_attack": 1}),
        kit.Picture(
            "Other defences", "value", "attack_value", {"defending": 1, "restrains_attack": 0}
        ),
    ],
)


def rules(s: Record, r: Record, chance: Record) -> None:
    kit.fill(s.deck, r.cards)
    for me in range(2):
        s.hero[me], s.last_played[me] = r.chosen_hero[me], NO_CARD
    for me in range(2):
        if s.hero[me] == cards.TO_DRAW:
            s.hero[me] = kit.pick(chance, LAST_HERO + 1, cards.HERO_STREAM)
        elif s.hero[me] == cards.TO_DRAFT:
            s.hero[me] = kit.choose_number(s, me, "play as", 0, LAST_HERO)
    for me in range(2):
        s.health[me], s.uses_left[me] = r.starting_health[me, s.hero[me]], r.power_uses
        draw(s, r, chance, me, r.hand_size)
    while True:
        attacker = s.turn & 1
        if loses_the_attack(s, r, attacker):
            s.hanged[attacker] = False
        else:
            take_turn(s, r, chance, attacker, 1 - attacker)
        finish_turn(s, r, chance)


def take_turn(s: Record, r: Record, chance: Record, attacker: int, defender: int) -> None:
    card = kit.choose_card(
        s,
        attacker,
        "attack with",
        s.hand[attacker],
        moves={
            DRAW: r.refill.choice and can_draw(s, r, attacker),
            POWER: r.has_powers and can_use_power(s, r, attacker),
        },
    )
    if card == DRAW:
        refill(s, r, chance, attacker, DRAWN_BY_CHOICE)
        return
    if card == POWER:
        use_power(s, r, chance, attacker)
        card = kit.choose_card(s, attacker, "attack with", s.hand[attacker])
    attack_with(s, r, attacker, card)

    card = NO_CARD
    if count(s.hand[defender]) > 0:
        card = kit.choose_card(
            s,
            defender,
            "defend with",
            s.hand[defender],
            moves={POWER: r.has_powers and can_use_power(s, r, defender)},
        )
    if card == POWER:
        use_power(s, r, chance, defender)
        card = kit.choose_card(s, defender, "defend with", s.hand[defender])
    defend_with(s, r, defender, card)


def loses_the_attack(s: Record, r: Record, me: int) -> bool:
    return bool(s.hanged[me] and r.hanged_man.attack)


def can_draw(s: Record, r: Record, me: int) -> bool:
    return bool(count(s.hand[me]) < r.hand_size and cards_to_draw(s, r) > 0)


def value_as_played(s: Record, r: Record, me: int, card: int) -> int:
    """It ends the use of a power."""
    value = value_now(s, r, me, card)
    if is_using(s, me, cards.HIEROPHANT):
        for held in kit.kinds_in(s.hand[me]):
            s.worth[held] = value
    s.powered = False
    return value


def attack_with(s: Record, r: Record, me: int, card: int) -> None:
    if is_using(s, me, cards.HIGH_PRIESTESS):
        kit.move(card, s.hand[me], s.face_down_attack[me])
        s.powered = False
    else:
        show_attack(s, r, me, card, s.hand[me], value_as_played(s, r, me, card))


def show_attack(s: Record, r: Record, me: int, card: int, source: Record, value: int) -> None:
    kit.move(card, source, s.attack)
    s.exposed[card], s.last_played[me] = 0, card
    s.attack_value = s.last_value[me] = value


def losses(s: Record, r: Record, defence: int, value: int) -> tuple[int, int]:
    """The health that the attacker and the defender lose, when a defence has this value."""
    attack, excess = s.last_played[s.turn & 1], s.attack_value - value
    if r.scoring.elements:
        return int(restrains(r, defence, attack)), int(restrains(r, attack, defence))
    if restrains(r, attack, defence):
        return 0, s.attack_value
    if restrains(r, defence, attack):
        return (0, max(excess, 0)) if r.restraining_defence.soak else (max(-excess, 0), 0)
    if r.neutral_defence.ignored:
        return 0, s.attack_value
    if r.neutral_defence.cancels:
        return 0, 0
    return max(-excess, 0), max(excess, 0)


def defend_with(s: Record, r: Record, me: int, card: int) -> None:
    them = 1 - me
    if cards.is_face_down(s):
        hidden = kit.card_in(s.face_down_attack[them])
        show_attack(s, r, them, hidden, s.face_down_attack[them], marked_value(s, r, hidden))
    s.last_played[me], s.last_value[me], s.last_value[them] = card, 0, s.attack_value
    if card == NO_CARD:
        s.health[me] -= 1 if r.scoring.elements else s.attack_value
    else:
        s.last_value[me] = value_as_played(s, r, me, card)
        their_loss, my_loss = losses(s, r, card, s.last_value[me])
        s.health[them] -= their_loss
        s.health[me] -= my_loss
        discard(s, r, card, s.hand[me])
    discard(s, r, s.last_played[them], s.attack)
    s.attack_value = 0


def refill(s: Record, r: Record, chance: Record, me: int, most: int) -> None:
    if s.hanged[me] and r.hanged_man.refill and cards_to_draw(s, r) > 0:
        s.hanged[me] = False
    else:
        draw(s, r, chance, me, min(most, r.hand_size - count(s.hand[me])))


def finish_turn(s: Record, r: Record, chance: Record) -> None:
    kit.end_turn(s)
    attacker = s.turn & 1
    if min(s.health[0], s.health[1]) <= 0:
        kit.higher_wins(s, s.health)
    if r.refill.auto:
        for me in (1 - attacker, attacker):
            if count(s.hand[me]) <= r.refill_at:
                refill(s, r, chance, me, r.hand_size)
        if count(s.hand[0]) == 0 or count(s.hand[1]) == 0:
            kit.higher_wins(s, s.health)
    is_stuck = count(s.hand[attacker]) == 0 and not can_draw(s, r, attacker)
    if is_stuck and not loses_the_attack(s, r, attacker):
        kit.higher_wins(s, s.health)
    if s.turn >= r.max_turns:
        kit.end_in_stalemate(s)
