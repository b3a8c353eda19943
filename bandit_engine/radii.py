"""Confidence radii, and how many pulls it takes for one to separate a gap."""

import math

import numpy as np

from .arrays import Floats


def radius(c: float, t: float, n: Floats | float) -> Floats:
    """√(c ln t / n): how far an average of n rewards may plausibly lie from its mean at round t."""
    return np.sqrt(c * math.log(t) / n)


def fixed_radius(delta: float, n: Floats | float, sigma: float = 1.0) -> Floats:
    """√(2σ² ln(1/δ) / n): an average of n σ-sub-Gaussian rewards exceeds it with probability δ at most."""
    return np.sqrt(2 * sigma**2 * math.log(1 / delta) / n)


def pulls_to_separate(gap: float, first_radius: float) -> int:
    """The smallest n with 2·radius < gap, given the radius at n = 1. Every radius shrinks as 1/√n."""
    if gap <= 0:
        raise ValueError("gap: only a gap above 0 can be separated")
    return math.floor((2 * first_radius / gap) ** 2) + 1
