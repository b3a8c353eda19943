"""What a policy believes about each arm's mean. Arms lie along the last axis of every array.

`Beta` and `Normal` answer as SciPy's distributions do. They exist because importing `scipy.stats` makes every
process that plays a built-in policy much larger.
"""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from scipy.special import betaincinv, betaln, ndtri, xlog1py, xlogy

from .arrays import Floats


class Posterior(Protocol):
    def ppf(self, q: Floats | float, /) -> Floats:
        """The value that each arm's mean lies below with probability q."""

    def pdf(self, x: Floats | float, /) -> Floats:
        """Each arm's density at x."""


@dataclass(slots=True, eq=False)
class Beta:
    alpha: Floats
    beta: Floats

    def rows(self) -> Iterator["Beta"]:
        return map(Beta, self.alpha.copy(), self.beta.copy())

    def ppf(self, q: Floats | float) -> Floats:
        return np.asarray(betaincinv(self.alpha, self.beta, q))

    def pdf(self, x: Floats | float) -> Floats:
        inside = np.clip(x, 0, 1)
        log_density = xlogy(self.alpha - 1, inside) + xlog1py(self.beta - 1, -inside) - betaln(self.alpha, self.beta)
        return np.where(inside == x, np.exp(log_density), 0.0)


@dataclass(slots=True, eq=False)
class Normal:
    mean: Floats
    deviation: Floats

    def rows(self) -> Iterator["Normal"]:
        return map(Normal, self.mean.copy(), self.deviation.copy())

    def ppf(self, q: Floats | float) -> Floats:
        return self.mean + self.deviation * ndtri(q)

    def pdf(self, x: Floats | float) -> Floats:
        z = (x - self.mean) / self.deviation
        return np.exp(-(z**2) / 2) / (self.deviation * np.sqrt(2 * np.pi))


@dataclass(eq=False)
class _FromSciPy:
    """A SciPy family with one run's parameters. Freezing it again would take longer than many rounds of play."""

    family: Any
    args: list[Floats]
    keywords: dict[str, Floats]

    def ppf(self, q: Floats | float) -> Floats:
        return self.family.ppf(q, *self.args, **self.keywords)

    def pdf(self, x: Floats | float) -> Floats:
        return self.family.pdf(x, *self.args, **self.keywords)


@dataclass(eq=False)
class _RowOf:
    """One run of a posterior whose parameters are hidden: it is asked about every run, and one row is kept."""

    every_run: Posterior
    run: int

    def ppf(self, q: Floats | float) -> Floats:
        return self.every_run.ppf(np.atleast_1d(q)[..., None, :])[..., self.run, :]

    def pdf(self, x: Floats | float) -> Floats:
        return self.every_run.pdf(np.atleast_1d(x)[..., None, :])[..., self.run, :]


def of_one_run(posterior: Any, run: int, shape: tuple[int, ...]) -> Posterior:
    """One run's part of a posterior of shape (runs, arms), copied so that later learning leaves it alone."""

    def row(parameter: Any) -> Floats:
        if getattr(parameter, "shape", None) != shape:
            parameter = np.broadcast_to(parameter, shape)
        return parameter[run].copy()

    if isinstance(posterior, Beta):
        return Beta(row(posterior.alpha), row(posterior.beta))
    if isinstance(posterior, Normal):
        return Normal(row(posterior.mean), row(posterior.deviation))
    if hasattr(posterior, "dist") and (posterior.args or posterior.kwds):
        args = [row(value) for value in posterior.args]
        keywords = {name: row(value) for name, value in posterior.kwds.items()}
        return _FromSciPy(_shared_family(posterior.dist), args, keywords)
    return _RowOf(deepcopy(posterior), run)


def _shared_family(family: Any) -> Any:
    """SciPy's own object for this family, since each frozen distribution holds a large private copy of it."""
    from scipy import stats  # The policy that made the distribution has imported this already.

    shared = getattr(stats, family.name, None)
    return shared if type(shared) is type(family) else family
