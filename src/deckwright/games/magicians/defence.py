"""The other side of a check: the MC, or in a duel the defender."""

from deckwright import kit
from deckwright.games.magicians import cards
from deckwright.games.magicians.cards import own_worth
from deckwright.kit import Record, count


def defender_of(s: Record, r: Record) -> int:
    return int(1 - s.checker if r.duel else r.party_size)


def count_mc_card(s: Record, r: Record) -> None:
    card, known = kit.top_card(s.cards_in_play[r.party_size]), s.known[r.party_size]
    s.against += r.mc_worth[s.opposed, card]
    known[card] = max(known[card] - 1, 0)


def play_by_style(s: Record, r: Record, chance: Record, is_face_up: bool) -> None:
    """An MC who is no player need not pick the face-down card until it is shown."""
    hand, table = s.hand[r.party_size], s.cards_in_play[r.party_size]
    if r.mc.random:
        kit.deal(chance, hand, table, stream=cards.MC_PLAY_STREAM)
    else:
        order = r.mc_lowness if is_face_up and r.mc.bluff else r.mc_worth
        kit.move(kit.show_highest(hand, order[s.opposed]), hand, table)
    count_mc_card(s, r)


def play_face_up(s: Record, r: Record, chance: Record) -> None:
    if r.mc.player:
        mc = r.party_size
        kit.move(kit.choose_card(s, 1, "show", s.hand[mc]), s.hand[mc], s.cards_in_play[mc])
        count_mc_card(s, r)
    else:
        play_by_style(s, r, chance, True)


def has_a_defence(s: Record, r: Record, me: int) -> bool:
    for card in kit.kinds_in(s.hand[me]):  # noqa: SIM110
        if own_worth(s, r, me, card) > 0:
            return True
    return False


def may_cover_with(s: Record, r: Record, seat: int, card: int) -> bool:
    """A defender with no playable card still plays one, so that the attacker cannot tell."""
    return not r.duel or own_worth(s, r, seat, card) > 0 or not has_a_defence(s, r, seat)


def can_cover_a_tie(s: Record, r: Record) -> bool:
    them = defender_of(s, r)
    return has_a_defence(s, r, them) if r.duel else count(s.hand[them]) > 0


def play_face_down(s: Record, r: Record) -> None:
    them = defender_of(s, r)
    s.actor = them if r.duel else s.checker
    card = kit.choose_card(s, r.seat_of[them], "cover with", s.hand[them], where=may_cover_with)
    kit.move(card, s.hand[them], s.face_down_card[them])
    s.actor = s.checker


def turn_up_the_card(s: Record, r: Record, chance: Record) -> None:
    them, before = defender_of(s, r), s.against
    if r.duel:
        card = kit.card_in(s.face_down_card[them])
        s.last_hidden = own_worth(s, r, them, card)
        kit.move(card, s.face_down_card[them], s.cards_in_play[them])
        cards.add_to_total(s, r, them, card, s.last_hidden)
        s.against = cards.standing_total(s, r, them)
        return
    if r.mc.player:
        kit.move_all(s.face_down_card[them], s.cards_in_play[them])
        count_mc_card(s, r)
    else:
        play_by_style(s, r, chance, False)
    s.last_hidden = s.against - before
