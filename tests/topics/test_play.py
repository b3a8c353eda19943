"""The game, and the start page's short one."""

from statistics import mean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from bandit_engine import simulate, trace
from bandit_ui.settings.base import Settings
from bandit_ui.settings.links import shared_link
from bandit_ui.topics.play.result import RIVALS, RUNS
from bandit_ui.topics.play.settings import Play
from bandit_ui.topics.start.topic import EXAMPLE
from bandit_ui.views.charts import DotChart, LineChart
from bandit_ui.views.controls import Board
from bandit_ui.views.words import figure, listed, percent
from tests.views.building import chart_of, controls_of, line_of, moved, opened, said, table_of, view_of
from tests.views.scripts import printed_by

LABELS = ["greedy", "ε-greedy 0.1", "UCB c=2", "Thompson"]
GAMES = [Play(game=2024), Play(game=7, arms=9, horizon=300), Play(game=77, arms=2, horizon=10, rewards="gaussian")]
every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


def board_of(settings):
    (board,) = view_of(settings).every(Board)
    return board


def finished(game):
    moves = tuple(int(move) for move in np.random.default_rng(0).integers(1, game.arms + 1, game.horizon))
    return moved(game, board_of(game), moves)


@given(st.integers(0, 2**32 - 1), st.integers(2, 9))
def test_a_game_has_one_clear_best_machine(code, arms):
    second, best = sorted(Play(game=code, arms=arms).bandit.means)[-2:]
    assert best - second > 0.085


def test_the_best_machine_is_anywhere():
    places = [np.argmax(Play(game=code).bandit.means) for code in range(800)]
    assert np.bincount(places) == approx([200] * 4, abs=4 * 12.3)


@every_game
@pytest.mark.parametrize("rival", range(len(RIVALS)))
def test_a_player_who_copies_a_policy_gets_its_rewards_and_its_line(game, rival):
    steps = trace(game.bandit, RIVALS[rival], game.horizon, RUNS, game.game).steps
    board = board_of(game)
    assert [board.payouts[step.t - 1, step.arm] for step in steps] == [step.reward for step in steps]
    view = view_of(moved(game, board, tuple(step.arm + 1 for step in steps)))
    you, copied = line_of(chart_of(view), "you"), line_of(chart_of(view), LABELS[rival])
    assert you.y[copied.x - 1] == approx(copied.y)
    beaten = [line.label for line in chart_of(view).lines if line.y[-1] > you.y[-1] + 1e-9]
    assert f"you beat {listed(beaten or ['no policy'])}." in said(view)


@every_game
def test_the_result_counts_the_player_s_own_moves(game):
    over, means = finished(game), game.bandit.means
    paid = [board_of(game).payouts[t, move - 1] for t, move in enumerate(over.moves)]
    regret = sum(max(means) - means[move - 1] for move in over.moves)
    view = view_of(over)
    assert f"Machine **{means.index(max(means)) + 1}** was best, with mean {max(means)}" in said(view)
    assert f"You won {figure(sum(paid))}, and your regret is **{figure(regret)}**" in said(view)
    truth = table_of(view, "The truth")
    assert truth["mean"] == list(means) and sum(truth["regret"]) == approx(regret)
    for machine, pulls, average in zip(truth["machine"], truth["pulls"], truth["average"], strict=True):
        own = [reward for reward, move in zip(paid, over.moves, strict=True) if move == machine]
        assert (pulls, average) == (len(own), approx(mean(own)))

    (dots,) = view.every(DotChart)
    assert dots.marks == {"you": approx(regret)}
    for row, label, policy in zip(dots.rows, LABELS, RIVALS, strict=True):
        theirs = simulate(game.bandit, policy, game.horizon, RUNS, game.game).regret[:, -1]
        assert row.regrets == approx(sorted(theirs))
        assert f"{percent(mean(float(regret < other - 1e-9) for other in theirs))} of {label}'s" in said(view)
    assert printed_by(view) == approx([row.mean for row in dots.rows])


def test_playing_on_shows_what_a_short_game_hides():
    game = Play(game=2024)
    view = view_of(finished(game))
    long = view.every(LineChart)[1]
    results = [simulate(game.bandit, policy, 2000, RUNS, game.game) for policy in RIVALS]
    assert [line_of(long, label).y[-1] for label in LABELS] == approx([r.regret[:, -1].mean() for r in results])
    assert long.marks == {"your game": 60} and line_of(long, "greedy").x[-1] == 2000
    assert "After 2,000 rounds, **Thompson** is ahead" in said(view)
    wrong = np.mean(results[0].settled != np.argmax(game.bandit.means))
    assert f"wrong machine in **{percent(wrong)}** of its runs" in said(view)


def test_more_pulls_or_fewer_keep_the_moves_and_the_luck():
    over = finished(Play(horizon=20))
    for horizon in controls_of(over)["horizon"].type.stops:
        changed = moved(over, controls_of(over)["horizon"], horizon)
        assert changed.moves == over.moves
        if horizon > 20:
            assert (board_of(changed).payouts[:20] == board_of(Play(horizon=20)).payouts).all()
        else:
            assert sum(table_of(view_of(changed), "The truth")["pulls"]) == horizon


def test_reset_restarts_the_same_game_and_moves_of_another_game_are_ignored():
    over = finished(Play(game=2024, arms=3))
    again = over.reset()
    assert (again.name, again.moves, board_of(again).restarts) == (over.name, (), 1)
    assert moved(Play(game=5), board_of(again), over.moves) == Play(game=5)


def test_a_shared_game_has_no_moves_and_impossible_moves_are_refused():
    assert shared_link("http://example.edu", Play(game=77, moves=(1, 2))) == "http://example.edu/play?game=77"
    game, (warning,) = opened("/play?arms=3&moves=14")
    assert not game.moves and "1 to 3" in warning


def test_the_start_page_s_gap_is_the_learner_s_regret():
    chart = chart_of(view_of(Settings()))
    regret = simulate(EXAMPLE.bandit, EXAMPLE.policies[0], 100, 500).regret.mean(axis=0)
    best, learner = line_of(chart, "always the best arm"), line_of(chart, "a good learner")
    assert best.y == approx(0.72 * best.x) and best.y - learner.y == approx(regret[best.x - 1])
    assert line_of(chart, f"regret: {regret[-1]:.1f}")


def test_the_start_page_s_game_is_scored():
    over = moved(Settings(), board_of(Settings()), (3,) * 10 + (1,) * 4 + (5,))
    assert "machine 3, 10 of your 15 pulls, so your regret is **1.8**" in said(view_of(over))  # 4 × 0.42 + 0.12
