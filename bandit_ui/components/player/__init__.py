"""One run, stepped, scrubbed or played, with a sentence for each round."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from bandit_ui.components.charts.draw import draw_chart
from bandit_ui.components.charts.rounds import ROUND_EVENT
from bandit_ui.components.scripted import mount
from bandit_ui.settings.state import State
from bandit_ui.views.rounds import RoundPlayer


def draw_player(player: RoundPlayer, state: State[Any]) -> None:
    def rest_at(chosen: object) -> None:
        if isinstance(chosen, int) and 1 <= chosen <= player.horizon:
            state.change(lambda now: replace(now, round=chosen))

    draw_chart(player, state)
    data = {
        "first": int(player.rounds.numbers[0]),
        "round": player.round,
        "horizon": player.horizon,
        "sentences": player.rounds.sentences,
        "event": ROUND_EVENT,
    }
    mount(Path(__file__).with_name("player.js"), data, round=rest_at)
