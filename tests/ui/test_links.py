import json
import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from hypothesis import given, settings

from bandit_engine import POLICIES, simulate
from bandit_ui.hosting.address import is_local
from bandit_ui.lessons.game import hidden_bandit, played
from bandit_ui.lessons.presets import PRESETS
from bandit_ui.settings.links import read_query, shared_link, write_query
from bandit_ui.settings.pages import Play, Regret, Trajectories
from tests.ui.queries import MARKER, PAGE_SETTINGS, queries

RELEASED = json.loads((Path(__file__).parents[1] / "released/links.json").read_text(encoding="utf-8"))


def opened(link):
    parts = urlsplit(link)
    return read_query(PAGE_SETTINGS[parts.path.strip("/")], parse_qs(parts.query, keep_blank_values=True))


def plain(value):
    if isinstance(value, tuple):
        return [plain(entry) for entry in value]
    return value if isinstance(value, int | float | str) else str(value)


@pytest.mark.parametrize("entry", RELEASED, ids=lambda entry: entry["link"][:30])
def test_a_released_link_still_means_the_same(entry):
    """Add to this file; never edit what it holds. Students have these links."""
    meant, warnings = opened(entry["link"])
    assert not warnings
    assert {name: plain(getattr(meant, name)) for name in entry["settings"]} == entry["settings"]
    assert {name: plain(getattr(meant.kept, name)) for name in entry.get("kept", {})} == entry.get("kept", {})
    if "regret" in entry:
        results = [simulate(meant.bandit, p, meant.horizon, meant.runs, meant.seed) for p in meant.policies]
        assert [result.regret[:, -1].mean() for result in results] == pytest.approx(entry["regret"])
    if "hidden_means" in entry:
        assert list(hidden_bandit(meant).means) == entry["hidden_means"]
        assert [step.reward for step in played(meant).steps] == entry["paid"]


def test_every_page_and_key_has_a_released_link():
    for path, page in PAGE_SETTINGS.items():
        given = {key for entry in RELEASED if urlsplit(entry["link"]).path == f"/{path}" for key in entry["settings"]}
        assert given == set(page.parameters())


@settings(max_examples=600)
@given(queries())
def test_any_query_gives_settings_that_survive_the_round_trip(case):
    page, query = case
    meant, warnings = read_query(page, query)
    assert read_query(page, write_query(meant)) == (meant, [])
    assert opened(shared_link("http://example.edu", meant)) == (
        replace(meant, **dict.fromkeys(page.personal, ())),
        [],
    )
    for warning in warnings:
        assert warning.count("`") % 2 == 0
        assert MARKER not in re.sub("`[^`]*`", "", warning).lower()


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.name)
def test_a_preset_survives_its_link(preset):
    assert opened(shared_link("", preset.settings)) == (preset.settings, [])


def test_a_written_link_is_complete():
    query = write_query(Regret())
    assert len(query) == len(Regret.parameters())
    for text in query["policy"]:
        assert text.count("=") == len(POLICIES[text.partition(":")[0]].parameters())


@pytest.mark.parametrize(
    "means",
    ["0.3,%200.5,%200.72", ".3+.5+.72", "[0.3, 0.5, 0.72]", "30%,50%,72%", "0,3;+0,5;+0,72", "0.3，0.5，0.72",
     "0.3,0.5,0.72,", "0.3%090.5%090.72", "0.3%0D%0A0.5%0D%0A0.72"],
)  # fmt: skip
def test_means_in_a_link(means):
    meant, warnings = opened(f"/regret?MEANS={means}&Horizon=10,000&runs=1e2&policy=UCB:C=1&utm_source=mail")
    assert (meant.means, meant.horizon, meant.runs, warnings) == ((0.3, 0.5, 0.72), 10_000, 100, [])
    assert meant.policies[0].c == 1


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("means=0,3,0,5", "could mark decimals"),
        ("means=30,50,72", "write % after each"),
        ("means=", "empty"),
        ("means=0.5", "has 1 arm;"),
        ("means=0.5,nan", "`nan` is not a number"),
        ("means=0.5,1.2", "`1.2` is out of range.*0 to 1"),
        ("means=" + "0.5," * 101, "101 arms; give 2 to 100"),
        ("horizon=1e400", "horizon: .*1 to 1,000,000"),
        ("runs=0", "runs: .*1 to 10,000"),
        ("policy=ucb:c=-1", "c: .*from 0 to"),
        ("policy=ucb&" * 9, "first 8"),
        ("runs=5&runs=6", "runs: the link gives 2"),
    ],
)
def test_a_bad_value_is_named_and_the_rest_stays(query, cause):
    meant, warnings = opened(f"/regret?{query}&seed=7")
    assert len(warnings) == 1 and re.search(cause, warnings[0])
    assert meant.seed == 7


def test_a_link_that_points_at_a_round_shows_it():
    assert opened("/trajectories?round=40")[0] == Trajectories(round=40, view="why")
    meant, warnings = opened("/trajectories?runs=5&run=9")
    assert meant.run == 5 and "give 1 to 5" in warnings[0]


def test_a_shared_game_has_no_moves_and_no_means():
    link = shared_link("http://example.edu", Play(game=77, moves=(1, 2)))
    assert link == "http://example.edu/play?game=77&arms=4&horizon=60&rewards=bernoulli"


@pytest.mark.parametrize("host", ["localhost:8501", "127.0.0.1", "[::1]:8501", "0.0.0.0", "app.localhost"])
def test_addresses_that_students_cannot_reach(host):
    assert is_local(f"http://{host}/regret")
    assert not is_local("https://bandits.example.edu/regret")
