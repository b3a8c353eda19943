import numpy as np
import streamlit as st

from bandit_engine.guarantees import GUARANTEES, LAI_ROBBINS, guarantees_for, lai_robbins_terms
from bandit_ui import proof
from bandit_ui.charts.bars import BarRow, bar_chart
from bandit_ui.charts.lines import Axis, line_chart
from bandit_ui.charts.theme import arm_colours
from bandit_ui.controls import widgets
from bandit_ui.controls.experiment import arm_controls, size_controls
from bandit_ui.controls.policies import policy_controls
from bandit_ui.experiments.labels import policy_labels
from bandit_ui.lessons import bounds, race
from bandit_ui.lessons.curves import policy_lines
from bandit_ui.lessons.scripts import simulation_script
from bandit_ui.page import Page
from bandit_ui.settings.pages import Guarantees
from bandit_ui.tables import table
from bandit_ui.views.words import figure, listed, percent

page = Page(Guarantees, "What can be promised, and why?")
settings = page.settings
bandit, policies = settings.bandit, settings.playable
labels = policy_labels(policies)

with st.sidebar:
    if settings.view == "proof":
        for name in proof.CONTROLS.get(settings.step, ()):
            widgets.number(page.state, name)
    else:
        policy_controls(page.state)
    size_controls(page.state)
    arm_controls(page.state)


def against_bounds() -> None:
    summaries, kept = page.now_and_before(Guarantees.simulations)
    faint = [line.faint() for line in policy_lines(settings.kept.playable, kept, log=True)] if kept else []
    lines = policy_lines(policies, summaries, log=True)
    visible = any(summary.regret.any() for summary in summaries)
    line_chart(
        [*faint, *bounds.bound_lines(bandit, policies, summaries[0].steps), *lines],
        Axis("Round t", log=True),
        Axis("Cumulative regret", log=visible),
        "Simulated regret for each policy beside the bounds that hold for it",
    )
    rows = bounds.bound_rows(bandit, policies, summaries)
    st.markdown(bounds.bound_sentence(rows))
    st.caption(
        f"{race.band_note(settings.runs)} Thin lines are bounds, in their policy's colour. Try UCB with c below 2."
    )
    table("Regret at the horizon beside each bound", rows)
    st.subheader("The results and their conditions", anchor=False)
    for guarantee in GUARANTEES:
        met = [label for label, p in zip(labels, policies, strict=True) if guarantee in guarantees_for(bandit, p)]
        status = f"Met here by {listed(met)}" if met else "Not met here, so not drawn"
        st.markdown(
            f"**{guarantee.name}** ({guarantee.source}). {guarantee.conditions}. "
            f"*{status}.*\n\n$$\n{guarantee.statement}\n$$"
        )
    page.offer_script(simulation_script(settings.simulations()))


def constant() -> None:
    summaries, _ = page.now_and_before(Guarantees.simulations)
    terms, first = lai_robbins_terms(bandit), summaries[0]
    total, limit = terms.sum(), terms.sum() * np.log(settings.horizon)
    row = BarRow("Δ / KL(μ, μ*)", terms, [figure(term) for term in terms], arm_colours(bandit.gaps))
    bar_chart([row], first.arm_names, bandit.gaps, "Each arm's share of the Lai–Robbins constant")
    under = [
        f"{label} ({figure(s.regret.mean())})"
        for label, policy, s in zip(labels, policies, summaries, strict=True)
        if s.regret.mean() < limit and LAI_ROBBINS in guarantees_for(bandit, policy)
    ]
    st.markdown(
        f"The constant is **{total:,.3f}**, and times ln T it reads {figure(limit)}. It is a limit, not a floor"
        + (f": mean regret here is below it for {listed(under)}." if under else ".")
    )
    st.caption("Arms close to the best cost most, because they take longest to rule out. Move one closer.")
    st.latex(LAI_ROBBINS.statement)
    table(
        "Each arm's share",
        [
            {"Arm": name, "Gap Δ": gap, "Δ / KL": term, "Share": percent(term / total) if total else None}
            for name, gap, term in zip(first.arm_names, bandit.gaps, terms, strict=True)
        ],
    )


def steps_of_proof() -> None:
    proof.show(page)


{"bounds": against_bounds, "constant": constant, "proof": steps_of_proof}[settings.view]()
