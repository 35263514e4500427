"""A study whose workers or scheduler go away."""

import logging
import os
import signal
import subprocess
import sys

import pytest
from distributed import LocalCluster

from deckwright.evaluation.studies import workers
from deckwright.evaluation.studies.jobs import Measuring
from deckwright.evaluation.studies.runner import Runner

LOCAL = {"host": "127.0.0.1", "dashboard_address": None, "processes": False, "protocol": "tcp"}
CLUSTER = f"""
import time, distributed
cluster = distributed.LocalCluster(n_workers=1, threads_per_worker=1, **{LOCAL})
from deckwright.evaluation.studies.jobs import Measuring
run, left = Measuring.run, [1, 2]
Measuring.run = lambda *job: run(*job) if left and left.pop() else time.sleep(600)
print(cluster.scheduler_address, flush=True)
input()
"""


def sweep(command, *more):
    line = "sweep mage-tarot --vary difficulty=4..7 --effort tiny --threads 1 --out out --measure"
    return command(line, "always-and averages", *more)


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(workers, "SECONDS_WITHOUT_WORKERS", 0.2)
    monkeypatch.setattr(workers, "SECONDS_BETWEEN_LOOKS", 0.1)
    monkeypatch.setattr(workers, "SECONDS_TO_ANSWER", 3)


def test_a_cluster_with_no_workers_is_named(command):
    with LocalCluster(n_workers=0, **LOCAL) as cluster:
        code, _, err = sweep(command, "--cluster", cluster.scheduler_address)
        assert f"Start one with: dask worker {cluster.scheduler_address}" in err
    assert (code, "No trial had finished" in err) == (1, True)
    assert sweep(command)[0] == 0


@pytest.mark.parametrize("loss", [signal.SIGKILL, signal.SIGSTOP])
def test_a_lost_scheduler_is_named_and_the_finished_trials_are_kept(
    command, monkeypatch, caplog, loss
):
    monkeypatch.setattr(logging.getLogger("distributed"), "handlers", [caplog.handler])
    keep, run, ran = Runner._keep, Measuring.run, []

    def keep_then_lose(runner, *trial):
        outcome = keep(runner, *trial)
        if len(runner.used) == 2:
            cluster.send_signal(loss)
        return outcome

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", CLUSTER], **pipes) as cluster:
        try:
            address = cluster.stdout.readline().strip()
            with monkeypatch.context() as patch:
                patch.setattr(Runner, "_keep", keep_then_lose)
                code, _, err = sweep(command, "--cluster", address)
        finally:
            cluster.kill()
    assert (code, f"scheduler at {address} has stopped answering" in err) == (1, True)
    assert "trials (2) are kept in out" in err
    assert "Traceback" not in err + caplog.text

    monkeypatch.setattr(Measuring, "run", lambda *job: ran.append(job) or run(*job))
    assert (sweep(command, "--resume")[0], len(ran)) == (0, 2)


def test_a_local_worker_that_dies_is_named():
    with workers.local_workers(1) as pool, pytest.raises(workers.WorkersLost, match="died"):
        list(pool.finishing(os._exit, [1]))
