"""Experiments from the course and the literature: the settings, what to notice, and the published figures."""

from dataclasses import dataclass, replace
from typing import Any

from bandit_ui.experiments.settings import BROKEN_TOE, FIVE_MACHINES, TEN_ARMS, Experiment, policies
from bandit_ui.lessons import published as q
from bandit_ui.lessons.published import Figure
from bandit_ui.settings.base import Settings
from bandit_ui.settings.pages import Regret, Tuning
from bandit_ui.settings.types import Sweep

TESTBED: dict[str, Any] = {"rewards": "gaussian", "means": (0.0,) * 10, "sigma": 1.0, "spread": 1.0}
ARM_PRESETS: dict[str, dict[str, Any]] = {
    "Ten arms": {"rewards": "bernoulli", "means": TEN_ARMS},
    "Five machines": {"rewards": "bernoulli", "means": FIVE_MACHINES},
    "Broken toe": {"rewards": "bernoulli", "means": BROKEN_TOE},
    "Click rates": {"rewards": "bernoulli", "means": (0.02, 0.03, 0.04)},
    "Two Gaussian arms": {"rewards": "gaussian", "means": (0.0, -0.2), "sigma": 1.0, "spread": 0.0},
    "Ten-armed testbed": TESTBED,
}


@dataclass(frozen=True)
class Preset:
    name: str
    source: str
    notice: str  # what holds in expectation; what this seed shows is computed
    settings: Experiment
    figures: tuple[Figure, ...] = ()
    duel: tuple[int, int] | None = None  # the two policies that the lesson is about, by position


def preset_of(settings: Settings) -> Preset | None:
    """The preset that these settings still are. Seeds and numbers of runs are samples of the same experiment."""
    if not isinstance(settings, Experiment):
        return None
    identity = _identity(settings)
    return next((preset for preset in PRESETS if _identity(preset.settings) == identity), None)


def _identity(settings: Experiment) -> tuple[Any, ...]:
    return (
        settings.path,
        settings.policies,
        settings.horizon,
        getattr(settings, "sweeps", ()),
        settings.bandit,
    )


def _regret(figures: tuple[Figure, ...], **values: Any) -> tuple[Regret, tuple[Figure, ...]]:
    """Settings that race the policies which the figures name, and those figures."""
    return Regret(policies=policies(*dict.fromkeys(figure.policy for figure in figures)), **values), figures


def _recomputed(policy: str, quantity: q.Quantity, value: float, share: float = 0.05) -> Figure:
    """A reference value for a published figure's settings, with the tolerance that it is good to."""
    rewards = (q.REWARD, q.REWARD_AT_END, q.REWARD_AT_11)
    tolerance = share * value if quantity is q.REGRET else 0.03 if quantity in rewards else 2
    return Figure(policy, quantity, value, tolerance=tolerance)


def _chapter(policy: str, *values: float, remark: str = "") -> list[Figure]:
    figures = [Figure(policy, *pair, runs=200) for pair in zip((q.REGRET, q.BEST, q.LOST), values, strict=False)]
    return [replace(figures[0], remark=remark), *figures[1:]]


_COLD = "start=none,ties=first"
_NOTES = "The lecture notes, on Stanford CS234, lecture 9"
_SUTTON = "Sutton and Barto, Reinforcement Learning, figure {}; reference values recomputed from its settings"
_RECALLED = "reference values recomputed from settings that have not been checked against the source"
_SUTTON_SIZE: dict[str, Any] = {"horizon": 1000, "runs": 2000, **TESTBED}
_EPSILON = "epsilon-greedy:start=none,epsilon="

PRESETS = [
    Preset(
        "Ten arms",
        _NOTES,
        "Greedy and a fixed ε grow in straight lines, while UCB and Thompson bend. The better guarantee "
        "need not win yet: at this horizon ε = 0.1 has less expected regret than UCB1.",
        *_regret((
            Figure("greedy", q.REGRET, 738.5, 15, deviation=808.7),
            Figure("epsilon-greedy:epsilon=0.01", q.REGRET, 355.9, 15, deviation=370.1),
            Figure("epsilon-greedy:epsilon=0.1", q.REGRET, 266.7, 15, deviation=155.2),
            Figure("ucb:c=2", q.REGRET, 508.2, 15, deviation=39.8),
            Figure("thompson", q.REGRET, 142.0, 15, deviation=42.9),
            Figure(
                "lcb:pick=lowest", q.REGRET, 3997.5, 15, deviation=33.0,
                remark="The notes call this the highest lower bound, but their program takes the lowest",
            ),
        )),
        duel=(2, 3),
    ),
    Preset(
        "The crossover",
        _NOTES,
        "A fixed ε pays ε·mean(Δ) a round for ever, and UCB1's cost fades, so in expectation UCB1 overtakes it "
        "well before round 30,000. The notes' table has it still behind there, which is noise from 6 runs.",
        *_regret(
            (
                Figure("ucb:c=2", q.regret_at(30_000), 754.3, 6, deviation=59.7),
                Figure("epsilon-greedy:epsilon=0.1", q.regret_at(30_000), 715.0, 6, deviation=262.4),
                Figure("ucb:c=2", q.regret_at(60_000), 899.6, 6, deviation=71.4),
                Figure("epsilon-greedy:epsilon=0.1", q.regret_at(60_000), 1392.1, 6, deviation=309.5),
            ),
            horizon=60_000, runs=60,
        ),
    ),
    Preset(
        "Five machines",
        "The five-machine chapter. It does not state its options; these are the ones that reproduce its table",
        "Too little exploration loses whole runs, and UCB only swaps “which ε?” for “which c?”.",
        *_regret(
            (
                *_chapter(
                    f"greedy:{_COLD}", 420, 0, 100,
                    remark="Greedy always fails only because ties go to a bad first arm",
                ),
                *_chapter(f"epsilon-greedy:epsilon=0.01,{_COLD}", 182, 36.6, 36.5),
                *_chapter(f"epsilon-greedy:epsilon=0.1,{_COLD}", 55.5, 72.9, 0),
                *_chapter(f"decaying-epsilon:{_COLD}", 55.1, 76.7, 0),
                *_chapter("ucb:c=1,ties=first", 56.1, 71.6, 0),
                *_chapter("ucb:c=4,ties=first", 109.8, remark="The chapter calls this c = 2"),
                *_chapter("optimistic:ties=first", 85.9, 55.5, 42.5),
                *_chapter("thompson", 28, 84.9, 0),
            ),
            means=FIVE_MACHINES, horizon=1000, runs=200,
        ),
    ),
    Preset(
        "A/B test or bandit",
        "Invented click rates of 2%, 3% and 4%",
        "An A/B test pays in full until it ends, and for ever if it ends too soon. Thompson sampling moves "
        "traffic as evidence arrives. UCB1's radius is made for all of [0, 1], and dwarfs gaps this small.",
        Regret(
            policies=policies("explore-then-commit:m=200", "explore-then-commit:m=3000", "thompson", "ucb:c=2"),
            horizon=20_000, runs=100, **ARM_PRESETS["Click rates"],
        ),
    ),
    Preset(
        "Sutton & Barto 2.2: ε",
        _SUTTON.format(2.2),
        "Greedy levels off early. ε = 0.1 finds the best arm soonest, and ε = 0.01 is still climbing at the end.",
        *_regret(
            tuple(
                _recomputed(f"{_EPSILON}{epsilon}", quantity, value)
                for epsilon, *values in [(0, 1.02, 36), (0.01, 1.31, 59), (0.1, 1.37, 80)]
                for quantity, value in zip((q.REWARD_AT_END, q.BEST_AT_END), values, strict=True)
            ),
            measure="reward-now", **_SUTTON_SIZE,
        ),
    ),
    Preset(
        "Sutton & Barto 2.3: optimism",
        _SUTTON.format(2.3),
        "A high first estimate makes greedy try every arm. The spike at round 11 is every run, at once, "
        "returning to the arm that paid most in its first ten pulls.",
        *_regret(
            (
                _recomputed("optimistic:initial=5,step=0.1", q.BEST_AT_END, 86),
                _recomputed("optimistic:initial=5,step=0.1", q.BEST_AT_11, 44),
                _recomputed(f"{_EPSILON}0.1,step=0.1", q.BEST_AT_END, 76),
            ),
            measure="best-now", **_SUTTON_SIZE,
        ),
    ),
    Preset(
        "Sutton & Barto 2.4: UCB",
        _SUTTON.format(2.4),
        "Their c = 2 is c = 4 here. In round 11 all the bonuses are equal, so UCB is greedy for one round: a spike.",
        *_regret(
            (
                _recomputed("ucb:c=4", q.REWARD_AT_END, 1.49),
                _recomputed("ucb:c=4", q.REWARD_AT_11, 1.10),
                _recomputed(f"{_EPSILON}0.1", q.REWARD_AT_END, 1.37),
            ),
            measure="reward-now", **_SUTTON_SIZE,
        ),
    ),
    Preset(
        "Sutton & Barto 2.5: gradient",
        _SUTTON.format(2.5),
        "With means near 4 every reward looks like good news, unless a baseline says what is usual.",
        *_regret(
            (
                _recomputed("gradient:step=0.1", q.BEST_AT_END, 85),
                _recomputed("gradient:step=0.4", q.BEST_AT_END, 74),
                _recomputed("gradient:step=0.1,baseline=none", q.BEST_AT_END, 49),
                _recomputed("gradient:step=0.4,baseline=none", q.BEST_AT_END, 28),
            ),
            measure="best-now", **_SUTTON_SIZE | {"means": (4.0,) * 10},
        ),
    ),
    Preset(
        "Russo et al.: Thompson",
        "Russo et al., A Tutorial on Thompson Sampling, figure 3.1; reference values recomputed from its settings",
        "Thompson sampling ends up almost always on the best arm. Greedy stays wherever its first luck put it.",
        Regret(
            means=(0.9, 0.8, 0.7), policies=policies("thompson", "greedy"), horizon=1000, runs=1000,
            measure="best-now",
        ),
        (_recomputed("thompson", q.REGRET, 11), _recomputed("thompson", q.BEST_AT_END, 98)),
    ),
    Preset(
        "Lattimore & Szepesvári: commit",
        f"After Lattimore and Szepesvári, Bandit Algorithms, figure 7.1, at one gap; {_RECALLED}",
        "A well-chosen m beats UCB, but choosing it takes knowing the gap. UCB comes close without being told.",
        *_regret(
            (
                _recomputed("ucb-delta:delta=auto", q.REGRET, 37),
                *(
                    _recomputed(f"explore-then-commit:m={m}", q.REGRET, value)
                    for m, value in [(25, 50.6), (50, 38.6), (75, 33.8), (100, 32.6)]
                ),
            ),
            horizon=1000, runs=2000, **ARM_PRESETS["Two Gaussian arms"],
        ),
    ),
    Preset(
        "Garivier & Cappé: KL-UCB",
        "Garivier and Cappé 2011, figure 2; reference values recomputed from its settings",
        "Rare rewards vary little. KL-UCB's radius knows that, and Hoeffding's does not.",
        *_regret(
            (_recomputed("kl-ucb", q.REGRET, 114), _recomputed("ucb:c=0.5", q.REGRET, 294)),
            means=(0.1, *[0.05] * 3, *[0.02] * 3, *[0.01] * 3), runs=100,
        ),
    ),
    Preset(
        "Auer et al.: UCB-tuned",
        f"After Auer, Cesa-Bianchi and Fischer 2002; {_RECALLED}",
        "On a log time axis, logarithmic regret is a straight line. Using the variance makes it far flatter.",
        *_regret(
            (_recomputed("ucb:c=2", q.REGRET, 73), _recomputed("ucb-tuned", q.REGRET, 9, share=0.15)),
            means=(0.9, 0.6), horizon=100_000, runs=40, axis="log",
        ),
    ),
    Preset(
        "Which ε, which c?",
        "The five-machine chapter's arms",
        "Both curves are bowls: too little exploration gets stuck, and too much keeps paying.",
        Tuning(),
    ),
    Preset(
        "Sutton & Barto 2.6: parameters",
        _SUTTON.format(2.6),
        "Each policy does best at a middling value. A broad peak matters as much as a high one. "
        "This c is the square of theirs.",
        Tuning(
            policies=policies(f"{_EPSILON}0.1", "gradient", "optimistic:step=0.1", "ucb"),
            sweeps=(
                Sweep("epsilon-greedy", "epsilon", tuple(2.0**k for k in range(-7, -1))),
                Sweep("gradient", "step", tuple(2.0**k for k in range(-5, 3))),
                Sweep("optimistic", "initial", tuple(2.0**k for k in range(-2, 3))),
                Sweep("ucb", "c", tuple(4.0**k for k in range(-4, 3))),
            ),
            measure="reward", **_SUTTON_SIZE,
        ),
        (
            _recomputed(f"{_EPSILON}0.0625", q.REWARD, 1.32),
            _recomputed("gradient:step=0.25", q.REWARD, 1.40),
            _recomputed("optimistic:initial=1,step=0.1", q.REWARD, 1.45),
            _recomputed("ucb:c=1", q.REWARD, 1.48),
        ),
    ),
]  # fmt: skip
