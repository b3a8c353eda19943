"""The settings of each page, and so the keys of its links."""

from dataclasses import dataclass, replace
from typing import Any, Self

from bandit_engine import Number, Option, Policy, parameter
from bandit_engine.bandits import SIGMA
from bandit_engine.parameters import evenly, ladder
from bandit_engine.policies.greedy import EPSILON
from bandit_engine.radii import CONVENTIONS
from bandit_engine.tails import BernoulliTail, GaussianTail, Tail
from bandit_ui.experiments.jobs import Simulation
from bandit_ui.experiments.settings import (
    BROKEN_TOE,
    FIVE_MACHINES,
    HORIZON,
    MEANS,
    POLICY_LIST,
    REWARDS,
    RUNS,
    SEED,
    Experiment,
    policies,
)
from bandit_ui.experiments.summary import DRAWN_RUNS, MEASURES
from bandit_ui.settings.base import Settings
from bandit_ui.settings.types import Digits, Means, Repeated, Sweep, numeric_parameters, policy_list

ONE_POLICY = policy_list(most=1)
MEASURE = Option("Measure", {key: measure.title for key, measure in MEASURES.items()})
SWEEP_MEASURE = Option("Measure", {"regret": "Final regret", "reward": "Average reward"})
BAND = Option("Curves", {"mean": "Mean", "median": "Median"})
AXIS = Option("Time axis", {"linear": "Linear", "log": "Log"})
ZOOM = Option(
    "A runaway curve",
    {"on": "Leaves", "off": "Fits"},
    help="A regret curve far above the rest can leave the chart, so that the others stay readable.",
)
SIDES = Option("Sides", {"two": "Two-sided", "one": "One-sided"})
DELTA = Number("δ", 1e-18, 0.99, (*ladder(1e-8, 0.001, (1,)), *ladder(0.01, 0.5), 0.9))
GAP = Number("Gap Δ", 0.0001, 1000, (0.005, 0.01, 0.02, *evenly(0.05, 0.5, 0.05), 0.75, 1))
DRAWS = ladder(1, 10**6, (1, 2, 3, 5))
ROUND = Number("Round", 1, 10**6, whole=True)
SCRIPT = Digits("Rewards by round", "01", 4, 12)


def views(**captions: str) -> Any:
    """The `view` field of a page with several views. The first is the default."""
    return parameter(next(iter(captions)), Option("View", captions))


def _at_most(settings: Any, name: str, limit: int, what: str, from_link: bool) -> tuple[Any, list[str]]:
    """Hold a field under a limit that another field sets."""
    value = getattr(settings, name)
    warning = f"{name}: {value:,} is out of range; give 1 to {limit:,}, {what}. {limit:,} is used."
    return replace(settings, **{name: min(value, limit)}), [warning] * (value > limit and from_link)


@dataclass(frozen=True)
class Regret(Experiment):
    path = "regret"
    display = ("view", "measure", "band", "axis", "zoom")
    keeps = ("curves",)

    policies: tuple[Policy, ...] = parameter(
        policies(
            "greedy",
            "epsilon-greedy:epsilon=0.01",
            "epsilon-greedy:epsilon=0.1",
            "ucb:c=2",
            "thompson",
            "lcb:pick=lowest",
        ),
        POLICY_LIST,
    )
    view: str = views(curves="Curves", spread="Spread", pulls="Pulls", tables="Lecture tables")
    measure: str = parameter("regret", MEASURE)
    band: str = parameter("mean", BAND)
    axis: str = parameter("linear", AXIS)
    zoom: str = parameter("on", ZOOM)


@dataclass(frozen=True)
class Trajectories(Experiment):
    path = "trajectories"
    display = ("view", "lines", "run", "round")
    keeps = ("runs",)

    policies: tuple[Policy, ...] = parameter(policies("greedy"), ONE_POLICY)
    horizon: int = parameter(20_000, HORIZON)
    runs: int = parameter(50, RUNS)
    view: str = views(runs="Runs", settle="Settling", one="One run", why="Why this arm?")
    lines: int = parameter(20, Number("Runs drawn", 1, DRAWN_RUNS, (1, 2, 3, 5, 10, 15, 20, 30), whole=True))
    run: int = parameter(1, Number("Run", 1, RUNS.high, whole=True))
    round: int = parameter(1, ROUND)

    @classmethod
    def from_link(cls, values: dict[str, Any]) -> Self:
        pointed_at = "why" if "round" in values else "one" if "run" in values else "runs"
        return cls(**{"view": pointed_at, **values})

    def repaired(self, previous: Self | None) -> tuple[Self, list[str]]:
        settings, warnings = super().repaired(previous)
        for name, limit, what in ("run", self.runs, "the runs"), ("round", self.horizon, "the horizon"):
            asked_for = not previous or getattr(previous, name) != getattr(self, name)
            settings, more = _at_most(settings, name, limit, what, asked_for)
            warnings += more
        return settings, warnings


@dataclass(frozen=True)
class Radius(Settings):
    path = "radius"
    display = ("view",)
    keeps = ("n", "t")

    convention: str = parameter(
        "sub-gaussian", Option("Convention", {key: value.name for key, value in CONVENTIONS.items()})
    )
    t: int = parameter(10_000, Number("Round t", 1, 10**6, DRAWS, whole=True))
    n: int = parameter(100, Number("Pulls n", 1, 10**6, DRAWS, whole=True))
    gap: float = parameter(0.2, GAP)
    delta: float = parameter(0.05, DELTA)
    sigma: float = parameter(1.0, replace(SIGMA, label="Scale σ", help="½ for rewards in [0, 1].", only_for=None))
    sides: str = parameter("one", SIDES)
    view: str = views(map="Heatmap", n="Along n", t="Along t", table="Lecture table")

    def radius(self, t: float, n: Any, convention: str | None = None) -> Any:
        delta = self.delta / 2 if self.sides == "two" else self.delta
        return CONVENTIONS[convention or self.convention].radius(t, n, delta, self.sigma)


@dataclass(frozen=True)
class Concentration(Settings):
    path = "concentration"
    display = ("view",)
    keeps = ("n",)

    rewards: str = parameter("bernoulli", REWARDS)
    mean: float = parameter(0.3, Number("True mean μ", -1e6, 1e6, evenly(0, 1, 0.05)))
    sigma: float = parameter(1.0, SIGMA)
    n: int = parameter(20, Number("Sample size n", 1, 10**6, ladder(1, 10_000, (1, 2, 3, 5)), whole=True))
    epsilon: float = parameter(0.2, Number("Distance ε", 0.0001, 1000, (*evenly(0.01, 0.3, 0.01), 0.4, 0.5, 1)))
    sides: str = parameter("two", SIDES)
    trials: int = parameter(80_000, Number("Trials", 1, 10**7, (*ladder(100, 50_000), 80_000, 10**6), whole=True))
    looks: int = parameter(1000, Number("Looks", 1, 20_000, ladder(10, 20_000), whole=True))
    seed: int = parameter(0, SEED)
    view: str = views(shape="Distribution", n="Against n", rows="Lecture rows", peek="Peeking")

    def tail(self, n: int | None = None) -> Tail:
        arguments = self.mean, n or self.n, self.epsilon, 2 if self.sides == "two" else 1
        return GaussianTail(*arguments, self.sigma) if self.rewards == "gaussian" else BernoulliTail(*arguments)

    def repaired(self, previous: Self | None) -> tuple[Self, list[str]]:
        if self.rewards == "gaussian" or 0 <= self.mean <= 1:
            return self, []
        mean = previous.mean if previous and 0 <= previous.mean <= 1 else type(self)().mean
        warning = f"mean: {self.mean:g} is out of range; a Bernoulli mean lies from 0 to 1. {mean:g} is used."
        return replace(self, mean=mean), [warning]


@dataclass(frozen=True)
class BrokenToe(Experiment):
    path = "broken_toe"
    display = ("view", "round", "greedy_rewards", "epsilon_rewards", "ucb_rewards")
    keeps = ("long", "slope")

    rewards: str = parameter("bernoulli", Option("Rewards", {"bernoulli": "Bernoulli"}))
    means: tuple[float, ...] = parameter(BROKEN_TOE, Means("Chances of healing", 3, 3))
    policies: tuple[Policy, ...] = parameter(policies("greedy"), ONE_POLICY)
    horizon: int = parameter(2000, HORIZON)
    runs: int = parameter(500, RUNS)
    epsilon: float = parameter(0.1, EPSILON)
    view: str = views(greedy="Greedy", epsilon="ε-greedy", ucb="UCB", long="Long run", slope="Slope")
    round: int = parameter(4, ROUND)
    greedy_rewards: tuple[int, ...] = parameter((0, 1, 0, 1, 0), SCRIPT)
    epsilon_rewards: tuple[int, ...] = parameter((1, 1, 0, 1, 1), SCRIPT)
    ucb_rewards: tuple[int, ...] = parameter((1, 1, 0, 1, 1), SCRIPT)

    @property
    def script(self) -> tuple[int, ...]:
        """The rewards of the example on show."""
        return getattr(self, f"{self.view}_rewards", ())

    def repaired(self, previous: Self | None) -> tuple[Self, list[str]]:
        settings, warnings = super().repaired(previous)
        rounds = len(self.script) or self.round
        settings, more = _at_most(settings, "round", rounds, "the example's rounds", not previous)
        return settings, warnings + more


@dataclass(frozen=True)
class Play(Settings):
    path = "play"
    personal = ("moves",)

    game: int = parameter(1, replace(SEED, label="Game code", help="The same code gives the same game."))
    arms: int = parameter(4, Number("Machines", 2, 9, range(2, 10), whole=True))
    horizon: int = parameter(60, Number("Pulls", 10, 500, (10, 20, 30, 60, 100, 200, 500), whole=True))
    rewards: str = parameter("bernoulli", REWARDS)
    moves: tuple[int, ...] = parameter((), Digits("Moves", "123456789", 0, 500))

    def repaired(self, previous: Self | None) -> tuple[Self, list[str]]:
        if previous and replace(previous, moves=self.moves) != self:
            return replace(self, moves=()), []  # another game
        if len(self.moves) > self.horizon or max(self.moves, default=1) > self.arms:
            allowed = f"at most {self.horizon} digits from 1 to {self.arms}"
            return replace(self, moves=()), [f"moves: this game takes {allowed}. It starts afresh."]
        return self, []


@dataclass(frozen=True)
class Guarantees(Experiment):
    path = "guarantees"
    display = ("view", "step", "delta", "gap")
    keeps = ("bounds",)

    means: tuple[float, ...] = parameter(FIVE_MACHINES, MEANS)
    spread: float = parameter(0.0, Number("Spread", 0, 0))  # the theorems speak of one fixed set of means
    policies: tuple[Policy, ...] = parameter(policies("ucb:c=2", "thompson", "epsilon-greedy"), POLICY_LIST)
    runs: int = parameter(20, RUNS)
    view: str = views(bounds="Bounds", constant="Lai–Robbins", proof="The proof")
    step: str = parameter(
        "1",
        Option("Step", {"1": "1 Count", "2": "2 Good event", "3": "3 Stop", "4": "4 Choose δ", "5": "5 Any gap"}),
    )
    delta: float = parameter(0.2, DELTA)
    gap: float = parameter(0.1, replace(GAP, high=1))


@dataclass(frozen=True)
class Exercises(Settings):
    path = "exercises"

    view: str = views(predict="Predict", work="Work it out", judge="Judging algorithms")
    question: int = parameter(1, Number("Question", 1, 8, range(1, 9), whole=True))
    exercise: int = parameter(1, Number("Exercise", 1, 3, range(1, 4), whole=True))
    numbers: int = parameter(0, replace(SEED, label="Set of numbers", help="0 is the lecture's own."))
    seed: int = parameter(0, SEED)


@dataclass(frozen=True)
class Tuning(Experiment):
    path = "tuning"
    display = ("view", "measure")
    keeps = ("sweep", "horizon")

    means: tuple[float, ...] = parameter(FIVE_MACHINES, MEANS)
    policies: tuple[Policy, ...] = parameter(policies("epsilon-greedy:start=none", "ucb"), POLICY_LIST)
    horizon: int = parameter(5000, HORIZON)
    runs: int = parameter(200, RUNS)
    sweeps: tuple[Sweep, ...] = parameter(
        (
            Sweep("epsilon-greedy", "epsilon", (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)),
            Sweep("ucb", "c", (0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 4)),
        ),
        Repeated("Values to try", "sweep", POLICY_LIST.most, Sweep.parse),
    )
    view: str = views(sweep="Sweep", horizon="As the horizon grows")
    measure: str = parameter("regret", SWEEP_MEASURE)

    @classmethod
    def from_link(cls, values: dict[str, Any]) -> Self:
        if "sweeps" in values and "policies" not in values:
            values["policies"] = policies(*dict.fromkeys(sweep.name for sweep in values["sweeps"]))
        return cls(**values)

    def sweep_of(self, policy: Policy) -> Sweep | None:
        """None if the policy has no number to sweep, or only one that these rewards ignore."""
        sweep = next((sweep for sweep in self.sweeps if sweep.name == policy.name), None)
        return sweep if sweep and policy.parameters()[sweep.key].only_for in (None, self.rewards) else None

    def variants(self, policy: Policy) -> list[Policy]:
        """The policy at each swept value, or alone if it has nothing to sweep."""
        sweep = self.sweep_of(policy)
        return [policy.changed(**{sweep.key: value}) for value in sweep.values] if sweep else [policy]

    @property
    def horizons(self) -> tuple[int, ...]:
        """The shorter horizons at which the best value is also found."""
        return tuple(int(t) for t in ladder(50, self.horizon))

    def simulations(self) -> list[Simulation]:
        return [self.simulation(variant, self.horizons) for p in self.playable for variant in self.variants(p)]

    def repaired(self, previous: Self | None) -> tuple[Self, list[str]]:
        """One sweep for each kind of policy that has a number to sweep, and no others."""
        settings, warnings = super().repaired(previous)
        given, sweeps = {sweep.name: sweep for sweep in self.sweeps}, {}
        for policy in self.policies:
            if keys := list(numeric_parameters(type(policy))):
                sweeps[policy.name] = given.get(policy.name) or Sweep.usual(policy.name, policy.headline or keys[0])
        if not previous:
            unused = [sweep for sweep in self.sweeps if sweep not in (*sweeps.values(), *type(self)().sweeps)]
            warnings += [f"sweep: {sweep.name} takes one, and only as a chosen policy." for sweep in unused]
        return replace(settings, sweeps=tuple(sweeps.values())), warnings
