"""The page: its sidebar and its views."""

from dataclasses import replace

from bandit_ui.experiments.arm_controls import arm_controls, size_controls
from bandit_ui.experiments.policy_controls import policy_controls
from bandit_ui.topics.trajectories.many_runs import runs, settling
from bandit_ui.topics.trajectories.one_run import explainings, one_run, tracings, why
from bandit_ui.topics.trajectories.settings import Trajectories
from bandit_ui.views.blocks import Block, Caption
from bandit_ui.views.controls import Counter, box, field_of, slider
from bandit_ui.views.topic import Tab, Topic


def sidebar(settings: Trajectories, *own: Block) -> list[Block]:
    return [*policy_controls(settings), *own, *size_controls(settings), *arm_controls(settings)]


def runs_sidebar(settings: Trajectories) -> list[Block]:
    return sidebar(settings, slider(settings, "lines")) if settings.runs > 1 else sidebar(settings)


def one_run_sidebar(settings: Trajectories) -> list[Block]:
    return [*_run_counter(settings), *sidebar(settings)]


def why_sidebar(settings: Trajectories) -> list[Block]:
    round_box = [box(settings, "round")] if settings.horizon > 1 else []
    return sidebar(settings, *_run_counter(settings), *round_box)


def _run_counter(settings: Trajectories) -> list[Block]:
    if settings.runs == 1:
        return []
    key, number, value, change = field_of(settings, "run")
    counter = Counter(key, replace(number, high=settings.runs), value, change)
    return [counter, Caption("Changing Runs deals every run anew.")]


TOPIC = Topic(
    Trajectories,
    "What happens in a single run?",
    {
        "runs": Tab(runs, runs_sidebar, Trajectories.simulations_with_kept),
        "settle": Tab(settling, sidebar, Trajectories.simulations),
        "one": Tab(one_run, one_run_sidebar, tracings),
        "why": Tab(why, why_sidebar, explainings),
    },
)
