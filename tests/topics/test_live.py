"""What the projector shows of a class, against each student's game replayed in plain Python."""

import re
from collections import Counter
from dataclasses import replace
from statistics import mean

import pytest

from bandit_ui.components.live import tally_html
from bandit_ui.rooms.limits import Refusal
from bandit_ui.rooms.model import Activity, Room, Snapshot
from bandit_ui.rooms.orders import Advance
from bandit_ui.topics.exercises import live as votes
from bandit_ui.topics.exercises.questions import QUESTIONS
from bandit_ui.topics.exercises.settings import Exercises
from bandit_ui.topics.play import live as game
from bandit_ui.topics.play.settings import Play
from bandit_ui.views.blocks import View
from bandit_ui.views.charts import Chart, DotChart, LineChart
from bandit_ui.views.controls import Button, Control
from bandit_ui.views.live import Banner, Invitation, OrderButton, Tally
from bandit_ui.views.words import figure
from tests.rooms.examples import GAME, GAUSSIAN_GAME
from tests.rooms.truth import random_moves, seen_by
from tests.views.building import line_of, result_of, said, table_of
from tests.views.test_every_view import assert_sound

ROOM = Room("C3F4HK", members=7, activities=1, current=1)


def shown(topic, settings, snapshot):
    view = topic.PROJECTOR.view(settings, snapshot, lambda jobs: [result_of(job) for job in jobs])
    assert_sound(view)
    if snapshot.activity is None or snapshot.activity.stage == "open":
        assert not view.every(Control) + view.every(Button) + view.every(OrderButton), "a timer redraws this view"
    return view


def orders(topic, settings, snapshot):
    buttons = View(topic.PROJECTOR.above(settings, snapshot)).every(OrderButton)
    return {button.label: button.order(settings) for button in buttons if not button.disabled}


def revealed(setup, moves):
    return shown(game, Play(), Snapshot(ROOM, Activity(1, setup, "shown"), moves))


@pytest.mark.parametrize("topic, settings", [(game, Play()), (votes, Exercises())])
def test_a_new_class_shows_its_invitation(topic, settings):
    assert shown(topic, settings, Snapshot(ROOM)).blocks == [Invitation((), "C3F4HK", 7)]


def test_a_game_takes_its_size_from_the_settings_and_its_means_from_no_link():
    settings = Play(arms=9, horizon=30, rewards="gaussian")
    games = [orders(game, settings, Snapshot(ROOM))["Start the game"].setup for _ in range(5)]
    assert {(len(each.means), each.horizon, each.sigma) for each in games} == {(9, 30, 0.5)}
    assert len({each.means for each in games} | {settings.bandit.means}) == 6
    assert len({each.seed for each in games}) == 5


def test_before_the_reveal_there_is_progress_and_no_answer():
    moves = {1: "1" * 10, 2: "2" * 10, 3: "123", 5: ""}
    snapshot = Snapshot(ROOM, Activity(1, GAME), moves)
    view = shown(game, Play(), snapshot)
    assert view.every(Banner) == [Banner("2 of 7 finished, 23 pulls so far")]
    assert view.every(Tally) == [Tally(["Finished", "Playing", "Not started"], {"": [2, 1, 4]})]
    other = Snapshot(ROOM, Activity(1, replace(GAME, means=(0.9, 0.1, 0.2), seed=1)), moves | {1: "3" * 10})
    assert shown(game, Play(), other) == view
    assert orders(game, Play(), snapshot)["Reveal"] == Advance(1, "shown")
    moved_on = replace(snapshot, room=replace(ROOM, current=2, activities=2))
    assert orders(game, Play(), moved_on)["Put this back on the phones"] == Advance(1, "open")


@pytest.mark.parametrize("setup", [replace(GAME, horizon=60), GAUSSIAN_GAME])
def test_the_reveal_draws_and_says_what_the_students_did(setup):
    # Four like pulls at the end, so that each student settles without a tie.
    moves = {member: own[:-4] + own[-1] * 4 for member, own in random_moves(setup, 250).items()}
    students = {member: seen_by(setup, member, own) for member, own in moves.items()}
    view = revealed(setup, moves | {251: "12"})

    own, *policies = view.every(DotChart)[0].rows
    assert dict(zip(own.runs, own.regrets, strict=True)) == pytest.approx({m: s.regret() for m, s in students.items()})
    assert [row.label for row in policies] == ["greedy", "ε-greedy 0.1", "UCB c=2", "Thompson"]
    curves = view.every(LineChart)[0]
    curve = line_of(curves, "the class")
    assert curve.y == pytest.approx([mean(student.regret(t) for student in students.values()) for t in curve.x])
    assert [line_of(curves, row.label).y[-1] for row in policies] == pytest.approx([row.mean for row in policies])

    late = [Counter(student.means_pulled[setup.horizon * 9 // 10 :]) for student in students.values()]
    wrong = sum(pulls.most_common(1)[0][0] != 0.77 for pulls in late)
    epsilon = mean(explored for student in students.values() for explored in student.explorations)
    for sentence in (
        "means were **0.77**, 0.52 and 0.31",
        f"mean regret is **{figure(mean(student.regret() for student in students.values()))}**",
        "it beat no policy",
        f"**{wrong} of 250** settled on a wrong machine",
        f"own ε is **{epsilon:.2f}**",
        "Left out: 1 student with",
    ):
        assert sentence in said(view)
    pulls = [mean(s.means_pulled.count(arm) for s in students.values()) for arm in (0.77, 0.52, 0.31)]
    assert table_of(view, "The truth")["pulls"] == pytest.approx(pulls)
    assert str(setup.seed) not in repr(view)
    assert ("Thompson uses" in said(view)) == (setup is GAUSSIAN_GAME)


def test_a_perfect_student_beats_every_policy_and_never_explores():
    best = seen_by(GAME, 1, "").means.index(0.77) + 1
    words = said(revealed(GAME, {1: str(best) * 10}))
    assert re.search(r"regret is \*\*0\*\*.*beat greedy, .* and Thompson.*\*\*0 of 1\*\*.*ε is \*\*0\.00", words)


def test_a_reveal_with_few_pulls_or_none_says_so():
    assert "Nobody pulled one" in said(revealed(GAME, {}))
    assert "judged on their first 1 pull." in said(revealed(GAME, {1: "1", 2: "2", 3: "11"}))


VOTES = {1: {1: 0, 2: 0, 3: 1, 4: 2}, 2: {1: 1, 2: 0, 3: 1, 5: 1}}


@pytest.mark.parametrize("number", range(1, len(QUESTIONS) + 1))
def test_a_prediction_goes_through_two_votes_to_its_simulation(number):
    source = QUESTIONS[number - 1]
    activity = Activity(1, votes.prediction_question(1, Exercises(question=number)).setup)
    settings, tallies = Exercises(question=1 + number % len(QUESTIONS)), []  # the next question is already chosen
    for label in "Show the votes", "Vote again", "Show the votes", "Run the simulation":
        snapshot = Snapshot(ROOM, activity, votes={r: VOTES[r] for r in range(1, activity.round + 1)})
        view = shown(votes, settings, snapshot)
        (tally,) = view.every(Tally)
        assert view.every(Banner)[0].text == source.ask
        assert tally.right is None and not view.every(Chart) and source.argument not in said(view)
        tallies.append(tally.columns)
        activity = orders(votes, settings, snapshot)[label].applied_to(activity)
    assert tallies == [{}, {"": [2, 1, 1]}, {}, {"First vote": [2, 1, 1], "Second vote": [1, 3, 0]}]
    assert "Of 3 students who voted twice, **1** chose differently." in said(view)

    view = shown(votes, settings, replace(snapshot, activity=activity))
    (tally,) = view.every(Tally)
    assert tally.labels[tally.right][3:] == source.answer and tally.columns == tallies[-1]
    assert source.argument in said(view) and view.every(Chart)


def test_a_typed_question_stays_text_and_has_no_simulation():
    text = "<img src=x> **bold** $x$ :red[a]"
    settings = Exercises().remembering("class question", f" {text} ").remembering("class answers", "<b>; [a](b) ;;")
    question = votes.typed_question(1, settings).setup
    snapshot = Snapshot(ROOM, Activity(1, question, "shown"), votes={1: {1: 0, 2: 1, 3: 1, 4: 1}})
    view = shown(votes, settings, snapshot)
    assert view.every(Banner) == [Banner(text)] and not said(view)
    html = tally_html(view.every(Tally)[0])
    assert re.findall(r'"row">(.*?)</th>.*?--share: (.*?)"', html) == [
        ("A. &lt;b&gt;", "25.0%"),
        ("B. [a](b)", "75.0%"),
    ]
    assert list(orders(votes, settings, snapshot)) == ["Vote again"]
    with pytest.raises(Refusal, match="Type a question"):
        votes.typed_question(1, Exercises())


@pytest.mark.parametrize("semicolon", ";\N{FULLWIDTH SEMICOLON}\N{ARABIC SEMICOLON}")
def test_any_keyboards_semicolon_parts_the_answers(semicolon):
    settings = Exercises().remembering("class question", "哪个").remembering("class answers", f"是{semicolon}否")
    assert votes.typed_question(1, settings).setup.options == ("是", "否")
