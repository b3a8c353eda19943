"""The lecture's broken toe: its story, its three examples, and their sentences and tables."""

from collections.abc import Sequence

import numpy as np

from bandit_engine import Policy, Trace
from bandit_engine.closed_forms import epsilon_slope, next_arm_chances, opening_chance
from bandit_engine.policies import UCB, EpsilonGreedy, Greedy
from bandit_engine.radii import radius
from bandit_ui.experiments.summary import Summary
from bandit_ui.lessons import published as q
from bandit_ui.lessons.published import Figure
from bandit_ui.lessons.race import Rows
from bandit_ui.settings.pages import BrokenToe
from bandit_ui.views.words import figure, listed, percent

TREATMENTS = ("surgery", "buddy taping", "doing nothing")

_PRINTED = (
    Figure("greedy", q.WRONG, 23, 200),
    Figure("greedy", q.REGRET, 31.22, 150),
    Figure("greedy", q.MEDIAN, 1.70, 150),
    Figure("epsilon-greedy:epsilon=0.01", q.RATE, 0.0174, 150),
    Figure("epsilon-greedy:epsilon=0.1", q.RATE, 0.0345, 150),
    Figure("epsilon-greedy:epsilon=0.2", q.RATE, 0.0633, 150),
)


def printed_figures(settings: BrokenToe) -> Sequence[Figure]:
    lecture = BrokenToe()
    return _PRINTED if (settings.means, settings.horizon) == (lecture.means, lecture.horizon) else ()


def story(settings: BrokenToe) -> str:
    chances = listed(
        f"{100 * mean:g}% after {name} (a{arm})"
        for arm, (name, mean) in enumerate(zip(TREATMENTS, settings.means, strict=True), 1)
    )
    return (
        f"A broken toe heals, for a reward of 1, with chance {chances}. These are invented figures, not medical advice."
    )


def example_policy(settings: BrokenToe) -> Policy:
    examples = {"greedy": Greedy(), "epsilon": EpsilonGreedy(epsilon=settings.epsilon), "ucb": UCB(c=4, ties="first")}
    return examples[settings.view]


def example_remark(settings: BrokenToe, traced: Trace) -> str:
    """About the first free choice, in round 4."""
    if settings.view == "ucb":
        return (
            f"In round 4 every radius is √(4 ln 4 / 1) = {radius(4, 4, 1):.4f}. The lecture counts the 3 finished "
            f"rounds and gets {radius(4, 3, 1):.4f}; the choice is the same."
        )
    if settings.view == "epsilon":
        chances = listed(f"{chance:.4f}" for chance in next_arm_chances(traced.steps[3].estimates, settings.epsilon))
        return f"In round 4, with ε = {settings.epsilon:g} and random ties, the arms have chances {chances}."
    return (
        f"If surgery fails first and taping works, which has chance {opening_chance(settings.means, [0, 1]):.4g} "
        f"({opening_chance(settings.means, [0, 1, 0]):.4g} with a3 failing too), surgery's estimate freezes at 0, "
        "and greedy never tries it again."
    )


def round_rows(policy: Policy, traced: Trace) -> Rows:
    rows = []
    for step, total in zip(traced.steps, traced.regret, strict=True):
        title, grounds = f"{policy.score_name.capitalize()} of", step.scores
        if isinstance(policy, EpsilonGreedy):
            title, grounds = (
                "Chance of",
                None if grounds is None else next_arm_chances(grounds, policy.epsilon),
            )
        rows.append(
            {"Round": step.t}
            | {f"{title} a{arm + 1}": None if grounds is None else grounds[arm] for arm in range(len(TREATMENTS))}
            | {
                "Pull": f"a{step.arm + 1}",
                "Reward": int(step.reward),
                "Regret": traced.gaps[step.arm],
                "Total": total,
            }
        )
    return rows


def long_run_sentence(settings: BrokenToe, summary: Summary) -> str:
    wrong = summary.settled_gap > 0
    sentence = (
        f"Mean regret is **{figure(summary.regret.mean())}** and the median **{figure(np.median(summary.regret))}**. "
        f"{percent(wrong.mean())} of the runs end on a wrong arm"
    )
    if wrong.any() and summary.regret.any():
        sentence += f", and they carry {percent(summary.regret[wrong].sum() / summary.regret.sum())} of all the regret"
    unlucky = percent(opening_chance(settings.means, [0, 1]))
    return f"{sentence}. A start with a1 failing and a2 working has chance {unlucky}."


def epsilons(settings: BrokenToe) -> list[float]:
    return sorted({0.01, 0.05, 0.1, 0.2, settings.epsilon})


def slope_rows(settings: BrokenToe, summaries: Sequence[Summary]) -> Rows:
    gaps = settings.bandit.gaps
    return [
        {
            "ε": epsilon,
            "R(T)": summary.regret.mean(),
            "R(T) / T": summary.regret.mean() / summary.horizon,
            "Slope, last tenth": summary.late["regret"].mean(),
            "The limit": epsilon_slope(gaps, epsilon),
            "While the second best leads": epsilon_slope(gaps, epsilon, np.sort(gaps)[1]),
        }
        for epsilon, summary in zip(epsilons(settings), summaries, strict=True)
    ]


def slope_sentence(settings: BrokenToe, summaries: Sequence[Summary]) -> str:
    row = slope_rows(settings, summaries)[epsilons(settings).index(settings.epsilon)]
    return (
        f"With ε = {settings.epsilon:g}, a late round costs **{figure(row['Slope, last tenth'])}**. The limit is "
        f"ε·mean(Δ) = {figure(row['The limit'])}. The notes' formula gives "
        f"{figure(row['While the second best leads'])}, and holds only while the second-best arm leads."
    )
