"""What a class may take. None of these counts by network address, since a whole hall shares one."""

KEPT_DAYS = 30
CLASSES_A_DAY = 200  # in one store
MEMBERS = 2000  # in one class
ACTIVITIES = 100  # games and questions in one class
ROUNDS = 2  # of voting on one question

QUESTION_LETTERS = 200
OPTIONS = 6
OPTION_LETTERS = 60
LINK_LETTERS = 16_000

CONNECTIONS = 5000  # to one server
MESSAGE_BYTES = 1024
MESSAGES = 60  # from one connection in each period
PERIOD_SECONDS = 10


class Refusal(Exception):
    """Something that will not be done. The message is for the person who asked."""


class NoSuchClass(Refusal):
    def __init__(self) -> None:
        super().__init__("No class has this code. Check it against the screen.")


class ClassEnded(Refusal):
    def __init__(self) -> None:
        super().__init__("This class has ended.")


class Unavailable(Refusal):
    """Trying again later may succeed."""
