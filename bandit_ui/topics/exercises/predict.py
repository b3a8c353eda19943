"""A question, and once it is answered, the simulation that settles it."""

from collections.abc import Sequence
from dataclasses import replace

from bandit_ui.experiments.curves import dot_row, interval_note, policy_lines
from bandit_ui.experiments.jobs import Simulation
from bandit_ui.experiments.labels import arms_sentence
from bandit_ui.experiments.summary import Summary
from bandit_ui.topics.exercises.questions import QUESTIONS, Question
from bandit_ui.topics.exercises.settings import Exercises
from bandit_ui.views.blocks import Block, Caption, Notice, Text, View
from bandit_ui.views.charts import REGRET, ROUNDS, Chart, DotChart, LineChart
from bandit_ui.views.colours import policy_colour
from bandit_ui.views.controls import Button, answer
from bandit_ui.views.words import sentences
from bandit_ui.work.job import Results

_HEIGHT = 240  # the question and its answer share the screen with the chart


def prediction(settings: Exercises) -> str | None:
    """What the student picked. The memory comes from their browser, so it may hold anything."""
    remembered = settings.recall(_memory_name(settings))
    return remembered if remembered in _question(settings).options else None


def predict_jobs(settings: Exercises) -> list[Simulation]:
    return _question(settings).simulations(settings.seed) if prediction(settings) else []


def predict(settings: Exercises, results: Results) -> View:
    question, picked = _question(settings), prediction(settings)
    asking: list[Block] = [
        Text(f"**{question.ask}**"),
        answer(settings, _memory_name(settings), question.ask, question.options),
    ]
    if picked is None:
        return View([*asking, Caption("Choose first. The simulation runs when you have.")])

    if picked == question.answer:
        verdict = Notice(f"**Right.** {question.argument}", "right")
    else:
        verdict = Notice(f"**The answer is “{question.answer}”.** {question.argument}", "wrong")
    return View([
        *asking,
        verdict,
        *evidence(question, settings.seed, results),
        Button("predict again", "Hide the answer", _forget, icon="visibility_off"),
    ])  # fmt: skip


def evidence(question: Question, seed: int, results: Results, moral: str = "") -> list[Block]:
    summaries = results(question.simulations(seed))
    finding = question.finding(*summaries)
    exception = "" if finding.bears_out_answer else "This seed is an exception; take a new one."
    return [
        _chart(question, seed, summaries),
        Text(sentences(finding.sentence, exception, moral)),
        Caption(sentences(f"The misconception: “{question.misconception}”.", _how_to_read(question, summaries))),
        *_experiments(question, seed),
    ]


def _question(settings: Exercises) -> Question:
    return QUESTIONS[settings.question - 1]


def _memory_name(settings: Exercises) -> str:
    return f"prediction:{settings.question}"


def _forget(settings: Exercises) -> Exercises:
    return settings.remembering(_memory_name(settings), "")


def _chart(question: Question, seed: int, summaries: Sequence[Summary]) -> Chart:
    policies = [job.policy for job in question.simulations(seed)]
    if question.single_runs:
        link = question.seeded(seed)[0].link_to("trajectories", view="one")
        row = dot_row(question.labels[0], policy_colour(policies[0]), summaries[0], link)
        return DotChart([row], description="Each run's final regret as a dot, with a tick at the mean", height=_HEIGHT)
    lines = policy_lines(policies, summaries)
    labelled = [replace(line, label=label) for line, label in zip(lines, question.labels, strict=True)]
    return LineChart(labelled, ROUNDS, REGRET, description="The regret curves that settle the question", height=_HEIGHT)


def _how_to_read(question: Question, summaries: Sequence[Summary]) -> str:
    if question.single_runs:
        return "Each dot is one run, and the tick is the mean. Click a dot to look inside its run."
    return interval_note(summaries[0].runs, len(summaries))


def _experiments(question: Question, seed: int) -> list[Block]:
    """The arms of each experiment, and a link that opens it with all its controls."""
    blocks: list[Block] = []
    for experiment in question.seeded(seed):
        link = experiment.link_to("regret", view="spread" if question.single_runs else "curves")
        blocks.append(Caption(f"{arms_sentence(experiment.bandit)} [Explore this experiment]({link})"))
    return blocks
