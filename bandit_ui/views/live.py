"""The blocks of a live class. Their text is never Markdown, since an instructor may have typed it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bandit_ui.views.blocks import Block, Group


@dataclass(frozen=True)
class Invitation(Group):
    """How to join. It fills the screen, or stands beside its blocks if it has any."""

    code: str
    members: int


@dataclass(frozen=True)
class Banner(Block):
    """A line for the back row."""

    text: str


@dataclass(frozen=True)
class Tally(Block):
    """A row for each label, with a bar in each column for its share of that column's count."""

    labels: Sequence[str]
    columns: Mapping[str, Sequence[int]]  # by heading; with none, the labels stand alone
    right: int | None = None  # the place of a row to mark as the right answer


@dataclass(frozen=True)
class OrderButton(Block):
    """Gives the class an order, made from the settings as they are when it is pressed."""

    key: str
    label: str
    order: Callable[[Any], Any]
    primary: bool = False
    disabled: bool = False


@dataclass(frozen=True)
class CodeBox(Block):
    """Where a student types a class's code."""
