"""The address at which a class can reach this server."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

import streamlit as st

from bandit_ui.hosting import config

ONLY_LOCAL = (
    "This link works only on this computer, which is on no network or serves only itself. For a class, join "
    "the hall's network and start without `--server.address`, or set `BANDIT_LAB_PUBLIC_URL`."
)

_EVERY_NETWORK = (None, "", "0.0.0.0", "::")
_FAR_AWAY = ("192.0.2.1", 9)  # reserved for examples, so it is no real host


def is_local(url: str) -> bool:
    """Whether the address leads each visitor back to their own machine."""
    name = urlsplit(url).hostname or "localhost"
    try:
        return ip_address(name).is_loopback or ip_address(name).is_unspecified
    except ValueError:
        return name == "localhost" or name.endswith(".localhost")


def reachable_root(seen_root: str) -> str:
    """The front of a link for others, given the app's root as this viewer's browser shows it."""
    if config.PUBLIC_URL:
        return config.PUBLIC_URL
    if not is_local(seen_root):
        return seen_root
    listening_on = st.get_option("server.address")
    host = _network_address() if listening_on in _EVERY_NETWORK else listening_on
    if not host or is_local(f"//{_bracketed(host)}"):
        return seen_root
    seen = urlsplit(seen_root)
    port = f":{seen.port}" if seen.port else ""
    return seen._replace(netloc=_bracketed(host) + port).geturl()


def shared_root(page_path: str) -> str:
    """The front of a link for others, for the viewer who has this page open."""
    seen_at = (st.context.url or "http://localhost:8501").rstrip("/")
    return reachable_root(seen_at.removesuffix(f"/{page_path}"))


def own_root() -> str:
    """The app's root for a browser on this machine."""
    listening_on = st.get_option("server.address")
    host = "localhost" if listening_on in _EVERY_NETWORK else _bracketed(listening_on)
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    return f"{scheme}://{host}:{st.get_option('server.port')}{path_prefix()}"


def path_prefix() -> str:
    """Streamlit's `server.baseUrlPath` as the start of a path: "/bandits", or "" without one."""
    prefix = st.get_option("server.baseUrlPath").strip("/")
    return f"/{prefix}" if prefix else ""


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _network_address() -> str | None:
    """Asked each time, because a laptop moves from the office's network to the hall's."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_FAR_AWAY)  # for UDP this sends nothing: the system only chooses a route
            return probe.getsockname()[0]
    except OSError:
        return None
