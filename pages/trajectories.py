from bandit_ui.shell.page import show
from bandit_ui.topics.trajectories.topic import TOPIC

show(TOPIC)
