"""Tabs without a browser, on Streamlit's websocket."""

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect


def open_tab(server):
    stream = f"{server.url.replace('http', 'ws', 1)}/_stcore/stream"
    return connect(stream, subprotocols=["streamlit"], proxy=None, max_size=None, max_queue=None, ping_interval=None)


def go_to(tab, link):
    request = BackMsg()
    request.rerun_script.page_name, _, request.rerun_script.query_string = link.partition("?")
    tab.send(request.SerializeToString())


def elements(tab):
    """The kind of each element, as it is drawn, until the page is finished."""
    while not (message := ForwardMsg.FromString(tab.recv(300))).HasField("script_finished"):
        yield message.delta.new_element.WhichOneof("type")
