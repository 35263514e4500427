"""Wuxia Pian's named numbers."""

from deckwright import kit
from deckwright.games.wuxia_pian.rules import CARD_STATS, game, hit_damage, hits
from deckwright.kit import EVERY_CHOICE, Record, count


def printed(s: Record, stat: Record, option: int) -> int:
    """It is 0 for a move, and for a warrior."""
    return int(stat[option]) if kit.is_asked(s, "play") else 0


@game.situation
def converting(s: Record, r: Record) -> int:
    """1 in the Convert step"""
    return int(kit.is_asked(s, "prepare"))


@game.situation
def actions_left(s: Record, r: Record) -> int:
    """actions left in my turn"""
    return int(s.actions_left)


@game.situation
def am_faster(s: Record, r: Record) -> int:
    """1 if I strike first"""
    return int(s.faster == s.mover)


@game.situation
def have_initiative(s: Record, r: Record) -> int:
    """1 if I act first in this round"""
    return int(s.initiative == s.mover)


@game.situation
def point_lead(s: Record, r: Record) -> int:
    """my points minus the opponent's"""
    return int(s.points[s.mover] - s.points[1 - s.mover])


@game.situation
def my_life(s: Record, r: Record) -> int:
    """my life"""
    return int(s.life[s.mover])


@game.situation
def their_life(s: Record, r: Record) -> int:
    """the opponent's life"""
    return int(s.life[1 - s.mover])


@game.situation
def my_chi(s: Record, r: Record) -> int:
    """my chi"""
    return int(s.chi[s.mover])


@game.situation
def their_chi(s: Record, r: Record) -> int:
    """the opponent's chi"""
    return int(s.chi[1 - s.mover])


@game.situation
def my_cards(s: Record, r: Record) -> int:
    """cards in my hand"""
    return count(s.hand[s.mover])


@game.situation
def their_cards(s: Record, r: Record) -> int:
    """cards in the opponent's hand"""
    return count(s.hand[1 - s.mover])


@game.situation
def my_face_down(s: Record, r: Record) -> int:
    """my face-down cards"""
    return count(s.face_down[s.mover])


@game.situation
def attack_margin(s: Record, r: Record) -> int:
    """my attack minus their defence; 0 is enough to hit"""
    return int(s.attack[s.mover] - s.defence[1 - s.mover])


@game.situation
def defence_margin(s: Record, r: Record) -> int:
    """my defence minus their attack; 1 is enough to block"""
    return int(s.defence[s.mover] - s.attack[1 - s.mover])


@game.situation
def my_damage(s: Record, r: Record) -> int:
    """life that my hit would take"""
    return 0 if kit.is_asked(s, "play as") else hit_damage(s, r, s.mover)


@game.situation
def their_damage(s: Record, r: Record) -> int:
    """life that their hit would take"""
    return 0 if kit.is_asked(s, "play as") else hit_damage(s, r, 1 - s.mover)


@game.option
def is_play(s: Record, r: Record, card: int) -> int:
    """1 if it plays a card"""
    return 1


@game.option(of="play")
def is_rest(s: Record, r: Record, option: Record) -> int:
    """1 for resting"""
    return int(option == "rest")


@game.option(of="play")
def is_pass(s: Record, r: Record, option: Record) -> int:
    """1 for passing"""
    return int(option == "pass")


@game.option(of="prepare")
def is_convert(s: Record, r: Record, option: Record) -> int:
    """1 for paying 1 chi to draw a card"""
    return int(option == "convert")


game.option_stats(*CARD_STATS)


@game.option(of=EVERY_CHOICE)
def damage_dealt(s: Record, r: Record, option: int) -> int:
    """life that I would take if I struck with the card's numbers added"""
    lands = hits(r, s.attack[s.mover] + printed(s, r.attack, option), s.defence[1 - s.mover])
    return my_damage(s, r) + printed(s, r.damage, option) if lands else 0


@game.option(of=EVERY_CHOICE)
def damage_taken(s: Record, r: Record, option: int) -> int:
    """life that I would lose if they struck with the card's numbers added"""
    lands = hits(r, s.attack[1 - s.mover], s.defence[s.mover] + printed(s, r.defence, option))
    return their_damage(s, r) if lands else 0


@game.option(of=EVERY_CHOICE)
def affordable_after(s: Record, r: Record, option: int) -> int:
    """other cards now in my hand that I could still pay for"""
    chi = (
        my_chi(s, r) - printed(s, r.cost, option) + is_rest(s, r, option) - is_convert(s, r, option)
    )
    hand, affordable = s.hand[s.mover], 0
    for card in kit.kinds_in(hand):
        if r.cost[card] <= chi:
            affordable += count(hand, card) - int(card == option)
    return affordable
