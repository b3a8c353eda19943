"""The page: its sidebar and its views."""

from bandit_ui.experiments.arm_controls import arm_controls, size_controls
from bandit_ui.experiments.presets import presets_menu
from bandit_ui.topics.tuning.by_horizon import by_horizon
from bandit_ui.topics.tuning.by_value import by_value
from bandit_ui.topics.tuning.controls import swept_policy_controls
from bandit_ui.topics.tuning.presets import PRESETS
from bandit_ui.topics.tuning.settings import Tuning
from bandit_ui.views.blocks import Block
from bandit_ui.views.controls import choices
from bandit_ui.views.topic import Tab, Topic


def sidebar(settings: Tuning) -> list[Block]:
    controls = [presets_menu(settings, PRESETS), *swept_policy_controls(settings)]
    if any(settings.is_drawn(policy) for policy in settings.playable):
        controls += [choices(settings, "measure"), *size_controls(settings)]
    return [*controls, *arm_controls(settings)]


TOPIC = Topic(
    Tuning,
    "How much exploration is best?",
    {
        "sweep": Tab(by_value, sidebar, Tuning.simulations_with_kept),
        "horizon": Tab(by_horizon, sidebar, Tuning.simulations_with_kept),
    },
    presets=[preset.settings for preset in PRESETS],
)
