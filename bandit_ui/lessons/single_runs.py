"""Lines, sentences and tables about single runs."""

from dataclasses import replace

import numpy as np

from bandit_engine import Trace
from bandit_engine.statistics import Interval, share_interval
from bandit_ui.charts.lines import Line
from bandit_ui.charts.theme import arm_colours
from bandit_ui.experiments.summary import Summary
from bandit_ui.lessons.curves import visible_points
from bandit_ui.lessons.race import Rows, interval_columns
from bandit_ui.views.words import counted, figure, percent


def mean_line(summary: Summary, measure: str = "mean") -> Line:
    curve = (summary.mean if measure == "mean" else summary.median)["regret"]
    label = f"{measure} of {summary.runs:,}"
    line = Line(label, summary.steps, curve.value, dash=1 if measure == "mean" else 2, width=4.5)
    return line.only(visible_points(summary.steps, log=False))


def run_lines(summary: Summary, count: int) -> list[Line]:
    """The first runs, in the colour of the arm that each settles on. One line for each arm names it."""
    colours, points = arm_colours(summary.gaps), visible_points(summary.steps, log=False, most=25)
    lines, named = [], set()
    for regret, arm in zip(summary.drawn[:count], summary.settled, strict=False):
        label = f"{summary.arm_names[arm]}, " + (f"gap {summary.gaps[arm]:.2g}" if summary.gaps[arm] else "best")
        alike = int((summary.settled[:count] == arm).sum())  # they can lie on top of one another
        label = f"{alike} on {label}"
        line = Line(label * (arm not in named), summary.steps, regret, colours[arm], width=2.5, opacity=0.85)
        lines.append(line.only(points))
        named.add(arm)
    return lines


def in_background(line: Line) -> Line:
    return replace(line, label="", colour="muted", width=1.5, opacity=0.5)


def settling_sentence(summary: Summary) -> str:
    wrong = int((summary.settled_gap > 0).sum())
    share = share_interval(wrong, summary.runs)
    interval = f" (95% interval {percent(share.low)} to {percent(share.high)})" * (summary.runs > 1)
    return (
        f"**{percent(share.value)}** of {counted(summary.runs, 'run')} settle on a wrong arm{interval}. The mean "
        f"curve ends with slope {figure(summary.late['regret'].mean())}, an average over all of them."
    )


def slope_rows(summary: Summary, count: int) -> Rows:
    slopes = (summary.regret - summary.half_regret) / (summary.horizon - summary.horizon // 2)
    return [
        {
            "Run": run + 1,
            "Settles on": summary.arm_names[summary.settled[run]],
            "Gap Δ": summary.settled_gap[run],
            "R(T/2)": summary.half_regret[run],
            "R(T)": summary.regret[run],
            "Slope": slopes[run],
            "R(T) / T": summary.regret[run] / summary.horizon,
        }
        for run in range(min(count, summary.runs))
    ]


def settling_rows(summary: Summary, shares: Interval) -> Rows:
    return [
        {"Arm": summary.arm_names[arm], "Gap Δ": summary.gaps[arm], "Runs, %": 100 * shares.value[arm]}
        | interval_columns(Interval(None, shares.low[arm], shares.high[arm]), summary.runs, scale=100)
        for arm in summary.gaps.argsort(kind="stable")
    ]


def featured_arms(traced: Trace) -> tuple[int, int]:
    """The best arm and the most pulled arm, which may be the same."""
    favourite = int(traced.pulls[-1].argmax())
    return favourite if traced.gaps[favourite] == 0 else int(traced.means.argmax()), favourite


def run_sentence(traced: Trace, run: int) -> str:
    best, favourite = featured_arms(traced)
    last, pulls = traced.steps[-1], traced.pulls[-1]
    opening = (
        f"Run {run:,} gives {percent(pulls[favourite] / last.t)} of its pulls to **a{favourite + 1}**, "
        f"and ends with regret {figure(traced.regret[-1])}. "
    )
    if best == favourite:
        return opening + "That is a best arm."
    if not last.pulls[best]:
        return opening + f"The best arm, **a{best + 1}**, has no estimate yet."
    return opening + (
        f"The best arm, **a{best + 1}**, gets {counted(int(pulls[best]), 'pull')}: its estimate stands at "
        f"{figure(last.estimates[best])}, against a true mean of {figure(traced.means[best])}."
    )


def estimate_rows(traced: Trace) -> Rows:
    last = traced.steps[-1]
    return [
        {
            "Arm": f"a{arm + 1}",
            "True mean": traced.means[arm],
            "Estimate": last.estimates[arm] if last.pulls[arm] else None,
            "Pulls": last.pulls[arm],
        }
        for arm in np.argsort(traced.gaps, kind="stable")
    ]
