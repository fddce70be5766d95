"""Reading a file in a process of its own, so that what it costs is never taken from a game."""

import logging
import os
import pickle
import subprocess
import sys
import threading
import time
import tracemalloc

from games.messages import Text, msg
from lobby.classroom.rosters import reading, workbooks
from lobby.classroom.rosters.reading import Choices, Reading
from lobby.refusals import Refusal
from lobby.web.subprocesses import give_way, run_in_subprocess

logger = logging.getLogger(__name__)

# A pasted class is read in less time than a process takes to start.
SMALL_TEXT_BYTES, SMALL_TEXT_CELLS = 4 * 1024, 450
MAX_SECONDS = 20
MAX_MEMORY = 512 * 2**20
MAX_READERS = 2
OUT_OF_MEMORY = 3

_readers = threading.BoundedSemaphore(MAX_READERS)


def read(data: bytes, filename: str, choices: Choices) -> Reading:
    if _is_small_text(data):
        return reading.read(data, filename, choices)
    if not _readers.acquire(timeout=MAX_SECONDS):
        raise Refusal(
            "unavailable", msg("The server is busy reading other lists. Please try again.")
        )
    try:
        answer = _ask_a_process(pickle.dumps((data, filename, choices)))
    finally:
        _readers.release()
    if not isinstance(answer, Reading):
        raise Refusal("invalid", answer)
    return answer


def _is_small_text(data: bytes) -> bool:
    if len(data) > SMALL_TEXT_BYTES or workbooks.is_workbook(data):
        return False
    return sum(map(data.replace(b"\r\n", b"\n").count, b"\r\n\t,;|")) <= SMALL_TEXT_CELLS


def _ask_a_process(job: bytes) -> Reading | Text:
    try:
        printed = run_in_subprocess(__package__, str(MAX_MEMORY), given=job, seconds=MAX_SECONDS)
    except subprocess.TimeoutExpired:
        # The file may be fine: on a busy machine its reader gets little time.
        return msg("Reading that file took too long. Try again, or copy the names and paste them.")
    except subprocess.CalledProcessError as failed:
        if failed.returncode == OUT_OF_MEMORY:
            return workbooks.TOO_MUCH
        # Not what it printed, which may quote a name.
        logger.warning("The reader of a class list ended with code %d.", failed.returncode)
        return msg("That file could not be read. Copy the names and paste them here.")
    answer: Reading | Text = pickle.loads(printed)  # noqa: S301 (written by `serve_one`)
    return answer


def serve_one(max_memory: int) -> None:
    """The other process: a job on standard input, and a reading or a refusal's message out.

    It knows no language. Its messages are pickled as they are, and said by whoever shows them.
    """
    # openpyxl would load numpy, whose threads alone reserve more memory than we allow.
    sys.modules["numpy"] = None  # type: ignore[assignment]
    job = pickle.load(sys.stdin.buffer)  # noqa: S301 (written by `read`)
    give_way()
    _limit_memory(max_memory)
    try:
        answer = pickle.dumps(reading.read(*job))
    except Refusal as refusal:
        answer = pickle.dumps(refusal.message)
    except MemoryError:
        os._exit(OUT_OF_MEMORY)
    sys.stdout.buffer.write(answer)


def _limit_memory(most: int) -> None:
    if sys.platform == "linux":
        import resource

        allowed, _ = resource.getrlimit(resource.RLIMIT_AS)
        if allowed == resource.RLIM_INFINITY or allowed > most:
            resource.setrlimit(resource.RLIMIT_AS, (most, most))
    else:
        # Windows has no such limit and macOS ignores it. Tracing about doubles what is used.
        tracemalloc.start()
        threading.Thread(target=_watch_memory, args=[most // 2], daemon=True).start()


def _watch_memory(most: int) -> None:
    while tracemalloc.get_traced_memory()[1] < most:
        time.sleep(0.02)
    os._exit(OUT_OF_MEMORY)
