"""The types of setting that are more than a number or a word."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Self

import numpy as np

from bandit_engine import POLICIES, Number, Policy, parse_policy
from bandit_engine.lists import read_list
from bandit_engine.numerals import quoted, tidy, write_number
from bandit_engine.parameters import ParameterType, checked

MOST_SWEEP_VALUES = 16


@dataclass(frozen=True)
class Means(ParameterType):
    fewest: int
    most: int

    def read(self, text: str) -> tuple[float, ...]:
        span = f"{self.fewest} to {self.most}" if self.fewest < self.most else f"exactly {self.most}"
        try:
            means = read_list(text)
            if not self.fewest <= len(means) <= self.most:
                raise ValueError(f"the list has {len(means):,} arm{'s' * (len(means) != 1)}")
        except ValueError as error:
            raise ValueError(f"{error}; give {span} numbers") from None
        return means

    def write(self, value: tuple[float, ...]) -> str:
        return ",".join(repr(float(mean)) for mean in value)  # 0.0,3.0 cannot be taken for decimal commas


@dataclass(frozen=True)
class Words(ParameterType):
    """Any short text."""

    def read(self, text: str) -> str:
        return text


@dataclass(frozen=True)
class Digits(ParameterType):
    """A short sequence with one digit an entry, such as a game's moves."""

    allowed: str
    fewest: int
    most: int

    def read(self, text: str) -> tuple[int, ...]:
        digits = re.sub(r"[ ,]", "", tidy(text))
        if not (self.fewest <= len(digits) <= self.most and set(digits) <= set(self.allowed)):
            raise ValueError(
                f"{quoted(text)} is not {self.fewest} to {self.most} digits "
                f"from {self.allowed[0]} to {self.allowed[-1]}"
            )
        return tuple(map(int, digits))

    def write(self, value: tuple[int, ...]) -> str:
        return "".join(map(str, value))


@dataclass(frozen=True)
class Repeated(ParameterType):
    """A tuple whose entries each take one use of `key` in a link. `read` and `write` handle one entry."""

    key: str
    most: int
    parse: Callable[[str], Any]
    write_entry: Callable[[Any], str] = str

    def read(self, text: str) -> Any:
        return self.parse(text)

    def write(self, value: Any) -> str:
        return self.write_entry(value)


@dataclass(frozen=True)
class Sweep:
    """Values to try for one parameter of one kind of policy: `ucb:c=0.5,1,2`."""

    name: str
    key: str
    values: tuple[float, ...]

    @classmethod
    def parse(cls, text: str) -> Self:
        name, _, rest = (part.strip() for part in tidy(text).partition(":"))
        key, _, values = (part.strip() for part in rest.partition("="))
        kinds = numeric_parameters(type(parse_policy(name)))
        if key not in kinds:
            raise ValueError(f"{name} has no number {quoted(key)} to sweep; it has {', '.join(kinds) or 'none'}")
        tried = sorted({checked(key, kinds[key], value) for value in read_list(values)})
        if not 2 <= len(tried) <= MOST_SWEEP_VALUES:
            raise ValueError(f"give 2 to {MOST_SWEEP_VALUES} different values of {key}, not {len(tried)}")
        return cls(name, key, tuple(tried))

    @classmethod
    def usual(cls, name: str, key: str) -> Self:
        """The parameter's slider stops that lie nearest to eight evenly spaced places on a log axis."""
        stops = [stop for stop in numeric_parameters(POLICIES[name])[key].stops if stop > 0]
        places = np.geomspace(stops[0], stops[-1], 8)
        picks = {stops[np.abs(np.log(stops / place)).argmin()] for place in places}
        return cls.parse(f"{name}:{key}={' '.join(map(write_number, picks))}")

    def __str__(self) -> str:
        return f"{self.name}:{self.key}={','.join(repr(float(value)) for value in self.values)}"


def numeric_parameters(policy: type[Policy]) -> dict[str, Number]:
    return {key: kind for key, kind in policy.parameters().items() if isinstance(kind, Number)}


def policy_list(most: int) -> Repeated:
    return Repeated("Policy", "policy", most, parse_policy, attrgetter("short_text"))
