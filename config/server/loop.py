"""Settings of the process that serves."""

import asyncio
import gc
import sys
from contextlib import suppress

OPEN_FILES = 65_536
OPEN_FILES_ON_MACOS = 10_240


def prepare_process() -> None:
    """Call this before Daphne is imported, which makes its event loop on the spot."""
    if sys.platform == "win32":
        return
    import resource

    import uvloop

    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())

    # Each socket is an open file, and a process often starts with room for only 256 or 1,024.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (OPEN_FILES_ON_MACOS, OPEN_FILES):
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if soft != resource.RLIM_INFINITY and allowed > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))


def calm_the_collector() -> None:
    """A full collection stops every game for a tenth of a second. Make them rare and short."""
    gc.collect()
    gc.freeze()  # the modules and classes loaded so far never become garbage
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, 200)
