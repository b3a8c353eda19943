"""Five worked tails, and the figures that their source prints for them."""

import math

import numpy as np

from bandit_engine.tails import BernoulliTail
from bandit_ui.experiments.published import COURSE_NOTES, NOISE
from bandit_ui.topics.concentration.chances import write_cell
from bandit_ui.topics.concentration.jobs import TailHits
from bandit_ui.topics.concentration.settings import Concentration
from bandit_ui.views.blocks import Caption, Fold, Text, View
from bandit_ui.views.tables import Column, Table
from bandit_ui.views.words import counted
from bandit_ui.work.job import Results

_PRINTED = {
    BernoulliTail(0.3, 20, 0.2): 0.05552,
    BernoulliTail(0.3, 100, 0.1): 0.03014,
    BernoulliTail(0.5, 50, 0.15): 0.03404,
    BernoulliTail(0.8, 500, 0.05): 0.00486,
    BernoulliTail(0.5, 1000, 0.05): 0.00186,
}
_PRINTED_TRIALS = 80_000
_TAILS = list(_PRINTED)


def examples_jobs(settings: Concentration) -> list[TailHits]:
    return [TailHits(tail, settings.trials, settings.seed) for tail in _TAILS]


def examples(settings: Concentration, results: Results) -> View:
    hits = results(examples_jobs(settings))
    columns = {
        "tail": _tail_column(),
        "simulated": Column("Simulated", (count / settings.trials for count in hits), write_cell),
        "exact": _exact_column(),
        "hoeffding": Column("Hoeffding", (tail.bounds()["Hoeffding"] for tail in _TAILS), write_cell),
        "sub_gaussian": Column("1-sub-Gaussian", (tail.bounds()["1-sub-Gaussian"] for tail in _TAILS), write_cell),
    }
    looseness = [tail.bounds()["Hoeffding"] / tail.exact() for tail in _TAILS]
    return View([
        Caption("The chance that the average of n flips of a coin lands ε or more from its true mean μ."),
        Table("Five examples", columns),
        Text(f"Hoeffding's bound is **{min(looseness):.1f} to {max(looseness):.0f} times** the exact chance."),
        Caption(
            f"A bound above 1 says nothing. Each row is simulated in {counted(settings.trials, 'trial')}. "
            "Move the trials, and compare the simulated column with the exact one."
        ),
        _comparison(looseness),
    ])  # fmt: skip


def _comparison(looseness: list[float]) -> Fold:
    columns = {
        "tail": _tail_column(),
        "printed": Column("Printed", _PRINTED.values(), write_cell),
        "exact": _exact_column(),
        "account": Column("The difference", map(_account, _TAILS)),
    }
    remarks = (
        "The source compares in floating point, which drops an outcome that lies exactly on the boundary in "
        f"{sum(map(_drops_boundary, _TAILS))} of these rows. Noise can hide so small a loss. It also calls Hoeffding's "
        f"bound at least ten times too large, which holds in {counted(sum(ratio >= 10 for ratio in looseness), 'row')}."
    )
    table = Table("Printed figures beside exact ones", columns)
    return Fold([Caption(f"Source: {COURSE_NOTES}."), table, Text(remarks)], "Compare with the source")


def _tail_column() -> Column:
    return Column("μ, n, ε", (f"{tail.mean},\u00a0{tail.n},\u00a0{tail.epsilon}" for tail in _TAILS))


def _exact_column() -> Column:
    return Column("Exact", (tail.exact() for tail in _TAILS), write_cell)


def _account(tail: BernoulliTail) -> str:
    exact = tail.exact()
    if abs(_PRINTED[tail] - exact) <= 3 * math.sqrt(exact * (1 - exact) / _PRINTED_TRIALS):
        return NOISE
    return "The source drops the boundary" if _drops_boundary(tail) else "More than noise explains"


def _drops_boundary(tail: BernoulliTail) -> bool:
    """Whether a floating-point comparison loses an outcome that belongs to the event."""
    counts = np.arange(tail.n + 1)
    return bool((tail.holds(counts) & (np.abs(counts / tail.n - tail.mean) < tail.epsilon)).any())
