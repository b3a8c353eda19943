"""Writes chances from their logarithms, since a tail can be far smaller than the smallest float."""

import math

from bandit_ui.views.words import figure, power_of_ten

_LOG_SMALL = math.log(1e-4)  # from here down, powers of ten are easier to read than zeros
_LOG_FLOAT_LIMIT = 690  # a float holds e to this power, and to its negative
_LOG_KNOWN_DIGITS = 1e10  # past this, a float's logarithm no longer fixes the leading digits


def write_chance(log: float, digits: int = 3) -> str:
    """For a sentence. It reads 0 or 1 only if it is."""
    if log < _LOG_SMALL:
        return _in_powers_of_ten(log)
    text = f"{math.exp(log):.{digits}g}"
    return f"{math.exp(log):.12g}" if text == "1" else text


def write_ratio(log: float) -> str:
    return figure(math.exp(log)) if log < _LOG_FLOAT_LIMIT else _in_powers_of_ten(log)


def chance_cell(log: float) -> float | str:
    """For a table: a float, or where no float is small enough, text that a CSV can hold all the same."""
    if log == -math.inf or log > -_LOG_FLOAT_LIMIT:
        return math.exp(log)
    return _in_powers_of_ten(log)


def write_cell(chance: float) -> str:
    if chance == 0:
        return "0"
    return f"{chance:.6f}" if chance >= 1e-4 else _in_powers_of_ten(math.log(chance))


def _in_powers_of_ten(log: float) -> str:
    if log == -math.inf:
        return "0"
    if abs(log) > _LOG_KNOWN_DIGITS:
        return f"10^({figure(log / math.log(10)).replace('-', '−')})"
    power, fraction = divmod(log / math.log(10), 1)
    digits, _, carry = f"{10**fraction:.2e}".partition("e")  # 9.999 rounds to 1.00e+01
    return power_of_ten(digits, int(power) + int(carry))
