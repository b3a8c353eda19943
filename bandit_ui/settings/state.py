"""One viewer's settings on one page, and what their last change left to say."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic

from bandit_ui.settings.base import S


@dataclass
class State(Generic[S]):
    """Widgets change it in their callbacks, so it is settled before a page draws."""

    settings: S
    warnings: list[str] = field(default_factory=list)
    mistyped: str | None = None  # the text box that the warnings are about
    destination: str | None = None  # a link that the viewer has chosen to follow
    addressed: S | None = None  # the settings that the address bar was last known to hold

    def change(self, change: Callable[[S], S], label: str = "", box: str | None = None) -> None:
        """If a text typed in a `box` is no good, the settings stay, and the box keeps the text for mending."""
        try:
            self.settings, self.warnings = change(self.settings).repaired(self.settings)
        except ValueError as error:
            self.warnings = [f"{label}: {error}."]
        self.mistyped = box if self.warnings else None
