"""What a topic shows while its viewer teaches a class, as pure functions of the settings and a snapshot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic

from bandit_ui.rooms.model import Game, Question, Snapshot
from bandit_ui.rooms.orders import Advance
from bandit_ui.settings.base import S
from bandit_ui.views.blocks import Block, View
from bandit_ui.views.live import OrderButton
from bandit_ui.work.job import Results


@dataclass(frozen=True)
class Projector(Generic[S]):
    kind: type[Game | Question]  # the snapshot holds the class's latest activity of this kind
    sidebar: Callable[[S, Snapshot], Sequence[Block]]
    above: Callable[[S, Snapshot], Sequence[Block]]
    # While students can still change it, this alone is redrawn by a timer, so it must then hold no control.
    view: Callable[[S, Snapshot, Results], View]


def advance_button(label: str, order: Advance, primary: bool = False, disabled: bool = False) -> OrderButton:
    """Keep a step that is not due in its place, disabled. A double click then cannot land on the next step."""
    return OrderButton(label, label, partial(_whatever_the_settings, order), primary and not disabled, disabled)


def resume_buttons(snapshot: Snapshot) -> list[Block]:
    """A way back to an activity that the phones have left for a later one."""
    activity = snapshot.activity
    if activity is None or activity.number == snapshot.room.current:
        return []
    return [advance_button("Put this back on the phones", Advance(activity.number, activity.stage, activity.round))]


def _whatever_the_settings(order: Advance, _: object) -> Advance:
    return order
