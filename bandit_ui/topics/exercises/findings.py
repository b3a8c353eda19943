"""What each question's simulations show."""

from typing import NamedTuple

from bandit_ui.experiments.summary import Summary
from bandit_ui.views.words import figure, percent


class Finding(NamedTuple):
    sentence: str
    bears_out_answer: bool


def totals(a: Summary, b: Summary) -> Finding:
    return Finding(
        f"A pulls at random on generous arms: it collects {_reward(a):,.0f}, with regret {figure(_regret(a))}. "
        f"B learns on stingy arms: it collects {_reward(b):,.0f}, with regret {figure(_regret(b))}.",
        _reward(a) > _reward(b) and _regret(a) > 3 * _regret(b),
    )


def doubling(greedy: Summary, epsilon: Summary, thompson: Summary) -> Finding:
    return Finding(
        f"From {epsilon.horizon // 2:,} to {epsilon.horizon:,} rounds, regret is multiplied by {_growth(epsilon):.2f} "
        f"with ε = 0.1, by {_growth(greedy):.2f} with ε = 0, and by {_growth(thompson):.2f} with Thompson sampling.",
        min(_growth(greedy), _growth(epsilon)) > 1.75 and _growth(thompson) < 1.4,
    )


def smaller_epsilon(small: Summary, large: Summary) -> Finding:
    return Finding(
        f"ε = 0.01 has regret {figure(_regret(small))}, and ε = 0.1 has {figure(_regret(large))}. In the last tenth "
        f"of the rounds, {percent(small.lost.mean())} and {percent(large.lost.mean())} of their runs never pull "
        "the best arm.",
        _regret(small) > 1.3 * _regret(large),
    )


def growth_rates(ucb: Summary, epsilon: Summary) -> Finding:
    return Finding(
        f"UCB1 has regret {figure(_regret(ucb))}, and ε = 0.1 has {figure(_regret(epsilon))}.",
        _regret(ucb) > 1.1 * _regret(epsilon),
    )


def pessimism(lcb: Summary, ucb: Summary) -> Finding:
    return Finding(
        f"{percent(_wrong(lcb))} of the pessimist's runs end on a wrong arm, and {percent(_wrong(ucb))} of the "
        f"optimist's. Their mean regrets are {figure(_regret(lcb))} and {figure(_regret(ucb))}.",
        _wrong(lcb) > 0.6 and _regret(lcb) > _regret(ucb),
    )


def two_worlds(low: Summary, high: Summary) -> Finding:
    return Finding(
        f"In both worlds greedy pulls only a1, whose mean is 0.5, and collects {_reward(low):,.0f} and "
        f"{_reward(high):,.0f}. Its regret is {figure(_regret(low))} in one and {figure(_regret(high))} in the other.",
        _reward(low) == _reward(high) and _regret(low) < _regret(high),
    )


def smaller_delta(loose: Summary, strict: Summary) -> Finding:
    return Finding(
        f"δ = 0.05 has regret {figure(_regret(loose))}, and δ = 1/T² has {figure(_regret(strict))}.",
        _regret(strict) > 2 * _regret(loose),
    )


def worst_run(runs: Summary) -> Finding:
    shares = runs.final["best"]
    return Finding(
        f"The best arm's share of the pulls goes from {percent(shares.min())} in one run to {percent(shares.max())} "
        f"in another. Regret goes from {figure(runs.regret.min())} to {figure(runs.regret.max())}.",
        bool(shares.min() < 0.25),
    )


def _regret(summary: Summary) -> float:
    return float(summary.regret.mean())


def _reward(summary: Summary) -> float:
    return summary.horizon * summary.at("reward").value


def _growth(summary: Summary) -> float:
    return _regret(summary) / float(summary.half_regret.mean())


def _wrong(summary: Summary) -> float:
    return float((summary.settled_gap > 0).mean())
