"""A view is a list of blocks: these, charts, tables and controls. Text is Markdown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar


class Block:
    """One thing on the screen."""


B = TypeVar("B", bound=Block)


@dataclass(frozen=True)
class Text(Block):
    text: str


@dataclass(frozen=True)
class Caption(Text):
    """Smaller text: how to read the picture, and what to try."""


@dataclass(frozen=True)
class Heading(Text):
    pass


@dataclass(frozen=True)
class Notice(Text):
    tone: Literal["info", "warning", "right", "wrong"] = "info"


@dataclass(frozen=True)
class Formula(Block):
    latex: str


@dataclass(frozen=True)
class Code(Block):
    source: str
    file_name: str | None = None  # with one, it can be downloaded


@dataclass(frozen=True)
class Group(Block):
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Row(Group):
    """Side by side."""

    wraps: bool = True


@dataclass(frozen=True)
class Section(Group):
    """Controls of a sidebar that belong together. They are redrawn only when one of them changes."""

    name: str


@dataclass(frozen=True)
class Fold(Group):
    """Hidden under its label until the viewer opens it."""

    label: str
    key: str = ""  # if the label will not do


@dataclass(frozen=True)
class Popover(Group):
    """A small button that opens wide, with `blocks` on the left and `beside` on the right."""

    beside: Sequence[Block]
    label: str
    key: str


@dataclass(frozen=True)
class View:
    blocks: Sequence[Block]
    notices: Sequence[Block] = ()  # at the top of the page, with any warnings about the link

    def every(self, kind: type[B]) -> list[B]:
        """The blocks of one kind, in screen order, folded ones included."""
        return [block for block in flattened([*self.notices, *self.blocks]) if isinstance(block, kind)]


def flattened(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        if isinstance(block, Group):
            yield from flattened(block.blocks)
        if isinstance(block, Popover):
            yield from flattened(block.beside)
