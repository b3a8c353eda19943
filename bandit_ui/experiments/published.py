"""Published figures beside ours, with an account of each difference."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from bandit_engine import Policy, parse_policy
from bandit_engine.arrays import Floats
from bandit_ui.experiments.labels import policy_labels
from bandit_ui.experiments.summary import Summary
from bandit_ui.views.blocks import Block, Caption, Fold
from bandit_ui.views.tables import Column, Table

COURSE_NOTES = "a set of lecture notes on Stanford CS234, lecture 9"
SUTTON_BARTO = "Sutton and Barto, Reinforcement Learning: An Introduction"
NOISE = "Sampling noise"
UNEXPLAINED = "More than noise explains; try more runs"


@dataclass(frozen=True)
class Quantity:
    title: str
    measure: Callable[[Summary], tuple[float, float]]  # our value, and its standard error times √runs
    is_share: bool = False  # of runs, whose noise follows from the share itself


def _at(measure: str, title: str, t: int | None = None, scale: float = 1) -> Quantity:
    return Quantity(title, lambda s: (scale * s.at(measure, t).value, scale * s.deviation[measure][s.point(t)]))


def _of_runs(title: str, values: Callable[[Summary], Any], is_share: bool = False) -> Quantity:
    return Quantity(title, lambda s: (values(s).mean(), values(s).std(ddof=min(1, s.runs - 1))), is_share)


def _median(regret: Floats) -> tuple[float, float]:
    """A median's standard error is the width of the quantiles ½ ± 1/√runs, over 4."""
    reach = min(0.5, 1 / math.sqrt(len(regret)))
    low, middle, high = np.quantile(regret, [0.5 - reach, 0.5, 0.5 + reach])
    return middle, (high - low) / 4 / reach


def regret_at(t: int) -> Quantity:
    return _at("regret", f"regret at {t:,}", t)


REGRET = _at("regret", "regret")
MEDIAN = Quantity("median regret", lambda s: _median(s.regret))
RATE = _at("rate", "R(T)/T")
REWARD = _at("reward", "reward, all rounds")
BEST = _at("best", "best arm, %", scale=100)
BEST_AT_END = _of_runs("best arm, last tenth, %", lambda s: 100 * s.late["best"])
BEST_AT_11 = _at("best-now", "best arm in round 11, %", 11, 100)
REWARD_AT_END = _of_runs("reward, last tenth", lambda s: s.late["reward"])
REWARD_AT_11 = _at("reward-now", "reward in round 11", 11)
LOST = _of_runs("lost runs, %", lambda s: 100.0 * s.lost, is_share=True)
WRONG = _of_runs("ends on a wrong arm, %", lambda s: 100.0 * (s.settled_gap > 0), is_share=True)


@dataclass(frozen=True)
class Figure:
    """A figure that a source prints, or else one recomputed from its settings by a much larger simulation."""

    policy: str
    quantity: Quantity
    value: float
    runs: int | None = None  # behind a printed figure; a recomputed one has a tolerance in its place
    tolerance: float = 0
    remark: str = ""
    deviation: float = 0  # of one run, from 20,000 or more: a few runs of ours often understate it


def recomputed(policy: str, quantity: Quantity, value: float, share: float = 0.05) -> Figure:
    """With the tolerance that such a value is good to: a share of a regret, 0.03 of a reward, or 2 points."""
    if quantity is REGRET:
        return Figure(policy, quantity, value, tolerance=share * value)
    return Figure(policy, quantity, value, tolerance=0.03 if quantity in (REWARD, REWARD_AT_END, REWARD_AT_11) else 2)


def account(figure: Figure, summary: Summary) -> str:
    ours, deviation = figure.quantity.measure(summary)
    if figure.quantity.is_share:
        share = (ours * summary.runs + figure.value * (figure.runs or 0)) / (summary.runs + (figure.runs or 0))
        deviation = math.sqrt(share * (100 - share))
    deviation = max(deviation, figure.deviation)
    difference = abs(ours - figure.value)
    their_variance = deviation**2 / figure.runs if figure.runs else 0
    if difference <= figure.tolerance + 1e-9 * abs(figure.value):
        return "Agrees"
    if summary.runs == 1:
        return "One run cannot tell"
    if difference <= 3 * math.sqrt(their_variance):
        return f"{NOISE} in {figure.runs} runs"
    if difference <= figure.tolerance + 3 * math.sqrt(their_variance + deviation**2 / summary.runs):
        return f"{NOISE}, counting our {summary.runs:,} runs"
    return UNEXPLAINED


def comparison(figures: Sequence[Figure], summaries: Mapping[Policy, Summary], source: str) -> list[Block]:
    """A fold with a row for each figure whose policy was simulated, or nothing if none was."""
    labels = dict(zip(summaries, policy_labels(list(summaries)), strict=True))
    rows = [(figure, policy) for figure in figures if (policy := parse_policy(figure.policy)) in summaries]
    if not rows:
        return []
    if rows[0][0].runs:
        title, heading, note = "Printed figures beside ours", "Printed", ""
    else:
        title, heading = "Recomputed values beside ours", "Recomputed"
        note = "The source does not print these values. They come from a much larger simulation of its settings."
    accounts = [[account(figure, summaries[policy]), figure.remark] for figure, policy in rows]
    columns = {
        "policy": Column("Policy", (labels[policy] for _, policy in rows)),
        "quantity": Column("Quantity", (figure.quantity.title for figure, _ in rows)),
        "theirs": Column(heading, (figure.value for figure, _ in rows)),
        "ours": Column("Ours", (figure.quantity.measure(summaries[policy])[0] for figure, policy in rows)),
        "account": Column("The difference", (". ".join(filter(None, parts)) for parts in accounts)),
    }
    return [Fold([Caption(f"Source: {source}."), Table(title, columns, note)], "Compare with the source")]
