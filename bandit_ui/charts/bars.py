"""Bars for each arm, in one row for each policy or quantity."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import altair as alt
import numpy as np
import pandas as pd

from bandit_engine.arrays import Floats
from bandit_ui.charts.theme import Spec, by_colour_column, draw, finished, row_names, shade, source

_VALUE_PIXELS = 20


@dataclass(frozen=True)
class BarRow:
    label: str
    values: Floats
    texts: Sequence[str]
    colour: str | Sequence[str]


def bar_chart(
    rows: Sequence[BarRow], arm_names: Sequence[str], gaps: Floats, description: str, height: int = 380
) -> None:
    """All rows share one scale. Arms go from best to worst."""
    top = max(row.values.max() for row in rows) or 1
    height = max(height, 54 * len(rows) + 70)
    tallest = 1 - _VALUE_PIXELS * len(rows) / (height - 70)  # of a row, which leaves room for the value
    names = [f"{name}|{gap:.2g}" for name, gap in zip(arm_names, gaps, strict=True)]
    bars = pd.concat(
        pd.DataFrame({
            "row": row.label, "arm": names, "text": row.texts, "colour": row.colour,
            "base": -i, "top": -i + tallest * row.values / top,
        }).iloc[np.argsort(gaps, kind="stable")]
        for i, row in enumerate(rows)
    )  # fmt: skip
    labels = pd.DataFrame({
        "text": [row.label for row in rows],
        "top": 0.2 - np.arange(len(rows)),
        "colour": [row.colour if isinstance(row.colour, str) else "ink" for row in rows],
    })  # fmt: skip
    draw(_spec(len(rows), height), {"bars": bars, "labels": labels}, description)


@cache
def _spec(rows: int, height: int) -> Spec:
    across = alt.X("arm:N", sort=None, title="Arm and its gap, best first").axis(
        labelAngle=0, labelExpr="split(datum.value, '|')", labelOverlap=True, labelSeparation=2
    )
    up = alt.Y("top:Q", axis=None).scale(domain=[1 - rows, 1], nice=False)
    colour = by_colour_column()
    bars = source("bars").mark_bar(cornerRadius=0).encode(across, up, colour, y2="base", tooltip=["row:N", "text:N"])
    values = (
        source("bars")
        .mark_text(
            baseline="bottom", dy=-1, color=shade("ink"),
            fontSize=alt.ExprRef("phone ? 10 : 15"), opacity=alt.ExprRef("bandwidth('x') > (phone ? 22 : 34) ? 1 : 0"),
        )
        .encode(across, up, text="text:N")
    )  # fmt: skip
    return finished(alt.layer(bars, values, row_names("labels", up)), height)
