"""Settings of the process that serves."""

import asyncio
import gc
import sys
from contextlib import suppress

OPEN_FILES = 65_536
OPEN_FILES_ON_MACOS = 10_240
SELECT_SOCKETS = 512  # fixed when Python is built for Windows
SPARE_SOCKETS = 32  # the listener, the loop's own, and those to Redis


def prepare_process() -> None:
    """Call this before Daphne is imported, which makes its event loop on the spot."""
    if sys.platform == "win32":
        return
    import uvloop

    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
    raise_open_files()


def raise_open_files() -> None:
    """Each socket is an open file, and a process often starts with room for only 256 or 1,024."""
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (OPEN_FILES_ON_MACOS, OPEN_FILES):
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if soft != resource.RLIM_INFINITY and allowed > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))


def connection_limit() -> int:
    """How many connections this process can hold."""
    if sys.platform == "win32":
        return SELECT_SOCKETS - SPARE_SOCKETS
    import resource

    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    # The rest is for the database, which opens its files again for each request.
    return OPEN_FILES if files == resource.RLIM_INFINITY else files * 3 // 4


def share_the_interpreter() -> None:
    """A move lets go of the interpreter at each statement, and waits this long to get it back."""
    sys.setswitchinterval(0.00025)


def calm_the_collector() -> None:
    """A full collection stops every game for a tenth of a second. Make them rare and short."""
    gc.collect()
    gc.freeze()  # the modules and classes loaded so far never become garbage
    # The middle generation soon, before it is slow to walk. The oldest must still get its turn:
    # a closed socket leaves cycles there, and nothing else frees them.
    gc.set_threshold(10_000, 1, 20)
