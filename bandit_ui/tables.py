"""Tables that read from the back row, and download as CSV with all their digits."""

import re
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

import pandas as pd
import streamlit as st

from bandit_ui.views.words import figure

Rows = Sequence[Mapping[str, Any]]


def table(title: str, rows: Rows, decimals: int | None = None, note: str = "") -> None:
    def shown(value: Any) -> str:
        if value is None or isinstance(value, str):
            return value or "–"
        if decimals and isinstance(value, float) and (value == 0 or 10**-decimals <= abs(value) < 1e6):
            return f"{value:,.{decimals}f}"
        return figure(value)

    # Plain HTML, because st.table parses every cell as Markdown, which the browser feels on each change.
    wordy = {column: any(isinstance(row[column], str) for row in rows) for column in rows[0]}

    def cell(tag: str, column: str, text: str) -> str:
        return f"<{tag}{' class=words' * wordy[column]}>{escape(text)}</{tag}>"

    head = "".join(cell("th", column, column) for column in wordy)
    body = "".join(f"<tr>{''.join(cell('td', c, shown(row[c])) for c in wordy)}</tr>" for row in rows)
    st.html(
        f'<h3 class="figures-title">{escape(title)}</h3>'
        f'<div class="figures" role="region" tabindex="0" aria-label="{escape(title)}">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
        + f'<p class="figures-note">{escape(note)}</p>'
        * bool(note)
    )
    name = re.sub("[^a-z0-9]+", "-", title.lower()).strip("-")
    st.download_button(
        "Download CSV",
        lambda: pd.DataFrame(rows).to_csv(index=False).encode("utf-8-sig"),  # Excel needs the mark
        file_name=f"{name}.csv",
        mime="text/csv",
        key=f"csv:{title}",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
    )
