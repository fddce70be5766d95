"""Queues for the coach's long jobs, so that they never crowd out live games."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.db import connection

SLICE_SECONDS = 0.001
REST_SECONDS = 0.002
WAIT_SECONDS = 10

T = TypeVar("T")


class Busy(Exception):
    """Too many others are waiting for the same slot."""


class JobSlot:
    """Serves one job at a time."""

    def __init__(self) -> None:
        self._lock = threading.Lock()

    @contextmanager
    def turn(self) -> Iterator[Callable[[], None]]:
        """Gives a function for a job in this process to call often: it lets other threads run."""
        if not self._lock.acquire(blocking=False):
            if not connection.in_atomic_block:
                connection.close()  # a queue here must not drain the pool that moves need
            if not self._lock.acquire(timeout=WAIT_SECONDS):
                raise Busy
        try:
            yield _pauser(REST_SECONDS)
        finally:
            self._lock.release()


def resting(items: Iterable[T]) -> Iterator[T]:
    """The same items, with a rest after each slice of time, so that other threads can run."""
    pause = _pauser(SLICE_SECONDS)
    for item in items:
        yield item
        pause()


def _pauser(rest_seconds: float) -> Callable[[], None]:
    rested_at = time.monotonic()

    def pause() -> None:
        nonlocal rested_at
        if time.monotonic() - rested_at >= SLICE_SECONDS:
            time.sleep(rest_seconds)
            rested_at = time.monotonic()

    return pause
