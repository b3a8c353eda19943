"""Numbers and lists of numbers, read as people type or paste them."""

import math
import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

LONGEST_TEXT = 5_000

_MOST_TYPED_DIGITS = 12  # A longer decimal was probably computed, perhaps from a fraction.
_LARGEST_TERM = 10**6  # With larger terms than this, a fraction could match a float by accident.

_PLAIN = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[+-]?[0-9]+)?")
_FRACTION = re.compile(r"([+-]?[0-9]{1,15})/([1-9][0-9]{0,14})")
_DECIMAL_COMMA = re.compile(r"[+-]?[0-9]+,[0-9]+(e[+-]?[0-9]+)?%?")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}([, _'][0-9]{3})+(\.[0-9]+)?")
_DOTTED_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(\.[0-9]{3})+")
_COMMAS_BOTH_WAYS = re.compile(r"-?0,[0-9]+(,-?0,[0-9]+)+")
_SPELLINGS = str.maketrans({"−": "-", "–": "-", "、": ",", "’": "'", "\ufeff": None, "\u200b": None})


def quoted(text: object) -> str:
    """Someone's text for a message: short, on one line, and in backticks so that Markdown leaves it alone."""
    shown = "".join(c if c.isprintable() and c != "`" else " " for c in str(text)[:41]).strip()
    return f"`{shown[:40]}{'…' * (len(shown) > 40)}`" if shown else "an empty value"


def tidy(text: str) -> str:
    """Lower case, with full-width and typographic characters in their plain forms."""
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"the text is longer than {LONGEST_TEXT:,} characters")
    return unicodedata.normalize("NFKC", text).translate(_SPELLINGS).strip().lower()


def exact_fraction(x: float) -> Fraction:
    """The number that a person meant by this float: 7/50 for 0.14, and 1/6 for 0.16666666666666666."""
    if not math.isfinite(x):
        raise ValueError(f"{quoted(x)} is not a finite number")
    return _fraction_behind(float(x)) or Fraction(repr(float(x)))


def _fraction_behind(x: float) -> Fraction | None:
    """The fraction with small terms that rounds to x, unless x is a short decimal or there is none."""
    if not math.isfinite(x) or float(f"{x:.{_MOST_TYPED_DIGITS}g}") == x:
        return None
    fraction = Fraction(x).limit_denominator(_LARGEST_TERM)
    if float(fraction) == x and abs(fraction.numerator) <= _LARGEST_TERM:
        return fraction
    return None


def write_number(value: float) -> str:
    """Short text that reads back as exactly this number: `0.14`, `3` or `1/6`."""
    value = float(value) + 0.0  # Adding zero turns -0.0 into 0.0.
    if fraction := _fraction_behind(value):
        return str(fraction)
    return repr(value).removesuffix(".0")


def readings(text: str) -> list[float]:
    """Every number that the text could mean: `1,250` has two readings and `nan` has none."""
    text = tidy(text)
    percent = text.endswith("%")
    text = text.removesuffix("%").rstrip()
    values = []
    if _PLAIN.fullmatch(text):
        values.append(float(text))
    if fraction := _FRACTION.fullmatch(text):
        values.append(int(fraction[1]) / int(fraction[2]))
    if _THOUSANDS.fullmatch(text):
        values.append(float(re.sub("[, _']", "", text)))
    if _DECIMAL_COMMA.fullmatch(text) and "%" not in text:
        values.append(float(text.replace(",", ".")))
    # Dividing as decimals keeps 72% exactly 0.72.
    return [float(Decimal(repr(v)) / 100) if percent else v for v in values if math.isfinite(v)]


def read_number(text: str) -> float:
    values = readings(text)
    if not values:
        raise ValueError(f"{quoted(text)} is not a number")
    if len(values) > 1:
        raise ValueError(f"{quoted(text)} could mean {' or '.join(map(write_number, values))}")
    return values[0]


def read_whole(text: str) -> int:
    if _DOTTED_THOUSANDS.fullmatch(tidy(text)):
        raise ValueError(f"the point in {quoted(text)} could mark decimals or thousands")
    values = readings(text)
    if not values or not values[0].is_integer():
        raise ValueError(f"{quoted(text)} is not a whole number")
    return int(values[0])


def read_list(text: str) -> tuple[float, ...]:
    """Numbers set apart by commas, semicolons, spaces, tabs or lines, with points or decimal commas."""
    text = re.sub(r"^(np\.)?array|[\[\](){}\"“”]", " ", tidy(text))
    text = re.sub(r"\s+%", "%", " ".join(text.split())).lstrip().rstrip(" ,;")
    if not text:
        raise ValueError("the list is empty")
    if re.search(r"(^|[,;]) ?[,;]", text):
        raise ValueError("the list has an empty entry")
    cells = re.split(r" ?; ?| ?, | ,(?![0-9])| ", text)
    with_decimal_comma = [cell for cell in cells if _DECIMAL_COMMA.fullmatch(cell)]
    if len(cells) > 1 and with_decimal_comma:
        if "." in text:
            raise ValueError(f"{quoted(with_decimal_comma[0])} has a decimal comma but others have points")
        return tuple(read_number(cell.replace(",", ".")) for cell in cells)
    values = tuple(read_number(entry) for cell in cells for entry in cell.split(",") if entry)
    if _COMMAS_BOTH_WAYS.fullmatch(text) and max(values) > 1:
        raise ValueError(
            f"in {quoted(text)} a comma could mark decimals or separate numbers; write 0.3, 0.5 or 0,3; 0,5"
        )
    return values
