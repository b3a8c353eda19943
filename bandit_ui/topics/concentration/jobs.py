"""The simulations behind the concentration page."""

from dataclasses import dataclass

import numpy as np

from bandit_engine import Bernoulli, Gaussian
from bandit_engine.arrays import Floats, Ints
from bandit_engine.coverage import exact_miss_chance, first_misses, hoeffding_width
from bandit_engine.loop import Progress
from bandit_engine.tails import Tail
from bandit_ui.work.job import Job

DELTA = 0.05  # of a 95% interval
FAMILIAR_WIDTH = 1.96


@dataclass(frozen=True)
class TailHits(Job[int]):
    tail: Tail
    trials: int
    seed: int

    lower = "the trials"

    @property
    def seconds(self) -> float:
        return 6e-8 * self.trials

    def run(self, progress: Progress) -> int:
        return self.tail.hits(self.trials, self.seed)


@dataclass(frozen=True, eq=False)
class Misses:
    """By each look, in how many trials an interval has missed the mean; and the exact chance, if it is known."""

    counts: Ints
    exact: Floats | None


@dataclass(frozen=True)
class Peeking(Job[dict[str, Misses]]):
    """The misses of three intervals. Each is a multiple of σ/√n, so the size of σ makes no difference."""

    coin: bool
    looks: int
    trials: int
    seed: int

    lower = "the looks or the trials"

    @property
    def widths(self) -> dict[str, float]:
        return {
            "familiar": FAMILIAR_WIDTH,
            "hoeffding": hoeffding_width(DELTA),
            "union": hoeffding_width(DELTA / self.looks),
        }

    @property
    def seconds(self) -> float:
        return self.looks * (2e-5 + 1.5e-8 * self.trials)

    def run(self, progress: Progress) -> dict[str, Misses]:
        bandit = Bernoulli([0.5, 0.5]) if self.coin else Gaussian([0.5, 0.5])
        firsts = first_misses(bandit, list(self.widths.values()), self.looks, self.trials, self.seed, progress)
        misses = {}
        for (name, width), first in zip(self.widths.items(), firsts, strict=True):
            counts = np.searchsorted(np.sort(first), np.arange(1, self.looks + 1), side="right")
            # The union bound's chance is too near 0 to be seen as a line of its own.
            exact = exact_miss_chance(0.5, width, self.looks) if self.coin and name != "union" else None
            misses[name] = Misses(counts, exact)
        return misses
