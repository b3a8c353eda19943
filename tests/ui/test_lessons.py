"""Each lesson's claim holds on several seeds, and each sentence says what the numbers say."""

import math
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bandit_ui.charts.lines import spread_out
from bandit_ui.charts.rounds import rounds_frame
from bandit_ui.experiments.jobs import Tracing
from bandit_ui.experiments.labels import policy_labels
from bandit_ui.experiments.settings import policies
from bandit_ui.lessons import published, race, single_runs, sweeps, toe
from bandit_ui.lessons.curves import policy_lines, without_runaway
from bandit_ui.lessons.exercises import exercise
from bandit_ui.lessons.game import hidden_bandit, played, rival_jobs
from bandit_ui.lessons.presets import PRESETS, preset_of
from bandit_ui.lessons.questions import QUESTIONS
from bandit_ui.settings.pages import BrokenToe, Guarantees, Play, Regret, Trajectories, Tuning
from bandit_ui.topics.guarantees.jobs import GoodEvent

seeds = pytest.mark.parametrize("seed", [0, 1, 2])


@cache
def result(job):
    return job.run(bool)


def results(settings):
    return [result(job) for job in settings.simulations()]


def regret(summary):
    return summary.regret.mean()


def growth(summary):
    return regret(summary) / summary.half_regret.mean()


def spike(summary, measure):
    before, peak, after = (summary.at(measure, t).value for t in (10, 11, 12))
    return peak > max(before, after)


def bowls(settings, summaries):
    return all(0 < series.best() < len(series.values) - 1 for series in sweeps.grouped(settings, summaries))


CLAIMS = {
    "Ten arms": lambda greedy, _, epsilon, ucb, thompson, __: (
        regret(epsilon) < regret(ucb)
        and min(growth(greedy), growth(epsilon)) > 1.6 > max(growth(ucb), growth(thompson))
    ),
    "The crossover": lambda ucb, epsilon: (
        ucb.at("regret", 10_000).value > epsilon.at("regret", 10_000).value
        and ucb.at("regret", 30_000).value < epsilon.at("regret", 30_000).value
    ),
    "Five machines": lambda _, small, large, __, c1, c4, *___: (
        small.lost.mean() > 0.2 > large.lost.mean() and regret(c4) > 1.5 * regret(c1)
    ),
    "A/B test or bandit": lambda short, long, thompson, ucb: (
        short.lost.mean() > 0.1 and regret(thompson) < min(regret(short), regret(long)) and regret(ucb) > regret(long)
    ),
    "Sutton & Barto 2.2: ε": lambda greedy, small, large: (
        greedy.late["best"].mean() < small.late["best"].mean() < large.late["best"].mean()
        and small.late["best"].mean() > small.at("best-now", 500).value + 0.05
    ),
    "Sutton & Barto 2.3: optimism": lambda optimistic, _: spike(optimistic, "best-now"),
    "Sutton & Barto 2.4: UCB": lambda ucb, _: spike(ucb, "reward-now"),
    "Sutton & Barto 2.5: gradient": lambda a, b, c, d: max(regret(a), regret(b)) < min(regret(c), regret(d)),
    "Russo et al.: Thompson": lambda thompson, greedy: thompson.late["best"].mean() > 0.95 and greedy.lost.mean() > 0.2,
    "Lattimore & Szepesvári: commit": lambda ucb, m25, _, __, m100: regret(m100) < regret(ucb) < regret(m25),
    "Garivier & Cappé: KL-UCB": lambda kl, ucb: 2 * regret(kl) < regret(ucb),
    "Auer et al.: UCB-tuned": lambda ucb, tuned: 4 * regret(tuned) < regret(ucb),
}


@seeds
@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.name)
def test_what_to_notice_is_there(preset, seed):
    # The notices speak of expectations, which 15 runs do not settle.
    settings = replace(preset.settings, seed=seed, runs=max(preset.settings.runs, 60))
    summaries = results(settings)
    assert bowls(settings, summaries) if isinstance(settings, Tuning) else CLAIMS[preset.name](*summaries)


@pytest.mark.parametrize("preset", [preset for preset in PRESETS if preset.figures], ids=lambda preset: preset.name)
def test_every_published_figure_is_shown_and_accounted_for(preset):
    jobs = preset.settings.simulations()
    rows = published.comparison_rows(preset.figures, {job.policy: result(job) for job in jobs})
    assert len(rows) == len(preset.figures)
    assert not [row for row in rows if published.UNEXPLAINED in row["The difference"]]


def test_a_real_difference_is_not_called_noise():
    (pessimist,) = results(Regret(policies=policies("lcb")))
    assert published.account(published.Figure("lcb", published.REGRET, 3997.5, 15), pessimist) == published.UNEXPLAINED


def test_a_moral_goes_when_its_settings_do():
    assert preset_of(Regret(seed=5, runs=50, band="median")).name == "Ten arms"
    assert preset_of(Regret(horizon=9999)) is preset_of(Regret(policies=policies("ucb"))) is None


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question.belief)
def test_the_simulation_bears_out_the_answer(question, seed):
    assert question.holds(*(summary for settings in question.seeded(seed) for summary in results(settings)))


@seeds
def test_a_settled_greedy_run_has_its_gap_as_slope(seed):
    (summary,) = results(Trajectories(seed=seed))
    rows = single_runs.slope_rows(summary, 50)
    assert np.mean([math.isclose(row["Slope"], row["Gap Δ"], abs_tol=1e-9) for row in rows]) > 0.9
    assert 0.33 < np.mean(summary.settled_gap > 0) < 0.89  # 61%, to four standard errors


@seeds
def test_on_the_toe_locked_runs_carry_the_mean_and_slopes_lie_between_the_theories(seed):
    settings = BrokenToe(seed=seed)
    (greedy,) = results(settings)
    assert regret(greedy) > 10 * np.median(greedy.regret) and np.mean(greedy.settled_gap > 0) > 3 * 0.045
    texts = (f"epsilon-greedy:epsilon={epsilon}" for epsilon in toe.epsilons(settings))
    for row in toe.slope_rows(settings, results(replace(settings, policies=policies(*texts)))):
        assert 0.9 * row["The limit"] < row["Slope, last tenth"] < row["While the second best leads"]


@seeds
def test_the_best_epsilon_falls_as_the_horizon_grows(seed):
    settings = Tuning(seed=seed)
    epsilon = sweeps.grouped(settings, results(settings))[0]
    assert epsilon.best(5000) < epsilon.best(200)


@seeds
def test_the_good_event_fails_but_less_often_than_the_union_bound_allows(seed):
    bandit = Guarantees().bandit
    critical, _ = result(GoodEvent(bandit, 1000, 200, seed))
    assert np.mean(critical <= 0.5) > 0.2
    assert np.mean(critical <= 1 / 1000**2) <= 2 * bandit.arms / 1000


def test_the_verdict_follows_the_paired_difference():
    def verdict(runs, *texts):
        settings = Regret(policies=policies(*texts), horizon=2000, runs=runs)
        return race.verdict(dict(zip(policy_labels(settings.policies), results(settings), strict=True)))

    assert "**Thompson** is ahead of **uniform**" in verdict(15, "uniform", "thompson")
    assert "too close to call" in verdict(15, "ucb:c=2", "ucb:c=2.001")
    assert "**UCB c=2** and **UCB c=2 (2)** are level" in verdict(15, "ucb", "ucb")
    assert "one run proves nothing" in verdict(1, "uniform", "thompson")


def test_a_runaway_curve_leaves_the_chart_and_says_where_it_ends():
    lines = policy_lines(Regret().policies, results(Regret()))
    *others, cut = without_runaway(lines, [])
    assert cut.x[-1] < 10_000 and f"{lines[-1].y[-1]:,.1f}" in cut.label
    assert all(np.array_equal(line.y, whole.y) for line, whole in zip(others, lines, strict=False))


def test_the_round_picture_holds_the_traced_numbers():
    settings = Trajectories(policies=policies("thompson"), horizon=50, runs=3)
    traced = result(Tracing(settings.simulation(settings.policies[0]), 1, range(1, 51)))
    frame = rounds_frame(settings.bandit, settings.policies[0], traced)
    assert frame[frame.pulled].arm.tolist() == [step.arm + 1 for step in traced.steps]
    assert frame[frame.t == 50].score.tolist() == traced.steps[-1].scores.tolist()
    assert frame[frame.t == 1].low.tolist() == pytest.approx([0.002] * 10)  # the flat prior


def test_the_lecture_s_exercises():
    answers = [[part.answer for part in exercise(which, 0).parts] for which in (1, 2, 3)]
    assert answers[0] == pytest.approx([110, 0.10, 100])
    assert answers[1] == pytest.approx([1.1270, 0.6960, 1, 0.2448], abs=5e-5)
    assert answers[2] == pytest.approx([88_419, 4421, 2210], abs=0.5)


def test_answers_are_checked_with_tolerance_and_as_people_write_them():
    index, pulls = exercise(2, 0).parts[0], exercise(3, 0).parts[0]
    assert all(map(index.is_right, ["1.13", "1,127", " 1.127 "])) and not index.is_right("1.15")
    assert all(map(pulls.is_right, ["88,419", "88 400", "8.8e4"])) and not pulls.is_right("44210")
    with pytest.raises(ValueError, match="not a number"):
        index.is_right("lots")


@given(st.integers(1, 3), st.integers(1, 99_999))
def test_fresh_numbers_have_solutions_that_state_their_answers(which, numbers):
    task = exercise(which, numbers)
    assert task.given != exercise(which, 0).given
    assert all(part.answer > 0 and part.is_right(part.working.split("**")[1]) for part in task.parts)


@given(st.integers(0, 2**32 - 1), st.integers(2, 9))
def test_a_game_has_one_clear_best_machine(code, arms):
    second, best = sorted(hidden_bandit(Play(game=code, arms=arms)).means)[-2:]
    assert best - second > 0.085


def test_the_best_machine_is_anywhere():
    places = [np.argmax(hidden_bandit(Play(game=code)).means) for code in range(800)]
    assert np.bincount(places) == pytest.approx([200] * 4, abs=4 * 12.3)


def test_a_player_who_copies_a_policy_gets_its_rewards():
    job = rival_jobs(Play())[2]
    theirs = result(Tracing(job, 0, range(1, 61)))
    ours = played(Play(moves=tuple(step.arm + 1 for step in theirs.steps)))
    assert [step.reward for step in ours.steps] == [step.reward for step in theirs.steps]
    assert ours.regret[-1] == pytest.approx(result(job).regret[0])


@given(st.lists(st.floats(0, 100), min_size=1, max_size=10))
def test_labels_keep_their_order_and_their_distance(ends):
    placed = spread_out(np.array(ends), 5, 0, 100)[np.argsort(ends, kind="stable")]
    assert (np.diff(placed) > 5 - 1e-9).all() and 0 <= placed[0] <= placed[-1] <= 100 + 1e-9
