"""A game, a question, and a phone without a browser."""

import json
from contextlib import contextmanager

from websockets.sync.client import connect

from bandit_ui.rooms.model import Game, Question

GAME = Game((0.31, 0.77, 0.52), None, 10, seed=987654321987)
GAUSSIAN_GAME = Game((0.31, 0.77, 0.52), 0.5, 40, seed=123456789123)
QUESTION = Question("Which has less regret?", ("UCB1", "ε = 0.1", "They are level"), answer=1, source="ucb")


def token(number):
    return f"{number:032x}"


class Phone:
    def __init__(self, socket):
        self.socket = socket
        self.heard = []  # every text, as it came

    def say(self, **message):
        self.socket.send(json.dumps(message))

    def hear(self):
        self.heard.append(self.socket.recv(timeout=60))
        return json.loads(self.heard[-1])

    def until(self, **wanted):
        while not wanted.items() <= (message := self.hear()).items():
            assert message["type"] != "refused", message
        return message

    def play(self, moves, activity=1):
        self.say(type="moves", activity=activity, moves=moves)
        return self.until(type="stored")

    def vote(self, choice, activity=1, round=1):
        self.say(type="vote", activity=activity, round=round, choice=choice)
        return self.until(type="stored")


@contextmanager
def phone_at(root, code, number=None):
    """With a number, it asks to join as that phone."""
    with connect(f"{root.replace('http', 'ws', 1)}/r/{code}", proxy=None, max_queue=None) as socket:
        phone = Phone(socket)
        if number is not None:
            phone.say(type="join", token=token(number))
        yield phone
