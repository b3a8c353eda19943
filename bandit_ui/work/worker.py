"""What runs in a worker process. It imports neither Streamlit nor pandas, so a worker stays small."""

import os
import pickle
import signal
import threading
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.shared_memory import SharedMemory
from typing import Any

from bandit_ui.work.job import Job

_board: Any = None


class Abandoned(Exception):
    """Nobody is waiting for this work any more."""


def start(board: SharedMemory, lifeline: Connection, niceness: int) -> None:
    """The board has two bytes for each task in hand: the server's “still wanted”, and the worker's “percent done”."""
    global _board
    _board = board
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then closes the lifeline
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with_server, args=(lifeline,), daemon=True).start()


def _exit_with_server(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)


def run(jobs: Sequence[Job[Any]], slot: int) -> list[bytes]:
    """The jobs' pickled results, in order."""
    results: dict[Job[Any], bytes] = {}
    total = sum(job.seconds for job in jobs)
    while left := [job for job in jobs if job not in results]:
        first, *rest = left
        group = [first, *filter(first.shares_work_with, rest)]
        before, size = sum(job.seconds for job in results), sum(job.seconds for job in group)

        def report(share: float, before: float = before, size: float = size) -> None:
            if not _board.buf[slot]:
                raise Abandoned
            _board.buf[slot + 1] = int(100 * (before + share * size) / total)

        report(0)
        results.update(zip(group, map(pickle.dumps, first.run_with(group[1:], report)), strict=True))
    return [results[job] for job in jobs]
