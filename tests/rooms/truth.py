"""A student's game, replayed in plain Python from the two messages that their phone gets."""

import json
import random
from dataclasses import dataclass
from fractions import Fraction

from bandit_ui.rooms.messages import Scene
from bandit_ui.rooms.model import Activity, Room, Snapshot


@dataclass
class Student:
    means: list  # by machine
    means_pulled: list
    rewards: list
    explorations: list  # for each pull of a machine that had an average: whether another's was higher

    def regret(self, t=None):
        return sum(max(self.means) - mean for mean in self.means_pulled[:t])


def seen_by(game, member, moves):
    def message(stage):
        return json.loads(Scene(Snapshot(Room("C3F4HK"), Activity(1, game, stage))).message_for(member))

    table = message("open")["payouts"]
    means = [float(machine["mean"]) for machine in message("shown")["machines"]]
    student, paid = Student(means, [], [], []), {}
    for row, machine in zip(table, (int(move) - 1 for move in moves), strict=False):
        averages = {tried: sum(own) / len(own) for tried, own in paid.items()}
        if machine in averages:
            student.explorations.append(averages[machine] < max(averages.values()))
        paid.setdefault(machine, []).append(Fraction(str(row[machine])))
        student.means_pulled.append(means[machine])
        student.rewards.append(row[machine])
    return student


def random_moves(game, students, rng=None):
    rng, machines = rng or random.Random(1), "123456789"[: len(game.means)]
    return {member: "".join(rng.choices(machines, k=game.horizon)) for member in range(1, students + 1)}
