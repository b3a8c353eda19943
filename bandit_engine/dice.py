"""How a policy turns scores into arms, with its own share of randomness."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from .arrays import Bools, Floats, Ints
from .streams import generator, rows
from .ties import fair_argmax

Selection = Literal["in turn", "highest", "lowest", "weighted", "kept", "given"]


@dataclass(slots=True)
class Choice:
    """The arm for each run, with the grounds for it, so that a trace can say why."""

    arms: Ints
    selection: Selection = "given"
    scores: Floats | None = None
    explored: Bools | None = None
    ties: str = "random"
    epsilon: float | None = None  # the chance of a uniform draw in its place, where that is known

    def unless(self, explore: Bools, instead: Ints) -> "Choice":
        """This choice, except in the runs that explore."""
        self.arms = np.where(explore, instead, self.arms)
        self.explored = explore if self.explored is None else explore | self.explored
        self.epsilon = None
        return self


class Dice:
    """Each call draws for all runs, used or not, so a small change to a parameter keeps the same luck."""

    def __init__(self, runs: int, arms: int, seed: int) -> None:
        self.rng = generator(seed, "policy")  # for any other distribution
        any_arm = generator(seed, "any arm")
        self._uniform = rows(generator(seed, "coin").random, runs)
        self._any_arm = rows(lambda shape: (any_arm.random(shape) * arms).astype(np.intp), runs)
        self._fair_argmax = fair_argmax(generator(seed, "ties"), runs, arms)

    def uniform(self) -> Floats:
        """A number in [0, 1) for each run."""
        return next(self._uniform)

    def any_arm(self) -> Ints:
        """A uniform draw from all the arms, for each run."""
        return next(self._any_arm)

    def highest(self, scores: Floats, ties: str = "random") -> Choice:
        """The arm with the highest score. Equal scores go to a uniform draw, or to the first."""
        arms = self._fair_argmax(scores) if ties == "random" else scores.argmax(1)
        return Choice(arms, "highest", scores, None, ties)

    def lowest(self, scores: Floats, ties: str = "random") -> Choice:
        choice = self.highest(-scores, ties)
        choice.selection, choice.scores = "lowest", scores
        return choice

    def explore(self, epsilon: float, otherwise: Choice) -> Choice:
        """Any arm with probability ε, and otherwise the given choice."""
        first_coin = otherwise.explored is None
        choice = otherwise.unless(self.uniform() < epsilon, self.any_arm())
        if first_coin:
            choice.epsilon = epsilon
        return choice

    def weighted(self, chances: Floats) -> Choice:
        """An arm drawn with the given probabilities."""
        passed = chances.cumsum(axis=1)
        arms = (passed > (self.uniform() * passed[:, -1])[:, None]).argmax(axis=1)
        return Choice(arms, "weighted", chances)
