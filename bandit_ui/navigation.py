"""The pages, in teaching order."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import streamlit as st

from bandit_ui.settings.base import Settings
from bandit_ui.settings.links import write_query


@dataclass(frozen=True)
class Entry:
    path: str
    title: str
    promise: str = ""
    group: str = ""  # the lecture's pages have none, which keeps them one click away


ENTRIES = [
    Entry("", "Start"),
    Entry("play", "Play", "Face the machines yourself, then see what the algorithms did.", "Practise"),
    Entry("broken_toe", "Broken toe", "Three treatments and five patients, one decision at a time."),
    Entry("trajectories", "Single runs", "Watch greedy lock on, and ask any policy why it chose an arm."),
    Entry("concentration", "Concentration", "How far an average strays, and what bounds can promise."),
    Entry("radius", "Radius", "The bonus that makes optimism work."),
    Entry("regret", "Regret", "Race the policies on the course's arms, or on your own."),
    Entry("guarantees", "Guarantees", "The theorems beside the data, and a proof in five pictures.", "Go deeper"),
    Entry("tuning", "Tuning", "Which ε, which c, and for how many rounds?", "Go deeper"),
    Entry("exercises", "Exercises", "Predict, calculate, and check yourself.", "Practise"),
]


def current_page(folder: Path) -> Any:
    """Draw the navigation, and return the page to run."""
    pages = {
        entry.path: st.Page(folder / f"{entry.path or 'start'}.py", title=entry.title, default=not entry.path)
        for entry in ENTRIES
    }
    st.session_state["pages"] = pages
    groups: dict[str, list[Any]] = {}
    for entry in ENTRIES:
        groups.setdefault(entry.group, []).append(pages[entry.path])
    return st.navigation(groups, position="top")


def link_to(path: str, label: str, settings: Settings | None = None, **options: Any) -> None:
    """A link to another page: with these settings, or else as the viewer left it."""
    query = write_query(settings) if settings else None
    st.page_link(st.session_state["pages"][path], label=label, query_params=query, **options)


def go_to(settings: Settings) -> None:
    st.switch_page(st.session_state["pages"][settings.path], query_params=write_query(settings))
