"""Bandits whose means change are scored truly, and a faulty policy or bandit is named."""

from dataclasses import dataclass, fields
from itertools import count

import numpy as np
import pytest

from bandit_engine import Bernoulli, Choice, Gaussian, Policy, parse_policy, simulate, simulate_all, trace
from bandit_engine.policies import UCB, Greedy, Replay
from bandit_engine.streams import generator

ALWAYS_FIRST = Replay((0,) * 1000)


class Swapping(Bernoulli):
    def means_by_round(self, runs, seed):
        for t in count(1):
            yield self.means if t <= 500 else self.means[::-1]


class SwappingInPlace(Bernoulli):
    def means_by_round(self, runs, seed):
        means = self.means_by_run(runs, seed)
        read_only_view = np.broadcast_to(means, means.shape)
        for t in count(1):
            if t == 501:
                means[:] = self.means[::-1]
            yield read_only_view


class SwappingItsListedMeans(Bernoulli):
    paid = 0

    def pay(self, means, luck):
        self.paid += 1
        if self.paid == 500:
            object.__setattr__(self, "means", self.means[::-1])
        return super().pay(means, luck)


@pytest.mark.parametrize("runs", [1, 400])
@pytest.mark.parametrize("swapping", [Swapping, SwappingInPlace, SwappingItsListedMeans])
def test_regret_follows_means_that_swap(swapping, runs):
    result = simulate(swapping([0.9, 0.1]), ALWAYS_FIRST, 1000, runs, steps=[500, 501])
    assert result.regret[-1] == pytest.approx([0, 0.8, 400])
    assert result.regret_now[-1] == pytest.approx([0, 0.8, 0.8])
    assert result.best_pulls[-1].tolist() == [500, 500, 500]
    assert result.reward[:, -1].mean() == pytest.approx(500, abs=4 * (1000 * 0.09 / runs) ** 0.5)
    np.testing.assert_allclose(result.realised_regret, 0.9 * result.steps - result.reward, atol=1e-9)
    assert result.lost.all() and not result.settled.any()
    assert result.means[-1].tolist() == [0.1, 0.9]
    traced = trace(swapping([0.9, 0.1]), ALWAYS_FIRST, 1000, runs, steps=[500, 501, 1000])
    assert traced.regret == pytest.approx([0, 0.8, 400])


def test_a_run_is_not_lost_if_its_arm_was_best_when_it_was_pulled():
    assert not simulate(Swapping([0.9, 0.1]), ALWAYS_FIRST, 554).lost.any()  # The last tenth begins in round 499.
    assert simulate(Swapping([0.9, 0.1]), ALWAYS_FIRST, 556).lost.all()


class Wandering(Gaussian):
    def means_by_round(self, runs, seed):
        rng, means = generator(seed, "steps"), self.means_by_run(runs, seed)
        while True:
            yield means
            means += rng.normal(0, 0.3, means.shape)


@pytest.mark.parametrize("runs", [2, 250])
def test_means_that_differ_by_run_and_round_match_a_plain_loop(runs):
    bandit, policies, horizon = Wandering([0, 0, 0]), [parse_policy("greedy"), UCB()], 300
    assert not bandit.fixed
    results = simulate_all(bandit, policies, horizon, runs, seed=2, steps=range(1, horizon + 1))
    for policy, result in zip(policies, results, strict=True):
        traced = trace(bandit, policy, horizon, runs, seed=2, run=1)
        regret = best_pulls = realised = late_best = 0
        for step, every_run in zip(traced.steps, bandit.means_by_round(runs, 2), strict=False):
            means = every_run[1].tolist()
            regret += max(means) - means[step.arm]
            realised += max(means) - step.reward
            best_pulls += means[step.arm] == max(means)
            late_best += means[step.arm] == max(means) and step.t > 270
            assert step.regret == result.regret[1, step.t - 1] == regret
            assert result.best_pulls[1, step.t - 1] == best_pulls
            assert result.realised_regret[1, step.t - 1] == pytest.approx(realised)
        assert result.late_best_pulls[1] == late_best
        assert result.means[1].tolist() == traced.means.tolist() == means
        alone = simulate(bandit, policy, horizon, runs, seed=2, steps=range(1, horizon + 1))
        for field in fields(alone):
            np.testing.assert_array_equal(getattr(result, field.name), getattr(alone, field.name))


@pytest.mark.parametrize("play", [simulate, trace])
@pytest.mark.parametrize("flipped", [range(501, 1001), range(300, 350)], ids=str)
def test_a_pay_that_changes_by_itself_is_refused(play, flipped):
    calls = count(1)

    class Flipping(Bernoulli):
        def pay(self, means, luck):
            return super().pay(1 - means if next(calls) in flipped else means, luck)

    with pytest.raises(ValueError, match=r"Flipping, round \d+: .* means_by_round"):
        play(Flipping([0.9, 0.1]), UCB(), 1000)


def test_a_pay_that_depends_on_means_and_luck_alone_is_accepted():
    class Noiseless(Gaussian):
        def pay(self, means, luck):
            return means

    assert simulate(Noiseless([2, 3]), ALWAYS_FIRST, 1000).reward[0, -1] == 2000


@pytest.mark.parametrize(
    ("later", "cause"),
    [([[0.5, np.nan]], "nan cannot"), ([[0.5, 1.5]], "1.5 cannot"), ([[0.5] * 3], "shape"), ([], "run out")],
)
def test_bad_means_name_the_bandit_and_round(later, cause):
    class Faulty(Bernoulli):
        def means_by_round(self, runs, seed):
            return [self.means, *later]

    with pytest.raises(ValueError, match=f"Faulty, round 2: .*{cause}"):
        simulate(Faulty([0.5, 0.5]), UCB(), 5)


@dataclass(frozen=True)
class SlipsOnce(Policy):
    name = "slips"
    fault: object = None

    def choose(self, seen, dice):
        ones = np.ones((seen.runs, seen.arms))
        return self.fault(dice, ones) if seen.t == 17 else dice.highest(ones)


def with_last(array, value):
    array[-1] = value
    return array


def with_last_arm(choice, arm):
    choice.arms[-1] = arm
    return choice


FAULTS = {
    "one NaN score": (lambda dice, ones: dice.highest(with_last(ones, [np.inf, np.nan, 1])), "arm 1 is NaN"),
    "NaN scores": (lambda dice, ones: dice.highest(ones * np.nan), "NaN"),
    "NaN with first ties": (lambda dice, ones: dice.highest(with_last(ones, [9, 1, np.nan]), "first"), "NaN"),
    "NaN for lowest": (lambda dice, ones: dice.lowest(with_last(ones, [0, np.nan, 1])), "NaN"),
    "NaN in its own choice": (lambda dice, ones: Choice(ones.argmax(1), "highest", ones * np.nan), "NaN"),
    "NaN chance": (lambda dice, ones: dice.weighted(with_last(ones, [1, np.nan, 1])), "NaN"),
    "negative chance": (lambda dice, ones: dice.weighted(with_last(ones, [1, -0.1, 1])), "-0.1"),
    "infinite chance": (lambda dice, ones: dice.weighted(with_last(ones, [1, np.inf, 1])), "inf"),
    "no chances": (lambda dice, ones: dice.weighted(with_last(ones, 0)), "all 0"),
    "NaN epsilon": (lambda dice, ones: dice.explore(np.nan, dice.highest(ones)), "ε"),
    "one row of scores": (lambda dice, ones: dice.highest(ones[0]), "shape"),
    "one column of scores": (lambda dice, ones: dice.highest(ones[:, :1], "first"), "shape"),
    "a list of scores": (lambda dice, ones: dice.lowest(ones.tolist()), "NumPy array"),
    "too few chances": (lambda dice, ones: dice.weighted(ones[:, :2]), "shape"),
    "one coin": (lambda dice, ones: dice.highest(ones).unless(True, dice.any_arm()), "coin"),
    "one arm": (lambda dice, ones: Choice(0), "shape"),
    "a column of arms": (lambda dice, ones: Choice(dice.any_arm()[:, None]), "shape"),
    "float arms": (lambda dice, ones: Choice(ones[:, 0]), "integers"),
    "arm -1": (lambda dice, ones: Choice(with_last(dice.any_arm(), -1)), "outside 0 to 2"),
    "arm 3": (lambda dice, ones: Choice(np.full(len(ones), 3)), "outside 0 to 2"),
    "an arm changed in place": (lambda dice, ones: with_last_arm(dice.highest(ones), 10**12), "outside 0 to 2"),
    "exploring off the end": (
        lambda dice, ones: dice.highest(ones).unless(ones[:, 0] > 0, dice.any_arm() + 3),
        "outside 0 to 2",
    ),
    "bare arms": (lambda dice, ones: ones.argmax(1), "must return a Choice"),
    "nothing": (lambda dice, ones: None, "must return a Choice"),
}


@pytest.mark.parametrize("runs", [1, 200, 201])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_choice_names_the_policy_and_round(fault, runs):
    bandit, (slip, cause) = Bernoulli([0.3, 0.5, 0.7]), FAULTS[fault]
    for play in (
        lambda: simulate(bandit, SlipsOnce(slip), 20, runs),
        lambda: simulate_all(bandit, [UCB(), SlipsOnce(slip), UCB()], 20, runs),
        lambda: trace(bandit, SlipsOnce(slip), 20, runs, steps=[20]),
    ):
        with pytest.raises(ValueError, match=rf"policy slips \(SlipsOnce\), round 17: .*{cause}"):
            play()


@dataclass(frozen=True)
class NanFrom(Policy):
    """It compares scores twice a round, and ten rounds after its NaN it goes wrong in another way."""

    first: int = 0

    def choose(self, seen, dice):
        dice.lowest(seen.pulls)
        choice = dice.highest(seen.estimates + (np.nan if seen.t >= self.first else 0))
        return None if seen.t == self.first + 10 else choice


@pytest.mark.parametrize("first", [3, 257, 258, 259, 500, 600])
def test_the_first_nan_is_named_wherever_it_falls_in_a_block(first):
    for play in simulate, trace:
        with pytest.raises(ValueError, match=f"NanFrom, round {first}: the score of arm 0 is NaN"):
            play(Bernoulli([0.3, 0.5]), NanFrom(first), 600)


def test_a_subclass_of_greedy_still_learns():
    rounds = []

    class Noting(Greedy):
        def learn(self, seen, choice, rewards):
            rounds.append(seen.t)

    simulate(Bernoulli([0.3, 0.5]), Noting(), 3)
    simulate_all(Bernoulli([0.3, 0.5]), [UCB(), Noting()], 3)
    assert rounds == [1, 2, 3] * 2


@pytest.mark.parametrize("runs", [2, 300])
@pytest.mark.parametrize(
    "unusual",
    [
        lambda dice, ones: dice.highest(ones * [-np.inf, 0, np.inf]),
        lambda dice, ones: dice.highest(ones.cumsum(axis=1).astype(int)),
        lambda dice, ones: dice.weighted(ones * [0, 0, 7]),
        lambda dice, ones: Choice([2] * len(ones)),
        lambda dice, ones: Choice(np.full(len(ones), 2, dtype=np.uint64)),
    ],
)
def test_unusual_but_sound_choices_pass(unusual, runs):
    assert not simulate(Bernoulli([0.3, 0.5, 0.7]), SlipsOnce(unusual), 17, runs).regret_now[:, -1].any()
