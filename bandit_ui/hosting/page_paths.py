"""A path typed by hand, such as /Regret/, leads to its page. A phone's keyboard adds such capitals by itself."""

import re

from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from bandit_ui.hosting.address import path_prefix


class ForgivingPagePaths:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        # One word after the prefix, so that files and longer routes keep their capitals.
        self._page = re.compile(re.escape(path_prefix()) + r"/([A-Za-z0-9_-]+)(/*)")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["method"] in ("GET", "HEAD"):
            typed = self._page.fullmatch(scope["path"])
            if typed and (typed[2] or typed[1] != typed[1].lower()):
                # The new address is relative, so that it is right behind any proxy.
                target = "./" + "../" * len(typed[2]) + typed[1].lower()
                if query := scope["query_string"].decode("latin-1"):
                    target += f"?{query}"
                await RedirectResponse(target)(scope, receive, send)
                return
        await self.app(scope, receive, send)
