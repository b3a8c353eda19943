import contextlib
import io
import re

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bandit_engine import POLICIES
from bandit_ui.lessons.presets import PRESETS
from bandit_ui.lessons.questions import QUESTIONS
from bandit_ui.settings.links import shared_link
from bandit_ui.views.words import figure
from tests.pages.driver import charts, labelled, open_link, open_page, text, warnings
from tests.ui.queries import MARKER, PAGE_SETTINGS, queries

VIEWS = [
    f"/{path}?view={view}"
    for path, page in PAGE_SETTINGS.items()
    if "view" in page.parameters()
    for view in page.parameters()["view"].choices
] + [f"/guarantees?view=proof&step={step}" for step in "2345"]
SIMULATING = [link for link in VIEWS if re.match("/(regret|traj|broken|guar|tuning)", link)]


def assert_sound(app):
    assert not re.search(r"\b(nan|inf)\b", text(app), re.IGNORECASE)
    assert charts(app) or "<table" in str([e.proto.body for e in app.get("html")]) or app.info
    for chart in charts(app):
        assert chart.proto.alt
        assert pa.ipc.open_stream(chart.proto.datasets[0].data.data).read_all().num_rows


@pytest.mark.parametrize("link", ["/", *(link for link in VIEWS if not link.startswith("/exercises"))])
def test_every_view_opens_on_a_result(link):
    app = open_link(link)
    assert not warnings(app)
    assert_sound(app)


@pytest.mark.parametrize("link", SIMULATING)
@pytest.mark.parametrize(
    "degenerate",
    [
        "means=0,1,1&horizon=40&runs=3",
        "means=0.4,0.4,0.4&horizon=40&runs=3",
        "horizon=1&runs=1",
        "horizon=2&runs=2&policy=epsilon-greedy:epsilon=1",
        "horizon=50&runs=1&policy=epsilon-greedy:epsilon=0",
    ],
)
def test_degenerate_but_valid_settings(link, degenerate):
    app = open_link(f"{link}&{degenerate}")
    assert not warnings(app)
    assert_sound(app)


@pytest.mark.parametrize("link", [link for link in SIMULATING if "toe" not in link])
def test_gaussian_arms(link):
    spread = 0 if "guarantees" in link else 1
    app = open_link(f"{link}&rewards=gaussian&means=0,-1,2&sigma=0.8&spread={spread}&horizon=200&policy=thompson")
    assert not warnings(app)
    assert "Thompson uses the Gaussian model" in text(app)
    assert_sound(app)


@pytest.mark.parametrize(
    "query", ["mean=0", "mean=1&sides=one", "epsilon=1&n=1", "n=1e6&trials=1", "rewards=gaussian&mean=-3&sigma=2"]
)
@pytest.mark.parametrize("view", ["shape", "n", "peek"])
def test_concentration_at_the_edges(view, query):
    app = open_link(f"/concentration?view={view}&{query}")
    assert not warnings(app)
    assert_sound(app)


@pytest.mark.parametrize("page", PAGE_SETTINGS.values(), ids=PAGE_SETTINGS)
@settings(max_examples=25)
@given(st.data())
def test_any_query_gives_a_page(page, data):
    _, query = data.draw(queries(page, quick=True))
    assert MARKER not in text(open_page(page.path, query))


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.name)
def test_a_preset_shows_its_source_and_figures(preset):
    said = text(open_link(shared_link("", preset.settings)))
    assert preset.notice in said and preset.source in said
    assert all(figure(published.value) in said for published in preset.figures)


@pytest.mark.parametrize("name", POLICIES)
def test_a_policy_reaches_the_pages_through_its_declaration(name):
    policy = POLICIES[name]
    for link in "/trajectories?view=why", "/tuning?view=sweep":
        assert_sound(open_link(f"{link}&policy={name}&horizon=100&runs=3"))
    app = open_link("/regret?policy=uniform&horizon=100")
    labelled(app.selectbox, "Add a policy").select(name).run()
    assert app.query_params["policy"] == ["uniform", str(policy())]
    app.session_state[f"regret:fold:1:{name}"] = True
    app.run()
    assert policy.formula in app.latex[0].value and app.code[0].value.startswith("def choose")
    controls = {widget.label for widget in (*app.select_slider, *app.get("button_group"))}
    assert {kind.label for kind in policy.parameters().values()} <= controls


@pytest.mark.parametrize(
    ("link", "figures"),
    [
        ("/radius?view=table", "10,000 6.0697 2.7145 1.3572 0.6070 0.2714"),
        ("/radius?view=table", "100 4.2919 1.9194 0.9597 0.4292 –"),
        ("/radius?t=100&n=10&convention=ucb1", "**0.9597**"),
        ("/radius?t=10&n=20", "cannot occur"),
        ("/radius", "widens the radius 1.58 times; a fivefold n multiplies it by 0.447"),
        ("/concentration?mean=0.5&n=50&epsilon=0.14", "**0.064909**"),
        ("/concentration?view=rows", "0.083445 0.403793 1.340640 The notes drop the boundary"),
        ("/concentration?view=rows", "0.032839 0.210798 1.139566 Sampling noise"),
        ("/concentration?view=rows", "4.8 to 27 times"),
        ("/concentration?view=rows", "boundary in 4 of these rows"),
        ("/concentration?n=1e6", "is **below 1e-300**"),
        ("/concentration?mean=0.5&epsilon=0.6", "is exactly **0**"),
        ("/tuning?sweep=softmax:temperature=0.1,0.2&horizon=50", "**softmax** does best at τ"),
        ("/tuning?policy=thompson&rewards=gaussian&horizon=50", "**Thompson** has regret"),
        ("/regret?policy=optimistic&horizon=50", "optimistic Q₁=1"),
        ("/concentration?view=peek", "exactly 10.3%"),
        ("/broken_toe", "chance 0.045 (0.0405 with"),
        ("/broken_toe", "a2 0 0.0500 1.0000"),
        ("/broken_toe?view=epsilon", "0.4833, 0.4833 and 0.0333"),
        ("/broken_toe?view=ucb", "4 3.3548 3.3548 2.3548 a1"),
        ("/broken_toe?view=ucb", "gets 2.0963"),
        ("/broken_toe?greedy_rewards=10010", "4 1.0000 0.0000 0.0000 a1"),
        ("/guarantees?view=constant", "**8.449**"),
        ("/guarantees?view=constant&policy=ucb:c=0.2&policy=thompson", "below it for Thompson"),
        ("/guarantees?policy=ucb:c=1", "None of these policies meets"),
        ("/regret", "**ε-greedy 0.1** is ahead of **UCB c=2**"),
        ("/regret?runs=1&horizon=10", "no interval"),
    ],
)
def test_the_page_says(link, figures):
    assert figures in text(open_link(link))


def test_typed_means_are_read_or_explained_and_the_rest_stays():
    app = open_link("/regret?horizon=200&seed=9")
    labelled(app.text_input, "Means").set_value("0,3; 0,5; 0,72").run()
    assert app.query_params["means"] == "0.3,0.5,0.72" or app.query_params["means"] == ["0.3,0.5,0.72"]
    good = dict(app.query_params)
    for typed, cause in [("30, 50, 72", "write %"), ("0,3,0,5", "decimals"), ("", "empty"), ("0.5", "1 arm")]:
        labelled(app.text_input, "Means").set_value(typed).run()
        assert cause in warnings(app)[0] and app.query_params == good and charts(app)
        assert labelled(app.text_input, "Means").value == typed
    labelled(app.text_input, "Horizon T").set_value("1,000").run()
    assert not warnings(app) and "After 1,000 rounds" in text(app)


def test_an_unsupported_policy_is_refused_with_the_reason():
    app = open_link("/regret?rewards=gaussian&policy=ucb-tuned&policy=ucb&horizon=50")
    assert "needs Bernoulli arms: it takes the variance" in warnings(app)[0]
    assert "**UCB c=2** has a mean regret" in text(app)


def test_too_much_work_is_refused_and_the_controls_stay():
    app = open_link("/regret?horizon=1e6&runs=10000")
    assert "Lower the horizon" in warnings(app)[0] and not charts(app)
    assert labelled(app.text_input, "Runs").value == "10000"


@pytest.mark.parametrize(
    "link",
    ["/regret?horizon=300&seed=4", "/regret?rewards=gaussian&spread=1&horizon=99&policy=gradient", "/tuning?horizon=99",
     "/guarantees?horizon=99", "/broken_toe?view=long", "/concentration?seed=3"],
)  # fmt: skip
def test_the_script_reproduces_the_page(link):
    app = open_link(link)
    app.session_state["script"] = True
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(app.run().code[0].value, {})
    printed = re.findall(r"(?:mean regret|simulated): (\S+)", output.getvalue())
    assert printed and all(figure(float(number)) in text(app) for number in printed)


@pytest.mark.parametrize("number", range(1, len(QUESTIONS) + 1))
def test_a_question_reveals_only_after_a_prediction(number):
    question, app = QUESTIONS[number - 1], open_link(f"/exercises?question={number}")
    assert not charts(app)
    app.radio[0].set_value(question.options[question.answer - 1]).run()
    assert app.error[0].value.startswith("**Not so") and charts(app)
    app.radio[0].set_value(question.options[question.answer]).run()
    assert app.success[0].value.startswith("**Right") and "exception" not in text(app)
