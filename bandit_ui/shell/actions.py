"""The buttons at the top of every sidebar."""

from collections.abc import Sequence
from dataclasses import replace

from bandit_ui.settings.base import SEED, S, Settings
from bandit_ui.views.blocks import Block, flattened
from bandit_ui.views.controls import Button, Control


def actions(settings: Settings, sidebar: Sequence[Block]) -> list[Block]:
    buttons: list[Block] = []
    if settings.parameters():
        buttons.append(Button("reset", "Reset", type(settings).reset, icon="restart_alt"))
    if any(isinstance(block, Control) and block.key == "seed" for block in flattened(sidebar)):
        buttons.append(Button("new seed", "New seed", next_seed, icon="casino"))
    if settings.draws_kept and settings.kept:
        buttons.append(Button("keep", "Clear kept curves", _clear_kept, icon="layers_clear"))
    elif settings.draws_kept:
        buttons.append(Button("keep", "Keep curves", _keep, icon="layers"))
    return buttons


def next_seed(settings: S) -> S:
    """The next and not a random one, so that a class that presses together shares its results."""
    seed = (getattr(settings, "seed") + 1) % (int(SEED.high) + 1)  # noqa: B009
    return replace(settings, seed=seed)  # type: ignore[call-arg]


def _keep(settings: S) -> S:
    return replace(settings, kept=settings.for_keeping())


def _clear_kept(settings: S) -> S:
    return replace(settings, kept=None)
