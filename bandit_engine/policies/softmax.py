"""Policies that draw an arm with a probability that grows with its score."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..dice import Choice, Dice
from ..evidence import Evidence
from ..parameters import Number, Option, ladder, parameter
from .base import Policy

TEMPERATURE = Number("τ", 1e-6, 1e6, ladder(0.005, 2), help="The temperature: near 0 is greedy, and high is uniform.")
STEP = Number("step", 0, 1000, (0.02, 0.05, 0.1, 0.2, 0.4, 1, 2, 4), help="How far one reward moves the preferences.")
BASELINE = Option(
    "Baseline",
    {"mean": "mean reward", "none": "none"},
    help="What a reward is compared with: the mean of all rewards so far, or 0.",
)


def softmax(scores: Floats) -> Floats:
    # Subtracting the highest score leaves the ratios as they are, and keeps exp from overflowing.
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    return weights / weights.sum(axis=1, keepdims=True)


@dataclass(frozen=True)
class Softmax(Policy):
    """Pull better-looking arms more often, without ruling any out."""

    name = "softmax"
    label = "softmax"
    formula = r"P(a_t = a) \propto \exp(Q_a / \tau)"
    headline = "temperature"
    score_name = "chance"
    cost = 4.5

    temperature: float = parameter(0.1, TEMPERATURE)

    def choose(self, seen: Evidence, dice: Dice) -> Choice:
        return dice.weighted(softmax(seen.estimates / self.temperature))


@dataclass(frozen=True)
class Gradient(Policy):
    """Learn a preference for each arm: raise it after a reward above the baseline, lower it otherwise."""

    name = "gradient"
    label = "gradient"
    formula = r"\pi = \mathrm{softmax}(H), \quad H_a \mathrel{+}= \text{step}\,(r - \bar r)(1_{a = a_t} - \pi_a)"
    headline = "step"
    score_name = "chance"
    cost = 7.0

    step: float = parameter(0.1, STEP)
    baseline: str = parameter("mean", BASELINE)

    def choose(self, seen: Evidence, dice: Dice) -> Choice:
        return dice.weighted(softmax(seen.notes["preferences"]))

    def learn(self, seen: Evidence, choice: Choice, rewards: Floats) -> None:
        baseline = seen.totals.sum(axis=1) / seen.t if self.baseline == "mean" else 0
        pulled = choice.arms[:, None] == np.arange(seen.arms)
        seen.notes["preferences"] += self.step * (rewards - baseline)[:, None] * (pulled - choice.scores)

    def prepare(self, seen: Evidence) -> None:
        seen.notes["preferences"] = np.zeros((seen.runs, seen.arms))

    def opening_pulls(self, seen: Evidence) -> int:
        return 0

    def idle_parameters(self, family: str) -> set[str]:
        return {"baseline"} if self.step == 0 else set()
