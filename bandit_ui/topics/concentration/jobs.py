"""The simulations behind the concentration page."""

from dataclasses import dataclass

from bandit_engine import Bandit
from bandit_engine.arrays import Floats
from bandit_engine.coverage import exact_miss_chance, first_misses
from bandit_engine.loop import Progress
from bandit_engine.tails import Tail
from bandit_ui.work.job import Job


@dataclass(frozen=True)
class TailHits(Job[int]):
    tail: Tail
    trials: int
    seed: int

    lower = "the trials"

    @property
    def seconds(self) -> float:
        return 4e-8 * self.trials

    def run(self, progress: Progress) -> int:
        return self.tail.hits(self.trials, self.seed)


@dataclass(frozen=True)
class Peeking(Job[tuple[Floats, Floats | None]]):
    """When a 95% interval, and one widened by a union bound, first miss; and for coins the exact chance."""

    bandit: Bandit
    looks: int
    trials: int
    seed: int

    lower = "the looks or the trials"

    @property
    def seconds(self) -> float:
        return self.looks * (1e-5 + 1.2e-8 * self.trials)

    def run(self, progress: Progress) -> tuple[Floats, Floats | None]:
        deltas, coin = [0.05, 0.05 / self.looks], self.bandit.family == "bernoulli"
        misses = first_misses(self.bandit, deltas, self.looks, self.trials, self.seed, progress)
        return misses, exact_miss_chance(self.bandit.means[0], 0.05, self.looks) if coin else None
