"""What must be settled before Daphne is imported, which makes its event loop on the spot."""

import asyncio
import sys
from contextlib import suppress

OPEN_FILES = 65_536
OPEN_FILES_ON_MACOS = 10_240


def prepare_process() -> None:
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
