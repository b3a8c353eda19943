"""Shows a topic: its question, its sidebar, and the chosen view once its results are in."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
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
from bandit_ui.shell.address import current_state, note_drawing, tell_browser, update_address
from bandit_ui.shell.class_bar import class_bar
from bandit_ui.shell.parts import VIEW, PartsOnShow
from bandit_ui.shell.projecting import project
from bandit_ui.shell.teaching import current_teaching
from bandit_ui.shell.undocumented import give_way_to_newer_run
from bandit_ui.shell.view_cache import view_of
from bandit_ui.views.topic import Topic
from bandit_ui.work.job import Job
from bandit_ui.work.service import Busy, Refused

_PATIENCE_SECONDS = 0.45  # before a progress bar appears


def show(topic: Topic[S], projector: Projector[S] | None = None) -> None:
    """With a projector, the page can start a live class, and shows that class in place of its own view."""
    enter_through_app()
    state = current_state(topic.settings)
    teaching = current_teaching(state.settings)
    st.title(topic.question, anchor=False)
    with st.sidebar:
        class_bar(teaching, state, topic.question, projector)
    for refusal in teaching.take_refusals():
        st.warning(refusal)

    if projector and teaching.is_live and teaching.projecting:
        with _notices(state) as notices:
            project(projector, teaching, state, partial(_results_with_progress, notices))
    else:
        PartsOnShow(topic, state).draw()
        _show_view(topic, state)


@st.fragment(key=VIEW)
def _show_view(topic: Topic[S], state: State[S]) -> None:
    note_drawing(state)
    update_address(state)
    with _notices(state) as notices:
        view = view_of(topic.tab(state.settings), state.settings, partial(_results_with_progress, notices))
        with notices:
            draw(view.notices, state)
        draw(view.blocks, state)


@contextmanager
def _notices(state: State[Any]) -> Iterator[DeltaGenerator]:
    """The place above a view for warnings and progress. If the view's work is refused, the reason goes there."""
    tell_browser(state)
    notices = st.container()  # always present, so that a warning does not rebuild the charts below it
    for warning in state.warnings:
        notices.warning(warning)
    try:
        yield notices
    except Busy as refusal:
        notices.warning(str(refusal))
        st.button("Try again")
    except Refused as refusal:
        notices.warning(f"{refusal} Kept curves count too." if state.settings.before() else str(refusal))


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
