"""A real server and a real browser, for the browser tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[1]
STREAMLIT_RUN = (sys.executable, "-m", "streamlit", "run")
PLAIN_HOST = (sys.executable, str(ROOT / "tests/hosting/plain_host.py"))
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@dataclass
class Server:
    url: str
    port: int
    process: subprocess.Popen


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def until(condition):
    """Wait for something that must happen, however slow the machine."""
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    raise TimeoutError


def get(port, path, method="GET", **headers):
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request(method, path, headers={name.replace("_", "-"): value for name, value in headers.items()})
    return connection.getresponse()


def wait_until_served(port, path):
    for _ in range(600):
        with suppress(OSError):
            connection = HTTPConnection("127.0.0.1", port, timeout=5)
            connection.request("GET", path)
            if connection.getresponse().status == 200:
                return
        time.sleep(0.1)
    raise TimeoutError(f"nothing answers on port {port}")


@contextmanager
def serve(command=(*STREAMLIT_RUN, "app.py"), port=None, prefix="", cwd=ROOT, env=None, headless=True, **popen):
    port = port or free_port()
    flags = {"address": "127.0.0.1", "port": port, "headless": str(headless).lower(), "baseUrlPath": prefix.strip("/")}
    data = tempfile.TemporaryDirectory()  # never the user's own store of classes
    process = subprocess.Popen(
        [*command, *(f"--server.{name}={value}" for name, value in flags.items())],
        cwd=cwd,
        env=os.environ | {"BANDIT_LAB_DATABASE_URL": f"sqlite:///{data.name}/classes.sqlite3"} | (env or {}),
        stdout=subprocess.DEVNULL,
        **popen,
    )
    try:
        wait_until_served(port, f"{prefix}/_stcore/health")
        yield Server(f"http://127.0.0.1:{port}{prefix}", port, process)
    finally:
        process.terminate()
        process.wait(30)
        data.cleanup()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)


def settle(page):
    """Wait until the script has finished and every chart on the page is drawn."""
    page.wait_for_selector("[data-testid=stMain] [data-testid=stElementContainer]", state="attached")
    page.wait_for_timeout(150)
    page.wait_for_selector("[data-test-script-state=notRunning]", timeout=60_000)
    page.wait_for_function(
        """() => !document.querySelector('[data-testid=stSkeleton]') &&
                 [...document.querySelectorAll('.stVegaLiteChart')].every(chart => chart.querySelector('.marks'))"""
    )


@contextmanager
def reconnecting(page):
    """After the body, wait until the tab has found a server again and has been drawn by it."""
    with page.expect_websocket(timeout=90_000):
        yield
    page.wait_for_selector("[data-test-connection-state=CONNECTED]", timeout=90_000)
    page.wait_for_timeout(500)
    settle(page)
