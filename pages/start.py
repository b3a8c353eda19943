from bandit_ui.shell.page import show
from bandit_ui.topics.start.topic import TOPIC

show(TOPIC)
