"""A real server's start, limits and end."""

import os
import signal
import socket
import sys
import threading
from contextlib import ExitStack, suppress

import psutil
import pytest

from bandit_ui.hosting import open_files
from bandit_ui.hosting.server import warm
from bandit_ui.topics.regret.settings import Regret
from bandit_ui.work.service import Service
from tests.harness import PLAIN_HOST, STREAMLIT_RUN, serve, until
from tests.hosting.tabs import elements, go_to, open_tab

resource = pytest.importorskip("resource", reason="needs Linux or macOS")

HOSTS = {"streamlit run": (*STREAMLIT_RUN, "app.py"), "plain script": PLAIN_HOST}


def test_200_tabs_are_served_under_a_soft_limit_of_256_files():
    open_files.raise_limit()  # for this end of the connections
    limited = ("sh", "-c", 'ulimit -S -n 256 && exec "$@"', "sh", *STREAMLIT_RUN, "app.py")
    with serve(limited) as server, ExitStack() as still_open:
        for _ in range(200):
            still_open.enter_context(socket.create_connection(("127.0.0.1", server.port)))  # a browser's spare
            tab = still_open.enter_context(open_tab(server))
            go_to(tab, "radius")
            assert "vega_lite_chart" in set(elements(tab))


@pytest.mark.parametrize(
    ("soft", "hard", "system_allows", "then"),
    [
        (256, 4096, 4096, 4096),
        (256, resource.RLIM_INFINITY, 10_240, 10_240),
        (10**6, 10**6, 0, 10**6),
        (256, 999, 0, 256),
    ],
)
def test_the_limit_is_raised_as_far_as_the_system_allows(monkeypatch, soft, hard, system_allows, then):
    limits = [(soft, hard)]

    def setrlimit(_, wanted):
        if wanted[0] > system_allows:
            raise ValueError("current limit exceeds maximum limit")
        limits.append(wanted)

    monkeypatch.setattr(resource, "getrlimit", lambda _: limits[-1])
    monkeypatch.setattr(resource, "setrlimit", setrlimit)
    open_files.raise_limit()
    assert limits[-1] == (then, hard)


def test_the_warm_up_goes_on_after_steps_that_fail():
    service, small = Service(budget_seconds=1, cache_bytes=2**20), Regret(horizon=50).simulations()
    too_dear = Regret(horizon=10**6).simulations()
    warm(service, [lambda results: results(too_dear), lambda _: 1 / 0, lambda results: results(small)])
    service.stop()
    assert set(service.cache) == set(small)


@pytest.mark.parametrize("headless", [False, True])
def test_a_browser_opens_once_at_a_desk(tmp_path, headless):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" >> "{opened}"\n')
    browser.chmod(0o755)
    opened.touch()
    with serve(prefix="/bandits", env={"BROWSER": str(browser), "HOME": str(tmp_path)}, headless=headless) as server:
        until(lambda: headless or opened.read_text())
        with open_tab(server) as tab:
            go_to(tab, "radius")
            list(elements(tab))
    assert opened.read_text().split() == ([] if headless else [server.url])


@pytest.mark.parametrize("host", HOSTS)
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def test_stopping_in_mid_job_is_clean_with_neither_psutil_nor_pgrep(tmp_path, host, stop):
    (tmp_path / "psutil.py").write_text("raise ImportError('hidden by the test')")
    slim = {"PYTHONPATH": str(tmp_path), "PATH": str(tmp_path)}
    with (
        (tmp_path / "log").open("w") as log,
        serve(HOSTS[host], env=slim, stderr=log, process_group=0) as server,
        open_tab(server) as tab,
    ):
        go_to(tab, "regret?policy=thompson&horizon=1000000")
        while "progress" not in elements(tab):
            pass  # a plain script's first run ends early, to start again
        workers = psutil.Process(server.process.pid).children(recursive=True)
        os.killpg(server.process.pid, stop)  # as a terminal does, to the whole group
        server.process.wait(60)
    assert workers
    until(lambda: not any(map(is_alive, workers)))
    said = (tmp_path / "log").read_text().splitlines()
    assert not [line for line in said if line not in ("", "Aborted!") and "server started" not in line]


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def total_rss(server):
    total, parent = 0, psutil.Process(server.process.pid)
    for process in parent, *parent.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            rss = process.memory_info().rss
            # For an instant, a child that is being launched shows its parent's memory as its own.
            total += rss if process is parent or process.cmdline() != parent.cmdline() else 0
    return total


@pytest.mark.skipif(sys.platform != "linux", reason="the figure is for Linux")
def test_five_viewers_with_100_arms_and_10000_runs_fit_in_650_mb():
    means = ",".join(str(i / 100) for i in range(100))
    sizes, done = [], threading.Event()

    def watch(server):
        while not done.wait(0.02):
            sizes.append(total_rss(server))

    with serve() as server, ExitStack() as stack:
        tabs = [stack.enter_context(open_tab(server)) for _ in range(5)]
        threading.Thread(target=watch, args=(server,), daemon=True).start()
        stack.callback(done.set)
        for seed, tab in enumerate(tabs):
            go_to(tab, f"regret?means={means}&runs=10000&horizon=400&policy=ucb&seed={seed}")
        for tab in tabs:
            drawn = set(elements(tab))
            assert "vega_lite_chart" in drawn and "alert" not in drawn
    assert max(sizes) < 650e6
