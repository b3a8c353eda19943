"""The numbers that a link puts on the screen."""

import json
import re

import pyarrow as pa

from tests.pages.driver import charts, open_link

NUMBER = r"-?\d[\d,]*(?:\.\d+)?(?:e[+-]\d+)?%?"


def shown_by(link):
    app = open_link(link)
    if app.radio:
        app.radio[0].set_value(app.radio[0].options[0]).run()
    if "view=work" in link:
        app.session_state["solution:{}:{}".format(*re.findall(r"\d+", link))] = True
        app.run()
    tables = " ".join(element.proto.body for element in app.main.get("html"))
    said = " ".join(element.value for element in app.main.markdown)
    ends, bars = [], []
    for chart in charts(app):
        for dataset in chart.proto.datasets:
            frame = pa.ipc.open_stream(dataset.data.data).read_pandas()
            if dataset.name == "lines" and len(frame):
                ends += frame[frame.dash == 0].groupby("series").y.last().tolist()
            if dataset.name == "rows":
                ends += frame.x.tolist()
            if dataset.name == "bars" and "text" in frame:
                bars += re.findall(NUMBER, " ".join(frame.text))
    for player in app.get("bidi_component"):
        data = json.loads(player.proto.json)
        said += "".join(f"**{n}**" for n in re.findall(NUMBER, data["sentences"][data["round"] - data["first"]]))
    return {
        "tables": re.findall(rf"<td>({NUMBER})</td>", tables),
        "stressed": re.findall(rf"\*\*({NUMBER})(?: pulls)?\*\*", said),
        "bars": bars,
        "ends": [float(f"{end:.9g}") for end in ends],
    }
