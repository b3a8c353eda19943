"""One more viewer, who keeps changing one policy's parameter on /regret, each time to a value that is not cached."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from itertools import count
from statistics import median

import numpy as np

from .measuring import report
from .student import viewer

_PAUSE_SECONDS = 1.5
_FRESH = count(1)


@asynccontextmanager
async def instructor(url: str) -> AsyncIterator[list[float]]:
    """The seconds that each change takes, gathered for as long as the body runs."""
    waits: list[float] = []
    async with viewer(url) as tab:
        await tab.open("regret")
        await tab.toggle("details:2:6:epsilon-greedy")

        async def lecture() -> None:
            while True:
                await asyncio.sleep(_PAUSE_SECONDS)
                waits.append(await tab.enter("text:2:6:text", f"epsilon-greedy:epsilon={0.1 + next(_FRESH) / 1e5}"))

        async with asyncio.TaskGroup() as group:
            lecturing = group.create_task(lecture())
            yield waits
            lecturing.cancel()


async def idle_instructor(url: str, seconds: float = 30) -> list[float]:
    async with instructor(url) as waits:
        await asyncio.sleep(seconds)
    return waits


def compare(name: str, waits: Sequence[float], idle: Sequence[float], at_most: float) -> None:
    """The 95th percentile under load, against that of the same action on an idle server."""
    busy, calm = (float(np.quantile(times, 0.95)) for times in (waits, idle))
    medians = f"medians {1000 * median(waits):.0f} and {1000 * median(idle):.0f} ms"
    report(name, busy / calm, f"{1000 * busy:.0f} ms against {1000 * calm:.0f} ms; {medians}", at_most=at_most)
