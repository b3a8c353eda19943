from bandit_ui.shell.page import show
from bandit_ui.topics.regret.topic import TOPIC

show(TOPIC)
