"""An exercise with a box for each answer."""

import secrets
from dataclasses import replace
from functools import partial

from bandit_ui.topics.exercises.marking import FEWEST_DIGITS, Mark, Part
from bandit_ui.topics.exercises.settings import Exercises
from bandit_ui.topics.exercises.sheets import sheet
from bandit_ui.views.blocks import Block, Caption, Fold, Notice, Row, Text, View
from bandit_ui.views.controls import Button, answer
from bandit_ui.work.job import Results

_FRESH_SETS = 99_999  # few enough digits to read out


def work(settings: Exercises, _: Results) -> View:
    task, name = sheet(settings.exercise, settings.numbers), f"{settings.exercise}:{settings.numbers}"
    blocks: list[Block] = [Text(f"**{task.title}.** {task.given}")]
    for number, part in enumerate(task.parts, 1):
        box = answer(settings, f"answer:{name}:{number}", part.ask)
        blocks.append(box)
        if box.value.strip():
            blocks.append(_reply(part, box.value))
    steps = "".join(f"1. {part.working}\n" for part in task.parts)
    buttons = [Button("fresh", "Fresh numbers", _fresh_numbers, primary=True)]
    if settings.numbers:
        buttons.append(Button("original", "Original numbers", partial(replace, numbers=0)))
    return View([
        *blocks,
        Caption(f"Round only at the end, to {FEWEST_DIGITS} or more significant digits. An exact fraction counts too."),
        Fold([Text(f"{steps}\n{task.moral}")], "Worked solution", key=f"solution:{name}"),
        Row(buttons),
    ])  # fmt: skip


def _reply(part: Part, typed: str) -> Notice:
    try:
        mark = part.mark(typed)
    except ValueError as error:
        return Notice(f"{error}.", "warning")
    if mark == Mark.RIGHT:
        return Notice(f"Right. {part.working}", "right")
    if mark == Mark.TOO_ROUGH:
        return Notice("Too few digits to tell. Give more.", "info")
    return Notice("Not yet. Check the method, then the rounding.", "wrong")


def _fresh_numbers(settings: Exercises) -> Exercises:
    """Random, unlike New seed, so that students who press together get different sets."""
    return replace(settings, numbers=1 + secrets.randbelow(_FRESH_SETS))
