"""Bandit Lab. Run it with `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

from bandit_ui.hosting.server import lifespan
from bandit_ui.shell.navigation import run_current_page
from bandit_ui.topics.contents import CONTENTS

PAGES = Path(__file__).resolve().parent / "pages"


def main() -> None:
    run_current_page(CONTENTS, PAGES)


# A callable, because with a plain script a deep link to a fresh server would skip this file.
app = st.App(main, lifespan=lifespan)
