"""What is wrong with a policy's scores, chances or arms. The player adds the policy's name and the round."""

import numpy as np

from .arrays import Floats, Ints


class BadChoiceError(ValueError):
    """A policy gave something that no arm can be chosen from."""

    def __init__(self, problem: str, t: int | None = None) -> None:
        super().__init__(problem)
        self.t = t  # the round, if the problem was found only later


def check_shape(what: str, array: object, shape: tuple[int, ...]) -> None:
    if not isinstance(array, np.ndarray):
        raise BadChoiceError(f"the {what} must be a NumPy array of shape {shape}, not {type(array).__name__}")
    if array.shape != shape:
        layout = "an entry for each run" if len(shape) == 1 else "a row for each run and a column for each arm"
        raise BadChoiceError(f"the {what} have shape {array.shape}, not {shape}: {layout}")


def check_scores(scores: Floats, shape: tuple[int, ...]) -> None:
    """Infinite scores pass, since they are the usual way to force an arm or to rule one out."""
    check_shape("scores", scores, shape)
    if problem := nan_in(scores):
        raise BadChoiceError(problem)


def nan_in(scores: Floats) -> str | None:
    """Where the first NaN is, in words, if there is one."""
    if not np.isnan(scores.max()):
        return None
    run, arm = np.argwhere(np.isnan(scores))[0]
    return f"the score of arm {arm} is NaN in run {run}"


def check_chances(chances: Floats, shape: tuple[int, int]) -> None:
    check_shape("chances", chances, shape)
    usable = np.isfinite(chances) & (chances >= 0)
    if not usable.all():
        run, arm = np.argwhere(~usable)[0]
        value = "NaN" if np.isnan(chances[run, arm]) else chances[run, arm]
        raise BadChoiceError(f"the chance of arm {arm} is {value} in run {run}; it must be finite and not negative")
    totals = chances.sum(axis=1)
    if totals.min() == 0:
        raise BadChoiceError(f"the chances are all 0 in run {totals.argmin()}")
    if np.isinf(totals.max()):
        raise BadChoiceError(f"the chances are too large to add up in run {totals.argmax()}")


def check_arms(chosen: Ints, runs: int, arms: int) -> None:
    check_shape("arms", chosen, (runs,))
    if chosen.dtype.kind not in "iub":
        raise BadChoiceError(f"the arms must be integers, not {chosen.dtype}")
    # On small arrays argmin and argmax are several times quicker than min and max.
    for run in chosen.argmin(), chosen.argmax():
        if not 0 <= chosen.item(run) < arms:
            raise BadChoiceError(f"it chose arm {chosen[run]} in run {run}, which is outside 0 to {arms - 1}")
