"""The radius over t and n, both on log axes."""

from collections.abc import Callable
from functools import cache

import altair as alt
import numpy as np
import pandas as pd

from bandit_engine.arrays import Floats
from bandit_engine.parameters import ladder
from bandit_ui.charts.theme import Spec, draw, finished, shade, source

_GRID = np.array(ladder(1, 10**6, (1, 3)))
_EDGES = np.concatenate([[3**-0.5], np.sqrt(_GRID[:-1] * _GRID[1:]), [10**6 * 3**0.5]])


def heatmap_chart(radius: Callable[[float, Floats], Floats], t: int, n: int) -> None:
    row, column = (index.ravel() for index in np.indices((len(_GRID), len(_GRID))))
    radii = np.concatenate([radius(round_, _GRID) for round_ in _GRID])
    possible = column <= row
    cells = pd.DataFrame({
        "n": _EDGES[column], "n2": _EDGES[column + 1], "t": _EDGES[row], "t2": _EDGES[row + 1],
        "mid_n": _GRID[column], "mid_t": _GRID[row], "radius": radii.clip(1e-3),
        "kind": np.where(possible, np.where(radii > 1, "wide", "narrow"), "impossible"),
        "text": np.where(possible, [f"{r:.0f}" if r >= 100 else f"{r:.2g}" for r in radii], "×"),
    })  # fmt: skip
    chosen = pd.DataFrame({"n": [n / 3**0.5], "n2": [n * 3**0.5], "t": [t / 3**0.5], "t2": [t * 3**0.5]})
    draw(_spec(), {"cells": cells, "chosen": chosen}, "The radius for each round t and number of pulls n")


@cache
def _spec() -> Spec:
    def position(channel: type[alt.X] | type[alt.Y], field: str, title: str) -> alt.X | alt.Y:
        ticks = [10**power for power in range(7)]
        scale = alt.Scale(type="log", nice=False, domain=[_EDGES[0], _EDGES[-1]])
        return channel(f"{field}:Q", title=title, scale=scale, axis=alt.Axis(values=ticks, format="~s", grid=False))

    box = {"x": position(alt.X, "n", "Pulls n"), "y": position(alt.Y, "t", "Round t"), "x2": "n2", "y2": "t2"}
    middle = {"x": position(alt.X, "mid_n", "Pulls n"), "y": position(alt.Y, "mid_t", "Round t")}
    greys = alt.Color("radius:Q", legend=None).scale(type="log", domain=[1e-3, 1], range=["#F2F5FA", "#7F97BD"])
    cells = source("cells")
    layers = [
        cells.transform_filter("datum.kind == 'narrow'").mark_rect().encode(greys, **box),
        cells.transform_filter("datum.kind == 'wide'").mark_rect(color="#FFB3CE").encode(**box),
        cells.mark_text(
            fontSize=alt.ExprRef("phone ? 9 : 16"),
            color=alt.ExprRef("datum.kind == 'impossible' ? '#8A8F9B' : '#11131A'"),
        )
        .transform_calculate(shown="phone ? substring(replace(datum.text, '0.', '.'), 0, 4) : datum.text")
        .encode(text="shown:N", **middle),
        source("chosen").mark_rect(filled=False, stroke=shade("accent"), strokeWidth=4).encode(**box),
    ]
    return finished(alt.layer(*layers))
