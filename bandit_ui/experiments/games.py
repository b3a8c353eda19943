"""A person's game: on the same loop as the policies, and on the luck of their first run."""

from collections.abc import Sequence

import numpy as np

from bandit_engine import Bandit, Trace, trace
from bandit_engine.arrays import Floats
from bandit_engine.policies import Replay


def payouts(bandit: Bandit, rounds: int, runs: int, seed: int) -> Floats:
    """(rounds, arms): what each arm would pay in each round."""
    luck: list[float] = []
    for block in bandit.luck(runs, seed):
        luck.extend(block[:, 0])
        if len(luck) >= rounds:
            break
    return bandit.pay(np.array(bandit.means), np.array(luck[:rounds])[:, None])


def played(bandit: Bandit, moves: Sequence[int], runs: int, seed: int) -> Trace:
    """`moves` are machine numbers, from 1."""
    return trace(bandit, Replay(tuple(move - 1 for move in moves)), len(moves), runs, seed)
