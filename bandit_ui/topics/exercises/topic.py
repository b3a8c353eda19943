"""The page: its controls and its views."""

from dataclasses import replace
from functools import partial

from bandit_engine import Option
from bandit_ui.topics.exercises.criteria import judge
from bandit_ui.topics.exercises.predict import predict, predict_jobs, prediction
from bandit_ui.topics.exercises.settings import Exercises
from bandit_ui.topics.exercises.work import work
from bandit_ui.views.blocks import Block
from bandit_ui.views.controls import Choices, box, field_of
from bandit_ui.views.topic import Tab, Topic


def predict_sidebar(settings: Exercises) -> list[Block]:
    return [box(settings, "seed")] if prediction(settings) else []


def work_sidebar(settings: Exercises) -> list[Block]:
    return [box(settings, "numbers")]


def numbered_buttons(name: str, settings: Exercises) -> list[Block]:
    """A button for each question or exercise."""
    key, number, value, _ = field_of(settings, name)
    captions = {str(place): str(place) for place in range(1, number.high + 1)}
    return [Choices(key, Option(number.label, captions), str(value), partial(_go_to, name))]


def _go_to(name: str, settings: Exercises, place: str) -> Exercises:
    return replace(settings, **{name: int(place)})  # type: ignore[arg-type]


TOPIC = Topic(
    Exercises,
    "Can you call it before you see it?",
    {
        "predict": Tab(predict, predict_sidebar, predict_jobs, above=partial(numbered_buttons, "question")),
        "work": Tab(work, work_sidebar, above=partial(numbered_buttons, "exercise")),
        "judge": Tab(judge),
    },
)
