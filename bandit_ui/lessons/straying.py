"""Lines, sentences and tables about how far a sample mean strays."""

import math
from collections.abc import Sequence

import numpy as np

from bandit_engine.arrays import Ints
from bandit_engine.statistics import share_interval
from bandit_engine.tails import BernoulliTail
from bandit_ui.charts.lines import Line
from bandit_ui.lessons.published import NOISE, UNEXPLAINED
from bandit_ui.lessons.race import Rows
from bandit_ui.settings.pages import Concentration
from bandit_ui.topics.concentration.jobs import TailHits
from bandit_ui.views.words import figure, span

FLOOR = 1e-12

# (mean, n, ε) and the two-sided tail that the notes print for it.
PRINTED_TAILS = [
    ((0.3, 20, 0.2), 0.05552),
    ((0.3, 100, 0.1), 0.03014),
    ((0.5, 50, 0.15), 0.03404),
    ((0.8, 500, 0.05), 0.00486),
    ((0.5, 1000, 0.05), 0.00186),
]
_PRINTED_TRIALS = 80_000
_BOUNDARY = "The notes drop the boundary"


def sample_sizes(settings: Concentration) -> Ints:
    """Up to twice the chosen n, but not far past where every tail has sunk below the floor."""
    scale = settings.sigma if settings.rewards == "gaussian" else 1 / 2
    sunk = -2 * math.log(FLOOR) * (scale / settings.epsilon) ** 2
    return np.unique(np.linspace(1, min(max(100, 2 * settings.n), max(10, sunk)), 61).round().astype(int))


def tail_lines(settings: Concentration) -> list[Line]:
    """The exact tail first, then each bound."""
    sizes = sample_sizes(settings)
    tails = [settings.tail(int(n)) for n in sizes]
    bounds = [tail.bounds() for tail in tails]
    lines = [Line("exact", sizes, np.array([tail.exact() for tail in tails]), "accent")]
    for dash, name in enumerate(bounds[0], 1):
        lines.append(Line(name.split(" (")[0], sizes, np.array([b[name] for b in bounds]), dash=dash, width=2.5))
    return [line.only(line.y >= FLOOR) for line in lines]


def tail_sentence(job: TailHits, hits: int) -> str:
    tail, share = job.tail, share_interval(hits, job.trials)
    chance = f"exactly **{tail.exact():.5g}**" if tail.exact() or not tail.possible else "**below 1e-300**"
    event = r"\lvert\hat\mu - \mu\rvert" if tail.sides == 2 else r"\hat\mu - \mu"
    return (
        rf"With n = {tail.n:,}, $P({event} \ge {tail.epsilon:g})$ is {chance}. It happened in "
        f"{hits:,} of {job.trials:,} trials: {figure(share.value)}, with a 95% interval of {span(share)}."
    )


def bound_rows(job: TailHits, hits: int) -> Rows:
    exact, share = job.tail.exact(), share_interval(hits, job.trials)
    rows: Rows = [
        {"Method": "Simulated", "Probability": share.value, "Remark": f"95% interval {span(share)}"},
        {"Method": "Exact", "Probability": exact, "Remark": ""},
    ]
    for name, bound in job.tail.bounds().items():
        remarks = [f"{figure(bound / exact)} times the exact value"] if exact else []
        remarks += ["above 1, so it says nothing"] * (bound > 1)
        rows.append({"Method": f"{name} bound", "Probability": float(bound), "Remark": "; ".join(remarks)})
    return rows


def _drops(mean: float, n: int, epsilon: float) -> bool:
    """Whether a floating-point comparison loses an outcome that belongs to the event."""
    counts = np.arange(n + 1)
    return bool((BernoulliTail(mean, n, epsilon).holds(counts) & (np.abs(counts / n - mean) < epsilon)).any())


def lecture_rows(jobs: Sequence[TailHits], hits: Sequence[int]) -> Rows:
    rows = []
    for job, count, ((mean, n, epsilon), printed) in zip(jobs, hits, PRINTED_TAILS, strict=True):
        exact, bounds = job.tail.exact(), job.tail.bounds()
        is_noise = abs(printed - exact) <= 3 * math.sqrt(exact * (1 - exact) / _PRINTED_TRIALS)
        rows.append({
            "μ, n, ε": f"{mean},\u00a0{n},\u00a0{epsilon}",
            "Printed": printed,
            "Simulated": count / job.trials,
            "Exact": exact,
            "Hoeffding": bounds["Hoeffding"],
            "Sub-Gaussian": bounds["1-sub-Gaussian"],
            "Printed against exact": NOISE if is_noise else _BOUNDARY if _drops(mean, n, epsilon) else UNEXPLAINED,
        })  # fmt: skip
    return rows


def lecture_sentence(rows: Rows) -> str:
    looseness = [row["Hoeffding"] / row["Exact"] for row in rows]
    return (
        f"Hoeffding's bound is {min(looseness):.1f} to {max(looseness):.0f} times the exact tail, where the notes "
        "say at least ten. They also compare in floating point, which drops an outcome that lies exactly on the "
        f"boundary in {sum(_drops(*row) for row, _ in PRINTED_TAILS)} of these rows. Noise can hide so small a loss."
    )
