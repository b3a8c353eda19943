"""Luck, places and the contest, against each student's game replayed in plain Python from what their phone is sent."""

import csv
import io
import json
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from bandit_engine import parse_policy
from bandit_ui.rooms.contest import Contest
from bandit_ui.rooms.dealing import machine_order, payouts
from bandit_ui.rooms.export import results_csv
from bandit_ui.rooms.messages import Scene
from bandit_ui.rooms.model import Activity, Question, Room, Snapshot
from bandit_ui.rooms.standings import standings
from tests.rooms.examples import GAME, GAUSSIAN_GAME
from tests.rooms.truth import random_moves, seen_by

TIED = replace(GAUSSIAN_GAME, means=(0.3, 0.7, 0.3, 0.7))
GAMES = [replace(GAME, horizon=100), GAUSSIAN_GAME, TIED]


def test_neighbours_have_their_own_order_and_luck_on_the_same_means():
    orders = Counter(tuple(machine_order(GAME, member)) for member in range(1, 1201))
    assert len(orders) == 6 and min(orders.values()) > 150
    for game in GAME, GAUSSIAN_GAME:
        tables = np.array([payouts(game, member) for member in range(1, 1001)])
        assert tables.mean(axis=(0, 1)) == pytest.approx(game.means, abs=0.02)
        assert abs(np.corrcoef(tables[:-1, :, 0].ravel(), tables[1:, :, 0].ravel())[0, 1]) < 0.04


@pytest.mark.parametrize("game", [GAME, GAUSSIAN_GAME])
def test_a_phones_table_tells_no_more_than_pulling_every_machine_would(game):
    """With one draw for all arms, a difference of two Gaussian columns would be the exact gap."""
    table = np.concatenate([payouts(game, member) for member in range(1, 501)])
    assert np.abs(np.corrcoef(table.T) - np.eye(3)).max() < 0.05
    if game.sigma:
        assert table.std(axis=0) == pytest.approx([0.5] * 3, abs=0.01)


@pytest.mark.parametrize("game", GAMES)
def test_the_students_side_is_what_their_phones_showed(game):
    moves = random_moves(game, 30)
    students = [seen_by(game, member, own) for member, own in moves.items()]
    outcome = Contest(game, tuple(moves.items()), ()).run(bool)
    assert outcome.students.regrets == pytest.approx([student.regret() for student in students])
    assert outcome.students.curve == pytest.approx([np.mean([s.regret(t) for s in students]) for t in outcome.steps])
    assert outcome.exploring_pulls == sum(student.explorations.count(True) for student in students)
    assert outcome.informed_pulls == sum(len(student.explorations) for student in students)


@pytest.mark.parametrize("game", GAMES)
def test_policies_play_each_students_own_luck(game):
    members = [3, 8, 9, 500, 2000]
    greedy = parse_policy("greedy:ties=first")
    (side,) = Contest(game, tuple((member, "1" * game.horizon) for member in members), (greedy,)).run(bool).rivals
    regrets = []
    for member in members:
        paid = [[] for _ in game.means]
        for t, row in enumerate(payouts(game, member).tolist()):
            arm = t if t < len(paid) else max(range(len(paid)), key=lambda a: sum(paid[a]) / len(paid[a]))
            paid[arm].append(row[arm])
        regrets.append(sum(len(own) * (max(game.means) - mean) for own, mean in zip(paid, game.means, strict=True)))
    assert side.regrets == pytest.approx(regrets)
    assert len(set(regrets)) > 1


@pytest.mark.parametrize("means", [(0.8, 0.2), (0.2, 0.8)])
def test_a_tie_with_the_best_machine_is_not_settling_on_a_wrong_one(means):
    game = replace(GAME, means=means, horizon=20)
    worse = str(seen_by(game, 3, "").means.index(0.2) + 1)
    moves = ((1, "12" * 10), (2, "21" * 10), (3, worse * 20))
    assert Contest(game, moves, ()).run(bool).students.settled_wrong == 1


def test_places_follow_regret_and_ties_share_one():
    game = replace(GAME, horizon=2)
    moves = random_moves(game, 40) | {41: "1"}
    regrets = {member: round(seen_by(game, member, moves[member]).regret(), 6) for member in range(1, 41)}
    places = {member: 1 + sum(other < own for other in regrets.values()) for member, own in regrets.items()}
    assert standings(game, moves).places == places


@pytest.mark.parametrize(
    "lengths, rounds, compared", [([10, 9, 2, 1], 10, 1), ([10, 9, 4, 2, 1], 4, 3), ([3], 3, 1), ([], 10, 0)]
)
def test_an_early_reveal_compares_as_far_as_half_have_come(lengths, rounds, compared):
    scored = standings(GAME, {member: "1" * length for member, length in enumerate(lengths, 1)})
    assert (scored.rounds, len(scored.places)) == (rounds, compared)


def test_every_place_is_written_in_english():
    game = replace(GAUSSIAN_GAME, means=(0.0, 1.0), horizon=120)
    moves = {}
    for member in range(1, 121):
        worse, best = (str(list(machine_order(game, member)).index(arm) + 1) for arm in (0, 1))
        moves[member] = worse * member + best * (120 - member)
    scene = Scene(Snapshot(Room("C3F4HK"), Activity(1, game, "shown"), moves))
    written = [json.loads(scene.message_for(m))["headline"].split()[2] for m in (1, 2, 3, 4, 11, 12, 21, 103, 113)]
    assert written == ["1st", "2nd", "3rd", "4th", "11th", "12th", "21st", "103rd", "113th"]


def test_the_csv_has_a_row_for_each_game_and_vote_and_runs_no_formula():
    moves, room = random_moves(GAUSSIAN_GAME, 5, random.Random(2)), Room("C3F4HK")
    question = Question('=1+1, "or" not?', ("+yes", " @no", "-1"))
    history = [
        Snapshot(room, Activity(1, GAUSSIAN_GAME, "shown"), moves),
        Snapshot(room, Activity(2, question, "shown", 2), votes={1: {1: 0, 2: 1}, 2: {2: 2}}),
    ]
    rows = list(csv.DictReader(io.StringIO(results_csv(history).decode("utf-8-sig"))))
    for row, (member, own) in zip(rows[:5], moves.items(), strict=True):
        student, means = seen_by(GAUSSIAN_GAME, member, own), row["True means of arms 1 to K"].split()
        assert float(row["Regret"]) == pytest.approx(student.regret())
        assert float(row["Total reward"]) == pytest.approx(sum(student.rewards))
        assert [float(means[int(arm) - 1]) for arm in row["Arms pulled"].split()] == student.means_pulled
    assert {row["Question"] for row in rows[5:]} == {'\'=1+1, "or" not?'}
    votes = [(row["Student"], row["Round of voting"], row["Vote"]) for row in rows[5:]]
    assert votes == [("1", "1", "'+yes"), ("2", "1", "' @no"), ("2", "2", "'-1")]


def test_after_an_early_reveal_the_csv_and_the_phone_say_what_a_place_is_for():
    moves = {1: "1231231231", 2: "3322", 3: "2211", 4: "11", 5: "3"}
    snapshot = Snapshot(Room("C3F4HK"), Activity(1, GAME, "shown"), moves)
    rows = list(csv.DictReader(io.StringIO(results_csv([snapshot]).decode("utf-8-sig"))))
    regrets = [round(seen_by(GAME, member, moves[member]).regret(4), 6) for member in (1, 2, 3)]
    assert {row["Pulls compared"] for row in rows} == {"4"}
    assert [float(row["Regret on those pulls"]) for row in rows[:3]] == pytest.approx(regrets)
    assert [int(row["Place"]) for row in rows[:3]] == [1 + sorted(regrets).index(own) for own in regrets]
    assert [row["Regret on those pulls"] + row["Place"] for row in rows[3:]] == ["", ""]
    assert "later pulls do not count" in json.loads(Scene(snapshot).message_for(1))["text"]
