"""An argmax that breaks ties uniformly. Both ways are exact; which is quicker depends on the array's size.

Released numbers depend on which way is taken and on how each uses its random numbers, so neither may change.
NumPy's argmax stops at a NaN, so a look at the winning score is the quickest way to find one.
"""

from collections.abc import Iterator
from math import isnan

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Ints, first_cells
from .checks import BadChoiceError, check_scores, nan_in
from .streams import block_rounds, rows

_FEW_SCORES = 600
_FEW_ARMS = 12


def first_argmax(scores: Floats) -> Ints:
    """Each run's arm with the highest score, and of equal ones the first."""
    if isnan(scores.item(scores.argmax())):
        check_scores(scores, scores.shape)
    return scores.argmax(1)


def _holds_nan(numbers: Floats) -> bool:
    return isnan(numbers.item(numbers.argmax()))


class DrawForEachArm:
    """This way makes the fewest NumPy calls.

    NumPy orders complex numbers by their real parts, and equal ones by their imaginary parts. With the score as the
    real part and a random tie-breaker as the imaginary part, one argmax does the whole job.

    The scores stay in their block of tie-breakers, so one search for NaN serves the whole block.
    """

    def __init__(self, rng: np.random.Generator, runs: int, arms: int) -> None:
        self._block = np.empty((2 * block_rounds(8 * runs * arms), runs, arms), dtype=np.complex128)
        self._rounds: list[int] = []  # the round of each set of scores in the block
        self._places: Iterator[tuple[Floats, NDArray[np.complex128]]] = iter(())
        self._every_place: list[tuple[Floats, NDArray[np.complex128]]] = []
        self._rng = rng

    def argmax(self, scores: Floats, t: int) -> Ints:
        real_parts, complex_scores = next(self._places, None) or self._start_block()
        real_parts[...] = scores
        self._rounds.append(t)
        return complex_scores.argmax(1)

    def check(self) -> None:
        """Raise for the first NaN among the scores that are waiting in the block."""
        used = self._block[: len(self._rounds)]
        if self._rounds and _holds_nan(used.view(np.float64)):
            for t, scores in zip(self._rounds, used.real, strict=True):
                if problem := nan_in(scores):
                    raise BadChoiceError(problem, t)

    def _start_block(self) -> tuple[Floats, NDArray[np.complex128]]:
        self.check()
        self._rounds.clear()
        block = self._block
        # Each raw draw has 64 bits, which make two tie-breakers.
        block.imag = self._rng.bit_generator.random_raw(block.size // 2).view(np.int32).reshape(block.shape)
        if not self._every_place:
            self._every_place = list(zip(block.real, block, strict=True))
        self._places = iter(self._every_place)
        return next(self._places)


class DrawForEachRun:
    """This way uses the fewest random numbers. A run's one draw says which of its tied arms to take."""

    def __init__(self, rng: np.random.Generator, runs: int, arms: int) -> None:
        self._draws = rows(rng.random, runs)
        self._run_starts = first_cells(runs, arms)
        self._ones = np.ones(runs, dtype=np.intp)

    def argmax(self, scores: Floats, t: int) -> Ints:
        runs, arms = scores.shape
        draw = next(self._draws)
        cell_scores = scores.ravel()
        if arms <= _FEW_ARMS:
            highest = np.maximum.reduce(scores.T.copy())  # NumPy is slow along short rows, so make them columns.
        else:
            highest = cell_scores[self._run_starts + scores.argmax(1)]
        if _holds_nan(highest):
            check_scores(scores, scores.shape)

        best_cells = (cell_scores == highest.repeat(arms)).nonzero()[0]
        if len(best_cells) > runs:
            # The best cells of all runs stand in one list. Each run counts back from the last of its own.
            tied = np.bincount(best_cells // arms)
            last_of_run = np.add.accumulate(tied) - self._ones
            best_cells = best_cells[last_of_run - (draw * tied).astype(np.intp)]
        return best_cells - self._run_starts

    def check(self) -> None:
        """No scores are waiting, since `argmax` checks them at once."""


def fair_ties(rng: np.random.Generator, runs: int, arms: int) -> DrawForEachArm | DrawForEachRun:
    """Its `argmax` gives each run's arm with the highest score in round t. Call its `check` when play ends."""
    if runs * arms <= _FEW_SCORES:
        return DrawForEachArm(rng, runs, arms)
    return DrawForEachRun(rng, runs, arms)
