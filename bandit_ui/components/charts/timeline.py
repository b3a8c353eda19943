"""Which arm one run pulled when."""

from functools import cache

import altair as alt
import numpy as np

from bandit_ui.components.charts.theme import Drawing, Spec, by_colour_column, colour_column, finished, source, ticks
from bandit_ui.views.charts import Timeline


def timeline_drawing(chart: Timeline) -> Drawing:
    # Equal neighbours become one cell, since thin ones side by side would show as stripes.
    firsts = np.flatnonzero(np.diff(chart.shares, axis=0, prepend=-1).any(axis=1))
    edges, shares = np.append(chart.edges[firsts], chart.edges[-1]), chart.shares[firsts]
    cell, arm = shares.nonzero()
    cells = {
        "from": edges[cell],
        "to": edges[cell + 1],
        "arm": np.array(chart.arm_names)[arm],
        "share": shares[cell, arm],
        "colour": np.array(colour_column(chart.colours))[arm],
    }
    return Drawing(_spec(chart.height), {"cells": cells, "arms": {"arm": chart.arm_names}})


@cache
def _spec(height: int) -> Spec:
    across = alt.X("from:Q", title="Round t", axis=ticks(log=True)).scale(type="log", nice=False)
    down = alt.Y("arm:N", sort=None, title="Arm pulled").axis(labelOverlap=True)
    opacity = alt.Opacity("share:Q", legend=None).scale(domain=[0, 1], range=[0.25, 1])
    order = source("arms").mark_point(opacity=0).encode(down)  # fixes the rows' order, pulled or not
    cells = source("cells").mark_rect().encode(across, down, by_colour_column(), opacity, x2="to")
    return finished(alt.layer(order, cells), height)
