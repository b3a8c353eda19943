import math

import numpy as np
import streamlit as st

from bandit_engine.radii import CONVENTIONS, pulls_to_separate
from bandit_ui.charts.heatmap import heatmap_chart
from bandit_ui.charts.lines import Axis, Line, line_chart
from bandit_ui.controls import widgets
from bandit_ui.page import Page
from bandit_ui.settings.pages import Radius
from bandit_ui.tables import table
from bandit_ui.views.words import counted

page = Page(Radius, "How much benefit of the doubt does an arm get?")
settings, before = page.settings, page.settings.before()
t, n, c = settings.t, settings.n, CONVENTIONS[settings.convention].c

with st.sidebar:
    widgets.menu(page.state, "convention")
    for name in "t", "n", "gap":
        widgets.number(page.state, name)
    st.subheader("For a constant δ", anchor=False)
    widgets.number(page.state, "delta")
    widgets.number(page.state, "sigma")
    widgets.segments(page.state, "sides")


def needed(convention: str) -> int:
    return pulls_to_separate(settings.gap, settings.radius(t, 1, convention))


def slice_line(of: Radius, convention: str, along_n: bool) -> Line:
    """The radius over the (t, n) that can occur, with one of the two held at its chosen value."""
    x = np.geomspace(1, max(of.t, 2), 40) if along_n else np.geomspace(max(of.n, 2), 10**6, 40)
    y = of.radius(of.t, x, convention) if along_n else [of.radius(round_, of.n, convention) for round_ in x]
    constant, chosen = CONVENTIONS[convention].c, convention == of.convention
    label = f"c = {constant:g}" if constant else f"δ = {of.delta:g}"
    return Line(label, x, y, "accent" if chosen else "muted", width=4.5 if chosen else 2)


def slices() -> None:
    along_n = settings.view == "n"
    lines = [slice_line(settings, convention, along_n) for convention in CONVENTIONS]
    faint = [slice_line(before, before.convention, along_n).faint()] if before else []
    half_gap = Line("Δ / 2", lines[0].x[[0, -1]], [settings.gap / 2] * 2, dash=1, width=2)
    line_chart(
        [*faint, *lines, half_gap],
        Axis("Pulls n" if along_n else "Round t", log=True),
        Axis("Radius", log=along_n and t > 1),
        "The radius under each convention, along one of n and t, beside half the gap",
        {f"n = {n:,}": n} if along_n else {f"t = {t:,}": t},
    )


def lecture_table() -> None:
    rows = [
        {"Round t": round_}
        | {f"n = {k}": float(settings.radius(round_, k)) if k <= round_ else None for k in (1, 5, 20, 100, 500)}
        for round_ in (100, 1000, 10_000, 100_000)
    ]
    table("The radius for five values of n", rows, decimals=4)


if settings.view == "map":
    heatmap_chart(settings.radius, t, n)
elif settings.view == "table":
    lecture_table()
else:
    slices()

radius, pulls = float(settings.radius(t, n)), needed(settings.convention)
if c:
    formula = rf"\sqrt{{{c:g} \ln t / n}} = \sqrt{{{c:g} \times {math.log(t):.3f} / {n}}}"
else:
    sides = 2 if settings.sides == "two" else 1
    formula = rf"\sqrt{{2 \times {settings.sigma:g}^2 \ln({sides} / \text{{{settings.delta:g}}}) / {n}}}"
impossible = " But n > t cannot occur: no arm has more pulls than there were rounds." * (n > t)
st.markdown(
    f"The radius is ${formula}$ = **{radius:.4f}**.{impossible} Twice the radius falls under a gap of "
    f"{settings.gap:g} after **{counted(pulls, 'pull')}**{', more than t allows' * (pulls > t)}."
)
st.caption(
    "Pink cells are above 1, wider than any reward in [0, 1]. A cross marks n > t. "
    * (settings.view == "map")
    + f"From t = 100, a thousandfold t widens the radius {settings.radius(10**5, 1) / settings.radius(100, 1):.2f} "
    f"times; a fivefold n multiplies it by {settings.radius(100, 5) / settings.radius(100, 1):.3f}. Move n, then t."
)

table(
    f"Every convention at t = {t:,}, n = {n:,}",
    [
        {
            "Convention": convention.name,
            "c here": convention.c,
            "Radius": float(settings.radius(t, n, key)),
            "Pulls to separate the gap": needed(key),
            "Where you meet it": convention.origin,
        }
        for key, convention in CONVENTIONS.items()
    ],
    decimals=4,
    note="The notes prove their bound for c = 4 but run UCB1, which is c = 2.",
)
