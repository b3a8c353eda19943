"""The class against the policies, each of which plays every student's luck."""

from dataclasses import dataclass

import numpy as np

from bandit_engine import Policy, simulate
from bandit_engine.arrays import Floats, Ints
from bandit_engine.loop import Progress
from bandit_engine.simulation import before_last_tenth
from bandit_ui.rooms.dealing import arms_pulled, dealt_bandit, payouts
from bandit_ui.rooms.model import Game
from bandit_ui.work.job import Job

_MOST_POINTS = 60  # of a curve
_DUST = 1e-9  # equal averages can differ this much


@dataclass(frozen=True)
class Side:
    """The students, or one policy on their luck."""

    regrets: Floats  # (students,) at the end
    curve: Floats  # (steps,) their mean regret
    pulls: Floats  # (arms,) on average
    settled_wrong: int  # how many pulled a worse arm more than any best one, in the last tenth


@dataclass(frozen=True)
class Outcome:
    steps: Ints
    students: Side
    rivals: list[Side]
    informed_pulls: int  # the students' pulls of a machine that they had tried before
    exploring_pulls: int  # those of them where another machine had a higher average


@dataclass(frozen=True)
class Contest(Job[Outcome]):
    game: Game
    moves: tuple[tuple[int, str], ...]  # members and their moves, all of one length
    rivals: tuple[Policy, ...]

    lower = "the pulls of the next game"

    @property
    def _pulls(self) -> int:
        return len(self.moves) * len(self.moves[0][1])

    @property
    def seconds(self) -> float:
        return 0.02 + 1e-4 * len(self.moves) + 5e-8 * self._pulls * len(self.game.means) * (1 + len(self.rivals))

    @property
    def memory_bytes(self) -> int:
        return 12 * 2**20 + 8 * self._pulls * (len(self.game.means) + 5)

    def run(self, progress: Progress) -> Outcome:
        game, gaps = self.game, self.game.bandit.gaps
        arms = np.array([arms_pulled(game, member, moves) for member, moves in self.moves])
        students, rounds = arms.shape
        tables = np.empty((students, rounds, len(gaps)))
        for table, (member, _) in zip(tables, self.moves, strict=True):
            table[:] = payouts(game, member)[:rounds]
        steps = np.unique(np.linspace(1, rounds, _MOST_POINTS).round().astype(int))

        rivals: list[Side] = []
        for policy in self.rivals:
            progress(len(rivals) / len(self.rivals))
            result = simulate(dealt_bandit(game, tables), policy, rounds, students, game.seed, steps=steps)
            rivals.append(_side(result.regret, result.pulls, result.late_pulls, gaps))
        regret = gaps[arms].cumsum(axis=1)[:, steps - 1]
        late_arms = arms[:, before_last_tenth(rounds) :]
        own = _side(regret, _counts(arms, len(gaps)), _counts(late_arms, len(gaps)), gaps)
        return Outcome(steps, own, rivals, *_exploration(arms, tables))


def _counts(arms: Ints, size: int) -> Ints:
    return np.array([np.bincount(own, minlength=size) for own in arms])


def _side(regret: Floats, pulls: Ints, late_pulls: Ints, gaps: Floats) -> Side:
    # A tenth is a handful of pulls, so ties are common. The arms' hidden order must not decide them.
    most_on_a_best_arm = late_pulls[:, gaps == 0].max(axis=1)
    settled_wrong = int((late_pulls.max(axis=1) > most_on_a_best_arm).sum())
    return Side(regret[:, -1].copy(), regret.mean(axis=0), pulls.mean(axis=0), settled_wrong)


def _exploration(arms: Ints, tables: Floats) -> tuple[int, int]:
    """Replays what each phone showed. A first try is left out: that machine had no average to judge it by."""
    students, rounds, machines = tables.shape
    everyone = np.arange(students)
    pulls, totals = np.zeros((students, machines)), np.zeros((students, machines))
    informed = exploring = 0
    for t in range(rounds):
        pulled = everyone, arms[:, t]
        averages = np.where(pulls > 0, totals / np.maximum(pulls, 1), -np.inf)
        tried = pulls[pulled] > 0
        informed += int(tried.sum())
        exploring += int((tried & (averages[pulled] < averages.max(axis=1) - _DUST)).sum())
        pulls[pulled] += 1
        totals[pulled] += tables[everyone, t, arms[:, t]]
    return informed, exploring
