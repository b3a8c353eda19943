"""A compact reference on the ways to judge an algorithm."""

from typing import NamedTuple

from bandit_ui.topics.exercises.settings import Exercises
from bandit_ui.views.blocks import Text, View
from bandit_ui.views.tables import Column, Table
from bandit_ui.work.job import Results


class Criterion(NamedTuple):
    name: str
    asks: str
    misses: str


CRITERIA = (
    Criterion("Empirical performance", "How well did it do on these problems?", "Every other problem"),
    Criterion("Convergence", "Does it find the best arm in the limit?", "How long that takes"),
    Criterion(
        "Regret R(T)", "How much reward did learning cost by round T?", "Many small mistakes look like a few large ones"
    ),
    Criterion(
        "Sublinear regret",
        "Does R(T) grow more slowly than T, and how much more?",
        "Constants, which decide short horizons",
    ),
    Criterion("Consistency", "Does R(T)/T tend to 0?", "The rate"),
    Criterion("Sample complexity", "How many pulls until it is nearly right?", "What those pulls cost"),
    Criterion(
        "Probably approximately correct (PAC)",
        "Is it within ε of the best, with probability 1 − δ, on all but polynomially many rounds?",
        "Losses smaller than ε",
    ),
    Criterion("Computational cost", "What time and memory does a round take?", "The quality of its choices"),
)

_DISTINCTIONS = """
- Keep three things apart: the **setting** (bandits, Markov decision processes), the **framework** (a criterion above)
  and the **approach** (greedy, optimism, posterior sampling). A bandit is a Markov decision process with one state.
- A bound is **problem-dependent** if it is stated in the gaps, and **problem-independent** if only in the number of
  arms K and the horizon T.
- Unlike in supervised learning, the policy decides which data it sees. So greedy can look healthy and never
  learn that it is wrong.
"""


def judge(_settings: Exercises, _results: Results) -> View:
    columns = {
        "name": Column("Criterion", (criterion.name for criterion in CRITERIA)),
        "asks": Column("It asks", (criterion.asks for criterion in CRITERIA)),
        "misses": Column("It misses", (criterion.misses for criterion in CRITERIA)),
    }
    return View([Table("Ways to judge an algorithm", columns), Text(_DISTINCTIONS)])
