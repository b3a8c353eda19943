"""Students have these links. Add to the JSON files; never edit what they hold."""

import json
from collections import Counter
from pathlib import Path

import pytest

from bandit_ui.settings.links import read_query
from tests.released.shown import shown_by
from tests.views.building import TOPICS

# The released numbers that were wrong, or that a wrong picture gave. docs/changelog.md has each.
MENDED = {
    # Simulated coins, which had depended on the version of NumPy.
    "/concentration?view=rows": ["0.083225", "0.037088", "0.032525", "0.006213", "0.001500"],
    # The ends of two lines for made-up arms, where step 5 now draws the link's own.
    "/guarantees?means=0.35,0.6,0.5,0.2&horizon=4000&runs=10&seed=1&view=proof&step=5&delta=0.1&gap=0.25": [
        2923.29354,
        84.0,
    ],
}


def released(name):
    return json.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


@pytest.mark.parametrize("entry", released("views.json"), ids=lambda entry: entry["link"])
def test_a_view_shows_its_released_numbers(entry):
    shown = shown_by(entry["link"])
    missing = [end for end in entry["ends"] if pytest.approx(end, rel=1e-7) not in shown["ends"]]
    for part in "tables", "stressed", "bars":
        missing += (Counter(entry[part]) - Counter(shown[part])).elements()
    assert missing == MENDED.get(entry["link"], [])


@pytest.mark.parametrize("entry", released("defaults.json"), ids=lambda entry: entry["path"])
def test_a_page_keeps_its_released_defaults(entry):
    page = TOPICS[entry["path"]].settings
    assert read_query(page, entry["query"]) == (page(), [])
