"""The sidebar's controls for policies, with the values to try under each."""

from dataclasses import dataclass, replace
from functools import partial

from bandit_engine import Option, Policy
from bandit_engine.parameters import ParameterType
from bandit_ui.experiments.policy_controls import policy_controls
from bandit_ui.topics.tuning.settings import Tuning
from bandit_ui.topics.tuning.sweeps import Sweep, numeric_parameters
from bandit_ui.views.blocks import Block
from bandit_ui.views.controls import Box, Choices


@dataclass(frozen=True)
class _Values(ParameterType):
    """A typed list of values for one parameter of one kind of policy."""

    name: str
    key: str

    def read(self, text: str) -> Sweep:
        return Sweep.over(self.name, self.key, text)


def swept_policy_controls(settings: Tuning) -> list[Block]:
    return policy_controls(settings, partial(_adjustable, settings), below=partial(_sweep_controls, settings))


def _adjustable(settings: Tuning, policy: Policy) -> list[str]:
    """The parameters that act at any of the swept values. The policy's own value of the swept one is never played."""
    active: set[str] = set()
    for variant in settings.variants(policy):
        active.update(variant.active_parameters(settings.rewards))
    if sweep := settings.sweep_of(policy):
        active.discard(sweep.key)
    return [key for key in policy.parameters() if key in active]


def _sweep_controls(settings: Tuning, place: int) -> list[Block]:
    """Policies of one kind share a sweep, so only the first of them shows it."""
    policy = settings.policies[place]
    sweep = settings.sweep_of(policy)
    if not sweep or any(other.name == policy.name for other in settings.policies[:place]):
        return []
    values = _Values(f"Values of {sweep.parameter.label}", sweep.name, sweep.key)
    controls: list[Block] = [Box(f"values:{sweep.name}", values, sweep, _put, text=sweep.typed_values)]
    symbols = {key: number.label for key, number in numeric_parameters(type(policy)).items()}
    if len(symbols) > 1:
        which = Option(f"Parameter of {policy.label} to sweep", symbols)
        controls.append(Choices(f"sweep:{sweep.name}", which, sweep.key, partial(_switch, sweep.name)))
    return controls


def _put(settings: Tuning, sweep: Sweep) -> Tuning:
    return replace(settings, sweeps=tuple(sweep if old.name == sweep.name else old for old in settings.sweeps))


def _switch(name: str, settings: Tuning, key: str) -> Tuning:
    if any((sweep.name, sweep.key) == (name, key) for sweep in settings.sweeps):
        return settings
    return _put(settings, settings.last_sweep(name, key))
