"""A preset's lesson, shown for as long as the settings are still that preset."""

from collections.abc import Mapping

import streamlit as st

from bandit_engine import Policy
from bandit_ui.experiments.settings import Experiment
from bandit_ui.experiments.summary import Summary
from bandit_ui.lessons.presets import preset_of
from bandit_ui.lessons.published import comparison_rows
from bandit_ui.tables import table


def show_moral(settings: Experiment) -> None:
    if preset := preset_of(settings):
        st.markdown(f"**What to notice.** {preset.notice}")


def show_published(settings: Experiment, summaries: Mapping[Policy, Summary]) -> None:
    if not (preset := preset_of(settings)):
        return
    if preset.figures:
        table("Published figures beside ours", comparison_rows(preset.figures, summaries))
    st.caption(f"Source: {preset.source}.")
