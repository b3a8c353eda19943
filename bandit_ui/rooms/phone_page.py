"""The phones' page as one small response, put together and compressed once. A hall then costs a request a phone."""

import base64
import gzip
import hashlib
import re
from functools import cache
from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

_FOLDER = Path(__file__).with_name("phone")
_IMPORT = re.compile(r'^import .* from "(.*)";$', re.MULTILINE)
_STYLE_LINK = re.compile(r'<link rel="stylesheet" href="(.*)">')
_SCRIPT_LINK = re.compile(r'<script type="module" src="(.*)"></script>')


async def phone_page(request: Request) -> Response:
    """The same for every code: the page asks about its own once it is open."""
    page, packed, headers = _built()
    if "gzip" in request.headers.get("accept-encoding", ""):
        return HTMLResponse(packed, headers=headers | {"content-encoding": "gzip"})
    return HTMLResponse(page, headers=headers)


@cache
def _built() -> tuple[bytes, bytes, dict[str, str]]:
    hashes = []

    def inline(tag: str, text: str, attributes: str = "") -> str:
        hashes.append(f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'")
        return f"<{tag}{attributes}>{text}</{tag}>"

    html = _STYLE_LINK.sub(lambda link: inline("style", _text(_FOLDER / link[1])), _text(_FOLDER / "phone.html"))
    html = _SCRIPT_LINK.sub(lambda link: inline("script", _bundle(_FOLDER / link[1], set()), ' type="module"'), html)
    own = " ".join(hashes)
    headers = {
        # Only this page's own script and styles may run, whatever an instructor types.
        "content-security-policy": f"script-src {own}; style-src {own}; object-src 'none'; base-uri 'none'",
        "cache-control": "no-cache",
        "vary": "Accept-Encoding",
        "x-bandit-lab": "class",  # by this the instructor's browser knows that a proxy lets the page through
    }
    return html.encode(), gzip.compress(html.encode(), mtime=0), headers


def _bundle(script: Path, included: set[Path]) -> str:
    """A module with each of its imports replaced by that file's text."""
    if script.resolve() in included:
        return ""
    included.add(script.resolve())
    return _IMPORT.sub(lambda line: _bundle(script.parent / line[1], included), _text(script))


def _text(file: Path) -> str:
    return file.read_text(encoding="utf-8")
