"""Rules in the rulebook's order: they pause anywhere, and mean what they mean in plain Python."""

import random
import sys
import textwrap
from types import SimpleNamespace

import pytest

import deckwright
from deckwright import InputError, Table, load_game

DECLARATION = """
game = CardGame(
    cards=deck_of(range(1, 4), ["cups", "wands"]),
    state={"deck": Deck(), "hand": Hand(), "pile": Pile(), "log": Count(), "n": Count(each=True)},
)
"""

TANGLED = """
def note(s, value):
    s.log = (s.log * 7 + int(value)) % 1_000_003


def ask(s, me):
    return choose_number(s, me, "say", 0, 2)


def until_zero(s, me, most):
    said = 0
    s.log += 1
    while (number := ask(s, me)) != 0:
        said += number
        if said >= most:
            break
    else:
        said = -said
    return said


def rules(s, r, chance):
    total = 5
    for lap in range(6, 0, -2):
        for me in (1, 0):
            if ask(s, me) == 1:
                continue
            elif ask(s, 1 - me) == 2 and ask(s, me) > 0:
                break
            total += lap * ask(s, me) - until_zero(s, me, total % 4)
            s.n[ask(s, me) % 2] += total
        else:
            note(s, ask(s, 0) if total % 2 else total + ask(s, 1))
        s.log += until_zero(s, 0, 1)
        note(s, s.log - until_zero(s, 1, 1))
        is_odd = total % 2 == 1
        match ask(s, 0):
            case 0:
                note(s, is_odd or ask(s, 1))
            case 1 | 2 if lap > 2:
                note(s, max(ask(s, 0), total, ask(s, 1)))
        note(s, total + s.n[0] - s.n[1])
"""


def as_plain_python(seed):
    draw, asked, s = random.Random(seed), [], SimpleNamespace(log=0, n=[0, 0])

    def choose_number(s, seat, name, low, high):
        asked.append((seat, draw.randint(low, high)))
        return asked[-1][1]

    names = {"choose_number": choose_number}
    exec(TANGLED, names)
    names["rules"](s, None, None)
    return asked, s.log


@pytest.mark.parametrize("is_compiled", [False, True])
def test_rules_that_pause_do_what_the_same_text_does_in_plain_python(
    game_file, request, is_compiled
):
    if not is_compiled:
        request.getfixturevalue("uncompiled")
    game = load_game(game_file(DECLARATION + TANGLED))
    for seed in range(25):
        asked, log = as_plain_python(seed)
        table = Table(game)
        for seat, number in asked:
            assert table.mover == seat
            table.play(f"say {number}")
        assert (table.over, table.state.log) == (True, log)


def with_rules(body, above=""):
    indented = textwrap.indent(textwrap.dedent(body).strip("\n"), "    ")
    opening = "    fill(s.deck, r.cards)\n    deal(chance, s.deck, s.hand[0], 3)\n"
    return f"{DECLARATION}{textwrap.dedent(above)}\ndef rules(s, r, chance):\n{opening}{indented}\n"


@pytest.fixture
def table_for(game_file, uncompiled):
    """Seat 0 holds the 1 of cups, the 1 of wands and the 2 of cups."""
    return lambda *text: Table(load_game(game_file(with_rules(*text))), script=[0, 1, 2])


def test_each_kind_of_choice_names_its_options(table_for):
    table = table_for("""
        card = choose_card(s, 0, "play", s.hand[0], lambda c: r.suit[c] == "cups", moves=["pass"])
        move(card, s.hand[0], s.pile)
        them = choose_seat(s, 0, "rob", optional=True)
        if choose_whether(s, them, "resist"):
            s.log = choose_number(s, them, "pay", 1, r.rank[card], most=3)
        last = choose_move(s, 0, "end", {"stop": True, "boast": s.log > 5, "gloat": s.log > 1})
        if last == "gloat":
            win(s, 0)
    """)
    for options, chosen in [
        (["play 1 of cups", "play 2 of cups", "pass"], "play 2 of cups"),
        (["rob myself", "rob the opponent", "rob nobody"], "rob the opponent"),
        (["resist", "do not resist"], "resist"),
        (["pay 1", "pay 2"], "pay 2"),
        (["stop", "gloat"], "gloat"),
    ]:
        assert table.legal_names() == options
        table.play(chosen)
    assert table.rewards == [1, -1]


def test_several_cards_are_chosen_one_at_a_time(table_for):
    table = table_for("""
        s.n[0] = choose_cards(s, 0, "discard", s.hand[0], to=s.pile, up_to=2)
        s.n[1] = choose_cards(s, 0, "return", s.hand[0], to=s.deck, exactly=5)
    """)
    table.play("discard 1 of cups")
    table.play("discard nothing")
    assert table.legal_names() == ["return 1 of wands", "return 2 of cups"]
    table.play("return 2 of cups")
    table.play("return 1 of wands")
    assert (table.over, table.state.n.tolist()) == (True, [1, 2])


def test_a_hand_with_nothing_to_play_is_still_asked_so_that_it_gives_nothing_away(table_for):
    table = table_for('choose_card(s, 0, "play", s.hand[0], where=lambda card: r.rank[card] == 3)')
    assert (table.legal_names(), table.is_formality) == (["play nothing"], True)


def test_no_line_runs_after_the_game_has_ended(table_for):
    table = table_for(
        """
        for me in turns(s):
            strike(s, me)
            s.log += 1
        s.log = 99
        """,
        """
        def strike(s, me):
            if choose_whether(s, me, "strike"):
                win(s, me)
        """,
    )
    table.play("do not strike")
    table.play("strike")
    assert (table.rewards, table.state.log, table.state.turn) == ([-1, 1], 1, 2)


def test_turns_end_at_their_limit_or_when_one_seat_is_left(table_for):
    rules = """
        for me in turns(s, first=1, limit=2):
            if choose_whether(s, me, "resign"):
                knock_out(s, me)
    """
    table = table_for(rules)
    table.play("resign")
    assert table.rewards == [1, -1]
    table = table_for(rules)
    for _ in range(4):
        table.play("do not resign")
    assert (table.over, table.state.stalemate) == (True, True)


def test_a_sealed_choice_is_unseen_and_is_made_afresh_in_a_redeal(table_for):
    rules = """
        for me in at_once(s):
            s.n[me] = choose_number(s, me, "bid", 0, 2)
        higher_wins(s, s.n)
    """
    low, high = table_for(rules), table_for(rules)
    low.play("bid 0")
    high.play("bid 2")
    assert (low.recall(1), low.narration(1)) == (
        high.recall(1),
        ["The opponent chooses in secret."],
    )
    imagined = [high.redealt(1, seed) for seed in range(30)]
    for table in (high, *imagined):
        table.play("bid 1")
    assert (high.rewards[1], {each.rewards[1] for each in imagined}) == (-1, {-1, 0, 1})


def test_a_card_that_has_been_shown_may_be_kept_across_a_choice_even_by_a_helper(table_for):
    table = table_for(
        """
        card = choose_card(s, 0, "play", s.hand[0])
        rank = r.rank[card]
        lay(s, card)
        s.log = rank + r.rank[card]
        """,
        """
        def lay(s, card):
            move(card, s.hand[0], s.pile)
            choose_whether(s, 1, "groan")
        """,
    )
    table.play("play 2 of cups")
    table.play("groan")
    assert table.state.log == 4


ASK = 'choose_whether(s, 1, "call")'
REFUSED = {
    "a hidden card": (
        f"card = card_in(s.hand[0])\n{ASK}  # HERE\ns.log = card",
        "`card` depends on hidden",
    ),
    "a card that was drawn": (
        f"c = deal(chance, s.deck, s.hand[0])\n{ASK}  # HERE\ns.log = c",
        "`c` depends",
    ),
    "a sum of hidden cards": (
        f"n = 0\nfor c in cards_in(s.deck):\n    n += r.rank[c]\n{ASK}  # HERE\ns.log = n",
        "`n` depends on hidden cards.*Keep a hidden card in a place",
    ),
    "a flag set by a hidden card": (
        f"n = 0\nif holds(s.hand[0], 2):\n    n = 1\n{ASK}  # HERE\ns.log = n",
        "`n` depends",
    ),
    "a helper's secret": (f"n = lowest(s)\n{ASK}  # HERE\ns.log = n", "`n` depends"),
    "an earlier card of a loop": (
        "last = -1\nfor _ in range(2):\n    card = deal(chance, s.deck, s.hand[1])\n"
        "    if last >= 0:\n        move(card, s.hand[1], s.pile)\n"
        f"        {ASK}  # HERE\n        s.log = last\n    last = card",
        "`last` depends",
    ),
    "a line chosen by a hidden card": (
        f"if holds(s.hand[0], 2):  # HERE\n    s.log = {ASK}\nelse:\n    s.log = 1 - {ASK}",
        "Hidden cards decide where this asks",
    ),
    "a list": (
        f"seen = [1, 2]\n{ASK}  # HERE\ns.log = seen[0]",
        "`seen` is needed.*Work it out again",
    ),
    "recursion": (f"{ASK}\nrules(s, r, chance)  # HERE", "cannot be recursive. Use a loop"),
    "an unknown word": (f'{ASK}\ns.log = r.suit[0] == "cusp"  # HERE', "Did you mean 'cups'"),
    "a word taken for a number": (
        'best = -1\nfor move in ("call", "fold"):\n    best = move\n'
        'choose_move(s, 0, "bet", ("call", "fold"))\n'
        "s.log = best < 0  # HERE",
        'words have no order.*write "" for no word',
    ),
    "a move taken for a number": (
        'move = choose_move(s, 0, "bet", ("call", "fold"))\ns.log = 0 <= move < 2  # HERE',
        "words have no order",
    ),
    "a function as a move's test": (
        'choose_move(s, 0, "bet", {"call": lowest})  # HERE',
        "takes a truth value, not a function",
    ),
    "a name that varies": ('choose_whether(s, 0, "a" * s.log)  # HERE', "name written out"),
    "an open range": ('choose_number(s, 0, "bid", 0, s.log)  # HERE', "Add most="),
    "a list as a place": (
        'choose_card(s, 0, "take", cards_in(s.pile))  # HERE',
        "chosen from a place",
    ),
    "a comprehension": (f"s.log = sum([{ASK} for _ in range(2)])  # HERE", "Write a `for` loop"),
    "two sealed choices": (
        f"for me in at_once(s):  # HERE\n    {ASK}\n    {ASK}",
        "asks one choice",
    ),
    "a returned winner": (f"{ASK}\nreturn 1  # HERE", r"End the game with win\(s, seat\)"),
    "a stat as an attribute": (f"card = {ASK}\ns.log = card.rank  # HERE", r"write r.rank\[card\]"),
    "a misspelt part": (f"s.pil = {ASK}  # HERE", "no part 'pil'. Did you mean 'pile'"),
    "a wrong argument": ('choose_card(s, 0, "take", s.pile, were=1)  # HERE', "This call is wrong"),
}
LOWEST = """
def lowest(s):
    for card in range(6):
        if holds(s.hand[0], card):
            return card
    return -1
"""


@pytest.mark.parametrize("case", REFUSED)
def test_what_cannot_be_translated_is_refused_with_its_line_and_a_remedy(game_file, case):
    body, message = REFUSED[case]
    path = game_file(with_rules(body, LOWEST))
    [line] = [n for n, text in enumerate(path.read_text().splitlines(), 1) if "HERE" in text]
    with pytest.raises(InputError, match=f"(?s){message}.*my-game.py, line {line}:"):
        load_game(path)


def test_a_heros_word_has_no_order_but_its_number_has(game_file, tmp_path):
    (tmp_path / "cards.csv").write_text("name,copies\nJab,3\n")
    (tmp_path / "heroes.csv").write_text("name,life,school\nAnn,3,fire\nBob,4,ice\n")
    text = """
        game = CardGame(
            cards=table("cards.csv"),
            heroes=table("heroes.csv", life=int, school=["fire", "ice"]),
            state={"log": Count()},
        )

        def rules(s, r, chance):
            if choose_whether(s, 0, "duck") and r.heroes.COLUMN[hero_of(s, 0)] > 0:
                win(s, 0)
    """
    assert load_game(game_file(text.replace("COLUMN", "life"), "by-life")).seats == 2
    with pytest.raises(InputError, match="words have no order"):
        load_game(game_file(text.replace("COLUMN", "school")))


def test_a_suit_and_a_number_beside_a_word_can_be_compared(table_for):
    table = table_for("""
        last = -1
        for suit in ("cups", "wands"):
            last = suit
        move = choose_move(s, 0, "bet", ("call", "fold"))
        pair = (move, 3)
        s.log = int(last >= 0) + int(pair[1] > 2)
    """)
    table.play("call")
    assert table.state.log == 2


def test_a_fault_in_play_is_traced_to_its_line_before_anything_is_compiled(game_file):
    path = game_file(with_rules(f"{ASK}\nmove(0, s.pile, s.deck)"))
    fault = deckwright.check(path).fault
    assert "does not hold it" in fault
    assert fault.endswith("move(0, s.pile, s.deck)")


def test_a_debugger_steps_through_the_authors_own_lines(game_file, uncompiled):
    path = game_file(with_rules(f"stake = 3\n{ASK}\nstake += 1\ns.log = stake"))
    table, lines, stops = Table(load_game(path)), path.read_text().splitlines(), []

    def trace(frame, event, value):
        if frame.f_code.co_filename == str(path) and event == "line":
            stops.append((lines[frame.f_lineno - 1].strip(), frame.f_locals.get("stake")))
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    table.play("call")
    sys.settrace(before)
    assert stops[-2:] == [("stake += 1", 3), ("s.log = stake", 4)]


def test_setup_code_is_ordinary_python_even_if_it_compares_text(game_file, uncompiled):
    path = game_file("""
        from typing import Literal

        class Rules(Settings):
            deck: Literal["short", "long"] = setting("short", "The deck.")

        def cards(r):
            return [Card("Jab", copies=2 if r.deck == "short" else 60)]

        game = CardGame(settings=Rules, cards=cards, state={"pile": Pile(), "gone": Pile()})

        def rules(s, r, chance):
            fill(s.pile, r.cards)
            move(choose_card(s, 0, "take", s.pile), s.pile, s.gone)
    """)
    table = Table(load_game(path, {"deck": "long"}))
    assert table.legal_names() == ["take Jab"]
    assert "Pile: Jab \N{MULTIPLICATION SIGN}60" in table.describe(0)


def test_a_file_that_only_some_settings_read_is_part_of_the_game(game_file, uncompiled, tmp_path):
    path = game_file("""
        from pathlib import Path

        class Rules(Settings):
            listed: bool = setting(False, "Whether the copies come from a file.")

        def cards(r):
            copies = Path(__file__).with_name("copies.txt").read_text() if r.listed else 1
            return [Card("Jab", copies=int(copies))]

        game = CardGame(settings=Rules, cards=cards, state={"pile": Pile()})

        def rules(s, r, chance):
            fill(s.pile, r.cards)
            choose_card(s, 0, "take", s.pile)
    """)
    for copies in (2, 3):
        (tmp_path / "copies.txt").write_text(str(copies))
        game = load_game(path, {"listed": True})
        assert (Table(game).state.pile.size, "copies.txt" in game.files) == (copies, True)


MARKET = """
game = CardGame(
    cards=[Card("Cutter", copies=2, cost=2, trade=4, suit=0), Card("Pod", cost=1, trade=1, suit=1)],
    state={"market": Row(3), "hand": Hand(), "trade": Count(), "bribe": CardCount(),
           "docks": {suit: Pile(each=True) for suit in (0, 1)}, "scrap": Pile()},
)

def rules(s, r, chance):
    fill(s.market, r.cards)
    s.bribe[card_in(s.market)] = 3
    for _ in range(2):
        card = choose_card(s, 0, "buy", s.market)
        s.trade += s.bribe[card]
        move(card, s.market, s.docks[r.suit[card]][0])
    put(1, s.hand[0])
    if all(r.cost[card] == 2 for card in cards_in(s.market)):
        s.trade += sum(r.trade[card] for card in cards_in(s.market))
    choose_cards(s, 0, "scrap", (s.hand[0], s.docks[0][0]), to=s.scrap, exactly=2)
"""


def test_a_market_is_bought_from_by_name_into_a_place_for_each_suit(game_file):
    table = Table(load_game(game_file(MARKET)))
    assert table.legal_names() == ["buy Cutter", "buy Pod", "buy card 2 of the market"]
    numbers = table.numbers("buy Cutter")
    assert (numbers["bribe"], numbers["trade"], numbers["card_trade"]) == (3, 0, 4)
    for move in ("buy Cutter", "buy Pod", "scrap Cutter", "scrap Pod"):
        table.play(move)
    assert (table.over, table.state.trade) == (True, 3 + 4)
    for line in ("Your docks 0: none", "Your docks 1: Pod", "Scrap: Cutter, Pod"):
        assert line in table.describe(0)


def test_the_new_game_works(tmp_path):
    [path] = deckwright.new(tmp_path / "my-game").files
    assert deckwright.check(path).fault is None
    assert deckwright.match(path, "thrifty", "random").low > 0
    with pytest.raises(InputError, match="exists"):
        deckwright.new(path)
