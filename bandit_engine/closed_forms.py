"""Quantities that can be worked out by hand, to set beside the simulations."""

import numpy as np
from scipy.special import ndtr

from .arrays import Floats


def epsilon_slope(gaps: Floats, epsilon: float, leader_gap: float = 0.0) -> float:
    """ε-greedy's expected regret per round while an arm with that gap has the highest estimate."""
    return (1 - epsilon) * leader_gap + epsilon * float(gaps.mean())


def commit_regret(gap: float, m: int, horizon: int, sigma: float = 1.0) -> float:
    """Explore-then-commit's expected regret on two Gaussian arms, for a horizon of 2m or more."""
    wrong = ndtr(-gap * np.sqrt(m / 2) / sigma)
    return float(gap * (m + (horizon - 2 * m) * wrong))
