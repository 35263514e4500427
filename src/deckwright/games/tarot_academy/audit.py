"""What an audit of Tarot Academy may change, and its bots."""

from deckwright import kit
from deckwright.games.tarot_academy.observation import card_names
from deckwright.games.tarot_academy.rules import DRAW, POWER, game
from deckwright.games.tarot_academy.settings import HEROES, TarotAcademySettings
from deckwright.kit import Reading, Record


def health_lead(s: Record, r: Record) -> int:
    """It is counted from the start, because heroes and seats may begin with different health."""
    if s.turn == 0:
        return 0
    first, second = r.starting_health[0, s.hero[0]], r.starting_health[1, s.hero[1]]
    return int(s.health[0] - s.health[1] - first + second)


def reverse_the_lead(s: Record, r: Record) -> None:
    lead = health_lead(s, r)
    s.health[0], s.health[1] = max(s.health[0] - lead, 1), max(s.health[1] + lead, 1)


def option_groups(settings: TarotAcademySettings) -> dict[str, list[str]]:
    moves = {DRAW: settings.refill == "choice", POWER: settings.has_powers}
    return kit.by_rank([*card_names(settings), *(move for move in moves if moves[move])])


def readings(settings: TarotAcademySettings) -> list[Reading]:
    of_powers = [
        Reading("power_uses", 3, "Can a power be used several times, say 3?"),
        Reading("hanged_man", "refill", "Does the hanged man take a refill, not an attack?"),
    ]
    return [
        Reading("restraining_defence", "soak", "Does a restraining defence only soak damage?"),
        Reading("neutral_defence", "ignored", "Is a neutral defence ignored?"),
        Reading("neutral_defence", "cancels", "Does a neutral defence cancel the attack?"),
        Reading("empty_deck", "end", "Does an empty deck stay empty?"),
        *(of_powers if settings.has_powers else []),
    ]


game.for_audits(
    sides=kit.Sides(
        noun="hero",
        settings=("hero_0", "hero_1"),
        names=lambda settings: HEROES if settings.has_powers else (),
        field="chosen_hero",
        table="heroes",
    ),
    lead=kit.Lead("a lead in health or points", health_lead, reverse_the_lead),
    option_groups=option_groups,
    readings=readings,
)

DEFENDING = (
    {"when": "attack_hidden", "prefer": "highest value"},
    {"when": ["defending", "not is_power"], "prefer": ["highest swing", "lowest value"]},
)
game.bot(
    "bait",
    "Attacks with its lowest card, and defends for the best swing.",
    {"when": ["attacking", "not is_draw", "not is_power"], "prefer": "lowest value"},
    *DEFENDING,
)
game.bot(
    "greedy",
    "Attacks with its highest card, and defends for the best swing.",
    {"when": "attacking", "prefer": "highest value"},
    *DEFENDING,
)
game.bot("highest", "Always plays its highest card.", {"prefer": "highest value"})
