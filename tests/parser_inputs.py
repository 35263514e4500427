"""Inputs for the parsers that we wrote, and the calls that read them.

Each input comes from the parser's grammar, and most are then mutated or made pathological.
benchmarks/fuzz_parsers.py runs them for minutes, and test_parsers.py runs the first of them.
"""

import functools
import json
import re

from deckwright import load_game, load_player
from deckwright.agents.loading import bot_names
from deckwright.cli.options import pairs
from deckwright.engine.settings import bounds, choices
from deckwright.engine.table_settings import TableFile
from deckwright.evaluation.audit.claims.reading import read_claims, read_phrase
from deckwright.evaluation.audit.findings.evidence import KINDS
from deckwright.evaluation.studies.variation import read_variations
from deckwright.games import builtin_ids

# There is no slash on its own, so that a path in a setting stays in the working folder.
MARKS = [
    *"()[]{}`'\"#*+-.,:;=<>!|%_@&\\ \t\n\r\0x01e",
    *["..", "...", ".*.", '"""', "'''", "\\u", "[[", "]]", " and ", " to ", "not ", "0x"],
    *"\xa0\xdf\xb2\x85\u0130\u0301\u0316\u0663\u200b\u2013\u2019\u201c\u2028\u2212\ufeff\uff14\U0001f0a1",
]
FIGURES = [
    *["0", "-0", "-1", "+3", "007", "0.5", ".5", "5.", "1,5", "1,000", "1.000", "1_0", "50%"],
    *["1e3", "1e308", "1e999", "1e-320", "nan", "inf", "-inf", "0x10", "1j", "true", "\u0663"],
    *["999999999999", "0.000000000001", str(2**31), str(2**63), "9" * 400, "0." + "0" * 400 + "1"],
]
LARGEST_FILE, LONGEST_ARGUMENT = 2_000_000, 130_000  # Linux passes no longer an argument.


@functools.cache
def games():
    heroes = load_game("tarot-academy", {"hero_0": "draft", "hero_1": "random"})
    return [*map(load_game, builtin_ids()), heroes]


@functools.cache
def largest_game():
    cards = [{"name": f"Card {n}", "style": "any", "copies": 1} for n in range(500)]
    return load_game("wuxia-pian", {"cards": cards})


def figure(random):
    return random.choice(FIGURES) if random.random() < 0.15 else str(random.randrange(12))


def size_up_to(random, most):
    """As often in the tens as in the thousands, and often just about the limit."""
    return most - random.randrange(9) if random.random() < 0.2 else int(most ** random.random())


def mutated(random, text, longest):
    """A third are left alone. The rest have slips, or a part repeated or nested up to `longest`."""
    for _ in range(random.choice([0, 0, 1, 1, 2, 5])):
        start = random.randint(0, len(text))
        end = min(start + random.choice([0, 1, 1, 2, 4, 12, 60]), len(text))
        part, kind = text[start:end], random.randrange(7)
        if kind == 0:
            part = ""
        elif kind == 1:
            part = random.choice(MARKS)
        elif kind == 2:
            part = random.choice(FIGURES)
        elif kind == 3:
            part = part.swapcase() + text[random.randint(0, len(text)) :][:20]
        elif kind == 4:
            opening, closing = random.choice(["()", "[]", ("{a=", "}"), ("-", ""), ("a.", "")])
            depth = size_up_to(random, max(longest - len(text), 20)) // len(opening + closing)
            part = opening * depth + part + closing * depth
        else:  # A long run that fails only at its end makes a regular expression backtrack.
            run = part if part and kind == 5 else "".join(random.choices(MARKS, k=2))
            run = "\u0301\u0316" if random.random() < 0.03 else run  # Accents that must be sorted.
            part = run * (size_up_to(random, max(longest - len(text), 20)) // len(run))
        text = text[:start] + part + text[end:]
    return text[:longest]


def encoded(random, text):
    encoding = random.choice([*["utf-8"] * 12, "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "gbk"])
    data = text.replace("\n", random.choice(["\n", "\n", "\r\n", "\r"])).encode(encoding, "replace")
    if random.random() < 0.03:
        at = random.randint(0, len(data))
        data = data[:at] + random.randbytes(random.randint(1, 8)) + data[at:]
    return data


def formula(random, names, depth=0):
    kind = random.randrange(7 if depth < 4 else 2)
    if kind < 2:
        return random.choice(names) if kind else figure(random)
    inner = formula(random, names, depth + 1)
    if kind == 2:
        return random.choice(["({})", "-{}", "2 * {}", "{} * 1000"]).format(inner)
    return f"{random.choice(names)} {random.choice('+++---*')} {inner}"


def condition(random, names):
    sign = random.choice(["<", "<=", "==", "!=", ">=", ">", ">", "<", "and", "or", ",", "in"])
    text = f"{formula(random, names)} {sign} {formula(random, names, 3)}"
    return random.choice([text, text, f"not {text}", random.choice(names)])


def bot_file(random):
    game = random.choice(games())
    names, of_option = game.numbers.names, list(game.numbers.of_option)
    slips = random.choice([0, 0.2])

    def quoted(text):
        return json.dumps(mutated(random, text, 500) if random.random() < slips else text)

    def rule():
        keys = [f"highest {formula(random, of_option, 2)}", f"lowest {random.choice(of_option)}"]
        lines = [
            f"option = {quoted(random.choice(game.option_names))}",
            f"when = [{quoted(condition(random, names))}, {quoted(random.choice(names))}]",
            f"prefer = [{', '.join(map(quoted, keys))}]",
            f"ties = {quoted(random.choice(['first', 'random']))}",
        ]
        return "\n".join(["[[rule]]", *random.sample(lines, random.randint(0, 4)), ""])

    text = (
        f'format = 1\ndescription = "Mine."\n{"".join(rule() for _ in range(random.randint(1, 3)))}'
    )
    if random.random() < 0.02:  # Many formulas, each as long as it may be.
        term = random.choice(["+0", "*1", f"+{names[-1]}", " and 1", "<1"])
        long = json.dumps([names[-1] + term * (size_up_to(random, 470) // len(term))] * 8)
        text = f"[[rule]]\nwhen = {long}\n" * random.choice([8, 12, 64, 65])
    if random.random() < 0.4:
        text = mutated(random, text, LARGEST_FILE)
    return game, encoded(random, text)


def read_bot_file(folder, game, data):
    (folder / "bot.toml").write_bytes(data)
    bot = load_player(game, folder / "bot.toml")
    bot.prepare(game)
    bot.english(game)
    return bot


CLAIMS = [
    "seat 0 scores RANGE with PLAYER",
    "PLAYER scores RANGE against PLAYER",
    "PLAYER gets RANGE of the way from random to the strongest",
    "PLAYER is not within FIGURE% of the best",
    "PLAYER averages RANGE",
    "PLAYER beats PLAYER by RANGE",
    "PLAYER beats PLAYER",
    "SIDE scores RANGE against SIDE",
    "every hero scores RANGE",
    "every pair of heroes scores RANGE",
    "every pair of heroes stalls RANGE",
    "stalemates are RANGE with PLAYER",
    "a staller reaches the limit in RANGE",
    "the game lasts RANGE UNIT on average with PLAYER",
    "the game ends within FIGURE UNIT",
    "the lead decides RANGE",
    "`OPTION` is chosen RANGE",
    "banning OPTION costs RANGE points",
    "OPTION is RANGE points over the curve",
    "every card is RANGE points over the curve",
    "OPTION adds RANGE points",
    "`CONDITION` holds at the start RANGE",
    "there is no KIND",
]
RANGES = ["{} to {}%", "between {} and {}", "{}-{}", "under {}%", "at least {}", "about {}", ""]


def claims(random):
    game = random.choice([*games(), largest_game()])
    words = {
        "RANGE": lambda: random.choice(RANGES).format(figure(random), figure(random)),
        "PLAYER": lambda: random.choice([*bot_names(game.definition), "the strongest", "blind"]),
        "SIDE": lambda: random.choice(game.all_sides or ["Monk"]),
        "OPTION": lambda: random.choice(game.option_names),
        "FIGURE": lambda: figure(random),
        "UNIT": lambda: f"{game.definition.turn_name}s",
        "CONDITION": lambda: condition(random, game.numbers.names),
        "KIND": lambda: random.choice(list(KINDS)).replace("-", " "),
    }
    text = re.sub("|".join(words), lambda word: words[word[0]](), random.choice(CLAIMS))
    text = mutated(random, text, random.choice([500, 500, 500, LARGEST_FILE]))
    return game, [text] * random.choice([*[1] * 30, 100, 101]), random.random() < 0.8


def read_some_claims(folder, game, texts, need_ranges):
    return read_claims(game, texts) if need_ranges else [read_phrase(game, texts[0])]


def assignment(random, game, is_varied):
    fields = game.definition.settings.model_fields
    name = random.choice(list(fields) or ["health"])
    field = fields.get(name)
    values = [figure(random), figure(random), "Monk", "off", "~", "~draft.csv", "gone.xlsx#A"]
    if field and (table := TableFile.of(field)) and random.random() < 0.9:
        row = random.choice([*(row.name for row in getattr(game.settings, name)), "Jab"])
        row = "*" if is_varied and random.random() < 0.3 else row
        name += f".{row}.{random.choice(list(table.row.model_fields))}"
        values += [figure(random)] * 12
    elif field:
        values += [*map(str, bounds(field) or choices(field) or ["true", "false"])] * 6
    first, second, step = random.choice(values), random.choice(values), figure(random)
    forms = [first]
    if is_varied:
        forms = ["", f"{first},{second}", f"{first}..{second}", f"{first}..{second}:{step}"]
        forms += ["0..999:1", "0..999999999999:0.000000000001", "-999999999999..999999999999"]
    text = f"{name}={random.choice(forms)}"
    return mutated(random, text, LONGEST_ARGUMENT) if random.random() < 0.5 else text


def settings(random):
    game, is_varied = (
        random.choice([*games(), *games()[-2:], largest_game()]),
        random.random() < 0.5,
    )
    texts = [assignment(random, game, is_varied) for _ in range(random.choice([1, 1, 1, 2, 4]))]
    if random.random() < 0.02:  # As many as may be given.
        game, value = largest_game(), "0..999:1" if is_varied else "1"
        columns = ["cost", "attack", "defence", "damage", "actions", "draw", "refresh"]
        texts = [f"cards.Card {n}.{column}={value}" for n in range(500) for column in columns]
        texts = texts[: random.choice([100, 101, len(texts)])]
    return game, texts, is_varied


def read_settings(folder, game, texts, is_varied):
    return read_variations(game, texts, 7) if is_varied else load_game(game, pairs(texts))


LINES = ["{1} {0}", "{1}x {0}", "{1} x {0}", "x{1} {0}", "{0} x{1}", "{0} ({1})", "{0}: {1}"]
LINES += ["{0},{1}", "{1};{0}", "{0}\t{1}", '"{0}",{1},a note', "- {1} {0}", "{1} {0} # Good"]
OTHER_LINES = ["", "Deck", "// Attacks", "# 4 Jab", "Blocks:", "Sideboard", "Total: 9", "Card,Qty"]


def deck_list(random):
    game = random.choice([load_game("wuxia-pian")] * 5 + [largest_game()])
    names, form = [card.name for card in game.settings.cards], random.choice([*LINES, "{0}"])
    lines = [
        random.choice(OTHER_LINES)
        if random.random() < 0.1
        else form.format(random.choice(names), figure(random))
        for _ in range(random.choice([1, 2, 3, 3, 8]))
    ]
    if random.random() < 0.2:  # Many lines, each of which is costly.
        lines[0] = mutated(random, lines[0] + ",a" * size_up_to(random, 400), 1_000)
        lines[0] = random.choice(["", "#", "# "]) + lines[0]
    lines *= random.choice([*[1] * 20, 60, 499, 1_999, 20_000])
    heading = random.choice(["", "", "", "My deck\n", "name,copies\n", "Qty;Card Name\n"])
    return game, encoded(random, mutated(random, heading + "\n".join(lines), LARGEST_FILE))


def read_deck_list(folder, game, data):
    (folder / "deck.txt").write_bytes(data)
    return load_game(game, {"deck_0": folder / "deck.txt"})


def costly_cases(parser):
    """Those that were written against the code, because chance seldom finds them."""
    wuxia, largest = load_game("wuxia-pian"), largest_game()
    accents = "a" + "\u0301\u0316" * 30_000
    if parser == "bot files":
        when = json.dumps(["my_life" + "+0" * 246] * 8)
        texts = [
            f"[[rule]]\nwhen = {when}\n" * 12,
            f"[{'a.' * 22}a]\n" + "".join(f"k{n}=1\n" for n in range(24_000)),
            "rule = [" + "{a=1}," * 16_000 + "]",
            "".join(f"key_{n} = 1\n" for n in range(24_000)),
            f'[[rule]]\nties = "{accents}"\n"{accents}" = 1',
            "description = '" + "9" * 999 + (" " + "9" * 999) * 1_900 + "'",
            "#" + ("." + "a" * 999) * 23 + (" a" + ("." + "a" * 999) * 23) * 80,
        ]
        return [(wuxia, text.encode()) for text in texts]
    if parser == "claims":
        texts = [
            "every card is under 3 points over the curve",
            "every pair of styles scores 45 to 55%",
            "Card 499 adds over 1 point",
            "1" * 240 + "-" + "1" * 240 + "x",
            "a beats " * 60,
        ]
        return [(largest, [text] * 100, True) for text in texts]
    if parser == "settings":
        renames = [f"cards.card {n}.name=Other {n}" for n in range(500)]
        return [
            (largest, renames, False),
            (largest, [f"key_{n}=1" for n in range(5_000)], False),
            (largest, [f"cards.card {n}.cost=0..999:1" for n in range(100)], True),
            (wuxia, ["cards.*.cost=0..999:1"] * 100, True),
            *((wuxia, [f"{name}={accents}"], True) for name in ("convert", "cards.Jab.name")),
            *(
                (wuxia, [text], False)
                for text in (f"warrior_0={accents}", f"cards.{accents}.cost=1")
            ),
        ]
    texts = [
        ("#x" + ",a" * 400 + "\n") * 1_999,
        ("Jab,4" + ",a" * 400 + "\n") * 499,
        ("#" + " #" * 99 + "\n") * 1_999,
        ("1 " * 100 + "\n") * 499,
        "name,copies\n" + f"{accents},1\n" * 15,
        "name,copies\n" + "name,copies\n" * 69_000,
        "name,copies,notes\n" + ",,a\n" * 69_000,
        'name,copies,notes\nJab,1,"' + "\n1,x" * 30_000 + '"\nJab,1,"' + "\n1,x" * 30_000 + '"',
        "," * 1_999_999 + "a",
        "".join(f"Part {'abcdefghijklmnopqrstuvwxyz'[n]}\n1 Card 1\n\n" for n in range(26)),
    ]
    return [(game, text.encode()) for text in texts for game in (wuxia, largest)]


# For each parser: a function of a `random.Random` that gives a case, and the one that reads it.
PARSERS = {
    "bot files": (bot_file, read_bot_file),
    "claims": (claims, read_some_claims),
    "settings": (settings, read_settings),
    "deck lists": (deck_list, read_deck_list),
}
