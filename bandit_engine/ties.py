"""An argmax that breaks ties uniformly. Both ways are exact; which is quicker depends on the array's size.

Released numbers depend on which way is taken and on how each uses its random numbers, so neither may change.
NumPy's argmax stops at a NaN, so a look at the winning score is the quickest way to find one.
"""

from collections.abc import Callable, Iterator
from math import isnan

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Ints, first_cells
from .checks import check_scores
from .streams import block_rounds, rows

Argmax = Callable[[Floats], Ints]

_FEW_SCORES = 600


def first_argmax(scores: Floats) -> Ints:
    """Each run's arm with the highest score, and of equal ones the first."""
    if isnan(scores.item(scores.argmax())):
        check_scores(scores, scores.shape)
    return scores.argmax(1)


def fair_argmax(rng: np.random.Generator, runs: int, arms: int) -> Argmax:
    """A function from (runs, arms) scores to each run's arm with the highest."""
    if runs * arms <= _FEW_SCORES:
        return _with_a_draw_for_each_arm(rng, runs, arms)
    return _with_a_draw_for_each_run(rng, runs, arms)


def _with_a_draw_for_each_arm(rng: np.random.Generator, runs: int, arms: int) -> Argmax:
    """This way makes the fewest NumPy calls.

    NumPy orders complex numbers by their real parts, and equal ones by their imaginary parts. With the score as the
    real part and a random tie-breaker as the imaginary part, one argmax does the whole job.
    """

    def with_fresh_tie_breakers() -> Iterator[tuple[Floats, NDArray[np.complex128]]]:
        block = np.empty((2 * block_rounds(8 * runs * arms), runs, arms), dtype=np.complex128)
        each_round = list(zip(block.real, block, strict=True))
        while True:
            # Each raw draw has 64 bits, which make two tie-breakers.
            block.imag = rng.bit_generator.random_raw(block.size // 2).view(np.int32).reshape(block.shape)
            yield from each_round

    rounds = with_fresh_tie_breakers()

    def argmax(scores: Floats) -> Ints:
        if isnan(scores.item(scores.argmax())):
            check_scores(scores, scores.shape)
        real_parts, complex_scores = next(rounds)
        real_parts[...] = scores
        return complex_scores.argmax(1)

    return argmax


def _with_a_draw_for_each_run(rng: np.random.Generator, runs: int, arms: int) -> Argmax:
    """This way uses the fewest random numbers. A run's one draw says which of its tied arms to take."""
    draws = rows(rng.random, runs)
    run_starts = first_cells(runs, arms)

    def argmax(scores: Floats) -> Ints:
        draw = next(draws)
        first_best = scores.argmax(1)
        highest = scores.ravel()[run_starts + first_best]
        if isnan(highest[highest.argmax()]):
            check_scores(scores, scores.shape)
        is_best = scores == highest[:, None]
        if np.count_nonzero(is_best) == runs:
            return first_best
        # The best cells of all runs stand in one list. Each run counts back from the last of its own.
        best_cells = is_best.ravel().nonzero()[0]
        tied = np.bincount(best_cells // arms)
        last_of_run = tied.cumsum() - 1
        return best_cells[last_of_run - (draw * tied).astype(np.intp)] - run_starts

    return argmax
