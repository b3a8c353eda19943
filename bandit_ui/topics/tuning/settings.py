"""The keys of a link to a sweep."""

from dataclasses import dataclass, replace
from typing import Any, Self

from bandit_engine import Option, Policy, parameter
from bandit_engine.parameters import ladder
from bandit_ui.experiments.jobs import Simulation
from bandit_ui.experiments.settings import FIVE_MACHINES, HORIZON, MEANS, POLICY_LIST, RUNS, Experiment, policies
from bandit_ui.settings.base import views
from bandit_ui.settings.types import Repeated
from bandit_ui.topics.tuning.sweeps import Sweep, numeric_parameters

MEASURE = Option("Measure", {"regret": "Final regret", "reward": "Average reward"})
SWEEPS = Repeated("Values to try", "sweep", POLICY_LIST.most, Sweep.parse)
_DEFAULT_SWEEPS = (
    Sweep("epsilon-greedy", "epsilon", (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)),
    Sweep("ucb", "c", (0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 4)),
)
_SHORTEST_HORIZON = 50


@dataclass(frozen=True)
class Tuning(Experiment):
    path = "tuning"
    display = ("view", "measure")
    keeps = ("sweep", "horizon")

    means: tuple[float, ...] = parameter(FIVE_MACHINES, MEANS)
    policies: tuple[Policy, ...] = parameter(policies("epsilon-greedy:start=none", "ucb"), POLICY_LIST)
    horizon: int = parameter(5000, HORIZON)
    runs: int = parameter(200, RUNS)
    sweeps: tuple[Sweep, ...] = parameter(_DEFAULT_SWEEPS, SWEEPS)
    view: str = views(sweep="Sweep", horizon="As the horizon grows")
    measure: str = parameter("regret", MEASURE)

    @classmethod
    def from_link(cls, values: dict[str, Any]) -> Self:
        if "sweeps" in values and "policies" not in values:
            values["policies"] = policies(*dict.fromkeys(sweep.name for sweep in values["sweeps"]))
        return cls(**values)

    def sweep_of(self, policy: Policy) -> Sweep | None:
        """None if the policy has no number to sweep, or only one that these rewards ignore."""
        for sweep in self.sweeps:
            if sweep.name == policy.name and sweep.parameter.only_for in (None, self.rewards):
                return sweep
        return None

    def variants(self, policy: Policy) -> list[Policy]:
        """The policy at each swept value, or alone if it has nothing to sweep."""
        sweep = self.sweep_of(policy)
        return [policy.changed(**{sweep.key: value}) for value in sweep.values] if sweep else [policy]

    def is_drawn(self, policy: Policy) -> bool:
        """Against the horizon, a policy needs values to compare, and its short runs must be the start of long ones."""
        if self.view == "sweep":
            return True
        return bool(self.sweep_of(policy)) and not any(variant.uses_horizon for variant in self.variants(policy))

    @property
    def horizons(self) -> tuple[int, ...]:
        """Those at which the best value is found, ending with the chosen one."""
        shorter = [int(t) for t in ladder(_SHORTEST_HORIZON, self.horizon - 1)]
        return (*shorter, self.horizon)

    def simulations_of(self, policy: Policy) -> list[Simulation]:
        return [self.simulation(variant, self.horizons) for variant in self.variants(policy)]

    def simulations(self) -> list[Simulation]:
        return [job for policy in self.playable if self.is_drawn(policy) for job in self.simulations_of(policy)]

    def last_sweep(self, name: str, key: str) -> Sweep:
        """The values that this parameter had when it was last swept, or else the usual ones."""
        try:
            return Sweep.over(name, key, self.recall(_memory_name(name, key)))
        except ValueError:  # Nothing is remembered, or the browser gave back something else.
            return Sweep.usual(name, key)

    def repaired(self, previous: Self | None) -> tuple[Self, list[str]]:
        """One sweep for each kind of policy that has a number to sweep, and no others."""
        settings, warnings = super().repaired(previous)
        given, sweeps = {sweep.name: sweep for sweep in self.sweeps}, {}
        for policy in self.policies:
            if keys := list(numeric_parameters(type(policy))):
                sweeps[policy.name] = given.get(policy.name) or self.last_sweep(policy.name, policy.headline or keys[0])
        if previous:
            for old in previous.sweeps:
                if old.name not in sweeps or sweeps[old.name].key != old.key:
                    settings = settings.remembering(_memory_name(old.name, old.key), old.typed_values)
        else:
            unused = [sweep for sweep in self.sweeps if sweep not in (*sweeps.values(), *_DEFAULT_SWEEPS)]
            for sweep in unused:
                reason = "has another sweep" if sweep.name in sweeps else "is not among the policies"
                warnings.append(f"sweep: {sweep.name} {reason}, so these values of {sweep.key} are left out.")
        return replace(settings, sweeps=tuple(sweeps.values())), warnings


def _memory_name(name: str, key: str) -> str:
    return f"sweep {name} {key}"
