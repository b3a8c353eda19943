import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from bandit_engine import Bernoulli, Gaussian, parse_policy, simulate
from bandit_engine.coverage import exact_miss_chance, first_misses, hoeffding_width
from bandit_engine.guarantees import guarantees_for, lai_robbins_terms, pull_bound
from bandit_engine.radii import fixed_radius, pulls_to_separate, radius
from bandit_engine.statistics import last_crossing, mean_interval, median_band, paired_lead, share_interval
from bandit_engine.tails import BernoulliTail, GaussianTail

TEN = Bernoulli([0.1, 0.25, 0.2, 0.45, 0.3, 0.55, 0.15, 0.35, 0.4, 0.5])


def test_radii():
    row = radius(4, 10_000, np.array([1, 5, 20, 100, 500]))
    assert row == pytest.approx([6.0697, 2.7145, 1.3572, 0.6070, 0.2714], abs=5e-5)
    assert radius(2, t=100, n=10) == pytest.approx(0.960, abs=5e-4)
    assert radius(4, 3, 1) == pytest.approx(2.0963, abs=5e-5)
    assert fixed_radius(0.05, 100) == pytest.approx(0.2448, abs=5e-5)


@given(st.floats(0.01, 1), st.integers(2, 10**6))
def test_separation_starts_exactly_where_twice_the_radius_is_under_the_gap(gap, t):
    n = pulls_to_separate(gap, radius(4, t, 1))
    assert 2 * radius(4, t, n) < gap <= 2 * radius(4, t, n - 1)


@pytest.mark.parametrize(
    ("row", "exact", "hoeffding", "sub_gaussian"),
    [
        ((0.3, 20, 0.2), 0.083445, 0.403793, 1.340640),
        ((0.3, 100, 0.1), 0.037451, 0.270671, 1.213061),
        ((0.5, 50, 0.15), 0.032839, 0.210798, 1.139566),
        ((0.8, 500, 0.05), 0.006126, 0.164170, 1.070523),
        ((0.5, 1000, 0.05), 0.001731, 0.013476, 0.573010),
        ((0.5, 50, 0.14), 0.064909, 0.281717, 1.225253),
    ],
)
def test_tail_table(row, exact, hoeffding, sub_gaussian):
    tail = BernoulliTail(*row)
    ours = [tail.exact(), tail.bounds()["Hoeffding"], tail.bounds()["1-sub-Gaussian"]]
    assert ours == pytest.approx([exact, hoeffding, sub_gaussian], abs=5e-7)
    assert tail.hits(80_000, 0) / 80_000 == pytest.approx(exact, abs=4 * math.sqrt(exact / 80_000))


@given(st.integers(0, 20), st.integers(1, 60), st.integers(1, 20), st.sampled_from([1, 2]))
def test_exact_tail_matches_rational_arithmetic_and_obeys_its_bounds(twentieths, n, width, sides):
    p, epsilon = Fraction(twentieths, 20), Fraction(width, 20)
    truth = sum(
        math.comb(n, k) * p**k * (1 - p) ** (n - k)
        for k in range(n + 1)
        if Fraction(k, n) - p >= epsilon or (sides == 2 and p - Fraction(k, n) >= epsilon)
    )
    tail = BernoulliTail(float(p), n, float(epsilon), sides)
    assert tail.exact() == pytest.approx(float(truth), rel=1e-9, abs=1e-300)
    chain = [tail.exact(), *tail.bounds().values()]
    assert all(a <= b * (1 + 1e-9) for a, b in zip(chain, chain[1:], strict=False))  # noqa: RUF007
    assert math.exp(tail.log_exact()) == pytest.approx(float(truth), rel=1e-9, abs=0)


def test_a_fraction_keeps_the_outcome_on_its_boundary():
    assert BernoulliTail(1 / 6, 60, 0.1).counts == (4, 16)
    assert BernoulliTail(1 / 6, 60, 0.1).exact() == pytest.approx(0.054038, abs=5e-7)
    assert BernoulliTail(0.5, 6, 1 / 6).counts == (2, 4)


@pytest.mark.parametrize(("tenths", "n", "width", "sides"), [(3, 2000, 4, 2), (5, 2000, 5, 2), (5, 4000, 2, 1)])
def test_a_tail_too_small_for_a_float_has_its_logarithm(tenths, n, width, sides):
    event = [
        k for k in range(n + 1) if 10 * k >= (tenths + width) * n or (sides == 2 and 10 * k <= (tenths - width) * n)
    ]
    ways = sum(math.comb(n, k) * tenths**k * (10 - tenths) ** (n - k) for k in event)
    tail = BernoulliTail(tenths / 10, n, width / 10, sides)
    assert tail.log_exact() == pytest.approx(math.log(ways) - n * math.log(10), abs=1e-8)
    assert tail.log_bounds()["Hoeffding"] == pytest.approx(math.log(sides) - 2 * n * (width / 10) ** 2)


def test_simulated_coins_give_one_number_on_every_numpy():
    assert BernoulliTail(0.3, 1000, 0.02).hits(80_000, 0) == 14_224


@pytest.mark.parametrize(
    "row",
    [(0.3, 1, 0.5), (0.3, 7, 0.2), (0, 9, 0.1), (1, 9, 0.1), (0.999, 3001, 0.0005), (1e-7, 10**7, 1e-7),
     (0.3, 1000, 0.02), (0.5, 10**9, 2e-5)],
)  # fmt: skip
@pytest.mark.parametrize("sides", [1, 2])
def test_simulated_coins_agree_with_the_exact_tail_without_asking_it(row, sides, monkeypatch):
    tail = BernoulliTail(*row, sides)
    exact = tail.exact()
    monkeypatch.delattr("bandit_engine.tails.betainc")
    assert tail.hits(50_000, 0) / 50_000 == pytest.approx(exact, abs=4 * math.sqrt(exact * (1 - exact) / 50_000))


def test_gaussian_tail():
    tail = GaussianTail(5, n=16, epsilon=0.98, sigma=2)  # 1.96 standard errors
    assert tail.exact() == pytest.approx(0.05, abs=5e-6)
    assert tail.hits(100_000, 0) == pytest.approx(5000, abs=4 * 69)
    assert tail.bounds() == {"Chernoff (σ-sub-Gaussian)": pytest.approx(2 * math.exp(-(1.96**2) / 2))}


def test_peeking():
    exact = exact_miss_chance(0.5, hoeffding_width(0.05), 10_000)
    assert exact[[99, 999, 9999]] == pytest.approx([0.053, 0.103, 0.152], abs=5e-4)
    widths = [hoeffding_width(0.05), hoeffding_width(0.05 / 1000)]
    plain, corrected = first_misses(Bernoulli([0.5, 0.5]), widths, 1000, 10_000, seed=0)
    assert (plain <= 1000).mean() == pytest.approx(exact[999], abs=4 * 0.3 / 100)
    assert (corrected <= 1000).mean() < 0.05


def test_an_outcome_on_the_end_of_an_interval_is_a_miss():
    assert exact_miss_chance(0.5, 2, 4).tolist() == [0, 0, 0, 1 / 8]  # four heads or four tails
    assert exact_miss_chance(0.5, 1, 3).tolist() == [1, 1, 1]


@pytest.mark.parametrize(
    ("bandit", "constant"),
    [
        (TEN, 27.805),
        (Bernoulli([0.3, 0.5, 0.72, 0.45, 0.6]), 8.449),
        (Bernoulli([0.95, 0.9, 0.1]), 2.779),
        (Bernoulli([0, 1]), 0),
        (Bernoulli([0.4, 0.4]), 0),
        (Gaussian([0, -0.5], sigma=2), 16),
    ],
)
def test_lai_robbins_constant(bandit, constant):
    assert lai_robbins_terms(bandit).sum() == pytest.approx(constant, abs=5e-4)


@pytest.mark.parametrize(
    ("bandit", "policy", "names"),
    [
        (TEN, "ucb:c=2", ["Auer's bound", "Lai–Robbins limit"]),
        (TEN, "ucb:c=1.9", []),
        (Gaussian([0, 1]), "ucb:c=2", []),
        (Gaussian([0, 1]), "ucb-delta:delta=auto", ["Theorem 7.1", "Theorem 7.2", "Lai–Robbins limit"]),
        (Gaussian([0, 1], sigma=1.1), "ucb-delta:delta=auto", []),
        (Gaussian([0, 1], spread=1), "thompson", []),
        (TEN, "ucb-delta:delta=0.05", []),
        (TEN, "epsilon-greedy", ["Fixed-ε floor"]),
        (TEN, "decaying-epsilon", []),
    ],
)
def test_a_bound_applies_only_under_its_conditions(bandit, policy, names):
    assert [guarantee.name for guarantee in guarantees_for(bandit, parse_policy(policy))] == names


def test_bounds_by_hand():
    bandit, auto = Bernoulli([0.55, 0.5]), parse_policy("ucb-delta:delta=auto")
    assert pull_bound(bandit, auto, 1e6) == pytest.approx([np.inf, 88_419 + 3], abs=0.5)
    assert pull_bound(bandit, parse_policy("ucb"), 1e6)[1] == pytest.approx(44_210 + 4.29, abs=0.5)
    values = [g.regret(bandit, auto, np.array([1e6]))[0] for g in guarantees_for(bandit, auto)[:2]]
    assert values == pytest.approx([4421.1, 42_052.3], abs=0.1)


@pytest.mark.parametrize("text", ["ucb:c=2", "ucb:c=4", "ucb-delta:delta=auto", "epsilon-greedy"])
def test_simulated_regret_lies_on_the_promised_side(text):
    policy = parse_policy(text)
    regret = simulate(TEN, policy, 5000, 100).regret[:, -1].mean()
    guarantee = guarantees_for(TEN, policy)[0]
    bound = guarantee.regret(TEN, policy, np.array([5000.0]))[0]
    assert regret < bound if guarantee.side == "at most" else regret > bound


def test_intervals_match_scipy():
    samples = np.array([1.0, 4, 2, 8, 5])
    interval = mean_interval(samples)
    assert (interval.low, interval.high) == pytest.approx(stats.ttest_1samp(samples, 0).confidence_interval())
    for count in (0, 3, 20):
        share = share_interval(count, 20)
        assert (share.low, share.high) == pytest.approx(stats.binomtest(count, 20).proportion_ci())
    band = median_band(np.arange(101.0)[::-1, None] * [1, 2])
    assert np.array([band.low, band.value, band.high]).tolist() == [[10, 20], [50, 100], [90, 180]]


def test_a_lead_needs_more_than_noise_one_run_or_rounding():
    noise = np.array([0.0, 50, 100, 150])
    assert paired_lead(noise, noise + np.array([1, 1.1, 0.9, 1]))[1]
    assert not paired_lead(noise, noise + np.array([5, -4, 6, -3]))[1]
    assert not paired_lead(noise[:1], noise[:1] + 9)[1]
    assert not paired_lead(np.full(4, 0.3), np.full(4, 0.1 + 0.2))[1]
    assert not paired_lead(-1 - noise, -1 - noise)[1]  # rewards, turned so that less is better


def test_last_crossing():
    steps = np.array([10, 20, 30, 40])
    assert last_crossing(steps, np.array([1.0, 3, 3, 3]), np.array([2.0, 2, 2, 6])) == 32.5
    assert last_crossing(steps, np.array([1.0, 2, 3, 4]), np.array([1.0, 2, 4, 5])) is None
