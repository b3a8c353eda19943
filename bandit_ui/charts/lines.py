"""Lines with bands, points and labels at their ends: the chart that most pages use."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import altair as alt
import numpy as np

from bandit_engine.arrays import Floats
from bandit_ui.charts.theme import (
    HEIGHT,
    LABEL,
    Columns,
    Spec,
    by_colour_column,
    draw,
    finished,
    labelled_rules,
    source,
    ticks,
)

_DASHES = [[1, 0], [9, 5], [2, 4], [12, 4, 2, 4], [5, 3], [16, 6], [2, 8], [9, 4, 2, 4, 2, 4]]
_LABEL_PIXELS = 19
_MARGIN_PIXELS = 75


@dataclass(frozen=True)
class Line:
    label: str
    x: Any
    y: Any
    colour: str = "ink"
    low: Any = None
    high: Any = None
    dash: int = 0
    width: float = 3.5  # 0 leaves only the points
    opacity: float = 1
    points: int = 0  # their area in pixels; with points, the interval is a whisker and not a band

    def faint(self) -> "Line":
        return replace(self, label="", low=None, high=None, opacity=0.35, width=2.5, points=0)

    def only(self, keep: Any) -> "Line":
        columns = {name: getattr(self, name) for name in ("x", "y", "low", "high")}
        return replace(self, **{name: np.asarray(v)[keep] for name, v in columns.items() if v is not None})


@dataclass(frozen=True)
class Axis:
    title: str
    log: bool = False
    percent: bool = False
    zero: bool = True


ROUNDS = Axis("Round t")


def line_chart(
    lines: Sequence[Line],
    x: Axis,
    y: Axis,
    description: str,
    marks: Mapping[str, float] | None = None,
    height: int = HEIGHT,
) -> None:
    """`marks` are labelled vertical rules. Values that an axis cannot show, such as 0 on a log axis, are left out."""
    lines = [line.only(_drawable(line.x, x) & _drawable(line.y, y)) for line in lines]
    lines = [line for line in lines if len(line.x)]
    lines = [replace(line, points=90) if len(line.x) == 1 and not line.points else line for line in lines]
    if lines and np.ptp(np.concatenate([line.y for line in lines])) == 0:  # flat data would leave the axis no height
        lines.append(Line("", lines[0].x[[0, -1]], lines[0].y[0] + np.arange(2), opacity=0))
    if y.log and lines:
        floor = min(line.y.min() for line in lines)
        lines = [line if line.low is None else replace(line, low=line.low.clip(floor)) for line in lines]
    frames = {
        "lines": _columns([line for line in lines if line.width or not line.points], "dash", "width", "opacity"),
        "points": _columns([line for line in lines if line.points], "label", "points"),
        "labels": _labels(lines, y, height),
        "marks": {"x": np.array(list((marks or {}).values()), float), "text": list(marks or {})},
    }
    always = ("lines",) if marks is None else ("lines", "marks")  # a layer that comes and goes rebuilds the chart
    used = {name: columns for name, columns in frames.items() if name in always or len(columns["x"])}
    draw(_spec(x, y, height, tuple(used), "low" in frames["lines"]), used, description)


def _drawable(values: Any, axis: Axis) -> Any:
    return np.isfinite(values) & (np.asarray(values) > (0 if axis.log else -np.inf))


def _columns(lines: Sequence[Line], *styles: str) -> Columns:
    sizes = [len(line.x) for line in lines]
    columns: Columns = {"series": np.repeat(np.arange(len(lines), dtype=np.int32), sizes)}
    spans = ("low", "high") if "points" in styles or any(line.low is not None for line in lines) else ()
    for name in ("x", "y", *spans):
        parts = [line.y if getattr(line, name) is None else getattr(line, name) for line in lines]
        columns[name] = np.concatenate([np.empty(0), *parts])
    for name in ("colour", *styles):
        columns[name] = np.repeat([getattr(line, name) for line in lines], sizes)
    return columns


def _labels(lines: Sequence[Line], axis: Axis, height: int) -> Columns:
    named = [line for line in lines if line.label]
    if not named:
        return {"x": []}
    scale = np.log if axis.log else np.asarray
    values = scale(np.concatenate([v for line in lines for v in (line.y, line.low, line.high) if v is not None]))
    low, high = values.min(), values.max()
    if axis.zero and not axis.log:
        low, high = min(low, 0), max(high, 0)
    gap = 1.08 * (high - low) * _LABEL_PIXELS / (height - _MARGIN_PIXELS)
    ends = np.array([line.x[-1] for line in named], dtype=float)
    spots = np.array(scale([line.y[-1] for line in named]), dtype=float)
    for end in np.unique(ends):
        spots[ends == end] = spread_out(spots[ends == end], gap, low, high)
    return {
        "x": ends,
        "y": np.exp(spots) if axis.log else spots,
        "end": [line.y[-1] for line in named],
        "dash": [line.dash for line in named],
        "text": [line.label for line in named],
        "colour": [line.colour for line in named],
    }


def spread_out(wanted: Floats, gap: float, low: float, high: float) -> Floats:
    """Positions in the same order and as near as possible to those wanted, but `gap` apart."""
    order, offsets = wanted.argsort(kind="stable"), gap * np.arange(len(wanted))
    shifted = wanted[order] - offsets
    upwards, downwards = np.maximum.accumulate(shifted), np.minimum.accumulate(shifted[::-1])[::-1]
    placed = np.empty(len(wanted))
    placed[order] = ((upwards + downwards) / 2).clip(low, max(low, high - offsets[-1])) + offsets
    return placed


def _position(channel: Any, field: str, axis: Axis) -> Any:
    scale = alt.Scale(type="log", nice=False) if axis.log else alt.Scale(zero=axis.zero, nice=False)
    return channel(f"{field}:Q", title=axis.title, scale=scale, axis=ticks(axis.percent, axis.log))


@cache
def _spec(x: Axis, y: Axis, height: int, used: tuple[str, ...], banded: bool) -> Spec:
    across, colour = _position(alt.X, "x", x), by_colour_column()
    up, from_low, from_end = (_position(alt.Y, field, y) for field in ("y", "low", "end"))
    dash = alt.StrokeDash("dash:N", legend=None).scale(domain=list(range(len(_DASHES))), range=_DASHES)
    stroke = dash, alt.StrokeWidth("width:Q", scale=None), alt.Opacity("opacity:Q", scale=None)
    tooltip = ["label:N", alt.Tooltip("x:Q", title=x.title), alt.Tooltip("y:Q", title=y.title)]
    room = alt.ExprRef("max(phone ? 125 : 300, width - scale('x', datum.x))")
    beside: dict[str, Any] = {"align": "left", "dx": alt.ExprRef("phone ? 17 : 32"), "limit": room, **LABEL}
    lines, points, labels = map(source, ("lines", "points", "labels"))
    bands = [lines.mark_area(opacity=0.15).encode(across, from_low, colour, y2="high", detail="series:N")] * banded
    layers = {
        "marks": labelled_rules("marks", across),
        "lines": [*bands, lines.mark_line(strokeJoin="round").encode(across, up, colour, *stroke, detail="series:N")],
        "points": [
            points.mark_rule(strokeWidth=2).encode(across, from_low, colour, y2="high"),
            points.mark_circle(opacity=1).encode(across, up, colour, alt.Size("points:Q", scale=None), tooltip=tooltip),
        ],
        "labels": [
            # A leader in the line's own dash tells apart two lines of one colour that end together.
            labels.mark_rule(strokeWidth=2, xOffset=3, x2Offset=alt.ExprRef("phone ? 15 : 28"))
            .encode(across, from_end, colour, dash, x2="x", y2="y"),
            labels.mark_text(stroke=alt.ExprRef("background"), strokeWidth=5, strokeJoin="round", **beside)
            .encode(across, up, text="text:N"),  # a halo, for a label that lies across another line
            labels.mark_text(**beside).encode(across, up, colour, text="text:N"),
        ],
    }  # fmt: skip
    return finished(alt.layer(*(part for name in layers if name in used for part in layers[name])), height)
