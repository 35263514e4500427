"""What a seat has seen is kept, what it has not is redealt, and `check` finds any leak."""

import dataclasses
from collections import Counter, defaultdict

import pytest

import deckwright
from deckwright import Table, load_game
from deckwright.engine.game import Game
from deckwright.engine.tabletop.knowledge import sure_cards
from deckwright.evaluation.conformance.conformance import ConformanceError, check_game, random_game
from deckwright.kit import cards_in

KITTY = """
game = CardGame(
    seats=1,
    cards=[Card("red"), Card("black")],
    moves=["call red", "call black"],
    state={"deck": Deck(), "kitty": Deck()},
)
RED = game.action("call red")

def start(s, r, chance):
    fill(s.deck, 2)
    deal(chance, s.deck, s.kitty)

def legal(s, r, options):
    offer(options, RED)
    offer(options, RED + 1)

def play(s, r, chance, action):
    s.reward[0] = 1 if card_in(s.kitty) == action - RED else -1
    finish(s)
"""

HIDDEN_COIN = """
game = CardGame(
    cards=[Card("heads"), Card("tails")],
    moves=["stay out", "call heads", "call tails"],
    state={"coins": Hand(drawn_from=None), "fist": Hand(drawn_from="coins")},
    rewards=(-4, 4),
)
OUT, HEADS, TAILS = (game.action(name) for name in ("stay out", "call heads", "call tails"))

def start(s, r, chance):
    fill(s.coins[0], 2)

def legal(s, r, options):
    if count(s.fist[0]):
        offer(options, HEADS)
        offer(options, TAILS)
    else:
        offer(options, OUT)
        offer_cards(options, s.coins[0])

def play(s, r, chance, action):
    if action == OUT:
        win(s, 1, 1)
    elif s.mover == 0:
        move(action, s.coins[0], s.fist[0])
        s.mover = 1
    else:
        win(s, int(card_in(s.fist[0]) == action - HEADS), 4)
"""

# Seat 0 must name the card that seat 1 holds. It may look first, and otherwise bids at once.
GUESSING = """
class Rules(Settings):
    looks: bool = setting(True, "Whether seat 0 looks first.")

game = CardGame(
    settings=Rules,
    cards=deck_of(range(1, 5)),
    state={"deck": Deck(), "hand": Hand(), "bid": Count(each=True)},
)

def rules(s, r, chance):
    fill(s.deck, r.cards)
    deal(chance, s.deck, s.hand[1])
    if r.looks:
        show(s.hand[1], to=0)
        choose_whether(s, 1, "stall")
        win(s, 0 if choose_card(s, 0, "name") == card_in(s.hand[1]) else 1)
    for me in at_once(s):
        s.bid[me] = choose_number(s, me, "show", 0, 1)
    win(s, 0 if s.bid[0] == s.bid[1] else 1)
"""


def test_a_card_in_a_second_deck_is_hidden_from_search_and_solve(game_file):
    path = game_file(KITTY)
    searched = deckwright.match(path, "search", games=400)
    assert searched.low < 0 < searched.high
    assert deckwright.solve(path).value == pytest.approx(0)


def test_search_knows_that_its_own_sealed_choice_is_unseen(game_file):
    game, search = load_game(game_file(HIDDEN_COIN)), "search"
    result = deckwright.match(game, search, "random", fixed_seats=True, games=1_500)
    assert result.low > -0.5  # Staying out scores -1.


def test_search_remembers_a_peek_and_cannot_read_a_bid_made_at_once(game_file):
    path = game_file(GUESSING)
    assert deckwright.match(path, "search", "random", fixed_seats=True, games=100).mean == 1
    blind = deckwright.match(
        path, "random", "search", fixed_seats=True, games=400, settings={"looks": False}
    )
    assert blind.low < 0 < blind.high


SMALL = """
game = CardGame(
    cards=[Card("a", copies=2, suit=0), Card("b", suit=1), Card("c", suit=1), Card("d", suit=0)],
    state={"deck": Deck(ordered=True), "aside": Deck(), "hand": Hand(), "pile": Pile(),
           "row": Row(2, each=True, seen_by="others")},
)

def rules(s, r, chance):
    fill(s.deck, r.cards)
    for me in seats(s):
        deal(chance, s.deck, s.hand[me])
    EVENTS
    choose_whether(s, 0, "stop")
"""
EVENTS = {
    "a card set aside": "deal(chance, s.deck, s.aside)",
    "a look, then a draw": "show(s.hand[1], to=0); deal(chance, s.deck, s.hand[1])",
    "a swap": "deal(chance, s.deck, s.hand[1]); swap(s.hand[0], s.hand[1])",
    "a peek, then a draw": "peek(chance, s.deck, to=0); deal(chance, s.deck, s.hand[1])",
    "a peek, then a shuffle": "peek(chance, s.deck, 0, 2); shuffle(s.deck)",
    "a card under the deck": "put_at_bottom(card_in(s.hand[0]), s.hand[0], s.deck)",
    "a stolen card": "deal(chance, s.deck, s.hand[1]); deal(chance, s.hand[1], s.hand[0])",
    "a count of a suit": "deal(chance, s.deck, s.hand[1]); show_count(s.hand[1], r.suit, 1)",
    "a hint": "deal(chance, s.deck, s.row[0], 2); show_count(s.row[0], r.suit, 0)",
    "a reshuffle": "deal(chance, s.deck, s.pile); move_all(s.pile, s.aside); "
    "move_all(s.hand[1], s.aside); deal(chance, s.aside, s.hand[1])",
}


def whereabouts(table):
    s = table.state
    places = s.deck, s.aside, *s.hand, *s.row
    return tuple(tuple(cards_in(place).tolist()) for place in places)


@pytest.mark.parametrize("case", EVENTS)
def test_redeals_give_exactly_the_deals_that_a_seat_cannot_rule_out(game_file, uncompiled, case):
    game = load_game(game_file(SMALL.replace("EVENTS", EVENTS[case])))
    alike = defaultdict(list)
    for odds, table in Table.openings(game):
        alike[table.recall(0)].append((odds, table))
    for tables in sorted(alike.values(), key=len)[-2:]:
        truth, draws = Counter(), 100
        for odds, table in tables:
            truth[whereabouts(table)] += odds / sum(each for each, _ in tables)
        drawn = Counter(whereabouts(tables[0][1].redealt(0, seed)) for seed in range(draws))
        assert drawn.keys() <= truth.keys()
        assert all(abs(drawn[each] / draws - odds) < 0.17 for each, odds in truth.items())


EVERY_HELPER = """
game = CardGame(
    cards=[Card(name, copies=2, suit=n % 2) for n, name in enumerate("abcde")],
    state={"deck": Deck(ordered=True), "aside": Deck(), "hand": Hand(), "pile": Pile(ordered=True),
           "row": Row(3, each=True, seen_by="others"), "traps": Row(2, each=True, seen_by="owner")},
)
MOVES = ("draw", "bury", "stack", "peek", "shuffle", "look", "swap", "steal", "count", "lay",
         "hint", "trap", "spring", "discard", "recycle", "set aside", "search", "show")

def rules(s, r, chance):
    fill(s.deck, r.cards)
    for me in turns(s, limit=12):
        them, hand = 1 - me, s.hand[me]
        act = choose_move(s, me, "act", MOVES)
        if act == "draw":
            deal(chance, s.deck, hand, 2)
        elif act in ("bury", "stack", "discard", "show") and count(hand) > 0:
            card = choose_card(s, me, "use", hand)
            if act == "bury":
                put_at_bottom(card, hand, s.deck)
            elif act == "stack":
                put_on_top(card, hand, s.deck)
            elif act == "show":
                show_card(card, hand, to=them)
            else:
                move(card, hand, s.pile)
        elif act == "peek":
            peek(chance, s.deck, me, 2)
        elif act == "shuffle":
            shuffle(s.deck)
        elif act == "look":
            show(s.hand[them], to=me)
        elif act == "swap":
            swap(hand, s.hand[them])
        elif act == "steal":
            deal(chance, s.hand[them], hand)
        elif act == "count":
            show_count(s.hand[them], r.suit, 1)
        elif act == "lay" and count(s.row[me]) < 3:
            deal(chance, s.deck, s.row[me])
        elif act == "hint":
            show_count(s.row[them], r.suit, 0)
        elif act == "trap" and count(s.traps[me]) < 2:
            choose_cards(s, me, "use", hand, to=s.traps[me], exactly=1)
        elif act == "spring" and count(s.traps[them]) > 0:
            move(choose_card(s, me, "turn over", s.traps[them]), s.traps[them], s.pile)
        elif act == "recycle":
            move_all(s.pile, s.deck)
            move_all(s.row[me], s.aside)
        elif act == "set aside":
            deal(chance, s.deck, s.aside)
        elif act == "search":
            choose_cards(s, me, "take", s.aside, to=hand, up_to=1)
"""


def test_any_mixture_of_the_helpers_passes_both_leak_tests(game_file):
    seen = check_game(load_game(game_file(EVERY_HELPER)), range(12))
    assert seen.twins > 30


def test_the_cards_that_a_seat_is_sure_of_are_there_in_truth_and_in_its_redeals(game_file):
    game, sure_of = load_game(game_file(EVERY_HELPER)), 0
    for seed in range(40):
        for table in random_game(game, seed):
            for seat in range(2):
                s, imagined = table.state, table.redealt(seat, seed).state
                hidden = [(each.deck, each.aside, each.hand[1 - seat]) for each in (s, imagined)]
                for real, redealt in zip(*hidden, strict=True):
                    sure = Counter(sure_cards(real, seat))
                    sure_of += sure.total()
                    assert sure <= Counter(cards_in(real).tolist()) & Counter(
                        cards_in(redealt).tolist()
                    )
    assert sure_of > 1_000


LEAKS = {
    "a mask": ('choose_card(s, 0, "name", where=lambda card: holds(s.deck, card))', "the mask"),
    "a line that a hidden card picks": (
        "if holds(s.hand[1], 0):\n        ask(s, 1)\n        finish(s)\n    ask(s, 2)",
        "different odds.*which line of the rules asks",
    ),
}


@pytest.mark.parametrize("case", LEAKS)
def test_check_finds_a_leak_in_sequential_rules(game_file, uncompiled, case):
    events, message = LEAKS[case]
    helper = '\ndef ask(s, prize):\n    choose_whether(s, 0, "call")\n'
    game = load_game(game_file(SMALL.replace("EVENTS", events) + helper))
    with pytest.raises(ConformanceError, match=f"(?s)leak.*{message}"):
        check_game(game, range(5))


def deals_nothing(s, r, chance, seat):
    pass


@pytest.mark.parametrize("name", ["leduc-poker", "goofspiel"])
def test_check_does_not_trust_a_redeal_that_leaves_a_card_or_a_sealed_choice(uncompiled, name):
    game = Game(dataclasses.replace(load_game(name).definition, redeal=deals_nothing))
    with pytest.raises(ConformanceError, match="cannot tell apart are redealt with different odds"):
        check_game(game, range(5))


def test_check_finds_a_redeal_that_forgets_a_peek(game_file, uncompiled):
    real = load_game(game_file(GUESSING)).definition

    def forgetful(s, r, chance, seat):
        if seat == 0:
            deckwright.kit.move_all(s.hand[1], s.deck)
            deckwright.kit.deal(chance, s.deck, s.hand[1])

    with pytest.raises(ConformanceError, match=r"leak|contradicts"):
        check_game(Game(dataclasses.replace(real, redeal=forgetful)), range(5))


TAPPING = """
game = CardGame(
    cards=deck_of(range(1, 5)),
    state={"deck": Deck(), "row": Row(1, each=True, seen_by="nobody")},
)
def rules(s, r, chance):
    fill(s.deck, r.cards)
    for me in seats(s):
        deal(chance, s.deck, s.row[me])
    for me in at_once(s):
        choose_card(s, me, "tap", s.row[me])
    choose_whether(s, 0, "call")
@game.situation
def tapped(s, r):
    "its rank"
    return r.rank[last_choice(s, "tap")]
"""


def test_last_choice_does_not_show_a_face_down_card_that_was_chosen_at_once(game_file, uncompiled):
    table = Table(load_game(game_file(TAPPING)), script=[0, 3])
    for _ in range(2):
        table.play(*table.legal())
    assert table.numbers("call")["tapped"] == 0
