"""How far a sample mean strays: exactly, by simulation, and by the bounds that hold for every n.

A tail can be far smaller than the smallest float, so `log_exact` and `log_bounds` give natural logarithms.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from scipy.special import betainc, gammaln, log_ndtr, ndtr, xlog1py, xlogy

from .arrays import Bools, Floats, Ints
from .kl import bernoulli_kl
from .numerals import exact_fraction
from .parameters import Number, checked
from .streams import generator

_RANGES = {
    "mean": Number("mean", 0, 1),
    "n": Number("n", 1, 10**9, whole=True),
    "epsilon": Number("epsilon", 1e-12, 1e6),
    "sigma": Number("sigma", 1e-12, 1e6),
}
_FAR_TAIL = 1e-100  # below this, a chance is added up in logarithms
_TRIALS_AT_ONCE = 2**15  # keeps memory small; the numbers do not depend on it


@dataclass(frozen=True)
class BernoulliTail:
    """The event |sample mean − mean| ≥ ε for n coin flips. One-sided keeps the upper tail."""

    mean: float
    n: int
    epsilon: float
    sides: int = 2

    def __post_init__(self) -> None:
        _check(self, "mean", "n", "epsilon")

    @property
    def edges(self) -> tuple[Fraction, Fraction]:
        """mean ∓ ε as exact fractions. In floating point, an outcome on the boundary can fall outside."""
        mean, epsilon = exact_fraction(self.mean), exact_fraction(self.epsilon)
        return mean - epsilon, mean + epsilon

    @property
    def counts(self) -> tuple[int, int]:
        """The event is: at most the first count of successes, or at least the second."""
        low, high = self.edges
        return math.floor(self.n * low) if self.sides == 2 else -1, math.ceil(self.n * high)

    def holds(self, successes: Ints) -> Bools:
        most, fewest = self.counts
        return (successes <= most) | (successes >= fewest)

    def exact(self) -> float:
        most, fewest = self.counts
        lower = betainc(self.n - most, most + 1, 1 - self.mean) if most >= 0 else 0
        upper = betainc(fewest, self.n - fewest + 1, self.mean) if fewest <= self.n else 0
        return min(1.0, float(lower + upper))

    def log_exact(self) -> float:
        """Minus infinity only where the event cannot happen."""
        if (chance := self.exact()) > _FAR_TAIL:
            return math.log(chance)
        # This far out the terms fall so quickly that only those next to each edge count.
        n, (most, fewest) = self.n, self.counts
        steps = np.arange(50 + 2 * math.isqrt(n))
        k = np.concatenate([most - steps, fewest + steps])
        k = k[(k >= 0) & (k <= n)]
        log_ways = gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)
        return float(np.logaddexp.reduce(log_ways + xlogy(k, self.mean) + xlog1py(n - k, -self.mean)))

    def hits(self, trials: int, seed: int) -> int:
        """In how many simulated samples the event happens.

        Flipping every coin would take too long, so a sample is two handfuls of coins, each settled by one uniform
        draw. NumPy's own `binomial` gives different numbers in different versions.
        """
        rng = generator(seed, "tails")
        first, second = _Handful(self.n // 2, self.mean), _Handful(self.n - self.n // 2, self.mean)
        hits = 0
        for size in _batches(trials):
            luck = rng.random((size, 2))
            hits += int(self.holds(first.successes(luck[:, 0]) + second.successes(luck[:, 1])).sum())
        return hits

    def bounds(self) -> dict[str, float]:
        return {name: math.exp(log) for name, log in self.log_bounds().items()}

    def log_bounds(self) -> dict[str, float]:
        low, high = self.edges
        edges = [low, high] if self.sides == 2 else [high]
        exponents = [-self.n * bernoulli_kl(float(edge), self.mean) for edge in edges if 0 <= edge <= 1]
        return {
            "Chernoff (KL)": float(np.logaddexp.reduce(exponents)),
            "Hoeffding": _log_sub_gaussian_bound(self, 1 / 2),
            "1-sub-Gaussian": _log_sub_gaussian_bound(self, 1),
        }


@dataclass(frozen=True)
class GaussianTail:
    """The same event for n normal draws with standard deviation σ."""

    mean: float
    n: int
    epsilon: float
    sides: int = 2
    sigma: float = 1.0

    def __post_init__(self) -> None:
        _check(self, "n", "epsilon", "sigma")

    @property
    def standard_error(self) -> float:
        return self.sigma / math.sqrt(self.n)

    def holds(self, errors: Floats) -> Bools:
        return (np.abs(errors) if self.sides == 2 else errors) >= self.epsilon

    def exact(self) -> float:
        return self.sides * float(ndtr(-self.epsilon / self.standard_error))

    def log_exact(self) -> float:
        return math.log(self.sides) + float(log_ndtr(-self.epsilon / self.standard_error))

    def hits(self, trials: int, seed: int) -> int:
        rng = generator(seed, "tails")
        return sum(int(self.holds(rng.normal(0, self.standard_error, size)).sum()) for size in _batches(trials))

    def bounds(self) -> dict[str, float]:
        return {name: math.exp(log) for name, log in self.log_bounds().items()}

    def log_bounds(self) -> dict[str, float]:
        """Hoeffding's bound needs bounded rewards, and the 1-sub-Gaussian one needs σ ≤ 1."""
        bounds = {"Chernoff (σ-sub-Gaussian)": _log_sub_gaussian_bound(self, self.sigma)}
        if self.sigma < 1:  # at σ = 1 the two are the same
            bounds["1-sub-Gaussian"] = _log_sub_gaussian_bound(self, 1)
        return bounds


Tail = BernoulliTail | GaussianTail


class _Handful:
    """Some coins flipped together: a table that turns a uniform draw into their number of successes."""

    def __init__(self, coins: int, mean: float) -> None:
        likeliest = min(coins, math.floor((coins + 1) * mean))
        reach = 30 + 5 * math.isqrt(coins)  # ten standard deviations or more
        above = np.arange(likeliest + 1, min(coins, likeliest + reach) + 1)
        below = np.arange(likeliest - 1, max(0, likeliest - reach) - 1, -1)
        # Each count's weight follows from its neighbour's by plain arithmetic, which every machine rounds alike.
        going_up = np.cumprod((coins - above + 1) * mean / (above * (1 - mean)))
        going_down = np.cumprod((below + 1) * (1 - mean) / ((coins - below) * mean))
        totals = np.concatenate([going_down[::-1], [1.0], going_up]).cumsum()
        self.fewest = likeliest - len(below)
        self.thresholds = totals / totals[-1]

    def successes(self, luck: Floats) -> Ints:
        return self.fewest + np.searchsorted(self.thresholds, luck, side="right")


def _batches(trials: int) -> Iterator[int]:
    for done in range(0, trials, _TRIALS_AT_ONCE):
        yield min(_TRIALS_AT_ONCE, trials - done)


def _log_sub_gaussian_bound(tail: Tail, sigma: float) -> float:
    """The bound is exp(−nε² / 2σ²) for each side. Hoeffding's is the case σ = ½."""
    return math.log(tail.sides) - tail.n * tail.epsilon**2 / (2 * sigma**2)


def _check(tail: Tail, *names: str) -> None:
    for name in names:
        object.__setattr__(tail, name, checked(name, _RANGES[name], getattr(tail, name)))
    if tail.sides not in (1, 2):
        raise ValueError("sides: give 1 or 2")
