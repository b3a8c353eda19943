"""The whole dashboard as a process, with its store."""

import sys

import pytest
from websockets.exceptions import ConnectionClosed

from bandit_ui.rooms.orders import Begin
from bandit_ui.rooms.store import Store
from tests.harness import serve, until
from tests.rooms.databases import everything_in
from tests.rooms.examples import GAUSSIAN_GAME, QUESTION, phone_at


def test_a_server_killed_mid_game_loses_nothing_that_it_acknowledged(url, store, key):
    store.obey(key, Begin(1, QUESTION))
    store.obey(key, Begin(2, GAUSSIAN_GAME))
    env, moves = {"BANDIT_LAB_DATABASE_URL": url}, "1231231"
    with serve(env=env) as server, phone_at(server.url, key.code, 1) as phone:
        dealt = phone.hear()
        phone.vote(2)
        phone.say(type="moves", activity=2, moves=moves[:3])
        phone.say(type="moves", activity=2, moves=moves[:6])
        phone.until(moves=moves[:6])
        phone.say(type="moves", activity=2, moves=moves)
        server.process.kill()
        with pytest.raises(ConnectionClosed):
            phone.until(type="never")
    with serve(env=env) as server, phone_at(server.url, key.code, 1) as phone:
        again = phone.hear()
        assert again in (dealt | {"moves": moves[:6]}, dealt | {"moves": moves})
        assert phone.play(moves, activity=2)["moves"] == moves
    question, game = store.history(key)
    assert (question.votes, game.moves, game.room.members) == ({1: {1: 2}}, {1: moves}, 1)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a test move the user's data folder")
def test_the_default_store_is_in_the_data_folder_and_is_swept_at_start(tmp_path):
    file = tmp_path / "bandit-lab/classes.sqlite3"
    Store(f"sqlite:///{file}", clock=lambda: 0).start_class()
    with serve(env={"BANDIT_LAB_DATABASE_URL": "", "XDG_DATA_HOME": str(tmp_path)}):
        until(lambda: not everything_in(f"sqlite:///{file}")["bandit_classes"])
