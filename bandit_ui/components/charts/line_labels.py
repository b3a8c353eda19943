"""Labels at the ends of lines, moved apart so that none covers another."""

from collections.abc import Sequence

import numpy as np

from bandit_engine.arrays import Floats
from bandit_ui.components.charts.axes import places, values_at
from bandit_ui.components.charts.theme import (
    PHONE_LABEL_LETTERS,
    WIDE_LABEL_LETTERS,
    Columns,
    colour_column,
    wrapped,
)
from bandit_ui.views.charts import Axis, Line

_MARGIN_PIXELS = 75  # of a chart's height, taken by the x axis and the padding
# For each screen: the prefix of its columns, the letters in a line of text, and that line's pixels.
_SCREENS = [("", WIDE_LABEL_LETTERS, 20), ("phone_", PHONE_LABEL_LETTERS, 15)]


def height_for_labels(lines: Sequence[Line], height: int) -> int:
    """The chart's height, or more if its labels need it."""
    labels = [line.label for line in lines if line.label]
    needed = max(_pixels(wrapped(labels, letters), pixels).sum() for _, letters, pixels in _SCREENS)
    return max(height, int(needed) + _MARGIN_PIXELS)


def label_columns(lines: Sequence[Line], axis: Axis, height: int) -> Columns:
    named = [line for line in lines if line.label]
    if not named:
        return {"x": []}
    drawn = [values for line in lines for values in (line.y, line.low, line.high) if values is not None]
    everything = places(axis, np.concatenate(drawn))
    low, high = everything.min(), everything.max()
    if axis.zero and not axis.log:
        low, high = min(low, 0), max(high, 0)
    ends = [float(line.y[-1]) for line in named]
    columns = {
        "x": [float(line.x[-1]) for line in named],
        "end": ends,
        "dash": [line.dash for line in named],
        "colour": colour_column(line.colour for line in named),
    }
    for prefix, letters, pixels in _SCREENS:
        texts = wrapped((line.label for line in named), letters)
        sizes = _pixels(texts, pixels) * (high - low) / (height - _MARGIN_PIXELS)
        columns[f"{prefix}text"] = texts
        columns[f"{prefix}y"] = values_at(axis, spread_out(places(axis, ends), sizes, low, high)).tolist()
    return columns


def spread_out(wanted: Floats, sizes: Floats, low: float, high: float) -> Floats:
    """Centres for labels of these sizes: in the same order as those wanted, near them, and not overlapping."""
    order = wanted.argsort(kind="stable")
    sizes = sizes[order]
    offsets = sizes.cumsum() - sizes / 2 - sizes[0] / 2  # from the lowest label, if all were packed tight
    shifted = wanted[order] - offsets
    pushed_up, pushed_down = np.maximum.accumulate(shifted), np.minimum.accumulate(shifted[::-1])[::-1]
    centres = np.empty(len(wanted))
    centres[order] = ((pushed_up + pushed_down) / 2).clip(low, max(low, high - offsets[-1])) + offsets
    return centres


def _pixels(texts: Sequence[str], line_pixels: int) -> Floats:
    return np.array([line_pixels * (1 + text.count("\n")) for text in texts], dtype=float)
