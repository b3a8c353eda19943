"""Which parameter of a policy to sweep, and over which values."""

import streamlit as st

from bandit_engine import Option, Policy
from bandit_engine.numerals import write_number
from bandit_ui.controls import widgets
from bandit_ui.settings.pages import Tuning
from bandit_ui.settings.types import Sweep, numeric_parameters
from bandit_ui.state import State


def sweep_controls(state: State[Tuning], index: int, policy: Policy) -> None:
    """Policies of one kind share a sweep, so only the first of them shows it."""
    sweep = state.settings.sweep_of(policy)
    if not sweep or any(other.name == policy.name for other in state.settings.policies[:index]):
        return
    kinds = numeric_parameters(type(policy))

    def put(new: Sweep) -> None:
        state.change(sweeps=tuple(new if old.name == new.name else old for old in state.settings.sweeps))

    box = f"sweep:{policy.name}:text"
    widgets.text_box(
        state, box, f"Values of {kinds[sweep.key].label}", ", ".join(map(write_number, sweep.values)),
        lambda text: put(Sweep.parse(f"{sweep.name}:{sweep.key}={text}")),
    )  # fmt: skip
    widgets.mistake(state, box)
    if len(kinds) > 1:
        which = Option(f"Parameter of {policy.label} to sweep", {key: kind.label for key, kind in kinds.items()})
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.caption("Sweep", width="content")
            widgets.choices(
                state,
                f"sweep:{policy.name}",
                which,
                sweep.key,
                lambda key: put(Sweep.usual(policy.name, key)),
                label_visibility="collapsed",
            )
