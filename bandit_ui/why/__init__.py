"""The “why this arm?” view: one run, stepped, scrubbed or played, with a sentence for each round."""

from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

from bandit_engine import Bandit, Policy, Trace
from bandit_engine.explain import explain
from bandit_ui.charts.rounds import ROUND_EVENT, legend, rounds_chart, rounds_frame
from bandit_ui.state import State

WINDOW = 200

_PLAYER: dict[str, Any] = {
    kind: Path(__file__).with_name(f"player.{kind}").read_text(encoding="utf-8") for kind in ("html", "css", "js")
}


def window_around(t: int, horizon: int) -> range:
    first = 1 + (t - 1) // WINDOW * WINDOW
    return range(first, min(first + WINDOW, horizon + 1))


@st.cache_data(max_size="16MB", show_spinner=False)
def _prepared(source: str, _bandit: Bandit, _policy: Policy, _traced: Trace) -> tuple[pd.DataFrame, list[str]]:
    return rounds_frame(_bandit, _policy, _traced), [explain(_policy, step) for step in _traced.steps]


def why_view(state: State[Any], bandit: Bandit, policy: Policy, traced: Trace, source: object, horizon: int) -> None:
    """`source` is any value that decides the trace. The `round` setting follows where the viewer rests."""
    frame, sentences = _prepared(repr(source), bandit, policy, traced)
    rounds_chart(frame, policy, traced)

    def rested() -> None:
        if chosen := st.session_state["player"].get("round"):
            state.change(round=max(1, min(int(chosen), horizon)))

    # Registering the same definition again is free, and doing it here reaches whichever runtime is serving.
    st.components.v2.component("round_player", **_PLAYER)(
        key="player",
        data={
            "first": traced.steps[0].t,
            "round": state.settings.round,
            "horizon": horizon,
            "sentences": sentences,
            "event": ROUND_EVENT,
        },
        on_round_change=rested,
    )
    st.caption(legend(frame, policy))
