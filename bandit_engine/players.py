"""The policy's side of the loop: `choose` and `learn`, for one policy or for several in one pass."""

from collections.abc import Sequence

import numpy as np

from .arrays import Floats
from .bandits import Bandit
from .checks import BadChoiceError
from .dice import Choice, Dice
from .evidence import Evidence
from .policies import Policy


class Player:
    """A policy with its own evidence and dice."""

    def __init__(self, policy: Policy, seen: Evidence, seed: int) -> None:
        policy.prepare(seen)
        self.policy = policy
        self.seen = seen
        self._dice = Dice(seen.runs, seen.arms, seed)
        self._opening_rounds = policy.opening_pulls(seen) * seen.arms
        self._learns = policy.learns

    def choose(self, t: int) -> Choice:
        """The next arm in turn during the opening, and after that whatever the policy's rule says."""
        seen, dice = self.seen, self._dice
        seen.t = dice.t = t
        if t <= self._opening_rounds:
            return Choice(np.full(seen.runs, (t - 1) % seen.arms), "in turn")
        try:
            return dice.checked(self.policy.choose(seen, dice))
        except BadChoiceError as error:
            self.check_scores()  # An earlier NaN may be the cause of this error.
            raise self._named(error) from error

    def learn(self, choice: Choice, rewards: Floats) -> None:
        self.seen.record(choice.cells, rewards)
        if self._learns:
            self.policy.learn(self.seen, choice, rewards)

    def check_scores(self) -> None:
        try:
            self._dice.check_earlier_scores()
        except BadChoiceError as error:
            raise self._named(error) from error

    def _named(self, error: BadChoiceError) -> ValueError:
        return ValueError(f"policy {_name_of(self.policy)}, round {error.t or self.seen.t}: {error}")


class Team:
    """Players in consecutive rows of the same arrays, so that one NumPy call pays or counts for all of them."""

    def __init__(self, policies: Sequence[Policy], seen: Evidence, seed: int) -> None:
        runs = seen.runs // len(policies)
        self.seen = seen
        self._rows = [slice(first, first + runs) for first in range(0, seen.runs, runs)]
        self._players = [
            Player(policy, seen.part(rows), seed) for policy, rows in zip(policies, self._rows, strict=True)
        ]
        self._learners = [i for i, policy in enumerate(policies) if policy.learns]
        self._choices: list[Choice] = []

    def choose(self, t: int) -> Choice:
        self._choices = [player.choose(t) for player in self._players]
        return Choice(np.concatenate([choice.arms for choice in self._choices]))

    def learn(self, together: Choice, rewards: Floats) -> None:
        self.seen.record(together.cells, rewards)
        for i in self._learners:
            player = self._players[i]
            player.policy.learn(player.seen, self._choices[i], rewards[self._rows[i]])

    def check_scores(self) -> None:
        for player in self._players:
            player.check_scores()


def make_player(policies: Sequence[Policy], bandit: Bandit, horizon: int, runs: int, seed: int) -> Player | Team:
    seen = Evidence(bandit, runs * len(policies), horizon)
    if len(policies) == 1:
        return Player(policies[0], seen, seed)
    return Team(policies, seen, seed)


def _name_of(policy: Policy) -> str:
    """The class is named too, because a new policy may have no name yet, or still have its parent's."""
    if hasattr(policy, "name"):
        return f"{policy.short_text} ({type(policy).__name__})"
    return type(policy).__name__
