"""Who computes what, and when.

Simulations run in worker processes: they use every core, and never hold the lock that the pages' threads need.
Short requests and long ones have separate workers, so a huge job cannot keep a small one waiting. Viewers who
want the same job share one computation, which stops when the last of them has gone.
"""

import logging
import multiprocessing
import pickle
import threading
import weakref
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass, field
from multiprocessing.shared_memory import SharedMemory
from typing import Any, TypeVar

import loky
from cachetools import LRUCache

from bandit_ui.work import worker
from bandit_ui.work.job import Job

T = TypeVar("T")

SHORT_SECONDS = 2.0
_SLOTS = 1024
_POLL_SECONDS = 0.05
_KEY_BYTES = 2000  # about what a job and its cache entry take, beside the result


class Refused(Exception):
    """The work will not be done. The message tells the viewer why, and what to do."""


class Busy(Refused):
    """Trying again later may succeed."""


@dataclass(eq=False)
class _Task:
    jobs: list[Job[Any]]
    lane: "_Lane"
    slot: int
    seconds: float
    viewers: int = 0
    results: dict[Job[Any], bytes] = field(default_factory=dict)
    finished: threading.Event = field(default_factory=threading.Event)


@dataclass
class _Lane:
    workers: int
    start_arguments: tuple[Any, ...]
    executor: Any = None

    def submit(self, *call: Any) -> Any:
        try:
            if self.executor:
                return self.executor.submit(*call)
        except BrokenExecutor:
            logging.getLogger(__name__).warning("A worker died; starting new ones")
        self.executor = loky.ProcessPoolExecutor(
            self.workers,
            initializer=worker.start,
            initargs=self.start_arguments,
            env={"OPENBLAS_NUM_THREADS": "1"},
        )
        return self.executor.submit(*call)


class Service:
    def __init__(self, budget_seconds: float, cache_bytes: int) -> None:
        self.budget_seconds = budget_seconds
        self.cache: LRUCache[Job[Any], bytes] = LRUCache(cache_bytes, lambda data: len(data) + _KEY_BYTES)
        self._lock = threading.Lock()
        self._tasks: set[_Task] = set()
        self._free_slots = list(range(0, 2 * _SLOTS, 2))
        self._board: Any = SharedMemory(create=True, size=2 * _SLOTS)
        self._release_board = weakref.finalize(self, self._board.unlink)
        lifeline, self._alive = multiprocessing.Pipe(duplex=False)  # workers exit when this end closes
        self._short = _Lane(min(4, loky.cpu_count()) + 1, (self._board, lifeline, 0))
        self._long = _Lane(2, (self._board, lifeline, 10))

    def results(self, jobs: Sequence[Job[T]], waiting: Callable[[float], object] = bool) -> list[T]:
        """Each job's result. `waiting` hears the share done twenty times a second, and may raise to give up."""
        distinct = list(dict.fromkeys(jobs))
        self._check_budget(distinct)
        with self._lock:
            found = {job: self.cache[job] for job in distinct if job in self.cache}
            missing = set(distinct) - set(found)
            # Only tasks that are wanted whole, or a policy that was just removed could keep the viewer waiting.
            tasks = {task for task in self._tasks if task.viewers and missing.issuperset(task.jobs)}
            missing.difference_update(*(task.jobs for task in tasks))
            tasks.update(self._start([job for job in distinct if job in missing]))
            for task in tasks:
                task.viewers += 1
        try:
            for task in tasks:
                while not task.finished.wait(_POLL_SECONDS):
                    waiting(sum(map(self._seconds_done, tasks)) / sum(task.seconds for task in tasks))
                if not task.results:
                    raise Busy("The simulation stopped unexpectedly. Try again, or lower the settings.")
                found |= task.results
        finally:
            self._leave(tasks)
        return [pickle.loads(found[job]) for job in jobs]

    def stop(self) -> None:
        self._release_board()
        for lane in self._short, self._long:
            if lane.executor:
                lane.executor.shutdown(kill_workers=True)

    def _check_budget(self, jobs: list[Job[Any]]) -> None:
        """Cached work counts too, so that a link which opens for the instructor opens for everyone."""
        seconds = sum(job.seconds for job in jobs)
        if seconds > self.budget_seconds:
            raise Refused(
                f"These settings need about {seconds:,.0f} s of work, and this server allows "
                f"{self.budget_seconds:,.0f} s. Lower {max(jobs, key=lambda job: job.seconds).lower}."
            )

    def _start(self, jobs: list[Job[Any]]) -> Iterator[_Task]:
        if not jobs:
            return
        lane = self._short if sum(job.seconds for job in jobs) < SHORT_SECONDS else self._long
        ahead = [task for task in self._tasks if task.lane is lane and task.viewers]
        backlog = sum(task.seconds - self._seconds_done(task) for task in ahead) / lane.workers
        if backlog > self.budget_seconds or len(self._free_slots) < lane.workers:
            raise Busy("The server is busy with other viewers' simulations. Try again in a moment.")
        for share in _dealt(jobs, lane.workers - 1):  # one worker is left for whoever comes next
            task = _Task(share, lane, self._free_slots.pop(), sum(job.seconds for job in share))
            self._board.buf[task.slot], self._board.buf[task.slot + 1] = True, 0
            future = lane.submit(worker.run, share, task.slot)
            self._tasks.add(task)
            threading.Thread(target=self._collect, args=(task, future), daemon=True).start()
            yield task

    def _collect(self, task: _Task, future: Any) -> None:
        try:
            task.results = dict(zip(task.jobs, future.result(), strict=True))
        except Exception:
            if task.viewers and self._release_board.alive:  # neither abandoned nor shutting down
                logging.getLogger(__name__).exception("A simulation failed")
        with self._lock:
            for job, data in task.results.items():
                if self.cache.getsizeof(data) <= self.cache.maxsize:
                    self.cache[job] = data
            self._tasks.remove(task)
            self._free_slots.append(task.slot)
            task.finished.set()

    def _leave(self, tasks: set[_Task]) -> None:
        with self._lock:
            for task in tasks:
                task.viewers -= 1
                if not task.viewers and not task.finished.is_set():
                    self._board.buf[task.slot] = False

    def _seconds_done(self, task: _Task) -> float:
        return task.seconds * (1 if task.finished.is_set() else self._board.buf[task.slot + 1] / 100)


def _dealt(jobs: list[Job[Any]], hands: int) -> list[list[Job[Any]]]:
    """The jobs in shares of about equal cost."""
    shares: list[list[Job[Any]]] = [[] for _ in range(min(hands, len(jobs)))]
    for job in sorted(jobs, key=lambda job: -job.own_seconds):
        min(shares, key=lambda share: sum(job.own_seconds for job in share)).append(job)
    return shares
