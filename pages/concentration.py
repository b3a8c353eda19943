from bandit_ui.shell.page import show
from bandit_ui.topics.concentration.topic import TOPIC

show(TOPIC)
