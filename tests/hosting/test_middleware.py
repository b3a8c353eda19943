"""Compressed scripts and forgiving paths, on a real server with and without a prefix."""

import asyncio
import gzip
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urljoin, urlsplit

import pytest
from starlette.responses import Response

from bandit_ui.hosting import compression
from tests.harness import get, serve


@pytest.fixture(scope="module", params=["", "/Stats/bandits"])
def server(request):
    with serve(prefix=request.param) as running:
        yield running


@pytest.fixture
def fetch(server):
    return lambda path, **headers: get(server.port, urlsplit(server.url).path + path, **headers)


@pytest.fixture
def script(fetch):
    return re.search(r'src="\.(/static/js/index[^"]+)', fetch("/").read().decode())[1]


def test_a_script_is_the_same_file_at_a_third_of_the_size(fetch, script):
    plain = fetch(script)
    original = plain.read()
    with ThreadPoolExecutor(8) as phones:
        answers = list(phones.map(lambda _: fetch(script, Accept_Encoding="br, gzip;q=0.8"), range(8)))
    for answer in answers:
        body = answer.read()
        assert gzip.decompress(body) == original and len(body) < len(original) / 3
        assert answer.getheader("Content-Encoding") == "gzip"
        assert answer.getheader("Vary") == plain.getheader("Vary") == "Accept-Encoding"
        assert answer.getheader("ETag") != plain.getheader("ETag")
        assert answer.getheader("Content-Type") == plain.getheader("Content-Type")
        assert answer.getheader("Cache-Control") == plain.getheader("Cache-Control")
        assert "immutable" in answer.getheader("Cache-Control")


def test_a_browser_that_has_the_script_is_not_sent_it_again(fetch, script):
    head = fetch(script, method="HEAD", Accept_Encoding="gzip")
    assert int(head.getheader("Content-Length")) == len(fetch(script, Accept_Encoding="gzip").read())
    again = fetch(script, Accept_Encoding="gzip", If_None_Match=f'"other", W/{head.getheader("ETag")}')
    assert (again.status, again.getheader("ETag")) == (304, head.getheader("ETag"))
    assert fetch(script, If_None_Match=head.getheader("ETag")).status == 200


@pytest.mark.parametrize(
    "headers", [{"Accept_Encoding": "gzip; q=0"}, {"Accept_Encoding": "gzip", "Range": "bytes=0-9"}]
)
def test_a_request_that_gzip_would_spoil_gets_the_plain_file(fetch, script, headers):
    assert fetch(script, **headers).getheader("Content-Encoding") is None


def test_a_missing_script_is_not_kept(fetch):
    answer = fetch("/static/js/gone.js", Accept_Encoding="gzip")
    assert (answer.getheader("Content-Encoding"), answer.getheader("Cache-Control")) == (None, "no-cache")


def test_a_class_shares_one_compression_which_is_off_the_event_loop(monkeypatch):
    threads, compress = [], gzip.compress

    def watched(body, **options):
        threads.append(threading.current_thread())
        return compress(body, **options)

    async def ignore(_):
        pass

    async def arrive():
        app = compression.CompressedScripts(Response("let x;", media_type="text/javascript"))
        scope = {"type": "http", "method": "GET", "path": "/static/js/a.js", "headers": [(b"accept-encoding", b"gzip")]}
        await asyncio.gather(*(app(scope, None, ignore) for _ in range(200)))
        return threading.current_thread()

    monkeypatch.setattr(gzip, "compress", watched)
    with ThreadPoolExecutor(1) as pool:  # the browser tests may have a loop running in this thread
        loop_thread = pool.submit(asyncio.run, arrive()).result()
    assert len(threads) == 1 and threads != [loop_thread]


@pytest.mark.parametrize("typed", ["/Regret", "/regret/", "/REGRET//"])
@pytest.mark.parametrize("query", ["", "?policy=ucb:c%3D2&names=Red,Caf%C3%A9"])
def test_a_path_typed_by_hand_leads_to_its_page(server, fetch, typed, query):
    answer = fetch(typed + query)
    assert answer.status == 307
    # As a browser resolves it: `urljoin` would drop the empty step of a double slash.
    asked = server.url + typed.replace("//", "/empty/")
    assert urljoin(asked, answer.getheader("Location")) == f"{server.url}/regret{query}"


@pytest.mark.parametrize("path", ["/", "/regret", "/favicon.png", "/r/CODE", "/_stcore/health"])
def test_other_paths_are_left_alone(fetch, path):
    assert fetch(path).status == 200
