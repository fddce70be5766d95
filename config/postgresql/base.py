"""Django's PostgreSQL backend, with a pool that notices an outage, and its end, at once."""

import threading
from typing import Any

import psycopg
from django.db.backends.postgresql import base

# Set from when a connection is found dead until one works.
_in_doubt = threading.Event()


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        pool = self.pool  # type: ignore[attr-defined]
        if pool is None:
            return super().get_new_connection(conn_params)
        while True:
            if _in_doubt.is_set() and not pool.get_stats()["pool_available"]:
                # This fails at once if the server is down. The pool would wait out its timeout.
                psycopg.connect(**conn_params).close()
            connection = super().get_new_connection(conn_params)
            try:
                pool.check_connection(connection)
            except psycopg.Error:
                # The pool's own check finds dead connections one by one, sleeping longer each time.
                _in_doubt.set()
                pool.putconn(connection)
                pool.check()
            else:
                _in_doubt.clear()
                return connection

    def _close(self) -> None:
        if self.connection is not None and self.connection.broken:
            _in_doubt.set()
        super()._close()  # type: ignore[misc]
