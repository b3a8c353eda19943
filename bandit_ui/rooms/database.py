"""Connections and transactions. All that differs between SQLite and PostgreSQL is in this file."""

import logging
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.exc import SQLAlchemyError

from bandit_ui.rooms.limits import Unavailable
from bandit_ui.rooms.schema import bring_up_to_date

_PATIENCE_SECONDS = 10


class Database:
    """It is opened, and created if need be, by the first transaction."""

    def __init__(self, url: str | sa.URL) -> None:
        self._url = sa.make_url(url)
        self._engine: sa.Engine | None = None
        self._opening = threading.Lock()
        self._failing = False

    @contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        """One that writes must begin with a write: SQLite will not wait for its turn once it has read."""
        try:
            with self._opened().begin() as connection:
                yield connection
        except (SQLAlchemyError, OSError, ImportError) as error:
            if not self._failing:  # every class asks several times a second, and once is enough for the log
                logging.getLogger(__name__).error("The store of classes failed: %s", error)
            self._failing = True
            if isinstance(error, ImportError):
                raise Unavailable('This server lacks its database driver: pip install "psycopg[binary]".') from error
            raise Unavailable("The store of classes cannot be reached. The server's log says why.") from error
        self._failing = False

    def may_exist(self) -> bool:
        return self._url.drivername != "sqlite" or os.path.exists(self._url.database or "")

    def close(self) -> None:
        if self._engine:
            self._engine.dispose()

    def _opened(self) -> sa.Engine:
        with self._opening:
            if not self._engine:
                engine = _sqlite(self._url) if self._url.drivername == "sqlite" else _postgresql(self._url)
                try:
                    bring_up_to_date(engine)
                except Exception:
                    engine.dispose()
                    raise
                self._engine = engine
            return self._engine


def _postgresql(url: sa.URL) -> sa.Engine:
    return sa.create_engine(
        url.set(drivername="postgresql+psycopg"),
        connect_args={"connect_timeout": _PATIENCE_SECONDS},
        pool_pre_ping=True,  # the database may have restarted since the last lecture
        hide_parameters=True,
    )


def _sqlite(url: sa.URL) -> sa.Engine:
    Path(url.database or "").parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    engine = sa.create_engine(url, connect_args={"timeout": _PATIENCE_SECONDS}, hide_parameters=True)

    @sa.event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _: object) -> None:
        connection.isolation_level = None  # Python's own transactions would leave out changes to the schema
        # Readers need not wait for a writer, a commit is on the disk, and what is deleted is overwritten.
        for pragma in "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON":
            connection.execute(f"PRAGMA {pragma}")

    sa.event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    return engine
