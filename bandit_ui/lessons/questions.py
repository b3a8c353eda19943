"""Predict, then see: common misconceptions, each settled by a live simulation."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from bandit_ui.experiments.settings import FIVE_MACHINES, policies
from bandit_ui.experiments.summary import Summary
from bandit_ui.settings.pages import Regret
from bandit_ui.views.words import figure, percent


@dataclass(frozen=True)
class Question:
    belief: str
    ask: str
    options: tuple[str, ...]
    answer: int
    experiments: tuple[Regret, ...]
    finding: Callable[..., str]  # of the experiments' summaries, in order
    holds: Callable[..., object]  # whether those summaries bear the answer out
    argument: str
    labels: tuple[str, ...] = ()  # for the lines, where the policies' own names would not do
    single_runs: bool = False

    def seeded(self, seed: int) -> list[Regret]:
        return [replace(experiment, seed=seed) for experiment in self.experiments]


def _regret(summary: Summary) -> str:
    return figure(summary.regret.mean())


def _growth(summary: Summary) -> float:
    return summary.regret.mean() / summary.half_regret.mean()


def _race(*texts: str, means: tuple[float, ...] = FIVE_MACHINES, horizon: int = 1000, runs: int = 200) -> Regret:
    return Regret(means=means, policies=policies(*texts), horizon=horizon, runs=runs)


def _ten_arms(*texts: str) -> Regret:
    return Regret(policies=policies(*texts), runs=100)


QUESTIONS = [
    Question(
        "A high total reward shows a good policy",
        "On different machines, policy A collects about 800 in 1,000 pulls and policy B about 280. Which is better?",
        ("A", "B", "The totals cannot tell"),
        2,
        (_race("uniform", means=(0.7, 0.8, 0.9)), _race("thompson", means=(0.1, 0.2, 0.3))),
        lambda a, b: (
            f"A pulls at random on generous arms: it collects {1000 * a.at('reward').value:,.0f}, with regret "
            f"{_regret(a)}. B learns on stingy arms: it collects {1000 * b.at('reward').value:,.0f}, with regret "
            f"{_regret(b)}."
        ),
        lambda a, b: a.at("reward").value > b.at("reward").value and a.regret.mean() > 3 * b.regret.mean(),
        "A total mostly measures the arms. On one problem, expected reward and regret rank policies alike.",
        labels=("A: uniform", "B: Thompson"),
    ),
    Question(
        "ε-greedy solves exploration",
        "Double a long horizon. What happens to the regret of ε-greedy with ε = 0.1?",
        ("It nearly doubles", "It grows by about a tenth", "It barely grows"),
        0,
        (_race("greedy", "epsilon-greedy", "thompson", horizon=20_000, runs=60),),
        lambda greedy, epsilon, thompson: (
            f"From 10,000 to 20,000 rounds, regret grows {_growth(epsilon):.2f} times with ε = 0.1, "
            f"{_growth(greedy):.2f} times with ε = 0, and {_growth(thompson):.2f} times with Thompson sampling."
        ),
        lambda greedy, epsilon, thompson: min(_growth(greedy), _growth(epsilon)) > 1.75 > 1.4 > _growth(thompson),
        "Never exploring and exploring at a fixed rate are both linear. Exploration must fade without stopping.",
    ),
    Question(
        "A smaller ε is always better",
        "Five machines, 1,000 rounds, no forced pulls. Which has less regret?",
        ("ε = 0.01", "ε = 0.1", "They are about level"),
        1,
        (_race("epsilon-greedy:epsilon=0.01,start=none", "epsilon-greedy:epsilon=0.1,start=none", runs=500),),
        lambda small, large: (
            f"ε = 0.01 has regret {_regret(small)} and loses {percent(small.lost.mean())} of its runs. "
            f"ε = 0.1 has regret {_regret(large)} and loses {percent(large.lost.mean())}."
        ),
        lambda small, large: small.regret.mean() > 1.3 * large.regret.mean(),
        "A small ε wastes little but learns slowly. The best ε depends on how many rounds are left.",
    ),
    Question(
        "UCB always beats ε-greedy",
        "Ten arms, 10,000 rounds. UCB1's regret is logarithmic and ε = 0.1's is linear. Which has less?",
        ("UCB1", "ε = 0.1", "They are about level"),
        1,
        (_ten_arms("ucb", "epsilon-greedy"),),
        lambda ucb, epsilon: f"UCB1 has regret {_regret(ucb)}, and ε = 0.1 has {_regret(epsilon)}.",
        lambda ucb, epsilon: ucb.regret.mean() > 1.1 * epsilon.regret.mean(),
        "A growth rate says who wins in the end, not when. Triple the horizon and the order reverses.",
    ),
    Question(
        "Pessimism is the safe choice",
        "Always pull the arm with the highest lower bound. On ten arms, how many runs end up on a wrong arm?",
        ("Most", "About a quarter", "Almost none"),
        0,
        (_ten_arms("lcb", "ucb"),),
        lambda lcb, ucb: (
            f"{percent(np.mean(lcb.settled_gap > 0))} of the pessimist's runs end on a wrong arm, with regret "
            f"{_regret(lcb)}. For the optimist it is {percent(np.mean(ucb.settled_gap > 0))}, with regret "
            f"{_regret(ucb)}."
        ),
        lambda lcb, ucb: np.mean(lcb.settled_gap > 0) > 0.6 and lcb.regret.mean() > ucb.regret.mean(),
        "Pulling an arm raises its lower bound, so pessimism confirms itself. A hopeful pull either earns or teaches.",
    ),
    Question(
        "Regret can be measured on a real problem",
        "You have the full log of a policy's pulls and rewards. Can you work out its regret?",
        ("Yes, exactly", "Yes, if the log is long", "Not in general"),
        2,
        tuple(_race("greedy:start=none,ties=first", means=(0.5, other)) for other in (0.1, 0.9)),
        lambda low, high: (
            f"In both worlds greedy pulls only a1, and collects {1000 * low.at('reward').value:,.0f} and "
            f"{1000 * high.at('reward').value:,.0f}. Its regret is {_regret(low)} in one and {_regret(high)} in "
            "the other."
        ),
        lambda low, high: low.at("reward") == high.at("reward") and low.regret.max() < high.regret.min(),
        "Regret needs the best mean, and a log says nothing about an arm that was never pulled.",
        labels=("a2's mean is 0.1", "a2's mean is 0.9"),
    ),
    Question(
        "δ is a knob with no consequences",
        "Ten arms, 10,000 rounds. Change UCB's δ from 0.05 to the theorem's 1/T². What happens to regret?",
        ("It more than doubles", "It barely changes", "It falls"),
        0,
        (_ten_arms("ucb-delta:delta=0.05", "ucb-delta:delta=auto"),),
        lambda loose, strict: f"δ = 0.05 has regret {_regret(loose)}, and δ = 1/T² has {_regret(strict)}.",
        lambda loose, strict: strict.regret.mean() > 2 * loose.regret.mean(),
        "δ sets the radius, and so the exploration. A small δ buys the guarantee, and pays for it in every run.",
    ),
    Question(
        "One run is enough",
        "With ε = 0.1 on five machines, the best arm gets about 74% of the pulls. In the worst of 200 runs?",
        ("About 65%", "About 45%", "Under 25%"),
        2,
        (_race("epsilon-greedy:start=none,ties=first"),),
        lambda runs: (
            f"The worst run pulls the best arm {percent(runs.final['best'].min())} of the time and the best run "
            f"{percent(runs.final['best'].max())}. Regret goes from {figure(runs.regret.min())} to "
            f"{figure(runs.regret.max())}."
        ),
        lambda runs: runs.final["best"].min() < 0.25,
        "One run is one sample. Report many, with a median and an interval.",
        single_runs=True,
    ),
]
