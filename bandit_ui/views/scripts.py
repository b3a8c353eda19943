"""The fold that offers a view's numbers as a Python script."""

from bandit_ui.views.blocks import Code, Fold

_INSTALL = "# Needs Bandit Lab: run `pip install .` in its folder, or save this file there and `pip install scipy`.\n"


def script_fold(source: str) -> Fold:
    return Fold([Code(_INSTALL + source, file_name="reproduce.py")], "Reproduce these numbers in Python")
