from bandit_ui.shell.page import show
from bandit_ui.topics.broken_toe.topic import TOPIC

show(TOPIC)
