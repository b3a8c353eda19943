"""The distribution of a sample mean, with its tails shaded."""

from functools import cache

import altair as alt
import numpy as np
import pandas as pd

from bandit_engine.tails import BernoulliTail, Tail
from bandit_ui.charts.theme import Spec, by_colour_column, draw, finished, labelled_rules, source, ticks


def distribution_chart(tail: Tail) -> None:
    values, heights, in_tail = tail.distribution()
    half = 0.45 * (np.diff(values).min() if len(values) > 1 else 1 / tail.n)
    bars = pd.DataFrame({
        "x": values - half, "x2": values + half, "y": heights, "colour": np.where(in_tail, "accent", "muted"),
    })  # fmt: skip
    edges = {"μ − ε": tail.mean - tail.epsilon, "μ + ε": tail.mean + tail.epsilon}
    marks = pd.DataFrame(list(edges.items())[-tail.sides :], columns=["text", "x"])
    title = "Probability" if isinstance(tail, BernoulliTail) else "Density"
    draw(_spec(title), {"bars": bars, "marks": marks}, "The sample mean's distribution, with its tails shaded")


@cache
def _spec(title: str) -> Spec:
    across = alt.X("x:Q", title="Sample mean", axis=ticks()).scale(zero=False, nice=False)
    up = alt.Y("y:Q", title=title, axis=ticks())
    layers = [
        source("bars").mark_rect().encode(across, up, by_colour_column(), x2="x2", y2=alt.datum(0)),
        *labelled_rules("marks", across, "ink", strokeDash=[6, 4]),
    ]
    return finished(alt.layer(*layers), 340)
