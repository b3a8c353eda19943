"""The host's settings, from environment variables. A bad one stops the server at start, by name."""

import os
from urllib.parse import urlsplit

from bandit_engine.parameters import Number, checked


def _number(name: str, default: float, low: float, high: float) -> float:
    return checked(name, Number(name, low, high), os.environ.get(name) or default)


def _address(name: str) -> str:
    address = os.environ.get(name, "").strip().rstrip("/")
    parts = urlsplit(address)
    if address and (parts.scheme not in ("http", "https") or not parts.hostname or parts.query):
        raise ValueError(f"{name}: give an address such as https://example.edu/bandits")
    return address


BUDGET_SECONDS = _number("BANDIT_LAB_BUDGET_SECONDS", 30, 1, 3600)
CACHE_BYTES = int(_number("BANDIT_LAB_CACHE_MB", 96, 8, 100_000) * 2**20)
PUBLIC_URL = _address("BANDIT_LAB_PUBLIC_URL")
