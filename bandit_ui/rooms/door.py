"""A phone's connection, from its first message to its last. No message can control a class."""

import asyncio
import time
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from bandit_ui.rooms import limits, messages
from bandit_ui.rooms.codes import read_code
from bandit_ui.rooms.hall import Hall, Phone
from bandit_ui.rooms.limits import NoSuchClass, Refusal, Unavailable
from bandit_ui.rooms.store import Store

_GREETING_SECONDS = 30
_GONE = (WebSocketDisconnect, RuntimeError, OSError)  # the ways in which a closed connection is reported


class Door:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._halls: dict[str, Hall] = {}
        self._connections = 0

    async def serve(self, socket: WebSocket) -> None:
        self._connections += 1
        try:
            with suppress(*_GONE):
                await socket.accept()
                try:
                    await self._converse(socket)
                except Refusal as refusal:
                    await socket.send_text(messages.refusal_message(refusal))
                    await socket.close()
        finally:
            self._connections -= 1

    async def _converse(self, socket: WebSocket) -> None:
        async with asyncio.timeout(_GREETING_SECONDS):  # a TimeoutError is an OSError
            phone = Phone(messages.token_in(await _receive(socket)))
        if self._connections > limits.CONNECTIONS:
            raise Unavailable(f"This server is full: it holds {limits.CONNECTIONS:,} phones.")
        code = read_code(socket.path_params["code"])
        if code is None:
            raise NoSuchClass
        if code not in self._halls:
            self._halls[code] = Hall(self._store, code, lambda: self._halls.pop(code))
        hall = self._halls[code]
        hall.phones.add(phone)

        directions = [asyncio.create_task(_listen(socket, phone, hall)), asyncio.create_task(_speak(socket, phone))]
        try:
            done, _ = await asyncio.wait(directions, return_when=asyncio.FIRST_COMPLETED)
        finally:
            hall.phones.discard(phone)
            for direction in directions:
                direction.cancel()
        errors = [error for direction in done if (error := direction.exception())]
        raise errors[0]  # neither direction ends in any other way


async def _receive(socket: WebSocket) -> messages.Message:
    event = await socket.receive()
    if event["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return messages.parse(event.get("text"))


async def _listen(socket: WebSocket, phone: Phone, hall: Hall) -> None:
    period_ends, count = 0.0, 0
    while True:
        message = await _receive(socket)
        if time.monotonic() > period_ends:
            period_ends, count = time.monotonic() + limits.PERIOD_SECONDS, 0
        count += 1
        if count > limits.MESSAGES:
            raise Unavailable(f"A phone may send {limits.MESSAGES} messages in {limits.PERIOD_SECONDS} seconds.")
        if message.get("type") == "ping":
            phone.tell(messages.PONG)
        elif phone.member:
            hall.hand_in(phone, messages.entry_in(message, phone.member))
        else:
            raise Refusal("A phone must wait until it has joined.")


async def _speak(socket: WebSocket, phone: Phone) -> None:
    while isinstance(message := await phone.outbox.get(), str):
        await socket.send_text(message)
    raise message.with_traceback(None)  # a whole class may share one refusal, and each would add to its traceback
