"""The page: its sidebar and its views."""

from bandit_ui.topics.radius.grids import heatmap, table
from bandit_ui.topics.radius.settings import Radius
from bandit_ui.topics.radius.slices import slices
from bandit_ui.views.blocks import Block
from bandit_ui.views.controls import choices, menu, slider
from bandit_ui.views.topic import Tab, Topic


def sidebar(settings: Radius) -> list[Block]:
    controls: list[Block] = [slider(settings, name) for name in ("n", "t", "gap")]
    controls.append(menu(settings, "convention"))
    if settings.c is None:
        controls += [slider(settings, "delta"), slider(settings, "sigma"), choices(settings, "sides")]
    return controls


TOPIC = Topic(
    Radius,
    "How much benefit of the doubt does an arm get?",
    {"map": Tab(heatmap, sidebar), "n": Tab(slices, sidebar), "t": Tab(slices, sidebar), "table": Tab(table, sidebar)},
)
