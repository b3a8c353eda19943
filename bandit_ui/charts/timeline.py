"""Which arm one run pulled when."""

from collections.abc import Sequence
from functools import cache

import altair as alt
import numpy as np
import pandas as pd

from bandit_engine import Trace
from bandit_ui.charts.theme import Spec, arm_colours, by_colour_column, draw, finished, source, ticks


def timeline_chart(traced: Trace, names: Sequence[str]) -> None:
    """A cell spans the rounds between two checkpoints, and is darker the more of them the arm took."""
    ends = traced.rounds
    starts = np.concatenate([[0], ends[:-1]])
    shares = np.diff(traced.pulls, axis=0, prepend=0) / (ends - starts)[:, None]
    # Equal neighbours become one cell, since thin ones side by side would show as stripes.
    first = np.flatnonzero(np.diff(shares, axis=0, prepend=-1).any(axis=1))
    edges, shares = np.append(starts[first], ends[-1]) + 1, shares[first]
    point, arm = shares.nonzero()
    cells = pd.DataFrame({
        "from": edges[point], "to": edges[point + 1], "arm": np.array(names)[arm],
        "share": shares[point, arm], "colour": np.array(arm_colours(traced.gaps))[arm],
    })  # fmt: skip
    arms = pd.DataFrame({"arm": np.array(names)[traced.gaps.argsort(kind="stable")]})
    draw(_spec(), {"cells": cells, "arms": arms}, "The arm that this run pulled in each round, best arm on top")


@cache
def _spec() -> Spec:
    down = alt.Y("arm:N", sort=None, title="Arm pulled").axis(labelOverlap=True)
    order = source("arms").mark_point(opacity=0).encode(down)  # fixes the rows' order, pulled or not
    cells = source("cells").mark_rect().encode(
        alt.X("from:Q", title="Round t", axis=ticks(log=True)).scale(type="log", nice=False),
        down,
        by_colour_column(),
        alt.Opacity("share:Q", legend=None).scale(domain=[0, 1], range=[0.25, 1]),
        x2="to",
    )  # fmt: skip
    return finished(alt.layer(order, cells), 270)
