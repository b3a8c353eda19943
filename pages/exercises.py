from dataclasses import replace

import streamlit as st

from bandit_ui.charts.lines import ROUNDS, Axis, line_chart
from bandit_ui.controls import widgets
from bandit_ui.experiments.summary import DRAWN_RUNS
from bandit_ui.lessons import race, single_runs
from bandit_ui.lessons.criteria import CRITERIA, DISTINCTIONS
from bandit_ui.lessons.curves import policy_lines
from bandit_ui.lessons.exercises import TOLERANCE, exercise
from bandit_ui.lessons.questions import QUESTIONS
from bandit_ui.navigation import link_to
from bandit_ui.page import Page, new_seed
from bandit_ui.settings.pages import Exercises
from bandit_ui.tables import table

page = Page(Exercises, "Can you call it before you see it?")
settings = page.settings

with st.sidebar:
    widgets.number(page.state, "numbers" if settings.view == "work" else "seed")


def predict() -> None:
    widgets.numbered(page.state, "question")
    question = QUESTIONS[settings.question - 1]
    st.markdown(f"**{question.ask}**")
    guess = st.radio(
        question.ask, question.options, index=None, horizontal=True, label_visibility="collapsed",
        key=f"guess:{settings.question}", on_change=page.state.act, persist_state="session",
    )  # fmt: skip
    if guess is None:
        st.caption("Choose first. The simulation runs when you have.")
        return
    experiments = question.seeded(settings.seed)
    jobs = [job for experiment in experiments for job in experiment.simulations()]
    summaries, answer = page.results(jobs), question.options[question.answer]
    verdict = st.success if guess == answer else st.error
    verdict(f"**{'Right' if guess == answer else 'Not so'}: {answer}.** {question.argument}")

    lines = policy_lines([job.policy for job in jobs], summaries)
    if question.labels:
        lines = [replace(line, label=label) for line, label in zip(lines, question.labels, strict=True)]
    if question.single_runs:
        lines = [*map(single_runs.in_background, single_runs.run_lines(summaries[0], DRAWN_RUNS)), *lines]
    line_chart(lines, ROUNDS, Axis("Cumulative regret"), "The regret curves that settle the question", height=280)
    exception = "" if question.holds(*summaries) else " This seed is an exception; draw a new one."
    st.markdown(question.finding(*summaries) + exception)
    grey = f" Grey lines are the first {DRAWN_RUNS} runs." if question.single_runs else ""
    st.caption(f"The misconception: “{question.belief}”. {race.band_note(summaries[0].runs)}{grey}")
    explored = replace(experiments[-1], view="spread" if question.single_runs else "curves")
    link_to("regret", "Explore this experiment", explored, icon=":material/arrow_forward:")


def work() -> None:
    widgets.numbered(page.state, "exercise")
    task = exercise(settings.exercise, settings.numbers)
    st.markdown(f"**{task.title}.** {task.given}")
    sheet = f"{settings.exercise}:{settings.numbers}"
    for number, part in enumerate(task.parts):
        answer = st.text_input(
            part.ask,
            key=f"answer:{sheet}:{number}",
            max_chars=40,
            on_change=page.state.act,
            persist_state="session",
        )
        try:
            if answer.strip() and part.is_right(answer):
                st.success(f"Right. {part.working}")
            elif answer.strip():
                st.error(f"Not yet. An answer within {TOLERANCE:.0%} counts.")
        except ValueError as error:
            st.warning(f"{error}.")
    solution = st.expander("Worked solution", key=f"solution:{sheet}", on_change=page.state.act)
    if solution.open:
        solution.markdown("".join(f"1. {part.working}\n" for part in task.parts) + f"\n{task.moral}")
    with st.container(horizontal=True):
        st.button("Fresh numbers", type="primary", on_click=lambda: page.state.change(numbers=new_seed()))
        st.button(
            "The lecture's numbers",
            disabled=not settings.numbers,
            on_click=lambda: page.state.change(numbers=0),
        )


def judge() -> None:
    table("Ways to judge an algorithm", CRITERIA)
    st.markdown(DISTINCTIONS)


{"predict": predict, "work": work, "judge": judge}[settings.view]()
