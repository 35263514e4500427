import pytest
from hypothesis import HealthCheck, Phase, settings

import deckwright

# Seeded, and with no deadline because a first example may compile.
settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=25,
    phases=[Phase.explicit, Phase.generate],  # Shrinking would replay whole games for minutes.
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    """A briefly trained Tarot Academy agent."""
    out = tmp_path_factory.mktemp("trained") / "pupil"
    return deckwright.train("tarot-academy", out, opponent="greedy", steps=250_000, threads=1)
