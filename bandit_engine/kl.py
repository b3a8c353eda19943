"""The KL divergence between two coins, and its inverse."""

import numpy as np
from scipy.special import kl_div

from .arrays import Floats

_NEWTON_STEPS = 3
_CLOSE = 0.01  # two chances that differ by less than this share are compared by a series
_SERIES_POWERS = range(2, 9)


def bernoulli_kl(p: Floats | float, q: Floats | float) -> Floats:
    """KL(p, q), exact at 0 and 1: infinite only where q rules out something that p allows."""
    return np.add(_outcome_term(p, q, p - q), _outcome_term(1 - p, 1 - q, q - p))


def _outcome_term(p: Floats | float, q: Floats | float, difference: Floats | float) -> Floats:
    """p·ln(p/q) − (p − q). The second part cancels between a coin's two outcomes.

    Where p is close to q, the two parts agree in most of their digits, and subtracting them would leave only
    rounding error. So there it is summed as a series in u = (p − q)/q, which is q·(u²/2 − u³/6 + u⁴/12 − …).
    """
    is_close = np.abs(difference) < _CLOSE * q
    u = np.where(is_close, difference, 0) / np.where(is_close, q, 1)
    series = q * sum((-u) ** power / (power * (power - 1)) for power in _SERIES_POWERS)
    return np.where(is_close, series, kl_div(p, q))


def largest_plausible_mean(p: Floats, divergence: Floats) -> Floats:
    """The largest q with KL(p, q) ≤ divergence, for a divergence above 0.

    In y = −ln(1 − q) the equation reads (1 − p)·y − p·ln q = divergence + entropy(p). Its left side is
    convex and has no pole at q = 1, so Newton's method converges in a few steps.
    """
    # Moving p just inside 0 and 1 leaves the answers as they are, and avoids 0·ln 0.
    p = np.maximum(np.minimum(p, 1 - 1e-15), 1e-300)
    miss = 1 - p
    target = divergence - p * np.log(p) - miss * np.log(miss)
    # The start is the series of q in √divergence, to second order, carried over to y.
    y = (np.sqrt(2 * p * miss * divergence) + divergence * (2 - p) / 3) / miss - np.log(miss)
    for _ in range(_NEWTON_STEPS):
        q = -np.expm1(-y)
        y -= (miss * y - p * np.log(q) - target) * q / (q - p)
    return -np.expm1(-y)
