import numpy as np
import streamlit as st

from bandit_ui.charts.dots import dot_chart
from bandit_ui.charts.lines import ROUNDS, Axis, Line, line_chart
from bandit_ui.charts.theme import policy_colour
from bandit_ui.controls import widgets
from bandit_ui.controls.policies import rule_fold
from bandit_ui.experiments.labels import policy_labels
from bandit_ui.lessons.game import RIVALS, RUNS, played, rival_jobs
from bandit_ui.lessons.scripts import simulation_script
from bandit_ui.navigation import link_to
from bandit_ui.page import Page, new_seed
from bandit_ui.settings.pages import Play
from bandit_ui.tables import table
from bandit_ui.views.words import counted, figure, listed, percent

page = Page(Play, "Which machine pays best?")
game = page.settings

with st.sidebar:
    for name in "game", "arms", "horizon":
        widgets.number(page.state, name)
    widgets.segments(page.state, "rewards")
    st.caption("Share gives the whole class this game, without your moves.")

traced = played(game)
paid = [[step.reward for step in traced.steps if step.arm == arm] for arm in range(game.arms)]
total = sum(map(sum, paid))


def pull(machine: int, times: int) -> None:
    now = page.state.settings
    page.state.change(moves=(*now.moves, *[machine] * times)[: now.horizon])


def machines() -> None:
    st.markdown(
        f"Each machine has its own hidden {'chance of paying 1' if game.rewards == 'bernoulli' else 'average payout'}. "
        f"Win as much as you can in {game.horizon} pulls."
    )
    last = f"Machine {game.moves[-1]} paid {figure(traced.steps[-1].reward)}." if game.moves else "Tap, or press a key."
    left = counted(game.horizon - len(game.moves), "pull")
    st.progress(len(game.moves) / game.horizon)
    # Always two lines, so that the buttons stay under the player's thumb.
    st.markdown(f"You have won **{figure(total)}**, with **{left}** left.  \n{last}")
    with st.container(horizontal=True, key="machines"):
        for machine, rewards in enumerate(paid, 1):
            with st.container(border=True, gap="xsmall"):
                st.metric(f"Machine {machine}", f"{np.mean(rewards):.2f}" if rewards else "?")
                st.caption(f"{figure(sum(rewards))} from {counted(len(rewards), 'pull')}")
                for times, label, key in (1, "Pull", f"{machine}"), (10, "×10", f"Shift+{machine}"):
                    st.button(
                        label, f"pull:{machine}:{times}", on_click=pull, args=(machine, times), shortcut=key,
                        type="primary" if times == 1 else "secondary", width="stretch",
                    )  # fmt: skip
    st.caption("The large number is that machine's average so far.")


def reveal() -> None:
    summaries, regret = page.results(rival_jobs(game)), traced.regret[-1]
    labels, colours = policy_labels(RIVALS), [policy_colour(policy) for policy in RIVALS]
    beaten = [label for label, s in zip(labels, summaries, strict=True) if regret < s.regret[0] - 1e-9]
    st.markdown(
        f"Machine **{traced.means.argmax() + 1}** was best, with mean {traced.means.max():g}. You won {figure(total)}, "
        f"and your regret is **{figure(regret)}**. On the same luck you beat {listed(beaten or ['no policy'])}."
    )
    lines = [
        Line(label, s.steps, s.drawn[0], colour, width=2.5)
        for label, s, colour in zip(labels, summaries, colours, strict=True)
    ]
    you = Line("you", traced.rounds, traced.regret, "accent", width=5)
    line_chart([*lines, you], ROUNDS, Axis("Cumulative regret"), "Your regret beside four policies' on the same luck")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Play a new game", type="primary", on_click=lambda: page.state.change(game=new_seed()))
        link_to("broken_toe", "See how the policies decide", icon=":material/arrow_forward:")
    table(
        "The truth",
        [
            {"Machine": arm + 1, "True mean": mean, "Your average": np.mean(rewards) if rewards else None,
             "Your pulls": len(rewards), "Regret": len(rewards) * gap}
            for arm, (mean, gap, rewards) in enumerate(zip(traced.means, traced.gaps, paid, strict=True))
        ],
    )  # fmt: skip
    st.subheader(f"Where you stand among {RUNS} runs of each policy", anchor=False)
    dot_chart(labels, colours, [s.regret for s in summaries], mark=("you", regret))
    standings = (
        f"{percent(np.mean(regret < s.regret - 1e-9))} of {label}'s" for label, s in zip(labels, summaries, strict=True)
    )
    st.markdown(f"You did better than {listed(standings)} runs. One game is one run, so luck had its say.")
    page.note_rewards(RIVALS, game.rewards)
    with st.container(horizontal=True):
        for policy in RIVALS:
            rule_fold(page.state, policy)
    page.offer_script(simulation_script(rival_jobs(game)))


if len(game.moves) < game.horizon:
    machines()
else:
    reveal()
