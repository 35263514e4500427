"""Magicians' actions and observation, as its environments give them."""

from deckwright import kit
from deckwright.games.magicians import cards
from deckwright.games.magicians.cards import MC_COPIES, MC_DECK_SIZE, OMENS, deck_size
from deckwright.games.magicians.rules import ACCEPT, AUGURY, DECLINE, HELP, SKILL, TRAIT_COUNT, game
from deckwright.games.magicians.settings import (
    HIGHEST_SCORE,
    LOWEST_SCORE,
    MC_RANKS,
    PLAIN_CARDS,
    TRAITS,
    MagiciansSettings,
)
from deckwright.kit import Options, Record, Slice, count, is_asked, observe_cards

HIGHEST_TOTAL_SHOWN = 60  # Where ties or a bust make high totals differ.
OWN_CARDS = "play", "cast", "help with", "discard", "prepare", "put next", "name"


def further_actions(settings: MagiciansSettings) -> dict[str, list[str | Options]]:
    """Those that follow the player's own cards, by what an audit calls them."""
    names = [card.name for card in cards.cards_of(settings)]
    deck, helpers = names[: settings.deck_size], 0 if settings.separate_allies else settings.allies
    scores = [f"a score of {score}" for score in range(LOWEST_SCORE, HIGHEST_SCORE + 1)]
    mcs = Options(["show", "cover with"], names[len(deck) :], first=len(deck))
    piles = Options("pile", [f"pile {name}" for name in deck[:PLAIN_CARDS]])
    return {
        "the skill": [SKILL] if settings.skills else [],
        "augury": [AUGURY] if settings.has_class("augur") else [],
        "preparing": ["prepare no more"] if settings.has_class("wizard") else [],
        "the element pile": [piles] if settings.has_class("elementalist") else [],
        "help": [
            Options(HELP[ally], [f"ally {ally + 1} adds {name}" for name in deck])
            for ally in range(helpers)
        ],
        "the MC's cards": [mcs] if settings.mc == "player" else [],
        "scores": [Options("buy a score of", scores, LOWEST_SCORE)]
        if settings.trait_points
        else [],
    }


def actions(settings: MagiciansSettings) -> list[str | Options]:
    deck = [card.name for card in cards.cards_of(settings)[: settings.deck_size]]
    own = Options([*OWN_CARDS, "cover with"] if settings.duel else OWN_CARDS, deck)
    further = [each for block in further_actions(settings).values() for each in block]
    return ["stand", ACCEPT, DECLINE, own, *further]


def most_options(settings: MagiciansSettings) -> int:
    skill = 1 if settings.skills else 0
    held = settings.hand_limit + skill
    most = 1 + held + skill + settings.allies * settings.hand_limit
    if settings.has_class("wizard"):
        most = max(most + settings.prepared, settings.deck_size + 1)
    if settings.has_class("elementalist"):
        most += held
    if settings.has_class("augur"):
        most += 1
    if settings.mc == "player":
        most = max(most, min(2 * settings.hand_limit, MC_RANKS))
    return max(most, HIGHEST_SCORE - LOWEST_SCORE + 1) if settings.trait_points else most


game.actions(actions, most_options)


def slices(settings: MagiciansSettings) -> list[Slice]:
    deck, others, limit = settings.deck_size, settings.party_size - 1, settings.hand_limit
    is_contested = settings.duel or settings.opposed > 0
    card_high = max(11, settings.difficulty, settings.npc_level if is_contested else 0)
    shown_high = HIGHEST_TOTAL_SHOWN if is_contested else card_high
    total_high = max(2 * card_high + 1, shown_high, settings.bust_at + 1)
    places = "its place from the top"
    core = [
        Slice("hand", "1 for each card in hand, in the order of the actions", deck),
        Slice("discards", "1 for each of my discards", deck),
        Slice("under_deck", f"for each card under the deck, or in play, {places}", deck, deck),
        Slice(
            "mc_discards", "the MC's discards of each rank, from 2 to ace and joker", MC_RANKS, 8
        ),
        Slice("trait", "1 for the check's trait: tough, cool, quick, charm, spells", len(TRAITS)),
        Slice("total", "my total, up to one more than the MC can reach", high=total_high),
        Slice("mc_shown", "what the other side shows", high=shown_high),
        Slice("mc_last_hidden", "the worth of the face-down card last shown", high=card_high),
        Slice("push", "1 if I must answer a Push"),
        Slice("cards_played", "cards played in this check", high=limit),
        Slice("cards_in_deck", "cards in my deck", high=deck),
        Slice("checks_left", "checks left, with this one", high=settings.checks),
    ]
    of_classes = (
        "for each character from me on: 3 for the pile's top and 1 for its other cards, 1 for a "
        "prepared card, or 1 for an omen (for the MC, 3 for the first, 2 or 1)"
    )
    opposed, extras, mc_plays = settings.opposed, settings.has_extras, settings.mc == "player"
    further = [
        (settings.bust_at, Slice("lowest_total", "my total at its lowest", high=total_high)),
        (is_contested, Slice("opposed", "1 in an opposed check, then 1 after a tie", 2)),
        (
            opposed,
            Slice(
                "mc_under",
                f"for each of the MC's cards under its deck, {places}",
                MC_DECK_SIZE,
                MC_DECK_SIZE,
            ),
        ),
        (opposed, Slice("mc_known", "cards of each rank that the MC must hold", MC_RANKS, 8)),
        (
            settings.missions > 1,
            Slice("missions_left", "missions after this one", high=settings.missions),
        ),
        (extras, Slice("step", "1 for what is being decided", 8)),
        (extras, Slice("used", "1 once this check has had a skill, a class's power, help", 3)),
        (extras, Slice("checking", "1 if the check is mine, and not the MC's or another's")),
        (mc_plays, Slice("mc_hand", "for the MC, its cards of each rank", MC_RANKS, 8)),
        (mc_plays, Slice("mc_table", "for the MC, its cards in play of each rank", MC_RANKS, 8)),
        (
            settings.has_two_sides,
            Slice("face_down", "for its player, 1 for the face-down card or the MC's rank", deck),
        ),
        (settings.duel, Slice("successes", "checks won by me, then by them", 2, settings.checks)),
        (
            not settings.has_class("none"),
            Slice("class_cards", of_classes, deck * (1 + others), OMENS),
        ),
        (
            settings.has_class("elementalist"),
            Slice("pile_run", "each character's bonus to Spells", 1 + others, 13),
        ),
        (others, Slice("other_hands", "the cards that I know the others to hold", deck * others)),
        (others, Slice("other_discards", "their discards", deck * others)),
        (
            others,
            Slice("other_under", "the places of the cards under their decks", deck * others, deck),
        ),
        (others, Slice("other_decks", "cards in their decks", others, deck)),
        (others, Slice("others_out", "1 for each who is Taken Out", others)),
        (
            settings.has_a_party_of_players,
            Slice("checker", "from me on: 1 for whose check it is", 1 + others),
        ),
        (
            settings.trait_points,
            Slice("scores", "each character's five scores, from me on", 5 * (1 + others), 11),
        ),
        (settings.trait_points, Slice("buying", "1 for the trait that is being bought", 5)),
    ]
    return [*core, *(each.only_if(is_needed) for is_needed, each in further)]


def viewpoint(s: Record, r: Record, seat: int) -> int:
    """The character whom the seat calls "me". The MC looks at the one who is in play."""
    return seat if r.duel or r.is_a_party else int(s.actor)


def plays_the_mc(r: Record, seat: int) -> bool:
    return bool(seat == 1 and r.mc.player)


def in_a_check(s: Record) -> bool:
    return s.mover != kit.NOBODY and not is_asked(s, "discard", "prepare", "buy a score of")


def whose_total(s: Record, r: Record, me: int) -> int:
    return me if r.duel else int(s.checker)


def against_me(s: Record, r: Record, me: int) -> int:
    """What the other side shows. In a Push, the face-down card is given apart."""
    if r.duel and me != s.checker:
        return cards.standing_total(s, r, s.checker)
    return int(s.against - (s.last_hidden if is_asked(s, "answer a Push") else 0))


def observe_hand(
    s: Record, r: Record, seat: int, owner: int, observation: Record, start: int
) -> None:
    """To others a face-down card counts as in hand, or its leaving would show what it is."""
    if r.seat_of[owner] == seat:
        observe_cards(observation, start, s.hand[owner])
        return
    for place in (s.hand[owner], s.face_down_card[owner]):
        kit.observe_tally(observation, start, place, s.known[owner])


def observe_order(s: Record, r: Record, owner: int, observation: Record, start: int) -> None:
    """The cards under the deck, and those that may be on their way there."""
    place = deck_size(s, r, owner) - count(s.bottom_of_deck[owner])
    for pile in (s.bottom_of_deck[owner], s.cards_in_play[owner]):
        for card in kit.cards_in(pile):
            place += 1
            observation[start + card] = place


@game.observation(slices)
def observe(s: Record, r: Record, seat: int, observation: Record, at: Record) -> None:
    me = viewpoint(s, r, seat)
    observe_hand(s, r, seat, me, observation, at.hand)
    observe_cards(observation, at.discards, s.discards[me])
    observe_order(s, r, me, observation, at.under_deck)
    observe_cards(observation, int(at.mc_discards) - r.deck_size, s.discards[r.party_size])
    if in_a_check(s):
        observation[at.trait + s.trait] = 1
        observation[at.total] = cards.standing_total(s, r, whose_total(s, r, me))
        observation[at.mc_shown] = against_me(s, r, me)
    observation[at.mc_last_hidden] = s.last_hidden
    observation[at.push] = is_asked(s, "answer a Push")
    observation[at.cards_played] = count(s.cards_in_play[me])
    observation[at.cards_in_deck] = deck_size(s, r, me)
    observation[at.checks_left] = r.checks - s.check
    if len(observation) > at.lowest_total:
        observe_further_rules(s, r, seat, observation, at)


def observe_further_rules(s: Record, r: Record, seat: int, observation: Record, at: Record) -> None:
    me = viewpoint(s, r, seat)
    if r.bust_at and in_a_check(s):
        observation[at.lowest_total] = cards.lowest_total(s, whose_total(s, r, me))
    if r.duel or r.opposed:
        observation[at.opposed], observation[at.opposed + 1] = s.opposed, s.tied
    if r.missions > 1:
        observation[at.missions_left] = r.missions - s.mission - 1
    if r.duel:
        observation[at.successes + seat] = (s.turn + s.duel_lead) // 2
        observation[at.successes + 1 - seat] = (s.turn - s.duel_lead) // 2
        observe_cards(observation, at.face_down, s.face_down_card[me])
    else:
        observe_the_mc(s, r, seat, observation, at)
    if r.is_a_party:
        observation[at.checker + (s.checker - me) % r.party_size] = 1
    if is_asked(s, "buy a score of"):
        observation[at.buying + s.trait] = 1
    for order in range(r.party_size if r.trait_points else 0):
        for trait in range(TRAIT_COUNT):
            score = cards.score_in(s, r, (me + order) % r.party_size, trait)
            observation[at.scores + TRAIT_COUNT * order + trait] = score
    if r.has_extras and s.mover != kit.NOBODY:
        observe_the_step(s, observation, at)
        observation[at.checking] = me == s.checker and not plays_the_mc(r, seat)
        for order in range(r.party_size):
            observe_character(s, r, seat, order, observation, at)


def observe_the_mc(s: Record, r: Record, seat: int, observation: Record, at: Record) -> None:
    mc, first = r.party_size, r.deck_size
    if r.opposed:
        observation[at.mc_known : at.mc_known + MC_RANKS] = s.known[mc][first:]
        place = count(s.deck[mc])
        for pile in (s.bottom_of_deck[mc], s.cards_in_play[mc]):
            for card in kit.cards_in(pile):
                copy, place = at.mc_under + MC_COPIES * (card - first), place + 1
                while observation[copy]:
                    copy += 1
                observation[copy] = place
    if plays_the_mc(r, seat):
        observe_cards(observation, int(at.mc_hand) - first, s.hand[mc])
        observe_cards(observation, int(at.mc_table) - first, s.cards_in_play[mc])
        observe_cards(observation, int(at.face_down) - first, s.face_down_card[mc])


def observe_the_step(s: Record, observation: Record, at: Record) -> None:
    observation[at.step] = is_asked(s, "play", "help with")
    observation[at.step + 1] = is_asked(s, "answer a Push")
    observation[at.step + 2] = is_asked(s, "show")
    observation[at.step + 3] = is_asked(s, "cover with")
    observation[at.step + 4] = is_asked(s, "discard")
    observation[at.step + 5] = is_asked(s, "prepare")
    observation[at.step + 6] = is_asked(s, "put next")
    observation[at.step + 7] = is_asked(s, "name")
    observation[at.used], observation[at.used + 1] = s.used_skill, s.used_class
    observation[at.used + 2] = s.helper > 0


def observe_character(
    s: Record, r: Record, seat: int, order: int, observation: Record, at: Record
) -> None:
    """The one who sits so many places after me."""
    owner, start = (viewpoint(s, r, seat) + order) % r.party_size, order * r.deck_size
    observe_class_cards(s, r, seat, owner, observation, at.class_cards + start)
    if r.elementalist:
        observation[at.pile_run + order] = s.run[owner]
    if order > 0:
        start -= r.deck_size
        observe_hand(s, r, seat, owner, observation, at.other_hands + start)
        observe_cards(observation, at.other_discards + start, s.discards[owner])
        observe_order(s, r, owner, observation, at.other_under + start)
        observation[at.other_decks + order - 1] = deck_size(s, r, owner)
        observation[at.others_out + order - 1] = s.taken_out[owner]


def observe_class_cards(
    s: Record, r: Record, seat: int, owner: int, observation: Record, start: int
) -> None:
    omens, arranging = s.omens[owner], s.omens_to_arrange[r.party_size]
    observe_cards(observation, start, s.element_pile[owner])
    if s.run[owner]:
        observation[start + kit.top_card(s.element_pile[owner])] = OMENS
    if r.seat_of[owner] == seat:
        observe_cards(observation, start, s.prepared_cards[owner])
        observe_cards(observation, start, omens)
    if owner == s.checker and (r.seat_of[owner] == seat or plays_the_mc(r, seat)):
        observe_cards(observation, start, arranging)
    for depth in range(count(omens) if plays_the_mc(r, seat) else 0):
        observation[start + kit.card_at(omens, count(omens) - 1 - depth)] = OMENS - depth
