import numpy as np
import streamlit as st

from bandit_engine import Scripted, trace
from bandit_engine.closed_forms import epsilon_slope
from bandit_engine.policies import EpsilonGreedy
from bandit_engine.statistics import mean_interval
from bandit_ui.charts.lines import ROUNDS, Axis, Line, line_chart
from bandit_ui.charts.theme import policy_colour
from bandit_ui.controls import widgets
from bandit_ui.controls.experiment import arm_sliders, means_box, size_controls
from bandit_ui.controls.policies import policy_controls, rule_fold
from bandit_ui.experiments.jobs import Simulation
from bandit_ui.experiments.summary import DRAWN_RUNS, Summary
from bandit_ui.lessons import single_runs, toe
from bandit_ui.lessons.published import comparison_rows
from bandit_ui.lessons.scripts import simulation_script
from bandit_ui.page import Page
from bandit_ui.settings.pages import BrokenToe
from bandit_ui.tables import table
from bandit_ui.why import why_view

page = Page(BrokenToe, "Which treatment should the next patient get?")
settings = page.settings
gaps = settings.bandit.gaps

with st.sidebar:
    if settings.script:
        widgets.flips(page.state, f"{settings.view}_rewards", "The toe heals in round")
    if settings.view in ("epsilon", "slope"):
        widgets.number(page.state, "epsilon")
    if settings.view == "long":
        policy_controls(page.state)
    arm_sliders(page.state, [f"a{arm + 1}: {name}" for arm, name in enumerate(toe.TREATMENTS)])
    means_box(page.state)
    if settings.script:
        rule_fold(page.state, toe.example_policy(settings))
    else:
        size_controls(page.state)

st.markdown(toe.story(settings))


def example() -> None:
    bandit, policy = Scripted(settings.means, settings.script), toe.example_policy(settings)
    traced = trace(bandit, policy, len(settings.script), seed=settings.seed)
    why_view(page.state, bandit, policy, traced, (bandit, policy, settings.seed), len(settings.script))
    st.markdown(toe.example_remark(settings, traced) + " Flip a reward in the sidebar.")
    table("Round by round", toe.round_rows(policy, traced), decimals=4)


def published(jobs: list[Simulation], summaries: list[Summary]) -> None:
    by_policy = {job.policy: summary for job, summary in zip(jobs, summaries, strict=True)}
    if rows := comparison_rows(toe.printed_figures(settings), by_policy):
        table("The notes' figures beside ours", rows)
    page.offer_script(simulation_script(jobs))


def long_run() -> None:
    (summary,), kept = page.now_and_before(BrokenToe.simulations)
    runs = [single_runs.in_background(line) for line in single_runs.run_lines(summary, DRAWN_RUNS)]
    middle = [single_runs.mean_line(summary, measure) for measure in ("mean", "median")]
    line_chart(
        [*runs, *(single_runs.mean_line(before).faint() for before in kept), *middle],
        ROUNDS,
        Axis("Cumulative regret"),
        "The first runs' regret, with the mean and the median of all runs",
        height=340,
    )
    st.markdown(toe.long_run_sentence(settings, summary))
    st.caption("Grey lines are the first runs. Move buddy taping closer to surgery.")
    published(settings.simulations(), [summary])


def slope_jobs(of: BrokenToe) -> list[Simulation]:
    return [of.simulation(EpsilonGreedy(epsilon=epsilon)) for epsilon in toe.epsilons(of)]


def slope_points(of: BrokenToe, summaries: list[Summary]) -> Line:
    slopes = mean_interval(np.array([summary.late["regret"] for summary in summaries]).T)
    colour = policy_colour(EpsilonGreedy())
    return Line("simulated", toe.epsilons(of), slopes.value, colour, slopes.low, slopes.high, width=0, points=130)


def slope() -> None:
    summaries, kept = page.now_and_before(slope_jobs)
    ends, second = [0, max(toe.epsilons(settings))], float(np.sort(gaps)[1])
    lines = [
        *([slope_points(settings.kept, kept).faint()] if kept else []),
        Line("second best leads", ends, [epsilon_slope(gaps, e, second) for e in ends], "muted", dash=2),
        Line("the limit", ends, [epsilon_slope(gaps, e) for e in ends], dash=1),
        slope_points(settings, summaries),
    ]
    line_chart(
        lines, Axis("ε"), Axis("Regret per round, last tenth"), "ε-greedy's late slope against ε, between two theories",
        height=340,
    )  # fmt: skip
    st.markdown(toe.slope_sentence(settings, summaries))
    st.caption("Whiskers are 95% intervals. Lengthen the horizon, and watch the dots sink to the limit.")
    table("ε-greedy's slope against theory", toe.slope_rows(settings, summaries))
    published(slope_jobs(settings), summaries)


{"long": long_run, "slope": slope}.get(settings.view, example)()
