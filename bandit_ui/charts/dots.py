"""Final regret with a dot for each run, in one row for each policy."""

from collections.abc import Callable, Sequence
from functools import cache

import altair as alt
import numpy as np
import pandas as pd
import streamlit as st

from bandit_engine.arrays import Floats
from bandit_ui.charts.theme import (
    Spec,
    by_colour_column,
    draw,
    finished,
    labelled_rules,
    row_names,
    shade,
    source,
    ticks,
)

MOST_DOTS = 200


def dot_chart(
    labels: Sequence[str],
    colours: Sequence[str],
    regrets: Sequence[Floats],
    mark: tuple[str, float] | None = None,
    on_pick: Callable[[int, int], None] | None = None,
) -> None:
    """`on_pick` hears the row and the run that was clicked. Beyond MOST_DOTS, runs are taken evenly by rank."""
    parts = []
    for row, (colour, regret) in enumerate(zip(colours, regrets, strict=True)):
        ranks = np.linspace(0, len(regret) - 1, min(len(regret), MOST_DOTS)).round().astype(int)
        runs = regret.argsort(kind="stable")[ranks]
        jitter = (np.arange(len(runs)) * 0.618) % 1  # the golden ratio keeps neighbours apart
        parts.append(pd.DataFrame(
            {"row": row, "run": runs + 1, "x": regret[runs], "y": 0.22 + 0.56 * jitter - row, "colour": colour}
        ))  # fmt: skip
    frames = {
        "dots": pd.concat(parts),
        "rows": pd.DataFrame({
            "text": labels, "colour": colours, "x": [regret.mean() for regret in regrets],
            "y": 0.5 - np.arange(len(labels)),
        }),
        "mark": pd.DataFrame([mark] if mark else [], columns=["text", "x"]),
    }  # fmt: skip
    description = "Each run's final regret as a dot, in a row for each policy, with a tick at the mean"

    def picked() -> None:
        for dot in st.session_state["dots"].selection["picked"]:
            if on_pick:
                on_pick(int(dot["row"]), int(dot["run"]))

    draw(_spec(len(labels)), frames, description, key="dots", on_select=picked if on_pick else "ignore")


@cache
def _spec(rows: int) -> Spec:
    across = alt.X("x:Q", title="Final regret", axis=ticks())
    up, colour = alt.Y("y:Q", axis=None).scale(domain=[1 - rows, 1], nice=False), by_colour_column()
    dots = (
        source("dots")
        .mark_circle(size=110, opacity=0.6, cursor="pointer")
        .encode(across, up, colour, tooltip=["run:Q", alt.Tooltip("x:Q", title="regret", format=",.1f")])
        .add_params(alt.selection_point("picked", fields=["row", "run"], toggle=False))
    )
    layers = [
        source("rows").mark_tick(color=shade("ink"), thickness=3, size=42, orient="vertical").encode(across, up),
        *labelled_rules("mark", across, strokeWidth=3),
        row_names("rows", up),
        dots,
    ]
    return finished(alt.layer(*layers), max(300, 55 * rows + 60))
