"""The store's tables and their version. To change them, add a step to `UPGRADES`; a released step never changes."""

from collections.abc import Callable
from contextlib import suppress

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError, ProgrammingError
from sqlalchemy.schema import CreateTable

from bandit_ui.rooms.limits import Unavailable

_tables = sa.MetaData()


def _of_class() -> sa.Column[str]:
    return sa.Column("code", sa.Text, sa.ForeignKey("bandit_classes.code", ondelete="CASCADE"), primary_key=True)


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, primary_key=True, autoincrement=False)


versions = sa.Table("bandit_schema", sa.MetaData(), _key("id"), sa.Column("version", sa.Integer, nullable=False))

classes = sa.Table(
    "bandit_classes",
    _tables,
    sa.Column("code", sa.Text, primary_key=True),
    sa.Column("secret_hash", sa.Text, nullable=False),
    sa.Column("started", sa.BigInteger, nullable=False),  # seconds since 1970
    sa.Column("version", sa.Integer, nullable=False, default=0),
    sa.Column("members", sa.Integer, nullable=False, default=0),
    sa.Column("activities", sa.Integer, nullable=False, default=0),
    sa.Column("current", sa.Integer, nullable=False, default=0),
    sa.Column("offer_link", sa.Text),
    sa.Column("offer_title", sa.Text),
    sa.Column("ended", sa.Boolean, nullable=False, default=False),
)
members = sa.Table(
    "bandit_members",
    _tables,
    _of_class(),
    sa.Column("token_hash", sa.Text, primary_key=True),
    sa.Column("member", sa.Integer, nullable=False),
)
activities = sa.Table(
    "bandit_activities",
    _tables,
    _of_class(),
    _key("number"),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("setup", sa.Text, nullable=False),  # JSON
    sa.Column("stage", sa.Text, nullable=False),
    sa.Column("round", sa.Integer, nullable=False),
)
plays = sa.Table(
    "bandit_plays", _tables, _of_class(), _key("activity"), _key("member"), sa.Column("moves", sa.Text, nullable=False)
)
votes = sa.Table(
    "bandit_votes",
    _tables,
    _of_class(),
    _key("activity"),
    _key("round"),
    _key("member"),
    sa.Column("choice", sa.Integer, nullable=False),
)

# A new store gets the tables above as they stand. An older one takes these steps: from 1 to 2, from 2 to 3, and so on.
UPGRADES: list[Callable[[sa.Connection], object]] = []


def lock_store(connection: sa.Connection) -> None:
    """Until this transaction ends, any other that asks the same waits. An update does that in both databases."""
    connection.execute(versions.update().values(version=versions.c.version))


def bring_up_to_date(engine: sa.Engine) -> None:
    latest = 1 + len(UPGRADES)
    # Replicas that start together race for these two, and the loser finds them done.
    with suppress(IntegrityError, ProgrammingError), engine.begin() as connection:
        connection.execute(CreateTable(versions, if_not_exists=True))
    with suppress(IntegrityError), engine.begin() as connection:
        connection.execute(versions.insert().values(id=1, version=0))

    with engine.begin() as connection:
        lock_store(connection)
        version = connection.execute(sa.select(versions.c.version)).scalar_one()
        if version > latest:
            raise Unavailable("The store of classes was written by a newer Bandit Lab. Upgrade this one.")
        if version == 0:
            _tables.create_all(connection)
        else:
            for upgrade in UPGRADES[version - 1 :]:
                upgrade(connection)
        connection.execute(versions.update().values(version=latest))
