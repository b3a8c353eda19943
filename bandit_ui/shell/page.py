"""Shows a topic: its question, its sidebar, and the chosen view once its results are in."""

import time
from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bandit_ui.components.render import draw
from bandit_ui.hosting.plain_script import enter_through_app
from bandit_ui.hosting.server import SERVICE
from bandit_ui.settings.base import S
from bandit_ui.shell.actions import actions
from bandit_ui.shell.address import current_state, tell_browser, update_address
from bandit_ui.shell.share import share_button
from bandit_ui.shell.undocumented import give_way_to_newer_run
from bandit_ui.shell.view_cache import view_of
from bandit_ui.views.controls import choices
from bandit_ui.views.topic import Topic
from bandit_ui.work.job import Job
from bandit_ui.work.service import Busy, Refused

_PATIENCE_SECONDS = 0.45  # before a progress bar appears


def show(topic: Topic[S]) -> None:
    enter_through_app()
    state = current_state(topic.settings)
    settings, tab = state.settings, topic.tab(state.settings)
    tell_browser(state)
    st.title(topic.question, anchor=False)
    notices = st.container()  # always present, so that a warning does not rebuild the charts below it
    for warning in state.warnings:
        notices.warning(warning)

    sidebar = tab.sidebar(settings)
    with st.sidebar:
        with st.container(horizontal=True, gap="xsmall", key="actions"):
            share_button(settings)
            draw(actions(settings, sidebar), state)
        draw(sidebar, state)
    if settings.view_name:
        draw([choices(settings, "view", labelled=False)], state)
    draw(tab.above(settings), state)
    update_address(state)

    try:
        view = view_of(tab, settings, partial(_results_with_progress, notices))
    except Busy as refusal:
        notices.warning(str(refusal))
        st.button("Try again")
    except Refused as refusal:
        notices.warning(f"{refusal} Kept curves count too." if settings.before() else str(refusal))
    else:
        with notices:
            draw(view.notices, state)
        draw(view.blocks, state)


def _results_with_progress(notices: DeltaGenerator, jobs: Sequence[Job[Any]]) -> list[Any]:
    started, bar = time.monotonic(), None

    def waiting(share: float) -> None:
        nonlocal bar
        give_way_to_newer_run()
        if time.monotonic() - started > _PATIENCE_SECONDS:
            bar = bar or notices.empty()
            bar.progress(min(share, 1.0), f"Simulating… {share:.0%}" if share else "Waiting for a turn…")

    try:
        return SERVICE.results(jobs, waiting, viewer=st.session_state.setdefault("viewer", object()))
    finally:
        if bar:
            bar.empty()
