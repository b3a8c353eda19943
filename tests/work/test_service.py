"""The work service, with real worker processes. Nothing here depends on how long anything takes."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from time import sleep

import numpy as np
import pytest

from bandit_engine import Bernoulli, parse_policy, simulate
from bandit_ui.experiments.settings import policies
from bandit_ui.hosting import config
from bandit_ui.topics.regret.settings import Regret
from bandit_ui.work.job import Job
from bandit_ui.work.service import Busy, Refused, Service


@dataclass(frozen=True)
class Gated(Job):
    """Logs that it started, and then reports progress until its gate file exists."""

    folder: Path
    name: str
    seconds: float = 10

    def run(self, progress):
        self.log("started")
        try:
            while not (self.folder / f"{self.name}.open").exists():
                progress(0.5)
                sleep(0.01)
        finally:
            self.log("ended")
        return self.name

    def log(self, event):
        with (self.folder / f"{self.name}.log").open("a") as log:
            print(event, file=log)

    def events(self):
        log = self.folder / f"{self.name}.log"
        return log.read_text().split() if log.exists() else []

    def open(self):
        (self.folder / f"{self.name}.open").touch()
        return self


@dataclass(frozen=True)
class Crash(Job):
    seconds: float = 0.1

    def run(self, progress):
        os._exit(1)


def until(condition):
    for _ in range(3000):
        if condition():
            return
        sleep(0.02)
    raise TimeoutError


@pytest.fixture
def service():
    service = Service(budget_seconds=30, cache_bytes=2**20)
    yield service
    service.stop()


@pytest.fixture
def viewers(service):
    with ThreadPoolExecutor(8) as pool:
        yield pool
        service.stop()


def test_results_are_the_engine_s_and_come_in_order(service):
    experiment = Regret(horizon=300)
    for policy, summary in zip(experiment.policies, service.results(experiment.simulations()), strict=True):
        np.testing.assert_array_equal(summary.regret, simulate(experiment.bandit, policy, 300, 15).regret[:, -1])


def test_changing_one_job_recomputes_only_that_job(service, tmp_path):
    first, second, third = (Gated(tmp_path, name, 0.1).open() for name in "abc")
    assert service.results([first, second]) == ["a", "b"]
    assert service.results([first, third, first]) == ["a", "c", "a"]
    assert first.events() == third.events() == ["started", "ended"]


def test_a_policy_s_job_ignores_other_policies_and_display_options():
    changed = replace(Regret(), policies=(*Regret().policies[:5], parse_policy("moss")), band="median", view="pulls")
    assert len(set(changed.simulations()) - set(Regret().simulations())) == 1


def test_viewers_share_one_computation_which_outlives_the_one_who_began_it(service, viewers, tmp_path):
    job, heard, leave = Gated(tmp_path, "shared"), [], threading.Event()

    def impatient(_):
        if leave.is_set():
            raise TimeoutError

    first = viewers.submit(service.results, [job], impatient)
    until(job.events)
    second = viewers.submit(service.results, [job], heard.append)
    until(lambda: 0.5 in heard)
    leave.set()
    assert isinstance(first.exception(), TimeoutError)
    job.open()
    assert second.result() == ["shared"]
    assert job.events() == ["started", "ended"]


def test_a_viewer_does_not_wait_for_a_job_that_they_no_longer_want(service, viewers, tmp_path):
    removed, still_wanted = Gated(tmp_path, "removed", 20), Gated(tmp_path, "wanted", 5).open()
    viewers.submit(service.results, [removed, still_wanted])
    until(removed.events)
    assert viewers.submit(service.results, [still_wanted]).result(timeout=60) == ["wanted"]


def test_work_stops_when_its_last_viewer_leaves(service, tmp_path):
    job = Gated(tmp_path, "abandoned")
    with pytest.raises(ZeroDivisionError):
        service.results([job], lambda share: 1 / (share - 0.5))
    until(lambda: job.events() == ["started", "ended"])
    assert service.results([job.open()]) == ["abandoned"]


def test_large_jobs_do_not_hold_up_a_small_one_but_too_many_make_the_server_busy(service, viewers, tmp_path):
    large = [Gated(tmp_path, str(i), 29) for i in range(4)]
    waiting = []
    for job in large:
        heard = []
        waiting.append(viewers.submit(service.results, [job], heard.append))
        until(lambda heard=heard, job=job: 0.5 in heard if job in large[:2] else heard)
    with pytest.raises(Busy, match="busy"):
        service.results([Gated(tmp_path, "newcomer", 29)])
    assert service.results([Gated(tmp_path, "small", 0.1).open()]) == ["small"]
    assert [future.result() for job, future in zip(large, waiting, strict=True) if job.open()] == [[n] for n in "0123"]


def test_over_the_budget_nothing_starts(service):
    with pytest.raises(Refused, match=r"allows 30 s\. Lower the horizon, the runs"):
        service.results(Regret(horizon=10**6, runs=10_000).simulations())
    assert not service.cache


@pytest.mark.parametrize(
    "extreme",
    [
        {"means": (0.5,) * 100, "horizon": 1000},
        {"horizon": 10**6, "policies": policies("thompson")},
        {"runs": 10_000, "horizon": 1000},
    ],
)
def test_each_limit_is_within_the_default_budget(extreme):
    assert sum(job.seconds for job in Regret(**extreme).simulations()) < config.BUDGET_SECONDS


def test_the_cache_is_bounded_in_bytes(service):
    job = Regret(horizon=300).simulation(parse_policy("greedy"))
    service.results([replace(job, bandit=Bernoulli([0.5, seed / 100])) for seed in range(30)])
    assert 0 < len(service.cache) < 30
    assert sum(map(len, service.cache.values())) <= 2**20


def test_a_dead_worker_is_replaced(service, tmp_path):
    with pytest.raises(Busy, match="stopped unexpectedly"):
        service.results([Crash()])
    assert service.results([Gated(tmp_path, "after", 0.1).open()]) == ["after"]
