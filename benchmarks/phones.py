"""A hall of phones without browsers. Each keeps to the rules of bandit_ui/rooms/phone/courier.js."""

import asyncio
import json
import random
import time
from dataclasses import dataclass, field
from typing import Any

from websockets.asyncio.client import connect


@dataclass
class Record:
    """What one phone did, and when it first saw each screen, by the wall clock."""

    moves: str = ""
    choice: int = -1
    saw: dict[str, float] = field(default_factory=dict)


async def _phone(address: str, number: int, delay: float, every_tap: bool) -> Record:
    rng, record = random.Random(number), Record()

    async def hear(name: str, value: str) -> dict[str, Any]:
        while (message := json.loads(await socket.recv())).get(name) != value:
            if message["type"] == "refused":
                raise RuntimeError(message["text"])
        record.saw.setdefault(value, time.time())
        return message

    async def hand_in(**message: object) -> dict[str, Any]:
        await socket.send(json.dumps(message))
        return await hear("type", "stored")

    await asyncio.sleep(delay)
    await _fetch(address)
    async with connect(address.replace("http", "ws", 1), proxy=None, ping_interval=None, open_timeout=60) as socket:
        await socket.send(json.dumps({"type": "join", "token": f"{number:032x}"}))
        game = await hear("screen", "game")
        rounds, machines = len(game["payouts"]), len(game["payouts"][0])
        first_tap, quiet_until = time.monotonic() + rng.random(), 0.0
        for tap in range(rounds):
            await asyncio.sleep(first_tap + tap - time.monotonic())
            record.moves += str(rng.randint(1, machines))
            if every_tap or time.monotonic() >= quiet_until or tap == rounds - 1:
                sent = time.monotonic()
                receipt = await hand_in(type="moves", activity=game["activity"], moves=record.moves)
                quiet_until = sent + receipt["pause"] / 1000
        await hear("screen", "result")
        question = await hear("screen", "question")
        await asyncio.sleep(rng.uniform(2, 7))
        record.choice = rng.randrange(len(question["options"]))
        await hand_in(type="vote", activity=question["activity"], round=1, choice=record.choice)
    return record


async def _fetch(address: str) -> int:
    """The bytes of the page, headers included."""
    host, _, path = address.removeprefix("http://").partition("/")
    reader, writer = await asyncio.open_connection(*host.split(":"))
    writer.write(f"GET /{path} HTTP/1.1\r\nHost: {host}\r\nAccept-Encoding: gzip\r\nConnection: close\r\n\r\n".encode())
    response = await reader.read()
    writer.close()
    if not response.startswith(b"HTTP/1.1 200"):
        raise RuntimeError(f"the phones' page answered {response[:40]!r}")
    return len(response)


async def first_visit_bytes(address: str) -> int:
    """The page, which needs no other file, and the message with the game."""
    async with connect(address.replace("http", "ws", 1), proxy=None) as socket:
        await socket.send(json.dumps({"type": "join", "token": f"{0:032x}"}))
        return await _fetch(address) + len(await socket.recv())


def hall(address: str, phones: int, join_seconds: float, every_tap: bool, at_most_seconds: float) -> list[Record]:
    """They join, play the game at a tap a second, see the result, and vote."""

    async def all_phones() -> list[Record]:
        async with asyncio.timeout(at_most_seconds):
            delays = [join_seconds * number / phones for number in range(phones)]
            return await asyncio.gather(*(_phone(address, n, delay, every_tap) for n, delay in enumerate(delays)))

    return asyncio.run(all_phones())
