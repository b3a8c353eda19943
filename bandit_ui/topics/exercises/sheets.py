"""The worked exercises. Set 0 has the original numbers, and any other set draws its own."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from bandit_engine import Bernoulli
from bandit_engine.closed_forms import epsilon_slope
from bandit_engine.radii import fixed_radius, radius
from bandit_engine.streams import generator
from bandit_ui.topics.exercises.marking import Part
from bandit_ui.views.words import figure

T = TypeVar("T")


@dataclass(frozen=True)
class Sheet:
    title: str
    given: str
    parts: list[Part]
    moral: str


class Numbers:
    """One set of numbers. Links name a set, so its draws must keep their order and their lists."""

    def __init__(self, exercise: int, which_set: int) -> None:
        self._is_original = which_set == 0
        self._rng = generator(which_set, f"exercise {exercise}")

    def pick(self, original: T, others: Sequence[T]) -> T:
        return original if self._is_original else others[int(self._rng.integers(len(others)))]


def sheet(exercise: int, which_set: int) -> Sheet:
    return EXERCISES[exercise - 1](Numbers(exercise, which_set))


def _counting(numbers: Numbers) -> Sheet:
    pick = numbers.pick
    means = [pick(0.95, [0.85, 0.9, 0.95]), pick(0.9, [0.6, 0.7, 0.75, 0.8]), pick(0.1, [0.1, 0.2, 0.3, 0.4])]
    pulls = [pick(400, range(200, 900, 100)), pick(500, range(100, 700, 50)), pick(100, range(20, 200, 20))]
    epsilon, rounds = pick(0.2, [0.05, 0.1, 0.25, 0.3]), pick(1000, [500, 2000, 5000])

    gaps = Bernoulli(means).gaps
    regret, cost = float(gaps @ pulls), epsilon_slope(gaps, epsilon, gaps[1])
    wrong_costs = [
        (1 - epsilon) * gaps[1] + epsilon * (gaps[0] + gaps[2]) / 2,  # exploring only the other arms
        gaps[1] + epsilon * gaps.mean(),  # exploiting in every round, and exploring on top
        gaps[1],  # never exploring
        (1 - epsilon) * gaps[1] + epsilon * (gaps[1] + gaps[2]) / 2,  # exploring only the wrong arms
        (1 - epsilon) * gaps[1],  # exploring for free
    ]
    chance = 1 - epsilon + epsilon / 3
    terms = " + ".join(f"{n} × {gap:.2f}" for n, gap in zip(pulls, gaps, strict=True))
    parts = [
        Part(
            f"They are pulled {pulls[0]}, {pulls[1]} and {pulls[2]} times. What is the regret?",
            regret,
            f"Regret is Σ N·Δ = {terms} = **{figure(regret)}**.",
        ),
        Part(
            f"ε-greedy has ε = {epsilon}, and a2 always has the highest estimate. What does a round cost in regret, "
            "on average?",
            cost,
            f"It exploits a2 or draws any of the three arms: {1 - epsilon:g} × {gaps[1]:.2f} + {epsilon} × "
            f"{gaps.sum():.2f} / 3 = **{cost:.4g}**, where {gaps.sum():.2f} / 3 is the mean gap.",
            wrong_costs,
        ),
        Part(
            f"And {rounds:,} such rounds?",
            rounds * cost,
            f"{rounds:,} × {cost:.6g} = **{figure(rounds * cost)}**.",
            [rounds * wrong for wrong in wrong_costs],
        ),
        # Where a3's gap is twice a2's, exploring only the other arms costs the same. This part still tells them apart.
        Part(
            "In such a round, what is the chance that a2 is pulled?",
            chance,
            f"Exploring can draw a2 too: {1 - epsilon:g} + {epsilon} / 3 = **{chance:.4g}**.",
            [1 - epsilon, 1 - epsilon / 2],
        ),
    ]
    given = f"Three arms, a1, a2 and a3, have means {means[0]}, {means[1]} and {means[2]}."
    return Sheet("Counting regret", given, parts, "The cost per round does not fall, so the regret is linear.")


def _indices(numbers: Numbers) -> Sheet:
    pick = numbers.pick
    t, delta = pick(10_000, [5000, 20_000, 50_000]), pick(0.05, [0.01, 0.02, 0.1])
    pulls = [pick(100, [50, 150, 400, 900]), pick(4000, [1500, 2500, 3500])]
    estimates = [pick(0.52, [0.35, 0.4, 0.45, 0.5]), pick(0.6, [0.62, 0.7, 0.75])]

    parts = []
    for arm, estimate, n in zip((1, 2), estimates, pulls, strict=True):
        bonus = float(radius(4, t, n))
        index = estimate + bonus
        # With a base-10 logarithm, a 2 for the 4, no root, the 4 outside the root, or no radius.
        wrong_bonuses = [bonus / math.sqrt(math.log(10)), bonus / math.sqrt(2), bonus**2, 2 * bonus, 0]
        working = f"{estimate} + √(4 × {math.log(t):.6f} / {n:,}) = **{index:.4f}**."
        parts.append(Part(f"What is arm {arm}'s index?", index, working, [estimate + b for b in wrong_bonuses]))
    winner = 1 if parts[0].answer > parts[1].answer else 2
    parts.append(
        Part("Which is pulled, arm 1 or arm 2?", winner, f"Arm **{winner}** has the higher index.", is_arm=True)
    )
    fixed = float(fixed_radius(delta, pulls[0]))
    parts.append(
        Part(
            f"With a constant δ = {delta}, what is arm 1's radius, √(2 ln(1/δ) / n)?",
            fixed,
            f"√(2 × {math.log(1 / delta):.6f} / {pulls[0]:,}) = **{fixed:.4f}**.",
            [float(fixed_radius(delta / 2, pulls[0]))],  # the two-sided radius
        )
    )
    given = (
        f"UCB's index is the estimate Q plus the radius √(4 ln t / n), and t = {t:,}. Arm 1 has n = {pulls[0]:,} "
        f"pulls and Q = {estimates[0]}. Arm 2, the best arm, has n = {pulls[1]:,} and Q = {estimates[1]}."
    )
    if winner == 1:
        moral = "An arm with few pulls can win on its radius alone. Either the pull pays, or the radius shrinks."
    else:
        moral = "Arm 1's wider radius no longer makes up for its lower estimate, so UCB exploits."
    return Sheet("Comparing indices", given, parts, moral)


def _bounds(numbers: Numbers) -> Sheet:
    gap, horizon = numbers.pick(0.05, [0.04, 0.1, 0.2, 0.25]), numbers.pick(10**6, [200_000, 500_000, 10**7])
    pulls = 16 * math.log(horizon) / gap**2
    parts = [
        Part(
            "Lattimore and Szepesvári's bound for UCB allows it 16 ln T / Δ² pulls. How many is that?",
            pulls,
            f"16 × {math.log(horizon):.6f} / {gap}² = **{pulls:,.0f}**.",
        ),
        Part(
            "How much regret is that?",
            pulls * gap,
            f"Each pull costs Δ: {pulls:,.0f} × {gap} = **{pulls * gap:,.0f}**.",
        ),
        Part(
            "How much regret does Auer's bound for UCB1 allow, at 8 ln T / Δ² pulls?",
            pulls * gap / 2,
            f"Half as many pulls, {pulls / 2:,.0f}, so **{pulls * gap / 2:,.0f}**. Some texts give 4 ln T / Δ², or "
            f"{pulls / 4:,.0f} pulls, which forgets that an index can lie two radii above the mean.",
        ),
    ]
    given = f"An arm has the gap Δ = {gap}, and the horizon is T = {horizon:,}. Use only each bound's leading term."
    moral = (
        "Why does the bound blow up as Δ → 0, while the true regret, at most ΔT, vanishes? It counts the pulls "
        "needed to tell the arms apart, and forgets that only T exist. The problem-independent bound takes the "
        "better of the two arguments."
    )
    return Sheet("Reading a bound", given, parts, moral)


EXERCISES = (_counting, _indices, _bounds)
