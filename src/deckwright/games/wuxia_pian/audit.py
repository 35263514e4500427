"""What an audit of Wuxia Pian may change, and its bots."""

from deckwright import kit
from deckwright.games.wuxia_pian.observation import option_names
from deckwright.games.wuxia_pian.rules import bring_fresh_warrior, game
from deckwright.games.wuxia_pian.settings import WuxiaPianSettings
from deckwright.kit import Reading, Record, hero_of


def lead_in_points(s: Record, r: Record) -> int:
    return int(s.points[0] - s.points[1])


def reverse_the_fall(s: Record, r: Record) -> None:
    """The other warrior won the combat, and is as worn as the winner was."""
    winner = 0 if s.points[0] > s.points[1] else 1
    loser, life, chi = 1 - winner, s.life[winner] / r.heroes.life[hero_of(s, winner)], s.chi[winner]
    s.points[0], s.points[1] = s.points[1], s.points[0]
    if r.winner_stays:
        bring_fresh_warrior(s, r, winner)
        s.life[loser] = max(round(life * r.heroes.life[hero_of(s, loser)]), 1)
        is_converting = kit.is_asked(s, "prepare") and s.mover == loser
        s.chi[loser] = max(chi, 1 if is_converting else 0)


def option_groups(settings: WuxiaPianSettings) -> dict[str, list[str]]:
    """Passing and not converting are the want of an option, and no mechanic of their own."""
    mechanics = {"rest": settings.rest, "convert": settings.convert != "off"}
    names = [name for name, is_used in mechanics.items() if is_used]
    has_lists = any(map(any, settings.decks.lists))
    cards = zip(
        option_names(settings)[0], settings.cards, settings.decks.most_copies(), strict=True
    )
    names += [
        name for name, card, in_a_deck in cards if in_a_deck or (card.copies and not has_lists)
    ]
    return {name: [name] for name in names}


game.for_audits(
    lead=kit.Lead("the first fall", lead_in_points, reverse_the_fall),
    option_groups=option_groups,
    readings=lambda settings: [
        Reading("rest_after_play", False, "Is resting the whole turn?"),
        Reading("min_attack", 0, "Can a warrior strike with no attack at all?"),
        Reading("hand_size", 7, "Is the opening hand larger, say 7?"),
        Reading("victory_points", 3, "Does a win take more falls, say 3?"),
    ],
)


def add_bot(name: str, description: str, best: str) -> None:
    game.bot(
        name,
        description,
        {"when": ["is_convert", "my_cards < 2"]},
        {"when": ["converting", "not is_convert"]},
        {"when": "is_play", "prefer": f"highest {best}"},
        {"prefer": "highest is_rest"},
    )


add_bot("aggro", "Plays the card with the most attack and damage.", "attack + damage")
add_bot("chain", "Plays the card with the most actions and draws.", "actions + draw")
add_bot("turtle", "Plays the card with the most defence.", "defence")
