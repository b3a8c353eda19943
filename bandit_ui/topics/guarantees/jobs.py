"""The simulation behind the proof's good event."""

from dataclasses import dataclass

import numpy as np

from bandit_engine import Bandit
from bandit_engine.arrays import Floats
from bandit_engine.coverage import running_errors
from bandit_engine.loop import Progress
from bandit_ui.work.job import Job

DRAWN_PULLS = 1000


@dataclass(frozen=True)
class Errors:
    """How far averages lie from their means. A larger δ has a smaller radius, so one simulation answers for all δ."""

    # (runs, arms): the smallest δ at which the average is a whole radius too high, or too low, at some n ≤ T
    too_high_from: Floats
    too_low_from: Floats
    example: Floats  # (pulls, arms): average minus mean over the first pulls of one more run


@dataclass(frozen=True)
class GoodEvent(Job[Errors]):
    bandit: Bandit
    horizon: int
    runs: int
    seed: int

    lower = "the horizon or the arms"

    @property
    def seconds(self) -> float:
        return 1e-8 * self.horizon * self.runs * self.bandit.arms

    def run(self, progress: Progress) -> Errors:
        means = np.tile(self.bandit.means, self.runs)
        highest, lowest = np.zeros(len(means)), np.zeros(len(means))
        for n, errors in running_errors(self.bandit, means, self.horizon, self.seed, progress):
            scaled = np.sqrt(n) * errors
            highest, lowest = np.maximum(highest, scaled.max(axis=0)), np.minimum(lowest, scaled.min(axis=0))
        example = running_errors(self.bandit, np.array(self.bandit.means), min(self.horizon, DRAWN_PULLS), self.seed)
        # An error reaches the radius √(2 ln(1/δ)/n) once δ ≥ exp(−n·error²/2).
        return Errors(
            too_high_from=np.exp(-(highest**2) / 2).reshape(self.runs, -1),
            too_low_from=np.exp(-(lowest**2) / 2).reshape(self.runs, -1),
            example=np.concatenate([errors for _, errors in example]),
        )
