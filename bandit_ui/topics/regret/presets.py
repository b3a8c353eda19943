"""The races from the course's two texts. Those from other books and papers are in `literature.py`."""

from dataclasses import replace

from bandit_ui.experiments import published
from bandit_ui.experiments.arm_controls import ARM_PRESETS
from bandit_ui.experiments.presets import Preset
from bandit_ui.experiments.published import BEST, COURSE_NOTES, LOST, REGRET, Figure
from bandit_ui.experiments.settings import FIVE_MACHINES, policies
from bandit_ui.experiments.summary import Summary
from bandit_ui.topics.regret.literature import LITERATURE, MEAN_CURVES, race_of, regret
from bandit_ui.topics.regret.settings import Regret

_COLD = "start=none,ties=first"
# Doubling the horizon multiplies a straight line by 2, and √t by 1.41.
_NEARLY_STRAIGHT = 1.55
_BENT = 1.45


def _growth(summary: Summary) -> float:
    """2 for a straight line, and less for one that bends."""
    return regret(summary) / max(summary.half_regret.mean(), 1e-9)


def _chapter_row(policy: str, *values: float, remark: str = "") -> list[Figure]:
    first, *rest = (Figure(policy, *pair, runs=200) for pair in zip((REGRET, BEST, LOST), values, strict=False))
    return [replace(first, remark=remark), *rest]


TEN_ARMS_RACE = Preset(
    "Ten arms",
    COURSE_NOTES,
    Regret(),
    "Greedy and ε = 0.1 grow in nearly straight lines, while UCB and Thompson bend. The better guarantee need not "
    "win yet: at this horizon ε = 0.1 has less expected regret than UCB1.",
    lambda greedy, _, epsilon, ucb, thompson, __: (
        regret(epsilon) < regret(ucb)
        and min(_growth(greedy), _growth(epsilon)) > _NEARLY_STRAIGHT
        and max(_growth(ucb), _growth(thompson)) < _BENT
    ),
    (
        Figure("greedy", REGRET, 738.5, 15, deviation=808.7),
        Figure("epsilon-greedy:epsilon=0.01", REGRET, 355.9, 15, deviation=370.1),
        Figure("epsilon-greedy:epsilon=0.1", REGRET, 266.7, 15, deviation=155.2),
        Figure("ucb:c=2", REGRET, 508.2, 15, deviation=39.8),
        Figure("thompson", REGRET, 142.0, 15, deviation=42.9),
        Figure(
            "lcb:pick=lowest",
            REGRET,
            3997.5,
            15,
            deviation=33.0,
            remark="The source calls this the highest lower bound, but its program takes the lowest",
        ),
    ),
    drawn_as=(*MEAN_CURVES, "axis"),
)

_CROSSOVER = (
    Figure("ucb:c=2", published.regret_at(30_000), 754.3, 6, deviation=59.7),
    Figure("epsilon-greedy:epsilon=0.1", published.regret_at(30_000), 715.0, 6, deviation=262.4),
    Figure("ucb:c=2", published.regret_at(60_000), 899.6, 6, deviation=71.4),
    Figure("epsilon-greedy:epsilon=0.1", published.regret_at(60_000), 1392.1, 6, deviation=309.5),
)
_FIVE_MACHINES = (
    *_chapter_row(f"greedy:{_COLD}", 420, 0, 100, remark="Greedy always fails only because ties go to a bad first arm"),
    *_chapter_row(f"epsilon-greedy:epsilon=0.01,{_COLD}", 182, 36.6, 36.5),
    *_chapter_row(f"epsilon-greedy:epsilon=0.1,{_COLD}", 55.5, 72.9, 0),
    *_chapter_row(f"decaying-epsilon:{_COLD}", 55.1, 76.7, 0),
    *_chapter_row("ucb:c=1,ties=first", 56.1, 71.6, 0),
    *_chapter_row("ucb:c=4,ties=first", 109.8, remark="The source calls this c = 2"),
    *_chapter_row("optimistic:ties=first", 85.9, 55.5, 42.5),
    *_chapter_row("thompson", 28, 84.9, 0),
)

PRESETS = [
    TEN_ARMS_RACE,
    Preset(
        "The crossover",
        COURSE_NOTES,
        race_of(_CROSSOVER, horizon=60_000, runs=60),
        "A fixed ε pays ε·mean(Δ) a round for ever, and UCB1's cost fades, so UCB1 overtakes it before round 30,000.",
        lambda ucb, epsilon: (
            ucb.at("regret", 10_000).value > epsilon.at("regret", 10_000).value
            and ucb.at("regret", 30_000).value < epsilon.at("regret", 30_000).value
        ),
        _CROSSOVER,
        drawn_as=MEAN_CURVES,
    ),
    Preset(
        "Five machines",
        "a textbook chapter on five slot machines. It does not state its options; these reproduce its table",
        race_of(_FIVE_MACHINES, means=FIVE_MACHINES, horizon=1000, runs=200),
        "Too little exploration loses whole runs, and UCB only swaps “which ε?” for “which c?”.",
        lambda _, small, large, __, c1, c4, *___: (
            small.lost.mean() > 0.2 > large.lost.mean() and regret(c4) > 1.5 * regret(c1)
        ),
        _FIVE_MACHINES,
        drawn_as=MEAN_CURVES,
    ),
    Preset(
        "A/B test or bandit",
        "invented click rates of 2%, 3% and 4%",
        Regret(
            policies=policies("explore-then-commit:m=200", "explore-then-commit:m=3000", "thompson", "ucb:c=2"),
            horizon=20_000,
            runs=100,
            **ARM_PRESETS["Click rates"],
        ),
        "An A/B test pays in full until it ends, and for ever if it ends too soon. Thompson sampling moves "
        "traffic as evidence arrives. UCB1's radius is made for all of [0, 1], and dwarfs gaps this small.",
        lambda short, long, thompson, ucb: (
            short.lost.any() and regret(thompson) < min(regret(short), regret(long)) and regret(ucb) > regret(long)
        ),
        drawn_as=MEAN_CURVES,
    ),
    *LITERATURE,
]
