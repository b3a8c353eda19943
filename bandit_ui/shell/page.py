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
from bandit_ui.rooms.projector import Projector
from bandit_ui.settings.base import S
from bandit_ui.settings.state import State
from bandit_ui.shell.actions import actions
from bandit_ui.shell.address import current_state, tell_browser, update_address
from bandit_ui.shell.class_bar import class_bar
from bandit_ui.shell.projecting import project
from bandit_ui.shell.share import share_button
from bandit_ui.shell.teaching import current_teaching
from bandit_ui.shell.undocumented import give_way_to_newer_run
from bandit_ui.shell.view_cache import view_of
from bandit_ui.views.controls import choices
from bandit_ui.views.topic import Tab, Topic
from bandit_ui.work.job import Job, Results
from bandit_ui.work.service import Busy, Refused

_PATIENCE_SECONDS = 0.45  # before a progress bar appears


def show(topic: Topic[S], projector: Projector[S] | None = None) -> None:
    """With a projector, the page can start a live class, and shows that class in place of its own view."""
    enter_through_app()
    state = current_state(topic.settings)
    tell_browser(state)
    teaching = current_teaching(state.settings)
    st.title(topic.question, anchor=False)
    notices = st.container()  # always present, so that a warning does not rebuild the charts below it
    with st.sidebar:
        class_bar(teaching, state, topic.question, can_project=projector is not None)
    for warning in *state.warnings, *teaching.take_refusals():
        notices.warning(warning)

    results = partial(_results_with_progress, notices)
    try:
        if projector and teaching.is_live and teaching.projecting:
            project(projector, teaching, state, results)
        else:
            _show_tab(topic.tab(state.settings), state, results, notices)
    except Busy as refusal:
        notices.warning(str(refusal))
        st.button("Try again")
    except Refused as refusal:
        notices.warning(f"{refusal} Kept curves count too." if state.settings.before() else str(refusal))


def _show_tab(tab: Tab[S], state: State[S], results: Results, notices: DeltaGenerator) -> None:
    settings, sidebar = state.settings, tab.sidebar(state.settings)
    with st.sidebar:
        with st.container(horizontal=True, gap="xsmall", key="actions"):
            share_button(settings)
            draw(actions(settings, sidebar), state)
        draw(sidebar, state)
    if settings.view_name:
        draw([choices(settings, "view", labelled=False)], state)
    draw(tab.above(settings), state)
    update_address(state)

    view = view_of(tab, settings, results)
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
