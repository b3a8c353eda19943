"""A list is read whole or refused."""

from contextlib import suppress
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bandit_engine import Bernoulli, Gaussian, Scripted
from bandit_engine.lists import read_list


def in_a_text_box(text):
    """A browser turns pasted line breaks into spaces, and keeps tabs."""
    return text.replace("\r\n", " ").replace("\n", " ")


@pytest.mark.parametrize(
    "text",
    [
        "0.3, 0.5, 0.72",
        ".3 .5 .72",
        "[0.3, 0.5, 0.72]",
        "30%, 50%, 72%",
        "30%,50%,72%",
        "30,0 %; 50,0\u00a0%; 72,0 %",
        "0,3; 0,5; 0,72",
        "0,3;0,5;0,72",
        "0,3, 0,5, 0,72",
        "0.3，0.5，0.72",
        "０．３、０．５、０．７２",
        "0.3, 0.5, 0.72,",
        "0.3,0.5,0.72",
        "0.3 ,0.5 , 0.72",
        "0.3\t0.5\t0.72\r\n",
        "\ufeff0,3\r\n0,5\r\n0,72\r\n",
        '"0,3","0,5","0,72"',
        "np.array([0.3, 0.5, 0.72])",
        "3/10 1/2 7.2E-1",
        "0.3,0.5, 0.72",
        "0.3,\n0.5,\n0.72",
        "0.3  0.5   0.72",
        "[1] 0.3 0.5 0.72",
        "[1] 0.30 0.50\n[3] 0.72",
        "c(0.3, 0.5, 0.72)",
        "rates <- c(0.3, 0.5, 0.72)",
        "rates = [0.3, 0.5, 0.72];",
        "rates = [\n    0.3,\n    0.5,\n    0.72,\n]\n",
        "[[0.3, 0.5, 0.72]]",
        "{0.3, 0.5, 0.72}",
        "“0.3, 0.5, 0.72”",
        "['0.3', '0.5', '0.72']",
        '"0,3";"0,5";"0,72"',
        "0.3\t½\t72×10⁻²",
    ],
)
def test_lists_as_people_type_them(text):
    assert read_list(text) == read_list(in_a_text_box(text)) == (0.3, 0.5, 0.72)


@pytest.mark.parametrize("show", [str, repr])
@pytest.mark.parametrize("values", [[0.3, 0.5], [0, 1], [-1.5, 0, 1250, 2], [i / 8 for i in range(40)]], ids=len)
@pytest.mark.parametrize(
    "container",
    [
        tuple,
        np.array,
        lambda values: np.array(values, dtype=np.float32),
        lambda values: list(np.array(values)),
        pd.Series,
        pd.Index,
        pd.DataFrame,
        lambda values: pd.Series(values, name="click rate"),
        lambda values: pd.DataFrame({"click rate": values}),
    ],
)
def test_what_numpy_and_pandas_print(container, values, show):
    text = show(container(values))
    assert read_list(text) == read_list(in_a_text_box(text)) == tuple(values)


@given(
    st.lists(st.floats(-1e6, 1e6), min_size=2, max_size=8),
    st.sampled_from([", ", ",", " ", "\t", "\n", "\r\n", "; "]),
)
def test_written_lists_read_back(values, separator):
    assert read_list(separator.join(map(repr, values))) == tuple(values)


@given(st.text("0159.,;%-e \t\n[]()\"'=c⁴") | st.text())
def test_any_text_is_read_or_refused(text):
    with suppress(ValueError):
        assert np.isfinite(read_list(text)).all()


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("0,1", (0, 1)),
        ("0,1,0,1", (0, 1, 0, 1)),
        ("−1, 2", (-1, 2)),
        ("0,2", (0, 2)),
        ("0  5  1  2", (0, 5, 1, 2)),
        ("100,200,300", (100, 200, 300)),
        ("1,250; 0,5", (1.25, 0.5)),
        ("1\u202f250 2\u202f100", (1250, 2100)),
    ],
)
def test_whole_numbers_in_a_list(text, values):
    assert read_list(text) == values


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0,3,0,5", "could mark decimals"),
        (" ", "empty"),
        ("0.3,,0.5", "empty entry"),
        (",0.5,0.72", "empty entry"),
        ("0.3, nan", "`nan` is not a number"),
        ("0.3, 1e400", "`1e400` is not a number"),
        ("0.3; 0,1", "decimal comma"),
        ("mean 0.3 0.5", "`mean`"),
        ("0.3\t\t0.72", "cell 2 is empty"),
        ("\t0.5\t0.72", "cell 1 is empty"),
        ("0.3\n\n0.72", "empty"),
        ("0.3\r\n0.5\r\n\r\n0.72", "empty"),
        ('"0.3","","0.72"', "cell 2 is empty"),
        ("1,250\t2,100", "ambiguous"),
        ("1,250\n2,100", "ambiguous"),
        ("1,250, 2,100", "ambiguous"),
        ("1,250.5\t2,100.5", "ambiguous"),
        ("1.250,5\t2.100,5", "ambiguous"),
        ("1\u202f250,5, 2\u202f100,5", "ambiguous"),
        ("1 250, 2 100", "ambiguous"),
        ("1,000,2,000", "ambiguous"),
        ("1 000 2 000", "ambiguous"),
        ("0,5, 1", "could mark decimals"),
        ("A\tB\n0.3\t0.5", "heading"),
        ("rates,,\n0.3,0.5,0.72", "heading"),
        ("1\t2\n300\t500", "heading"),
        ("1,0.3\n2,0.5", "one row or one column"),
        ("[0.3 0.5; 0.6 0.7]", "one row or one column"),
        ("[[0.3, 0.5], [0.6, 0.7]]", "not a number"),
        ("(0.3) (0.5)", "not a number"),
        ("0.3 [2] 0.5", "not a number"),
        ("[0.3, 0.5", "not a number"),
        ("range(1, 5)", "not a number"),
        ("[0.3, ..., 0.5]", "not a number"),
        ("[7] 0.3 0.5", "missing"),
        ("1    0.5\n0    0.3\ndtype: float64", "not numbered"),
        ("1 " * 9000, "longer than"),
    ],
)
def test_unclear_lists_name_the_cause(text, cause):
    for pasted in text, in_a_text_box(text):
        with pytest.raises(ValueError, match=cause):
            read_list(pasted)


@pytest.mark.parametrize(
    "means",
    [
        "0.25, 0.5",
        ["25%", "1/2"],
        np.array([0.25, 0.5]),
        pd.Series([0.25, 0.5], index=[1, 0]),
        {"a": 0.25, "b": 0.5}.values(),
        iter([Fraction(1, 4), 0.5]),
    ],
    ids=lambda means: type(means).__name__,
)
def test_python_values_that_are_plainly_lists(means):
    assert Bernoulli(means).means == (0.25, 0.5)


@pytest.mark.parametrize("build", [Bernoulli, Gaussian, lambda values: Scripted(values, values)])
@pytest.mark.parametrize(
    "values",
    [
        "01",
        {0: 0.3, 1: 0.5},
        {0, 1},
        b"\x00\x01",
        bytearray([0, 1]),
        np.array([[0, 1], [1, 0]]),
        np.array([[0], [1]]),
        pd.DataFrame([[0.3, 0.5]]),
        [[0], [1]],
        [np.array([0]), np.array([1])],
        np.array([1j, 1]),
        [10**400, 1],
        [None, 1],
        None,
    ],
    ids=lambda values: type(values).__name__,
)
def test_other_python_values_are_refused(build, values):
    with pytest.raises(ValueError, match=r"list of numbers|at least 2 arms"):
        build(values)
