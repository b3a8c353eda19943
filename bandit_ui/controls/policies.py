"""Choosing policies. Every control here follows from a policy's declaration."""

import inspect
from collections.abc import Callable
from functools import cache
from textwrap import dedent
from typing import Any

import streamlit as st

from bandit_engine import POLICIES, Number, Option, Policy, parse_policy
from bandit_ui.controls import widgets
from bandit_ui.state import State

Extra = Callable[[int, Policy], None]


def policy_controls(state: State[Any], in_place_of_slider: Extra | None = None) -> None:
    """A row for each policy: a fold with its details, and a slider for its main parameter."""
    chosen, most = state.settings.policies, state.settings.parameters()["policies"].most
    if most == 1:
        _menu(state, "Policy", chosen[0].name, lambda policy: state.change(policies=(policy,)))
    for index, policy in enumerate(chosen):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall"):
            fold = st.popover(
                policy.label if most > 1 else "Details",
                key=f"{state.settings.path}:fold:{index}:{policy.name}",
                on_change=state.act,
                width=126,
            )
            if policy.headline and not in_place_of_slider:
                kind = policy.parameters()[policy.headline]
                _parameter(
                    state, index, policy.headline, "lead",
                    label=f"{policy.label}: {kind.label}", prefix=f"{kind.label} = ",
                    label_visibility="collapsed", help=None,
                )  # fmt: skip
        if policy.remark:
            st.caption(policy.remark)
        if fold.open:
            rule, options = fold.columns([2, 1])
            with rule:
                _show_rule(policy, state.settings.rewards)
            with options:
                _options(state, index)
        if in_place_of_slider:
            in_place_of_slider(index, policy)
    if len(chosen) < most:
        _menu(state, "Add a policy", None, lambda p: state.change(policies=(*state.settings.policies, p)))


def _menu(state: State[Any], label: str, name: str | None, apply: Callable[[Policy], object]) -> None:
    st.selectbox(
        label,
        list(POLICIES),
        index=0 if name else None,
        format_func=lambda key: POLICIES[key].label,
        placeholder=label,
        label_visibility="visible" if name else "collapsed",
        filter_mode=None,
        **widgets.bound(state, "policy", name, lambda key: key and apply(POLICIES[key]())),
    )


def _put(state: State[Any], index: int, *policies: Policy) -> None:
    chosen = state.settings.policies
    state.change(policies=(*chosen[:index], *policies, *chosen[index + 1 :]) or chosen)


def _parameter(state: State[Any], index: int, key: str, place: str, **options: Any) -> None:
    policy = state.settings.policies[index]
    kind, name = policy.parameters()[key], f"{place}:{index}:{policy.name}:{key}"

    def apply(value: Any) -> None:
        # Read afresh: another callback of the same run may have changed or removed this policy.
        for now in state.settings.policies[index : index + 1]:
            if now.name == policy.name:
                _put(state, index, now.changed(**{key: value}))

    if isinstance(kind, Option):
        widgets.choices(state, name, kind, getattr(policy, key), apply)
    elif isinstance(kind, Number):
        widgets.slider(state, name, kind, getattr(policy, key), apply, **options)


def _options(state: State[Any], index: int) -> None:
    policy, rewards = state.settings.policies[index], state.settings.rewards
    if len(state.settings.policies) > 1:
        st.button("Remove", key=f"remove:{index}", icon=":material/delete:", on_click=_put, args=(state, index))
    for key, kind in policy.parameters().items():
        if kind.only_for in (None, rewards):
            _parameter(state, index, key, "fold")
    box = f"fold:{index}:text"
    widgets.text_box(state, box, "As text", str(policy), lambda text: _put(state, index, parse_policy(text)))
    widgets.mistake(state, box)


def rule_fold(state: State[Any], policy: Policy) -> None:
    """The rule of a policy that the page has chosen."""
    fold = st.popover(f"The rule of {policy.label}", key=f"rule:{policy.name}", on_change=state.act)
    if fold.open:
        with fold:
            _show_rule(policy, state.settings.rewards)


def _show_rule(policy: Policy, rewards: str) -> None:
    st.markdown(inspect.getdoc(policy))
    st.latex((rewards == "gaussian" and policy.gaussian_formula) or policy.formula)
    st.code(rule_source(type(policy)), wrap_lines=True)


@cache
def rule_source(policy: type[Policy]) -> str:
    """The source that runs: `choose`, the engine's functions that it calls, then the class's other methods."""
    scope = policy.choose.__globals__
    called = [scope[name] for name in policy.choose.__code__.co_names if inspect.isfunction(scope.get(name))]
    methods = [
        method
        for name, method in inspect.getmembers(policy, inspect.isfunction)
        if not name.startswith("_") and name != "choose" and method is not getattr(Policy, name, None)
    ]
    return "\n".join(dedent(inspect.getsource(function)) for function in (policy.choose, *called, *methods))
