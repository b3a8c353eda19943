"""The addresses that phones use."""

from starlette.routing import BaseRoute, Route, WebSocketRoute

from bandit_ui.rooms.door import Door
from bandit_ui.rooms.phone_page import phone_page
from bandit_ui.rooms.store import Store


def class_routes(store: Store, prefix: str) -> list[BaseRoute]:
    """Streamlit does not put its path prefix on routes that it is given. A phone's keyboard may capitalise the r."""
    pages = [f"{prefix}/{r}{rest}" for r in "rR" for rest in ("", "/", "/{code}", "/{code}/")]
    return [*(Route(path, phone_page) for path in pages), WebSocketRoute(f"{prefix}/r/{{code}}", Door(store).serve)]
