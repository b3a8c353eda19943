"""The keys of a link to single runs."""

from dataclasses import dataclass
from typing import Any, Self

from bandit_engine import Number, Policy, parameter
from bandit_ui.experiments.settings import HORIZON, ONE_POLICY, ROUND, RUNS, Experiment, policies
from bandit_ui.experiments.summary import DRAWN_RUNS
from bandit_ui.settings.base import held_under, views

LINES = Number("Runs drawn", 1, DRAWN_RUNS, (1, 2, 3, 5, 10, 15, 20, 30), whole=True)


@dataclass(frozen=True)
class Trajectories(Experiment):
    path = "trajectories"
    display = ("view", "lines", "run", "round")
    keeps = ("runs",)

    policies: tuple[Policy, ...] = parameter(policies("greedy"), ONE_POLICY)
    horizon: int = parameter(20_000, HORIZON)
    runs: int = parameter(50, RUNS)
    view: str = views(runs="Runs", settle="Settling", one="One run", why="Why this arm?")
    lines: int = parameter(20, LINES)
    run: int = parameter(1, Number("Run", 1, RUNS.high, whole=True))
    round: int = parameter(1, ROUND)

    @property
    def drawn_runs(self) -> int:
        return min(self.lines, self.runs)

    @classmethod
    def from_link(cls, values: dict[str, Any]) -> Self:
        """A link that names a round or a run, and no view, opens the view that shows it."""
        if "round" in values:
            return cls(**{"view": "why", **values})
        if "run" in values:
            return cls(**{"view": "one", **values})
        return cls(**values)

    def repaired(self, previous: Self | None) -> tuple[Self, list[str]]:
        settings, warnings = super().repaired(previous)
        for name, limit, what in ("run", self.runs, "the runs"), ("round", self.horizon, "the horizon"):
            asked_for = not previous or getattr(previous, name) != getattr(self, name)
            settings, more = held_under(settings, name, limit, what, warn=asked_for)
            warnings += more
        return settings, warnings
