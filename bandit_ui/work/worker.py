"""What runs in a worker process. It imports neither Streamlit nor pandas, so a worker stays small.

The server writes pickles to the worker's standard input: a batch of jobs, or `STOP`. The worker answers on its
standard output with the share done, a few times a second, and then with one `Outcome`.
"""

import ctypes
import os
import pickle
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import IO

from bandit_ui.work.job import SMALL_BYTES
from bandit_ui.work.packing import Packed, pack

STOP = b""
_REPORT_SECONDS = 0.05


@dataclass(frozen=True)
class Outcome:
    """How a batch ended. A batch that was told to stop has none of these."""

    results: list[Packed] = field(default_factory=list)  # in the jobs' order
    refusal: str = ""  # the message of a ValueError, by which the engine rejects its input
    fault: str = ""  # anything else that went wrong, for the log


class _Stopped(Exception):
    """The server no longer wants this batch."""


def send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def main() -> None:
    from_server, to_server = _take_pipes()
    batches: SimpleQueue[bytes] = SimpleQueue()
    stopping = threading.Event()
    threading.Thread(target=_listen, args=(from_server, batches, stopping), daemon=True).start()
    reported_at = 0.0

    def report(share: float) -> None:
        nonlocal reported_at
        if stopping.is_set():
            raise _Stopped
        if time.monotonic() - reported_at > _REPORT_SECONDS:
            reported_at = time.monotonic()
            send(to_server, float(share))

    with suppress(OSError):
        while True:
            send(to_server, _run(batches.get(), report))
    os._exit(0)  # the server has gone


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the pipes off the standard streams, so that a print() in a policy cannot garble a result."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return pipes


def _listen(from_server: IO[bytes], batches: SimpleQueue[bytes], stopping: threading.Event) -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            message = pickle.load(from_server)
            if message == STOP:
                stopping.set()
            else:
                stopping.clear()
                batches.put(message)
    os._exit(0)  # the pipe closes however the server ends, so no worker outlives it


def _run(batch: bytes, report: Callable[[float], None]) -> Outcome:
    jobs = []
    try:
        jobs = pickle.loads(batch)
        results = jobs[0].run_with(jobs[1:], report)
        return Outcome([pack(result) for _, result in zip(jobs, results, strict=True)])
    except _Stopped:
        return Outcome()
    except ValueError as error:
        return Outcome(refusal=str(error) or "these settings cannot be simulated")
    except Exception:
        return Outcome(fault=traceback.format_exc())
    finally:
        if sum(job.memory_bytes for job in jobs) > SMALL_BYTES:
            _give_back_memory()


def _give_back_memory() -> None:
    """Linux's allocator keeps freed arrays for reuse, which would leave an idle worker twice as large."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # Alpine's C library has no such function
            ctypes.CDLL(None).malloc_trim(0)
