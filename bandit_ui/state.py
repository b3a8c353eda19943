"""A viewer's settings for each page, kept in step with the address bar."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Generic

import streamlit as st

from bandit_ui.settings.links import Query, S, read_query, write_query


@dataclass
class State(Generic[S]):
    """Lives in the session. Widgets change it in their callbacks, so it is settled before a page draws."""

    settings: S
    warnings: list[str] = field(default_factory=list)
    mistyped: str | None = None  # the text box that the warnings are about
    address: Query = field(default_factory=dict)
    acted: bool = False  # whether a widget caused this run, as opposed to a link or the Back button

    def act(self) -> None:
        """The callback for a widget that changes no setting."""
        self.acted = True

    def change(self, **values: Any) -> None:
        self.act()
        self.settings, self.warnings = replace(self.settings, **values).repaired(self.settings)
        self.mistyped = None

    def reset(self) -> None:
        self.act()
        self.settings, self.warnings, self.mistyped = type(self.settings)(), [], None

    def accept_typed(self, box: str, name: str, apply: Callable[[], object]) -> None:
        """Run `apply`. If it rejects the text, the settings stay and the box keeps the text for mending."""
        self.act()
        try:
            apply()
        except ValueError as error:
            self.warnings = [f"{name}: {error}."]
        self.mistyped = box if self.warnings else None


def load_state(page: type[S]) -> State[S]:
    """The viewer's state, from the link if it is new. Navigation empties the address, which keeps the state."""
    address = {key: st.query_params.get_all(key) for key in st.query_params}
    state: State[S] = st.session_state.setdefault(f"state:{page.path}", State(page()))
    # After two quick changes the browser still reports the address from before the first.
    if address and address != state.address and not state.acted:
        state.settings, state.warnings = read_query(page, address)
        state.mistyped = None
    state.address, state.acted = write_query(state.settings), False
    # On every run, because a run that was cut short may not have delivered the last one.
    st.query_params.from_dict(state.address)
    _rerun_on_reconnecting()
    return state


@st.fragment(run_every=24 * 3600)
def _rerun_on_reconnecting() -> None:
    """A tab with a timer reruns as soon as it reconnects, after a restart or a phone's sleep. Without one, the new
    session would first hear of the tab through its next click, have no callback for it, and lose it."""
