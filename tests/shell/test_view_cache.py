import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from bandit_ui.shell.actions import actions
from bandit_ui.shell.view_cache import view_of
from bandit_ui.topics.regret.settings import Regret
from bandit_ui.topics.regret.topic import TOPIC
from bandit_ui.views.blocks import Text, View
from bandit_ui.views.topic import Tab


def test_viewers_who_waited_together_share_one_view_and_later_ones_do_not_wait():
    built, together = [], threading.Barrier(8)

    def view(settings, results):
        built.append(settings)
        return View([Text(*results(["job"]))])

    def results(jobs):
        together.wait(30)
        return ["done"]

    tab, settings = Tab(view, jobs=lambda _: ["job"]), Regret(seed=987_654)
    with ThreadPoolExecutor(8) as pool:
        views = list(pool.map(lambda _: view_of(tab, settings, results), range(8)))
    assert built == [settings] and all(view is views[0] for view in views)
    assert view_of(tab, replace(settings), results=None).blocks == [Text("done")]


def test_new_seed_follows_one_sequence():
    def pressed(settings):
        buttons = {button.label: button for button in actions(settings, TOPIC.tab(settings).sidebar(settings))}
        return buttons["New seed"].change(settings)

    assert pressed(pressed(Regret())) == Regret(seed=2)
    assert pressed(Regret(seed=2**32 - 1)) == Regret()
