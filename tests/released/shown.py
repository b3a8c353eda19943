"""The numbers that a link puts on the screen."""

import re

from bandit_ui.views.charts import BarChart, DotChart, LineChart
from bandit_ui.views.controls import Answer
from bandit_ui.views.tables import Table
from tests.views.building import moved, said, settings_at, view_of

NUMBER = r"-?\d[\d,]*(?:\.\d+)?(?:e[+-]\d+)?%?"


def shown_by(link):
    settings = settings_at(link)
    for answer in view_of(settings).every(Answer):
        for option in getattr(answer.type, "choices", ()):
            settings = moved(settings, answer, option)  # a prediction shows nothing until it is made
    view = view_of(settings)
    cells = [text for table in view.every(Table) for column in table.columns.values() for text in column.texts]
    bars = [text for chart in view.every(BarChart) for row in chart.rows for text in row.texts]
    ends = [line.y[-1] for chart in view.every(LineChart) for line in chart.lines if len(line.y)]
    return {
        "tables": re.findall(NUMBER, " ".join(cells)),
        "stressed": re.findall(NUMBER, said(view)),
        "bars": re.findall(NUMBER, " ".join(bars)),
        "ends": ends + [row.mean for chart in view.every(DotChart) for row in chart.rows],
    }
