import threading
import time

import pytest

from deckwright.engine.simulation.threads import in_turns
from deckwright.support.progress import ignore


def test_jobs_take_turns_on_the_cores_and_keep_their_order():
    running, most, lock = set(), [], threading.Lock()

    def job(number):
        def run(report):
            for step in range(5):
                with lock:
                    running.add(number)
                    most.append(len(running))
                time.sleep(0.002)
                with lock:
                    running.remove(number)
                report(step / 5)
            return number

        return run

    assert in_turns([job(number) for number in range(5)], 2, ignore) == [0, 1, 2, 3, 4]
    assert max(most) <= 2


def test_one_failure_stops_the_other_jobs():
    def endless(report):
        while True:
            report(0)

    def failing(report):
        raise ValueError("It diverged.")

    with pytest.raises(ValueError, match="diverged"):
        in_turns([endless, endless, failing], 2, ignore)
