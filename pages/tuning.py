from bandit_ui.shell.page import show
from bandit_ui.topics.tuning.topic import TOPIC

show(TOPIC)
