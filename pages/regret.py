import streamlit as st

from bandit_engine.guarantees import guarantees_for
from bandit_engine.statistics import last_crossing, paired_lead
from bandit_ui.charts.bars import BarRow, bar_chart
from bandit_ui.charts.dots import MOST_DOTS, dot_chart
from bandit_ui.charts.lines import Axis, line_chart
from bandit_ui.charts.theme import policy_colour
from bandit_ui.controls import widgets
from bandit_ui.controls.experiment import arm_controls, preset_menu, size_controls
from bandit_ui.controls.policies import policy_controls
from bandit_ui.experiments.summary import MEASURES, SHARE, Summary
from bandit_ui.lessons import race
from bandit_ui.lessons.curves import policy_lines, without_runaway
from bandit_ui.lessons.presets import preset_of
from bandit_ui.lessons.scripts import simulation_script
from bandit_ui.moral import show_moral, show_published
from bandit_ui.navigation import go_to, link_to
from bandit_ui.page import Page
from bandit_ui.settings.pages import Regret, Trajectories
from bandit_ui.tables import table
from bandit_ui.words import policy_labels

page = Page(Regret, "Which policy loses least while it learns?")
settings = page.settings

with st.sidebar:
    preset_menu(page.state)
    policy_controls(page.state)
    size_controls(page.state)
    arm_controls(page.state)
    if settings.view == "curves":
        widgets.menu(page.state, "measure")
        for name in "band", "axis", "zoom":
            widgets.segments(page.state, name)

summaries, kept = page.now_and_before(Regret.simulations)
policies = settings.playable
labels, colours = policy_labels(policies), [policy_colour(policy) for policy in policies]
field = dict(zip(labels, summaries, strict=True))


def crossover() -> dict[str, float] | None:
    """Where two mean curves last change order, if the order at the end is more than noise."""
    if len(summaries) != 2 or (settings.measure, settings.band) != ("regret", "mean"):
        return None
    one, other = summaries
    t = last_crossing(one.steps, one.mean["regret"].value, other.mean["regret"].value)
    if t and t > settings.horizon / 20 and paired_lead(one.regret, other.regret)[1]:
        return {f"cross near {float(f'{t:.3g}'):,.0f}": t}
    return {}


def curves() -> None:
    measure = MEASURES[settings.measure]
    band = "mean" if measure.yes_or_no else settings.band  # a median of yeses and noes is no share
    style = settings.measure, band, settings.axis == "log"
    lines = policy_lines(policies, summaries, *style)
    faint = [line.faint() for line in policy_lines(settings.kept.playable, kept, *style)] if kept else []
    zoomed = settings.measure == "regret" and settings.zoom == "on"
    line_chart(
        without_runaway(lines, faint) if zoomed else faint + lines,
        Axis("Round t", log=settings.axis == "log"),
        Axis(measure.title, percent=measure.limits == SHARE, zero=measure.limits is not None),
        f"{measure.title} against time, with a labelled line for each policy; the table below has the final values",
        crossover(),
    )
    preset = preset_of(settings)
    lesson = race.duel(field, *(labels[position] for position in preset.duel)) if preset and preset.duel else ""
    st.markdown(f"{race.verdict(field)} {lesson}")
    knobs = [policy.parameters()[policy.headline].label for policy in policies if policy.headline]
    prompt = f"Raise {knobs[0]}, and watch the slope." if knobs else "Lengthen the horizon, and watch the slope."
    st.caption(f"{race.band_note(settings.runs, band)} {prompt}")


def one_run(row: int, run: int) -> Trajectories:
    shared = {
        name: getattr(settings, name) for name in ("rewards", "means", "sigma", "spread", "horizon", "runs", "seed")
    }
    return Trajectories(policies=(policies[row],), run=run, view="why", **shared)


def spread() -> None:
    dot_chart(labels, colours, [s.regret for s in summaries], on_pick=lambda *dot: go_to(one_run(*dot)))
    st.markdown(race.verdict(field))
    sampled = f" ({MOST_DOTS} of them, evenly by rank)" * (settings.runs > MOST_DOTS)
    st.caption(f"Each dot is one run{sampled}, and the tick is the mean. Click a dot to step through that run.")
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown("Or open the worst run of", width="content")
        for row, (label, summary) in enumerate(field.items()):
            link_to("trajectories", f"**{label}**", one_run(row, int(summary.regret.argmax()) + 1))


def pulls() -> None:
    def shares(summary: Summary) -> list[str]:
        return [f"{share:.0%}" if share >= 0.01 else "" for share in summary.pulls / summary.horizon]

    rows = [
        BarRow(label, s.pulls, shares(s), colour) for (label, s), colour in zip(field.items(), colours, strict=True)
    ]
    bar_chart(rows, summaries[0].arm_names, summaries[0].gaps, "Each policy's mean share of pulls for each arm")
    st.caption(
        "Each arm's share of the pulls, written out from 1%. Regret is every arm's pulls times its gap, added up."
    )
    table("Mean pulls per arm", race.pull_rows(field))


def lecture_tables() -> None:
    table("Mean regret at checkpoints", race.checkpoint_rows(field))
    table(
        "How regret grows",
        race.growth_rows(field),
        note="R(T)/R(T/2) is 2 for linear regret. The last two columns are counted separately, and must agree.",
    )
    for label, policy, summary in zip(labels, policies, summaries, strict=True):
        if rows := race.pull_bound_rows(settings.bandit, policy, summary):
            table(
                f"{label}: pulls beside their bound",
                rows,
                note=f"The bound is from {guarantees_for(settings.bandit, policy)[0].source}. The notes' own, "
                "4 ln T/Δ² + 1, forgets that an index can lie two radii above the mean.",
            )


{"curves": curves, "spread": spread, "pulls": pulls, "tables": lecture_tables}[settings.view]()
if settings.view == "curves":
    show_moral(settings)
    lost = "A run is lost if it never pulls a best arm in the last tenth of the horizon."
    table("Summary", race.summary_rows(field), note=lost)
    show_published(settings, dict(zip(policies, summaries, strict=True)))
page.offer_script(simulation_script(settings.simulations()))
