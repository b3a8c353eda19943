from bandit_ui.shell.page import show
from bandit_ui.topics.play.live import PROJECTOR
from bandit_ui.topics.play.topic import TOPIC

show(TOPIC, PROJECTOR)
