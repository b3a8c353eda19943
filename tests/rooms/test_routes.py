"""What a phone can say and hear, over real connections to the routes alone."""

import gzip
import json
import socket
import threading
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
import uvicorn
from starlette.applications import Starlette
from websockets.exceptions import ConnectionClosed

from bandit_ui.rooms import limits
from bandit_ui.rooms.entries import MISFIT, TOO_LATE
from bandit_ui.rooms.limits import Unavailable
from bandit_ui.rooms.model import Offer
from bandit_ui.rooms.orders import Advance, Begin, Delete, End
from bandit_ui.rooms.routes import class_routes
from bandit_ui.rooms.store import Store
from tests.harness import ROOT
from tests.rooms.databases import everything_in
from tests.rooms.examples import GAME, QUESTION, phone_at, token

on_sqlite_only = pytest.mark.parametrize("url", ["sqlite"], indirect=True)


@contextmanager
def serving(store):
    app = Starlette(routes=class_routes(store, "/bandits"))
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, lifespan="off"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/bandits"
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def root(store, caplog):
    with serving(store) as address:
        yield address
    assert not [record for record in caplog.get_records("call") if record.levelname == "ERROR"]


@pytest.fixture
def phone(root, key):
    with ExitStack() as stack:
        yield lambda number=None, code=key.code: stack.enter_context(phone_at(root, code, number))


def get(address, method="GET", **headers):
    parts = urlsplit(address)
    connection = HTTPConnection(parts.hostname, parts.port)
    connection.request(method, parts.path, headers=headers)
    return connection.getresponse()


@on_sqlite_only
@pytest.mark.parametrize("path", ["/r/C3F4HK", "/R/c3f4hk/", "/r", "/r/%3Cb%3E"])
def test_the_page_is_light_and_holds_the_games_own_board(root, path):
    packed = get(root + path, **{"Accept-Encoding": "gzip"}).read()
    page = get(root + path).read()
    assert gzip.decompress(packed) == page and len(page) < 30_000
    for name in "board.js", "game.css":
        assert (ROOT / "bandit_ui/components/game" / name).read_text(encoding="utf-8") in page.decode()
    assert b"<b>" not in page and b" src=" not in page and b"\nimport " not in page


def test_a_game_from_joining_to_a_place(store, key, phone):
    early = phone(1, key.code.lower())
    assert early.hear() == {"type": "scene", "screen": "waiting", "offer": None}
    store.obey(key, Begin(1, GAME))
    dealt = early.until(screen="game")
    late = phone(2)
    assert late.until(screen="game")["payouts"] != dealt["payouts"]

    assert [early.play(moves)["moves"] for moves in ("12", "12", "1", "1231")] == ["12", "12", "12", "1231"]
    assert phone(1).hear() == dealt | {"moves": "1231"}
    assert early.play("1239")["refusal"] == MISFIT
    early.play("1231111111")
    late.play("2222222222")
    for secret in *GAME.means, GAME.seed, key.secret:
        assert str(secret) not in "".join(early.heard + late.heard)

    store.obey(key, Advance(1, "shown"))
    results = [each.until(screen="result") for each in (early, late)]
    regrets = [sum((0.77 - float(m["mean"])) * m["pulls"] for m in result["machines"]) for result in results]
    assert [[machine["pulls"] for machine in result["machines"]] for result in results] == [[8, 1, 1], [0, 10, 0]]
    for result, regret in zip(results, regrets, strict=True):
        assert result["text"] == f"Your regret after 10 pulls is {regret:.3g}."
        assert result["headline"] == ("You came 1st of 2" if regret == min(regrets) else "You came 2nd of 2")
    assert phone(3).hear()["text"] == "You made no pulls in this one."


def test_a_vote_in_two_rounds_gives_nothing_away_early(store, key, phone):
    store.obey(key, Begin(1, QUESTION))
    one, other = phone(1), phone(2)
    for each in one, other:
        assert set(each.hear()) == {"type", "screen", "offer", "activity", "text", "options", "round", "open", "choice"}
    assert [one.vote(0)["choice"], one.vote(0)["choice"], other.vote(2)["choice"]] == [0, 0, 2]
    store.obey(key, Advance(1, "shown"))
    assert one.until(open=False)["counts"] == [1, 0, 1]
    assert one.vote(1) == {"type": "stored", "activity": 1, "round": 1, "choice": 0, "refusal": TOO_LATE}
    store.obey(key, Advance(1, "open", 2))
    assert one.until(round=2)["choice"] is None
    one.vote(1, round=2)
    assert "answer" not in "".join(one.heard)
    store.obey(key, Advance(1, "answered"))
    assert one.until(open=False).items() >= {"answer": 1, "choice": 1, "counts": [0, 1, 0]}.items()


def test_each_class_hears_only_its_own_instructor(store, key, phone):
    other_key = store.start_class()
    ours, theirs = phone(1), phone(1, other_key.code)
    ours.hear(), theirs.hear()
    store.obey(key, Begin(1, GAME))
    store.obey(key, Offer("regret?seed=3", "Regret"))
    store.obey(other_key, Begin(1, QUESTION))
    ours.until(screen="game", offer={"link": "regret?seed=3", "title": "Regret"})
    assert theirs.hear().items() >= {"screen": "question", "offer": None}.items()
    ours.play("11")
    assert theirs.play("11")["refusal"] == MISFIT
    store.obey(key, End())
    assert ours.until(type="refused")["text"] == "This class has ended."
    assert theirs.vote(1)["choice"] == 1


def test_wrong_ended_and_deleted_codes_get_a_plain_message(store, key, phone):
    wrong = {"type": "refused", "text": "No class has this code. Check it against the screen.", "retry": False}
    assert phone(1, "333333" if key.code != "333333" else "444444").hear() == phone(1, "nonsense").hear() == wrong
    store.obey(key, End())
    assert phone(1).hear() == wrong | {"text": "This class has ended."}
    store.obey(key, Delete())
    assert phone(1).hear() == wrong


def test_a_student_cannot_reveal_end_or_export(store, key, phone, root, url):
    store.obey(key, Begin(1, GAME))
    phone(1).hear()
    before = everything_in(url)
    for order in "reveal", "advance", "begin", "end", "delete", "export", "offer", "scene", "join":
        student = phone(1)
        student.hear()
        student.say(type=order, activity=1, number=1, stage="shown", token=token(2))
        assert student.hear()["type"] == "refused"
        for method in "GET", "POST":
            assert get(f"{root}/r/{key.code}/{order}", method).status == 404
    assert get(f"{root}/r/{key.code}", "DELETE").status == 405
    assert everything_in(url) == before


@on_sqlite_only
def test_a_bad_message_ends_only_its_own_connection(store, key, phone):
    store.obey(key, Begin(1, QUESTION))
    bystander = phone(1)
    bystander.hear()
    vote = {"type": "vote", "activity": 1, "round": 1, "choice": 0}
    changes = [
        {"choice": -1},
        {"choice": True},
        {"choice": "0"},
        {"activity": 10**30},
        {"round": 1.0},
        {"type": "moves"},
    ]
    for text in "", "{", "[]", "[" * 1000, b"\xff", *(json.dumps(vote | change) for change in changes):
        student = phone(2)
        student.hear()
        student.socket.send(text)
        assert "does not understand" in student.hear()["text"]
        with pytest.raises(ConnectionClosed):
            student.hear()
    stranger = phone()
    stranger.say(type="join", token="Ada")
    assert stranger.hear()["type"] == "refused"
    assert bystander.vote(1)["choice"] == 1
    assert store.current(key.code).votes == {1: {1: 1}}


@on_sqlite_only
def test_each_limit_has_a_clear_refusal(phone, monkeypatch):
    monkeypatch.setattr(limits, "PERIOD_SECONDS", 3600)
    long, eager = phone(1), phone(2)
    long.hear(), eager.hear()
    monkeypatch.setattr(limits, "MEMBERS", 2)
    assert phone(3).hear()["text"] == "This class is full: it holds 2 students."
    with monkeypatch.context() as patch:
        patch.setattr(limits, "CONNECTIONS", 2)
        assert phone(1).hear() == {"type": "refused", "text": "This server is full: it holds 2 phones.", "retry": True}

    long.say(type="moves", activity=1, moves="1" * 1024)
    assert long.hear()["text"] == "A message may have at most 1,024 bytes."
    for _ in range(60):
        eager.say(type="ping")
        assert eager.hear() == {"type": "pong"}
    eager.say(type="ping")
    assert eager.hear() == {"type": "refused", "text": "A phone may send 60 messages in 3600 seconds.", "retry": True}


@on_sqlite_only
def test_nothing_is_acknowledged_until_it_is_stored(store, key, phone, root, monkeypatch):
    store.obey(key, Begin(1, GAME))
    student, entered, released = phone(1), threading.Event(), threading.Event()
    student.hear()

    def stall_and_fail(*_):
        entered.set()
        released.wait(60)
        raise Unavailable("The store is down.")

    with monkeypatch.context() as patch:
        patch.setattr(store, "record", stall_and_fail)
        student.say(type="moves", activity=1, moves="12")
        assert entered.wait(60)
        student.say(type="ping")
        assert student.hear() == {"type": "pong"}, "a slow store must not hold up the event loop"
        released.set()
        assert student.hear() == {"type": "refused", "text": "The store is down.", "retry": True}
    again = phone(1)
    assert again.hear()["moves"] == ""
    assert again.play("12")["moves"] == "12"


def test_two_replicas_serve_one_class(store, key, phone, url):
    with serving(Store(url)) as other_root, phone_at(other_root, key.code, 1) as there:
        there.hear()
        store.obey(key, Begin(1, GAME))
        dealt = there.until(screen="game")
        there.play("321")
        here = phone(1)
        assert here.hear() == dealt | {"moves": "321"}
        assert here.play("1")["moves"] == "321"
        store.obey(key, Advance(1, "shown"))
        assert here.until(screen="result") == there.until(screen="result")
