"""Connections that may lead to a pooler, such as PgBouncer.

It can give each transaction to another of PostgreSQL's sessions. So nothing may leave anything in
a session: a lock, a setting, a cursor or a prepared statement.
"""

from typing import Any, Self

import psycopg


class PreparingIfDirect(psycopg.Connection[Any]):
    @classmethod
    def connect(cls, conninfo: str = "", **options: Any) -> Self:
        connection = super().connect(conninfo, **options)
        # A pooler greets its client with a process number that it has made up.
        [(process,)] = connection.execute("SELECT pg_backend_pid()")
        if process == connection.info.backend_pid:
            connection.prepare_threshold = 1
        return connection
