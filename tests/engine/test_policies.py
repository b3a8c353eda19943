"""Worked examples for each rule, and the faults that bandit simulators are known for."""

import math
from dataclasses import dataclass
from decimal import Decimal, localcontext

import numpy as np
import pytest
from scipy import optimize, stats

from bandit_engine import (
    Bernoulli,
    Choice,
    Gaussian,
    Policy,
    Scripted,
    parse_policy,
    simulate,
    trace,
)
from bandit_engine.explain import explain
from bandit_engine.kl import bernoulli_kl, largest_plausible_mean
from bandit_engine.policies import UCB, BayesGreedy, Replay, Thompson
from bandit_engine.ties import fair_ties

TOE = [0.95, 0.9, 0.1]


def scripted(policy, rewards, means=TOE):
    return trace(Scripted(means, rewards), parse_policy(policy), len(rewards)).steps


def test_greedy_trace_on_the_toe():
    traced = trace(Scripted(TOE, [0, 1, 0, 1, 0]), parse_policy("greedy"), 5)
    assert [step.arm for step in traced.steps] == [0, 1, 2, 1, 1]
    assert np.diff(traced.regret, prepend=0) == pytest.approx([0, 0.05, 0.85, 0.05, 0.05])


def test_epsilon_greedy_step_on_the_toe():
    expected = [0.4833, 0.4833, 0.0333]
    assert scripted("epsilon-greedy", [1, 1, 0, 0])[3].chances == pytest.approx(expected, abs=5e-5)
    fourth = simulate(Scripted(TOE, [1, 1, 0, 0]), parse_policy("epsilon-greedy"), 4, 40_000).pulls - 1
    assert fourth.mean(axis=0) == pytest.approx(expected, abs=4 * 0.5 / 200)


def test_ucb_trace_on_the_toe():
    steps = scripted("ucb:c=4,ties=first", [1, 1, 0, 1, 1])
    assert [step.arm for step in steps] == [0, 1, 2, 0, 1]
    assert steps[3].scores == pytest.approx([3.3548, 3.3548, 2.3548], abs=5e-5)
    assert explain(UCB(4), steps[3]) == (
        "Round 4: a1 wins a tie with a2 for the highest index, 1.000 + 2.355 = 3.355 after 1 pull. It pays 1."
    )


def test_resting_arms_get_a_fresh_bonus():
    steps = scripted("ucb:c=2,ties=first", [1, 1, 0, 1, 0])
    assert steps[3].scores == pytest.approx([2.665, 2.665, 1.665], abs=5e-4)
    assert steps[4].scores == pytest.approx([2.269, 2.794, 1.794], abs=5e-4)


@pytest.mark.parametrize(
    ("policy", "scores", "arm"),
    [
        ("ucb-delta:delta=0.05", [3.4477, 2.4477], 0),  # √(2 ln 20)
        ("ucb-delta:delta=auto", [3.0963, 2.0963], 0),  # √(2 ln 9)
        ("lcb", [-0.4823, -1.4823], 0),  # √(2 ln 3)
        ("lcb:pick=lowest", [-0.4823, -1.4823], 1),
        ("kl-ucb", [1, 2 / 3], 0),  # −ln(1 − q) = ln 3
        ("ucb-tuned", [1.5241, 0.5241], 0),  # √(ln 3 / 4)
        ("moss", [1.6368, 0.6368], 0),  # √(ln 1.5)
        ("explore-then-commit:m=1", [1, 0], 0),
        ("softmax:temperature=0.5", [0.8808, 0.1192], None),  # e² : 1
        ("uniform", [0.5, 0.5], None),
    ],
)
def test_third_round_after_a_success_and_a_failure(policy, scores, arm):
    step = scripted(policy, [1, 0, 0], [0.5, 0.5])[2]
    assert step.scores == pytest.approx(scores, abs=5e-5)
    assert arm in (None, step.arm)


def test_gradient_update_by_hand():
    first, second = scripted("gradient:step=0.4,baseline=none", [1, 0], [0.5, 0.5])
    assert second.scores[first.arm] == pytest.approx(1 / (1 + math.exp(-0.4)))  # preferences ±0.2
    _, second, third = scripted("gradient:step=0.4", [0, 1, 0], [0.5, 0.5])
    assert third.scores[second.arm] == pytest.approx(1 / (1 + math.exp(-0.2)))  # the baseline is ½


def test_a_constant_step_forgets_the_first_estimate_gradually():
    steps = scripted("optimistic:initial=5,step=0.1,ties=first", [1, 0, 0], [0.5, 0.5])
    assert steps[2].estimates == pytest.approx([4.6, 4.5])


def test_with_step_0_a_higher_first_estimate_changes_nothing():
    two, fifty = (simulate(Bernoulli(TOE), parse_policy(f"optimistic:initial={q}"), 200, 20) for q in (2, 50))
    np.testing.assert_array_equal(two.regret, fifty.regret)


def test_decaying_epsilon_halves_after_its_scale():
    policy = parse_policy("decaying-epsilon:scale=50")
    wrong = simulate(Bernoulli([0, 1]), policy, 51, 40_000, steps=[]).regret_now[:, -1]
    assert wrong.mean() == pytest.approx(0.5 / 2, abs=4 * 0.44 / 200)


def test_commitment_is_for_good_even_after_a_tie():
    pulls = simulate(Scripted([0.5, 0.5], [1] * 30), parse_policy("explore-then-commit:m=2"), 30, 50).pulls
    assert set(pulls[:, 0]) == {2, 28}


def test_three_successes_and_a_failure_give_beta_4_2():
    steps = trace(Scripted([0.5, 0.5], [1, 1, 0, 1, 0]), BayesGreedy(), 5).steps
    arm = steps[0].arm
    assert [step.arm for step in steps] == [arm] * 5
    assert [step.scores[arm] for step in steps] == pytest.approx([1 / 2, 2 / 3, 3 / 4, 3 / 5, 4 / 6])
    assert steps[4].posterior.pdf(0.5)[[arm, 1 - arm]] == pytest.approx([20 * 0.5**3 * 0.5, 1])


def test_bayes_greedy_gives_the_figures_of_russo_et_al():
    result = simulate(Bernoulli([0.9, 0.8, 0.7]), BayesGreedy(), 1000, 10_000, steps=[])
    for samples, expected, rounding in (result.regret, 73, 0.5), (result.regret_now == 0, 0.47, 0.005):
        assert samples.mean() == pytest.approx(expected, abs=4 * samples.std() / 100 + rounding)


@pytest.mark.parametrize("bandit", [Bernoulli([0.2, 0.6]), Gaussian([0.2, 0.6], sigma=3)], ids=str)
def test_thompson_draws_from_the_family_s_posterior(bandit):
    steps = trace(bandit, Thompson(2, 3), 2000).steps[2:]
    draw, n, total = (np.array([getattr(s, key) for s in steps]) for key in ("scores", "pulls", "totals"))
    if bandit.family == "gaussian":
        ranks = stats.norm.cdf(draw, total / n, 3 / np.sqrt(n))
    else:
        ranks = stats.beta.cdf(draw, 2 + total, 3 + n - total)
    assert stats.kstest(ranks.ravel(), "uniform").pvalue > 1e-4


@pytest.mark.parametrize(("policy", "index"), [("kl-ucb", 3 * 1.48230), ("moss", 6 * 0.63676)])
def test_gaussian_bonuses_scale_with_sigma(policy, index):
    step = trace(Gaussian([0, 1], sigma=3), parse_policy(policy), 3).steps[2]
    assert step.scores - step.estimates == pytest.approx([index, index], abs=1e-4)


def test_kl_is_not_clamped():
    assert bernoulli_kl(0, 0.001) == pytest.approx(0.0010005, abs=5e-8)
    index = largest_plausible_mean(np.array([0, 0.5, 1]), np.full(3, math.log(100) / 10))
    assert index == pytest.approx([0.3690, 0.8879, 1], abs=5e-5)


@pytest.mark.parametrize("n", [1, 2, 3, 10, 100, 10_000, 1_000_000])
@pytest.mark.parametrize("t", [3, 100, 1_000_000])
def test_kl_index_matches_a_root_finder(n, t):
    for p in {0, min(1, n - 1) / n, n // 10 / n, n // 2 / n, (n - 1) / n}:
        excess = lambda q, p=p: n * bernoulli_kl(p, q) - math.log(t)  # noqa: E731
        root = 1 if excess(1 - 1e-15) < 0 else optimize.brentq(excess, p, 1 - 1e-15, xtol=1e-14)
        assert largest_plausible_mean(np.array([p]), np.array([math.log(t) / n])) == pytest.approx(root, abs=1e-10)


@pytest.mark.parametrize("runs", [20, 2000])
def test_ties_are_uniform_among_exactly_equal_scores(runs):
    ties = fair_ties(np.random.default_rng(0), runs, 5)
    scores = np.tile([[1, 0, 1, np.nextafter(1, 0), 1], [0, 0, -np.inf, 2, 0]], (runs // 2, 1))
    picks = np.concatenate([ties.argmax(scores, t) for t in range(60_000 // runs)])
    assert set(picks[1::2]) == {3}
    assert np.bincount(picks[::2]) == pytest.approx([10_000, 0, 10_000, 0, 10_000], abs=4 * 82)
    assert set(picks[::2]) == {0, 2, 4}


def test_ties_do_not_favour_the_first_arm():
    regret = simulate(Bernoulli([0, 1]), parse_policy("greedy:start=none"), 100, 10_000).regret[:, -1]
    assert regret.mean() == pytest.approx(1, abs=4 * math.sqrt(2) / 100)


def test_realised_regret_is_not_regret():
    result = simulate(Bernoulli([0.5, 0.5]), parse_policy("ucb"), 100, 10_000)
    assert not result.regret.any() and not result.lost.any()
    assert (result.realised_regret[:, -1] < 0).mean() == pytest.approx(0.4602, abs=4 * 0.5 / 100)


def test_epsilon_1_pulls_every_arm_equally():
    pulls = simulate(Bernoulli([0.1, 0.9, 0.5, 0.3]), parse_policy("epsilon-greedy:epsilon=1"), 400, 400).pulls
    assert pulls.mean(axis=0) == pytest.approx([100] * 4, abs=4 * math.sqrt(400 * 3 / 16) / 20)


def test_policies_face_the_same_luck():
    one, other = (simulate(Bernoulli([0.4] * 3), parse_policy(p), 200, 9) for p in ("thompson", "uniform"))
    np.testing.assert_array_equal(one.reward, other.reward)


def test_moving_epsilon_bends_the_curves():
    one, other = (
        simulate(Bernoulli([0.3, 0.5, 0.7]), parse_policy(f"epsilon-greedy:epsilon={e}"), 500, 300).regret
        for e in (0.1, 0.102)
    )
    assert np.corrcoef(one[:, -1], other[:, -1])[0, 1] > 0.8


def test_ucb_matches_a_plain_loop_pull_for_pull():
    means = [0.3, 0.5, 0.72]
    luck = np.concatenate([block for block, _ in zip(Bernoulli(means).luck(2, 5), range(2), strict=False)])
    pulls, wins, arms = [0] * 3, [0] * 3, []
    for t, u in enumerate(luck[:500, 1], 1):
        index = lambda a, t=t: wins[a] / pulls[a] + math.sqrt(2 * math.log(t) / pulls[a])  # noqa: E731
        arms.append(arm := t - 1 if t <= 3 else max(range(3), key=index))
        pulls[arm] += 1
        wins[arm] += u < means[arm]
    traced = trace(Bernoulli(means), UCB(ties="first"), 500, runs=2, seed=5, run=1)
    assert [step.arm for step in traced.steps] == arms


def test_progress_rises_to_1_and_can_abort():
    heard = []
    simulate(Bernoulli(TOE), UCB(), 1000, progress=heard.append)
    assert heard == sorted(heard) and len(heard) > 1 and heard[-1] == 1
    with pytest.raises(ZeroDivisionError):
        simulate(Bernoulli(TOE), UCB(), 10**9, progress=lambda _: 1 / 0)


@dataclass(frozen=True)
class OffTheEnd(Policy):
    def choose(self, seen, dice):
        return Choice(np.full(seen.runs, -1))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Bernoulli([0.5]), "at least 2 arms"),
        (lambda: Bernoulli([0.5, 1.2]), "1.2"),
        (lambda: Bernoulli([0.5, math.nan]), "nan"),
        (lambda: Bernoulli(0.5), "list of numbers"),
        (lambda: Gaussian([0, 1], sigma=0), "sigma"),
        (lambda: parse_policy("ucb2"), "not a policy"),
        (lambda: parse_policy("ucb:epsilon=1"), "no parameter `epsilon`"),
        (lambda: parse_policy("ucb:c=1,c=2"), "twice"),
        (lambda: parse_policy("epsilon-greedy:epsilon=2"), "from 0 to 1"),
        (lambda: parse_policy("greedy:ties=last"), "random, first"),
        (lambda: UCB(c=math.inf), "c: "),
        (lambda: UCB(c=10**400), "c: "),
        (lambda: simulate(Bernoulli(TOE), UCB(), 0), "horizon"),
        (lambda: simulate(Bernoulli(TOE), UCB(), 10, runs=1.5), "runs"),
        (lambda: simulate(Bernoulli(TOE), UCB(), 10, seed=-1), "seed"),
        (lambda: simulate(Bernoulli(TOE), UCB(), 10, steps=[11]), "steps"),
        (lambda: simulate(Bernoulli(TOE), "ucb", 10), "parse_policy"),
        (lambda: simulate(TOE, UCB(), 10), "not a bandit"),
        (lambda: simulate(Gaussian(TOE), parse_policy("ucb-tuned"), 10), "needs Bernoulli arms"),
        (lambda: simulate(Scripted(TOE, [1, 0]), UCB(), 3), "scripted rewards"),
        (lambda: simulate(Bernoulli(TOE), Replay((0, 3)), 2), "round 2"),
        (lambda: simulate(Bernoulli(TOE), OffTheEnd(), 10, 3), "outside 0 to 2"),
        (lambda: trace(Bernoulli(TOE), UCB(), 10, runs=2, run=2), "run"),
    ],
)
def test_bad_arguments_name_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("p", [1e-30, 0.001, 0.3, 0.5, 0.9])
@pytest.mark.parametrize("share", [1e-15, 1e-12, 1e-8, 1e-4, 0.0099, 0.0101, 0.1])
def test_the_divergence_keeps_its_digits_however_close_the_coins(p, share):
    q = p * (1 + share)
    with localcontext(prec=150):
        one, other = Decimal(p), Decimal(q)
        exact = one * (one / other).ln() + (1 - one) * ((1 - one) / (1 - other)).ln()
    assert bernoulli_kl(p, q) == pytest.approx(float(exact), rel=1e-10, abs=0)
