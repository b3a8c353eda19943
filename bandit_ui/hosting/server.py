"""This server's one work service, and its start and end."""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bandit_ui.hosting import config
from bandit_ui.work.service import Refused, Service

SERVICE = Service(config.BUDGET_SECONDS, config.CACHE_BYTES)


def _warm(stopping: threading.Event) -> None:
    experiments: list = []
    # The default pages go first. One job at a time leaves the other workers to whoever arrives meanwhile.
    for experiment in experiments:
        for job in experiment.simulations():
            if stopping.is_set():
                return
            with suppress(Refused):
                SERVICE.results([job])


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    stopping = threading.Event()
    threading.Thread(target=_warm, args=(stopping,), daemon=True).start()
    yield
    stopping.set()
    SERVICE.stop()
