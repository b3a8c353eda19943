"""A widget for each kind of value. Settings are the truth: a widget shows one, and its callback changes it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from bandit_engine import Number, Option
from bandit_engine.parameters import ParameterType
from bandit_ui.state import State

Apply = Callable[[Any], object]


def bound(state: State[Any], name: str, value: Any, apply: Apply) -> dict[str, Any]:
    """The arguments that make a widget show `value` and hand a new one to `apply`."""
    key = f"{state.settings.path}:{name}"
    if key not in st.session_state or (st.session_state[key] != value and name != state.mistyped):
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: apply(st.session_state[key])}


def text_box(state: State[Any], name: str, label: str, text: str, apply: Apply, **options: Any) -> None:
    """`apply` takes the typed text, and raises ValueError if it is no good."""

    def accept(typed: str) -> None:
        state.accept_typed(name, label, lambda: apply(typed))

    st.text_input(label, **bound(state, name, text, accept), **options)


def mistake(state: State[Any], name: str) -> None:
    """The page's warning again, right under the text box that caused it: on a phone the sidebar hides the page."""
    if state.mistyped == name:
        st.warning(" ".join(state.warnings))


def slider(state: State[Any], name: str, kind: Number, value: Any, apply: Apply, **options: Any) -> None:
    """A slider over the kind's stops, plus the present value if it lies between them."""
    numbers = sorted({*kind.stops, *([] if isinstance(value, str) else [value])})
    stops = [*filter(None, [kind.word]), *(kind.write(number) for number in numbers)]
    prefix = options.pop("prefix", "")
    st.select_slider(
        options.pop("label", kind.label),
        stops,
        format_func=lambda text: prefix + (f"{int(text):,}" if text.isdigit() else text),
        **bound(state, name, kind.write(value), lambda text: apply(kind.read(text))),
        **{"help": kind.help or None, **options},
    )


def choices(state: State[Any], name: str, kind: Option, value: str, apply: Apply, **options: Any) -> None:
    st.segmented_control(
        kind.label,
        list(kind.choices),
        format_func=kind.choices.__getitem__,
        required=True,
        wrap=True,
        help=kind.help or None,
        **bound(state, name, value, apply),
        **options,
    )


def _field(state: State[Any], name: str) -> tuple[Any, Any, Apply]:
    return state.settings.parameters()[name], getattr(state.settings, name), lambda v: state.change(**{name: v})


def number(state: State[Any], name: str) -> None:
    """A slider to move while talking, and beside it a box for an exact value."""
    kind, value, apply = _field(state, name)
    if not kind.stops:
        typed(state, name)
        return
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        slider(state, name, kind, value, apply)
        _box(state, name, kind, label_visibility="collapsed", width=84)
    mistake(state, f"{name}:text")


def typed(state: State[Any], name: str, text: str | None = None) -> None:
    kind = state.settings.parameters()[name]
    _box(state, name, kind, text, help=kind.help or None)
    mistake(state, f"{name}:text")


def _box(state: State[Any], name: str, kind: ParameterType, text: str | None = None, **options: Any) -> None:
    _, value, apply = _field(state, name)
    text_box(state, f"{name}:text", kind.label, text or kind.write(value), lambda t: apply(kind.read(t)), **options)


def segments(state: State[Any], name: str, labelled: bool = True) -> None:
    choices(state, name, *_field(state, name), label_visibility="visible" if labelled else "collapsed")


def menu(state: State[Any], name: str) -> None:
    kind, value, apply = _field(state, name)
    st.selectbox(
        kind.label,
        list(kind.choices),
        format_func=kind.choices.__getitem__,
        filter_mode=None,
        **bound(state, name, value, apply),
    )


def counter(state: State[Any], name: str, most: int) -> None:
    """A whole number that is usually moved by one."""
    kind, value, apply = _field(state, name)
    st.number_input(kind.label, 1, most, step=1, **bound(state, name, value, apply))


def numbered(state: State[Any], name: str) -> None:
    """A button for each of a few whole numbers."""
    kind, value, apply = _field(state, name)
    numbers = Option(kind.label, {str(stop): str(stop) for stop in kind.stops})
    choices(state, name, numbers, str(value), lambda text: apply(int(text)), label_visibility="collapsed")


def flips(state: State[Any], name: str, label: str) -> None:
    """A row of 0s and 1s, as numbered buttons that are off or on."""
    _, bits, apply = _field(state, name)
    places = range(1, len(bits) + 1)
    lit = [place for place in places if bits[place - 1]]
    binding = bound(state, name, lit, lambda chosen: apply(tuple(int(place in chosen) for place in places)))
    st.pills(label, places, selection_mode="multi", **binding)
