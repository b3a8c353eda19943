"""What is proved, and what the steps have in common."""

import numpy as np

from bandit_engine import Bandit
from bandit_engine.policies import UCBDelta
from bandit_ui.experiments.jobs import Simulation
from bandit_ui.topics.guarantees.settings import Guarantees
from bandit_ui.views.blocks import Text

POLICY = UCBDelta("auto")
CHART_HEIGHT = 290  # leaves room for the step selector above and the argument below

THEOREM = Text(
    r"**Theorem.** There are $K$ arms and $T$ rounds. Rewards are independent, and lie in [0, 1] or are Gaussian "
    r"with noise σ ≤ 1. The *gap* $\Delta_a$ is how far arm $a$'s mean lies below the best. "
    r"UCB(δ) pulls each arm once, and then the "
    r"one with the highest *index*: the average of its $n$ rewards, plus the *radius* $\sqrt{2 \ln(1/\delta) / n}$. "
    r"With $\delta = 1/T^2$, its expected regret is at most $\sum_a (16 \ln T / \Delta_a + 3 \Delta_a)$, summed over "
    r"the worse arms, and also at most $8 \sqrt{K T \ln T} + 3 \sum_a \Delta_a$."
)


def simulation(settings: Guarantees) -> list[Simulation]:
    return [settings.simulation(POLICY)]


def worse_arms(bandit: Bandit) -> list[int]:
    """The closest to the best comes first."""
    gaps = bandit.gaps
    return [int(arm) for arm in np.argsort(gaps, kind="stable") if gaps[arm] > 0]
