import csv
import io
import re
from html import unescape

from bandit_ui.components.tables import table_csv, table_html
from bandit_ui.views.tables import Column, Table
from bandit_ui.views.words import decimals

TABLE = Table(
    "<Title>",
    {
        "name": Column('Arm "<i>"', ["<b>a</b>", "b, c"]),
        "mean": Column("Mean", [1234.5678, None]),
        "tail": Column("Tail", [0.5, 3.21e-9], decimals(4)),
    },
)


def test_cells_stand_under_their_headings_and_text_stays_text():
    html = table_html(TABLE)
    cells = [tuple(map(unescape, cell)) for cell in re.findall(r'<td data-heading="(.*?)".*?>(.*?)</td>', html)]
    assert cells[:3] == [('Arm "<i>"', "<b>a</b>"), ("Mean", "1,234.6"), ("Tail", "0.5000")]
    assert [text for _, text in cells[3:]] == ["b, c", "–", "3.21\u00a0×\u00a010⁻⁹"]
    assert not re.search("<(b|i|Title)>", html)


def test_the_csv_has_every_digit():
    rows = list(csv.reader(io.StringIO(table_csv(TABLE).decode("utf-8-sig"))))
    assert rows == [['Arm "<i>"', "Mean", "Tail"], ["<b>a</b>", "1234.5678", "0.5"], ["b, c", "", "3.21e-09"]]
