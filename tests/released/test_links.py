"""Students have these links. Add to links.json; never edit what it holds."""

import json
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from bandit_engine import simulate
from bandit_ui.experiments.games import played
from bandit_ui.topics.play.result import RUNS
from tests.views.building import TOPICS, opened

RELEASED = json.loads(Path(__file__).with_name("links.json").read_text(encoding="utf-8"))


def plain(value):
    if isinstance(value, tuple):
        return [plain(entry) for entry in value]
    return value if isinstance(value, int | float | str) else str(value)


@pytest.mark.parametrize("entry", RELEASED, ids=lambda entry: entry["link"][:30])
def test_a_released_link_still_means_the_same(entry):
    meant, warnings = opened(entry["link"])
    assert not warnings
    assert {name: plain(getattr(meant, name)) for name in entry["settings"]} == entry["settings"]
    assert {name: plain(getattr(meant.kept, name)) for name in entry.get("kept", {})} == entry.get("kept", {})
    if "regret" in entry:
        results = [simulate(meant.bandit, p, meant.horizon, meant.runs, meant.seed) for p in meant.policies]
        assert [result.regret[:, -1].mean() for result in results] == pytest.approx(entry["regret"])
    if "hidden_means" in entry:
        assert list(meant.bandit.means) == entry["hidden_means"]
        assert [step.reward for step in played(meant.bandit, meant.moves, RUNS, meant.game).steps] == entry["paid"]


def test_every_page_and_key_has_a_released_link():
    for path, topic in TOPICS.items():
        given = {key for entry in RELEASED if urlsplit(entry["link"]).path == f"/{path}" for key in entry["settings"]}
        assert given == set(topic.settings.parameters())
