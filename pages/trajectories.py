import numpy as np
import streamlit as st

from bandit_engine.simulation import checkpoints
from bandit_engine.statistics import share_interval
from bandit_ui.charts.bars import BarRow, bar_chart
from bandit_ui.charts.lines import ROUNDS, Axis, Line, line_chart
from bandit_ui.charts.theme import arm_colours
from bandit_ui.charts.timeline import timeline_chart
from bandit_ui.controls import widgets
from bandit_ui.controls.experiment import arm_controls, size_controls
from bandit_ui.controls.policies import policy_controls
from bandit_ui.experiments.jobs import Tracing
from bandit_ui.lessons import single_runs
from bandit_ui.lessons.curves import visible_points
from bandit_ui.lessons.scripts import simulation_script
from bandit_ui.page import Page
from bandit_ui.settings.pages import Trajectories
from bandit_ui.tables import table
from bandit_ui.views.words import percent
from bandit_ui.why import why_view, window_around

page = Page(Trajectories, "What happens in a single run?")
settings = page.settings
(policy,) = settings.policies

with st.sidebar:
    policy_controls(page.state)
    if settings.view == "runs":
        widgets.number(page.state, "lines")
    if settings.view in ("one", "why"):
        widgets.counter(page.state, "run", most=settings.runs)
    if settings.view == "why":
        widgets.number(page.state, "round")
    size_controls(page.state)
    arm_controls(page.state)

if not settings.playable:
    st.stop()


def many_runs() -> None:
    (summary,), kept = page.now_and_before(Trajectories.simulations)
    faint = [single_runs.mean_line(before).faint() for before in kept]
    line_chart(
        [*faint, *single_runs.run_lines(summary, settings.lines), single_runs.mean_line(summary)],
        ROUNDS,
        Axis("Cumulative regret"),
        "Single runs' regret, coloured by the arm that each settles on, with the mean of all runs",
    )
    st.markdown(single_runs.settling_sentence(summary))
    st.caption(
        f"The chart draws the first {min(settings.lines, settings.runs)} of them. A run settles on the arm that it "
        "pulls most in the last tenth. Try another policy."
    )
    table(
        "A run's slope beside its arm's gap",
        single_runs.slope_rows(summary, settings.lines),
        note="The slope is taken from T/2 to T. For a run that stays on one arm, it is that arm's gap.",
    )


def settling() -> None:
    (summary,) = page.results(settings.simulations())
    counts = np.bincount(summary.settled, minlength=len(summary.gaps))
    shares = share_interval(counts, summary.runs)
    row = BarRow("Share of runs", shares.value, list(map(percent, shares.value)), arm_colours(summary.gaps))
    bar_chart([row], summary.arm_names, summary.gaps, "The share of runs that settle on each arm")
    st.markdown(single_runs.settling_sentence(summary))
    table("Where runs settle", single_runs.settling_rows(summary, shares))


def one_run() -> None:
    rounds = tuple(checkpoints(settings.horizon).tolist())
    (traced,) = page.results([Tracing(settings.simulation(policy), settings.run - 1, rounds)])
    names = [f"a{arm + 1}" for arm in range(len(traced.means))]
    estimates = np.array([np.where(step.pulls > 0, step.estimates, np.nan) for step in traced.steps])
    shown, colours, lines = visible_points(traced.rounds, log=True), arm_colours(traced.gaps), []
    featured = single_runs.featured_arms(traced)
    for arm in sorted(range(len(names)), key=featured.__contains__):
        estimate = Line(f"{names[arm]} estimate", traced.rounds, estimates[:, arm], colours[arm]).only(shown)
        truth = Line(
            f"{names[arm]} true",
            [1, settings.horizon],
            [traced.means[arm]] * 2,
            colours[arm],
            dash=1,
            width=2,
        )
        lines += [truth, estimate] if arm in featured else [single_runs.in_background(estimate)]
    line_chart(
        lines,
        Axis("Round t", log=True),
        Axis("Mean reward"),
        "The estimates of the best arm and the most pulled arm against their true means, over time",
        height=360,
    )
    st.markdown(single_runs.run_sentence(traced, settings.run))
    st.caption("Grey lines are the other arms' estimates. Choose another run in the sidebar.")
    timeline_chart(traced, names)
    table("Estimates against the truth, before the last round", single_runs.estimate_rows(traced))


def why() -> None:
    job = Tracing(settings.simulation(policy), settings.run - 1, window_around(settings.round, settings.horizon))
    (traced,) = page.results([job])
    why_view(page.state, settings.bandit, policy, traced, job, settings.horizon)
    st.caption(f"{policy.label}, run {settings.run:,} of {settings.runs:,}.")


{"runs": many_runs, "settle": settling, "one": one_run, "why": why}[settings.view]()
page.offer_script(simulation_script(settings.simulations()))
