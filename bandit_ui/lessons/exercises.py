"""The worked exercises. Set 0 has the lecture's numbers; any other set draws fresh ones."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from bandit_engine import Bernoulli
from bandit_engine.closed_forms import epsilon_slope
from bandit_engine.numerals import quoted, readings
from bandit_engine.radii import fixed_radius, radius
from bandit_engine.streams import generator
from bandit_ui.views.words import figure

TOLERANCE = 0.01


@dataclass(frozen=True)
class Part:
    ask: str
    answer: float
    working: str

    def is_right(self, text: str) -> bool:
        """Within 1%. `1,127` is right if either of its readings is."""
        values = readings(text.strip().lower().removeprefix("a"))
        if not values:
            raise ValueError(f"{quoted(text)} is not a number")
        return any(math.isclose(value, self.answer, rel_tol=TOLERANCE) for value in values)


@dataclass(frozen=True)
class Exercise:
    title: str
    given: str
    parts: list[Part]
    moral: str


def exercise(which: int, numbers: int) -> Exercise:
    rng = generator(numbers, f"exercise {which}")

    def pick(lecture: Any, others: Sequence[Any]) -> Any:
        return others[int(rng.integers(len(others)))] if numbers else lecture

    return [_counting, _indices, _bounds][which - 1](pick)


def _counting(pick: Any) -> Exercise:
    means = [pick(0.95, [0.85, 0.9, 0.95]), pick(0.9, [0.6, 0.7, 0.75, 0.8]), pick(0.1, [0.1, 0.2, 0.3, 0.4])]
    pulls = [pick(400, range(200, 900, 100)), pick(500, range(100, 700, 50)), pick(100, range(20, 200, 20))]
    epsilon, rounds = pick(0.2, [0.05, 0.1, 0.25, 0.3]), pick(1000, [500, 2000, 5000])
    gaps = Bernoulli(means).gaps
    regret, slope = float(gaps @ pulls), epsilon_slope(gaps, epsilon, gaps[1])
    terms = " + ".join(f"{n} × {gap:.2f}" for n, gap in zip(pulls, gaps, strict=True))
    return Exercise(
        "Counting regret",
        f"Three arms have means {means[0]}, {means[1]} and {means[2]}.",
        [
            Part(
                f"They are pulled {pulls[0]}, {pulls[1]} and {pulls[2]} times. What is the regret?",
                regret,
                f"Regret is Σ N·Δ = {terms} = **{figure(regret)}**.",
            ),
            Part(
                f"ε-greedy has ε = {epsilon}, and a2 always has the highest estimate. What does a round cost?",
                slope,
                f"It exploits a2 or draws any arm: {1 - epsilon:g} × {gaps[1]:.2f} + {epsilon} × "
                f"{gaps.mean():.4g} = **{slope:.4g}**, where {gaps.mean():.4g} is the mean gap.",
            ),
            Part(
                f"And {rounds:,} such rounds?",
                rounds * slope,
                f"{rounds:,} × {slope:.4g} = **{figure(rounds * slope)}**.",
            ),
        ],
        "The cost per round does not fall, so the regret is linear.",
    )


def _indices(pick: Any) -> Exercise:
    t, delta = pick(10_000, [5000, 20_000, 50_000]), pick(0.05, [0.01, 0.02, 0.1])
    pulls = np.array([pick(100, [50, 150, 400, 900]), pick(4000, [1500, 2500, 3500])])
    estimates = [pick(0.52, [0.35, 0.4, 0.45, 0.5]), pick(0.6, [0.62, 0.7, 0.75])]
    indices, fixed = estimates + radius(4, t, pulls), float(fixed_radius(delta, pulls[0]))
    winner = int(indices.argmax()) + 1
    return Exercise(
        "Comparing indices",
        f"UCB uses the radius √(4 ln t / n), and t = {t:,}. Arm 1 has n = {pulls[0]:,} and Q = {estimates[0]}. "
        f"Arm 2, the best arm, has n = {pulls[1]:,} and Q = {estimates[1]}.",
        [
            *(
                Part(
                    f"What is arm {arm}'s index?",
                    index,
                    f"{q} + √(4 × {math.log(t):.4f} / {n:,}) = **{index:.4f}**.",
                )
                for arm, q, n, index in zip((1, 2), estimates, pulls, indices, strict=True)
            ),
            Part("Which arm is pulled, 1 or 2?", winner, f"Arm **{winner}** has the higher index."),
            Part(
                f"With a constant δ = {delta}, what is arm 1's radius, √(2 ln(1/δ) / n)?",
                fixed,
                f"√(2 × {math.log(1 / delta):.4f} / {pulls[0]:,}) = **{fixed:.4f}**.",
            ),
        ],
        "An arm with few pulls can win on its radius alone. Either the pull pays, or the radius shrinks.",
    )


def _bounds(pick: Any) -> Exercise:
    gap, horizon = pick(0.05, [0.04, 0.1, 0.2, 0.25]), pick(10**6, [200_000, 500_000, 10**7])
    pulls = 16 * math.log(horizon) / gap**2
    return Exercise(
        "Reading a bound",
        f"An arm has the gap Δ = {gap}, and T = {horizon:,}. Use only each bound's leading term.",
        [
            Part(
                "How many pulls does Theorem 7.1 allow it, 16 ln T / Δ²?",
                pulls,
                f"16 × {math.log(horizon):.4f} / {gap}² = **{pulls:,.0f}**.",
            ),
            Part(
                "How much regret is that?",
                pulls * gap,
                f"Each pull costs Δ: {pulls:,.0f} × {gap} = **{pulls * gap:,.0f}**.",
            ),
            Part(
                "How much regret does Auer's bound for UCB1 allow, at 8 ln T / Δ² pulls?",
                pulls * gap / 2,
                f"Half as many pulls, {pulls / 2:,.0f}, so **{pulls * gap / 2:,.0f}**. The notes' 4 ln T / Δ² would "
                f"give {pulls / 4:,.0f} pulls, but forgets that an index can lie two radii above the mean.",
            ),
        ],
        "Why does the bound blow up as Δ → 0, while the true regret, at most ΔT, vanishes? It counts the pulls "
        "needed to tell the arms apart, and forgets that only T exist. The problem-independent bound takes the "
        "better of the two arguments.",
    )
