from bandit_ui.shell.page import show
from bandit_ui.topics.radius.topic import TOPIC

show(TOPIC)
