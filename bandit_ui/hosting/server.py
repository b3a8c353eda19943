"""This server's one work service, and its start and end."""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bandit_ui.hosting import config
from bandit_ui.lessons.presets import PRESETS
from bandit_ui.settings.pages import BrokenToe, Guarantees, Trajectories
from bandit_ui.work.service import Refused, Service

SERVICE = Service(config.BUDGET_SECONDS, config.CACHE_BYTES)


def _warm(stopping: threading.Event) -> None:
    experiments = [preset.settings for preset in PRESETS]
    # The default pages go first. One job at a time leaves the other workers to whoever arrives meanwhile.
    for experiment in experiments[0], Trajectories(), BrokenToe(), Guarantees(), *experiments[1:]:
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
