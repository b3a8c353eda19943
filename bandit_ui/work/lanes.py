"""Requests of different cost have different workers, so that a cheap one never waits for a dear one to end."""

import os
from dataclasses import dataclass

QUICK_SECONDS = 0.25  # one policy of a race
SHORT_SECONDS = 2.0  # a whole page at its usual size


@dataclass(frozen=True, eq=False)
class Lane:
    name: str
    workers: int
    per_viewer: int  # the most workers that one viewer's request may hold
    niceness: int  # the higher, the more its workers give way to the page server and to the other lanes


_SHORT_WORKERS = min(4, max(2, (os.cpu_count() or 2) // 2))

QUICK = Lane("quick", workers=1, per_viewer=2, niceness=2)  # it also borrows the short lane's idle workers
SHORT = Lane("short", workers=_SHORT_WORKERS, per_viewer=_SHORT_WORKERS, niceness=5)
LONG = Lane("long", workers=2, per_viewer=1, niceness=10)
LANES = (QUICK, SHORT, LONG)


def lane_for(seconds: float) -> Lane:
    if seconds < QUICK_SECONDS:
        return QUICK
    if seconds < SHORT_SECONDS:
        return SHORT
    return LONG
