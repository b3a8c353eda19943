"""Students have these links. Add to the JSON files; never edit what they hold."""

import json
from pathlib import Path

import pytest

from bandit_ui.settings.links import read_query
from tests.released.shown import shown_by
from tests.ui.queries import PAGE_SETTINGS


def released(name):
    return json.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


@pytest.mark.parametrize("entry", released("views.json"), ids=lambda entry: entry["link"])
def test_a_view_shows_its_released_numbers(entry):
    assert {"link": entry["link"], **shown_by(entry["link"])} == entry


@pytest.mark.parametrize("entry", released("defaults.json"), ids=lambda entry: entry["path"])
def test_a_page_keeps_its_released_defaults(entry):
    page = PAGE_SETTINGS[entry["path"]]
    assert read_query(page, entry["query"]) == (page(), [])
