"""For a host that runs app.py as a plain script, and ignores its `st.App`."""

import streamlit as st
from streamlit.runtime.pages_manager import PagesManager
from streamlit.runtime.scriptrunner import get_script_run_ctx


def enter_through_app() -> None:
    """Call this first on every page. It does nothing, except on the first visit to such a host.

    Until `st.navigation` has been called once, Streamlit runs a file in pages/ directly, without app.py. This
    switches that off, as `st.navigation` would, and starts the run again.
    """
    context = get_script_run_ctx()
    if context and context.pages_manager.is_pages_directory_enabled:
        PagesManager.uses_pages_directory = False
        st.rerun()
