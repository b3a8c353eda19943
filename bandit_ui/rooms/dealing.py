"""Each student's own luck and own order of machines, from the game's secret seed."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from bandit_engine import Bandit, Bernoulli, Gaussian
from bandit_engine.arrays import Floats, Ints
from bandit_engine.streams import generator
from bandit_ui.rooms import limits
from bandit_ui.rooms.model import Game


def machine_order(game: Game, member: int) -> Ints:
    """The arm behind each machine on this member's phone."""
    return _machine_orders(game)[member - 1]


@lru_cache(maxsize=32)
def _machine_orders(game: Game) -> Ints:
    return generator(game.seed, "orders").random((limits.MEMBERS, len(game.means))).argsort(axis=1)


def arms_pulled(game: Game, member: int, moves: str) -> Ints:
    machines = np.frombuffer(moves.encode(), dtype=np.uint8) - ord("1")
    return machine_order(game, member)[machines]


def payouts(game: Game, member: int) -> Floats:
    """(rounds, arms): what each arm would pay this member in each round.

    Elsewhere all arms share a round's luck. Here each draws its own, because a phone holds the whole table: with
    shared luck, one Gaussian row would give away every gap exactly, and a few Bernoulli rows the arms' order.
    """
    rng, shape = generator(game.seed, f"member {member}"), (game.horizon, len(game.means))
    if game.sigma is None:
        table = (rng.random(shape) < game.means).astype(float)
    else:
        table = rng.normal(game.means, game.sigma, shape).round(2)
    # The engine knows an arm by its mean, so arms with equal means must pay alike.
    return table[:, [game.means.index(mean) for mean in game.means]]


class _Dealt(Bandit):
    """A bandit on which run i is paid from table i. A round's luck is the number of a row."""

    tables: Floats  # (runs, rounds, arms)

    def luck(self, runs: int, seed: int) -> Iterator[Floats]:
        rounds = self.tables.shape[1]
        yield np.arange(runs * rounds, dtype=float).reshape(runs, rounds).T

    def pay(self, means: Floats, luck: Floats) -> Floats:
        arms = (means[:, None] == self.means).argmax(axis=1)
        return self.tables.reshape(-1, self.arms)[luck.astype(int), arms]


class _DealtBernoulli(_Dealt, Bernoulli):
    pass


class _DealtGaussian(_Dealt, Gaussian):
    pass


def dealt_bandit(game: Game, tables: Floats) -> Bandit:
    """For policies to play every student's luck in one simulation, with a run for each student."""
    bandit = _DealtBernoulli(game.means) if game.sigma is None else _DealtGaussian(game.means, game.sigma)
    bandit.tables = tables
    return bandit
