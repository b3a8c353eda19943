"""Bandit Lab. Run it with `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

import bandit_ui
from bandit_ui.hosting.server import lifespan
from bandit_ui.navigation import current_page

PAGES = Path(__file__).resolve().parent / "pages"
STYLE = Path(bandit_ui.__file__).with_name("style.css").read_text(encoding="utf-8")


def main() -> None:
    page = current_page(PAGES)
    st.set_page_config(page_title=f"{page.title} · Bandit Lab", page_icon="🎰", layout="wide")
    st.html(f"<style>{STYLE}</style>")
    page.run()


# A callable, because with a plain script a deep link to a fresh server would skip this file.
app = st.App(main, lifespan=lifespan)
