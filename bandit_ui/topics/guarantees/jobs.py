"""The simulation behind the proof's good event."""

from dataclasses import dataclass

import numpy as np

from bandit_engine import Bandit
from bandit_engine.arrays import Floats
from bandit_engine.coverage import critical_deltas, running_errors
from bandit_engine.loop import Progress
from bandit_ui.work.job import Job


@dataclass(frozen=True)
class GoodEvent(Job[tuple[Floats, Floats]]):
    """Each run's critical δ, and one run's errors (draws, arms) over its first thousand draws."""

    bandit: Bandit
    horizon: int
    runs: int
    seed: int

    lower = "the horizon or the arms"

    @property
    def seconds(self) -> float:
        return 1e-8 * self.horizon * self.runs * self.bandit.arms

    def run(self, progress: Progress) -> tuple[Floats, Floats]:
        paths = running_errors(self.bandit, np.array(self.bandit.means), min(self.horizon, 1000), self.seed)
        errors = np.concatenate([block for _, block in paths])
        return critical_deltas(self.bandit, self.horizon, self.runs, self.seed, progress), errors
