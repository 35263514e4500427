"""Two teams of three heroes fight with spreads of minor arcana: Tarot Academy's first draft.

The deck has cups, wands, swords and pentacles, each from 1 to 14. Each element restrains the next,
and pentacles restrain cups. Both players choose three different heroes, in secret. The team whose
numbers have the smaller sum leads in every round; a tie is settled by lot.

In a round each player is dealt a spread of cards, face up. The leader takes each step first.

1. Power. Use the power of one living hero of yours, or none.
2. Restrain. Each of your cards may once attack a card of theirs whose element it restrains. That
   card's value falls by the attacker's, but not below 0.
3. Strike. One living hero of theirs loses the sum of your spread's values.

The spreads are then discarded. A player with no living hero loses at once.

The fool replaces one of your cards from the deck. The magician exchanges one of your cards with one
of theirs. The high priestess hides one of your cards from their powers and attacks. The empress
gives one of their cards the value of one of yours, and the emperor gives one of yours the value of
one of theirs. The hierophant gives all of your cards their median value, rounded down.
"""

import numpy as np

from deckwright import kit
from deckwright.games.tarot_spread.settings import (
    POWERS,
    TEAM_SIZE,
    TO_DRAFT,
    TO_DRAW,
    WIDEST_SPREAD,
    TarotSpreadSettings,
)
from deckwright.kit import NO_CARD, Card, CardCount, Count, Deck, Hand, Pile, Record, Row, cards_in

FACES = {11: "page", 12: "knight", 13: "queen", 14: "king"}
MINOR_ARCANA = kit.deck_of(range(1, 15), ("cups", "wands", "swords", "pentacles"), faces=FACES)
FIRST_HERO = len(MINOR_ARCANA)
NO_POWER, FOOL, MAGICIAN, HIGH_PRIESTESS, EMPRESS, EMPEROR, HIEROPHANT = range(len(POWERS))


def cards_of(settings: TarotSpreadSettings) -> list[Card]:
    return MINOR_ARCANA + [
        Card(hero.name, number=hero.number, full_health=hero.health, power=hero.power_number)
        for hero in settings.heroes
    ]


game = kit.CardGame(
    title="Tarot spread",
    cards=cards_of,
    settings=TarotSpreadSettings,
    state={
        "deck": Deck(),
        "discards": Pile(),
        "team": Row(TEAM_SIZE, each=True),
        "spread": Row(WIDEST_SPREAD + 1, each=True),  # A card may come just before one goes.
        "unchosen_heroes": Hand(),
        "chosen_heroes": Hand(),
        "leader": Count(is_seat=True),
        "power": Count(names=POWERS),
        "chosen": Count(shown=False),  # My card that is about to attack, or that a power is using.
        "health": CardCount(),
        "value": CardCount(),
        "hidden": CardCount(),
        "attacks_made": CardCount(),
    },
    turn_name="round",
    free_numbers=False,
)


def rules(s: Record, r: Record, chance: Record) -> None:
    kit.fill(s.deck, FIRST_HERO)
    for me in range(2):
        choose_a_team(s, r, chance, me)
    for me in range(2):
        for hero in cards_in(s.chosen_heroes[me]):
            s.health[kit.move(hero, s.chosen_heroes[me], s.team[me])] = r.full_health[hero]
    s.leader = leader_of(s, r, chance)
    while s.turn < r.max_rounds:
        for order in range(2):
            for _ in range(r.spread):
                draw(s, r, chance, s.spread[s.leader ^ order])
        for order in range(2):
            use_a_power(s, r, chance, s.leader ^ order)
        for order in range(2):
            restrain(s, r, s.leader ^ order)
        for order in range(2):
            strike(s, r, s.leader ^ order)
        for me in range(2):
            kit.move_all(s.spread[me], s.discards)
        kit.end_turn(s)
    kit.end_in_stalemate(s)


def choose_a_team(s: Record, r: Record, chance: Record, me: int) -> None:
    team = r.chosen_team[me]
    for hero in range(FIRST_HERO, r.cards):
        kit.put(hero, s.unchosen_heroes[me])
    if team == TO_DRAFT:
        kit.choose_cards(s, me, "recruit", s.unchosen_heroes[me], s.chosen_heroes[me], TEAM_SIZE)
    elif team == TO_DRAW:
        kit.deal(chance, s.unchosen_heroes[me], s.chosen_heroes[me], TEAM_SIZE)
    else:
        for row in r.teams[team]:
            kit.move(FIRST_HERO + row, s.unchosen_heroes[me], s.chosen_heroes[me])


def leader_of(s: Record, r: Record, chance: Record) -> int:
    excess = kit.total(s.team[0], r.number) - kit.total(s.team[1], r.number)
    if r.leader.first_player:
        return 0
    if excess == 0:
        return kit.draw_seat(s, chance)
    return int(excess > 0 if r.leader.smaller_sum else excess < 0)


def draw(s: Record, r: Record, chance: Record, spread: Record) -> None:
    if kit.count(s.deck) == 0:
        kit.move_all(s.discards, s.deck)
    card = kit.deal(chance, s.deck, spread)
    s.value[card] = r.rank[card]


def sum_of(s: Record, me: int) -> int:
    total = 0
    for card in cards_in(s.spread[me]):
        total += s.value[card]
    return total


def median_of(s: Record, me: int) -> int:
    values = np.sort(np.array([s.value[card] for card in cards_in(s.spread[me])]))
    return int(values[(len(values) - 1) // 2] + values[len(values) // 2]) // 2


def is_open(s: Record, r: Record, me: int, card: int) -> bool:
    return not s.hidden[card]


def is_alive(s: Record, r: Record, me: int, hero: int) -> bool:
    return bool(s.health[hero] > 0)


def highest_open_value(s: Record, me: int) -> int:
    """It is -1 if every card of the spread is hidden."""
    highest = -1
    for card in cards_in(s.spread[me]):
        highest = highest if s.hidden[card] else max(highest, s.value[card])
    return highest


def can_use(s: Record, r: Record, me: int, hero: int) -> bool:
    lacks_a_target = (
        r.power[hero] in (MAGICIAN, EMPRESS, EMPEROR) and highest_open_value(s, 1 - me) < 0
    )
    return bool(s.health[hero] > 0 and r.power[hero] != NO_POWER and not lacks_a_target)


def may_replace(s: Record, r: Record, me: int, card: int) -> bool:
    return kit.holds(s.spread[me], card) or bool(r.fool_targets.any and not s.hidden[card])


def use_a_power(s: Record, r: Record, chance: Record, me: int) -> None:
    hero = kit.choose_card(s, me, "use", s.team[me], where=can_use, optional=True)
    s.power = r.power[hero]
    if s.power == FOOL:
        card = kit.choose_card(s, me, "replace", (s.spread[me], s.spread[1 - me]), may_replace)
        spread = s.spread[me] if kit.holds(s.spread[me], card) else s.spread[1 - me]
        draw(s, r, chance, spread)
        kit.move(card, spread, s.discards)
    elif s.power == HIGH_PRIESTESS:
        s.hidden[kit.choose_card(s, me, "hide", s.spread[me])] = 1
    elif s.power == HIEROPHANT:
        median = median_of(s, me)
        for card in cards_in(s.spread[me]):
            s.value[card] = median
    elif s.power != NO_POWER:
        s.chosen = kit.choose_card(s, me, "offer", s.spread[me])
        act_on_both(s, me, s.chosen, kit.choose_card(s, me, "aim at", s.spread[1 - me], is_open))
    s.power = s.chosen = 0


def act_on_both(s: Record, me: int, mine: int, theirs: int) -> None:
    if s.power == MAGICIAN:
        kit.move(mine, s.spread[me], s.spread[1 - me])
        kit.move(theirs, s.spread[1 - me], s.spread[me])
    elif s.power == EMPRESS:
        s.value[theirs] = s.value[mine]
    else:
        s.value[mine] = s.value[theirs]


def can_hit(s: Record, r: Record, card: int, target: int) -> bool:
    return bool(r.suit[target] == (r.suit[card] + 1) % 4 and not s.hidden[target])


def most_removed(s: Record, r: Record, me: int, card: int) -> int:
    """The most value that the card's attack can remove, or -1 if it can make none."""
    most = -1
    for target in cards_in(s.spread[1 - me]):
        if can_hit(s, r, card, target) and not s.attacks_made[card]:
            most = max(most, min(s.value[card], s.value[target]))
    return most


def can_attack(s: Record, r: Record, me: int, card: int) -> bool:
    return most_removed(s, r, me, card) >= 0


def has_an_attack(s: Record, r: Record, me: int) -> bool:
    found = False
    for card in cards_in(s.spread[me]):
        found |= can_attack(s, r, me, card)
    return found


def restrain(s: Record, r: Record, me: int) -> None:
    while has_an_attack(s, r, me):
        s.chosen = kit.choose_card(s, me, "attack with", s.spread[me], can_attack, optional=True)
        if s.chosen == NO_CARD:
            break
        target = kit.choose_card(
            s, me, "restrain", s.spread[1 - me], lambda card: can_hit(s, r, s.chosen, card)
        )
        s.value[target] = max(s.value[target] - s.value[s.chosen], 0)
        s.attacks_made[s.chosen] = 1
    s.chosen = 0


def strike(s: Record, r: Record, me: int) -> None:
    hero = kit.choose_card(s, me, "strike", s.team[1 - me], where=is_alive)
    s.health[hero] = max(s.health[hero] - sum_of(s, me), 0)
    if living_heroes(s, 1 - me) == 0:
        kit.end_turn(s)
        kit.win(s, me)


def living_heroes(s: Record, me: int) -> int:
    living = 0
    for hero in cards_in(s.team[me]):
        living += int(s.health[hero] > 0)
    return living
