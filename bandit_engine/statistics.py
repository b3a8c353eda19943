"""Estimates with 95% intervals, over independent runs. Runs are always the first axis."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import betaincinv, stdtrit

from .arrays import Floats, Ints


@dataclass(frozen=True)
class Interval:
    """A value between two ends: numbers, or arrays of one shape. One run has no interval: its ends coincide."""

    value: Any
    low: Any
    high: Any

    def within(self, low: float, high: float) -> "Interval":
        """The same, cut to the values that the quantity can take."""
        return Interval(self.value, np.clip(self.low, low, high), np.clip(self.high, low, high))


def mean_interval(samples: Floats) -> Interval:
    """The mean, with Student's 95% interval."""
    runs, mean = len(samples), samples.mean(axis=0)
    if runs == 1:
        return Interval(mean, mean, mean)
    margin = stdtrit(runs - 1, 0.975) * samples.std(axis=0, ddof=1) / np.sqrt(runs)
    return Interval(mean, mean - margin, mean + margin)


def median_band(samples: Floats) -> Interval:
    """The median, between the 10% and 90% quantiles of the runs."""
    # Sorting first is several times quicker than letting np.quantile partition.
    return Interval(*np.quantile(np.sort(samples.T), [0.5, 0.1, 0.9], axis=-1, overwrite_input=True))


def share_interval(count: Any, trials: int) -> Interval:
    """A share, with Clopper and Pearson's exact 95% interval, which stays honest at 0 and 1."""
    low = np.where(count > 0, betaincinv(np.maximum(count, 1), trials - count + 1, 0.025), 0.0)
    high = np.where(count < trials, betaincinv(count + 1, np.maximum(trials - count, 1), 0.975), 1.0)
    return Interval(count / trials, low[()], high[()])


def paired_lead(ours: Floats, theirs: Floats) -> tuple[Interval, bool]:
    """How much less regret `ours` has on the same luck, and whether the interval settles who is ahead."""
    lead = mean_interval(theirs - ours)
    dust = 1e-9 * np.abs([ours, theirs]).max()  # sums of the same gaps in another order differ this much
    return lead, len(ours) > 1 and bool(lead.low > dust or lead.high < -dust)


def last_crossing(steps: Ints, one: Floats, other: Floats) -> float | None:
    """The round at which two curves last change order, or None if they never do."""
    difference = one - other
    apart = np.abs(difference) > 1e-9 * np.abs(one)
    steps, difference = steps[apart], difference[apart]
    changes = np.flatnonzero(np.diff(np.sign(difference)))
    if not len(changes):
        return None
    i = changes[-1]
    return float(steps[i] + (steps[i + 1] - steps[i]) * difference[i] / (difference[i] - difference[i + 1]))
