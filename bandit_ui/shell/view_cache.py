"""Views are built once and shared: a class that follows the lecture asks for the same few."""

import pickle
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from cachetools import LRUCache

from bandit_ui.settings.base import S, Settings
from bandit_ui.views.blocks import View
from bandit_ui.views.topic import Tab, Topic
from bandit_ui.work.job import Job, Results

_BYTES = 12 * 2**20  # of pickled views; with their charts' prepared data they take about three times that

_views: LRUCache[Settings, View] = LRUCache(_BYTES, lambda view: min(_BYTES, len(pickle.dumps(view))))
_using_cache = threading.Lock()
_building = threading.Lock()  # building holds the interpreter anyway, so taking turns costs nothing


def view_of(tab: Tab[S], settings: S, results: Results) -> View:
    if view := _cached(settings):
        return view
    jobs = tab.jobs(settings)
    finished = dict(zip(jobs, results(jobs) if jobs else [], strict=True))

    def finished_results(wanted: Sequence[Job[Any]], /) -> list[Any]:
        return [finished[job] for job in wanted]

    with _building:
        # Viewers who waited for the same jobs arrive here together, and only the first has to build.
        view = _cached(settings) or tab.view(settings, finished_results)
        with _using_cache:
            _views[settings] = view
    return view


def warm_up(topics: Sequence[Topic[Any]]) -> Iterator[Callable[[Results], View]]:
    """What to build before anyone asks: every view at its defaults, and then the presets."""
    for topic in topics:
        for name, tab in topic.tabs.items():
            yield partial(view_of, tab, topic.settings(view=name) if name else topic.settings())
    for topic in topics:
        for preset in topic.presets:
            yield partial(view_of, topic.tab(preset), preset)


def _cached(settings: Settings) -> View | None:
    with _using_cache:
        return _views.get(settings)
