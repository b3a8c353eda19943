"""A short Python script that reproduces a page's numbers. It is built from checked values, never from text."""

from collections.abc import Sequence

from bandit_ui.experiments.jobs import Simulation
from bandit_ui.topics.concentration.jobs import TailHits


def simulation_script(jobs: Sequence[Simulation]) -> str:
    """For jobs that differ only in their policy."""
    first = jobs[0]
    texts = "".join(f"    {str(job.policy)!r},\n" for job in jobs)
    return f"""\
from bandit_engine import {type(first.bandit).__name__}, parse_policy, simulate

bandit = {first.bandit!r}
for text in [
{texts}]:
    result = simulate(bandit, parse_policy(text), horizon={first.horizon}, runs={first.runs}, seed={first.seed})
    print(text, "mean regret:", result.regret[:, -1].mean())
"""


def tail_script(job: TailHits) -> str:
    return f"""\
from bandit_engine.tails import {type(job.tail).__name__}

tail = {job.tail!r}
print("simulated:", tail.hits(trials={job.trials}, seed={job.seed}) / {job.trials})
print("exact:", tail.exact())
print("bounds:", tail.bounds())
"""
