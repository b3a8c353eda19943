"""One class's phones on this server. A few times a second it visits the store once, on behalf of them all.

Streamlit shares this event loop, so the store is only ever used from a thread, and long loops pause for breath.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TypeVar

from bandit_ui.rooms import limits
from bandit_ui.rooms.entries import Entry
from bandit_ui.rooms.limits import ClassEnded, Refusal, Unavailable
from bandit_ui.rooms.messages import Scene, receipt_message
from bandit_ui.rooms.model import Room
from bandit_ui.rooms.store import Store

T = TypeVar("T")

_VISIT_SECONDS = 0.25
_PHONES_AT_ONCE = 10
_BREATH_SECONDS = 0.001
_MOST_UNSENT = 200  # messages, for a phone that has stopped reading

_threads = ThreadPoolExecutor(4, "class store")  # their own, so that a slow database holds up nothing else


@dataclass(eq=False)
class Phone:
    token: str
    member: int = 0  # until it has been admitted
    outbox: asyncio.Queue[str | Refusal] = field(default_factory=asyncio.Queue)  # a refusal ends the connection

    def tell(self, message: str | Refusal) -> None:
        if self.outbox.qsize() < _MOST_UNSENT:
            self.outbox.put_nowait(message)
        elif self.outbox.qsize() == _MOST_UNSENT:
            self.outbox.put_nowait(Unavailable("The connection is too slow."))


class Hall:
    def __init__(self, store: Store, code: str, on_empty: Callable[[], object]) -> None:
        self.phones: set[Phone] = set()
        self._store, self._code = store, code
        self._entries: list[tuple[Phone, Entry]] = []
        self._scene: Scene | None = None
        self._task = asyncio.create_task(self._attend(on_empty))

    def hand_in(self, phone: Phone, entry: Entry) -> None:
        self._entries.append((phone, entry))

    async def _attend(self, on_empty: Callable[[], object]) -> None:
        while self.phones or self._entries:
            try:
                await self._visit_store()
            except Refusal as refusal:
                self._send_away(refusal)
            except Exception:
                logging.getLogger(__name__).exception("A class could not be served")
                self._send_away(Unavailable("The server had a problem."))
            await asyncio.sleep(_VISIT_SECONDS)
        on_empty()

    def _send_away(self, refusal: Refusal) -> None:
        """Nothing is lost by it: a phone keeps what was not acknowledged, and sends it when it is back."""
        for phone in self.phones:
            phone.tell(refusal)
        self.phones.clear()
        self._entries.clear()

    async def _visit_store(self) -> None:
        entries, self._entries = self._entries, []
        arrivals = [phone for phone in self.phones if not phone.member]
        earlier = self._scene
        room = await _in_thread(lambda: self._store.room(self._code))
        if entries:
            receipts = await _in_thread(lambda: self._store.record(self._code, [entry for _, entry in entries]))
            async for (phone, entry), receipt in _paced(zip(entries, receipts, strict=True)):
                phone.tell(receipt_message(entry, receipt, room.members))
        if arrivals:
            await self._admit(arrivals)
        if arrivals or not _shows(earlier, room):
            scene = self._scene = await _in_thread(lambda: Scene(self._store.current(self._code), earlier))
            if scene.snapshot.room.ended:
                raise ClassEnded
            async for phone in _paced(arrivals if _shows(earlier, scene.snapshot.room) else list(self.phones)):
                if phone.member:
                    phone.tell(scene.message_for(phone.member))

    async def _admit(self, arrivals: list[Phone]) -> None:
        members = await _in_thread(lambda: self._store.join(self._code, [phone.token for phone in arrivals]))
        for phone, member in zip(arrivals, members, strict=True):
            if member:
                phone.member = member
            else:
                phone.tell(Refusal(f"This class is full: it holds {limits.MEMBERS:,} students."))
                self.phones.discard(phone)


def _shows(scene: Scene | None, room: Room) -> bool:
    """Whether the instructor has given no order since the scene was made."""
    return scene is not None and scene.snapshot.room.version == room.version


async def _in_thread(call: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_threads, call)


async def _paced(items: Iterable[T]) -> AsyncIterator[T]:
    for count, item in enumerate(items, 1):
        yield item
        if count % _PHONES_AT_ONCE == 0:
            await asyncio.sleep(_BREATH_SECONDS)
