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
    return policy_controls(settings, swept=partial(_swept_key, settings), below=partial(_sweep_controls, settings))


def _swept_key(settings: Tuning, policy: Policy) -> str | None:
    sweep = settings.sweep_of(policy)
    return sweep.key if sweep else None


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
