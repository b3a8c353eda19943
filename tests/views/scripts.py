"""Runs the script that a view offers."""

import contextlib
import io
import re

from bandit_ui.views.blocks import Code


def printed_by(view):
    """The number at the end of each line that the script prints."""
    (script,) = (code for code in view.every(Code) if code.file_name)
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(script.source, {})
    return [float(number) for number in re.findall(r" (-?\d[\d.e+-]*)$", output.getvalue(), re.MULTILINE)]
