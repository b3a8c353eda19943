from bandit_ui.shell.page import show
from bandit_ui.topics.exercises.live import PROJECTOR
from bandit_ui.topics.exercises.topic import TOPIC

show(TOPIC, PROJECTOR)
