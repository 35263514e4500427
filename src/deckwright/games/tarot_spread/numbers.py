"""Tarot spread's observation, named numbers and bots, and what an audit may change."""

from deckwright import kit
from deckwright.games.tarot_spread import rules
from deckwright.games.tarot_spread.rules import FIRST_HERO, game, living_heroes, sum_of
from deckwright.games.tarot_spread.settings import POWERS, TEAM_SIZE, TarotSpreadSettings
from deckwright.kit import Reading, Record, Slice, card_at, cards_in, count, is_asked

POWER_COUNT, MEAN_VALUE = len(POWERS), 7


def slices(settings: TarotSpreadSettings) -> list[Slice]:
    heroes, cards = 2 * TEAM_SIZE, 2 * settings.spread
    health = max(hero.health for hero in settings.heroes)
    return [
        Slice("recruited", "1 for each hero that I have chosen in secret", len(settings.heroes)),
        Slice("health", "my heroes', then theirs", heroes, health),
        Slice("powers", "for each of those who is alive, 1 for its power", heroes * POWER_COUNT),
        Slice("values", "of my spread's cards, then of theirs", cards, 14),
        Slice("elements", "for each of those cards, 1 for its element", 4 * cards),
        Slice("marks", "for each: 1 if it is hidden, has attacked, is being used", 3 * cards),
        Slice("power", "1 for the power that is being used", POWER_COUNT),
        Slice("step", "1 in the Power step, in the Restrain step, in the Strike step", 3),
        Slice("leading", "1 if I lead"),
        Slice("round", "rounds finished", high=settings.max_rounds),
    ]


@game.observation(slices)
def observe(s: Record, r: Record, seat: int, observation: Record, at: Record) -> None:
    kit.observe_cards(observation, int(at.recruited) - FIRST_HERO, s.chosen_heroes[seat])
    for side in range(2):
        team, spread = s.team[seat ^ side], s.spread[seat ^ side]
        for position in range(count(team)):
            hero, slot = card_at(team, position), side * TEAM_SIZE + position
            observation[at.health + slot] = s.health[hero]
            observation[at.powers + slot * POWER_COUNT + r.power[hero]] = s.health[hero] > 0
        for position in range(count(spread)):
            card, slot = card_at(spread, position), side * r.spread + position
            observation[at.values + slot] = s.value[card]
            observation[at.elements + 4 * slot + r.suit[card]] = 1
            observation[at.marks + 3 * slot] = s.hidden[card]
            observation[at.marks + 3 * slot + 1] = s.attacks_made[card]
            observation[at.marks + 3 * slot + 2] = card == s.chosen
    observation[at.power + s.power] = 1
    observation[at.step] = is_asked(s, "use") or s.power > 0
    observation[at.step + 1], observation[at.step + 2] = restraining(s, r), striking(s, r)
    observation[at.leading], observation[at.round] = s.leader == seat, s.turn


@game.situation
def recruiting(s: Record, r: Record) -> int:
    """1 when I choose a hero for my team"""
    return int(is_asked(s, "recruit"))


@game.situation
def using_a_power(s: Record, r: Record) -> int:
    """1 when I choose a power, or a card for one"""
    return int(is_asked(s, "use") or s.power > 0)


@game.situation
def restraining(s: Record, r: Record) -> int:
    """1 when I choose a card to attack with, or to restrain"""
    return int(is_asked(s, "attack with", "restrain"))


@game.situation
def striking(s: Record, r: Record) -> int:
    """1 when I choose a hero to strike"""
    return int(is_asked(s, "strike"))


@game.situation
def leading(s: Record, r: Record) -> int:
    """1 if I lead"""
    return int(s.leader == s.mover)


@game.situation(shown=True)
def my_sum(s: Record, r: Record) -> int:
    """the sum of my spread's values"""
    return sum_of(s, s.mover)


@game.situation(shown=True)
def their_sum(s: Record, r: Record) -> int:
    """the sum of their spread's values"""
    return sum_of(s, 1 - s.mover)


@game.situation
def hero_lead(s: Record, r: Record) -> int:
    """my living heroes minus theirs"""
    return living_heroes(s, s.mover) - living_heroes(s, 1 - s.mover)


@game.option
def is_a_card(s: Record, r: Record, card: int) -> int:
    """1 if it is a card or a hero, and 0 for declining"""
    return 1


@game.option
def health(s: Record, r: Record, hero: int) -> int:
    """the hero's health, or 0"""
    return int(r.full_health[hero] if is_asked(s, "recruit") else s.health[hero])


game.option_stats("number")


@game.option
def power(s: Record, r: Record, hero: int) -> int:
    """the hero's power: 1 to 6 for the fool's to the hierophant's, or 0"""
    return int(r.power[hero])


@game.option
def uses_their_cards(s: Record, r: Record, hero: int) -> int:
    """1 if the hero has the power of the magician, the empress or the emperor"""
    return int(r.power[hero] in (rules.MAGICIAN, rules.EMPRESS, rules.EMPEROR))


@game.option(of="strike")
def kills(s: Record, r: Record, hero: int) -> int:
    """1 if my strike kills the hero"""
    return int(sum_of(s, s.mover) >= s.health[hero])


@game.option
def gain(s: Record, r: Record, card: int) -> int:
    """the most that it can add to my sum minus theirs; a new card counts as 7"""
    me, value = s.mover, int(s.value[card])
    if is_asked(s, "use"):
        return power_gain(s, me, r.power[card])
    if is_asked(s, "attack with"):
        return rules.most_removed(s, r, me, card)
    if is_asked(s, "restrain"):
        return min(value, int(s.value[s.chosen]))
    if is_asked(s, "replace"):
        return MEAN_VALUE - value if kit.holds(s.spread[me], card) else value - MEAN_VALUE
    if is_asked(s, "offer"):
        return exchange_gain(s.power, value, rules.highest_open_value(s, 1 - me))
    return exchange_gain(s.power, s.value[s.chosen], value) if is_asked(s, "aim at") else 0


@game.option
def value(s: Record, r: Record, card: int) -> int:
    """the card's value now, or 0"""
    return int(s.value[card])


def exchange_gain(used: int, mine: int, theirs: int) -> int:
    return (2 if used == rules.MAGICIAN else 1) * (theirs - mine)


def power_gain(s: Record, me: int, used: int) -> int:
    if used == rules.HIEROPHANT:
        return rules.median_of(s, me) * count(s.spread[me]) - sum_of(s, me)
    lowest = sum_of(s, me)
    for card in cards_in(s.spread[me]):
        lowest = min(lowest, s.value[card])
    if used in (rules.FOOL, rules.HIGH_PRIESTESS):
        return MEAN_VALUE - lowest if used == rules.FOOL else 0
    return exchange_gain(used, lowest, rules.highest_open_value(s, 1 - me))


game.own_numbers = ["recruiting", "using_a_power", "restraining", "striking", "my_sum"]
game.own_numbers += ["is_a_card", "number", "power", "uses_their_cards"]
game.for_audits(
    sides=kit.Sides("team", ("team_0", "team_1"), TarotSpreadSettings.team_names, "chosen_team"),
    option_groups=lambda settings: {
        f"recruit {hero.name}": [f"recruit {hero.name}"] for hero in settings.heroes
    },
    readings=lambda settings: [
        Reading("spread", 5, "Is a spread larger, say 5 cards?"),
        Reading("fool_targets", "any", "Can the fool act on the opponent's spread?"),
    ],
)

FIGHTING = (
    {"when": ["restraining", "is_a_card"], "prefer": "highest gain"},
    {"when": "kills", "prefer": "highest health"},
    {"when": "striking", "prefer": "lowest health"},
    {"when": "not is_a_card"},
)
game.bot(
    "focus",
    "Takes the healthiest heroes, uses no power, and kills the healthiest hero that it can.",
    {"when": "recruiting", "prefer": "highest health"},
    *FIGHTING,
)
game.bot(
    "swapper",
    "Takes the magician, the empress and the emperor, and uses the power that gains most.",
    {"when": "recruiting", "prefer": ["highest uses_their_cards", "highest health"]},
    {"when": ["using_a_power", "gain > 0"], "prefer": "highest gain"},
    *FIGHTING,
)
