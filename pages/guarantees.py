from bandit_ui.shell.page import show
from bandit_ui.topics.guarantees.topic import TOPIC

show(TOPIC)
