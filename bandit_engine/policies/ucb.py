"""Policies that add a confidence bonus to each estimate, or subtract one."""

from dataclasses import dataclass
from math import log

import numpy as np

from ..dice import Choice, Dice
from ..evidence import Evidence
from ..kl import largest_plausible_mean
from ..parameters import Number, Option, ladder, parameter
from ..radii import fixed_radius, radius
from .base import TIES, Policy

C = Number(
    "c", 0, 1e6, (0, 0.02, 0.05, 0.1, 0.25, 0.5, 1, 1.5, 2, 3, 4, 8, 16),
    help="The constant in the radius √(c ln t / n). UCB1 has c = 2. Texts that write c·√(ln t / n) "
    "mean the square root of this c.",
)  # fmt: skip
DELTA = Number(
    "δ", 1e-18, 1, (*ladder(1e-8, 0.001, (1,)), *ladder(0.01, 0.5)), word="auto",
    help="The chance allowed for one radius to fail. auto is 1/T².",
)  # fmt: skip
PICK = Option(
    "Pick",
    {"highest": "highest bound", "lowest": "lowest bound"},
    help="Pessimism takes the highest lower bound. The lowest goes to arms that look bad or are little tried.",
)


@dataclass(frozen=True)
class IndexPolicy(Policy):
    """What the policies in this file share. An index is an estimate plus or minus a bonus."""

    score_name = "index"
    adds_bonus = True
    cost = 2.3

    ties: str = parameter("random", TIES, kw_only=True)

    def idle_parameters(self, family: str) -> set[str]:
        # Once every Gaussian arm has paid, no two estimates are equal.
        return {"ties"} if family == "gaussian" else set()


@dataclass(frozen=True)
class UCB(IndexPolicy):
    """Pull the arm that could plausibly be best: the highest estimate plus radius."""

    name = "ucb"
    label = "UCB"
    formula = r"a_t = \arg\max_a\ Q_a + \sqrt{c \ln t / n_a}"
    headline = "c"

    c: float = parameter(2.0, C)

    def choose(self, seen: Evidence, dice: Dice) -> Choice:
        index = seen.estimates + radius(self.c, seen.t, seen.pulls)
        return dice.highest(index, self.ties)


@dataclass(frozen=True)
class UCBDelta(IndexPolicy):
    """UCB with a constant failure chance δ, so that a resting arm's radius never grows."""

    name = "ucb-delta"
    label = "UCB(δ)"
    formula = r"a_t = \arg\max_a\ Q_a + \sqrt{2 \ln(1/\delta) / n_a}"
    headline = "delta"

    delta: float | str = parameter(0.05, DELTA)

    def choose(self, seen: Evidence, dice: Dice) -> Choice:
        delta = 1 / seen.horizon**2 if self.delta == "auto" else float(self.delta)
        return dice.highest(seen.estimates + fixed_radius(delta, seen.pulls), self.ties)

    @property
    def uses_horizon(self) -> bool:
        return self.delta == "auto"


@dataclass(frozen=True)
class LCB(IndexPolicy):
    """Judge each arm by its worst plausible mean: the estimate minus the radius."""

    name = "lcb"
    label = "LCB"
    formula = r"\text{lower bound}_a = Q_a - \sqrt{c \ln t / n_a}"
    headline = "c"
    score_name = "lower bound"

    c: float = parameter(2.0, C)
    pick: str = parameter("highest", PICK)

    def choose(self, seen: Evidence, dice: Dice) -> Choice:
        bound = seen.estimates - radius(self.c, seen.t, seen.pulls)
        if self.pick == "lowest":
            return dice.lowest(bound, self.ties)
        return dice.highest(bound, self.ties)


@dataclass(frozen=True)
class KLUCB(IndexPolicy):
    """UCB whose radius follows the shape of the reward distribution."""

    name = "kl-ucb"
    label = "KL-UCB"
    formula = r"a_t = \arg\max_a\ \max\{q : n_a\,\mathrm{KL}(Q_a, q) \le \ln t\}"
    gaussian_formula = r"a_t = \arg\max_a\ Q_a + \sigma\sqrt{2 \ln t / n_a}"
    gaussian_model = "the Gaussian divergence, which gives the index Q + σ√(2 ln t / n)"
    cost = 9.0

    def choose(self, seen: Evidence, dice: Dice) -> Choice:
        if seen.gaussian:
            index = seen.estimates + radius(2 * seen.sigma**2, seen.t, seen.pulls)
        else:
            index = largest_plausible_mean(seen.estimates, log(seen.t) / seen.pulls)
        return dice.highest(index, self.ties)


@dataclass(frozen=True)
class UCBTuned(IndexPolicy):
    """UCB with a smaller radius for arms whose rewards vary little."""

    name = "ucb-tuned"
    label = "UCB-tuned"
    formula = (
        r"a_t = \arg\max_a\ Q_a + \sqrt{\tfrac{\ln t}{n_a}"
        r" \min\left(\tfrac14,\ Q_a(1-Q_a) + \sqrt{2 \ln t / n_a}\right)}"
    )
    bernoulli_only = "it takes the variance to be Q(1 − Q), and at most ¼"
    cost = 3.2

    def choose(self, seen: Evidence, dice: Dice) -> Choice:
        q, n = seen.estimates, seen.pulls
        variance = np.minimum(1 / 4, q * (1 - q) + radius(2, seen.t, n))
        return dice.highest(q + np.sqrt(log(seen.t) / n * variance), self.ties)


@dataclass(frozen=True)
class MOSS(IndexPolicy):
    """UCB whose bonus ends once an arm has had its even share, T/K, of the pulls."""

    name = "moss"
    label = "MOSS"
    formula = r"a_t = \arg\max_a\ Q_a + \sqrt{\tfrac{4\sigma^2}{n_a} \ln\max\left(1, \tfrac{T}{K n_a}\right)}"
    cost = 2.8

    def choose(self, seen: Evidence, dice: Dice) -> Choice:
        shortfall = np.maximum(1, seen.horizon / seen.arms / seen.pulls)
        bonus = np.sqrt(4 * seen.sigma**2 / seen.pulls * np.log(shortfall))
        return dice.highest(seen.estimates + bonus, self.ties)

    @property
    def uses_horizon(self) -> bool:
        return True
