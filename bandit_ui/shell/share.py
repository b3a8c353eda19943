"""The link to a page, for a room full of phones."""

import segno
import streamlit as st

from bandit_ui.hosting.address import ONLY_LOCAL, is_local, shared_root
from bandit_ui.settings.base import Settings
from bandit_ui.settings.links import shared_link
from bandit_ui.shell.undocumented import came_by_history

_QR_PIXELS = 550  # all the height that a 720-line projector has left


def share_button(settings: Settings) -> None:
    """The dialog stays open, and up to date, through any rerun until the viewer closes it or goes Back."""
    if came_by_history():
        _stop_sharing()
    st.button("Share", icon=":material/qr_code:", on_click=st.session_state.update, kwargs={"sharing": settings.path})
    if st.session_state.get("sharing") == settings.path:
        _share_dialog(settings)
    else:
        _stop_sharing()


def is_sharing() -> bool:
    return "sharing" in st.session_state


def _stop_sharing() -> None:
    st.session_state.pop("sharing", None)


@st.dialog("Share this page", width="large", on_dismiss=_stop_sharing)
def _share_dialog(settings: Settings) -> None:
    link = shared_link(shared_root(settings.path), settings)
    code, text = st.columns(2)
    if is_local(link):
        text.warning(ONLY_LOCAL)
    text.code(link, language=None, wrap_lines=True)
    try:
        svg = segno.make_qr(link, error="l").svg_inline(dark="black", light="white", omitsize=True)
    except segno.DataOverflowError:
        code.info("This link is too long for a QR code. Copy it, or use fewer arms or policies.")
    else:
        code.image(svg, width=_QR_PIXELS, alt="A QR code of the link")
