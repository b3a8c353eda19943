import pytest

from bandit_ui.rooms.store import Store
from tests.rooms.databases import KINDS, empty_database


@pytest.fixture(params=KINDS)
def url(request, tmp_path):
    with empty_database(request.param, tmp_path) as made:
        yield made


@pytest.fixture
def store(url):
    opened = Store(url)
    yield opened
    opened.database.close()


@pytest.fixture
def key(store):
    return store.start_class()
