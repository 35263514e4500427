"""A game in three files, for tests of what an edit to each of them does."""

from pathlib import Path

GAME = '''"""Pick one prize."""

import csv
from pathlib import Path

import scoring
from deckwright.kit import Card, CardGame, Pile, Settings, fill, finish, offer_cards, setting


class Rules(Settings):
    tip: int = setting(0, "Added to the prize.", 0, 9)


with (Path(__file__).parent / "prizes.csv").open() as file:
    CARDS = [Card(row["name"], worth=int(row["worth"])) for row in csv.DictReader(file)]
worth = tuple(card.stats["worth"] for card in CARDS)  # The rules read `r.worth`, and not this.
game = CardGame(seats=1, settings=Rules, cards=CARDS, state={"shelf": Pile()}, rewards=(0, 100))


def start(s, r, chance):
    fill(s.shelf, r.cards)


def legal(s, r, options):
    """Any prize."""
    offer_cards(options, s.shelf)


def play(s, r, chance, action):
    s.reward[0] += scoring.points(r.worth[action]) + r.tip
    finish(s)


game.bot("greedy", "Takes the best.", {"prefer": "highest worth"})
'''
FILES = {
    "prizes.py": GAME,
    "scoring.py": "FACTOR = 1\n\n\ndef points(worth):\n    return FACTOR * worth\n",
    "prizes.csv": "name,worth\nCup,2\nCrown,5\n",
}


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def prize_game(folder):
    """Its best reward is 5."""
    write_files(folder, FILES)
    return folder / "prizes.py"


def edit(path, old, new):
    text = Path(path).read_text()
    assert old in text
    Path(path).write_text(text.replace(old, new))
