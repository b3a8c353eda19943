"""The keys of a link to the exercises. Answers are in the settings' memory, and never in a link."""

from dataclasses import dataclass, replace

from bandit_engine import Number, parameter
from bandit_ui.settings.base import SEED, Settings, views
from bandit_ui.topics.exercises.questions import QUESTIONS
from bandit_ui.topics.exercises.sheets import EXERCISES


@dataclass(frozen=True)
class Exercises(Settings):
    path = "exercises"

    view: str = views(predict="Predict", work="Work it out", judge="Judging algorithms")
    question: int = parameter(1, Number("Question", 1, len(QUESTIONS), whole=True))
    exercise: int = parameter(1, Number("Exercise", 1, len(EXERCISES), whole=True))
    numbers: int = parameter(0, replace(SEED, label="Set of numbers", help="0 is the original set."))
    seed: int = parameter(0, SEED)
