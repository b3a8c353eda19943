"""This server's one store of classes, and whether it serves phones."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress

from bandit_ui.hosting import config
from bandit_ui.rooms.limits import Unavailable
from bandit_ui.rooms.store import Store

Lifespan = Callable[[object], AbstractAsyncContextManager[None]]

STORE = Store(config.DATABASE_URL)
SERVING = threading.Event()  # never set on a host that runs app.py as a plain script, and so ignores its routes
NOT_SERVED = "This host cannot serve the page for phones, so it has no live classes. All else works."

_SWEEP_SECONDS = 3600


def with_classes(lifespan: Lifespan) -> Lifespan:
    @asynccontextmanager
    async def running(app: object) -> AsyncIterator[None]:
        async with lifespan(app):
            SERVING.set()
            sweeping = asyncio.create_task(_sweep())
            try:
                yield
            finally:
                sweeping.cancel()
                STORE.database.close()

    return running


async def _sweep() -> None:
    while True:
        if STORE.database.may_exist():  # a server that never has a class leaves no file behind
            with suppress(Unavailable):
                await asyncio.to_thread(STORE.forget_old_classes)
        await asyncio.sleep(_SWEEP_SECONDS)
