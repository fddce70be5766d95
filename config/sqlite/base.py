"""Django's SQLite backend, in which this process's transactions queue for the write lock.

SQLite makes a waiting writer sleep and try again, for up to 0.1 s at a time. While a class was
joining, a move would find the lock taken at every try.
"""

import threading

from django.db.backends.sqlite3 import base

# After this a writer leaves the queue. SQLite's own lock and timeout always have the last word.
QUEUE_SECONDS = 2

_turn = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    _has_turn = False

    def _start_transaction_under_autocommit(self) -> None:
        self._has_turn = self._has_turn or _turn.acquire(timeout=QUEUE_SECONDS)
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._end_turn()
            raise

    def _commit(self) -> None:
        super()._commit()  # type: ignore[misc]
        self._end_turn()  # a commit that fails is rolled back

    def _rollback(self) -> None:
        super()._rollback()  # type: ignore[misc]
        self._end_turn()  # a rollback that fails closes the connection

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._end_turn()

    def _end_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            _turn.release()
