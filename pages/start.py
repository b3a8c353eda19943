import streamlit as st

from bandit_ui.charts.lines import ROUNDS, Axis, Line, line_chart
from bandit_ui.charts.theme import policy_colour
from bandit_ui.experiments.settings import FIVE_MACHINES, Experiment, policies
from bandit_ui.navigation import ENTRIES, link_to
from bandit_ui.page import Page
from bandit_ui.settings.base import Settings
from bandit_ui.views.words import figure

page = Page(Settings, "Bandit Lab: take the sure gain, or try something new?")

st.sidebar.caption("Each page's controls appear here. The address bar always holds its settings.")

st.markdown(
    "A **bandit** is a row of slot machines, or *arms*, with unknown chances of paying. Each round you pull one, "
    "and see only what that one paid. You can **exploit** the arm that looks best, or **explore** another. "
    "**Regret** is what not knowing costs you: the expected reward that the best arm would have added."
)
link_to("play", "**Start by playing it yourself**", icon=":material/play_circle:")

example = Experiment(means=FIVE_MACHINES, policies=policies("thompson"), horizon=100, runs=500)
(learner,) = page.results(example.simulations())
ideal, regret = max(example.means) * learner.steps, learner.mean["regret"].value
line_chart(
    [
        Line("", learner.steps, ideal, "accent", ideal - regret, ideal, width=0),
        Line("always the best arm", learner.steps, ideal, dash=1),
        Line("a good learner", learner.steps, ideal - regret, policy_colour(example.policies[0])),
        Line(
            f"regret: {figure(regret[-1])}",
            [example.horizon],
            [ideal[-1] - regret[-1] / 2],
            "accent",
            points=1,
        ),
    ],
    ROUNDS,
    Axis("Expected total reward"),
    "A learner's total reward falls behind the best arm's; the shaded space between them is its regret",
    height=330,
)
st.caption(f"Thompson sampling on five machines, averaged over {example.runs} runs. The shaded gap is the regret.")

st.subheader("The pages, in teaching order", anchor=False)
for number, entry in enumerate(ENTRIES[1:], 1):
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        link_to(entry.path, f"**{number}\\. {entry.title}**", width=170)
        st.markdown(entry.promise, width="content")
