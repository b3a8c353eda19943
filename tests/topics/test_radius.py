"""The radius, against its formulas written out by hand."""

import math
import re
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from bandit_ui.components.charts.heatmap import heatmap_drawing
from bandit_ui.views.blocks import Fold, Text
from bandit_ui.views.colours import ACCENT
from tests.views.building import chart_of, controls_of, line_of, moved, said, settings_at, table_of, view_at, view_of

C = {"sub-gaussian": 4, "ucb1": 2, "hoeffding": 1}
CONSTANT = "convention=constant&delta=0.01&sigma=0.5&sides=two"
CONVENTIONS = [*(f"convention={name}" for name in C), "convention=constant", CONSTANT]
TYPED = [(77, 17), (999_999, 123_456), (173, 174), (547_722, 2), (1, 1), (2, 10**6), (10**6, 10**6)]


def true_radius(settings, t, n, convention=None):
    convention = convention or settings.convention
    if convention in C:
        return math.sqrt(C[convention] * math.log(t) / n)
    return settings.sigma * math.sqrt(2 * math.log({"one": 1, "two": 2}[settings.sides] / settings.delta) / n)


def number(text):
    return float(text.replace(",", "").replace("k", "e3").replace("M", "e6"))


def at_every_stop(link, *keys):
    start = settings_at(link)
    for key in keys:
        slider = controls_of(start)[key]
        yield from (moved(start, slider, stop) for stop in slider.type.stops)


def drawn_cells(settings, small):
    cells = heatmap_drawing(chart_of(view_of(settings))).data["cells"]
    rows = [dict(zip(cells, values, strict=True)) for values in zip(*cells.values(), strict=True)]
    return [cell for cell in rows if cell["small"] == small]


def is_rounded(text, value):
    """To two significant digits, or to a whole number from 10 up."""
    return number(text) == (round(value) if value >= 9.95 else float(f"{value:.2g}"))


@pytest.mark.parametrize("small", [False, True])
@pytest.mark.parametrize("convention", ["convention=ucb1", CONSTANT])
def test_the_frame_encloses_the_chosen_t_and_n_s_own_radius(convention, small):
    typed = [settings_at(f"/radius?{convention}&t={t}&n={n}") for t, n in TYPED]
    for settings in [*at_every_stop(f"/radius?{convention}", "n", "t"), *typed]:
        (cell,) = (cell for cell in drawn_cells(settings, small) if cell["framed"])
        assert (number(cell["row"]), number(cell["column"])) == (settings.t, settings.n)
        assert is_rounded(cell["text"], true_radius(settings, settings.t, settings.n))


def test_the_frame_at_200_pulls():
    assert [cell["text"] for cell in drawn_cells(settings_at("/radius?n=200"), False) if cell["framed"]] == ["0.43"]


def test_rows_and_columns_are_sorted_by_place_so_that_they_stay_in_order_when_a_slider_moves():
    settings = settings_at("/radius?n=200&t=20000")
    for layer in heatmap_drawing(chart_of(view_of(settings))).spec["layer"]:
        assert [layer["encoding"][axis]["sort"]["field"] for axis in "xy"] == ["column_place", "row_place"]
    places = [(cell["row_place"], cell["column_place"]) for cell in drawn_cells(settings, small=False)]
    assert places == [(row, column) for row in range(13) for column in range(13)]


def test_a_phone_has_few_cells_rounded_and_not_cut():
    cells = drawn_cells(settings_at("/radius?convention=ucb1&t=1e6&n=300000"), small=True)
    assert [cell["text"] for cell in cells if cell["framed"]] == ["0.0096"]
    assert len({cell["column"] for cell in cells}) == 5


@pytest.mark.parametrize("small", [False, True])
@pytest.mark.parametrize(
    "query", [*CONVENTIONS, "convention=constant&sigma=1000&delta=1e-18", "convention=constant&sigma=0.001&delta=0.99"]
)
def test_every_cell_holds_the_radius_of_its_own_labels(query, small):
    settings = settings_at(f"/radius?{query}&t=7777&n=55")
    cells = drawn_cells(settings, small)
    places = [(number(cell["row"]), number(cell["column"])) for cell in cells]
    assert places == sorted(set(places))
    for cell, (t, n) in zip(cells, places, strict=True):
        assert len(cell["text"]) <= 6
        assert cell["shaded"] == (n <= t) == (cell["text"] != "×")
        if n <= t:
            assert cell["value"] == approx(true_radius(settings, t, n))
            assert is_rounded(cell["text"], true_radius(settings, t, n))
    assert ("Pink cells" in said(view_of(settings))) == any(cell["value"] > 1 for cell in cells)


@pytest.mark.parametrize("convention", CONVENTIONS)
def test_the_sentence_and_the_conventions_at_every_stop(convention):
    constant_only = ["delta", "sigma"] if "constant" in convention else []
    for settings in at_every_stop(f"/radius?view=table&{convention}", "n", "t", "gap", *constant_only):
        view, t, n = view_of(settings), settings.t, settings.n
        table = table_of(view, f"Every convention at t = {t:,}, n = {n:,}")
        assert table["c"] == [4, 2, 1, None]
        for name, radius, pulls in zip([*C, "constant"], table["radius"], table["pulls"], strict=True):
            assert radius == approx(true_radius(settings, t, n, name))
            if t == 1 and name in C:
                assert pulls is None
                continue
            assert 2 * true_radius(settings, t, pulls, name) < settings.gap
            assert pulls == 1 or 2 * true_radius(settings, t, pulls - 1, name) >= settings.gap
            if name == settings.convention:
                written, needed = re.findall(r"\*\*(\d[\d.,]*)", said(view))
                assert (number(written), number(needed)) == (approx(radius, abs=5e-5), pulls)
                assert ("more than there have been rounds" in said(view)) == (pulls > t)
        assert ("cannot occur" in said(view)) == (n > t)


@pytest.mark.parametrize("query", [*CONVENTIONS, "convention=constant&delta=1/6&sigma=1/3", f"{CONSTANT}&t=9&n=1234"])
def test_the_worked_formula_gives_the_radius_beside_it(query):
    latex, written = re.search(r"\$\\sqrt\{([^$]*)\}\$ = \*\*([\d.]+)", said(view_at(f"/radius?{query}"))).groups()
    plain = re.sub(r"\\text|[{},]", "", latex).replace(r"\times", "*").replace("^", "**").replace(r" \ln", r"*\ln")
    assert math.sqrt(eval(plain.replace(r"\ln", "math.log"))) == approx(float(written), abs=5e-5)


@pytest.mark.parametrize("along", ["n", "t"])
@pytest.mark.parametrize("convention", ["convention=ucb1", CONSTANT])
def test_each_curve_is_its_own_convention(along, convention):
    for settings in at_every_stop(f"/radius?view={along}&{convention}", "n", "t"):
        chart, t, n = chart_of(view_of(settings)), settings.t, settings.n
        for name, label in [*((name, f"c = {c}") for name, c in C.items()), ("constant", f"δ = {settings.delta}")]:
            line = line_of(chart, label)
            pairs = [(t, x) if along == "n" else (x, n) for x in line.x]
            assert all(pulls <= rounds for rounds, pulls in pairs)
            assert np.allclose(line.y, [true_radius(settings, *pair, name) for pair in pairs])
            assert (line.colour == ACCENT) == (name == settings.convention)
        assert set(line_of(chart, "Δ / 2").y) == {0.1}
        if n <= t:
            place, dot = getattr(settings, along), line_of(chart, "")
            assert chart.marks == {f"{along} = {place:,}": place}
            assert (dot.x, dot.y) == ([place], [approx(true_radius(settings, t, n))])
        else:
            assert not chart.marks


def test_the_table_by_hand():
    columns = table_of(view_at("/radius?view=table"), "The radius for five values of n").columns.values()
    rows = [" ".join(row) for row in zip(*(column.texts for column in columns), strict=True)]
    assert rows[0] == "100 4.2919 1.9194 0.9597 0.4292 –"
    assert rows[2] == "10,000 6.0697 2.7145 1.3572 0.6070 0.2714"


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("t=100&n=10&convention=ucb1", "**0.9597**"),
        ("", "widens the radius 1.58 times; a fivefold n multiplies it by 0.447"),
        ("convention=constant", "**0.2448**"),
        ("convention=constant", "t leaves the radius as it is"),
        ("t=1&n=1", "this radius promises nothing"),
        ("convention=constant&sigma=1000&gap=0.0001", "**2.40\u00a0×\u00a010¹⁵ pulls**"),
    ],
)
def test_sentences_by_hand(query, words):
    assert words in said(view_at(f"/radius?{query}"))


def test_a_constant_delta_s_controls_show_only_under_it_and_its_row_names_their_values():
    settings = settings_at(f"/radius?{CONSTANT}")
    assert {"delta", "sigma", "sides"} <= set(controls_of(settings))
    other = replace(settings, convention="ucb1")
    assert set(controls_of(other)) == {"n", "t", "gap", "convention"}
    names = table_of(view_of(other), "Every convention at t = 10,000, n = 100")["name"]
    assert names[-1] == "Constant δ = 0.01, σ = 0.5, two-sided"


def test_a_kept_curve_is_the_earlier_convention_at_the_earlier_t():
    chart = chart_of(view_at("/radius?view=n&kept=1&kept.t=100&kept.convention=ucb1"))
    line = line_of(chart, "kept c = 2: 0.303")
    assert line.y == approx(np.sqrt(2 * math.log(100) / line.x))
    assert [other for other in chart.lines if other.label.startswith("kept")] == [line]
    assert line_of(chart_of(view_at("/radius?view=t&kept=1&kept.gap=0.5")), "kept Δ / 2: 0.25")


def test_the_source_is_named_and_folded_away():
    view = view_at("/radius")
    (fold,) = view.every(Fold)
    assert "CS234" in fold.blocks[0].text
    assert not any("notes" in block.text for block in view.blocks if isinstance(block, Text))
