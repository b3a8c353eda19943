"""What Python, NumPy, pandas and R put around a list of numbers, and how to take it off.

The text is in lower case. A browser's text box turns pasted line breaks into spaces, so nothing here needs them.
"""

import re

_ASSIGNMENT = re.compile(r" *(?:[^\W\d][\w.]* *(?:=|<-)|out\[\d+\]:)\s*(.*)", re.DOTALL)
_CALL = re.compile(
    r"(?:(?:np|numpy|pd|pandas|torch)\.)?(?:c|array|asarray|list|tuple|series|index|tensor) ?"
    r"\((.*?)(?:,\s*dtype ?= ?[\w.'\"]+)?\)",
    re.DOTALL,
)
_NUMPY_NUMBER = re.compile(r"(?<![^\s,(\[])np\.(?:float|int)\d+\(([^\s(),]+)\)(?![^\s,)\]])")
_R_POSITION = re.compile(r"(?<!\S)\[(\d+)\](?!\S)")
_SERIES_FOOTER = re.compile(r"\s(?:name: .{0,100}, )?(?:length: \d+, )?dtype: \w+$")
_PANDAS_ROW = re.compile(r"(?<!\S)(\d+) {2,}(\S+)(?=\s\S|$)")
_MOST_WRAPPERS = 5
_PAIRS = ("[", "]"), ("(", ")"), ("{", "}"), ('"', '"'), ("'", "'")


def unwrapped(text: str) -> str:
    """The text without whatever wraps the whole list, such as `rates = np.array([` and `])`."""
    text = _NUMPY_NUMBER.sub(r"\1", text)
    if assignment := _ASSIGNMENT.fullmatch(text):
        text = assignment[1]
    for _ in range(_MOST_WRAPPERS):
        if (inside := _inside_wrapper(text)) is None:
            break
        # Between brackets, line breaks and runs of spaces are only layout. A tab still ends a spreadsheet's cell.
        text = re.sub(r"[ \n]+", " ", inside).strip(" ")
    return _r_vector(text) or _pandas_column(text) or text


def _inside_wrapper(text: str) -> str | None:
    text = text.lstrip(" \n").rstrip(" \n\t,;")
    if call := _CALL.fullmatch(text):
        return call[1]
    for opening, closing in _PAIRS:
        if len(text) > 1 and text[0] == opening and text[-1] == closing:
            inside = text[1:-1]
            # In `(1) (2)` the first mark is closed before the end, so it does not wrap the whole.
            if closing not in inside or (opening != closing and opening in inside.partition(closing)[0]):
                return inside
    return None


def _r_vector(text: str) -> str | None:
    """R begins each line with the position of its first entry: `[1] 0.3 0.5`, then `[3] 0.72`."""
    before, *parts = _R_POSITION.split(text)
    if before.strip() or not parts:
        return None
    entries: list[str] = []
    for position, line in zip(parts[::2], parts[1::2], strict=True):
        if position != str(len(entries) + 1):
            raise ValueError(
                f"`[{position[:9]}]` stands before entry {len(entries) + 1}, so part of the list is missing"
            )
        entries += line.split()
    return " ".join(entries)


def _pandas_column(text: str) -> str | None:
    """pandas sets each value beside its row number, with a heading above or the dtype below."""
    table, footers = _SERIES_FOOTER.subn("", text.rstrip())
    rows = _PANDAS_ROW.findall(table)
    words = table.split()
    heading = words[: len(words) - 2 * len(rows)]
    if (
        len(rows) >= 2
        and [number for number, _ in rows] == [str(i) for i in range(len(rows))]
        and words[len(heading) :] == [word for row in rows for word in row]
        and all(word == "0" or word[0].isalpha() for word in heading)
    ):
        return " ".join(value for _, value in rows)
    if footers:
        raise ValueError("the rows of this pandas Series are not numbered 0, 1, 2, …; paste its `.tolist()`")
    return None
