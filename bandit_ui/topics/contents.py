"""The pages, in teaching order."""

from importlib import import_module
from typing import Any

from bandit_ui.views.topic import Entry, Topic

CONTENTS = [
    Entry("start", "Start"),
    Entry("play", "Play", "Face the machines yourself, then see what the algorithms did.", "Practise"),
    Entry("broken_toe", "Broken toe", "Three treatments and five patients, one decision at a time."),
    Entry("trajectories", "Single runs", "Watch greedy lock on, and ask any policy why it chose an arm."),
    Entry("concentration", "Concentration", "How far an average strays, and what bounds can promise."),
    Entry("radius", "Radius", "The bonus that makes optimism work."),
    Entry("regret", "Regret", "Race the policies on the course's arms, or on your own."),
    Entry("guarantees", "Guarantees", "The theorems beside the data, and a proof in five pictures.", "Go deeper"),
    Entry("tuning", "Tuning", "Which ε, which c, and for how many rounds?", "Go deeper"),
    Entry("exercises", "Exercises", "Predict, calculate, and check yourself.", "Practise"),
]


def every_topic() -> list[Topic[Any]]:
    return [import_module(f"bandit_ui.topics.{entry.name}.topic").TOPIC for entry in CONTENTS]
