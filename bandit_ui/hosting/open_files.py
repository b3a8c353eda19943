"""A tab holds about four open files, and macOS lets a program have 256 unless it asks for more."""

import sys
from contextlib import suppress

_WANTED = (65_536, 10_240)  # some versions of macOS refuse anything above the second


def raise_limit() -> None:
    if sys.platform == "win32":
        return  # it has no such limit on connections
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in _WANTED:
        if hard != resource.RLIM_INFINITY:
            wanted = min(wanted, hard)
        if soft == resource.RLIM_INFINITY or soft >= wanted:
            return
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return
