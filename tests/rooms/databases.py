"""An empty database of either kind, for one test."""

import os
import uuid
from contextlib import contextmanager

import pytest
import sqlalchemy as sa

KINDS = ["sqlite", "postgresql"]


@contextmanager
def empty_database(kind, folder):
    if kind == "sqlite":
        yield f"sqlite:///{folder / 'classes.sqlite3'}"
        return
    server = os.environ.get("BANDIT_LAB_TEST_POSTGRESQL")
    if not server:
        reason = "needs PostgreSQL: set BANDIT_LAB_TEST_POSTGRESQL, as `source .ci/postgresql.sh` does"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    name = f"test_{uuid.uuid4().hex}"
    with connected(server) as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
    try:
        yield sa.make_url(server).set(database=name).render_as_string(hide_password=False)
    finally:
        with connected(server) as connection:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


def connected(url):
    """A connection that owes nothing to the store's code."""
    return sa.create_engine(url, isolation_level="AUTOCOMMIT", poolclass=sa.NullPool).connect()


def everything_in(url):
    with connected(url) as connection:
        names = sa.inspect(connection).get_table_names()
        return {name: connection.exec_driver_sql(f"SELECT * FROM {name}").all() for name in names}
