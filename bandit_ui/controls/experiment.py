"""The sidebar sections of a simulating page: presets, arms, and the size of the experiment."""

import math
from typing import Any

import streamlit as st

from bandit_engine.numerals import write_number
from bandit_ui.controls import widgets
from bandit_ui.lessons.presets import ARM_PRESETS, PRESETS, preset_of
from bandit_ui.state import State


def preset_menu(state: State[Any]) -> None:
    offered = {preset.name: preset for preset in PRESETS if type(preset.settings) is type(state.settings)}
    present = preset_of(state.settings)

    def load(name: str) -> None:
        settings = offered[name].settings
        state.change(**{key: getattr(settings, key) for key in settings.parameters()})

    _menu(state, "Preset", list(offered), present.name if present else None, load)


def arm_controls(state: State[Any]) -> None:
    settings = state.settings
    varied_means = settings.parameters()["spread"].high > 0
    offered = {name: arms for name, arms in ARM_PRESETS.items() if varied_means or not arms.get("spread")}
    present = next(
        (name for name, arms in offered.items() if all(getattr(settings, k) == v for k, v in arms.items())),
        None,
    )
    _menu(state, "Arms", list(offered), present, lambda name: state.change(**offered[name]))
    means_box(state)
    fold = st.expander("A slider for each arm", key=f"{settings.path}:sliders", on_change=state.act)
    if fold.open:
        with fold:
            arm_sliders(state, [f"a{arm + 1}" for arm in range(len(settings.means))])
    widgets.segments(state, "rewards")
    if settings.rewards == "gaussian":
        widgets.number(state, "sigma")
        if varied_means:
            widgets.number(state, "spread")


def means_box(state: State[Any]) -> None:
    widgets.typed(state, "means", ", ".join(map(write_number, state.settings.means)))


def arm_sliders(state: State[Any], labels: list[str]) -> None:
    means = state.settings.means
    reach = 5.0 * max(1, math.ceil(max(map(abs, means)) / 5))
    low, high = (-reach, reach) if state.settings.rewards == "gaussian" else (0.0, 1.0)
    for arm, label in enumerate(labels):

        def move(mean: float, arm: int = arm) -> None:
            now = state.settings.means
            state.change(means=tuple(round(mean, 10) if a == arm else old for a, old in enumerate(now)))

        name = f"arm:{arm}:{low}"
        st.slider(label, low, high, step=high / 100, format="%g", **widgets.bound(state, name, means[arm], move))


def size_controls(state: State[Any]) -> None:
    for name in "horizon", "runs", "seed":
        widgets.number(state, name)


def _menu(state: State[Any], label: str, names: list[str], present: str | None, apply: widgets.Apply) -> None:
    own = "Your own"
    binding = widgets.bound(state, label, present or own, lambda name: name in names and apply(name))
    st.selectbox(label, names if present else [own, *names], filter_mode=None, **binding)
