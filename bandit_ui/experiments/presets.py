"""A preset is an experiment from a course or a paper: its settings, what to notice, and the source's figures."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic

from bandit_engine import Policy
from bandit_ui.experiments.arm_controls import E, keeping_own_arms, preset_menu
from bandit_ui.experiments.published import Figure, comparison
from bandit_ui.experiments.summary import Summary
from bandit_ui.views.blocks import Block, Caption, Text
from bandit_ui.views.controls import Menu

# Seeds and numbers of runs are samples of one experiment. Sigma and spread count only through the bandit.
_NOT_ITS_IDENTITY = ("seed", "runs", "sigma", "spread")


@dataclass(frozen=True)
class Preset(Generic[E]):
    name: str
    source: str
    settings: E
    moral: str
    holds: Callable[..., object]  # of the summaries, in order: whether these runs bear the moral out
    figures: tuple[Figure, ...] = ()
    # The display settings that the moral speaks of. With others, the chart shows something else.
    drawn_as: tuple[str, ...] = ("measure",)

    def matches(self, settings: E) -> bool:
        names = [name for name in settings.parameters() if name not in (*settings.display, *_NOT_ITS_IDENTITY)]
        same_fields = all(getattr(settings, name) == getattr(self.settings, name) for name in names)
        return same_fields and settings.bandit == self.settings.bandit

    def moral_blocks(self, settings: E, summaries: Sequence[Summary], more: str = "") -> list[Block]:
        """The moral, if this chart is the one that it speaks of and these runs show it."""
        if any(getattr(settings, name) != getattr(self.settings, name) for name in self.drawn_as):
            return []
        if settings.runs == 1 or not self.holds(*summaries):
            return [Caption("These runs do not show this preset's usual pattern. Add runs, or take a new seed.")]
        return [Text(f"**What to notice.** {self.moral} {more}".strip())]

    def source_blocks(self, summaries: Mapping[Policy, Summary]) -> list[Block]:
        return comparison(self.figures, summaries, self.source) or [Caption(f"Source: {self.source}.")]


def preset_of(settings: E, presets: Sequence[Preset[E]]) -> Preset[E] | None:
    """The preset that these settings still are."""
    return next((preset for preset in presets if preset.matches(settings)), None)


def presets_menu(settings: E, presets: Sequence[Preset[E]]) -> Menu:
    present = preset_of(settings, presets)
    offered = {preset.name: preset.settings for preset in presets}
    return preset_menu("Preset", list(offered), present.name if present else None, partial(_load, offered))


def _load(offered: Mapping[str, E], settings: E, name: str) -> E:
    if name not in offered:
        return settings
    return replace(offered[name], kept=settings.kept, memory=keeping_own_arms(settings).memory)
