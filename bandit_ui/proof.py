"""The proof of UCB's regret bound in five steps, each with a picture from the chosen arms."""

import math
from dataclasses import replace

import numpy as np
import streamlit as st

from bandit_engine.guarantees import GAP_DEPENDENT, GAP_FREE, Guarantee, guarantees_for
from bandit_engine.policies import UCBDelta
from bandit_engine.radii import fixed_radius, pulls_to_separate
from bandit_engine.statistics import mean_interval, share_interval
from bandit_ui.charts.bars import BarRow, bar_chart
from bandit_ui.charts.lines import Axis, Line, line_chart
from bandit_ui.charts.theme import arm_colours, policy_colour
from bandit_ui.controls import widgets
from bandit_ui.controls.policies import rule_fold
from bandit_ui.lessons.curves import visible_points
from bandit_ui.lessons.race import pull_bound_rows
from bandit_ui.lessons.scripts import simulation_script
from bandit_ui.page import Page
from bandit_ui.settings.pages import Guarantees
from bandit_ui.tables import table
from bandit_ui.topics.guarantees.jobs import GoodEvent
from bandit_ui.views.words import counted, figure, percent

CONTROLS = {"2": ("delta",), "3": ("delta", "gap"), "5": ("gap",)}

_POLICY = UCBDelta("auto")
_GOOD_EVENT_RUNS = 200
_HEIGHT = 340


def show(page: Page[Guarantees]) -> None:
    widgets.segments(page.state, "step", labelled=False)
    if not guarantees_for(page.settings.bandit, _POLICY):
        st.info("This proof is for 1-sub-Gaussian rewards. Lower σ to 1 or less.")
        return
    [_count, _good_event, _stop, _choose_delta, _any_gap][int(page.settings.step) - 1](page)
    rule_fold(page.state, _POLICY)


def _count(page: Page[Guarantees]) -> None:
    job = page.settings.simulation(_POLICY)
    (summary,) = page.results([job])
    row = BarRow("N·Δ", summary.arm_regret, list(map(figure, summary.arm_regret)), arm_colours(summary.gaps))
    bar_chart([row], summary.arm_names, summary.gaps, "Each arm's pulls times its gap", _HEIGHT)
    st.markdown(
        r"**Regret is $\sum_a N_a \Delta_a$.** For UCB with δ = 1/T² the bars add up to "
        f"{figure(summary.arm_regret.sum())}, and its regret, summed round by round, is "
        f"{figure(summary.regret.mean())}. So it is enough to bound each arm's pulls."
    )
    page.offer_script(simulation_script([job]))


def _good_event(page: Page[Guarantees]) -> None:
    settings = page.settings
    ((critical, errors),) = page.results(
        [GoodEvent(settings.bandit, settings.horizon, _GOOD_EVENT_RUNS, settings.seed)]
    )
    n = np.arange(1.0, len(errors) + 1, dtype=np.float64)
    shown, radius = visible_points(n, log=True), fixed_radius(settings.delta, n)
    outside = [bool((np.abs(path) >= radius).any()) for path in errors.T]
    paths = [
        Line("", n, path, "accent" if out else "muted", width=2).only(np.union1d(shown, np.abs(path / radius).argmax()))
        for path, out in list(zip(errors.T, outside, strict=True))[:20]
    ]
    edges = [Line(f"{sign}radius", n, side * radius, dash=1).only(shown) for sign, side in (("+", 1), ("−", -1))]
    line_chart(
        [*paths, *edges], Axis("Pulls n", log=True), Axis("Average minus true mean"),
        "Each arm's error as its pulls grow, inside the funnel of the radius", height=_HEIGHT,
    )  # fmt: skip
    looks = settings.bandit.arms * settings.horizon
    union = 2 * looks * settings.delta
    st.markdown(
        f"**The good event: every arm stays within its radius, at every n.** With δ = {settings.delta:g} it fails "
        f"in **{percent(float(np.mean(critical <= settings.delta)))}** of {_GOOD_EVENT_RUNS} runs. A union bound "
        f"over {looks:,} two-sided looks allows 2KTδ = {figure(union)}{', which says nothing' * (union >= 1)}; "
        f"with δ = 1/T² it allows {figure(2 * looks / settings.horizon**2)}."
    )
    st.caption("One run's first pulls of up to 20 arms; an arm that leaves the funnel is pink. Move δ.")
    deltas = np.geomspace(min(settings.delta, 0.01 / looks), 0.99, 80)
    failures = share_interval((critical[:, None] <= deltas).sum(axis=0), _GOOD_EVENT_RUNS)
    line_chart(
        [
            Line("union bound", deltas, np.minimum(1, 2 * looks * deltas), dash=1),
            Line("simulated", deltas, failures.value, "accent", failures.low, failures.high),
        ],
        Axis("δ", log=True), Axis("The good event fails", percent=True),
        "How often the good event fails against δ, with its 95% interval, under the union bound",
        {f"δ = {settings.delta:g}": settings.delta}, _HEIGHT,
    )  # fmt: skip


def _stop(page: Page[Guarantees]) -> None:
    delta, gap = page.settings.delta, page.settings.gap
    enough = pulls_to_separate(gap, float(fixed_radius(delta, 1)))
    n = np.geomspace(1, 10 * enough, 60)
    radii = Line("2 · radius", n, 2 * fixed_radius(delta, n), "accent")
    line_chart(
        [radii, Line("the gap Δ", n[[0, -1]], [gap, gap], dash=1)],
        Axis("Pulls n", log=True), Axis("Height above the arm's mean", log=True),
        "Twice the radius falls under the gap as pulls grow", {f"n = {enough:,}": enough}, _HEIGHT,
    )  # fmt: skip
    st.markdown(
        "**On the good event, a worse arm stops being pulled.** Its index is at most its mean plus two radii, and "
        r"the best arm's is at least μ\*. So it loses once $n > 8 \ln(1/\delta) / \Delta^2$ = 8 × "
        f"{math.log(1 / delta):.3f} / {gap:g}², that is after **{counted(enough, 'pull')}**. Halve the gap."
    )


def _choose_delta(page: Page[Guarantees]) -> None:
    settings = page.settings
    job = settings.simulation(_POLICY)
    (summary,) = page.results([job])
    if not (rows := pull_bound_rows(settings.bandit, _POLICY, summary)):
        st.info("Every arm is a best arm, so there are no pulls to bound.")
        return
    names, gaps, pulls, bounds = (
        np.array([row[key] for row in rows]) for key in ("Arm", "Gap Δ", "Mean pulls", "Bound")
    )
    texts = [figure(bound) if bound < settings.horizon else "> T" for bound in bounds]
    bars = [
        BarRow("16 ln T / Δ² + 3", bounds.clip(max=settings.horizon), texts, "muted"),
        BarRow("mean pulls", pulls, list(map(figure, pulls)), policy_colour(_POLICY)),
    ]  # fmt: skip
    bar_chart(bars, names.tolist(), gaps, "Each worse arm's mean pulls under its bound", _HEIGHT)
    st.markdown(
        r"**Choose δ = 1/T².** Then $8 \ln(1/\delta) / \Delta^2 = 16 \ln T / \Delta^2$, and the bad event is too "
        f"rare to add more than a few pulls. Here the arms use at most **{percent((pulls / bounds).max())}** of "
        "that allowance."
    )
    table("Pulls beside their bound", rows)
    page.offer_script(simulation_script([job]))


def _any_gap(page: Page[Guarantees]) -> None:
    settings = page.settings
    arms, horizon = len(settings.means), np.array([float(settings.horizon)])

    def with_gap(gap: float) -> Guarantees:
        return replace(settings, means=(0.5 + gap / 2, *[0.5 - gap / 2] * (arms - 1)))

    def bound(theorem: Guarantee, gap: float) -> float:
        return theorem.regret(with_gap(gap).bandit, _POLICY, horizon)[0]

    tried, gaps = [0.003, 0.01, 0.03, 0.1, 0.3, 1], np.geomspace(min(0.003, settings.gap), 1, 30)
    summaries = page.results([with_gap(gap).simulation(_POLICY, steps=()) for gap in tried])
    regret = mean_interval(np.array([summary.regret for summary in summaries]).T)
    lines = [
        Line("in the gaps (7.1)", gaps, [bound(GAP_DEPENDENT, gap) for gap in gaps], dash=1),
        Line("for any gaps (7.2)", gaps, [bound(GAP_FREE, gap) for gap in gaps]),
        Line("Δ · T", gaps, gaps * horizon, "muted", dash=2, width=2),
        Line("simulated", tried, regret.value, policy_colour(_POLICY), regret.low, regret.high, points=90),
    ]
    line_chart(
        lines, Axis("The gap Δ of every worse arm", log=True), Axis("Regret at T", log=True),
        "The problem-dependent and problem-independent bounds and simulated regret, against the gap",
        {f"Δ = {settings.gap:g}": settings.gap}, _HEIGHT,
    )  # fmt: skip
    st.markdown(
        "**Small gaps are cheap.** Arms with gaps under a threshold cost at most threshold · T together; the rest "
        rf"obey step 4. Balancing the two gives $\sqrt{{K T \ln T}}$. With {arms} arms and Δ = {settings.gap:g}, "
        f"the bound in the gaps is **{figure(bound(GAP_DEPENDENT, settings.gap))}** and the bound for any gaps "
        f"**{figure(bound(GAP_FREE, settings.gap))}**. Shrink Δ."
    )
