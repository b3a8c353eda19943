from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from bandit_engine.parameters import ParameterType, declared


@dataclass(frozen=True)
class Settings:
    """Everything that decides what a page shows. A field declared with `parameter` is a key of its link."""

    path: ClassVar[str] = ""
    display: ClassVar[tuple[str, ...]] = ()  # fields that change how results are drawn, not the results
    personal: ClassVar[tuple[str, ...]] = ()  # fields in the address bar but not in a shared link
    keeps: ClassVar[tuple[str, ...]] = ()  # the views that can draw kept curves as faint lines

    kept: Any = None  # the settings of those faint lines

    @classmethod
    def parameters(cls) -> dict[str, ParameterType]:
        return declared(cls)  # type: ignore[arg-type]  # mypy takes the class for an instance

    @classmethod
    def from_link(cls, values: dict[str, Any]) -> Self:
        """The settings for the values that a link gave; the rest take the page's defaults."""
        return cls(**values)

    def repaired(self, previous: Self | None) -> tuple[Self, list[str]]:
        """The nearest settings whose fields agree with each other, and a warning for each thing changed."""
        return self, []

    @property
    def draws_kept(self) -> bool:
        return getattr(self, "view", None) in self.keeps

    def for_keeping(self) -> Self:
        return type(self)(**{name: getattr(self, name) for name in self.parameters() if name not in self.display})

    def before(self) -> Self | None:
        """The kept settings, drawn the way that the present ones are, if this view draws them."""
        if not (self.kept and self.draws_kept):
            return None
        return replace(self.kept, **{name: getattr(self, name) for name in self.display})
