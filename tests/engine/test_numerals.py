from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bandit_engine import parse_policy
from bandit_engine.numerals import exact_fraction, quoted, read_list, read_number, read_whole, write_number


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
    ],
)
def test_lists_as_people_type_them(text):
    assert read_list(text) == (0.3, 0.5, 0.72)


@pytest.mark.parametrize(
    ("text", "values"), [("0,1", (0, 1)), ("0,1,0,1", (0, 1, 0, 1)), ("−1, 2", (-1, 2)), ("0,2", (0, 2))]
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
        ("1 " * 9000, "longer than"),
    ],
)
def test_unclear_lists_name_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_list(text)


@pytest.mark.parametrize("text", ["10000", "10,000", "1e4", "10 000", "10_000", " １００００ ", "10000.0"])
def test_whole_numbers(text):
    assert read_whole(text) == 10_000


def test_ambiguous_numbers_are_not_guessed():
    with pytest.raises(ValueError, match="decimals or thousands"):
        read_whole("10.000")
    with pytest.raises(ValueError, match=r"1250 or 1\.25"):
        read_number("1,250")
    assert read_number("0,250") == 0.25


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_written_numbers_read_back(value):
    assert read_number(write_number(value)) == value


@pytest.mark.parametrize("text", ["0.14", "1/6", "-2/3", "0.5", "0.0078125", "3", "0", "1e-08", "37/12345", "0.333333"])
def test_a_number_is_kept_as_it_was_meant(text):
    assert exact_fraction(read_number(text)) == Fraction(text)
    assert write_number(read_number(text)) == text


@given(st.integers(-5000, 5000), st.integers(1, 5000))
def test_a_typed_fraction_is_recovered(top, bottom):
    assert exact_fraction(top / bottom) == Fraction(top, bottom)


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_the_exact_fraction_rounds_to_the_same_float(value):
    assert float(exact_fraction(value)) == value


def test_fractions_survive_in_lists_and_policies():
    for separator in ", ", ",", " ":
        assert read_list(separator.join(map(write_number, [0, 1 / 6, 0.5, 2 / 3]))) == (0, 1 / 6, 0.5, 2 / 3)
    assert str(parse_policy("thompson:alpha=1/3,beta=1/4")) == "thompson:alpha=1/3,beta=0.25"


@given(st.text())
def test_quoted_text_cannot_leave_its_code_span(text):
    shown = quoted(text)
    assert shown == "an empty value" or (shown[0] == shown[-1] == "`" and "`" not in shown[1:-1])
    assert shown.isprintable() and len(shown) < 45
