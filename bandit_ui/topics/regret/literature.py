"""Races from well-known books and papers."""

from typing import Any

from bandit_ui.experiments.arm_controls import ARM_PRESETS, TESTBED
from bandit_ui.experiments.presets import Preset
from bandit_ui.experiments.published import (
    BEST_AT_11,
    BEST_AT_END,
    REGRET,
    REWARD_AT_11,
    REWARD_AT_END,
    SUTTON_BARTO,
    Figure,
    recomputed,
)
from bandit_ui.experiments.settings import policies
from bandit_ui.experiments.summary import Summary
from bandit_ui.topics.regret.settings import Regret

MEAN_CURVES = ("measure", "band")

_UNCHECKED = "These settings have not been checked against it"
_TESTBED: dict[str, Any] = {"horizon": 1000, "runs": 2000, **TESTBED}
_EPSILON = "epsilon-greedy:start=none,epsilon="


def race_of(figures: tuple[Figure, ...], **values: Any) -> Regret:
    """Settings that race the policies which the figures name."""
    return Regret(policies=policies(*dict.fromkeys(figure.policy for figure in figures)), **values)


def regret(summary: Summary) -> float:
    return summary.regret.mean()


def _spikes_at_11(summary: Summary, measure: str) -> bool:
    before, peak, after = (summary.at(measure, t).value for t in (10, 11, 12))
    return peak > max(before, after)


def _preset(name: str, source: str, moral: str, holds: Any, *figures: Figure, **values: Any) -> Preset[Regret]:
    drawn_as = (*MEAN_CURVES, "axis") if "axis" in values else MEAN_CURVES
    return Preset(name, source, race_of(figures, **values), moral, holds, figures, drawn_as)


LITERATURE = [
    _preset(
        "Sutton & Barto 2.2: ε",
        f"{SUTTON_BARTO}, figure 2.2",
        "Greedy levels off early. ε = 0.1 climbs fastest, and ε = 0.01 is still climbing at the end.",
        lambda greedy, small, large: (
            greedy.late["reward"].mean() < small.late["reward"].mean() < large.late["reward"].mean()
            and small.late["best"].mean() > small.at("best-now", 500).value + 0.05
        ),
        recomputed(f"{_EPSILON}0", REWARD_AT_END, 1.02),
        recomputed(f"{_EPSILON}0", BEST_AT_END, 36),
        recomputed(f"{_EPSILON}0.01", REWARD_AT_END, 1.31),
        recomputed(f"{_EPSILON}0.01", BEST_AT_END, 59),
        recomputed(f"{_EPSILON}0.1", REWARD_AT_END, 1.37),
        recomputed(f"{_EPSILON}0.1", BEST_AT_END, 80),
        measure="reward-now",
        **_TESTBED,
    ),
    _preset(
        "Sutton & Barto 2.3: optimism",
        f"{SUTTON_BARTO}, figure 2.3",
        "A high first estimate makes greedy try every arm. The spike at round 11 is every run, at once, "
        "returning to the arm that paid most in its first ten pulls.",
        lambda optimistic, _: _spikes_at_11(optimistic, "best-now"),
        recomputed("optimistic:initial=5,step=0.1", BEST_AT_END, 86),
        recomputed("optimistic:initial=5,step=0.1", BEST_AT_11, 44),
        recomputed(f"{_EPSILON}0.1,step=0.1", BEST_AT_END, 76),
        measure="best-now",
        **_TESTBED,
    ),
    _preset(
        "Sutton & Barto 2.4: UCB",
        f"{SUTTON_BARTO}, figure 2.4",
        "The book's c = 2 is c = 4 here. In round 11 all the bonuses are equal, so UCB is greedy for a round: a spike.",
        lambda ucb, _: _spikes_at_11(ucb, "reward-now"),
        recomputed("ucb:c=4", REWARD_AT_END, 1.49),
        recomputed("ucb:c=4", REWARD_AT_11, 1.10),
        recomputed(f"{_EPSILON}0.1", REWARD_AT_END, 1.37),
        measure="reward-now",
        **_TESTBED,
    ),
    _preset(
        "Sutton & Barto 2.5: gradient",
        f"{SUTTON_BARTO}, figure 2.5",
        "With means near 4 every reward looks like good news, unless a baseline says what is usual.",
        lambda *four: min(s.late["best"].mean() for s in four[:2]) > max(s.late["best"].mean() for s in four[2:]),
        recomputed("gradient:step=0.1", BEST_AT_END, 85),
        recomputed("gradient:step=0.4", BEST_AT_END, 74),
        recomputed("gradient:step=0.1,baseline=none", BEST_AT_END, 49),
        recomputed("gradient:step=0.4,baseline=none", BEST_AT_END, 28),
        measure="best-now",
        **_TESTBED | {"means": (4.0,) * 10},
    ),
    _preset(
        "Russo et al.: Thompson",
        "Russo et al., A Tutorial on Thompson Sampling, figure 3.1",
        "Thompson sampling ends up almost always on the best arm. Greedy, with the same posteriors, stays wherever "
        "its first luck put it.",
        lambda thompson, greedy: thompson.late["best"].mean() > 0.95 and greedy.lost.mean() > 0.2,
        recomputed("thompson", REGRET, 11),
        recomputed("thompson", BEST_AT_END, 98),
        recomputed("bayes-greedy", REGRET, 73),
        recomputed("bayes-greedy", BEST_AT_END, 47),
        means=(0.9, 0.8, 0.7),
        horizon=1000,
        runs=1000,
        measure="best-now",
    ),
    _preset(
        "Lattimore & Szepesvári: commit",
        f"Lattimore and Szepesvári, Bandit Algorithms, figure 7.1, at one gap. {_UNCHECKED}",
        "A well-chosen m beats UCB, but choosing it takes knowing the gap. UCB comes close without being told.",
        lambda ucb, m25, _, __, m100: regret(m100) < regret(ucb) < regret(m25),
        recomputed("ucb-delta:delta=auto", REGRET, 37),
        recomputed("explore-then-commit:m=25", REGRET, 50.6),
        recomputed("explore-then-commit:m=50", REGRET, 38.6),
        recomputed("explore-then-commit:m=75", REGRET, 33.8),
        recomputed("explore-then-commit:m=100", REGRET, 32.6),
        horizon=1000,
        runs=2000,
        **ARM_PRESETS["Two Gaussian arms"],
    ),
    _preset(
        "Garivier & Cappé: KL-UCB",
        "Garivier and Cappé 2011, figure 2",
        "Rare rewards vary little. KL-UCB's radius knows that, and Hoeffding's does not.",
        lambda kl_ucb, ucb: 2 * regret(kl_ucb) < regret(ucb),
        recomputed("kl-ucb", REGRET, 114),
        recomputed("ucb:c=0.5", REGRET, 294),
        means=(0.1, 0.05, 0.05, 0.05, 0.02, 0.02, 0.02, 0.01, 0.01, 0.01),
        runs=100,
    ),
    _preset(
        "Auer et al.: UCB-tuned",
        f"Auer, Cesa-Bianchi and Fischer 2002. {_UNCHECKED}",
        "On a log time axis, logarithmic regret is a straight line. Using the variance makes it far flatter.",
        lambda ucb, tuned: 4 * regret(tuned) < regret(ucb),
        recomputed("ucb:c=2", REGRET, 73),
        recomputed("ucb-tuned", REGRET, 9, share=0.15),
        means=(0.9, 0.6),
        horizon=100_000,
        runs=40,
        axis="log",
    ),
]
