import asyncio
from concurrent.futures import ThreadPoolExecutor

from benchmarks.student import viewer
from tests.harness import serve


def test_a_message_from_a_component_that_has_left_the_page_is_ignored():
    """The board repeats its last message until the result arrives, so one can cross the result on its way."""

    async def finish_twice(url):
        async with viewer(url) as tab:
            await tab.open("play?horizon=10")
            for _ in range(2):
                await tab.send_from_script("game", "moves", "1/4/bernoulli 1111111111")
                assert "your regret is" in " ".join(tab.said)

    # In a thread, because after a browser test this one's event loop belongs to Playwright.
    with serve() as server, ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, finish_twice(server.url)).result()
