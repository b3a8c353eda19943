from dataclasses import replace

import numpy as np
import streamlit as st

from bandit_engine import Bernoulli, Gaussian
from bandit_engine.statistics import share_interval
from bandit_engine.tails import BernoulliTail
from bandit_ui.charts.distribution import distribution_chart
from bandit_ui.charts.lines import Axis, Line, line_chart
from bandit_ui.controls import widgets
from bandit_ui.lessons import straying
from bandit_ui.lessons.curves import visible_points
from bandit_ui.lessons.scripts import tail_script
from bandit_ui.page import Page
from bandit_ui.settings.pages import Concentration
from bandit_ui.tables import table
from bandit_ui.topics.concentration.jobs import Peeking, TailHits
from bandit_ui.views.words import percent

PEEKING_TRIALS = 4000

page = Page(Concentration, "How far can an average stray from the truth?")
settings, before = page.settings, page.settings.before()
chosen = TailHits(settings.tail(), settings.trials, settings.seed)

with st.sidebar:
    for name in ["looks"] if settings.view == "peek" else ["mean", "n", "epsilon"]:
        widgets.number(page.state, name)
    if settings.view != "peek":
        widgets.segments(page.state, "sides")
    widgets.number(page.state, "trials")
    widgets.number(page.state, "seed")
    widgets.segments(page.state, "rewards")
    if settings.rewards == "gaussian":
        widgets.number(page.state, "sigma")


def findings(hits: int, caption: str) -> None:
    st.markdown(straying.tail_sentence(chosen, hits))
    st.caption(caption)
    table("The chance and its bounds", straying.bound_rows(chosen, hits), decimals=6)
    page.offer_script(tail_script(chosen))


def shape() -> None:
    (hits,) = page.results([chosen])
    distribution_chart(chosen.tail)
    findings(hits, "Pink is the event; an outcome exactly on the boundary counts. Raise n, and watch it drain.")


def against_n() -> None:
    sizes = straying.sample_sizes(settings)
    jobs = [replace(chosen, tail=settings.tail(int(n))) for n in sizes[::5]]
    hits, *sampled = page.results([chosen, *jobs])
    shares = share_interval(np.array(sampled), settings.trials)
    lines = [
        *([straying.tail_lines(before)[0].faint()] if before else []),
        *straying.tail_lines(settings),
        Line("", sizes[::5], shares.value, "accent", shares.low, shares.high, width=0, points=70),
    ]
    line_chart(
        lines,
        Axis("Sample size n"),
        Axis("Probability", log=True),
        "The exact tail probability, simulated points and each bound, against the sample size",
        {f"n = {settings.n:,}": settings.n} if settings.n <= sizes[-1] else {},
    )
    findings(
        hits,
        f"Dots are simulated, with 95% intervals. A log axis cannot show 0; it stops at {straying.FLOOR:g}.",
    )


def lecture_rows() -> None:
    jobs = [replace(chosen, tail=BernoulliTail(*row)) for row, _ in straying.PRINTED_TAILS]
    rows = straying.lecture_rows(jobs, page.results(jobs))
    table("The lecture's five rows", rows, decimals=6)
    st.markdown(straying.lecture_sentence(rows))
    st.caption("These rows are two-sided and for coins. Of the sidebar, only the trials and the seed apply.")


def peeking() -> None:
    arms, trials = [0.5, 0.5], min(settings.trials, PEEKING_TRIALS)
    bandit = Gaussian(arms, settings.sigma) if settings.rewards == "gaussian" else Bernoulli(arms)
    ((misses, exact),) = page.results([Peeking(bandit, settings.looks, trials, settings.seed)])
    looks = np.arange(1, settings.looks + 1)
    shown = visible_points(looks, log=True)
    plain, widened = (share_interval((first[:, None] <= looks[shown]).sum(axis=0), trials) for first in misses)
    lines = [
        Line("95% at each look", looks[shown], plain.value, "accent", plain.low, plain.high),
        Line("union bound", looks[shown], widened.value, "muted"),
        Line("promised 5%", looks[[0, -1]], [0.05, 0.05], dash=1, width=2),
        *([] if exact is None else [Line("exact", looks, exact, width=2).only(shown)]),
    ]
    line_chart(
        lines,
        Axis("Looks so far, one after every draw", log=True),
        Axis("Has missed at least once", percent=True),
        "The chance that a 95% interval has missed the true mean at least once, against the number of looks",
    )
    exactly = "" if exact is None else f" (exactly {exact[-1]:.1%})"
    st.markdown(
        f"A 95% interval for {'a Gaussian mean' if exact is None else 'a fair coin'} misses at most 5% of the time "
        f"at any one look. Over {settings.looks:,} looks it misses at "
        f"least once in **{plain.value[-1]:.1%}** of {trials:,} trials{exactly}. Give each look only "
        f"5% / {settings.looks:,}, as a union bound does, and that becomes **{percent(widened.value[-1])}**."
    )
    st.caption(
        f"The band is a 95% interval; this view uses at most {PEEKING_TRIALS:,} trials. UCB looks after every pull, "
        "which is why its δ must be so small. Raise the looks."
    )


{"shape": shape, "n": against_n, "rows": lecture_rows, "peek": peeking}[settings.view]()
