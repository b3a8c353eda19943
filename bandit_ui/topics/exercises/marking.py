"""Marks a typed answer. It counts when it is the right value, correctly rounded to the digits given."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum

from bandit_engine.numerals import quoted, readings, tidy

FEWEST_DIGITS = 2
_FEWEST_BEFORE_ZEROS = 3  # 88,400 is a rounded 88,419, but 100 is too easy a guess at 104
_DUST = 1e-9  # the share of a value that floating point may lose


class Mark(IntEnum):
    WRONG = 0
    TOO_ROUGH = 1
    RIGHT = 2


@dataclass(frozen=True)
class Part:
    ask: str
    answer: float
    working: str
    near_misses: Sequence[float] = ()  # what wrong methods give. An answer needs enough digits to rule them out.
    is_arm: bool = False

    def mark(self, text: str) -> Mark:
        """A text with two readings, such as `1,127`, gets the better mark. One with none is a ValueError."""
        plain = re.sub(r"\s*/\s*", "/", tidy(text))
        if self.is_arm:
            plain = re.sub(r"^(arm|a)\s*", "", plain)
        values = readings(plain)
        if not values:
            raise ValueError(f"{quoted(text)} is not a number")
        return max(self._mark_reading(value, plain) for value in values)

    def _mark_reading(self, value: float, text: str) -> Mark:
        if math.isclose(value, self.answer, rel_tol=_DUST):
            return Mark.RIGHT
        if "/" in text or value == 0:
            return Mark.WRONG  # a fraction is exact, and has no digits to round to

        # Places are powers of ten: -2 is the hundredths.
        digits = _significant_digits(text)
        written = _first_place(value) - len(digits) + 1
        coarsest = _first_place(self.answer) - FEWEST_DIGITS + 1
        place, loosest = min(written, coarsest), written
        if written == 0 and text.endswith("0"):  # a whole number's last zeros may only fill places
            loosest = len(digits) - len(digits.rstrip("0"))
            place = max(place, min(loosest, len(digits) - _FEWEST_BEFORE_ZEROS))

        if _rounds_to(self.answer, value, place):
            could_be_a_miss = any(_rounds_to(miss, value, place) for miss in self._other_values())
            return Mark.TOO_ROUGH if could_be_a_miss else Mark.RIGHT
        return Mark.TOO_ROUGH if _rounds_to(self.answer, value, loosest) else Mark.WRONG

    def _other_values(self) -> list[float]:
        """For a few numbers, a wrong method gives exactly the right value."""
        return [miss for miss in self.near_misses if not math.isclose(miss, self.answer, rel_tol=_DUST)]


def _significant_digits(text: str) -> str:
    """`240` of `0.0240`, and `88` of `8.8e4` or `8.8 × 10⁴`."""
    before_any_power = re.split("[e×x*·]", text)[0]
    return re.sub("[^0-9]", "", before_any_power).lstrip("0")


def _first_place(value: float) -> int:
    return Decimal(f"{value:.12g}").adjusted()


def _rounds_to(exact: float, typed: float, place: int) -> bool:
    """A value that lies halfway may be rounded either way."""
    return abs(typed - exact) <= 0.5 * 10.0**place + _DUST * abs(exact)
