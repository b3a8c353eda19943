"""One viewer's settings on one page, and what their last change left to say."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Generic

from bandit_ui.settings.base import S
from bandit_ui.settings.links import Query, read_query


@dataclass
class State(Generic[S]):
    """Widgets change it in their callbacks, so it is settled before a page draws."""

    settings: S
    warnings: list[str] = field(default_factory=list)
    mistyped: str | None = None  # the text box that the warnings are about
    destination: str | None = None  # a link that the viewer has chosen to follow
    drawn: S | None = None  # the settings of the latest run, without their memory
    addressed: S | None = None  # the settings that the address bar was last known to hold
    # By widget, the values that a change has overwritten and that the browser may not have let go of yet.
    overwritten: dict[str, list[Any]] = field(default_factory=dict)
    shown: dict[str, list[Any]] = field(default_factory=dict)  # by widget, the latest values drawn, oldest first
    replaced_at: dict[tuple[str, str], float] = field(default_factory=dict)  # when a box lost each of its texts
    echoed: set[str] = field(default_factory=set)  # the widgets that sent an old value, and must be set again
    after_change: Callable[[], None] = lambda: None  # the shell decides here what to redraw

    def change(self, change: Callable[[S], S], label: str = "", box: str | None = None) -> None:
        """If a text typed in a `box` is no good, the settings stay, and the box keeps the text for mending."""
        try:
            self.settings, self.warnings = change(self.settings).repaired(self.settings)
        except ValueError as error:
            self.warnings = [f"{label}: {error}."]
        self.mistyped = box if self.warnings else None
        self.after_change()

    def is_behind(self, address: Query) -> bool:
        """Whether a browser that reports this address has yet to hear of the last change."""
        if self.drawn is None:
            return False
        meant, _ = read_query(type(self.drawn), address)
        personal = {name: getattr(self.drawn, name) for name in meant.personal}  # the browser adds these itself
        return replace(meant, **personal) != self.drawn
