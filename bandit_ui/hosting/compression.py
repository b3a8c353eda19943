"""Streamlit's scripts, compressed once and kept. Streamlit sends them as they are, at three times the size."""

import asyncio
import gzip
import hashlib
import re
from dataclasses import dataclass

from cachetools import LRUCache
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bandit_ui.hosting.address import path_prefix

_KEPT_BYTES = 16 * 2**20  # twice what all of Streamlit's scripts come to
_PIECE_BYTES = 2**16


@dataclass(frozen=True)
class _Compressed:
    body: bytes
    content_type: str
    headers: dict[str, str]  # those that a "not modified" answer repeats


class CompressedScripts:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        # These files have a hash in their names, so what a path holds never changes.
        self._script = re.compile(re.escape(path_prefix()) + r"/static/\w+/[\w.-]+\.(js|css|wasm|ttf)")
        self._kept: LRUCache[str, _Compressed] = LRUCache(_KEPT_BYTES, lambda file: len(file.body))
        self._compressing = asyncio.Lock()  # a class that arrives together waits for one compression

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not self._script.fullmatch(scope["path"]):
            await self.app(scope, receive, send)
            return
        asked = Headers(scope=scope)
        file = None
        if scope["method"] in ("GET", "HEAD") and "range" not in asked and _accepts_gzip(asked):
            file = self._kept.get(scope["path"]) or await self._compress_once(scope)
        if not file:
            await self._pass_on(scope, receive, send)
        elif file.headers["etag"] in asked.get("if-none-match", ""):
            await Response(status_code=304, headers=file.headers)(scope, receive, send)
        else:
            await _send(file, send, with_body=scope["method"] == "GET")

    async def _pass_on(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_vary(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).add_vary_header("Accept-Encoding")
            await send(message)

        await self.app(scope, receive, send_with_vary)

    async def _compress_once(self, scope: Scope) -> _Compressed | None:
        async with self._compressing:
            if scope["path"] in self._kept:
                return self._kept[scope["path"]]
            status, headers, body = await self._original(scope)
            content_type = headers.get("content-type", "")
            if status != 200 or content_type.startswith("text/html"):  # a missing file gets the home page
                return None
            body = await asyncio.to_thread(gzip.compress, body, compresslevel=6, mtime=0)
            repeated = {
                "cache-control": headers.get("cache-control", "no-cache"),
                "etag": f'"{hashlib.sha256(body).hexdigest()[:32]}"',
                "vary": "Accept-Encoding",
            }
            file = self._kept[scope["path"]] = _Compressed(body, content_type, repeated)
            return file

    async def _original(self, scope: Scope) -> tuple[int, Headers, bytes]:
        """Streamlit's answer to a plain request, so that it alone decides which files may be served."""
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        async def never_disconnect() -> Message:
            return await asyncio.Future()

        await self.app({**scope, "method": "GET", "headers": [], "extensions": {}}, never_disconnect, keep)
        start, *pieces = messages
        return start["status"], Headers(raw=start["headers"]), b"".join(piece.get("body", b"") for piece in pieces)


def _accepts_gzip(asked: Headers) -> bool:
    for offer in asked.get("accept-encoding", "").lower().replace(" ", "").split(","):
        name, _, weight = offer.partition(";q=")
        if name == "gzip":
            return not re.fullmatch(r"0(\.0*)?", weight)
    return False


async def _send(file: _Compressed, send: Send, with_body: bool) -> None:
    about_body = {"content-type": file.content_type, "content-encoding": "gzip", "content-length": str(len(file.body))}
    await send({"type": "http.response.start", "status": 200, "headers": Headers(file.headers | about_body).raw})
    if with_body:
        # In pieces, or the server would hold a copy of the whole file for each phone on a slow network.
        for start in range(0, len(file.body), _PIECE_BYTES):
            piece = file.body[start : start + _PIECE_BYTES]
            await send({"type": "http.response.body", "body": piece, "more_body": True})
    await send({"type": "http.response.body", "body": b""})
