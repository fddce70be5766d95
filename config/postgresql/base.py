"""Django's PostgreSQL backend, with a pool that recovers at once from a restart of the server."""

from typing import Any

import psycopg
from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """The pool's own check finds its dead connections one by one, sleeping longer each time."""
        connection = super().get_new_connection(conn_params)
        pool = self.pool  # type: ignore[attr-defined]
        if pool is None:
            return connection
        try:
            pool.check_connection(connection)
        except psycopg.Error:
            pool.putconn(connection)
            pool.check()
            return super().get_new_connection(conn_params)
        return connection
