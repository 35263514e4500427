"""What an audit of Magicians may change, and its bots."""

from deckwright import kit
from deckwright.games.magicians.cards import cards_of
from deckwright.games.magicians.observation import further_actions
from deckwright.games.magicians.rules import ACCEPT, DECLINE, game
from deckwright.games.magicians.settings import MagiciansSettings
from deckwright.kit import Reading


def option_groups(settings: MagiciansSettings) -> dict[str, list[str]]:
    pushes = [] if settings.duel or settings.opposed == 1 else [ACCEPT, DECLINE]
    deck = [card.name for card in cards_of(settings)[: settings.deck_size]]
    groups, further = kit.by_rank(["stand", *pushes, *deck]), further_actions(settings)
    for group in "the skill", "augury", "the element pile", "help":
        for each in further[group]:
            groups.setdefault(group, []).extend([each] if isinstance(each, str) else each.names)
    return groups


def readings(settings: MagiciansSettings) -> list[Reading]:
    of_the_mc = [Reading("mc", "highest", "Does the MC play its best cards?")]
    return [
        Reading("hand_limit", 7, "Is the hand larger, say 7?"),
        Reading("fail_damage", 4, "Does a failure cost more, say 4 cards?"),
        Reading("checks", 40, "Is a mission longer, say 40 checks?"),
        *([] if settings.has_two_sides else of_the_mc),
    ]


game.for_audits(
    prices=["taken_out_penalty"],
    option_groups=option_groups,
    equal_seats=lambda settings: settings.duel,
    readings=readings,
)


def add_bot(name: str, description: str, *hits: dict[str, object]) -> None:
    """Each prepares nothing, gives up its worst card and spreads its points evenly."""
    game.bot(
        name,
        description,
        {"when": "is_accept"},
        {"when": "defending", "prefer": ["lowest busts", "highest worth"]},
        *hits,
        {"when": "is_stand"},
        {"when": "between_hits", "prefer": "lowest full_worth"},
        {"when": "buying_trait", "prefer": "lowest unevenness"},
    )


add_bot(
    "dealer",
    "Plays its best card while its total is under 17.",
    {"when": ["total < 17", "is_hit", "not busts"], "prefer": "highest worth"},
)
add_bot(
    "dump",
    "Plays every playable card, best first.",
    {"when": ["is_hit", "not busts"], "prefer": "highest worth"},
)
add_bot("stand", "Never plays a card.")
