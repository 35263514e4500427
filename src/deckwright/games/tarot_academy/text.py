"""Tarot Academy in words, as one seat knows it."""

from deckwright.engine import cards
from deckwright.engine.contract import NOBODY
from deckwright.engine.records import Record
from deckwright.engine.text import card_list, win_or_loss
from deckwright.games.tarot_academy import state
from deckwright.games.tarot_academy.settings import HEROES, TarotAcademySettings
from deckwright.games.tarot_academy.state import NO_CARD, attacker, value_now, value_of
from deckwright.games.tarot_academy.view import attack_is_hidden, is_theirs

POWERS = {
    "fool": "discard a card and draw one",
    "magician": "swap a card for a random one of the other hand",
    "high-priestess": "attack face down",
    "empress": "lower an attack to the lowest value in hand",
    "emperor": "defend with the attack's own value",
    "hierophant": "give every card in hand the median value",
    "hanged-man": "take away the other's next {hanged_man}",
    "death": "have the other discard their hand and draw as many",
    "diviner": "swap a card for one of the deck's top three, and order them",
    "thief": "use the other's power",
}
_TASKS = {
    state.DISCARDING: "Choose a card to discard.",
    state.SWAPPING: "Choose a card to give away.",
    state.TAKING: "Choose a card to take from the deck.",
    state.RETURNING: "Choose a card to put in its place.",
    state.ORDERING: "Choose the next card to be drawn.",
}


def card_name(card: int) -> str:
    return f"{value_of(card)} of {state.ELEMENTS[state.element_of(card)]}"


def _with_value(card: int, value: int) -> str:
    if card == NO_CARD:
        return "empty hand"
    return card_name(card) + (f" (worth {value})" if value != value_of(card) else "")


def describe(s: Record, r: Record, settings: TarotAcademySettings, seat: int) -> str:
    def held(card: int) -> str:
        return _with_value(card, value_now(s, r, card))

    heroes = _heroes(s, settings, seat) if settings.has_powers else []
    if s.step == state.DRAFTING:
        powers = [f"  {hero}: {_power(hero, settings)}" for hero in HEROES]
        chooser = "Choose your hero." if s.mover == seat else "The opponent chooses a hero."
        return "\n".join([chooser, *heroes, *powers])
    other, role = 1 - seat, "attack" if attacker(s) == seat else "defend"
    known = [card for card in cards.listed(s.exposed) if is_theirs(s, seat, card)]
    where = "; there or face down:" if attack_is_hidden(s, seat) else ", among them"
    lines = [
        win_or_loss(s, seat) if s.mover == NOBODY else f"Turn {s.turn + 1}: you {role}.",
        *heroes,
        f"Points: you {r.points_to_win - s.health[other]}, "
        f"opponent {r.points_to_win - s.health[seat]}"
        if r.scoring.elements
        else f"Health: you {s.health[seat]}, opponent {s.health[other]}",
        f"Your hand: {card_list(cards.listed(s.hand[seat]), held)}",
        f"Opponent's hand: {cards.count(s.hand[other])} cards"
        + (f"{where} {card_list(known, held)}" if known else ""),
        f"Deck: {cards.count(s.deck)} cards"
        + (
            f", starting with {card_list(s.top[: s.top_size].tolist(), card_name)}"
            if s.top_size and s.diviner == seat
            else ""
        ),
        f"Discards: {card_list(cards.listed(s.discards), card_name)}",
    ]
    if attack_is_hidden(s, seat):
        lines.append("Attack: a face-down card")
    elif s.attack != NO_CARD:
        lines.append(f"Attack: {_with_value(s.attack, s.attack_value)}")
    elif max(s.last_played) != NO_CARD:
        mine, theirs = (_with_value(s.last_played[p], s.last_value[p]) for p in (seat, other))
        lines.append(f"Last {'turn' if r.refill.auto else 'clash'}: your {mine} met their {theirs}")
    if s.mover == seat and s.step in _TASKS:
        lines.append(_TASKS[s.step])
    return "\n".join(lines)


def _power(hero: str, settings: TarotAcademySettings) -> str:
    return POWERS.get(hero, "no power").format(hanged_man=settings.hanged_man)


def _heroes(s: Record, settings: TarotAcademySettings, seat: int) -> list[str]:
    lines = []
    for player, whose in ((seat, "Your"), (1 - seat, "Opponent's")):
        if s.hero[player] < len(HEROES):
            hero = HEROES[s.hero[player]]
            notes = [_power(hero, settings)]
            notes += [f"uses left: {s.uses[player]}"] * bool(
                hero in POWERS and s.step != state.DRAFTING
            )
            notes += [f"loses the next {settings.hanged_man}"] * int(s.hanged[player])
            lines.append(f"{whose} hero: {hero} ({'; '.join(notes)})")
    return lines
