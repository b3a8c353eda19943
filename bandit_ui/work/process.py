"""The server's handle on one worker process.

A plain subprocess, because a process pool fails all its jobs when one worker dies, and because `multiprocessing`
would run the main script, Streamlit and all, again in each worker.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from bandit_ui.work.job import Job
from bandit_ui.work.worker import STOP, Outcome, send

_COMMAND = (sys.executable, "-c", "from bandit_ui.work.worker import main; main()")


class WorkerProcess:
    """Starts when it is first needed, and again after it has been lost or put to rest."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._lock = threading.Lock()  # `close` comes from another thread than the rest

    def run(self, jobs: Sequence[Job[Any]], go_on: Callable[[float], bool]) -> Outcome:
        """Compute jobs that share their work. `go_on` hears the share done, and says whether to continue."""
        try:
            batch = pickle.dumps(list(jobs))
            process = self.start()
            assert process.stdin and process.stdout
            send(process.stdin, batch)
            while not isinstance(message := pickle.load(process.stdout), Outcome):
                if not go_on(message):
                    send(process.stdin, STOP)
            return message
        except Exception as error:
            self.rest()
            return Outcome(fault=f"The worker was lost, or could not be given its jobs: {error!r}")

    def start(self) -> subprocess.Popen[bytes]:
        if self._process and self._process.poll() is not None:
            self.rest()
        with self._lock:
            if self._closed:
                raise OSError("the server is stopping")
            self._process = self._process or _launch(self._niceness)
            return self._process

    def rest(self) -> None:
        """End the process, which gives back its memory."""
        with self._lock:
            process, self._process = self._process, None
        if process:
            process.kill()
            with suppress(OSError), process:  # leaving this block closes the pipes, and waits for the end
                pass

    def close(self) -> None:
        """End the process for good, even in the middle of a job."""
        with self._lock:
            self._closed = True
            if self._process:
                self._process.kill()


def _launch(niceness: int) -> subprocess.Popen[bytes]:
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(sys.path),  # the worker finds each job's module where the server did
        "PYTHONSAFEPATH": "1",
        "OPENBLAS_NUM_THREADS": "1",
    }
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    # In a process group of its own, a worker does not hear the Ctrl-C that is meant for the server.
    if sys.platform == "win32":
        priority = subprocess.IDLE_PRIORITY_CLASS if niceness >= 10 else subprocess.BELOW_NORMAL_PRIORITY_CLASS
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | priority
        return subprocess.Popen(_COMMAND, env=environment, creationflags=flags, **pipes)
    process = subprocess.Popen(_COMMAND, env=environment, process_group=0, **pipes)
    with suppress(OSError):  # some sandboxes forbid it
        os.setpriority(os.PRIO_PROCESS, process.pid, os.getpriority(os.PRIO_PROCESS, 0) + niceness)
    return process
