"""Policies' curves as lines for a chart."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bandit_engine import Policy
from bandit_engine.arrays import Ints
from bandit_ui.charts.lines import Line
from bandit_ui.charts.theme import dashes, policy_colour
from bandit_ui.experiments.labels import policy_labels
from bandit_ui.experiments.summary import Summary
from bandit_ui.views.words import figure

_RUNAWAY = 3  # a curve this many times above the next would flatten all the others


def visible_points(steps: np.ndarray, log: bool, most: int = 49) -> Ints:
    """The checkpoints nearest to evenly spaced places on the axis. More would only slow the browser."""
    places = np.log(steps) if log else steps
    wanted = np.linspace(places[0], places[-1], most)
    return np.unique(np.abs(places[:, None] - wanted).argmin(axis=0))


def policy_lines(
    policies: Sequence[Policy],
    summaries: Sequence[Summary],
    measure: str = "regret",
    band: str = "mean",
    log: bool = False,
) -> list[Line]:
    colours = [policy_colour(policy) for policy in policies]
    lines = []
    for label, colour, dash, summary in zip(policy_labels(policies), colours, dashes(colours), summaries, strict=True):
        curve = (summary.mean if band == "mean" else summary.median)[measure]
        points = visible_points(summary.steps, log)
        if measure != "regret":
            points = np.union1d(points, np.flatnonzero(summary.steps <= 20))  # where the spikes are
        lines.append(Line(label, summary.steps, curve.value, colour, curve.low, curve.high, dash).only(points))
    return lines


def without_runaway(lines: Sequence[Line], faint: Sequence[Line]) -> list[Line]:
    """Cut rising curves off at a ceiling if one ends far above the rest, and say in its label where it ends."""
    ends = sorted(line.y[-1] for line in lines)
    if len(ends) < 3 or ends[-2] <= 0 or ends[-1] < _RUNAWAY * ends[-2]:
        return [*faint, *lines]
    bands = max(line.high[-1] for line in lines if line.y[-1] < ends[-1])
    ceiling = np.clip(bands, 1.25 * ends[-2], 2 * ends[-2])
    return [_under(line, ceiling) for line in (*faint, *lines)]


def _under(line: Line, ceiling: float) -> Line:
    if line.y[-1] > ceiling:
        label = line.label and f"{line.label}, on to {figure(line.y[-1])}"
        leaves_at = np.interp(ceiling, line.y, line.x)
        line = line.only(slice(int((line.y <= ceiling).sum()) + 1))
        line = replace(line, label=label, x=np.minimum(line.x, leaves_at), y=np.minimum(line.y, ceiling))
    if line.low is None:
        return line
    return replace(line, low=np.minimum(line.low, ceiling), high=np.minimum(line.high, ceiling))
