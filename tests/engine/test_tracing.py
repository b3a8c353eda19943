"""A trace records what the policy believed, and the chance that it gave each arm."""

import pickle
import subprocess
import sys
from dataclasses import dataclass

import numpy as np
import pytest
from scipy import stats

from bandit_engine import Bernoulli, Gaussian, Policy, Scripted, parse_policy, simulate, trace
from bandit_engine.policies import Thompson
from bandit_engine.posteriors import Beta
from tests.harness import ROOT

MEANS = [0.3, 0.7, 0.5]
GRID = np.array([-0.5, 0, 0.002, 0.3, 0.5, 0.998, 1, 1.5])[:, None]


def assert_same_distribution(ours, truth):
    for at in GRID, 0.4, np.array([0.1, 0.5, 0.9]), GRID + np.zeros(3):
        np.testing.assert_allclose(ours.ppf(np.clip(at, 0, 1)), truth.ppf(np.clip(at, 0, 1)), strict=True)
        np.testing.assert_allclose(ours.pdf(at), truth.pdf(at), atol=1e-200, strict=True)


def history(steps):
    """Each step, with the pulls and total rewards before it, counted afresh."""
    pulls, totals = np.zeros(3), np.zeros(3)
    for step in pickle.loads(pickle.dumps(steps)):
        yield step, pulls, totals
        pulls[step.arm] += 1
        totals[step.arm] += step.reward


@pytest.mark.parametrize("name", ["thompson", "bayes-greedy"])
def test_the_beta_posterior_is_that_of_the_run_and_round(name):
    steps = trace(Bernoulli(MEANS), parse_policy(f"{name}:alpha=2,beta=1"), 30, runs=4, run=2).steps
    for step, pulls, wins in history(steps):
        assert_same_distribution(step.posterior, stats.beta(2 + wins, 1 + pulls - wins))


def test_the_normal_posterior_begins_after_the_opening():
    for step, pulls, totals in history(trace(Gaussian(MEANS, sigma=2), Thompson(), 30, runs=4, run=2).steps):
        if step.t <= 3:
            assert step.posterior is None
        else:
            assert_same_distribution(step.posterior, stats.norm(totals / pulls, 2 / np.sqrt(pulls)))


def test_a_beta_density_at_extreme_counts():
    alpha, beta = np.array([0.05, 1e6, 0.5]), np.array([0.05, 1e6, 3000])
    x = stats.beta(alpha, beta).ppf([[0.2], [0.5]])
    np.testing.assert_allclose(Beta(alpha, beta).pdf(x), stats.beta(alpha, beta).pdf(x), rtol=1e-6)


@dataclass
class HandMade:
    centre: np.ndarray

    def ppf(self, q):
        return stats.norm.ppf(q, self.centre, 2)

    def pdf(self, x):
        return stats.norm.pdf(x, self.centre, 2)


@dataclass(frozen=True)
class Noting(Policy):
    """Keeps its wins in a note that it changes in place."""

    build: object = None

    def prepare(self, seen):
        seen.notes["wins"] = np.zeros((seen.runs, seen.arms))

    def choose(self, seen, dice):
        return dice.highest(dice.rng.normal(seen.notes["wins"], 5))

    def learn(self, seen, choice, rewards):
        seen.notes["wins"][np.arange(seen.runs), choice.arms] += rewards

    def posterior(self, seen):
        return self.build(seen.notes["wins"])


@pytest.mark.parametrize("runs", [1, 3, 5])
@pytest.mark.parametrize(
    "build",
    [
        lambda wins: stats.norm(wins, 2),
        lambda wins: stats.gamma(3, loc=wins, scale=[1, 2, 3]),
        lambda wins: stats.beta(a=1 + wins, b=1 + wins.sum(axis=-1, keepdims=True)),
        HandMade,
    ],
)
def test_a_posterior_built_from_notes(build, runs):
    for step, _, wins in history(trace(Bernoulli(MEANS), Noting(build), 12, runs, run=runs - 1).steps):
        if step.t <= 3:
            assert step.posterior is None
        else:
            assert_same_distribution(step.posterior, build(wins))


def test_built_in_posteriors_leave_scipy_stats_unimported():
    code = """
import sys
from bandit_engine import *
for bandit in Bernoulli([0, 1]), Gaussian([0, 1]):
    posterior = trace(bandit, parse_policy("thompson"), 5).steps[-1].posterior
    posterior.pdf(posterior.ppf(0.5))
assert "scipy.stats" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


@dataclass(frozen=True)
class Rule(Policy):
    rule: object = None

    def choose(self, seen, dice):
        return self.rule(seen, dice)


@pytest.mark.parametrize(
    ("policy", "chances"),
    [
        (parse_policy("epsilon-greedy:epsilon=0.3"), [0.45, 0.45, 0.1]),
        (parse_policy("epsilon-greedy:epsilon=0.3,ties=first"), [0.8, 0.1, 0.1]),
        (parse_policy("epsilon-greedy:epsilon=0"), [0.5, 0.5, 0]),
        (parse_policy("decaying-epsilon:scale=1"), [11 / 24, 11 / 24, 1 / 12]),  # ε = 1/4 in round 4
        (parse_policy("softmax:temperature=1"), np.array([np.e, np.e, 1]) / (2 * np.e + 1)),
        (parse_policy("uniform"), [1 / 3] * 3),
        (Rule(lambda seen, dice: dice.weighted(seen.totals + 1)), [0.4, 0.4, 0.2]),
        (Rule(lambda seen, dice: dice.explore(0.3, dice.lowest(seen.totals))), [0.1, 0.1, 0.8]),
        (Rule(lambda seen, dice: dice.explore(0.3, dice.weighted(seen.totals))), [0.45, 0.45, 0.1]),
    ],
)
def test_chances_after_two_wins_and_a_loss(policy, chances):
    bandit, runs = Scripted(MEANS, [1, 1, 0, 0]), 10_000
    assert trace(bandit, policy, 4).steps[3].chances == pytest.approx(chances)
    fourth = simulate(bandit, policy, 4, runs).late_pulls
    assert fourth.mean(axis=0) == pytest.approx(chances, abs=4 * 0.5 / runs**0.5)


@pytest.mark.parametrize(
    "policy",
    [
        *map(parse_policy, ["greedy", "ucb", "thompson", "explore-then-commit:m=1"]),
        Rule(lambda seen, dice: dice.weighted(seen.pulls).unless(dice.uniform() < 0.5, dice.any_arm())),
        Rule(lambda seen, dice: dice.explore(0.1, dice.explore(0.2, dice.highest(seen.totals)))),
    ],
)
def test_undeclared_chances_are_not_guessed(policy):
    assert all(step.chances is None for step in trace(Bernoulli(MEANS), policy, 8).steps)


def test_opening_rounds_have_no_chances_and_ucb_no_posterior():
    assert trace(Bernoulli(MEANS), parse_policy("epsilon-greedy"), 3).steps[2].chances is None
    assert trace(Bernoulli(MEANS), parse_policy("ucb"), 8).steps[7].posterior is None
