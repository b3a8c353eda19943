"""Every page in a real browser, from a control's change to the frame that shows the new chart."""

from collections.abc import Callable
from itertools import count
from statistics import median

from playwright.sync_api import Browser, Page

from tests.harness import STREAMLIT_RUN, chromium, serve, settle

from .measuring import report, wait_until_idle

Action = Callable[[Page, int], None]

_TRIES = 11
_WATCH = """watched => {
  const inside = document.querySelector(watched + ' [data-testid=stBidiComponentIsolated]')?.shadowRoot;
  const picture = () => (inside ?? document.querySelector(watched))?.innerHTML;
  const drawn = () => !watched.includes('marks') || document.querySelector(watched + ' .role-mark > *');
  const old = picture();
  window.elapsed = new Promise(resolve => {
    let start;
    for (const type of ['keydown', 'pointerup']) addEventListener(type, () => (start ??= performance.now()), true);
    const observer = new MutationObserver(() => {
      if (!start || !drawn() || picture() === old) return;
      observer.disconnect();
      requestAnimationFrame(() => resolve(performance.now() - start));
    });
    observer.observe(inside ?? document.body, {subtree: true, childList: true, attributes: true, characterData: true});
  });
}"""


def milliseconds(browser: Browser, url: str, prepare: Action, key: Callable[[int], str], watched: str) -> float:
    """The median of the later tries. The first two put both values of a back-and-forth change in the cache."""
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.goto(url)
    times = []
    for attempt in range(_TRIES):
        settle(page)
        prepare(page, attempt)
        page.wait_for_timeout(250)
        page.evaluate(_WATCH, watched)
        page.keyboard.press(key(attempt))
        times.append(page.evaluate("Promise.race([elapsed, new Promise((_, no) => setTimeout(no, 60000))])"))
    page.close()
    return median(times[2:])


def slide(label: str) -> tuple[Action, Callable[[int], str]]:
    """Back and forth between two stops."""
    return (
        lambda page, _: page.get_by_role("slider", name=label).last.focus(),
        lambda attempt: "ArrowLeft" if attempt % 2 else "ArrowRight",
    )


def press(role: str, *names: str) -> tuple[Action, Callable[[int], str]]:
    """Each of these buttons in turn."""
    return lambda page, i: page.get_by_role(role, name=names[i % len(names)]).first.focus(), lambda _: "Space"


def enter(label: str, text: Callable[[int], str], after: str = "") -> tuple[Action, Callable[[int], str]]:
    """Another text each time. `after` is something to click before the first."""
    fresh = count(1)

    def prepare(page: Page, attempt: int) -> None:
        if after and not attempt:
            page.locator("button, label").filter(has_text=after, visible=True).last.click()
            settle(page)
        page.get_by_role("textbox", name=label, exact=True).fill(text(next(fresh)))

    return prepare, lambda _: "Enter"


def run() -> None:
    hundred = ",".join(f"{0.2 + 0.006 * arm:.3f}" for arm in range(100))
    seed = enter("Seed", str)
    chart = ".stVegaLiteChart .marks"
    cases = [
        ("/regret: cached ε", "regret", slide("ε-greedy: ε"), 2),
        ("/regret: mean or median", "regret", press("radio", "Median", "Mean"), 2),
        ("/regret: linear or log time", "regret", press("radio", "Log", "Linear"), 2),
        ("/regret: another view", "regret", press("radio", "Pulls", "Curves"), 2),
        ("/regret: cached, 100 arms", f"regret?means={hundred}&horizon=1000", slide("ε-greedy: ε"), 2),
        ("/regret: cached, 10,000 runs", "regret?runs=10000&horizon=100", slide("ε-greedy: ε"), 2),
        ("/regret: cached, 10⁶ rounds", "regret?policy=ucb&runs=1&means=.4,.6&horizon=1e6", slide("UCB: c"), 2),
        ("/trajectories: cached horizon", "trajectories", slide("Horizon T"), 2),
        ("/trajectories: runs drawn", "trajectories", slide("Runs drawn"), 2),
        ("/trajectories: next round", "trajectories?policy=thompson&round=30", press("button", "Next"), 2),
        ("/radius: n", "radius", slide("Pulls n"), 2),
        ("/concentration: cached n", "concentration", slide("Sample size n"), 2),
        ("/concentration: cached ε, against n", "concentration?view=n", slide("Distance ε"), 2),
        ("/broken_toe: a flipped reward", "broken_toe", press("button", "1"), 2),
        ("/broken_toe: cached horizon", "broken_toe?view=long", slide("Horizon T"), 2),
        ("/play: a pull", "play", press("button", "Pull"), 2),
        ("/guarantees: cached c", "guarantees", slide("UCB: c"), 2),
        ("/exercises: cached seed", "exercises", enter("Seed", lambda i: str(i % 2), after="cannot tell"), 2),
        ("/tuning: cached horizon", "tuning", slide("Horizon T"), 2),
        (
            "/regret: one policy's parameter",
            "regret",
            enter("As text", lambda i: f"epsilon-greedy:epsilon={0.1 + i / 1000}", after="ε-greedy"),
            3,
        ),
        (
            "/regret: new arms",
            "regret",
            enter("Means", lambda i: f"{0.1 + i / 1000} .25 .2 .45 .3 .55 .15 .35 .4 .5"),
            7,
        ),
        ("/regret: new seed, 2 arms, 100 rounds, 1 run", "regret?means=.4,.6&horizon=100&runs=1", seed, 0),
        ("/regret: new seed, 100 arms, 1,000 rounds", f"regret?means={hundred}&horizon=1000", seed, 0),
        ("/regret: new seed, 10,000 runs, 100 rounds", "regret?runs=10000&horizon=100", seed, 0),
        ("/trajectories: new seed", "trajectories", seed, 0),
        ("/concentration: new seed", "concentration?view=n", seed, 0),
        ("/guarantees: new seed", "guarantees", seed, 0),
        ("/tuning: new seed", "tuning", seed, 0),
    ]
    with serve() as server, serve((*STREAMLIT_RUN, "benchmarks/bare_page.py")) as bare, chromium() as browser:
        wait_until_idle(server.process.pid)
        yardstick = median(milliseconds(browser, bare.url, *slide("Power"), chart) for _ in range(3))
        print(f"\nPages, against a bare page with one chart ({yardstick:.0f} ms)")
        dressed = milliseconds(browser, f"{bare.url}?controls=1", *slide("Power"), chart)
        report("The bare page with as many idle controls as /regret", dressed / yardstick, f"{dressed:.0f} ms")
        for name, link, action, limit in cases:
            watched = ".st-key-game" if link == "play" else chart
            time = milliseconds(browser, f"{server.url}/{link}", *action, watched)
            report(name, time / yardstick, f"{time:.0f} ms", at_most=limit)
