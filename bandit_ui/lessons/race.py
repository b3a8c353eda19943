"""Sentences and tables that compare policies. Each is computed from the results that it describes."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from bandit_engine import Bandit, Policy
from bandit_engine.guarantees import pull_bound
from bandit_engine.statistics import Interval, paired_lead
from bandit_ui.experiments.summary import Summary
from bandit_ui.views.words import counted, figure, span

Field = Mapping[str, Summary]  # by label
Rows = list[dict[str, Any]]


def duel(field: Field, one: str, other: str) -> str:
    """Who has less regret at the horizon, judged on the differences between runs with the same luck."""
    ahead, behind = sorted((one, other), key=lambda label: field[label].regret.mean())
    ours, theirs = field[ahead].regret, field[behind].regret
    lead, clear = paired_lead(ours, theirs)
    scores = f"{figure(ours.mean())} against {figure(theirs.mean())}"
    if np.allclose(ours, theirs, rtol=1e-9, atol=0):
        return f"**{ahead}** and **{behind}** are level, with regret {figure(ours.mean())}."
    if len(ours) == 1:
        return f"**{ahead}** has less regret than **{behind}** in this run, {scores}, but one run proves nothing."
    difference = f"paired difference {figure(lead.value)}, 95% interval {span(lead)}"
    if clear:
        return f"**{ahead}** is ahead of **{behind}**: mean regret {scores} ({difference})."
    return f"**{ahead}** and **{behind}** are too close to call: mean regret {scores} ({difference})."


def verdict(field: Field) -> str:
    ranked = sorted(field, key=lambda label: field[label].regret.mean())
    first = field[ranked[0]]
    opening = f"After {counted(first.horizon, 'round')}, "
    if len(ranked) == 1:
        return f"{opening}**{ranked[0]}** has a mean regret of {figure(first.regret.mean())}."
    return opening + duel(field, *ranked[:2])


def band_note(runs: int, band: str = "mean") -> str:
    if runs == 1:
        return "One run, so there is no interval."
    if band == "mean":
        return f"Lines are means of {runs:,} runs; bands are 95% intervals for those means."
    return f"Lines are medians of {runs:,} runs; bands hold the middle 80% of the runs."


def interval_columns(interval: Interval, samples: int, scale: float = 1) -> dict[str, float | None]:
    low, high = (scale * float(end) if samples > 1 else None for end in (interval.low, interval.high))
    return {"95% low": low, "95% high": high}


def summary_rows(field: Field) -> Rows:
    return [
        {
            "Policy": label,
            "Final regret": summary.at("regret").value,
            **interval_columns(summary.at("regret"), summary.runs),
            "Median": float(np.median(summary.regret)),
            "Best arm so far, %": 100 * summary.at("best").value,
            "Lost runs, %": 100 * summary.lost.mean(),
        }
        for label, summary in field.items()
    ]


def checkpoint_rows(field: Field) -> Rows:
    return [
        {"Policy": label}
        | {f"R({t:,})": s.at("regret", t).value for t in (s.horizon // k for k in (20, 10, 4, 2, 1)) if t}
        for label, s in field.items()
    ]


def growth_rows(field: Field) -> Rows:
    return [
        {
            "Policy": label,
            "R(T) / R(T/2)": s.regret.mean() / s.half_regret.mean() if s.half_regret.any() else None,
            "R(T) / T": s.regret.mean() / s.horizon,
            "Suboptimal pulls, %": 100 * (1 - s.at("best").value),
            "Σ N·Δ": s.arm_regret.sum(),
            "R(T), summed by round": s.regret.mean(),
        }
        for label, s in field.items()
    ]


def pull_rows(field: Field) -> Rows:
    first = next(iter(field.values()))
    return [
        {"Arm": name, "Gap Δ": first.gaps[arm]} | {label: s.pulls[arm] for label, s in field.items()}
        for arm, name in enumerate(first.arm_names)
    ]


def pull_bound_rows(bandit: Bandit, policy: Policy, summary: Summary) -> Rows:
    """Empty unless a theorem bounds this policy's pulls."""
    if (bounds := pull_bound(bandit, policy, summary.horizon)) is None:
        return []
    return [
        {
            "Arm": summary.arm_names[arm],
            "Gap Δ": summary.gaps[arm],
            "Mean pulls": summary.pulls[arm],
            "Bound": bounds[arm],
            "Says anything?": "yes" if bounds[arm] < summary.horizon else "no: it is above T",
        }
        for arm in np.flatnonzero(summary.gaps > 0)
    ]
