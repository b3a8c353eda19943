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

    def unless(self, explore: Bools, instead: Ints) -> "Choice":
        """This choice, except in the runs that explore."""
        self.arms[explore] = instead[explore]
        self.explored = explore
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
        return Choice(self._fair_argmax(scores) if ties == "random" else scores.argmax(1), "highest", scores)

    def lowest(self, scores: Floats, ties: str = "random") -> Choice:
        choice = self.highest(-scores, ties)
        choice.selection, choice.scores = "lowest", scores
        return choice

    def weighted(self, chances: Floats) -> Choice:
        """An arm drawn with the given probabilities."""
        passed = chances.cumsum(axis=1)
        arms = (passed > (self.uniform() * passed[:, -1])[:, None]).argmax(axis=1)
        return Choice(arms, "weighted", chances)
