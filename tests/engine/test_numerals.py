from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bandit_engine import parse_policy
from bandit_engine.lists import read_list
from bandit_engine.numerals import exact_fraction, quoted, read_number, read_whole, write_number


@pytest.mark.parametrize(
    "text", ["10000", "10,000", "1e4", "10 000", "10_000", " １００００ ", "10000.0", "10⁴", "10^4", "1×10⁴"]
)
def test_whole_numbers(text):
    assert read_whole(text) == 10_000


@pytest.mark.parametrize(("text", "value"), [("10⁻³", 0.001), ("-2.5 × 10^2", -250), ("½", 0.5), ("1 250.5", 1250.5)])
def test_typeset_numbers(text, value):
    assert read_number(text) == value


@pytest.mark.parametrize("text", ["2³", "10₂", "0.3¹", "1½", "①", "110²", "1,000 000", "1e⁴"])
def test_typeset_digits_are_never_flattened(text):
    with pytest.raises(ValueError, match="not a number"):
        read_number(text)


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
