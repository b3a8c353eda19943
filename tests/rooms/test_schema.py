"""The store is a stored format. version_1.sql is a store as the first release wrote it: never change that file."""

from pathlib import Path

import pytest
import sqlalchemy as sa

from bandit_ui.rooms import schema
from bandit_ui.rooms.codes import Key
from bandit_ui.rooms.entries import Receipt, Vote
from bandit_ui.rooms.export import results_csv
from bandit_ui.rooms.limits import Unavailable
from bandit_ui.rooms.model import Offer
from bandit_ui.rooms.store import Store
from tests.rooms.databases import connected, everything_in
from tests.rooms.examples import GAME, GAUSSIAN_GAME, QUESTION, token

KEY = Key("C3F4HK", "5" * 32)
HERE = Path(__file__).parent


def that_day():
    return 1_800_000_000


@pytest.fixture
def old(url):
    with connected(url) as connection:
        for statement in (HERE / "version_1.sql").read_text(encoding="utf-8").split(";\n")[:-1]:
            connection.exec_driver_sql(statement)
    return url


def test_a_version_1_store_opens_and_carries_on(old):
    store = Store(old, that_day)
    assert [snapshot.activity.setup for snapshot in store.history(KEY)] == [GAME, GAUSSIAN_GAME, QUESTION]
    assert store.own_room(KEY).offer == Offer("regret?seed=3", "Regret")
    # Scores are worked out from the seed, so this also pins each student's luck and order of machines.
    written = results_csv(store.history(KEY)).decode("utf-8-sig")
    assert written.splitlines() == (HERE / "version_1.csv").read_text(encoding="utf-8").splitlines()
    assert store.join(KEY.code, [token(2), token(3)]) == [2, 3]
    assert store.record(KEY.code, [Vote(3, 3, 2, 0)]) == [Receipt(0)]


def layout(url):
    with connected(url) as connection:
        tables = sa.inspect(connection)
        return {
            name: [(column["name"], str(column["type"]), column["nullable"]) for column in tables.get_columns(name)]
            for name in tables.get_table_names()
        }


def test_an_upgraded_store_has_the_tables_of_a_new_one(old):
    Store(old).start_class()
    upgraded = layout(old)
    with connected(old) as connection:
        for name in sorted(upgraded, key=lambda name: name == "bandit_classes"):
            connection.exec_driver_sql(f"DROP TABLE {name}")
    Store(old).start_class()
    assert layout(old) == upgraded


def test_an_upgrade_runs_once_and_wholly_or_not_at_all(old, monkeypatch):
    def step(sql):
        return lambda connection: connection.exec_driver_sql(sql)

    Store(old, that_day).own_room(KEY)
    before, released = everything_in(old), schema.UPGRADES
    good = step("ALTER TABLE bandit_votes ADD COLUMN weight INTEGER")
    monkeypatch.setattr(schema, "UPGRADES", [*released, good, step("nonsense")])
    with pytest.raises(Unavailable):
        Store(old, that_day).own_room(KEY)
    assert everything_in(old) == before

    monkeypatch.setattr(schema, "UPGRADES", [*released, good])
    for _ in range(2):
        assert Store(old, that_day).own_room(KEY).members == 2
    assert everything_in(old)["bandit_schema"] == [(1, len(released) + 2)]

    monkeypatch.undo()
    with pytest.raises(Unavailable, match="newer Bandit Lab"):
        Store(old, that_day).own_room(KEY)
