"""The frame of every page: its question, its warnings, the lecturer's buttons, and waiting for results."""

import secrets
import time
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

import streamlit as st

from bandit_engine import Policy
from bandit_ui.controls import widgets
from bandit_ui.hosting.plain_script import enter_through_app
from bandit_ui.hosting.server import SERVICE
from bandit_ui.settings.experiment import Experiment
from bandit_ui.settings.links import S
from bandit_ui.share import share_dialog
from bandit_ui.state import load_state
from bandit_ui.work.job import Job
from bandit_ui.work.service import Busy, Refused

T = TypeVar("T")

_PATIENCE_SECONDS = 0.45


def new_seed() -> int:
    return 1 + secrets.randbelow(99_999)


class Page(Generic[S]):
    def __init__(self, settings_class: type[S], question: str) -> None:
        enter_through_app()
        self.state = load_state(settings_class)
        self.settings = self.state.settings
        st.title(question, anchor=False)
        # Always present, so that a warning or a progress bar does not rebuild the charts below it.
        self._notices = st.container()
        for warning in self.state.warnings:
            self._notices.warning(warning)
        if isinstance(self.settings, Experiment):
            self.note_rewards(self.settings.policies, self.settings.rewards)
        with st.sidebar, st.container(horizontal=True, gap="xsmall", key="actions"):
            self._actions()
        if "view" in settings_class.parameters():
            widgets.segments(self.state, "view", labelled=False)

    def results(self, jobs: Sequence[Job[T]]) -> list[T]:
        """The jobs' results. If they are refused, the page ends here with the reason."""
        started, bar = time.monotonic(), None

        def waiting(share: float) -> None:
            nonlocal bar
            _ = "waiting" in st.session_state  # lets Streamlit end this run if it is superseded or unwatched
            if time.monotonic() - started > _PATIENCE_SECONDS:
                bar = bar or self._notices.empty()
                bar.progress(min(share, 1.0), f"Simulating… {share:.0%}" if share else "Waiting for a turn…")

        try:
            return SERVICE.results(jobs, waiting, viewer=st.session_state.setdefault("viewer", object()))
        except Refused as refusal:
            kept = " Kept curves count too." * bool(self.settings.before() and not isinstance(refusal, Busy))
            self._notices.warning(f"{refusal}{kept}")
            if isinstance(refusal, Busy):
                st.button("Try again", on_click=self.state.act)
            st.stop()
        finally:
            if bar:
                bar.empty()

    def now_and_before(self, jobs: Callable[[S], Sequence[Job[T]]]) -> tuple[list[T], list[T]]:
        """Results for the present settings and for the kept ones, under one budget."""
        now, before = jobs(self.settings), self.settings.before()
        if not now:
            st.stop()  # every policy was refused, and the notices say why
        results = self.results([*now, *(jobs(before) if before else [])])
        return results[: len(now)], results[len(now) :]

    def offer_script(self, script: str) -> None:
        fold = st.expander("Reproduce these numbers in Python", key="script", on_change=self.state.act)
        if fold.open:
            fold.code(script, wrap_lines=True)

    def note_rewards(self, policies: Sequence[Policy], rewards: str) -> None:
        """Say which of these policies cannot play these rewards, and which use another model for them."""
        for policy in {policy.name: policy for policy in policies}.values():
            if reason := policy.refusal(rewards):
                self._notices.warning(f"{reason}. It is left out.")
            elif rewards == "gaussian" and policy.gaussian_model:
                self._notices.caption(f"{policy.label} uses {policy.gaussian_model}.")

    def _actions(self) -> None:
        state, settings = self.state, self.settings
        if st.button("Share", icon=":material/qr_code:", on_click=state.act):
            share_dialog(settings)
        if settings.parameters():
            st.button("Reset", icon=":material/restart_alt:", on_click=state.reset)
        if "seed" in settings.parameters():
            st.button("New seed", icon=":material/casino:", on_click=lambda: state.change(seed=new_seed()))
        if settings.kept or settings.draws_kept:
            st.button(
                "Drop kept" if settings.kept else "Keep curves",
                key="keep",
                icon=":material/layers:",
                on_click=lambda: state.change(kept=None if settings.kept else state.settings.for_keeping()),
            )
