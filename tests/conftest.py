import pytest
from hypothesis import HealthCheck, settings

import deckwright

# Seeded, and with no deadline because a first example may compile.
settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=25,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    """A briefly trained Tarot Academy agent."""
    out = tmp_path_factory.mktemp("trained") / "pupil"
    return deckwright.train("tarot-academy", out, opponent="greedy", steps=250_000, threads=1)
