"""Magicians in words, as one seat knows it."""

from deckwright.engine import cards
from deckwright.engine.contract import NOBODY
from deckwright.engine.records import Record
from deckwright.engine.text import bag_list, card_list, win_or_loss
from deckwright.games.magicians import character, mc, state, view
from deckwright.games.magicians.settings import PLAIN_CARDS, SUITS, TRAITS, MagiciansSettings
from deckwright.games.magicians.state import NO_CARD, card_at, card_in_play, rank_of, suit_of

RANKS = (*map(str, range(2, 11)), "jack", "queen", "king", "ace", "joker")
_TASKS = {
    state.SHOWING: "Choose your face-up card.",
    state.COVERING: "Choose your face-down card.",
    state.DISCARDING: "You are over the hand limit: choose a card to discard.",
    state.PREPARING: "Choose a card to prepare.",
    state.ARRANGING: "Choose the next omen, from the top.",
    state.NAMING: "Name the top card.",
}


def card_name(card: int) -> str:
    if card >= PLAIN_CARDS:
        return ("black joker", "red joker")[card - PLAIN_CARDS]
    return f"{RANKS[rank_of(card)]} of {SUITS[suit_of(card)]}"


def card_faces(settings: MagiciansSettings) -> dict[str, str]:
    mine = {card_name(n): (*SUITS, "joker")[suit_of(n)] for n in range(settings.deck_size)}
    return mine | {f"MC's {rank}": "MC" for rank in RANKS}


def describe(s: Record, r: Record, settings: MagiciansSettings, seat: int) -> str:
    me = view.viewpoint(s, r, seat)
    lines = [_ending(s, r, seat)] if s.mover == NOBODY else []
    if view.in_a_check(s):
        lines += _check(s, r, seat)
    if s.turn:
        lines.append(_last_check(s, r))
    if r.duel:
        lines.append(
            f"Checks won: you {s.party[me].successes}, opponent {s.party[1 - me].successes}"
        )
    else:
        won = sum(c.successes for c in s.party[: r.party_size])
        lines.append(f"Successes: {won} in {s.turn} checks")
    for order in range(r.party_size):
        lines += _character(s, r, seat, (me + order) % r.party_size, order)
    if not r.duel:
        lines += _mc(s, r, seat)
    if s.mover == seat and s.step in _TASKS:
        lines.append(_TASKS[s.step])
    return "\n".join(lines)


def _ending(s: Record, r: Record, seat: int) -> str:
    if r.duel:
        return win_or_loss(s, seat)
    if all(c.taken_out for c in s.party[: r.party_size]):
        return "The player is Taken Out." if seat else "You are Taken Out."
    return "The mission is over."


def _mc_card(s: Record, r: Record, card: int) -> str:
    return f"MC's {RANKS[mc.rank_of(card)]} ({mc.worth_of_rank(s, r, mc.rank_of(card))})"


def _check(s: Record, r: Record, seat: int) -> list[str]:
    c, mine = s.party[s.checker], view.sees_hand(r, seat, s.checker)
    mission = f"Mission {s.mission + 1} of {r.missions}, check" if r.missions > 1 else "Check"
    shown = [f"a score of {r.npc_trait}"] * bool(s.opposed and not r.duel)
    shown += [_mc_card(s, r, card_in_play(s.mc_under, n)) for n in range(s.mc_under.in_play)]
    if r.duel:
        shown = [f"a total of {s.shown}"]
    if s.face_down != NO_CARD and mine:
        shown.append("a face-down card")
    elif s.face_down != NO_CARD:
        shown.append(
            f"{card_name(s.face_down) if r.duel else _mc_card(s, r, s.face_down)} face down"
        )
    bust = " (bust)" if character.is_bust(r, c) else f" (bust over {r.bust_at})" * bool(r.bust_at)
    return [
        f"{mission} {s.check + 1} of {r.checks}: {TRAITS[s.trait].title()} "
        f"{r.trait_score[s.trait]}, {SUITS[s.suit]}.",
        f"Against {'you' if mine else 'them'}: {' and '.join(shown) or 'nothing yet'}"
        + (": a Push" if s.step == state.PUSHED else ", after a tie" * bool(s.tied)),
        f"{'Your' if mine else 'Their'} total: {character.standing_total(r, c)}{bust}",
    ]


def _last_check(s: Record, r: Record) -> str:
    succeeded, total, against, card = s.last_result.tolist()
    text = f"Last check: {'success' if succeeded else 'failure'}, {total} against {against}"
    if card == NO_CARD:
        return text
    name = card_name(card) if r.duel else f"MC's {RANKS[mc.rank_of(card)]}"
    return f"{text}; face down was the {name}"


def _character(s: Record, r: Record, seat: int, place: int, order: int) -> list[str]:
    c, own = s.party[place], view.sees_hand(r, seat, place)
    suit = character.check_suit(s, r, c) if r.duel else s.suit

    def with_worth(card: int) -> str:
        if not view.in_a_check(s):
            return card_name(card)
        return f"{card_name(card)} ({character.worth_of(s, r, c, card, suit) or 'over the cap'})"

    known = [card for card in range(r.deck_size) if view.is_known_in_hand(s, r, place, card)]
    hidden = f"{cards.count(c.hand)} cards" + f", among them {card_list(known, card_name)}" * bool(
        known
    )
    under = [card_at(c.under, n) for n in range(c.under.size)]
    omens = c.top[: c.top_size].tolist()
    deck = f"{character.deck_size(c)} cards"
    if omens and own:
        deck += f", starting with {card_list(sorted(omens), card_name)} in some order"
    elif omens and view.is_mc(r, seat):
        deck += f", starting with {card_list(omens, card_name)}"
    places = {
        "cards in play": card_list(
            [card_in_play(c.under, n) for n in range(c.under.in_play)], card_name
        ),
        "hand": card_list(cards.listed(c.hand), with_worth) if own else hidden,
        "deck": deck + f", ending with {card_list(under, card_name)}" * bool(under),
        "discards": card_list(cards.listed(c.discards), card_name),
    }
    if not c.under.in_play:
        del places["cards in play"]
    if c.pile_run:
        places["pile"] = f"{card_name(int(c.pile_top))} on top, {c.pile_run} in a run"
    if held := cards.listed(c.prepared):
        places["prepared cards"] = card_list(held, card_name) if own else str(len(held))
    whose = f"Ally {order}'s" if order and not r.duel else "Your" if own else "Their"
    out = " (Taken Out)" * bool(c.taken_out)
    return [f"{whose} {name}{out}: {content}" for name, content in places.items()]


def _mc(s: Record, r: Record, seat: int) -> list[str]:
    def by_rank(place: cards.Cards) -> str:
        return bag_list([cards.count_common(place, each) for each in mc.OF_RANK], RANKS)

    lines = [f"Your hand as MC: {by_rank(s.mc_hand)}"] * seat
    if under := [RANKS[mc.rank_of(card_at(s.mc_under, n))] for n in range(s.mc_under.size)]:
        above = cards.count(s.mc_deck)
        lines.append(f"The MC's deck: {above} unseen cards, then {', '.join(under)}")
    return [*lines, f"The MC's discards: {by_rank(s.mc_discards)}"]
