"""What the views of one tail say about it: its chance, its bounds and its simulation."""

import math

from bandit_engine.statistics import share_interval
from bandit_engine.tails import BernoulliTail, Tail
from bandit_ui.topics.concentration.chances import chance_cell, write_cell, write_chance, write_ratio
from bandit_ui.topics.concentration.jobs import TailHits
from bandit_ui.views.blocks import Block, Caption, Fold, Text
from bandit_ui.views.scripts import script_fold
from bandit_ui.views.tables import Column, Table
from bandit_ui.views.words import counted, exactly, span

_FORMULAS = {
    "Hoeffding": "exp(−2nε²)",
    "1-sub-Gaussian": "exp(−nε²/2)",
    "Chernoff (σ-sub-Gaussian)": "exp(−nε²/2σ²)",
}


def findings(job: TailHits, hits: int, caption: str) -> list[Block]:
    return [Text(_sentence(job.tail)), Caption(caption), _table(job, hits), _script(job)]


def _sentence(tail: Tail) -> str:
    where = "from" if tail.sides == 2 else "above"
    event = f"With n = {tail.n:,}, the chance that the average lands {exactly(tail.epsilon)} or more {where} μ"
    if isinstance(tail, BernoulliTail):
        name, log_bound = "Hoeffding's", tail.log_bounds()["Hoeffding"]
    else:
        name, log_bound = "Chernoff's", tail.log_bounds()["Chernoff (σ-sub-Gaussian)"]
    if log_bound >= 0:
        promise = f"{name} bound is **{write_chance(log_bound)}**, which says nothing: no chance is above 1."
    else:
        promise = f"{name} bound promises at most **{write_chance(log_bound)}**, whatever μ is."
    return f"{event} is **{write_chance(tail.log_exact(), digits=5)}**. {promise}"


def _table(job: TailHits, hits: int) -> Table:
    tail, share = job.tail, share_interval(hits, job.trials)
    log_exact = tail.log_exact()
    methods = ["Simulated", "Exact"]
    chances = [share.value, chance_cell(log_exact)]
    remarks = [
        f"{hits:,} of {counted(job.trials, 'trial')}; 95% interval {span(share)}",
        "It cannot happen" if log_exact == -math.inf else None,
    ]
    formulas = []
    for name, log_bound in tail.log_bounds().items():
        methods.append(f"{name} bound")
        chances.append(chance_cell(log_bound))
        remarks.append(_remark(log_bound, log_exact))
        formulas.append(f"{name}: {_formula(name, tail.sides)}.")
    columns = {
        "method": Column("Method", methods),
        "chance": Column("Probability", chances, write_cell),
        "remark": Column("Remark", remarks),
    }
    return Table("The chance and its bounds", columns, " ".join(formulas))


def _remark(log_bound: float, log_exact: float) -> str | None:
    if log_bound > 0:
        return "Above 1, so it says nothing"
    if log_exact == -math.inf:
        return None
    if math.isclose(log_bound, log_exact, abs_tol=1e-9, rel_tol=1e-13):
        # Far enough out, logarithms agree to every digit that a float has, though the chances do not.
        return "The same as the exact value" if log_exact > -1e10 else None
    return f"{write_ratio(log_bound - log_exact)} times the exact value"


def _formula(name: str, sides: int) -> str:
    if name in _FORMULAS:
        return f"2·{_FORMULAS[name]}" if sides == 2 else _FORMULAS[name]
    return "exp(−n·KL(μ ± ε, μ)), added over the two sides" if sides == 2 else "exp(−n·KL(μ + ε, μ))"


def _script(job: TailHits) -> Fold:
    source = f"""\
from bandit_engine.tails import {type(job.tail).__name__}

tail = {job.tail!r}
print("simulated:", tail.hits(trials={job.trials}, seed={job.seed}) / {job.trials})
"""
    if isinstance(chance_cell(job.tail.log_exact()), str):
        source += """\
# The chance is too small for a float, so these are powers of ten.
print("log10 of exact:", tail.log_exact() / math.log(10))
for name, log_bound in tail.log_bounds().items():
    print("log10 of", name, "bound:", log_bound / math.log(10))
"""
        return script_fold(f"import math\n\n{source}")
    source += """\
print("exact:", tail.exact())
for name, bound in tail.bounds().items():
    print(name, "bound:", bound)
"""
    return script_fold(source)
