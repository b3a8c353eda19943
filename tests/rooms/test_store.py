"""The store, on SQLite and on PostgreSQL."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import sqlalchemy as sa

from bandit_ui.rooms import limits
from bandit_ui.rooms.codes import ALPHABET, Key, read_code
from bandit_ui.rooms.entries import MISFIT, TOO_LATE, Moves, Receipt, Vote
from bandit_ui.rooms.limits import ClassEnded, NoSuchClass, Refusal, Unavailable
from bandit_ui.rooms.model import Game, Offer, Question
from bandit_ui.rooms.orders import Advance, Begin, Delete, End
from bandit_ui.rooms.store import Store
from tests.rooms.databases import everything_in
from tests.rooms.examples import GAME, QUESTION, token

DAY = 24 * 3600


def test_codes_avoid_lookalikes_and_ignore_case():
    assert not set(ALPHABET) & set("0OQD1IL2Z5S8B6GUVAE")
    assert {read_code(typed) for typed in ("c3f4hk", " C3F-4HK ", "c3f 4hk", "Ｃ3F4HK")} == {"C3F4HK"}
    assert {read_code(typed) for typed in ("", "C3F4H", "C3F4HKK", "C3F4H0", "' OR 1")} == {None}
    key = Key.new()
    assert Key.read(key.write()) == key and key.secret not in repr(key)
    assert Key.read(key.code) is Key.read(f"{key.write()}0") is None


def test_joining_twice_is_joining_once(store, key):
    assert store.join(key.code, [token(7), token(3), token(7)]) == [1, 2, 1]
    assert store.join(key.code, [token(9), token(3)]) == [3, 2]
    assert store.room(key.code).members == 3


def test_moves_only_grow(store, key):
    store.obey(key, Begin(1, GAME))
    sent = ["12", "12", "1", "13", "123", "1234", "12x", "1" * 11]
    receipts = store.record(key.code, [Moves(1, 1, moves) for moves in sent])
    assert receipts == [Receipt("12")] * 4 + [Receipt("123")] + [Receipt("123", MISFIT)] * 3
    assert store.record(key.code, [Moves(1, 1, "1231"), Moves(2, 1, "3")]) == [Receipt("1231"), Receipt("3")]
    assert store.current(key.code).moves == {1: "1231", 2: "3"}


def test_a_revealed_game_takes_no_moves_and_never_reopens(store, key):
    store.obey(key, Begin(1, GAME))
    store.record(key.code, [Moves(1, 1, "12")])
    store.obey(key, Advance(1, "shown"))
    store.obey(key, Advance(1, "open", round=2))
    assert store.record(key.code, [Moves(1, 1, "122"), Moves(2, 1, "2")]) == [
        Receipt("12", TOO_LATE),
        Receipt(None, TOO_LATE),
    ]
    assert store.current(key.code).moves == {1: "12"}


def test_pulls_on_their_way_count_after_the_class_has_moved_on(store, key):
    store.obey(key, Begin(1, GAME))
    store.obey(key, Begin(2, QUESTION))
    entries = [Vote(1, 2, 1, 0), Moves(1, 1, "33"), Vote(1, 1, 1, 0), Moves(1, 2, "1"), Moves(1, 3, "1")]
    assert store.record(key.code, entries) == [Receipt(0), Receipt("33"), *[Receipt(None, MISFIT)] * 3]
    assert store.latest(key, Game).moves == {1: "33"}
    assert store.latest(key, Question).votes == {1: {1: 0}}


def test_a_student_has_one_vote_in_each_round(store, key):
    store.obey(key, Begin(1, QUESTION))
    store.record(key.code, [Vote(1, 1, 1, 0), Vote(1, 1, 1, 0), Vote(2, 1, 1, 2)])
    store.record(key.code, [Vote(2, 1, 1, 1)])
    assert store.record(key.code, [Vote(1, 1, 1, 3), Vote(1, 1, 2, 0)]) == [Receipt(0, MISFIT), Receipt(None, MISFIT)]
    store.obey(key, Advance(1, "shown"))
    assert store.record(key.code, [Vote(1, 1, 1, 2)]) == [Receipt(0, TOO_LATE)]
    store.obey(key, Advance(1, "open", 2))
    assert store.record(key.code, [Vote(1, 1, 1, 2), Vote(1, 1, 2, 1)]) == [Receipt(0, TOO_LATE), Receipt(1)]
    assert store.current(key.code).votes == {1: {1: 0, 2: 1}, 2: {1: 1}}


def test_an_order_given_twice_or_late_counts_once(store, key):
    def after(*orders):
        for order in orders:
            store.obey(key, order)
        activity = store.current(key.code).activity
        return activity.number, activity.round, activity.stage

    assert after(Begin(1, QUESTION), Begin(1, GAME), Advance(5, "shown")) == (1, 1, "open")
    assert after(Advance(1, "open", 2), Advance(1, "open", 2), Advance(1, "shown", 1)) == (1, 2, "open")
    assert after(Advance(1, "open", 3)) == (1, 2, "open")
    assert after(Advance(1, "answered"), Advance(1, "open", 2)) == (1, 2, "answered")
    assert store.room(key.code).activities == 1


def test_only_the_key_controls_or_exports_a_class(store, key, url):
    store.obey(key, Begin(1, GAME))
    before = everything_in(url)
    for wrong in replace(key, secret=store.start_class().secret), replace(key, secret=""):
        for order in Begin(2, GAME), Advance(1, "shown"), Offer("regret", "Regret"), End(), Delete():
            with pytest.raises(NoSuchClass):
                store.obey(wrong, order)
        for read in store.own_room, store.history, lambda shown: store.latest(shown, Game):
            with pytest.raises(NoSuchClass):
                read(wrong)
    assert set(before["bandit_classes"]) < set(everything_in(url)["bandit_classes"])


def test_the_store_holds_no_secret_or_token(store, key, url):
    store.join(key.code, ["ab" * 16])
    held = str(everything_in(url))
    assert key.code in held and key.secret not in held and "ab" * 16 not in held


def test_two_classes_never_mix(store):
    one, other = store.start_class(), store.start_class()
    for key, moves in (one, "11"), (other, "2"):
        store.obey(key, Begin(1, GAME))
        assert store.join(key.code, [token(1)]) == [1]
        store.record(key.code, [Moves(1, 1, moves)])
    store.record(other.code, [Moves(1, 1, "23")])
    store.obey(one, Advance(1, "shown"))
    assert store.current(one.code).moves == {1: "11"}
    store.obey(one, Delete())
    left = store.current(other.code)
    assert (left.moves, left.activity.stage, left.room.members) == ({1: "23"}, "open", 1)


def filled(store, key):
    store.join(key.code, [token(1)])
    store.obey(key, Begin(1, GAME))
    store.obey(key, Begin(2, QUESTION))
    store.record(key.code, [Moves(1, 1, "1"), Vote(1, 2, 1, 0)])


def tables_in_use(url):
    return {name for name, rows in everything_in(url).items() if rows}


def test_an_ended_class_keeps_its_results_and_a_deleted_one_nothing(store, key, url):
    filled(store, key)
    store.obey(key, End())
    for attempt in (
        lambda: store.join(key.code, [token(2)]),
        lambda: store.record(key.code, [Moves(1, 1, "11")]),
        lambda: store.obey(key, Begin(3, GAME)),
    ):
        with pytest.raises(ClassEnded):
            attempt()
    assert [(snapshot.moves, snapshot.votes) for snapshot in store.history(key)] == [({1: "1"}, {}), ({}, {1: {1: 0}})]
    assert len(tables_in_use(url)) == 6
    store.obey(key, Delete())
    assert tables_in_use(url) == {"bandit_schema"}


def test_a_class_is_forgotten_after_30_days(url):
    now = 1_800_000_000
    store = Store(url, lambda: now)
    key = store.start_class()
    filled(store, key)
    now += 30 * DAY - 1
    store.forget_old_classes()
    assert store.own_room(key).members == 1
    now += 1
    with pytest.raises(NoSuchClass):
        store.own_room(key)
    store.forget_old_classes()
    assert tables_in_use(url) == {"bandit_schema"}


def test_limits_on_classes_members_and_activities(url, monkeypatch):
    for name in "CLASSES_A_DAY", "MEMBERS", "ACTIVITIES":
        monkeypatch.setattr(limits, name, 2)
    now = 1_800_000_000
    store = Store(url, lambda: now)
    key, _ = store.start_class(), store.start_class()
    with pytest.raises(Refusal, match="at most 2 classes a day"):
        store.start_class()
    now += DAY
    store.start_class()

    assert store.join(key.code, [token(1), token(2), token(3), token(1)]) == [1, 2, None, 1]
    filled(store, key)
    with pytest.raises(Refusal, match="at most 2 games and questions"):
        store.obey(key, Begin(3, GAME))


def test_a_typed_question_comes_back_as_typed(store, key):
    question = Question("'); DROP TABLE bandit_votes; -- :x %s \0 🎰", ("<b>", '"', "\\"))
    store.obey(key, Begin(1, question))
    assert store.current(key.code).activity.setup == question


@pytest.mark.parametrize(
    "text, options",
    [("", "ab"), ("x" * 201, "ab"), ("?", "a"), ("?", "aa"), ("?", "abcdefg"), ("?", ["a", "b" * 61])],
)
def test_a_question_has_limits(text, options):
    with pytest.raises(Refusal):
        Question(text, tuple(options))


@pytest.mark.parametrize(
    "link",
    ["//example.org", "https://example.org", "../x", "/regret", "javascript:x", "a\\b", "a?b#c", "a\n", "a" * 16_001],
)
def test_an_offer_cannot_leave_the_dashboard(link):
    with pytest.raises(Refusal):
        Offer(link, "Elsewhere")


def test_replicas_that_start_and_write_together_agree(url):
    replicas, together = [Store(url) for _ in range(4)], threading.Barrier(4)

    def start(replica):
        together.wait()
        return replica.start_class()

    def attend(replica):
        for number in range(1, 11):
            (member,) = replica.join(key.code, [token(number)])
            replica.record(key.code, [Moves(member, 1, "1" * number)])

    with ThreadPoolExecutor(4) as threads:
        key, *_ = list(threads.map(start, replicas))
        replicas[0].obey(key, Begin(1, GAME))
        list(threads.map(attend, replicas))
    assert replicas[3].current(key.code).moves == {number: "1" * number for number in range(1, 11)}


def test_a_batch_costs_the_same_few_statements_at_any_size(store, key):
    store.obey(key, Begin(1, GAME))
    store.record(key.code, [Moves(member, 1, "1") for member in range(1, 500)])
    statements = []
    with store.database.transaction() as connection:
        sa.event.listen(connection.engine, "before_cursor_execute", lambda *details: statements.append(details[2]))
    store.record(key.code, [Moves(member, 1, "12") for member in range(1, 1001)])
    assert len(statements) <= 7
    assert set(store.current(key.code).moves.values()) == {"12"}


def test_a_store_that_cannot_be_opened_says_so_and_recovers(tmp_path):
    (tmp_path / "data").write_text("a file where the folder should be")
    store = Store(f"sqlite:///{tmp_path}/data/classes.sqlite3")
    with pytest.raises(Unavailable, match="cannot be reached"):
        store.start_class()
    (tmp_path / "data").unlink()
    assert store.start_class()
