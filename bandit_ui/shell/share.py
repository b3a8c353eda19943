"""The link to a page, for a room full of phones."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
import streamlit as st

from bandit_ui.hosting import config
from bandit_ui.settings.base import Settings
from bandit_ui.settings.links import shared_link

_QR_PIXELS = 550  # all the height that a 720-line projector has left


def is_local(address: str) -> bool:
    """Whether the address leads each visitor back to their own machine."""
    name = urlsplit(address).hostname or "localhost"
    try:
        return ip_address(name).is_loopback or ip_address(name).is_unspecified
    except ValueError:
        return name == "localhost" or name.endswith(".localhost")


def _root(settings: Settings) -> str:
    seen_at = (st.context.url or "http://localhost:8501").rstrip("/")
    return config.PUBLIC_URL or seen_at.removesuffix(f"/{settings.path}")


def share_button(settings: Settings) -> None:
    """The dialog stays open, and up to date, through any rerun until the viewer closes it."""
    if st.button("Share", icon=":material/qr_code:"):
        st.session_state["sharing"] = settings.path
    if st.session_state.get("sharing") == settings.path:
        _share_dialog(settings)
    else:
        _stop_sharing()


def _stop_sharing() -> None:
    st.session_state.pop("sharing", None)


@st.dialog("Share this page", width="large", on_dismiss=_stop_sharing)
def _share_dialog(settings: Settings) -> None:
    link = shared_link(_root(settings), settings)
    code, text = st.columns(2)
    if is_local(link):
        text.warning(
            "This link works only on this computer. For a class, open the dashboard at the Network URL that "
            "Streamlit printed at start, or set `BANDIT_LAB_PUBLIC_URL` to the address that students use."
        )
    text.code(link, language=None, wrap_lines=True)
    try:
        svg = segno.make_qr(link, error="l").svg_inline(dark="black", light="white", omitsize=True)
    except segno.DataOverflowError:
        code.info("This link is too long for a QR code. Copy it, or use fewer arms or policies.")
    else:
        code.image(svg, width=_QR_PIXELS, alt="A QR code of the link")
