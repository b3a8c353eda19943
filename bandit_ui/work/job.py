"""A piece of work that a view asks for. A job is a frozen value: it is its own cache key, and knows its cost."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, Protocol, TypeVar

from bandit_engine.loop import Progress

T = TypeVar("T")

SMALL_BYTES = 40 * 2**20  # work that needs no more memory than this never waits for memory


class Job(ABC, Generic[T]):
    lower = "the horizon, the runs, the arms or the number of policies"  # what makes it cheaper

    @property
    @abstractmethod
    def seconds(self) -> float:
        """Its estimated time on a quick machine. A formula, so that replicas agree."""

    @property
    def own_seconds(self) -> float:
        """The part of that which it cannot share with other jobs."""
        return self.seconds

    @property
    def memory_bytes(self) -> int:
        """Its estimated memory at the peak. Only a job that can exceed `SMALL_BYTES` needs a formula of its own."""
        return 4 * 2**20

    @abstractmethod
    def run(self, progress: Progress) -> T: ...

    def shares_work_with(self, other: "Job[Any]") -> bool:
        return False

    def run_with(self, others: Sequence[Any], progress: Progress) -> list[T]:
        """The results of this job and of others that share its work."""
        return [self.run(progress)]


class Results(Protocol):
    """How a view gets its jobs' results, in order. One call is one request, under one budget."""

    def __call__(self, jobs: Sequence[Job[T]], /) -> list[T]: ...
