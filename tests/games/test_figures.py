"""Mean rewards from a separate implementation of the rulebooks."""

import json
import math
from pathlib import Path

import pytest

import deckwright

LINES = (Path(__file__).parent.parent / "data" / "figures.jsonl").read_text().splitlines()


@pytest.mark.parametrize(
    "row",
    [json.loads(line) for line in LINES],
    ids=lambda row: "-".join([row["game"], *row["bots"], *row["rules"]]),
)
def test_figure_is_reproduced_within_four_standard_errors(row):
    games = 100_000 if row["standard_error"] else 3_000_000
    result = deckwright.match(
        row["game"], *row["bots"], settings=row["rules"], games=games, fixed_seats=True
    )
    our_error = (result.high - result.low) / (2 * 1.96)
    assert abs(result.mean - row["mean"]) <= 4 * math.hypot(our_error, row["standard_error"])
