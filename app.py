"""Bandit Lab. Run it with `streamlit run app.py`."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import streamlit as st

import bandit_ui
from bandit_ui.hosting import server
from bandit_ui.hosting.plain_script import enter_through_app
from bandit_ui.lessons.presets import PRESETS
from bandit_ui.navigation import current_page
from bandit_ui.settings.experiment import Experiment
from bandit_ui.settings.pages import BrokenToe, Guarantees, Trajectories
from bandit_ui.work.job import Results

PAGES = Path(__file__).resolve().parent / "pages"
STYLE = Path(bandit_ui.__file__).with_name("style.css").read_text(encoding="utf-8")


def main() -> None:
    page = current_page(PAGES)
    st.set_page_config(page_title=f"{page.title} · Bandit Lab", page_icon="🎰", layout="wide")
    st.html(f"<style>{STYLE}</style>")
    page.run()


def warm_up() -> Iterator[Callable[[Results], object]]:
    """What to compute before anyone asks: the default pages, and then the presets."""

    def simulate(experiment: Experiment, results: Results) -> None:
        results(experiment.simulations())

    first, *others = [preset.settings for preset in PRESETS]
    for experiment in first, Trajectories(), BrokenToe(), Guarantees(), *others:
        yield partial(simulate, experiment)


if __name__ == "__main__":  # a host that runs this file as a plain script, once for each redraw
    server.start(warm_up())
    enter_through_app()
    main()
else:
    # A callable, because with a plain script a deep link to a fresh server would skip this file.
    app = st.App(main, lifespan=server.lifespan(warm_up()), middleware=server.MIDDLEWARE)
