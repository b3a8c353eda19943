"""Bars for each arm, in one row for each policy or quantity."""

from functools import lru_cache

import altair as alt
import numpy as np

from bandit_ui.components.charts.theme import (
    Drawing,
    Spec,
    by_colour_column,
    colour_column,
    finished,
    row_name_columns,
    row_names,
    shade,
    source,
)
from bandit_ui.views.charts import BarChart, BarRow
from bandit_ui.views.colours import INK, Colour

_ROW_PIXELS = 54
_VALUE_PIXELS = 20
_AXIS_PIXELS = 70


def bars_drawing(chart: BarChart) -> Drawing:
    rows, order = chart.rows, np.argsort(chart.gaps, kind="stable")
    height = max(chart.height, _ROW_PIXELS * len(rows) + _AXIS_PIXELS)
    tallest = 1 - _VALUE_PIXELS * len(rows) / (height - _AXIS_PIXELS)  # of a row, which leaves room for the value
    values = np.array([row.values[order] for row in rows])
    bases = np.repeat(-np.arange(len(rows), dtype=float), len(order))
    bars = {
        "row": [row.label for row in rows for _ in order],
        "arm": [f"{chart.arm_names[arm]}|{chart.gaps[arm]:.2g}" for _ in rows for arm in order],
        "name": [chart.arm_names[arm] for _ in rows for arm in order],
        "text": [row.texts[arm] for row in rows for arm in order],
        "colour": colour_column(_colour(row, arm) for row in rows for arm in order),
        "place": np.tile(np.arange(len(order), dtype=np.int32), len(rows)),
        "base": bases,
        "top": bases + tallest * values.ravel() / (values.max() or 1),
    }
    labels = {
        **row_name_columns(row.label for row in rows),
        "top": 0.3 - np.arange(len(rows)),
        "colour": colour_column(row.colours if isinstance(row.colours, Colour) else INK for row in rows),
    }
    return Drawing(_spec(len(rows), height, chart.axis_title), {"bars": bars, "labels": labels})


def _colour(row: BarRow, arm: int) -> Colour:
    return row.colours if isinstance(row.colours, Colour) else row.colours[arm]


@lru_cache(maxsize=64)
def _spec(rows: int, height: int, title: str) -> Spec:
    across = alt.X("arm:N", sort=alt.EncodingSortField("place", "min"), title=title).axis(
        labelAngle=0, labelExpr="split(datum.value, '|')", labelOverlap=True, labelSeparation=2
    )
    up = alt.Y("top:Q", axis=None).scale(domain=[1 - rows, 1], nice=False)
    tooltip = [alt.Tooltip("name:N", title="Arm"), alt.Tooltip("text:N", title="Value")]
    bars = source("bars").mark_bar(cornerRadius=0).encode(across, up, by_colour_column(), y2="base", tooltip=tooltip)
    values = source("bars").mark_text(
        baseline="bottom",
        dy=-1,
        color=shade(INK),
        fontSize=alt.ExprRef("phone ? 11 : 15"),
        opacity=alt.ExprRef("bandwidth('x') > length(datum.text) * (phone ? 6 : 8) ? 1 : 0"),  # where it fits
    )
    return finished(alt.layer(bars, values.encode(across, up, text="text:N"), row_names("labels", up)), height)
