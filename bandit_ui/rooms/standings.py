"""The server's scoring of a game: who is compared, on how many pulls, and in which place each ends."""

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import median_high

import numpy as np

from bandit_ui.rooms.dealing import arms_pulled
from bandit_ui.rooms.model import Game


@dataclass(frozen=True)
class Standings:
    rounds: int  # the pulls on which students are compared
    regrets: dict[int, float]  # by member, for those who made that many
    places: dict[int, int]  # from 1; equal regrets share the better place


def compared_rounds(game: Game, moves: Mapping[int, str]) -> int:
    """The whole game, unless under a quarter of the players have finished. Then, as far as half of them have come."""
    lengths = [len(own) for own in moves.values() if own]
    return game.horizon if 4 * lengths.count(game.horizon) >= len(lengths) else median_high(lengths)


def compared_moves(moves: Mapping[int, str], rounds: int) -> dict[int, str]:
    """The first so many moves of each member who has made that many."""
    return {member: own[:rounds] for member, own in sorted(moves.items()) if len(own) >= rounds}


def regret_of(game: Game, member: int, moves: str) -> float:
    gaps = max(game.means) - np.array(game.means)
    return round(float(gaps[arms_pulled(game, member, moves)].sum()), 9)  # the same gaps in another order must tie


def standings(game: Game, moves: Mapping[int, str]) -> Standings:
    rounds = compared_rounds(game, moves)
    regrets = {member: regret_of(game, member, own) for member, own in compared_moves(moves, rounds).items()}
    in_order = sorted(regrets.values())
    ahead = np.searchsorted(in_order, list(regrets.values()))
    return Standings(rounds, regrets, dict(zip(regrets, (ahead + 1).tolist(), strict=True)))
