"""Lines, sentences and tables for a parameter sweep."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from bandit_engine.arrays import Floats
from bandit_engine.statistics import Interval, paired_lead
from bandit_ui.charts.lines import Line
from bandit_ui.charts.theme import dashes, policy_colour
from bandit_ui.experiments.labels import mentions, policy_labels
from bandit_ui.experiments.summary import Summary
from bandit_ui.lessons.race import Rows, interval_columns
from bandit_ui.settings.pages import Tuning
from bandit_ui.views.words import figure, listed


@dataclass(frozen=True)
class Series:
    """One policy across its swept values. With nothing to sweep it has no values and one summary."""

    label: str
    symbol: str
    values: Floats
    summaries: list[Summary]
    measure: str
    colour: str
    dash: int
    horizons: list[int]  # where to find the best value; none if a shorter run is not just the start of a longer

    def scores(self, t: int | None = None) -> Interval:
        at = [summary.at(self.measure, t) for summary in self.summaries]
        return Interval(*np.array([[interval.value, interval.low, interval.high] for interval in at]).T)

    def best(self, t: int | None = None) -> int:
        scores = self.scores(t).value
        return int(scores.argmin() if self.measure == "regret" else scores.argmax())


def grouped(settings: Tuning, summaries: Sequence[Summary]) -> list[Series]:
    policies, remaining = settings.playable, iter(summaries)
    sweeps, colours = [settings.sweep_of(p) for p in policies], [policy_colour(p) for p in policies]
    horizons = sorted({*settings.horizons, settings.horizon})
    labels = policy_labels(policies, swept={sweep.name: sweep.key for sweep in sweeps if sweep})
    return [
        Series(
            label,
            policy.parameters()[sweep.key].label if sweep else "",
            np.array(sweep.values if sweep else []),
            list(islice(remaining, len(settings.variants(policy)))),
            settings.measure,
            colour,
            dash,
            horizons if sweep and not any(variant.uses_horizon for variant in settings.variants(policy)) else [],
        )
        for policy, sweep, label, colour, dash in zip(policies, sweeps, labels, colours, dashes(colours), strict=True)
    ]


def _name(series: Series) -> str:
    return (
        series.label
        if not series.symbol or mentions(series.label, series.symbol)
        else f"{series.label}: {series.symbol}"
    )


def sweep_lines(swept: Sequence[Series]) -> list[Line]:
    """A policy with nothing to sweep is a level line across the others."""
    everything = np.concatenate([np.empty(0), *(series.values for series in swept)])
    ends = [everything.min(), everything.max()] if len(everything) else [0, 1]
    lines = []
    for series in swept:
        x, scores = series.values if len(series.values) else ends, series.scores()
        y, low, high = (np.broadcast_to(part, len(x)) for part in (scores.value, scores.low, scores.high))
        lines.append(Line(_name(series), x, y, series.colour, low, high, series.dash))
    return lines


def best_points(swept: Sequence[Series]) -> list[Line]:
    return [
        Line("", [s.values[s.best()]], [s.scores().value[s.best()]], s.colour, width=0, points=260)
        for s in swept
        if len(s.values)
    ]


def best_sentence(series: Series) -> str:
    best = series.best()
    score = f"{series.measure} {figure(series.scores().value[best])}"
    if not len(series.values):
        return f"**{series.label}** has {score}."
    winner, remarks = series.summaries[best], [score]
    close = [
        f"{value:g}"
        for value, summary in zip(series.values, series.summaries, strict=True)
        if summary is not winner and not paired_lead(winner.regret, summary.regret)[1]
    ]
    if close:
        remarks.append(f"too close to call against {listed(close)}")
    if best in (0, len(series.values) - 1):
        remarks.append("at the edge of the values tried")
    return f"**{series.label}** does best at {series.symbol} = **{series.values[best]:g}** ({'; '.join(remarks)})."


def sweep_rows(swept: Sequence[Series]) -> Rows:
    return [
        {
            "Policy": series.label,
            "Parameter": series.symbol,
            "Value": value,
            "Final regret" if series.measure == "regret" else "Average reward": summary.at(series.measure).value,
            **interval_columns(summary.at(series.measure), summary.runs),
        }
        for series in swept
        for value, summary in zip(series.values.tolist() or [None], series.summaries, strict=True)
    ]


def horizon_lines(swept: Sequence[Series]) -> list[Line]:
    lines = []
    for series in swept:
        rows = []
        for t in series.horizons:
            scores, best = series.scores(t), series.best(t)
            close = series.values[(scores.low <= scores.high[best]) & (scores.high >= scores.low[best])]
            rows.append((series.values[best], close.min(), close.max()))
        y, low, high = np.array(rows).T
        line = Line(_name(series), series.horizons, y, series.colour, low, high, series.dash)
        lines += [line, replace(line, label="", low=None, high=None, width=0, points=70)]
    return lines


def horizon_sentence(series: Series) -> str:
    horizons = series.horizons
    early = next((t for t in reversed(horizons) if t <= horizons[-1] / 10), horizons[0])
    bests = (f"{series.values[series.best(t)]:g} for {t:,} rounds" for t in dict.fromkeys((early, horizons[-1])))
    return f"For **{series.label}**, the best {series.symbol} is {listed(bests)}."


def horizon_rows(swept: Sequence[Series]) -> Rows:
    return [
        {"Horizon": t} | {f"{s.label}: best {s.symbol}": s.values[s.best(t)] for s in swept} for t in swept[0].horizons
    ]
