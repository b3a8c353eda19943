"""This server's one work service, and its start and end."""

import atexit
import logging
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import AbstractAsyncContextManager, asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware

from bandit_ui.hosting import config, open_files
from bandit_ui.hosting.address import own_root
from bandit_ui.hosting.compression import CompressedScripts
from bandit_ui.hosting.page_paths import ForgivingPagePaths
from bandit_ui.work.job import Results
from bandit_ui.work.service import Refused, Service

WarmUp = Iterable[Callable[[Results], object]]  # each step asks for the results that it wants cached

SERVICE = Service(config.BUDGET_SECONDS, config.CACHE_BYTES, config.WORK_BYTES)
MIDDLEWARE = (Middleware(ForgivingPagePaths), Middleware(CompressedScripts))

_LAST_STEP_SECONDS = 10
_started = threading.Lock()  # taken by the first call of `start`, and never given back


def start(warm_up: WarmUp) -> None:
    """Get ready for a class. Only the first call counts, since a plain script makes one on every run."""
    if _started.acquire(blocking=False):
        open_files.raise_limit()
        SERVICE.start()
        warming = threading.Thread(target=warm, args=(SERVICE, warm_up), daemon=True)
        warming.start()
        # Python can abort if it ends while a thread is inside SciPy. The last to be registered runs first.
        atexit.register(warming.join, _LAST_STEP_SECONDS)
        atexit.register(SERVICE.stop)


def warm(service: Service, warm_up: WarmUp) -> None:
    for step in warm_up:
        if service.stopped:
            return
        try:
            step(service.background_results)
        except Refused:
            continue
        except Exception:
            logging.getLogger(__name__).exception("A step of the warm-up failed")


def lifespan(warm_up: WarmUp) -> Callable[[object], AbstractAsyncContextManager[None]]:
    """What `st.App` takes as its `lifespan`."""

    @asynccontextmanager
    async def running(_: object) -> AsyncIterator[None]:
        start(warm_up)
        if not st.get_option("server.headless"):  # Streamlit opens a browser only for a plain script
            threading.Thread(target=webbrowser.open, args=(own_root(),), daemon=True).start()
        try:
            yield
        finally:
            SERVICE.stop()

    return running
